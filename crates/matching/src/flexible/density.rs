use indubi_logic::{Descriptor, DomainKind};

/// A descriptor's density, as a piecewise linear distribution function over codes.
/// In a discrete domain, code `k` has the share of the stretch from `k` to `k + 1`.
#[derive(Clone, Debug)]
pub(super) struct Density {
    /// Codes in order, with the share below each: 0 at the first, 1 at the last.
    knots: Vec<(f64, f64)>,
    /// The width of one value: 1 in a discrete domain and 0 in a real one.
    pub step: f64,
}

impl Density {
    pub fn new(descriptor: &Descriptor) -> Self {
        let domain = descriptor.domain();
        let step = f64::from(domain.kind() != DomainKind::Real);
        // An open domain has room for a mismatch even if only one value was ever seen.
        let symbols = domain.values().len().max(if domain.is_open() { 2 } else { 1 });
        let (low, high) =
            if domain.is_numeric() { domain.range().unwrap_or_default() } else { (0.0, symbols as f64 - 1.0) };
        let mut shares: Vec<(f64, f64)> = Vec::new();
        if domain.is_numeric() {
            shares.extend(descriptor.density().iter().filter_map(|(value, share)| Some((value.as_number()?, *share))));
        } else if !descriptor.density().is_empty() {
            shares.extend((0..symbols).map(|code| (code as f64, 0.0)));
            for (value, share) in descriptor.density() {
                let leaves = domain.positions(value).unwrap_or_default();
                leaves.clone().for_each(|leaf| shares[leaf].1 += share / leaves.len() as f64);
            }
        }
        let total: f64 = shares.iter().map(|share| share.1).sum();
        let (mut knots, mut below) = (vec![(low, 0.0)], 0.0);
        for (code, share) in shares {
            knots.push((code, below / total));
            below += share;
        }
        knots.push((high + step, 1.0));
        Self { knots, step }
    }

    /// The least and greatest code of the domain.
    pub fn range(&self) -> (f64, f64) {
        (self.knots[0].0, self.knots[self.knots.len() - 1].0 - self.step)
    }

    /// The share under `code`. Past the ends it goes on at the mean density, which is how an open range widens.
    #[inline]
    fn below(&self, code: f64) -> f64 {
        let (first, last) = (self.knots[0], self.knots[self.knots.len() - 1]);
        let (from, to) = match self.knots.partition_point(|knot| knot.0 < code) {
            at if at == 0 || at == self.knots.len() => (first, last),
            at => (self.knots[at - 1], self.knots[at]),
        };
        if to.0 > from.0 { from.1 + (code - from.0) * (to.1 - from.1) / (to.0 - from.0) } else { code - from.0 }
    }

    /// The share of the values from `low` to `high`.
    pub fn share(&self, low: f64, high: f64) -> f64 {
        self.below(high + self.step) - self.below(low)
    }

    /// P(|X − wanted| ≥ |seen − wanted|), over the range widened to hold both.
    #[inline]
    pub fn at_least_as_far(&self, wanted: f64, seen: f64) -> f64 {
        let (low, high) = self.range();
        let (least, most) = (low.min(wanted).min(seen), high.max(wanted).max(seen));
        let (start, end) = if (least, most) == (low, high) && low < high {
            (0.0, 1.0)
        } else {
            (self.below(least), self.below(most + self.step))
        };
        let mirrored = wanted + (wanted - seen);
        let left = self.below(seen.min(mirrored) + self.step) - start;
        let right = end - self.below(seen.max(mirrored));
        if seen == wanted { 1.0 } else { (left.max(0.0) + right.max(0.0)) / (end - start) }
    }
}
