//! The reasons for one decision. All their words and figures are the library's.

use indubi::classify::{Account, ClauseMatch, Explanation, Given, Ledger};
use indubi::layout::{Block, Page};
use indubi::{Model, Wording};
use serde_json::{Value, json};
use std::collections::HashMap;

/// Tells of the decisions on one page or row.
pub(super) struct Teller<'a> {
    model: &'a Model,
    wording: Wording,
    /// The position of each block, by its id.
    blocks: HashMap<&'a str, usize>,
}

/// The reasons for the decision on a row of a plain table. The row's own value is the given one.
pub(crate) fn example_reasons(model: &Model, why: &Explanation) -> Value {
    Teller { model, wording: Wording::of_rows(model.program()), blocks: HashMap::new() }.reasons(why)
}

impl<'a> Teller<'a> {
    pub fn of_page(model: &'a Model, page: &'a Page) -> Self {
        Self {
            model,
            wording: Wording::of_pages(model.program()),
            blocks: page.blocks().iter().map(Block::id).zip(0..).collect(),
        }
    }

    pub fn reasons(&self, why: &Explanation) -> Value {
        let decision = why.decision();
        json!({
            "value": decision.value().text(),
            "score": decision.score(),
            "scoreWords": self.wording.score(why),
            "certainty": rounded(self.model.certainty(why.concept(), decision)),
            "reason": why.reason(),
            "cutShort": decision.is_cut_short(),
            "fired": why.fired().iter().map(|found| self.clause(found)).collect::<Value>(),
            "second": why.runner_up().map(|(value, score)| (value.text(), score)),
            "tie": why.is_tie(),
            "ledger": why.ledger().map(ledger),
            "given": why.given().map(given),
            "miss": why.telling_miss().map(|found| self.clause(found)),
        })
    }

    fn clause(&self, found: &ClauseMatch) -> Value {
        let clause = &self.model.program().clauses()[found.clause()];
        let bound: Vec<_> = found.bindings().filter_map(|(name, id)| Some((name, self.blocks.get(id)?))).collect();
        json!({
            "rule": found.clause(),
            "holds": found.holds(),
            "failures": self.wording.failures(clause, found),
            "vote": found.vote().map(rounded),
            "points": found.points(),
            "bound": bound,
            "standIns": self.wording.stand_ins(clause, found),
        })
    }
}

fn ledger(ledger: &Ledger) -> Value {
    json!({
        "decimals": ledger.decimals(),
        "reason": ledger.reason(),
        "withheld": ledger.is_withheld(),
        "leader": account(ledger.leader()),
        "second": ledger.runner_up().map(account),
    })
}

fn given(given: &Given) -> Value {
    json!({ "value": given.value().text(), "reason": given.reason(), "account": given.account().map(account) })
}

fn account(account: &Account) -> Value {
    let terms: Vec<_> = account.terms().iter().map(|term| (term.to_string(), term.points(), term.meaning())).collect();
    json!({ "value": account.value().text(), "terms": terms, "total": account.total() })
}

fn rounded(number: f64) -> f64 {
    (number * 1e3).round() / 1e3
}
