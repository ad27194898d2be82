//! Lets a caller follow the reading of pages, and stop it.

use crate::Error;
use std::fmt;
use std::ops::ControlFlow;
use std::sync::Arc;

#[derive(Clone)]
pub(super) struct Watcher(pub Arc<dyn Fn(usize) -> ControlFlow<()> + Send + Sync>);

impl fmt::Debug for Watcher {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Watcher")
    }
}

/// The same items until the watcher breaks, and then one error.
pub(super) fn watched<T>(
    items: impl Iterator<Item = Result<T, Error>>,
    watcher: Option<&Watcher>,
) -> impl Iterator<Item = Result<T, Error>> {
    let mut open = Some(items.enumerate());
    std::iter::from_fn(move || {
        let (done, item) = open.as_mut()?.next()?;
        if watcher.is_some_and(|watcher| watcher.0(done).is_break()) {
            open = None;
            return Some(Err(Error::Interrupted));
        }
        Some(item)
    })
}
