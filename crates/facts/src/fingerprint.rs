use crate::Facts;
use std::hash::{Hash, Hasher};
use xxhash_rust::xxh64::Xxh64;

impl Facts {
    /// A hash of its facts and heads. No name goes into it, nor the order in which they were written, so sorting by it
    /// gives examples of one schema an order that renaming or shuffling them does not change.
    pub fn fingerprint(&self) -> u64 {
        // A sum of hashes is the same in any order.
        let mut sum = self.objects as u64;
        for descriptor in 0..self.tables.len() {
            self.for_each(descriptor, |args, code| {
                let (low, high) = self.ends(code).unwrap_or_default();
                let words = [descriptor as u64, low.to_bits(), high.to_bits()];
                sum = sum.wrapping_add(mixed(words.into_iter().chain(args.iter().map(|&object| object.into()))));
            });
        }
        for head in self.heads() {
            let mut value = Xxh64::new(0);
            head.value.map(|it| it.text()).unwrap_or_else(|| "?".into()).hash(&mut value);
            let words = [head.concept.map_or(u64::MAX, |at| at as u64), value.finish()];
            sum = sum.wrapping_add(mixed(words.into_iter().chain(head.args.iter().map(|it| it.index().into()))));
        }
        sum
    }
}

/// Some words through SplitMix64's mixer, one after another.
fn mixed(words: impl Iterator<Item = u64>) -> u64 {
    words.fold(0, |hash, word| {
        let hash = (hash ^ word).wrapping_add(0x9e37_79b9_7f4a_7c15);
        let hash = (hash ^ (hash >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        hash ^ (hash >> 27)
    })
}
