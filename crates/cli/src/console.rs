//! Standard error: notes, warnings, errors and progress; and the exit status that they add up to.

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use indubi::Notices;
use indubi::formats::Cause;
use std::cell::{Cell, RefCell};
use std::fmt::{self, Display};
use std::io::{self, IsTerminal, Write};
use std::time::Duration;

/// How many of the errors that stop a command are shown.
const SHOWN: usize = 20;
/// Work that ends sooner shows no progress.
const PATIENCE: Duration = Duration::from_millis(300);

/// The arguments make no sense together.
#[derive(Debug)]
pub struct Usage(pub String);

impl Display for Usage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl std::error::Error for Usage {}

pub struct Console {
    is_quiet: bool,
    shows_progress: bool,
    errors: Cell<usize>,
    bar: RefCell<Option<ProgressBar>>,
    notices: Notices,
}

/// A progress bar that appears only once the work has proved long. Any thread may move it.
#[derive(Clone)]
pub struct Progress(Option<ProgressBar>);

impl Console {
    pub fn new(is_quiet: bool, verbosity: u8) -> Self {
        if verbosity > 0 {
            let level = if verbosity == 1 { tracing::Level::DEBUG } else { tracing::Level::TRACE };
            let timer = tracing_subscriber::fmt::time::uptime();
            let subscriber = tracing_subscriber::fmt().with_max_level(level).with_timer(timer);
            subscriber.with_writer(io::stderr).log_internal_errors(false).init();
        }
        let shows_progress = !is_quiet && verbosity == 0 && io::stderr().is_terminal();
        Self { is_quiet, shows_progress, errors: Cell::new(0), bar: RefCell::new(None), notices: Notices::default() }
    }

    pub fn note(&self, message: impl Display) {
        if !self.is_quiet {
            self.say(&message.to_string());
        }
    }

    pub fn warn(&self, message: impl Display) {
        self.say(&format!("warning: {message}"));
    }

    /// Where the library leaves its notices. They are told when the command ends, if not before.
    pub fn notices(&self) -> &Notices {
        &self.notices
    }

    pub fn tell_notices(&self) {
        for notice in self.notices.take() {
            if notice.is_warning() { self.warn(notice) } else { self.note(format_args!("note: {notice}")) }
        }
    }

    /// Reports input that could not be used. The command may go on, and will exit with 1.
    pub fn error(&self, error: &indubi::Error) {
        self.errors.set(self.errors.get() + 1);
        match error {
            indubi::Error::Several(errors) => {
                errors.iter().take(SHOWN).for_each(|error| self.error(error));
                let shown =
                    if errors.len() > SHOWN { format!(", and the first {SHOWN} are shown") } else { String::new() };
                self.say(&format!("error: {} inputs cannot be used{shown}; mend them or leave them out", errors.len()));
            }
            indubi::Error::Language { shown, .. } if shown.starts_with("error") => self.say(&format!("{shown}\n")),
            indubi::Error::Formats(fault) if matches!(fault.cause(), Cause::UnknownFormat) => {
                let path = fault.path();
                self.say(&match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
                    Some("rules") => format!("error: {}: this is a model, and input belongs here", path.display()),
                    Some("csv" | "tsv") => format!("error: {error}; for a plain table, add --target COLUMN"),
                    _ => format!("error: {error}"),
                });
            }
            _ => self.say(&format!("error: {error}")),
        }
    }

    pub fn has_errors(&self) -> bool {
        self.errors.get() > 0
    }

    /// Replaces any progress bar by one of this length, or by a counter.
    pub fn progress(&self, doing: &'static str, length: Option<u64>) -> Progress {
        self.end_progress();
        let bar = self.shows_progress.then(|| {
            let template = match length {
                Some(_) => "{prefix} [{bar:30}] {percent:>3}% {elapsed} {wide_msg}",
                None => "{prefix} {human_pos} {msg} in {elapsed}",
            };
            let style = ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar());
            let bar = ProgressBar::with_draw_target(length, ProgressDrawTarget::hidden());
            bar.with_style(style.progress_chars("=> ")).with_prefix(doing)
        });
        self.bar.replace(bar.clone());
        Progress(bar)
    }

    /// A count of the pages done, unless their results are scrolling by on the same screen.
    pub fn counter(&self, doing: &'static str, prints_results: bool) -> Progress {
        if prints_results && io::stdout().is_terminal() { Progress(None) } else { self.progress(doing, None) }
    }

    pub fn end_progress(&self) {
        if let Some(bar) = self.bar.take() {
            bar.finish_and_clear();
        }
    }

    /// Tells what is left to tell, and gives the exit status.
    pub fn finish(&self, result: anyhow::Result<()>) -> u8 {
        self.end_progress();
        self.tell_notices();
        let Err(error) = result else { return self.has_errors().into() };
        match (error.downcast_ref::<indubi::Error>(), error.downcast_ref::<io::Error>()) {
            (_, Some(cause)) if cause.kind() == io::ErrorKind::BrokenPipe => return self.has_errors().into(),
            (_, Some(cause)) => self.say(&format!("error: the results cannot be written: {cause}")),
            (Some(error), _) => self.error(error),
            _ => self.say(&format!("error: {error:#}")),
        }
        if error.is::<Usage>() { 2 } else { 1 }
    }

    fn say(&self, message: &str) {
        // Messages quote the user's files, which must not steer the terminal.
        let line = message.replace(|c: char| c.is_control() && c != '\n', " ") + "\n";
        // With standard error closed there is nobody to tell.
        let write = || _ = io::stderr().write_all(line.as_bytes());
        self.bar.borrow().as_ref().map_or_else(write, |bar| bar.suspend(write));
    }
}

impl Progress {
    /// Moves on by one page or fold.
    pub fn step(&self, unit: &'static str) {
        self.update(|bar| {
            bar.inc(1);
            if bar.position() == 1 {
                bar.set_message(unit);
            }
        });
    }

    pub fn set(&self, fraction: f64, message: impl FnOnce() -> String) {
        self.update(|bar| {
            bar.set_position((fraction * bar.length().unwrap_or(0) as f64) as u64);
            bar.set_message(message());
        });
    }

    fn update(&self, change: impl FnOnce(&ProgressBar)) {
        if let Some(bar) = &self.0 {
            if bar.is_hidden() && !bar.is_finished() && bar.elapsed() > PATIENCE {
                bar.set_draw_target(ProgressDrawTarget::stderr());
            }
            change(bar);
        }
    }
}

/// As in "1 page" and "30 pages".
pub fn counted(count: usize, noun: &str) -> String {
    let plural = if noun.ends_with('s') { "es" } else { "s" };
    format!("{count} {noun}{}", if count == 1 { "" } else { plural })
}
