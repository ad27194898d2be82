//! Sets of codes: those that a literal accepts, and those that an uncertain value may have.

use crate::code;
use indubi_logic::{Domain, DomainKind, Reference, Value};

/// A set of codes.
#[derive(Clone, Debug, PartialEq)]
pub struct CodeSet {
    low: f64,
    high: f64,
    /// Ranges in order, unless the set is all of `low..=high`.
    parts: Box<[(f64, f64)]>,
}

impl CodeSet {
    /// The codes from `low` to `high`.
    pub fn range(low: f64, high: f64) -> Self {
        Self { low, high, parts: Box::default() }
    }

    /// These codes.
    pub fn among(codes: &[f64]) -> Self {
        Self::union(codes.iter().map(|&code| (code, code)).collect())
    }

    /// The codes that a literal with this reference accepts.
    pub fn accepted_by(domain: &Domain, reference: &Reference) -> Self {
        Self::of(domain, reference, None)
    }

    /// Symbols that the domain lacks have the code `missing`, if there is one.
    fn of(domain: &Domain, reference: &Reference, missing: Option<f64>) -> Self {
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
        Self::union(match reference {
            Reference::Between(low, high) => ends(low).zip(ends(high)).map(|(a, b)| (a.0, b.1)).into_iter().collect(),
            Reference::Below(end) => ends(end).map(|end| (least, end.0.next_down())).into_iter().collect(),
            Reference::AtMost(end) => ends(end).map(|end| (least, end.1)).into_iter().collect(),
            Reference::Above(end) => ends(end).map(|end| (end.1.next_up(), most)).into_iter().collect(),
            Reference::AtLeast(end) => ends(end).map(|end| (end.0, most)).into_iter().collect(),
            values => values.values().filter_map(ends).collect(),
        })
    }

    fn union(mut parts: Vec<(f64, f64)>) -> Self {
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

    /// Its least and greatest code.
    pub fn ends(&self) -> (f64, f64) {
        (self.low, self.high)
    }

    /// Whether it holds a certain value's code.
    #[inline]
    pub fn accepts(&self, code: f64) -> bool {
        (self.low <= code) & (code <= self.high) && (self.parts.is_empty() || self.part_of(code).is_some())
    }

    /// Whether it is all of the codes between its ends.
    pub fn is_range(&self) -> bool {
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
                Some((_, reach)) if set.is_discrete && reach.floor() + 1.0 > from => from = reach.floor() + 1.0,
                _ => return false,
            }
        };
        !set.parts.is_empty() && set.parts.iter().all(covered)
    }
}

/// A value that is one of several, and it is not known which.
#[derive(Clone, Debug)]
pub struct Uncertain {
    parts: Vec<(f64, f64)>,
    is_discrete: bool,
    /// As it was stated.
    pub(crate) reference: Reference,
}

impl Uncertain {
    /// It may have only the domain's codes, and only whole ones if that is discrete.
    pub(crate) fn new(domain: &Domain, reference: Reference) -> Self {
        let (least, most) = domain.range().filter(|_| !domain.is_open()).unwrap_or((f64::NEG_INFINITY, f64::INFINITY));
        let is_discrete = domain.kind() != DomainKind::Real;
        let within_domain = |(low, high): (f64, f64)| {
            let (low, high) = (low.max(least), high.min(most));
            if is_discrete { (low.ceil(), high.floor()) } else { (low, high) }
        };
        let stated = CodeSet::of(domain, &reference, Some(code::NONE));
        let parts = stated.parts().map(within_domain).filter(|(low, high)| low <= high).collect();
        Self { parts, is_discrete, reference }
    }

    /// The ranges of codes that it may have, in order.
    pub fn parts(&self) -> &[(f64, f64)] {
        &self.parts
    }
}
