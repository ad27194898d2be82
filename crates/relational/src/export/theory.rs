//! The definitions of a task's targets. A plain theory is given as Aleph and Popper give theirs.

use super::body::{Body, letter};
use super::native::constant;
use super::{caption, clause_text, head_term, term, value};
use crate::language::Pattern;
use indubi_logic::{Clause, Value};

/// A clause of the model, with its number and its goals.
pub(super) struct Translated<'a> {
    pub clause: &'a Clause,
    pub number: usize,
    pub goals: Vec<String>,
}

impl Translated<'_> {
    pub fn text(&self, head: &str, goals: &[String]) -> String {
        format!("\n% {}\n{}", caption(self.clause, self.number), clause_text(head, goals))
    }

    /// Its head, with these further arguments.
    pub fn head(&self, more: &[&str]) -> String {
        let objects = Body::new(self.clause).head.into_iter().map(letter);
        term(self.clause.head().descriptor(), objects.chain(more.iter().map(|&it| it.to_owned())))
    }
}

/// The target as a call of all its arguments, of which a class is `Class`.
fn call(target: &Pattern) -> String {
    let objects = (0..target.arguments().count()).map(letter);
    term(&target.predicate, objects.chain(target.value().map(|_| "Class".to_owned())))
}

/// A target's own clauses, and `indubi_decide/4` by them.
pub(super) fn plain(target: &Pattern, mut clauses: Vec<&Translated>, is_recursive: bool) -> String {
    let (head, call) = (head_term(target), call(target));
    let mut text = if is_recursive { format!("\n:- table {}.\n", target.indicator()) } else { String::new() };
    let decide = if target.value().is_some() {
        // The most precise clause that holds decides.
        clauses.sort_by(|a, b| {
            b.clause.precision().total_cmp(&a.clause.precision()).then(a.clause.value().cmp(b.clause.value()))
        });
        for own in &clauses {
            let commit = format!("!, Class = {}", constant(own.clause.value()));
            text += &own.text(&own.head(&["Class"]), &[&own.goals[..], &[commit]].concat());
        }
        format!("( {call} -> Value-Score = Class-1.0 ; Value-Score = {}-0.0 )", value(&Value::none()))
    } else {
        text.extend(clauses.iter().map(|own| own.text(&own.head(&[]), &own.goals)));
        format!("( {call} -> Value-Score = true-1.0 ; Value-Score = false-0.0 )")
    };
    text += "\n";
    text.extend(clauses.is_empty().then(|| clause_text(&call, &["fail".into()])));
    text + &clause_text(&format!("indubi_decide(_, {head}, Value, Score)"), &[decide])
}

/// A target by `indubi_decide/4`, which weighs or ranks its clauses.
pub(super) fn decided(target: &Pattern) -> String {
    let head = head_term(target);
    let goal = match target.value() {
        Some(_) => format!("indubi_decide(_, {head}, Class, _), Class \\== {}", value(&Value::none())),
        None => format!("indubi_decide(_, {head}, true, _)"),
    };
    format!("\n{}", clause_text(&call(target), &[goal]))
}
