//! The examples that clauses are drawn from.

use super::tuning::SAMPLING;
use crate::task::Task;
use rand::seq::SliceRandom;

#[derive(Clone, Copy)]
pub(super) struct Drawn {
    pub head: u32,
    /// The position of its value.
    pub value: usize,
    /// How many of that value were drawn before it.
    pub turn: usize,
}

/// One of each value in turn. The first are those common to all classes.
pub(super) fn draw(task: &Task) -> Vec<Drawn> {
    let mut heads: Vec<u32> = task.heads().collect();
    heads.shuffle(&mut task.random(0));
    let mut turns = vec![0; task.values.len()];
    let drawn = |head: u32| {
        let value = task.value_of(head);
        turns[value] += 1;
        Drawn { head, value, turn: turns[value] - 1 }
    };
    let mut sample: Vec<Drawn> = heads.into_iter().map(drawn).collect();
    sample.sort_by_key(|drawn| drawn.turn);
    sample.truncate(sample.partition_point(|drawn| drawn.turn < SAMPLING.own).max(SAMPLING.common));
    sample
}
