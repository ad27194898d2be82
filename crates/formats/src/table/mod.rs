//! The block table: a row a block, as a program writes it or a spreadsheet saves it.

mod binder;
mod cell;
mod draft;
mod header;
mod ids;
mod nest;
mod parts;
mod read;
mod records;
mod relabel;
mod roles;
mod stream;
mod to_frame;
mod values;
mod write;

use binder::Binder;
pub use cell::text_cell;
pub(crate) use draft::Named;
pub(crate) use header::{Header, spells};
pub(crate) use read::TableReader;
pub(crate) use stream::Stream;
pub use to_frame::to_frame;
pub use write::TableWriter;
