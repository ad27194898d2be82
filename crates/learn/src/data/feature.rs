//! A descriptor of the hypothesis language, with the bin of each entry of its extension.

use super::{Bins, End};
use indubi_facts::{CodeSet, code::ABSENT};
use indubi_logic::{Descriptor, DomainKind};
use indubi_matching::Extension;

pub(crate) struct Feature {
    /// Its position in the schema.
    pub descriptor: usize,
    pub arity: usize,
    pub cost: f32,
    pub kind: DomainKind,
    pub is_ordered: bool,
    pub is_column: bool,
    pub is_function: bool,
    /// Whether it is not asked of neighbours.
    pub is_for_head_only: bool,
    /// The first and the last leaf under each inner node of a tree.
    pub nodes: Vec<(u16, u16)>,
    pub bins: Bins,
    /// The bin of each entry, or the least if it is uncertain.
    lowest: Vec<u16>,
    /// The greatest, if any entry is uncertain.
    highest: Option<Vec<u16>>,
}

impl Feature {
    /// `None` if the examples have no fact of it. Numbers get up to `most` bins.
    pub fn new(position: usize, descriptor: &Descriptor, extension: &Extension, most: usize) -> Option<Self> {
        let domain = descriptor.domain();
        let binned = |codes: &[f64]| match domain.is_numeric() {
            true => Bins::of_numbers(most, codes),
            false => Bins::of_symbols(domain.values().len(), codes),
        };
        let (bins, mut lowest) = match extension.ends() {
            Some(ends) => binned(&lows_then_highs(ends)),
            None => binned(extension.codes()),
        };
        let highest = extension.ends().map(|ends| lowest.split_off(ends.len()));
        lowest.iter().any(|&bin| bin != bins.absent()).then(|| Self {
            descriptor: position,
            arity: descriptor.arity(),
            cost: descriptor.cost() as f32,
            kind: domain.kind(),
            is_ordered: domain.is_ordered(),
            is_column: extension.is_column(),
            is_function: extension.is_function(),
            is_for_head_only: false,
            nodes: domain.inner_nodes().map(|(_, leaves)| (leaves.start as u16, leaves.end as u16 - 1)).collect(),
            bins,
            lowest,
            highest,
        })
    }

    /// Whether no entry is uncertain.
    pub fn is_certain(&self) -> bool {
        self.highest.is_none()
    }

    /// For each entry, the bin that must meet a bound at this end.
    #[inline]
    pub fn bins_at(&self, end: End) -> &[u16] {
        self.highest.as_ref().filter(|_| end == End::Upper).unwrap_or(&self.lowest)
    }

    #[inline]
    pub fn lowest(&self, entry: u32) -> u16 {
        self.lowest[entry as usize]
    }

    /// The bin of an entry, or that of no value if it may be in several.
    #[inline]
    pub fn certain(&self, entry: u32) -> u16 {
        let lowest = self.lowest(entry);
        if lowest == self.bins_at(End::Upper)[entry as usize] { lowest } else { self.bins.absent() }
    }

    /// Whether an entry is surely in these bins.
    #[inline]
    pub fn is_within(&self, entry: u32, first: u16, last: u16) -> bool {
        first <= self.lowest(entry) && self.bins_at(End::Upper)[entry as usize] <= last
    }

    /// A test that only asks for there to be a number. A literal needs an end, so it has the least that was seen.
    pub fn any_number(&self) -> CodeSet {
        CodeSet::range(self.bins.least(0), f64::INFINITY)
    }

    /// The narrowest test of one range that every value seen passes, and without an upper end if it may be.
    pub fn any_value(&self) -> CodeSet {
        let seen = |end: End| self.bins_at(end).iter().copied().filter(|&bin| bin != self.bins.absent());
        let low = self.bins.least(seen(End::Lower).min().unwrap_or(0));
        let high =
            if self.is_ordered { f64::INFINITY } else { self.bins.greatest(seen(End::Upper).max().unwrap_or(0)) };
        CodeSet::range(low, high)
    }
}

/// A value without two finite ends counts as absent.
fn lows_then_highs(ends: &[(f64, f64)]) -> Vec<f64> {
    let finite = || ends.iter().map(|&it| if it.0.is_finite() && it.1.is_finite() { it } else { (ABSENT, ABSENT) });
    finite().map(|(low, _)| low).chain(finite().map(|(_, high)| high)).collect()
}
