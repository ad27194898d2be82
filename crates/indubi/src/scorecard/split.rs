//! How data is parted into what is learned from and what is tested on.

use crate::{CLASS, Data, Error, Examples, Grouping};
use std::collections::BTreeSet;

/// The usual number, which leaves nine tenths to learn from.
const FOLDS: usize = 10;

/// A way to test a learner: on each part of the data in turn, or on other data. There is no third.
#[derive(Clone, Debug)]
#[allow(clippy::large_enum_variant, reason = "a program holds one")]
pub enum Split {
    /// For [`Scorecard::of_folds`](crate::Scorecard::of_folds).
    Folds(Folds),
    /// For [`Scorecard::of_test`](crate::Scorecard::of_test).
    TestSet(TestSet),
}

/// A fold for each page or example.
#[derive(Clone, Debug)]
pub struct Folds {
    pub(super) numbers: Vec<Option<usize>>,
    /// `None` if a task gave them.
    pub(super) grouping: Option<Grouping>,
}

/// Data that is kept for a test. It comes from a task, or from any [`Data`].
#[derive(Clone, Debug)]
pub struct TestSet {
    pub(super) data: Data,
    pub(super) is_of_task: bool,
}

impl Data {
    /// A task's own folds or test set, unless a count or a grouping is asked for. Otherwise so many folds, or ten.
    pub fn split(&self, count: Option<usize>, grouping: Option<Grouping>, seed: u64) -> Result<Split, Error> {
        let task = if let Self::Examples(examples) = self { examples.task() } else { None };
        let task = task.filter(|_| count.is_none() && grouping.is_none());
        if let Some(given) = task.map(|task| task.folds()).transpose()?.flatten() {
            return Ok(Split::Folds(Folds { numbers: given.into_iter().map(Some).collect(), grouping: None }));
        } else if let Some(given) = task.map(|task| task.test_set()).transpose()?.flatten() {
            return Ok(Split::TestSet(TestSet { data: Examples::from(given).into(), is_of_task: true }));
        }
        let grouping = grouping.unwrap_or_default();
        if grouping == Grouping::Class && !self.counts().contains_key(CLASS) {
            return Err(Error::NoClasses);
        }
        Ok(Split::Folds(Folds {
            numbers: self.folds(count.unwrap_or(FOLDS), grouping, seed)?,
            grouping: Some(grouping),
        }))
    }
}

impl Folds {
    /// How many there are.
    pub fn count(&self) -> usize {
        self.numbers.iter().flatten().collect::<BTreeSet<_>>().len()
    }

    /// What a method's description says of them, after their number.
    pub(super) fn manner(&self) -> &'static str {
        match self.grouping {
            None => ", as the task gives them",
            Some(Grouping::Page) => "",
            Some(Grouping::Folder) => ", each folder on one side",
            Some(Grouping::Document) => ", each document on one side",
            Some(Grouping::Class) => ", each class on one side",
        }
    }
}

impl From<Data> for TestSet {
    fn from(data: Data) -> Self {
        Self { data, is_of_task: false }
    }
}
