//! Label Studio's JSON export: a task is a page, and a region a block.

mod read;
mod relabel;

pub(crate) use read::read;
pub(crate) use relabel::relabel;
