//! Reports progress, and says when to stop.

use crate::{Learner, StopReason};
use std::ops::ControlFlow;
use std::sync::{Arc, Mutex, OnceLock};
use std::time::{Duration, Instant};

/// A person takes a stop within this time for immediate.
const LONGEST_SILENCE: Duration = Duration::from_millis(100);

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
    latest: Mutex<Option<Report>>,
    stopped: OnceLock<StopReason>,
}

/// The last that the watcher was told, and when.
struct Report {
    concept: String,
    fraction: f64,
    clauses: usize,
    time: Instant,
}

impl Watch {
    pub fn new(learner: &Learner) -> Self {
        let deadline = learner.time_limit.and_then(|limit| Instant::now().checked_add(limit));
        Self { deadline, watcher: learner.watcher.clone(), latest: Mutex::new(None), stopped: OnceLock::new() }
    }

    /// Reports progress, and says whether to go on.
    pub fn report(&self, concept: &str, fraction: f64, clauses: usize) -> bool {
        let report = Report { concept: concept.to_owned(), fraction: fraction.min(1.0), clauses, time: Instant::now() };
        self.tell(&report);
        if let Ok(mut latest) = self.latest.lock() {
            *latest = Some(report);
        }
        !self.must_stop()
    }

    /// After a long silence the watcher is told the same again, since that is its only way to be heard.
    pub fn must_stop(&self) -> bool {
        if self.deadline.is_none() && self.watcher.is_none() {
            return false;
        }
        let now = Instant::now();
        if self.deadline.is_some_and(|deadline| now >= deadline) {
            self.stopped.get_or_init(|| StopReason::TimeLimit);
        }
        if let Ok(mut latest) = self.latest.try_lock()
            && let Some(report) = latest.as_mut().filter(|report| now > report.time + LONGEST_SILENCE)
        {
            report.time = now;
            self.tell(report);
        }
        self.stopped.get().is_some()
    }

    fn tell(&self, report: &Report) {
        let progress = Progress { concept: &report.concept, fraction: report.fraction, clauses: report.clauses };
        if self.watcher.as_ref().is_some_and(|watcher| watcher.0(&progress).is_break()) {
            self.stopped.get_or_init(|| StopReason::Interrupted);
        }
    }

    /// The reason, if any work was told to stop.
    pub fn stopped(&self) -> Option<StopReason> {
        self.stopped.get().copied()
    }
}
