//! The heads that a search works on: a few at first, and then also those on which its theories have erred.

use super::bits;
use super::tuning::MINING;
use crate::task::Task;
use rand::seq::SliceRandom;

/// A *cover* is a set of its heads: the words of the positives, and then those of the negatives.
pub(super) struct Sample {
    /// The positives first.
    heads: Vec<u32>,
    positives: usize,
    /// All heads of each sign, in random order.
    pub all_positives: Vec<u32>,
    pub all_negatives: Vec<u32>,
}

impl Sample {
    pub fn new(task: &Task, value: usize) -> Self {
        let mut heads: Vec<u32> = task.heads().collect();
        heads.shuffle(&mut task.random(value as u64));
        let (all_positives, all_negatives): (Vec<u32>, Vec<u32>) =
            heads.into_iter().partition(|&head| task.value_of(head) == value);
        let positives = all_positives.len().min(MINING.heads_a_sign);
        let negatives = all_negatives.iter().take(2 * MINING.heads_a_sign - positives);
        let heads = all_positives[..positives].iter().chain(negatives).copied().collect();
        Self { heads, positives, all_positives, all_negatives }
    }

    /// Takes in some of the heads that a theory is wrong about.
    pub fn add_errors(&mut self, is_covered: impl Fn(u32) -> bool) {
        let errors = |heads: &[u32], if_wrong: bool| -> Vec<u32> {
            heads.iter().copied().filter(|&head| is_covered(head) == if_wrong).take(MINING.errors_a_round).collect()
        };
        let (missed, admitted) = (errors(&self.all_positives, false), errors(&self.all_negatives, true));
        self.positives += missed.len();
        self.heads = [&missed[..], &self.heads, &admitted].concat();
    }

    pub fn heads(&self) -> &[u32] {
        &self.heads
    }

    pub fn positives(&self) -> usize {
        self.positives
    }

    pub fn negatives(&self) -> usize {
        self.heads.len() - self.positives
    }

    /// How many of all positives each of its own stands for.
    pub fn weight(&self) -> f32 {
        self.all_positives.len() as f32 / self.positives as f32
    }

    /// Where the words of the negatives start in a cover.
    #[inline]
    pub fn split(&self) -> usize {
        self.positives.div_ceil(64)
    }

    pub fn words(&self) -> usize {
        self.split() + self.negatives().div_ceil(64)
    }

    /// The member of a cover that stands for the head at this place.
    #[inline]
    pub fn member(&self, place: usize) -> usize {
        if place < self.positives { place } else { 64 * self.split() + place - self.positives }
    }

    /// The cover of all its heads.
    pub fn everything(&self) -> Vec<u64> {
        [bits::with_first(self.positives), bits::with_first(self.negatives())].concat()
    }
}
