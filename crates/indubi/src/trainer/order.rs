//! Adds to a model how its training pages are read.

use super::Trained;
use indubi_export::Conventions;
use indubi_layout::Page;

impl Trained {
    /// Records the conventions of those pages that give a reading order.
    pub(super) fn with_order_of(self, pages: &[&Page]) -> Self {
        match Conventions::learn(pages.iter().copied()) {
            Some(conventions) => Self { model: self.model.with_conventions(&conventions), ..self },
            None => self,
        }
    }
}
