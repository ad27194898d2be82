//! A decision with its reasons, in words and as data.

use super::Row;
use crate::Model;
use indubi_classify::{Account, ClauseMatch, Explanation, Ledger};
use indubi_layout::Block;
use indubi_logic::Clause;
use serde_json::{Value, json};

/// How many characters of a block's text remind the reader which it is.
const EXCERPT: usize = 70;
/// How many of the clauses that fired are spelled out, unless all are asked for.
const IN_FULL: usize = 3;

/// A decision's row, and why it was made.
#[derive(Clone, Debug)]
pub struct Explained<'a> {
    row: Row<'a>,
    why: Explanation,
    /// Those that it is about.
    blocks: Vec<&'a Block>,
}

impl<'a> Explained<'a> {
    pub(super) fn new(row: Row<'a>, why: Explanation, blocks: Vec<&'a Block>) -> Self {
        Self { row, why, blocks }
    }

    /// What was decided.
    pub fn row(&self) -> &Row<'a> {
        &self.row
    }

    /// The reasons.
    pub fn why(&self) -> &Explanation {
        &self.why
    }

    /// The reasons in lines of words, with the start of the block's text. Unless they are wanted `in_full`, only the
    /// first few clauses are spelled out.
    pub fn lines(&self, in_full: bool) -> Vec<String> {
        let text = if in_full { self.why.to_string() } else { self.why.abridged(IN_FULL).to_string() };
        let mut own = text.lines().map(str::to_owned);
        let excerpt = |block: &&Block| {
            let more = if block.text().chars().nth(EXCERPT).is_some() { "…" } else { "" };
            format!("  text: {}{more}", block.text().chars().take(EXCERPT).collect::<String>())
        };
        let excerpts = self.blocks.iter().filter(|block| !block.text().is_empty()).map(excerpt);
        own.next().into_iter().chain(excerpts).chain(own).collect()
    }

    /// The row's fields and the reasons, as `indubi explain --format json` gives them. The model is the one that decided.
    pub fn to_json(&self, model: &Model) -> Value {
        let Self { row, why, .. } = self;
        let clause = |found: &ClauseMatch| {
            let body = model.program().clauses().get(found.clause()).map_or(&[][..], Clause::body);
            let literals = body.iter().zip(found.literals()).map(|(literal, it)| {
                json!({
                    "literal": literal.to_string(),
                    "holds": it.holds(),
                    "score": it.score(),
                    "distance": it.distance(),
                    "words": it.to_string(),
                })
            });
            json!({
                "rule": found.name(),
                "value": found.value().text(),
                "score": found.score(),
                "vote": found.vote(),
                "points": found.points(),
                "bindings": Value::from_iter(found.bindings()),
                "literals": Value::from_iter(literals),
            })
        };
        let mut object = json!(row);
        object["fired"] = why.fired().iter().map(clause).collect();
        if !why.derivation().is_empty() {
            object["derivation"] = json!(why.derivation());
        }
        object["runner_up"] =
            json!(why.runner_up().map(|(value, score)| json!({"value": value.text(), "score": score})));
        object["ledger"] = json!(why.ledger().map(ledger_as_json));
        object["tie"] = why.is_tie().into();
        object["nearest_miss"] = json!(why.nearest_miss().map(clause));
        object
    }
}

/// The ledger's own fields, with its reason in words and its values as text, as in the rest of the output.
fn ledger_as_json(ledger: &Ledger) -> Value {
    let account = |it: &Account| json!({"value": it.value().text(), "terms": it.terms(), "total": it.total()});
    let mut object = json!(ledger);
    object["reason"] = ledger.reason().into();
    object["leader"] = account(ledger.leader());
    object["runner_up"] = json!(ledger.runner_up().map(account));
    object
}
