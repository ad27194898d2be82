//! A decision with its reasons, in words and as data.

use super::Row;
use crate::{Model, Wording};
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
    pub(super) row: Row<'a>,
    pub(super) why: Explanation,
    /// Those that it is about.
    pub(super) blocks: Vec<&'a Block>,
    /// The model's.
    pub(super) clauses: &'a [Clause],
    /// `None` where literals are shown in the rule language.
    pub(super) wording: Option<Wording>,
}

/// A literal in plain words.
struct Spoken {
    condition: String,
    /// What was seen in its place, unless it holds.
    failure: Option<String>,
}

impl<'a> Explained<'a> {
    /// What was decided.
    pub fn row(&self) -> &Row<'a> {
        &self.row
    }

    /// The reasons.
    pub fn why(&self) -> &Explanation {
        &self.why
    }

    /// The reasons in lines of words, with the start of the block's text. Unless they are wanted `in_full`, only the
    /// first few clauses are spelled out, and literals that have plain words are not also given in the rule language.
    pub fn lines(&self, in_full: bool) -> Vec<String> {
        let spelled_out = if in_full { usize::MAX } else { IN_FULL };
        let text = self.why.reworded(spelled_out, |found| self.literals_in_lines(found, in_full)).to_string();
        let mut own = text.lines().map(str::to_owned);
        let excerpt = |block: &&Block| {
            let more = if block.text().chars().nth(EXCERPT).is_some() { "…" } else { "" };
            format!("  text: {}{more}", block.text().chars().take(EXCERPT).collect::<String>())
        };
        let excerpts = self.blocks.iter().filter(|block| !block.text().is_empty()).map(excerpt);
        own.next().into_iter().chain(excerpts).chain(own).collect()
    }

    /// For each literal of one of its matches that does not hold, what was seen in its place, in plain words. There are
    /// none for facts and relational tasks.
    pub fn failures(&self, found: &ClauseMatch) -> Vec<String> {
        self.spoken(found).into_iter().filter_map(|literal| literal.failure).collect()
    }

    /// Empty without a wording.
    fn spoken(&self, found: &ClauseMatch) -> Vec<Spoken> {
        let Some((wording, clause)) = self.wording.as_ref().zip(self.clauses.get(found.clause())) else {
            return Vec::new();
        };
        let both = wording.conditions(clause).into_iter().zip(wording.failures(clause, found));
        both.map(|(condition, failure)| Spoken { condition, failure }).collect()
    }

    fn literals_in_lines(&self, found: &ClauseMatch, in_full: bool) -> Vec<String> {
        let mut spoken = self.spoken(found).into_iter();
        let lines = found.literals().iter().map(|literal| {
            let Some(Spoken { condition, failure }) = spoken.next() else { return literal.to_string() };
            let lines =
                [Some(condition), failure.map(|seen| format!("but {seen}")), in_full.then(|| format!("[{literal}]"))];
            lines.into_iter().flatten().collect::<Vec<_>>().join("\n")
        });
        lines.collect()
    }

    /// The row's fields and the reasons, as `indubi explain --format json` gives them. The model is the one that decided.
    pub fn to_json(&self, model: &Model) -> Value {
        let Self { row, why, .. } = self;
        let clause = |found: &ClauseMatch| {
            let body = model.program().clauses().get(found.clause()).map_or(&[][..], Clause::body);
            let spoken = self.spoken(found);
            let literals = body.iter().zip(found.literals()).enumerate().map(|(at, (literal, it))| {
                json!({
                    "literal": literal.to_string(),
                    "holds": it.holds(),
                    "score": it.score(),
                    "distance": it.distance(),
                    "words": it.to_string(),
                    "condition": spoken.get(at).map(|it| &it.condition),
                    "instead": spoken.get(at).map(|it| &it.failure),
                })
            });
            json!({
                "rule": found.name(),
                "value": found.value().text(),
                "score": found.score(),
                "holds": found.holds(),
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
        object["reason"] = why.reason().into();
        object["given"] = json!(why.given().map(|given| {
            json!({
                "value": given.value().text(),
                "reason": given.reason(),
                "account": given.account().map(account_as_json),
                "nearest_miss": given.nearest_miss().map(clause),
            })
        }));
        object
    }
}

/// The ledger's own fields, with its reason in words and its values as text, as in the rest of the output.
fn ledger_as_json(ledger: &Ledger) -> Value {
    let mut object = json!(ledger);
    object["reason"] = ledger.reason().into();
    object["leader"] = account_as_json(ledger.leader());
    object["runner_up"] = json!(ledger.runner_up().map(account_as_json));
    object
}

fn account_as_json(account: &Account) -> Value {
    json!({"value": account.value().text(), "terms": account.terms(), "total": account.total()})
}
