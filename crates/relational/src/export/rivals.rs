//! The tuples that compete for a counted value, as the classifier chooses them.

use super::body::{Body, letter};
use super::{clause_text, term};
use indubi_classify::Classifier;
use indubi_logic::{Clause, Concept, DomainKind, Literal, Matching, Name, Strategy};
use std::collections::BTreeSet;

const HEADER: &str = "
% indubi_rival(Example, Head) competes for the counted values of its concept, whether it is asked or not.
:- dynamic indubi_rival/2.
";

/// The definition of `indubi_rival/2` for these concepts.
pub(super) fn definition(counted: &[&Concept], clauses: &[Clause], classifier: &Classifier) -> String {
    let model = Model { clauses, classifier };
    let mut text = HEADER.to_owned();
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
            Some(concept) if self.lists_only_true_tuples(concept) => {
                vec![stated, format!("indubi_known(2, Example, {pattern}, true)")]
            }
            Some(_) => vec![format!("indubi_known(2, Example, {pattern}, _)")],
        }
    }

    /// Whether it is a relation that is derived as in Datalog, whose false tuples are no facts.
    fn lists_only_true_tuples(&self, concept: &Concept) -> bool {
        let name = concept.name();
        let is_boolean = self.classifier.schema().get(name).is_some_and(|it| it.domain().kind() == DomainKind::Boolean);
        let is_plain = concept.strategy() == Strategy::Covering && concept.matching() == Matching::Strict;
        let only_affirms = self.clauses_of(name).all(|clause| *clause.value() == true.into());
        let has_second_pass = self.clauses_of(name).any(|it| reads(it, name)) && !self.classifier.is_recursive(name);
        concept.arity() > 1 && is_boolean && is_plain && only_affirms && !has_second_pass
    }
}

fn reads(clause: &Clause, concept: &Name) -> bool {
    clause.body().iter().any(|literal| literal.descriptor() == concept)
}
