//! Two rules that differ only in `var(X)` against `nonvar(X)`. One of them runs whatever the caller binds.

use crate::prolog::Term;

/// A head and a body.
type Written = (Term<'static>, Term<'static>);

/// The rules, with each two twins that follow each other as one rule without their test.
pub(super) fn with_twins_merged(rules: &[Written]) -> Vec<Written> {
    let mut merged: Vec<Written> = Vec::new();
    for (head, body) in rules {
        match merged.last_mut() {
            Some((last_head, last_body))
                if last_head == head
                    && let Some(common) = common_body(last_body, body) =>
            {
                *last_body = common;
            }
            _ => merged.push((head.clone(), body.clone())),
        }
    }
    merged
}

/// The goals that follow the test, if two bodies start with opposite tests and go on alike.
fn common_body(first: &Term<'static>, second: &Term<'static>) -> Option<Term<'static>> {
    let [(",", [test, rest @ ..]), (",", [other_test, other_rest @ ..])] = [first.call()?, second.call()?] else {
        return None;
    };
    let ((name, args), (other_name, other_args)) = (test.call()?, other_test.call()?);
    let are_opposite = matches!((name, other_name), ("var", "nonvar") | ("nonvar", "var")) && args == other_args;
    (are_opposite && args.len() == 1 && rest == other_rest).then(|| Term::Compound(",".into(), rest.to_vec()))
}
