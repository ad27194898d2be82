//! The block table: a row a block, as a program writes it or a spreadsheet saves it.

mod cell;
mod draft;
mod header;
mod parts;
mod read;
mod relabel;
mod stream;
mod values;
mod write;

pub use cell::text_cell;
pub(crate) use draft::Named;
pub(crate) use header::{Header, spells};
pub(crate) use read::TableReader;
pub(crate) use stream::Stream;
pub use write::TableWriter;
