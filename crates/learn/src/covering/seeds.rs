//! Which uncovered positive to start from.

use super::specific::most_specific;
use super::tuning::TUNING;
use crate::SeedChoice;
use crate::task::Task;
use indubi_logic::Matching;
use indubi_matching::{Matcher, Pattern};
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;

pub(super) struct Seeds<'a> {
    task: &'a Task<'a>,
    value: usize,
    random: ChaCha8Rng,
}

impl<'a> Seeds<'a> {
    pub fn new(task: &'a Task<'a>, value: usize) -> Self {
        Self { task, value, random: task.random(value as u64) }
    }

    pub fn choose(&mut self, uncovered: &[u32]) -> Option<u32> {
        if self.task.learner.seed_choice == SeedChoice::Random || uncovered.len() <= 2 {
            return uncovered.choose(&mut self.random).copied();
        }
        let drawn: Vec<u32> = uncovered.sample(&mut self.random, TUNING.compared_seeds).copied().collect();
        let scored = drawn.iter().map(|&seed| (self.nearness(seed, &drawn), seed));
        scored.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, seed)| seed)
    }

    /// How well the others match what the seed says of its head and one object beside it, for each literal.
    fn nearness(&self, seed: u32, others: &[u32]) -> f64 {
        let (task, data) = (self.task, &self.task.data);
        let specific = most_specific(data, seed, task.request.arity + 1);
        let clause = task.to_clause(&specific, self.value).ok();
        let Some(pattern) = clause.and_then(|clause| Pattern::new(data.schema, &clause).ok()) else { return 0.0 };
        let mut matcher = Matcher::default();
        let score = |&head: &u32| {
            let score =
                matcher.score([&pattern], data.corpus.facts_of(head), data.corpus.args_of(head), Matching::Exact, 0.0);
            score.value().powf(1.0 / specific.body.len() as f64)
        };
        others.iter().map(score).sum()
    }
}
