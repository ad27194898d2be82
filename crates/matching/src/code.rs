//! Every value is coded as one `f64`: a number as itself, and a symbol as its position in its domain. The leaves of a
//! tree node are neighbours, so each kind of literal comes down to ranges of codes.

use indubi_logic::{Domain, DomainKind, Reference, Value};

/// No fact. It satisfies nothing, as NaN compares with nothing.
pub(crate) const ABSENT: f64 = f64::NAN;
/// A symbol that an open domain has not seen.
pub(crate) const UNSEEN: f64 = -1.0;

const UNCERTAIN_TAG: u64 = 0x7ff9 << 48;

/// An uncertain value is a NaN that carries its number in the example's list of them, which keeps them off the fast path.
pub(crate) fn uncertain(index: usize) -> f64 {
    f64::from_bits(UNCERTAIN_TAG | index as u64)
}

pub(crate) fn as_uncertain(code: f64) -> Option<usize> {
    (code.to_bits() >> 48 == UNCERTAIN_TAG >> 48).then(|| (code.to_bits() ^ UNCERTAIN_TAG) as usize)
}

/// A set of codes.
#[derive(Clone, Debug, PartialEq)]
pub struct Test {
    low: f64,
    high: f64,
    /// Ranges in order, unless the set is all of `low..=high`.
    parts: Box<[(f64, f64)]>,
}

impl Test {
    /// The codes from `low` to `high`.
    pub fn range(low: f64, high: f64) -> Self {
        Self { low, high, parts: Box::default() }
    }

    /// These codes, which are in order and at least two.
    pub fn among(codes: &[f64]) -> Self {
        Self { low: codes[0], high: codes[codes.len() - 1], parts: codes.iter().map(|&code| (code, code)).collect() }
    }

    /// The codes of a reference. Symbols that the domain lacks have the code `missing`, if there is one.
    pub(crate) fn of(domain: &Domain, reference: &Reference, missing: Option<f64>) -> Self {
        let ends = |value: &Value| match *value {
            Value::Number(number) if domain.is_numeric() => Some((number, number)),
            _ => {
                domain.positions(value).map(|at| (at.start as f64, (at.end - 1) as f64)).or(missing.map(|it| (it, it)))
            }
        };
        let (least, most) = match domain.is_numeric() {
            true => (f64::NEG_INFINITY, f64::INFINITY),
            false => (0.0, domain.values().len() as f64 - 1.0),
        };
        let mut parts: Vec<(f64, f64)> = match reference {
            Reference::Between(low, high) => ends(low).zip(ends(high)).map(|(a, b)| (a.0, b.1)).into_iter().collect(),
            Reference::Below(end) => ends(end).map(|end| (least, end.0.next_down())).into_iter().collect(),
            Reference::AtMost(end) => ends(end).map(|end| (least, end.1)).into_iter().collect(),
            Reference::Above(end) => ends(end).map(|end| (end.1.next_up(), most)).into_iter().collect(),
            Reference::AtLeast(end) => ends(end).map(|end| (end.0, most)).into_iter().collect(),
            values => values.values().filter_map(ends).collect(),
        };
        parts.sort_by(|a, b| a.0.total_cmp(&b.0));
        parts.dedup_by(|next, kept| {
            let overlaps = next.0 <= kept.1;
            kept.1 = if overlaps { kept.1.max(next.1) } else { kept.1 };
            overlaps
        });
        match *parts.as_slice() {
            [] => Self::range(f64::INFINITY, f64::NEG_INFINITY),
            [(low, high)] => Self::range(low, high),
            [(low, _), .., (_, high)] => Self { low, high, parts: parts.into() },
        }
    }

    /// The codes that an uncertain value may have: only those of the domain, and only whole ones if it is discrete.
    pub(crate) fn of_observed(domain: &Domain, reference: &Reference) -> Vec<(f64, f64)> {
        let (least, most) = domain.range().filter(|_| !domain.is_open()).unwrap_or((f64::NEG_INFINITY, f64::INFINITY));
        let round = |(low, high): (f64, f64)| match domain.kind() {
            DomainKind::Real => (low, high),
            _ => (low.ceil(), high.floor()),
        };
        let test = Self::of(domain, reference, Some(UNSEEN));
        test.parts()
            .map(|(low, high)| round((low.max(least), high.min(most))))
            .filter(|part| part.0 <= part.1)
            .collect()
    }

    /// Its least and greatest code.
    pub fn ends(&self) -> (f64, f64) {
        (self.low, self.high)
    }

    /// Whether it holds a certain value's code.
    #[inline]
    pub fn accepts(&self, code: f64) -> bool {
        (self.low <= code) & (code <= self.high) && (self.parts.is_empty() || self.part_of(code).is_some())
    }

    pub(crate) fn is_range(&self) -> bool {
        self.parts.is_empty()
    }

    /// Its ranges, in order.
    pub fn parts(&self) -> impl Iterator<Item = (f64, f64)> {
        let whole = (self.parts.is_empty() && self.low <= self.high).then_some((self.low, self.high));
        whole.into_iter().chain(self.parts.iter().copied())
    }

    fn part_of(&self, code: f64) -> Option<(f64, f64)> {
        self.parts().find(|part| (part.0..=part.1).contains(&code))
    }

    /// Whether it holds all of an uncertain value.
    pub(crate) fn includes(&self, set: &Uncertain) -> bool {
        let covered = |&(mut from, to): &(f64, f64)| loop {
            match self.part_of(from) {
                Some((_, reach)) if reach >= to => return true,
                // In a discrete domain, {1, 2} holds all of [1 .. 2].
                Some((_, reach)) if set.discrete && reach.floor() + 1.0 > from => from = reach.floor() + 1.0,
                _ => return false,
            }
        };
        !set.parts.is_empty() && set.parts.iter().all(covered)
    }
}

/// The codes that an uncertain value may have.
#[derive(Clone, Debug)]
pub(crate) struct Uncertain {
    pub parts: Vec<(f64, f64)>,
    pub discrete: bool,
}
