//! What a model decided, held against what a person said.

use indubi::Model;
use indubi::classify::Coverage;
use indubi::logic::Value;

/// One decision, as far as counting and choosing need it.
pub(super) struct Verdict<'a> {
    pub concept: &'a str,
    /// As `value`, if a person has judged it.
    pub truth: Option<String>,
    /// Empty for "none of these", and for `false`.
    pub value: String,
    pub is_boolean: bool,
    pub certainty: f64,
    /// The positions of the clauses that match it strictly.
    pub rules: Vec<usize>,
}

/// A page or a row with its decisions.
pub(super) struct Case<'a, T> {
    pub item: T,
    pub verdicts: Vec<Verdict<'a>>,
    /// What it adds to the report, if it is shown.
    pub blocks: usize,
    /// It orders cases that are alike in all else.
    pub lot: u64,
}

impl<'a> Verdict<'a> {
    pub fn new(model: &Model, concept: &'a str, truth: Option<&Value>, coverage: &Coverage) -> Self {
        let decision = coverage.decision();
        Self {
            concept,
            truth: truth.map(compared),
            value: compared(decision.value()),
            is_boolean: matches!(decision.value(), Value::Bool(_)),
            certainty: model.certainty(concept, decision),
            rules: coverage.clauses().to_vec(),
        }
    }

    pub fn is_mistake(&self) -> bool {
        self.truth.as_ref().is_some_and(|truth| *truth != self.value)
    }
}

/// A value as `evaluate` compares it: by its text, with `false` as no value.
pub(super) fn compared(value: &Value) -> String {
    if *value == false.into() { String::new() } else { value.text() }
}
