//! Which uncovered positive to start from.

use super::specific::most_specific;
use crate::SeedChoice;
use crate::task::Task;
use indubi_logic::{Matching, Schema};
use indubi_matching::{Matcher, Pattern};
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;

/// Distances are taken among so many positives, drawn at random.
const COMPARED: usize = 10;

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
        let drawn: Vec<u32> = uncovered.sample(&mut self.random, COMPARED).copied().collect();
        let scored = drawn.iter().map(|&seed| (self.nearness(self.task.data.schema, seed, &drawn), seed));
        scored.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, seed)| seed)
    }

    /// How well the others match what the seed says of its head and one object beside it, for each literal.
    fn nearness(&self, schema: &Schema, seed: u32, others: &[u32]) -> f64 {
        let (task, data) = (self.task, &self.task.data);
        let rule = most_specific(data, seed, task.request.arity + 1);
        let clause = rule.to_clause(data, &task.request.name, &task.values[self.value]).ok();
        let Some(pattern) = clause.and_then(|clause| Pattern::new(schema, &clause).ok()) else { return 0.0 };
        let mut matcher = Matcher::default();
        let score = |&head: &u32| {
            let score =
                matcher.score([&pattern], data.example_of(head), data.heads[head as usize].args, Matching::Exact, 0.0);
            score.value().powf(1.0 / rule.body.len() as f64)
        };
        others.iter().map(score).sum()
    }
}
