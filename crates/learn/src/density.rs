//! Estimates how common each value of a descriptor is, which is what flexible matching measures distance by.

use crate::numbers::significant;
use indubi_logic::{Descriptor, DomainKind, Value};
use indubi_matching::Facts;

/// The stretches of a numeric domain, which hold about equally many values.
const STRETCHES: usize = 8;

/// The descriptor with a density from the examples, unless it declares one or is boolean: a relation lists only what
/// is true. Every value keeps some share.
pub(crate) fn estimated(descriptor: &Descriptor, position: usize, examples: &[Facts]) -> Descriptor {
    let (domain, mut codes) = (descriptor.domain(), Vec::new());
    if !descriptor.density().is_empty() || domain.kind() == DomainKind::Boolean {
        return descriptor.clone();
    }
    for example in examples {
        example.for_each(position, |_, code| codes.extend(Some(code).filter(|code| !code.is_nan())));
    }
    codes.sort_unstable_by(f64::total_cmp);
    let under = |code: f64| codes.partition_point(|&it| it < code) as f64;
    let shares: Vec<(Value, f64)> = match domain.range() {
        Some((low, high)) => {
            let quantiles = (1..STRETCHES).filter_map(|at| codes.get(at * codes.len() / STRETCHES));
            let mut starts = vec![low];
            for start in quantiles.map(|&code| significant(code, 3)) {
                starts.extend(Some(start).filter(|&it| it > starts[starts.len() - 1] && it < high));
            }
            let ends = starts.iter().skip(1).chain([&f64::INFINITY]);
            starts.iter().zip(ends).map(|(&start, &end)| (start.into(), under(end) - under(start) + 1.0)).collect()
        }
        None => (0..)
            .zip(domain.values())
            .map(|(at, it)| (it.clone(), under(f64::from(at + 1)) - under(at.into()) + 1.0))
            .collect(),
    };
    descriptor.clone().with_density(shares).unwrap_or_else(|_| descriptor.clone())
}
