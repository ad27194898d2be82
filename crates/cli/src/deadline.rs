//! Holds `--time-limit` while the input is read, before the learner watches the clock itself.

use std::io::Write;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

/// Reading may end this much too late, so that a short limit on a small input still gives a model.
const GRACE: Duration = Duration::from_secs(1);

#[derive(Clone)]
pub struct Deadline {
    end: Option<Instant>,
    is_handed_over: Arc<Mutex<bool>>,
}

impl Deadline {
    /// Ends the process soon after the limit, unless it was [handed over](Self::hand_over). Nothing is written till then.
    pub fn start(limit: Option<Duration>) -> Self {
        let deadline = Self { end: limit.map(|limit| Instant::now() + limit), is_handed_over: Arc::default() };
        if let Some((limit, is_handed_over)) = limit.map(|limit| (limit, deadline.is_handed_over.clone())) {
            std::thread::spawn(move || {
                std::thread::sleep(limit + GRACE);
                // The lock is held to the end, so that the command cannot go on to save.
                if let Ok(is_handed_over) = is_handed_over.lock()
                    && !*is_handed_over
                {
                    let message = "error: the time limit was reached while the input was read, so nothing was learned; \
                                   raise --time-limit";
                    _ = writeln!(std::io::stderr(), "{message}");
                    std::process::exit(1);
                }
            });
        }
        deadline
    }

    /// The time until the limit.
    pub fn left(&self) -> Option<Duration> {
        self.end.map(|end| end.saturating_duration_since(Instant::now()))
    }

    pub fn hand_over(&self) {
        if let Ok(mut is_handed_over) = self.is_handed_over.lock() {
            *is_handed_over = true;
        }
    }
}
