//! Runs a job on threads of its own, while the calling thread waits without the GIL and listens for Ctrl-C.
//!
//! Each call starts its threads anew. That takes a fraction of a millisecond, and so there is no pool that a forked
//! process would find dead, or that an interrupted job could keep busy.

use crate::errors::{Error, Failure};
use crate::options::Options;
use indubi::Notices;
use pyo3::prelude::*;
use std::ops::ControlFlow;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

/// How often signals are checked and progress is told. A person takes a stop within this time for immediate.
const TICK: Duration = Duration::from_millis(100);
/// As the command gives its threads, which the limits on nesting allow for.
const STACK_BYTES: usize = 8 << 20;

/// How a job is run.
pub struct Runner {
    /// 0 for one on each core.
    threads: usize,
    progress: Option<Py<PyAny>>,
}

/// What a job and the waiting thread share. Its clones are one.
#[derive(Clone, Default)]
pub struct Watch(Arc<Shared>);

#[derive(Default)]
struct Shared {
    is_abandoned: AtomicBool,
    status: Mutex<Option<Status>>,
    notices: Notices,
    /// The job's own, beside the library's.
    remarks: Mutex<Vec<Remark>>,
}

#[derive(Clone, Copy)]
struct Status {
    doing: &'static str,
    done: usize,
    total: Option<usize>,
}

struct Remark {
    text: String,
    is_warning: bool,
}

impl Runner {
    pub fn of(options: &Options<'_>) -> PyResult<Self> {
        const MOST_THREADS: usize = 1024;
        let threads = options.whole("threads", 1..=MOST_THREADS)?.unwrap_or(0);
        Ok(Self { threads, progress: options.get("progress", "a function")? })
    }

    /// On an exception in the waiting thread it returns at once, and the job ends at its next report.
    pub fn run<T: Send + 'static>(
        &self,
        py: Python<'_>,
        job: impl FnOnce(&Watch) -> Result<T, Failure> + Send + 'static,
    ) -> PyResult<T> {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(self.threads).stack_size(STACK_BYTES).build();
        let pool = pool.map_err(|cause| Error::new_err(format!("no threads can be started: {cause}")))?;
        let (watch, (sender, receiver)) = (Watch::default(), mpsc::channel());
        let (own_watch, receiver) = (watch.clone(), Mutex::new(receiver));
        pool.spawn(move || _ = sender.send(catch_unwind(AssertUnwindSafe(|| job(&own_watch)))));
        let outcome = loop {
            let waited = py.detach(|| locked(&receiver).recv_timeout(TICK));
            py.check_signals().and_then(|()| self.show(py, &watch)).inspect_err(|_| watch.abandon())?;
            if !matches!(waited, Err(RecvTimeoutError::Timeout)) {
                break waited;
            }
        };
        watch.tell(py)?;
        match outcome {
            Ok(Ok(result)) => Ok(result?),
            _ => Err(Error::new_err("indubi has met a fault of its own; please report it with the input")),
        }
    }

    fn show(&self, py: Python<'_>, watch: &Watch) -> PyResult<()> {
        let status = *locked(&watch.0.status);
        match self.progress.as_ref().zip(status) {
            Some((progress, Status { doing, done, total })) => progress.call1(py, (doing, done, total)).map(drop),
            None => Ok(()),
        }
    }
}

impl Watch {
    /// Says how far the job has come, and hears whether to go on.
    pub fn report(&self, doing: &'static str, done: usize, total: Option<usize>) -> ControlFlow<()> {
        *locked(&self.0.status) = Some(Status { doing, done, total });
        self.go_on()
    }

    pub fn go_on(&self) -> ControlFlow<()> {
        if self.0.is_abandoned.load(Ordering::Relaxed) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }

    /// Has the job end at its next report.
    pub fn abandon(&self) {
        self.0.is_abandoned.store(true, Ordering::Relaxed);
    }

    pub fn notices(&self) -> &Notices {
        &self.0.notices
    }

    pub fn warn(&self, text: impl ToString) {
        locked(&self.0.remarks).push(Remark { text: text.to_string(), is_warning: true });
    }

    pub fn note(&self, text: impl ToString) {
        locked(&self.0.remarks).push(Remark { text: text.to_string(), is_warning: false });
    }

    fn tell(&self, py: Python<'_>) -> PyResult<()> {
        let notices = self.0.notices.take().into_iter();
        let notices = notices.map(|notice| Remark { text: notice.to_string(), is_warning: notice.is_warning() });
        let remarks = std::mem::take(&mut *locked(&self.0.remarks));
        notices.chain(remarks).try_for_each(|remark| tell(py, &remark.text, remark.is_warning))
    }
}

/// Gives the user a warning, or logs a note.
pub fn tell(py: Python<'_>, text: &str, is_warning: bool) -> PyResult<()> {
    py.import("indubi._errors")?.call_method1("tell", (text, is_warning)).map(drop)
}

/// No holder leaves a value half changed, so a panic elsewhere spoils nothing.
fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
