//! One concept's clauses, compiled.

use crate::Error;
use crate::weighted::Priors;
use indubi_facts::{Facts, Head};
use indubi_logic::{Concept, DomainKind, Matching, Program, Schema, Strategy, Value};
use indubi_matching::{Condition, Pattern, Scorer};
use std::sync::Arc;

#[derive(Clone, Debug)]
pub(crate) struct Stage {
    pub concept: Concept,
    /// Its position in the schema.
    pub descriptor: usize,
    /// In order, which is how ties are broken.
    pub values: Arc<[Value]>,
    /// The position of the value for "none of these".
    pub none: usize,
    pub clauses: Vec<CompiledClause>,
    pub priors: Priors,
    /// Whether it is yes or no, and true exactly where a clause holds, as a predicate is in Prolog.
    pub is_definite: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct CompiledClause {
    /// Its position in the program.
    pub position: usize,
    pub pattern: Pattern,
    pub value: usize,
    pub weight: f64,
    pub precision: f64,
    /// Whether its body reads the concept itself.
    pub reads_itself: bool,
}

/// What the clauses make of one tuple.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Verdict {
    pub value: usize,
    pub score: f64,
    /// A position among the stage's clauses.
    pub clause: Option<usize>,
    pub cut_short: bool,
}

/// The clauses for one value, laid over an example.
#[derive(Default)]
pub(crate) struct Rule<'a> {
    pub scorers: Vec<Scorer<'a>>,
    /// The position of each among the stage's clauses.
    pub clauses: Vec<usize>,
}

impl Stage {
    /// `descriptor` is the concept's position in the schema.
    pub fn new(concept: Concept, descriptor: usize, program: &Program, schema: &Schema) -> Result<Self, Error> {
        schema[descriptor].check_arity(concept.arity())?;
        let name = concept.name();
        let own = || program.clauses().iter().enumerate().filter(|(_, clause)| clause.head().descriptor() == name);
        let is_boolean = schema[descriptor].domain().kind() == DomainKind::Boolean;

        let named = own().map(|(_, clause)| clause.value()).chain(concept.bias().iter().map(|(value, _)| value));
        let mut values: Vec<Value> = named.cloned().collect();
        let none = if is_boolean || values.contains(&true.into()) { false.into() } else { Value::none() };
        values.push(none.clone());
        values.sort();
        values.dedup();
        let position_of = |value: &Value| values.binary_search(value).unwrap_or_default();
        let none = position_of(&none);

        let mut clauses = Vec::new();
        for (position, clause) in own() {
            clauses.push(CompiledClause {
                position,
                pattern: Pattern::new(schema, clause)?,
                value: position_of(clause.value()),
                weight: clause.weight().unwrap_or(1.0),
                precision: clause.precision(),
                reads_itself: clause.body().iter().any(|literal| literal.descriptor() == name),
            });
        }
        let never_none = clauses.iter().all(|clause| clause.value != none);
        let is_plain = concept.strategy() == Strategy::Covering && concept.matching() == Matching::Strict;
        let priors = Priors::new(&concept, &values, never_none.then_some(none));
        let is_definite = is_boolean && is_plain && never_none;
        Ok(Self { concept, descriptor, values: values.into(), none, clauses, priors, is_definite })
    }

    pub fn is_weighted(&self) -> bool {
        self.concept.strategy() == Strategy::Weighted
    }

    pub fn reads_itself(&self) -> bool {
        self.clauses.iter().any(|clause| clause.reads_itself)
    }

    /// The literals of all its clauses' bodies.
    pub fn conditions(&self) -> impl Iterator<Item = &Condition> {
        self.clauses.iter().flat_map(|clause| clause.pattern.query().conditions())
    }

    pub fn reads(&self, other: &Self) -> bool {
        self.conditions().any(|condition| condition.descriptor() == other.descriptor)
    }

    /// The example's heads of this concept, each after its position among all.
    pub fn heads<'a>(&self, facts: &'a Facts) -> impl Iterator<Item = (usize, Head<'a>)> + Clone + use<'a> {
        let descriptor = self.descriptor;
        facts.heads().enumerate().filter(move |(_, head)| head.concept == Some(descriptor))
    }

    /// The rule of each value, made of the clauses that `is_wanted` picks.
    pub fn rules<'a>(&'a self, facts: &'a Facts, is_wanted: impl Fn(&CompiledClause) -> bool) -> Vec<Rule<'a>> {
        let mut rules: Vec<Rule<'a>> = self.values.iter().map(|_| Rule::default()).collect();
        for (at, clause) in self.clauses.iter().enumerate().filter(|(_, clause)| is_wanted(clause)) {
            rules[clause.value].scorers.push(Scorer::new(&clause.pattern, facts));
            rules[clause.value].clauses.push(at);
        }
        rules
    }
}
