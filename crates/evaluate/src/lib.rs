//! Folds, error counts, calibration and the Wilcoxon test: the arithmetic of an experiment.
//!
//! ```
//! use indubi_evaluate::{Confusion, folds, wilcoxon};
//!
//! // Items of one group are tested together.
//! let fold = folds(&["volume 1", "volume 2", "volume 1", "volume 3"], 2, 0)?;
//! assert_eq!(fold[0], fold[2]);
//!
//! // The empty string is "no label".
//! let mut confusion = Confusion::new();
//! confusion.extend([("date", "date"), ("date", ""), ("", "logo"), ("", "")]);
//! assert_eq!((confusion.omissions(), confusion.commissions()), (1, 1));
//! assert_eq!(confusion.label("date").recall(), 0.5);
//!
//! // Errors a fold, for two learners.
//! let test = wilcoxon(&[4.0, 6.0, 5.0, 7.0, 9.0], &[3.0, 4.0, 2.0, 3.0, 4.0])?;
//! assert_eq!(test.p_value(), 0.0625);
//! # Ok::<(), indubi_evaluate::Error>(())
//! ```

mod calibration;
mod confusion;
mod error;
mod folds;
mod wilcoxon;

pub use calibration::Calibration;
pub use confusion::{Confusion, LabelCounts};
pub use error::Error;
pub use folds::{folds, stratified_folds};
pub use wilcoxon::{Wilcoxon, wilcoxon};
