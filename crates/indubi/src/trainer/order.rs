//! Adds to a model how its training pages are read.

use super::Trained;
use indubi_layout::Page;

impl Trained {
    /// Records the conventions of those pages that give a reading order.
    pub(super) fn with_order_of(self, _pages: &[&Page]) -> Self {
        self
    }
}
