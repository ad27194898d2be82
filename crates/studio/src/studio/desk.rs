//! All that changes while the user works, behind one lock.

use super::choice::{Chooser, Merit};
use super::collection::{Change, Collection};
use super::learning::Learned;
use super::notes::{Notes, Trial};
use super::pinned::Fault;
use crate::Error;
use indubi::layout::{Label, Page};
use serde_json::{Value, json};
use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

pub(super) struct Desk {
    pub collection: Collection,
    /// The pages that the chooser knows, by position in the collection.
    pub candidates: Vec<usize>,
    pub chooser: Chooser,
    pub learned: Option<Arc<Learned>>,
    /// Why the last learning failed.
    pub problem: Option<String>,
    /// What is amiss with the user's saved rules.
    pub faults: Vec<Fault>,
    /// Counts the changes that call for learning again.
    pub wanted: u64,
    /// The count that learning has caught up with.
    pub reached: u64,
    notes: Notes,
    /// The pages that the user has put off, the earliest first.
    skipped: Vec<usize>,
    by_name: HashMap<String, usize>,
}

impl Desk {
    pub fn new(collection: Collection) -> Result<Self, Error> {
        let (notes, all) = (Notes::read(&collection.folder)?, 0..collection.pages.len());
        let candidates: Vec<usize> = all.clone().filter(|&at| !collection.is_done(at)).take(Chooser::MOST).collect();
        let mut chooser = Chooser::new(&candidates.iter().map(|&at| &*collection.pages[at]).collect::<Vec<_>>());
        let done = all.clone().filter(|&at| collection.is_done(at));
        done.take(Chooser::MOST).for_each(|at| chooser.see(&collection.pages[at]));
        let by_name = all.map(|at| (collection.name(at), at)).collect();
        let (learned, problem, skipped) = (None, None, Vec::new());
        Ok(Self {
            collection,
            candidates,
            chooser,
            learned,
            problem,
            faults: Vec::new(),
            wanted: 1,
            reached: 0,
            notes,
            skipped,
            by_name,
        })
    }

    pub fn find(&self, name: &str) -> Option<usize> {
        self.by_name.get(name).copied()
    }

    /// The page to label next: one that was begun, else the most instructive, and last those that were put off.
    pub fn next(&mut self, skip: Option<usize>) -> Option<usize> {
        self.skipped.retain(|&at| Some(at) != skip && !self.collection.is_done(at));
        self.skipped.extend(skip.filter(|&at| !self.collection.is_done(at)));
        let is_open = |at: usize| !self.collection.is_done(at) && !self.skipped.contains(&at);
        let open = || (0..self.collection.pages.len()).filter(|&at| is_open(at));
        let best = || self.chooser.best(|at| is_open(self.candidates[at]), Merit::total).map(|at| self.candidates[at]);
        let begun = open().find(|&at| self.collection.is_draft(at));
        begun.or_else(best).or_else(|| open().next()).or(self.skipped.first().copied())
    }

    /// Saves changes to a page, and returns how many were left out because someone else came first.
    pub fn change(&mut self, at: usize, changes: &[Change]) -> Result<usize, Error> {
        let (was_done, taught) = (self.collection.is_done(at), self.collection.teaches(at));
        let overtaken = self.collection.change(at, changes)?;
        let page = self.collection.pages[at].clone();
        self.wanted += u64::from(taught || self.collection.teaches(at));

        let noted = (self.notes.labels.len(), self.notes.trials.len());
        for label in page.blocks().iter().filter_map(|block| block.label().name()) {
            if !self.notes.labels.iter().any(|known| known == label) {
                self.notes.labels.push(label.to_owned());
            }
        }
        if self.collection.is_done(at) && !was_done {
            self.chooser.see(&page);
            self.note_trial(at, &page)?;
        }
        if noted != (self.notes.labels.len(), self.notes.trials.len()) {
            self.notes.save(&self.collection.folder)?;
        }
        Ok(overtaken)
    }

    /// Notes what the rules say of a page, on the concepts for which they have not learned from it.
    fn note_trial(&mut self, at: usize, page: &Page) -> Result<(), indubi::Error> {
        let name = self.collection.name(at);
        let is_first = !self.notes.trials.iter().any(|trial| trial.page == name);
        let Some(learned) = self.learned.as_ref().filter(|_| is_first) else { return Ok(()) };
        let (answers, seen) = (learned.labeller.decide(page)?, learned.taught.get(&at));
        let class = answers.class().filter(|_| seen.is_none_or(|seen| *seen.class() == Label::Unjudged));
        let labels = answers.blocks().iter().filter(|_| seen.is_none_or(|seen| !seen.is_labelled()));
        let (class, labels) = (class.map(|it| it.value().text()), labels.map(|it| it.value().text()).collect());
        self.notes.trials.push(Trial { page: name, class, labels });
        Ok(())
    }

    /// What the browser shows around the page.
    pub fn view(&self) -> Value {
        let (pages, mut labels, mut classes) = (&self.collection.pages, BTreeMap::new(), BTreeMap::new());
        for page in pages {
            let named = page.blocks().iter().filter_map(|block| block.label().name());
            named.for_each(|label| *labels.entry(label).or_insert(0) += 1);
            page.class().name().into_iter().for_each(|class| *classes.entry(class).or_insert(0) += 1);
        }
        let mut labels: Vec<(&str, usize)> = labels.into_iter().collect();
        // Labels that came with the files go first, so that new ones never take their keys.
        labels.sort_by_cached_key(|(label, _)| self.notes.labels.iter().position(|known| known == label));
        let trial = |trial: &Trial| {
            let at = self.find(&trial.page).filter(|&at| self.collection.is_done(at))?;
            let (right, total) = score(trial, &pages[at]);
            (total > 0).then(|| json!({ "page": trial.page, "right": right, "total": total }))
        };
        let done = (0..pages.len()).filter(|&at| self.collection.is_done(at));
        let mut done: Vec<String> = done.map(|at| self.collection.name(at)).collect();
        done.sort_unstable();
        json!({
            "folder": self.collection.folder.file_name().unwrap_or_default().to_string_lossy(),
            "found": self.collection.found,
            "done": done,
            "labels": labels,
            "classes": classes.into_iter().collect::<Vec<_>>(),
            "trials": self.notes.trials.iter().filter_map(trial).collect::<Value>(),
            "learning": self.reached < self.wanted,
            "model": self.reached,
            "problem": self.problem,
            "faults": self.faults,
        })
    }
}

/// How many suggestions were right, and of how many. A block that rightly got no label does not count: on many pages
/// most are such, and would hide the mistakes.
fn score(trial: &Trial, page: &Page) -> (usize, usize) {
    let labels = page.blocks().iter().map(|block| block.label()).zip(&trial.labels);
    let labels = labels.filter(|(truth, suggested)| truth.name().is_some() || !suggested.is_empty());
    let class = trial.class.iter().map(|suggested| (page.class(), suggested)).filter(|it| *it.0 != Label::Unjudged);
    let outcomes = labels.chain(class).map(|(truth, suggested)| truth.as_str() == suggested);
    outcomes.fold((0, 0), |(right, total), is_right| (right + usize::from(is_right), total + 1))
}
