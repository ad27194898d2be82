//! The score of one literal: the probability that the observed value is a distortion of one that it accepts.

use super::density::Density;
use crate::{Condition, Facts};
use indubi_facts::CodeSet;
use indubi_logic::{Descriptor, DomainKind};
use std::sync::OnceLock;

/// The most that a literal scores if it does not hold strictly.
const NEAR_MISS: f64 = 0.999;
/// A stretch with more values than this is averaged at so many points.
const SAMPLES: usize = 1024;

#[derive(Clone, Debug)]
pub(crate) struct Closeness {
    density: Density,
    /// The ranges of values that the literal accepts, with whole ends if the domain is discrete.
    wanted: Vec<(f64, f64)>,
    ordered: bool,
    numeric: bool,
    /// The score of another symbol in a domain without order, and of an unseen one in any.
    mismatch: f64,
    absent: OnceLock<f64>,
}

impl Closeness {
    pub fn new(descriptor: &Descriptor, test: &CodeSet) -> Self {
        let (domain, density) = (descriptor.domain(), Density::new(descriptor));
        let round = |(low, high): (f64, f64)| if density.step > 0.0 { (low.ceil(), high.floor()) } else { (low, high) };
        let wanted: Vec<_> = test.parts().map(round).filter(|part| part.0 <= part.1).collect();
        let symbols = wanted.iter().filter(|_| !domain.is_numeric()).flat_map(|part| part.0 as usize..=part.1 as usize);
        let mismatch =
            symbols.map(|code| 1.0 - density.share(code as f64, code as f64)).fold(0.0, f64::max).min(NEAR_MISS);
        let absent = if domain.kind() == DomainKind::Boolean { mismatch.into() } else { OnceLock::new() };
        Self { density, wanted, ordered: domain.is_ordered(), numeric: domain.is_numeric(), mismatch, absent }
    }

    /// The score of the best fact that the bound objects have.
    #[inline]
    pub fn score(&self, condition: &Condition, example: &Facts, binding: &[u32]) -> f64 {
        let mut best = f64::NAN;
        for &code in condition.codes(example, binding) {
            if example.passes(&condition.test, code) {
                return 1.0;
            }
            best = best.max(match example.uncertain(code) {
                Some(set) => self.mean(set.parts()),
                None if code.is_nan() => continue,
                None => self.of_miss(code),
            });
        }
        if best.is_nan() { self.of_absent() } else { best.min(NEAR_MISS) }
    }

    /// The score of objects without a fact.
    pub fn of_absent(&self) -> f64 {
        self.absent.get_or_init(|| self.mean(&[self.density.range()])).min(NEAR_MISS)
    }

    /// Of a value that the literal does not accept.
    #[inline]
    fn of_miss(&self, seen: f64) -> f64 {
        if !self.ordered || (!self.numeric && seen < 0.0) {
            return self.mismatch;
        }
        // Of each range, the nearer end is the value that scores best.
        self.wanted
            .iter()
            .map(|part| self.density.at_least_as_far(seen.clamp(part.0, part.1), seen))
            .fold(0.0, f64::max)
    }

    /// The mean score over a set of values, weighted by the density.
    fn mean(&self, parts: &[(f64, f64)]) -> f64 {
        let (range, step) = (self.density.range(), self.density.step);
        let (mut sum, mut total) = (0.0, 0.0);
        for &(low, high) in parts {
            let low = if low.is_finite() { low } else { range.0.min(high) };
            let span = (if high.is_finite() { high } else { range.1.max(low) }) + step - low;
            let cells = if step > 0.0 {
                (span as usize).clamp(1, SAMPLES)
            } else if span > 0.0 {
                SAMPLES
            } else {
                1
            };
            for cell in 0..cells {
                let (from, width) = (low + span * cell as f64 / cells as f64, span / cells as f64);
                let seen = from + (width - step) / 2.0;
                let accepted = self.wanted.iter().any(|part| (part.0..=part.1).contains(&seen));
                // The floor keeps a set of single real numbers, or of values of no density, from weighing nothing.
                let weight = self.density.share(from, from + width - step).max(1e-300);
                sum += weight * if accepted { 1.0 } else { self.of_miss(seen) };
                total += weight;
            }
        }
        if total > 0.0 { sum / total } else { 0.0 }
    }
}
