//! A model's rules, in the language and in words, with what they cover.

use super::shortened;
use indubi::classify::clause_names;
use indubi::layout::{Block, Page, Question};
use indubi::logic::{Clause, Concept};
use indubi::{Labeller, Model, Wording};
use rayon::prelude::*;
use serde_json::{Value, json};
use std::collections::HashMap;

/// The most blocks drawn in a rule's picture.
const SPOTS: usize = 40;
/// The most texts quoted under a rule, and the most characters of each.
const QUOTES: usize = 4;
const QUOTE: usize = 60;

/// One strict match of a clause.
#[derive(Clone)]
struct Cover<'a> {
    clause: usize,
    page: &'a Page,
    /// What it decides about, or the blocks by which it knows the class.
    blocks: Vec<&'a Block>,
}

/// Each clause, with what it covers on the pages of `sample`.
pub(crate) fn rules(model: &Model, labeller: &Labeller, sample: &[&Page]) -> Result<Value, indubi::Error> {
    let found: Vec<_> = sample.par_iter().map(|page| covers(labeller, page)).collect::<Result<_, _>>()?;
    let mut by_clause = vec![Vec::new(); model.program().clauses().len()];
    found.into_iter().flatten().for_each(|cover| by_clause[cover.clause].push(cover));
    let mut rules = described(model, &Wording::of_pages(model.program()));
    for (rule, covers) in rules.iter_mut().zip(&by_clause) {
        rule["covers"] = covers.len().into();
        rule["spots"] = json!(spots(covers));
        rule["quotes"] = quotes(covers).into();
    }
    Ok(rules.into())
}

/// Each clause of a model of a plain table. They have no picture, and their `covers` are the caller's to count.
pub(crate) fn example_rules(model: &Model) -> Value {
    described(model, &Wording::of_rows(model.program())).into()
}

fn described(model: &Model, wording: &Wording) -> Vec<Value> {
    let (clauses, concepts) = (model.program().clauses(), model.concepts());
    let rule = |(at, (clause, name)): (usize, (&Clause, _))| {
        let is_own = |concept: &&Concept| concept.name() == clause.head().descriptor();
        let concept = concepts.iter().find(is_own)?;
        let is_first = clauses[..at].iter().all(|earlier| earlier.head().descriptor() != concept.name());
        Some(json!({
            "name": name,
            "concept": &**concept.name(),
            "subject": wording.subject(concept.name()),
            "value": clause.value().text(),
            "text": without_counts(clause).to_string(),
            "conclusion": wording.conclusion(clause, concept),
            "words": wording.conditions(clause),
            "method": is_first.then(|| wording.method(concept)),
            "weight": clause.weight(),
            "counts": clause.counts(),
            "pinned": clause.is_kept(),
            "covers": 0,
            "spots": [],
            "quotes": [],
        }))
    };
    let names = clause_names(clauses);
    clauses.iter().zip(names.iter().map(|name| &**name)).enumerate().filter_map(rule).collect()
}

fn covers<'a>(labeller: &Labeller, page: &'a Page) -> Result<Vec<Cover<'a>>, indubi::Error> {
    let by_id: HashMap<&str, &Block> = page.blocks().iter().map(|block| (block.id(), block)).collect();
    let mut covers = Vec::new();
    for (question, why) in labeller.explain(page)?.into_questions() {
        for found in why.fired().iter().filter(|found| found.holds()) {
            let blocks = match question {
                Question::Class => found.bindings().filter_map(|(_, id)| by_id.get(id).copied()).collect(),
                _ => question.subjects(page).collect(),
            };
            covers.push(Cover { clause: found.clause(), page, blocks });
        }
    }
    Ok(covers)
}

/// The boxes of some of the blocks, from all over the sample.
fn spots(covers: &[Cover<'_>]) -> Vec<[f64; 4]> {
    let all: Vec<_> = covers.iter().flat_map(|it| it.blocks.iter().map(|block| spot(it.page, block))).collect();
    all.iter().copied().step_by(all.len().div_ceil(SPOTS).max(1)).collect()
}

fn quotes(covers: &[Cover<'_>]) -> Vec<String> {
    let mut quotes = Vec::new();
    for block in covers.iter().flat_map(|cover| &cover.blocks) {
        let text = shortened(block.text().trim(), QUOTE);
        if quotes.len() == QUOTES {
            break;
        } else if !text.is_empty() && !quotes.contains(&text) {
            quotes.push(text);
        }
    }
    quotes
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
