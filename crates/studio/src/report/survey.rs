//! One pass over any number of pages or rows: the counts of all, and the few that are worth showing.

use super::shortlist::Shortlist;
use super::tally::Tally;
use super::verdict::Case;
use indubi::{CLASS, Model};
use serde_json::Value;
use std::collections::BTreeMap;

pub(super) struct Survey<'a, T> {
    pub cases: usize,
    pub blocks: usize,
    /// For each clause, how many decisions it covers.
    pub covered: Vec<usize>,
    tallies: BTreeMap<&'a str, Tally>,
    shortlist: Shortlist<'a, T>,
}

impl<'a, T: Clone> Survey<'a, T> {
    /// At most `room` cases will be shown.
    pub fn new(model: &Model, room: usize) -> Self {
        let covered = vec![0; model.program().clauses().len()];
        Self { cases: 0, blocks: 0, covered, tallies: BTreeMap::new(), shortlist: Shortlist::new(room) }
    }

    pub fn add(&mut self, case: Case<'a, T>) {
        self.cases += 1;
        self.blocks += case.blocks;
        for verdict in &case.verdicts {
            self.tallies.entry(verdict.concept).or_default().add(verdict);
            verdict.rules.iter().for_each(|&rule| self.covered[rule] += 1);
        }
        self.shortlist.add(case);
    }

    /// The concepts that were decided.
    pub fn concepts(&self) -> impl Iterator<Item = &'a str> {
        self.tallies.keys().copied()
    }

    pub fn tally(&self, concept: &str) -> Value {
        self.tallies.get(concept).unwrap_or(&Tally::default()).view(concept)
    }

    /// The cases to show: those with the most mistakes first, and then the least certain.
    pub fn into_shown(self) -> Vec<T> {
        self.shortlist.choose(self.tallies.get(CLASS).is_some_and(Tally::has_truth))
    }
}
