//! A bounded choice from a stream of pages, which does not depend on their order.

use indubi::layout::Page;
use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hash, Hasher};

/// The items with the least keys.
pub(crate) struct Least<K, T> {
    room: usize,
    /// The count of earlier items keeps those with equal keys apart.
    items: BTreeMap<(K, usize), T>,
    seen: usize,
}

impl<K: Ord, T> Least<K, T> {
    pub fn new(room: usize) -> Self {
        Self { room, items: BTreeMap::new(), seen: 0 }
    }

    pub fn add(&mut self, key: K, item: T) {
        self.items.insert((key, self.seen), item);
        self.seen += 1;
        if self.items.len() > self.room {
            self.items.pop_last();
        }
    }

    /// From the least key up.
    pub fn into_items(self) -> impl Iterator<Item = T> {
        self.items.into_values()
    }
}

/// A key that is as good as random, and the same wherever the page's file lies.
pub(crate) fn lot(page: &Page) -> u64 {
    let mut hasher = DefaultHasher::new();
    page.name().rsplit(std::path::is_separator).next().hash(&mut hasher);
    let corners = page.blocks().iter().map(|block| block.rect().x0().to_bits() ^ block.rect().y1().to_bits() >> 16);
    corners.fold(0, u64::wrapping_add).hash(&mut hasher);
    hasher.finish()
}
