//! Which page the user is shown next.

use super::choice::{Chooser, Merit, Opinion};
use super::task::Task;
use crate::least::lot;
use indubi::layout::Page;
use std::sync::Arc;

pub(super) struct Queue {
    /// The pages that the chooser knows, by position in the collection.
    pub candidates: Vec<usize>,
    chooser: Chooser,
    /// The positions of the pages in an order that is as good as random.
    shuffled: Vec<usize>,
    /// The pages that the user has put off, the earliest first.
    skipped: Vec<usize>,
}

impl Queue {
    pub fn new(pages: &[Arc<Page>]) -> Self {
        let mut shuffled: Vec<usize> = (0..pages.len()).collect();
        shuffled.sort_by_cached_key(|&at| lot(&pages[at]));
        let (done, open): (Vec<usize>, Vec<usize>) = shuffled.iter().partition(|&&at| Task::Label.is_done(&pages[at]));
        // Pages whose blocks are done may still want a class, lines or links.
        let candidates: Vec<usize> = open.iter().chain(&done).copied().take(Chooser::MOST).collect();
        let mut chooser = Chooser::new(&candidates.iter().map(|&at| &*pages[at]).collect::<Vec<_>>());
        done.iter().take(Chooser::MOST).for_each(|&at| chooser.see(&pages[at]));
        Self { candidates, chooser, shuffled, skipped: Vec::new() }
    }

    /// Takes note of a page that is done.
    pub fn see(&mut self, page: &Page) {
        self.chooser.see(page);
    }

    /// Takes note of what a new model thinks of the candidates.
    pub fn hear(&mut self, opinions: &[Opinion]) {
        self.chooser.hear(opinions);
    }

    /// One that was begun, else the most instructive, and last those that were put off.
    pub fn next(&mut self, pages: &[Arc<Page>], task: Task, skip: Option<usize>) -> Option<usize> {
        self.skipped.retain(|&at| Some(at) != skip && task.is_open(&pages[at]));
        self.skipped.extend(skip.filter(|&at| task.is_open(&pages[at])));
        let is_open = |at: usize| task.is_open(&pages[at]) && !self.skipped.contains(&at);
        let fetched_since = self.shuffled.len()..pages.len();
        let open = || self.shuffled.iter().copied().chain(fetched_since.clone()).filter(|&at| is_open(at));
        let best = || self.chooser.best(|at| is_open(self.candidates[at]), Merit::total).map(|at| self.candidates[at]);
        let begun = open().find(|&at| task.is_draft(&pages[at]));
        begun.or_else(best).or_else(|| open().next()).or(self.skipped.first().copied())
    }
}
