//! Page files in and out.
//!
//! [`discover`] finds the [`Source`]s in files and folders, and a source gives its pages whatever its format.
//!
//! ```
//! use indubi_formats::{discover, write_atomically};
//!
//! let folder = tempfile::tempdir()?;
//! let table = "Page;X0;Y0;X1;Y1;Label\nletter;400;90;520,5;110;date\n";
//! write_atomically(folder.path().join("blocks.csv"), |out| out.write_all(table.as_bytes()))?;
//!
//! for source in discover(&[folder.path().to_owned()]) {
//!     let pages = source?.pages()?;
//!     assert_eq!(pages[0].blocks()[0].rect().x1(), 520.5);
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The Cargo features `hocr`, `pdf` and `scans` are on by default. Without one, the API is the same, and a file that
//! needs it gives [`Cause::MissingFeature`].

mod alto;
mod atomic;
mod coco;
mod discover;
mod docling;
mod error;
mod folder;
mod format;
#[cfg_attr(not(feature = "hocr"), path = "without/hocr.rs")]
mod hocr;
mod json;
mod label_studio;
mod line_order;
mod loss;
mod natural;
mod page_xml;
#[cfg_attr(not(feature = "pdf"), path = "without/pdf.rs")]
mod pdf;
mod picture;
mod pixels;
mod raw;
mod reading;
mod relabel;
mod report;
#[cfg_attr(not(feature = "scans"), path = "without/scan.rs")]
mod scan;
mod source;
mod structure;
mod table;
mod tesseract;
mod text;
mod words;
mod xml;

pub use alto::to_alto;
pub use atomic::{Draft, write_atomically};
pub use discover::discover;
pub use error::{Cause, Error};
pub use folder::page_stem;
pub use loss::{Target, losses};
pub use page_xml::to_page_xml;
pub use picture::{Preview, on_scans, preview};
pub use reading::{Lines, Reading};
pub use relabel::Written;
pub use report::is_report;
pub use source::Source;
pub use table::{TableWriter, text_cell, to_frame};
