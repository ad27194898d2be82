//! What the user has done, so that it can be undone and done again.

use super::collection::Placed;
use super::notes::Notes;
use super::task::Task;
use std::collections::VecDeque;

/// Each step holds its pages, so the oldest are let go.
const MOST_STEPS: usize = 500;

/// One action of the user's.
pub(super) struct Step {
    /// What it did, as in "Merge blocks".
    pub title: String,
    pub task: Task,
    pub before: Snapshot,
    pub after: Snapshot,
}

/// All that a step touches, on one side of it.
#[derive(Clone)]
pub(super) struct Snapshot {
    pub pages: Vec<Placed>,
    /// If it renames something.
    pub vocabulary: Option<Vocabulary>,
}

/// Where names stand beside the pages.
#[derive(Clone)]
pub(super) struct Vocabulary {
    pub notes: Notes,
    /// The text of the user's rules.
    pub rules: String,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Direction {
    Undo,
    Redo,
}

#[derive(Default)]
pub(super) struct History {
    done: VecDeque<Step>,
    undone: VecDeque<Step>,
}

impl Step {
    /// The side that it leaves when it is taken in this direction, and the one that it comes to.
    pub fn sides(&self, direction: Direction) -> [&Snapshot; 2] {
        match direction {
            Direction::Undo => [&self.after, &self.before],
            Direction::Redo => [&self.before, &self.after],
        }
    }
}

impl History {
    pub fn add(&mut self, step: Step) {
        self.undone.clear();
        self.done.push_back(step);
        if self.done.len() > MOST_STEPS {
            self.done.pop_front();
        }
    }

    pub fn next(&self, direction: Direction) -> Option<&Step> {
        if direction == Direction::Undo { self.done.back() } else { self.undone.back() }
    }

    /// Takes note that the [next](Self::next) step was taken.
    pub fn advance(&mut self, direction: Direction) {
        match direction {
            Direction::Undo => self.undone.extend(self.done.pop_back()),
            Direction::Redo => self.done.extend(self.undone.pop_back()),
        }
    }

    /// Lets go of a [next](Self::next) step that can no longer be taken.
    pub fn discard(&mut self, direction: Direction) {
        _ = if direction == Direction::Undo { self.done.pop_back() } else { self.undone.pop_back() };
    }
}
