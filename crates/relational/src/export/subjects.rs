//! The tuples that a concept is decided for beyond its heads, as the classifier chooses them.

use super::body::{Body, letter};
use super::{clause_text, term};
use indubi_classify::Classifier;
use indubi_logic::{Clause, Concept, DomainKind, Literal, Matching, Name, Strategy};
use std::collections::BTreeSet;

const DERIVED: &str = "
% indubi_derived(Head) is derived as in Datalog, so it is true or false of every tuple.
:- dynamic indubi_derived/1.
";

const RIVALS: &str = "
% indubi_rival(Example, Head) competes for the counted values of its concept, whether it is asked or not.
:- dynamic indubi_rival/2.
";

/// The definition of `indubi_derived/1`.
pub(super) fn derived(clauses: &[Clause], classifier: &Classifier) -> String {
    let model = Model { clauses, classifier };
    let fact = |concept: &Concept| format!("indubi_derived({}).\n", term(concept.name(), vec!["_"; concept.arity()]));
    let facts: String = classifier.concepts().filter(|concept| model.is_derived(concept)).map(fact).collect();
    format!("{DERIVED}{facts}")
}

/// The definition of `indubi_rival/2` for these concepts.
pub(super) fn rivals(counted: &[&Concept], clauses: &[Clause], classifier: &Classifier) -> String {
    let model = Model { clauses, classifier };
    let mut text = RIVALS.to_owned();
    for concept in counted {
        let head = term(concept.name(), (0..concept.arity()).map(letter));
        let goals = if model.is_read_by_another(concept.name()) {
            BTreeSet::from([format!("indubi_tuple(Example, {head})")])
        } else if concept.arity() == 1 {
            model.clauses_of(concept.name()).flat_map(|clause| model.facts_about_head(clause)).collect()
        } else {
            BTreeSet::new()
        };
        text.extend(goals.into_iter().map(|goal| clause_text(&format!("indubi_rival(Example, {head})"), &[goal])));
    }
    text
}

struct Model<'a> {
    clauses: &'a [Clause],
    classifier: &'a Classifier,
}

impl Model<'_> {
    fn clauses_of(&self, concept: &Name) -> impl Iterator<Item = &Clause> {
        self.clauses.iter().filter(move |clause| clause.head().descriptor() == concept)
    }

    fn is_read_by_another(&self, concept: &Name) -> bool {
        self.clauses.iter().any(|clause| clause.head().descriptor() != concept && reads(clause, concept))
    }

    /// A goal for each place where the body tests its one-place head. It finds as `A` each object with any value there.
    fn facts_about_head(&self, clause: &Clause) -> Vec<String> {
        let body = Body::new(clause);
        let mut goals = Vec::new();
        for literal in clause.body() {
            let args = body.args(literal);
            for place in (0..args.len()).filter(|&place| args[place] == body.head[0]) {
                let pattern = (0..args.len()).map(|at| if at == place { "A" } else { "_" });
                goals.extend(self.with_any_value(clause, literal, &term(literal.descriptor(), pattern)));
            }
        }
        goals
    }

    /// Goals that between them find every fact of a literal's descriptor that is there before the clause is matched.
    fn with_any_value(&self, clause: &Clause, literal: &Literal, pattern: &str) -> Vec<String> {
        let stated = format!("indubi_fact(Example, {pattern}, _)");
        let decided_before =
            |concept: &&Concept| concept.name() == literal.descriptor() && concept.name() != clause.head().descriptor();
        match self.classifier.concepts().find(decided_before) {
            None => vec![stated],
            // The false tuples of such a relation are no facts.
            Some(concept) if concept.arity() > 1 && self.is_derived(concept) => {
                vec![stated, format!("indubi_known(2, Example, {pattern}, true)")]
            }
            Some(_) => vec![format!("indubi_known(2, Example, {pattern}, _)")],
        }
    }

    /// Whether it is derived bottom-up when it is read: a recursive concept, or a relation like a predicate of Prolog.
    fn is_derived(&self, concept: &Concept) -> bool {
        let name = concept.name();
        let is_boolean = self.classifier.schema().get(name).is_some_and(|it| it.domain().kind() == DomainKind::Boolean);
        let is_plain = concept.strategy() == Strategy::Covering && concept.matching() == Matching::Strict;
        let only_affirms = self.clauses_of(name).all(|clause| *clause.value() == true.into());
        let reads_itself = self.clauses_of(name).any(|clause| reads(clause, name));
        let is_plain_relation = concept.arity() > 1 && is_boolean && is_plain && only_affirms && !reads_itself;
        is_plain_relation || self.classifier.is_recursive(name)
    }
}

fn reads(clause: &Clause, concept: &Name) -> bool {
    clause.body().iter().any(|literal| literal.descriptor() == concept)
}
