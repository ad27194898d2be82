use super::{sizes, summary};
use crate::cli::{Context, Format};
use crate::console::{Console, Usage, counted};
use crate::deadline::Deadline;
use crate::options::{Deciding, Learning, Reading, Truth, keep_apart, labelled, positive};
use crate::table::write_table;
use indubi::learn::{Learner, Method, StopReason};
use indubi::{Model, Trained};
use serde_json::json;
use signal_hook::consts::SIGINT;
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Once};

/// How many contradictions are named without `-v`.
const CLASHES_SHOWN: usize = 10;

#[derive(Debug, clap::Args)]
pub struct Args {
    #[command(flatten)]
    reading: Reading,
    /// Where to save the model; a file there that you edited is backed up first
    #[arg(short, long, value_name = "MODEL")]
    output: PathBuf,
    /// Show what accuracy models of at most so many clauses would have, as in --sizes=5,15 [default: 10,20,40,80]
    #[arg(long, value_name = "N", value_parser = positive, value_delimiter = ',', num_args = 0.., require_equals = true)]
    #[arg(default_missing_values = ["10", "20", "40", "80"])]
    sizes: Vec<usize>,
    #[command(flatten)]
    truth: Truth,
    #[command(flatten)]
    deciding: Deciding,
    #[command(flatten)]
    learning: Learning,
}

impl Args {
    pub fn run(self, context: &mut Context<'_>) -> anyhow::Result<()> {
        let (console, deadline) = (context.console, Deadline::start(self.learning.time_limit));
        let inputs = self.learning.add_to(self.truth.add_to(self.reading.inputs(console))?, console)?;
        self.check_output()?;
        keep_apart(&inputs, &self.output)?;
        let data = labelled(&inputs, console)?;
        console.note(format_args!("Read {}.", data.size()));
        summary::note_unused(&data, console);
        self.learning.warn_on(&data, console)?;

        let trained = self.learning.trainer(watched(console, &deadline)?, self.deciding.matching)?.learn(&data)?;
        deadline.hand_over();
        console.end_progress();
        note_outcome(&trained, console);
        let stop_reason = trained.stop_reason();
        let strategies: Vec<_> = trained.methods().iter().map(strategy_json).collect();
        let model = self.deciding.with_threshold(trained.into_model()).as_read_from(&inputs);
        self.deciding.warn_if_idle(&model, console);
        self.save(&model, stop_reason, console)?;

        let (lines, clauses) = (summary::lines(Some(&data), Some(&model)), model.program().clauses().len());
        if clauses == 0 && stop_reason == StopReason::Finished {
            console.warn("no clause was learned; each value needs examples, and others that differ from them");
        } else if !stop_reason.is_early() {
            summary::warn_of_values_without_clauses(&lines, &model, console);
        }
        let sizes = if self.sizes.is_empty() || stop_reason == StopReason::Interrupted {
            Vec::new()
        } else {
            let trainer = self.learning.trainer(Learner::default(), self.deciding.matching)?;
            sizes::measure(&trainer, &data, &self.sizes, self.learning.seed, console)?
        };
        match context.format {
            Format::Json => context.json(&json!({
                "model": self.output.to_string_lossy(),
                "clauses": clauses,
                "literals": model.literals(),
                "stopped": stop_reason.to_string(),
                "strategies": strategies,
                "values": lines,
                "sizes": sizes,
            }))?,
            format if !sizes.is_empty() => write_table(context.out, format, &sizes::table(&sizes, format))?,
            format => write_table(context.out, format, &summary::table(&lines, format))?,
        }
        context.out.flush()?;
        let size = format!("{} with {}", counted(clauses, "clause"), counted(model.literals(), "literal"));
        console.note(format_args!("Saved {size} in {}.", self.output.display()));
        Ok(())
    }

    fn save(&self, model: &Model, stop_reason: StopReason, console: &Console) -> anyhow::Result<()> {
        let (output, is_empty) = (self.output.display(), model.program().clauses().is_empty());
        let was_stopped = stop_reason.is_early();
        let holds_clauses = || Model::open(&self.output).is_ok_and(|old| !old.program().clauses().is_empty());
        if was_stopped && is_empty && self.output.is_file() && holds_clauses() {
            anyhow::bail!("no clause was learned in that time, so {output} stays as it was; let it learn for longer");
        }
        if let Some(backup) = model.save(&self.output)? {
            let why = match () {
                () if was_stopped => "is replaced by an unfinished model",
                () if is_empty => "is replaced by a model without clauses",
                () => "was edited or not a learned model",
            };
            console.warn(format_args!("{output} {why}, so it is kept as {}", backup.display()));
        }
        Ok(())
    }

    /// Finds out before the learning that there will be nowhere to save.
    fn check_output(&self) -> anyhow::Result<()> {
        let output = self.output.display();
        if self.output.is_dir() {
            return Err(Usage(format!("{output} is a folder; give -o the name of a file, such as model.rules")).into());
        }
        match self.output.parent().filter(|folder| !folder.as_os_str().is_empty() && !folder.is_dir()) {
            Some(folder) => anyhow::bail!("{output}: there is no folder {}; make it first", folder.display()),
            None => Ok(()),
        }
    }
}

/// A learner that shows its progress, and stops at the deadline or at Ctrl-C.
pub fn watched(console: &Console, deadline: &Deadline) -> anyhow::Result<Learner> {
    let (progress, interrupted) = (console.progress("Learning", Some(1000)), Arc::new(AtomicBool::new(false)));
    // Until the learner first reports there is nothing to save, and Ctrl-C ends the process, as a second one does.
    let is_fatal = Arc::new(AtomicBool::new(true));
    signal_hook::flag::register_conditional_shutdown(SIGINT, 130, is_fatal.clone())?;
    signal_hook::flag::register(SIGINT, is_fatal.clone())?;
    signal_hook::flag::register(SIGINT, interrupted.clone())?;
    let (learner, first_report) =
        (deadline.left().into_iter().fold(Learner::default(), Learner::with_time_limit), Once::new());
    let deadline = deadline.clone();
    Ok(learner.with_watcher(move |state| {
        first_report.call_once(|| {
            is_fatal.store(false, Ordering::Relaxed);
            deadline.hand_over();
        });
        progress.set(state.fraction(), || format!("{}, {}", state.concept(), counted(state.clauses(), "clause")));
        if interrupted.load(Ordering::Relaxed) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }))
}

fn strategy_json(method: &Method) -> serde_json::Value {
    json!({
        "concept": &**method.concept(),
        "strategy": method.strategy().name(),
        "exact_theory": method.is_exact_theory(),
    })
}

fn note_outcome(trained: &Trained, console: &Console) {
    trained.methods().iter().for_each(|method| console.note(format_args!("Learned {method}.")));
    let clashes = trained.clashes();
    clashes.iter().take(CLASHES_SHOWN).for_each(|clash| console.note(format_args!("note: {clash}")));
    clashes.iter().skip(CLASHES_SHOWN).for_each(|clash| tracing::info!("{clash}"));
    if clashes.len() > CLASHES_SHOWN {
        console.note(format_args!("note: {} more contradictions; -v names them", clashes.len() - CLASHES_SHOWN));
    }
    note_stop(trained.stop_reason(), console);
}

pub fn note_stop(reason: StopReason, console: &Console) {
    match reason {
        StopReason::Finished => {}
        StopReason::MaxRules => console.note("Learning stopped at --max-rules."),
        StopReason::TimeLimit => console.warn("learning stopped at the time limit; this is the best model so far"),
        _ => console.warn("learning was interrupted; this is the best model so far"),
    }
}
