//! The given labels that the rules most doubt, which are often slips of the hand.
//!
//! Rules bend to the slips that they are learned from, and rules learned without a page doubt all that is rare on it.
//! So both are asked, and a label is doubted if they are against it on average.

use super::Shared;
use super::learning::Learned;
use super::task::Task;
use crate::Error;
use indubi::layout::{Page, Question};
use indubi::{Labeller, Model};
use rayon::prelude::*;
use serde::Serialize;
use std::collections::{BTreeMap, HashMap};

/// Further down the list, the rules are wrong far more often than the user.
const MOST: usize = 50;
/// How many characters of a text remind the user which block it is.
const EXCERPT: usize = 90;
/// The pages are left out in so many turns.
const FOLDS: usize = 5;
/// With more pages, learning again would keep the user waiting, and a short model has little room for their slips.
const MOST_FOLDED: usize = 300;

#[derive(Serialize)]
pub(super) struct Slip {
    page: String,
    task: Task,
    /// That of the block or the line; none for a class.
    id: Option<String>,
    text: String,
    given: String,
    suggested: String,
    /// How much likelier another value is than the given one, summed over the models.
    #[serde(skip)]
    lead: f64,
}

/// A model that is asked.
#[derive(Clone, Copy)]
struct Judge<'a> {
    model: &'a Model,
    labeller: &'a Labeller,
}

/// What the judges have against a given label.
#[derive(Default)]
struct Doubt {
    lead: f64,
    /// How likely they find each other value, summed.
    rivals: BTreeMap<String, f64>,
}

/// The most doubtful first.
pub(super) fn slips(shared: &Shared) -> Result<Vec<Slip>, Error> {
    let desk = shared.caught_up();
    let Some(learned) = desk.learned.clone() else { return Ok(Vec::new()) };
    let names = desk.collection.names.clone();
    drop(desk);

    let mut slips = Vec::new();
    for fold in 0..FOLDS {
        let without = learned_without(fold, &learned)?;
        let labeller = without.as_ref().map(Model::labeller).transpose()?;
        let mut judges = vec![Judge { model: &learned.model, labeller: &learned.labeller }];
        judges.extend(without.iter().zip(&labeller).map(|(model, labeller)| Judge { model, labeller }));
        let left_out: Vec<_> = learned.taught.iter().skip(fold).step_by(FOLDS).collect();
        let of_pages = left_out.par_iter().map(|&(&at, page)| of_page(&names[at], page, &judges));
        slips.extend(of_pages.collect::<Result<Vec<_>, _>>()?.into_iter().flatten());
    }
    slips.sort_by(|a, b| b.lead.total_cmp(&a.lead).then_with(|| (&a.page, &a.id).cmp(&(&b.page, &b.id))));
    slips.truncate(MOST);
    Ok(slips)
}

/// A model learned from all pages but those of one fold, if that is worth the wait and they have anything to teach.
fn learned_without(fold: usize, learned: &Learned) -> Result<Option<Model>, indubi::Error> {
    if !(fold + 1..=MOST_FOLDED).contains(&learned.taught.len()) {
        return Ok(None);
    }
    let others = learned.taught.values().enumerate().filter(|(at, _)| at % FOLDS != fold).map(|(_, page)| page);
    match learned.trainer.learn_pages(others.chain(&learned.untaught)) {
        Err(indubi::Error::NoLabels) => Ok(None),
        trained => Ok(Some(trained?.into_model())),
    }
}

fn of_page(name: &str, page: &Page, judges: &[Judge]) -> Result<Vec<Slip>, indubi::Error> {
    let truth = page.truth();
    let mut doubts: HashMap<Question, Doubt> = HashMap::new();
    for Judge { model, labeller } in judges {
        for (question, decision) in labeller.decide(page)?.with_questions() {
            let Some(given) = truth.to(question).map(|given| given.text()) else { continue };
            // Covering clauses state no probabilities, and their certainty stands in.
            let certainty = model.certainty(question.target().name(), decision);
            let beliefs = decision.probabilities().map(|(value, probability)| {
                (value.text(), if value == decision.value() { certainty } else { probability })
            });
            doubts.entry(question).or_default().hear(&given, beliefs.collect());
        }
    }
    let slip = |(question, Doubt { lead, rivals }): (Question, Doubt)| {
        let task = Task::of(question.target()).filter(|task| lead > 0.0 && Task::NAMING.contains(task))?;
        let subject = question.subjects(page).next();
        Some(Slip {
            page: name.to_owned(),
            task,
            id: subject.map(|it| it.id().to_owned()),
            text: subject.map(|it| it.text().chars().take(EXCERPT).collect()).unwrap_or_default(),
            given: truth.to(question)?.text(),
            suggested: rivals.into_iter().max_by(|a, b| a.1.total_cmp(&b.1))?.0,
            lead,
        })
    };
    Ok(doubts.into_iter().filter_map(slip).collect())
}

impl Doubt {
    /// `beliefs` says how likely one judge finds each value.
    fn hear(&mut self, given: &str, mut beliefs: BTreeMap<String, f64>) {
        let own = beliefs.remove(given).unwrap_or(0.0);
        self.lead += beliefs.values().copied().fold(0.0, f64::max) - own;
        beliefs.into_iter().for_each(|(value, belief)| *self.rivals.entry(value).or_default() += belief);
    }
}
