//! Pages and rules in the browser: a [`Report`] to look at, and a [`Studio`] to label in.
//!
//! ```
//! use indubi::{Inputs, Model};
//! use indubi_studio::{Report, Studio};
//!
//! let folder = tempfile::tempdir()?;
//! std::fs::write(folder.path().join("blocks.csv"), "page,x0,y0,x1,y1,text\np1,400,90,520,110,3 May 1997\n")?;
//!
//! let model = Model::parse("label(X) = date :- has_date(X).")?;
//! let html = Report::new(&model).html(&Inputs::new([folder.path()]), |_| {})?;
//! assert!(html.contains("it has a date or a year"));
//!
//! // `server.run()` would now serve the labelling page at this address.
//! let server = Studio::open(folder.path(), |_| {})?.listen(0)?;
//! assert!(server.address().starts_with("http://127.0.0.1:"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod document;
mod error;
mod least;
mod report;
mod studio;
mod view;
mod words;

pub use error::Error;
pub use report::Report;
pub use studio::{Chooser, Merit, Opinion, Server, Studio};
pub use words::conditions;
