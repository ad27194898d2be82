//! Learns first-order clauses from examples with structure and numbers.
//!
//! One seed-driven beam search serves two strategies. The covering strategy is INDUBI/CSL (Malerba, Esposito, Semeraro
//! and Caggese, 1997), whose clauses make no error on the training data. The weighted strategy lets clauses err and
//! vote, which is far more accurate on noisy data. A third, the characteristic strategy, is for classes of pages.
//!
//! ```
//! use indubi_learn::Learner;
//! use indubi_logic::{Program, Strategy};
//!
//! let facts = Program::parse_facts(
//!     "label(a) = date, label(b) = body :- width(a) = 40, width(b) = 400.
//!      label(c) = date, label(d) = body :- width(c) = 55, width(d) = 350.",
//! )?;
//! let learned = Learner::default().with_strategy(Strategy::Covering).learn(&facts, facts.examples())?;
//! assert!(learned.program().to_string().contains("label(X) = date :-\n    width(X) <= 200"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod characteristic;
mod circle;
mod clause;
mod concepts;
mod covering;
mod csl;
mod data;
mod density;
mod error;
mod exact;
mod learned;
mod learner;
mod numbers;
mod request;
mod search;
mod task;
mod training_set;
mod untouched;
mod watch;
mod weighted;

pub use error::Error;
pub use learned::{Clash, Learned, Method, StopReason};
pub use learner::{Criterion, Learner, SeedChoice};
pub use request::FITTED_PREFIX;
pub use training_set::TrainingSet;
pub use watch::Progress;
