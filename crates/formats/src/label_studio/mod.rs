//! Label Studio's exports: a task is a page or several, and a region a block.

mod export;
mod minimal;
mod paging;
mod read;
mod relabel;
mod relations;
mod result;

pub(crate) use read::read;
pub(crate) use relabel::relabel;

use serde_json::Value;

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}
