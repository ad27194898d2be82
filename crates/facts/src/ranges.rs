//! Numeric domains inferred from facts that are already stored. A number is its own code, so none has to change.

use crate::Facts;
use indubi_logic::{Domain, DomainKind, Schema};

/// The numbers of one descriptor that were seen.
#[derive(Clone, Copy)]
struct Span {
    low: f64,
    high: f64,
    is_whole: bool,
}

impl Span {
    fn add(&mut self, number: f64) {
        if number.is_finite() {
            (self.low, self.high) = (self.low.min(number), self.high.max(number));
            self.is_whole &= number == number as i64 as f64;
        }
    }
}

/// Widens each open numeric domain of the schema to hold the numbers that the examples have. An integer domain that
/// meets a fraction becomes real.
pub fn widen_ranges<'a>(schema: &mut Schema, examples: impl IntoIterator<Item = &'a Facts>) {
    let span_of = |domain: &Domain| {
        let (low, high) = domain.range().unwrap_or((f64::INFINITY, f64::NEG_INFINITY));
        let is_whole = domain.kind() == DomainKind::Integer;
        (domain.is_numeric() && domain.is_open()).then_some(Span { low, high, is_whole })
    };
    let mut spans: Vec<Option<Span>> = schema.iter().map(|descriptor| span_of(descriptor.domain())).collect();
    for example in examples {
        for (position, span) in spans.iter_mut().enumerate() {
            let Some(span) = span else { continue };
            example.for_each(position, |_, code| match example.uncertain(code) {
                Some(value) => value.reference.values().filter_map(|it| it.as_number()).for_each(|it| span.add(it)),
                None => span.add(code),
            });
        }
    }
    for (position, span) in spans.into_iter().enumerate() {
        let Some(Span { low, high, is_whole }) = span else { continue };
        // Without any number there is no range, and the domain stays unknown.
        let Ok(domain) = (if is_whole { Domain::integer(low, high) } else { Domain::real(low, high) }) else {
            continue;
        };
        let domain = domain.open();
        if domain != *schema[position].domain() {
            schema.declare(schema[position].clone().with_domain(domain));
        }
    }
}
