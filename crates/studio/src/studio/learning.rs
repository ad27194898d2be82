//! Learning in the background, whenever the labels or the user's rules have changed.

use super::Shared;
use super::choice::{Chooser, Opinion};
use super::desk::Desk;
use super::pinned::Pinned;
use super::task::{Task, lesson};
use crate::{Error, view};
use indubi::layout::Page;
use indubi::{Labeller, Model, Trainer};
use std::collections::BTreeMap;
use std::sync::{Arc, PoisonError};

/// On how many pages the blocks that a rule covers are looked for.
const SAMPLE: usize = 20;

pub(super) struct Learned {
    pub model: Model,
    pub labeller: Labeller,
    /// The pages as it saw them, by position in the collection.
    pub taught: BTreeMap<usize, Page>,
    /// The pages that it saw without answers.
    pub untaught: Vec<Page>,
    /// It starts from the user's rules.
    pub trainer: Trainer,
    pub rules: serde_json::Value,
}

/// A model with what it thinks of the candidates.
struct Outcome {
    learned: Learned,
    opinions: Vec<Opinion>,
}

impl Learned {
    pub fn decides(&self, task: Task) -> bool {
        self.model.concepts().iter().any(|concept| &**concept.name() == task.target().name())
    }
}

pub(super) fn keep_learning(shared: &Shared) {
    loop {
        let idle = shared.changed.wait_while(shared.desk(), |desk| desk.reached == desk.wanted);
        let desk = idle.unwrap_or_else(PoisonError::into_inner);
        let (wanted, pages, candidates) = (desk.wanted, desk.collection.pages.clone(), desk.queue.candidates.clone());
        drop(desk);

        let outcome = Pinned::read(&shared.folder, &pages).and_then(|Pinned { model, faults }| {
            shared.desk().faults = faults;
            learn(model, &pages, &candidates)
        });
        let mut desk = shared.desk();
        if wanted >= desk.renamed {
            take_up(&mut desk, outcome);
        }
        desk.reached = wanted;
        shared.changed.notify_all();
    }
}

fn take_up(desk: &mut Desk, outcome: Result<Option<Outcome>, Error>) {
    match outcome {
        Ok(None) => (desk.learned, desk.problem) = (None, None),
        Ok(Some(Outcome { learned, opinions })) => {
            desk.queue.hear(&opinions);
            // The user's rules may suggest a name that no page has.
            for task in Task::NAMING {
                let clauses = learned.model.program().clauses().iter();
                let own = clauses.filter(|clause| &**clause.head().descriptor() == task.target().name());
                own.for_each(|clause| desk.notes.keys_mut(task).add(&clause.value().text()));
            }
            (desk.learned, desk.problem) = (Some(learned.into()), None);
        }
        Err(error) => desk.problem = Some(error.to_string()),
    }
}

/// Nothing is learned while there is neither a label nor a rule.
fn learn(pinned: Option<Model>, pages: &[Arc<Page>], candidates: &[usize]) -> Result<Option<Outcome>, Error> {
    let taught: BTreeMap<usize, Page> = (0..).zip(pages).filter_map(|(at, page)| Some((at, lesson(page)?))).collect();
    // A draft has labels, which must not be learned from.
    let open = candidates.iter().filter(|at| !taught.contains_key(at));
    let untaught: Vec<Page> = open.map(|&at| Page::clone(&pages[at]).without_answers()).collect();

    let lessons: Vec<&Page> = taught.values().collect();
    let trainer = pinned.iter().cloned().fold(Trainer::default(), Trainer::starting_from);
    let model = match (trainer.learn_pages(lessons.iter().copied().chain(&untaught)), pinned) {
        (Err(indubi::Error::NoLabels), None) => return Ok(None),
        (Err(indubi::Error::NoLabels), Some(pinned)) => pinned,
        (trained, _) => trained?.into_model(),
    };
    let labeller = model.labeller()?;
    let candidates: Vec<&Page> = candidates.iter().map(|&at| &*pages[at]).collect();
    let opinions = Chooser::ask(&model, &labeller, &lessons, &candidates)?;
    let sample: Vec<&Page> = lessons.iter().copied().chain(&untaught).take(SAMPLE).collect();
    let rules = view::rules(&model, &labeller, &sample)?;
    Ok(Some(Outcome { learned: Learned { model, labeller, taught, untaught, trainer, rules }, opinions }))
}
