//! The plain twins: matching straight from the definitions, on examples as they were parsed.

use indubi_logic::{Clause, Example, Literal, Object, Observed, Reference, Value};

/// Every substitution that agrees with the head, under object identity unless the clause waives it.
pub fn substitutions(clause: &Clause, example: &Example, head: &[Object]) -> Vec<Vec<Object>> {
    let mut all = vec![Vec::new()];
    for _ in clause.variables() {
        let objects = (0..example.objects().len() as u32).map(Object::new);
        let longer = |so_far: &Vec<Object>| {
            objects
                .clone()
                .filter(|it| clause.may_coincide() || !so_far.contains(it))
                .map(|it| [&so_far[..], &[it]].concat())
                .collect::<Vec<_>>()
        };
        all = all.iter().flat_map(longer).collect();
    }
    all.retain(|substitution| ground(clause, clause.head(), substitution) == head);
    all
}

fn ground(clause: &Clause, literal: &Literal, substitution: &[Object]) -> Vec<Object> {
    let variables = clause.variables();
    literal.args().iter().map(|arg| substitution[variables.iter().position(|&it| it == arg).unwrap()]).collect()
}

fn accepts(reference: &Reference, value: &Value) -> bool {
    match reference {
        Reference::Between(low, high) => low <= value && value <= high,
        Reference::Below(end) => value < end,
        Reference::AtMost(end) => value <= end,
        Reference::Above(end) => value > end,
        Reference::AtLeast(end) => value >= end,
        listed => listed.values().any(|it| it == value),
    }
}

/// Whether the body holds. Uncertain values must be listed, and intervals numeric.
pub fn holds(clause: &Clause, example: &Example, substitution: &[Object]) -> bool {
    clause.body().iter().all(|literal| {
        let args = ground(clause, literal, substitution);
        let tables = example.tables().iter().filter(|table| table.descriptor() == literal.descriptor());
        let satisfies = |observed: &Observed| observed.values().all(|value| accepts(literal.reference(), value));
        tables.flat_map(|table| table.facts()).any(|fact| fact.0 == args && satisfies(fact.1))
    })
}
