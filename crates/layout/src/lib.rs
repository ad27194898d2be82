//! Pages and blocks.
//!
//! ```
//! use indubi_layout::{Block, Label, Page, Rect};
//!
//! let date = Block::new("b1", Rect::new(400.0, 90.0, 520.0, 110.0)?).with_text("3 May 1997").with_label("date");
//! let page = Page::new("letter", Some((600.0, 840.0)), vec![date])?;
//! assert_eq!(page.blocks()[0].label(), &Label::from("date"));
//! # Ok::<(), indubi_layout::Error>(())
//! ```

mod block;
mod error;
mod page;
mod rect;

pub use block::{Block, Kind, Label};
pub use error::Error;
pub use page::{MAX_BLOCKS, Page};
pub use rect::Rect;
