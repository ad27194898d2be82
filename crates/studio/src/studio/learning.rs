//! Learning in the background, whenever the labels or the user's rules have changed.

use super::Shared;
use super::choice::{Chooser, Opinion};
use super::desk::Desk;
use super::pinned::Pinned;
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
    pub taught: BTreeMap<usize, Arc<Page>>,
    pub rules: serde_json::Value,
}

pub(super) fn keep_learning(shared: &Shared) {
    loop {
        let idle = shared.changed.wait_while(shared.desk(), |desk| desk.reached == desk.wanted);
        let desk = idle.unwrap_or_else(PoisonError::into_inner);
        let (wanted, taught) = (desk.wanted, teaching(&desk));
        let candidates: Vec<_> = desk.candidates.iter().map(|&at| desk.collection.pages[at].clone()).collect();
        let is_open = |at: &&usize| !taught.contains_key(at);
        let open: Vec<_> =
            desk.candidates.iter().filter(is_open).map(|&at| desk.collection.pages[at].clone()).collect();
        drop(desk);

        // A draft has labels, which must not be learned from.
        let rest: Vec<Page> = open.iter().map(|page| Page::clone(page).without_answers()).collect();
        let outcome = learn(shared, taught, &rest, &candidates);
        let mut desk = shared.desk();
        match outcome {
            Ok(None) => (desk.learned, desk.problem) = (None, None),
            Ok(Some((learned, opinions))) => {
                desk.chooser.hear(&opinions);
                (desk.learned, desk.problem) = (Some(learned.into()), None);
            }
            Err(error) => desk.problem = Some(error.to_string()),
        }
        desk.reached = wanted;
        shared.changed.notify_all();
    }
}

fn teaching(desk: &Desk) -> BTreeMap<usize, Arc<Page>> {
    let pages = desk.collection.pages.iter().cloned().enumerate();
    pages.filter(|(at, _)| desk.collection.teaches(*at)).collect()
}

/// The model with what it thinks of the candidates, or nothing while there is neither a label nor a rule.
fn learn(
    shared: &Shared,
    taught: BTreeMap<usize, Arc<Page>>,
    rest: &[Page],
    candidates: &[Arc<Page>],
) -> Result<Option<(Learned, Vec<Opinion>)>, Error> {
    let all = shared.desk().collection.pages.clone();
    let Pinned { model: pinned, faults } = Pinned::read(&shared.folder, &all)?;
    shared.desk().faults = faults;
    let pages: Vec<&Page> = taught.values().map(AsRef::as_ref).collect();
    let trainer = pinned.iter().cloned().fold(Trainer::default(), Trainer::starting_from);
    let model = match (trainer.learn_pages(pages.iter().copied().chain(rest)), pinned) {
        (Err(indubi::Error::NoLabels), None) => return Ok(None),
        (Err(indubi::Error::NoLabels), Some(pinned)) => pinned,
        (trained, _) => trained?.into_model(),
    };
    let labeller = model.labeller()?;
    let candidates: Vec<&Page> = candidates.iter().map(AsRef::as_ref).collect();
    let opinions = Chooser::ask(&model, &labeller, &pages, &candidates)?;
    let sample: Vec<&Page> = pages.iter().chain(&candidates).copied().take(SAMPLE).collect();
    let rules = view::rules(&model, &labeller, &sample)?;
    Ok(Some((Learned { model, labeller, taught, rules }, opinions)))
}
