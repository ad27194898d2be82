//! Reading order, and labelled pages as Markdown, text, TEI, JSON or a table.
//!
//! ```
//! use indubi_export::{Exporter, Format};
//! use indubi_layout::{Block, Folio, Page, Rect};
//!
//! let (top, middle) = (Rect::new(90.0, 40.0, 510.0, 60.0)?, Rect::new(90.0, 90.0, 510.0, 760.0)?);
//! let page = |number, text: &str| {
//!     let head = Block::new("b1", top).with_text("On Bees").with_label("running head");
//!     let blocks = vec![head, Block::new("b2", middle).with_text(text)];
//!     Page::new(format!("p{number}"), None, blocks).map(|page| page.with_folio(Folio::new("bees", number)))
//! };
//! let pages = [page(1, "They keep one ano-")?, page(2, "ther warm.")?];
//!
//! let (exporter, mut out) = (Exporter::new(Format::Markdown), Vec::new());
//! exporter.write(pages.map(|page| exporter.order(page)), &mut out)?;
//! assert_eq!(String::from_utf8(out)?, "They keep one another warm.\n");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Each page is put in order on its own, and so on any thread. The pages are then collated into documents, composed
//! into passages with their notes, and written as they come.

mod collate;
mod compose;
mod error;
mod exporter;
mod order;
mod page;
mod report;
mod role;
mod script;
mod write;

pub use error::Error;
pub use exporter::{Document, Exporter, Format, Rows};
pub use order::Conventions;
pub use page::OrderedPage;
pub use report::Report;
pub use role::Role;
