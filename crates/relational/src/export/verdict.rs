//! The facts by which `decide.pl` combines the clauses that hold.

use super::{term, value};
use crate::prolog::{Float, join};
use indubi_logic::{Clause, Concept, DomainKind, Schema, Strategy, Value};
use std::collections::BTreeSet;

const CONCEPTS: &str = "
% indubi_concept(Head, Strategy, ValueForNone). A weighted one has its temperature, its threshold, and
% prior(Value, Bias, Favour) for each value. A counted one also has count(Place, Steps) for the value at that place
% in the priors, from 0: what its first, second and so on head in an example adds to the log score.
";

pub(super) fn tables(
    concepts: &[Concept],
    clauses: &[Clause],
    schema: &Schema,
    is_counted: impl Fn(&Concept) -> bool,
) -> String {
    let (mut text, mut rows) = (CONCEPTS.to_owned(), String::new());
    for concept in concepts {
        let head = term(concept.name(), vec!["_"; concept.arity()]);
        let pass = |clause: &Clause| 1 + usize::from(clause.body().iter().any(|it| it.descriptor() == concept.name()));
        let mut own: Vec<_> = clauses.iter().zip(1..).filter(|it| it.0.head().descriptor() == concept.name()).collect();
        let mut values: BTreeSet<&Value> =
            own.iter().map(|it| it.0.value()).chain(concept.bias().iter().map(|it| &it.0)).collect();
        let is_boolean = schema.get(concept.name()).is_some_and(|it| it.domain().kind() == DomainKind::Boolean);
        let none = if is_boolean || values.contains(&Value::from(true)) { false.into() } else { Value::none() };
        let strategy = if concept.strategy() == Strategy::Weighted {
            // A model that lists biases, but nothing for "none", has never heard of it.
            values.extend(concept.bias().is_empty().then_some(&none));
            own.sort_by_key(|it| pass(it.0));
            if is_counted(concept) { counted(concept, &values) } else { weighted(concept, &values) }
        } else {
            own.sort_by(|a, b| b.0.precision().total_cmp(&a.0.precision()).then(a.0.value().cmp(b.0.value())));
            "covering".to_owned()
        };
        text += &format!("indubi_concept({head}, {strategy}, {}).\n", value(&none));
        for (clause, number) in own {
            let (value, weight) = (value(clause.value()), Float(clause.weight().unwrap_or(1.0)));
            rows += &format!("indubi_clause({head}, {number}, {value}, {}, {weight}).\n", pass(clause));
        }
    }
    if concepts.is_empty() {
        text += ":- dynamic indubi_concept/3.\n";
    }
    if rows.is_empty() {
        rows += ":- dynamic indubi_clause/5, indubi_rule/3.\n";
    }
    text + "\n% indubi_clause(Head, Number, Value, Pass, Weight)\n" + &rows
}

fn weighted(concept: &Concept, values: &BTreeSet<&Value>) -> String {
    let of = |entries: &[(Value, f64)], value: &Value| {
        Float(entries.iter().rfind(|it| it.0 == *value).map_or(0.0, |it| it.1))
    };
    let prior =
        |it: &&Value| format!("\n    prior({}, {}, {})", value(it), of(concept.bias(), it), of(concept.favour(), it));
    let (temperature, threshold) = (Float(concept.temperature()), Float(concept.threshold()));
    format!("weighted({temperature}, {threshold}, [{}])", join(values.iter().map(prior), ","))
}

fn counted(concept: &Concept, values: &BTreeSet<&Value>) -> String {
    let count = |(value, steps): &(Value, Vec<f64>)| {
        let place = values.iter().position(|&it| it == value)?;
        Some(format!("\n    count({place}, [{}])", join(steps.iter().map(|&step| Float(step)), ", ")))
    };
    format!("counted({}, [{}])", weighted(concept, values), join(concept.counts().iter().filter_map(count), ","))
}
