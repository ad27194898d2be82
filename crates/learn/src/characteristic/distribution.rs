//! How a numeric descriptor's values are spread, which is what makes a miss near or far.

use super::tuning::SCORING;
use indubi_logic::{Descriptor, Domain, DomainKind, Reference, Value};

/// A distribution function, and the step to which the ends of intervals are rounded.
pub(super) struct Distribution {
    /// Values in order, with the share below each: 0 at the first, 1 at the last.
    knots: Vec<(f64, f64)>,
    /// The power of ten of the step.
    digit: i32,
}

impl Distribution {
    /// `None` if the values do not vary.
    pub fn new(descriptor: &Descriptor, mut values: Vec<f64>) -> Option<Self> {
        values.sort_unstable_by(f64::total_cmp);
        let (least, most) = (*values.first()?, *values.last()?);
        let domain = descriptor.domain();
        let whole = domain.kind() == DomainKind::Integer;
        // Ten times as many steps span the values once that needs no decimals.
        let digit = ((most - least) / SCORING.least_steps).log10().floor();
        let digit = if digit > 0.0 {
            digit - 1.0
        } else if whole {
            0.0
        } else {
            digit
        };
        let mut distribution = Self { knots: Vec::new(), digit: digit.clamp(-300.0, 300.0) as i32 };
        let (low, high) = domain.range().filter(|_| !domain.is_open()).unwrap_or(distribution.widen(least, most));
        let end = high + f64::from(whole);
        if least == most || !(end - low).is_normal() {
            return None;
        }
        let cuts = (1..SCORING.stretches)
            .map(|at| distribution.round(values[at * values.len() / SCORING.stretches], f64::round));
        let mut cuts: Vec<f64> = [low].into_iter().chain(cuts.filter(|&cut| low < cut && cut < high)).collect();
        cuts.dedup();
        let below = |cut: f64| {
            let seen = values.partition_point(|&value| value < cut) as f64 / values.len() as f64;
            (1.0 - SCORING.smoothing) * seen + SCORING.smoothing * (cut - low) / (end - low)
        };
        distribution.knots = cuts.into_iter().map(|cut| (cut, below(cut))).chain([(end, 1.0)]).collect();
        Some(distribution)
    }

    /// The descriptor with this density, in percent, unless it has one of its own.
    pub fn declare(&self, descriptor: &Descriptor) -> Option<Descriptor> {
        let (domain, (low, end)) = (descriptor.domain(), (self.knots[0].0, self.knots[self.knots.len() - 1].0));
        let domain = match domain.kind() {
            _ if !descriptor.density().is_empty() => return None,
            _ if !domain.is_open() => domain.clone(),
            DomainKind::Integer => Domain::integer(low, end - 1.0).ok()?.open(),
            _ => Domain::real(low, end).ok()?.open(),
        };
        let share = |pair: &[(f64, f64)]| (pair[0].0.into(), (100.0 * (pair[1].1 - pair[0].1)).round().max(1.0));
        descriptor.clone().with_domain(domain).with_density(self.knots.windows(2).map(share)).ok()
    }

    /// The share of values under this one. NaN for an absent value.
    pub fn rank(&self, value: f64) -> f32 {
        let at = self.knots.partition_point(|knot| knot.0 < value).clamp(1, self.knots.len() - 1);
        let (from, to) = (self.knots[at - 1], self.knots[at]);
        (from.1 + (value - from.0) * (to.1 - from.1) / (to.0 - from.0)) as f32
    }

    /// The least interval with short ends that holds these two and stays within a closed domain.
    pub fn interval(&self, domain: &Domain, least: f64, most: f64) -> Reference {
        let (low, high) = self.widen(least, most);
        let (low, high) =
            domain.range().filter(|_| !domain.is_open()).map_or((low, high), |all| (low.max(all.0), high.min(all.1)));
        if low == high { Value::from(low).into() } else { Reference::Between(low.into(), high.into()) }
    }

    fn widen(&self, least: f64, most: f64) -> (f64, f64) {
        (self.round(least, f64::floor).min(least), self.round(most, f64::ceil).max(most))
    }

    /// Dividing by a whole power of ten gives the float that prints shortest.
    fn round(&self, value: f64, how: fn(f64) -> f64) -> f64 {
        let power = 10f64.powi(self.digit.abs());
        0.0 + if self.digit < 0 { how(value * power) / power } else { how(value / power) * power }
    }
}
