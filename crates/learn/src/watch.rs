//! Reports progress, and says when to stop.

use crate::{Learner, StopReason};
use std::ops::ControlFlow;
use std::sync::{Arc, OnceLock};
use std::time::Instant;

/// How far learning has come.
#[derive(Clone, Copy, Debug)]
pub struct Progress<'a> {
    concept: &'a str,
    fraction: f64,
    clauses: usize,
}

impl Progress<'_> {
    /// The concept that is being learned.
    pub fn concept(&self) -> &str {
        self.concept
    }

    /// The share of the work on it that is done, from 0 to 1.
    pub fn fraction(&self) -> f64 {
        self.fraction
    }

    /// The clauses found for it so far, not all of which will be kept.
    pub fn clauses(&self) -> usize {
        self.clauses
    }
}

type Callback = dyn Fn(&Progress) -> ControlFlow<()> + Send + Sync;

#[derive(Clone)]
pub(crate) struct Watcher(pub Arc<Callback>);

impl std::fmt::Debug for Watcher {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("Watcher")
    }
}

pub(crate) struct Watch {
    deadline: Option<Instant>,
    watcher: Option<Watcher>,
    stopped: OnceLock<StopReason>,
}

impl Watch {
    pub fn new(learner: &Learner) -> Self {
        let deadline = learner.time_limit.and_then(|limit| Instant::now().checked_add(limit));
        Self { deadline, watcher: learner.watcher.clone(), stopped: OnceLock::new() }
    }

    /// Reports progress, and says whether to go on.
    pub fn report(&self, concept: &str, fraction: f64, clauses: usize) -> bool {
        let progress = Progress { concept, fraction: fraction.min(1.0), clauses };
        if self.watcher.as_ref().is_some_and(|watcher| watcher.0(&progress).is_break()) {
            self.stopped.get_or_init(|| StopReason::Interrupted);
        }
        !self.must_stop()
    }

    pub fn must_stop(&self) -> bool {
        if self.deadline.is_some_and(|deadline| Instant::now() >= deadline) {
            self.stopped.get_or_init(|| StopReason::TimeLimit);
        }
        self.stopped.get().is_some()
    }

    /// The reason, if any work was told to stop.
    pub fn stopped(&self) -> Option<StopReason> {
        self.stopped.get().copied()
    }
}
