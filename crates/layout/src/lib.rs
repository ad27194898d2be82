//! Pages and blocks, and a page's description in the rule language.
//!
//! ```
//! use indubi_layout::{Block, Describer, Description, Page, Rect};
//!
//! let date = Block::new("b1", Rect::new(400.0, 90.0, 520.0, 110.0)?).with_text("3 May 1997").with_label("date");
//! let page = Page::new("letter", Some((600.0, 840.0)), vec![date])?;
//! let facts = Describer::new(Description::Full).describe(&page).to_string();
//! assert!(facts.contains("label(b1) = date") && facts.contains("width(b1) = 200") && facts.contains("has_date(b1)"));
//! # Ok::<(), indubi_layout::Error>(())
//! ```

mod block;
mod describe;
mod document;
mod error;
mod page;
mod provenance;
mod rect;
mod revision;
mod structure;
mod target;

pub use block::{Block, Kind, Label};
pub use describe::{BoundDescriber, Definition, Describer, Description, descriptors, hybrids, variants_wanted};
pub use document::{Digest, Folio, bind_documents};
pub use error::Error;
pub use page::{MAX_BLOCKS, Page};
pub use provenance::{Detail, Notice, Provenance, Unit};
pub use rect::{Point, Rect};
pub use revision::Revision;
pub use structure::Link;
pub use target::{Question, Target, Truth};
