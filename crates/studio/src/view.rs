//! Pages, decisions and rules as the browser is told of them. `web/types` has the same shapes.

use crate::words;
use base64::prelude::{BASE64_STANDARD, Engine as _};
use indubi::classify::{Account, ClauseMatch, Explanation, Ledger};
use indubi::layout::{Block, Link, Page, Question};
use indubi::logic::Clause;
use indubi::{Answers, Labeller, Model};
use rayon::prelude::*;
use serde_json::{Value, json};
use std::collections::{BTreeSet, HashMap};

/// The longer side of a page's picture, in pixels.
const PICTURE_SIDE: u32 = 1400;
/// The most characters of a block's text that are shown.
const TEXT: usize = 1500;
/// The most blocks drawn in a rule's picture.
const SPOTS: usize = 40;
/// The most texts quoted under a rule.
const QUOTES: usize = 4;

/// The blocks of one match of a clause, with their page.
type Cover<'a> = (&'a Page, Vec<&'a Block>);

/// A page with its own labels and, if there is a model, what that says of it.
pub(crate) fn page(name: &str, page: &Page, why: Option<(&Model, &Answers<Explanation>)>) -> Value {
    let by_id: HashMap<&str, usize> = page.blocks().iter().map(Block::id).zip(0..).collect();
    let asked = why.iter().flat_map(|(_, answers)| answers.with_questions());
    let asked: HashMap<Question, &Explanation> = asked.collect();
    let reasons = |question: Question| Some(reasons(why?.0, question.target().name(), asked.get(&question)?, &by_id));
    let block = |block: &Block, question: Question| {
        let rect = block.rect();
        json!({
            "id": block.id(),
            "box": [rect.x0(), rect.y0(), rect.x1(), rect.y1()],
            "kind": block.kind().name(),
            "text": shortened(block.text(), TEXT),
            "label": block.label().as_str(),
            "why": reasons(question),
        })
    };
    let (mut blocks, mut lines) = (Vec::new(), Vec::new());
    for (at, own) in page.blocks().iter().enumerate() {
        blocks.push(block(own, Question::Label(at)));
        for (number, line) in own.lines().iter().enumerate() {
            let mut line = block(line, Question::LineLabel { block: at, line: number });
            line["block"] = at.into();
            lines.push(line);
        }
    }
    let given = page.links();
    let suggested = asked.iter().filter_map(|(question, why)| match question {
        Question::Link(link) if *why.decision().value() == true.into() => Some(*link),
        _ => None,
    });
    let link = |link: Link| {
        let label = if given.binary_search(&link).is_ok() { "true" } else { "" };
        json!({ "from": link.from(), "to": link.to(), "label": label, "why": reasons(Question::Link(link)) })
    };
    let links: BTreeSet<Link> = given.iter().copied().chain(suggested).collect();
    json!({
        "name": name,
        "size": [page.width(), page.height()],
        "label": page.class().as_str(),
        "why": reasons(Question::Class),
        "blocks": blocks,
        "lines": lines,
        "links": links.into_iter().map(link).collect::<Value>(),
    })
}

/// The page's scan as a `data:` address, or null if it has none.
pub(crate) fn picture(page: &Page) -> Result<Value, indubi::Error> {
    let Some(picture) = indubi::formats::preview(page, PICTURE_SIDE)? else { return Ok(Value::Null) };
    let address = format!("data:{};base64,{}", picture.mime_type(), BASE64_STANDARD.encode(picture.bytes()));
    Ok(json!({ "address": address, "size": picture.extent() }))
}

fn reasons(model: &Model, concept: &str, why: &Explanation, by_id: &HashMap<&str, usize>) -> Value {
    let fired = |clause: &ClauseMatch| {
        let blocks: Vec<_> = clause.bindings().filter_map(|(name, id)| Some((name, by_id.get(id)?))).collect();
        json!({ "rule": clause.clause(), "vote": clause.vote().map(rounded), "points": clause.points(), "bound": blocks })
    };
    let missed = |clause: &ClauseMatch| {
        let failures = clause.literals().iter().map(|literal| (!literal.holds()).then(|| literal.to_string()));
        json!({ "rule": clause.clause(), "failures": failures.collect::<Vec<_>>() })
    };
    json!({
        "value": why.decision().value().text(),
        "certainty": rounded(model.certainty(concept, why.decision())),
        "cutShort": why.decision().is_cut_short(),
        "fired": why.fired().iter().map(fired).collect::<Value>(),
        "second": why.runner_up().map(|(value, score)| (value.text(), rounded(score))),
        "tie": why.is_tie(),
        "ledger": why.ledger().map(ledger),
        "miss": why.nearest_miss().map(missed),
    })
}

fn ledger(ledger: &Ledger) -> Value {
    let account = |account: &Account| {
        let terms: Vec<_> = account.terms().iter().map(|term| (term.to_string(), term.points())).collect();
        json!({ "value": account.value().text(), "terms": terms, "total": account.total() })
    };
    json!({
        "decimals": ledger.decimals(),
        "reason": ledger.reason(),
        "withheld": ledger.is_withheld(),
        "leader": account(ledger.leader()),
        "second": ledger.runner_up().map(account),
    })
}

/// Each clause in the language and in words, with what it covers on the pages of `sample`.
pub(crate) fn rules(model: &Model, labeller: &Labeller, sample: &[&Page]) -> Result<Value, indubi::Error> {
    let (clauses, description) = (model.program().clauses(), model.description());
    let found: Vec<_> = sample.par_iter().map(|page| covered(labeller, page)).collect::<Result<_, _>>()?;
    let mut covers = vec![Vec::new(); clauses.len()];
    for (page, found) in sample.iter().zip(found) {
        found.into_iter().for_each(|(clause, block)| covers[clause].push((*page, block)));
    }
    let rule = |(at, (clause, covers)): (usize, (&Clause, Vec<Cover<'_>>))| {
        let blocks = || covers.iter().flat_map(|(page, blocks)| blocks.iter().map(move |block| (*page, *block)));
        let spots = blocks().step_by(blocks().count().div_ceil(SPOTS).max(1)).map(|(page, block)| spot(page, block));
        let mut quotes = Vec::new();
        for text in blocks().map(|(_, block)| shortened(block.text().trim(), 60)).filter(|text| !text.is_empty()) {
            if quotes.len() == QUOTES {
                break;
            } else if !quotes.contains(&text) {
                quotes.push(text);
            }
        }
        json!({
            "name": labeller.classifier().clause_name(at).map(|name| &**name),
            "concept": &**clause.head().descriptor(),
            "value": clause.value().text(),
            "text": without_counts(clause).to_string(),
            "words": words::conditions(clause, description),
            "weight": clause.weight(),
            "counts": clause.counts(),
            "pinned": clause.is_kept(),
            "covers": covers.len(),
            "spots": spots.collect::<Vec<_>>(),
            "quotes": quotes,
        })
    };
    Ok(clauses.iter().zip(covers).enumerate().map(rule).collect())
}

/// Each match of a clause on the page, with the block that it labels or the blocks by which it knows the class.
fn covered<'a>(labeller: &Labeller, page: &'a Page) -> Result<Vec<(usize, Vec<&'a Block>)>, indubi::Error> {
    let answers = labeller.explain(page)?;
    let by_id: HashMap<&str, &Block> = page.blocks().iter().map(|block| (block.id(), block)).collect();
    let named = |(_, id): (&str, &str)| by_id.get(id).copied();
    let of_class = answers.class().into_iter().flat_map(Explanation::fired);
    let mut matches: Vec<_> = of_class.map(|it| (it.clause(), it.bindings().filter_map(named).collect())).collect();
    for (why, block) in answers.blocks().iter().zip(page.blocks()) {
        matches.extend(why.fired().iter().map(|it| (it.clause(), vec![block])));
    }
    Ok(matches)
}

/// A block's box in percent of its page.
fn spot(page: &Page, block: &Block) -> [f64; 4] {
    let (rect, width, height) = (block.rect(), page.width(), page.height());
    [rect.x0() / width, rect.y0() / height, rect.x1() / width, rect.y1() / height].map(|it| (it * 1e3).round() / 10.0)
}

/// The clause as a person would write it, which is how learning knows to keep it.
fn without_counts(clause: &Clause) -> Clause {
    let bare = Clause::new(clause.head().clone(), clause.body().to_vec()).unwrap_or_else(|_| clause.clone());
    let bare = clause.name().cloned().into_iter().fold(bare, Clause::with_name);
    clause.weight().into_iter().fold(bare, Clause::with_weight)
}

fn shortened(text: &str, characters: usize) -> String {
    text.char_indices().nth(characters).map_or_else(|| text.to_owned(), |(at, _)| format!("{}…", &text[..at]))
}

fn rounded(number: f64) -> f64 {
    (number * 1e3).round() / 1e3
}
