use super::scorecard::Scorecard;
use super::summary;
use crate::cli::Context;
use crate::console::{Console, Usage, counted};
use crate::deadline::Deadline;
use crate::options::{Deciding, Learning, Reading, Truth, as_read, labelled, share};
use indubi::learn::{Learner, StopReason};
use indubi::{Data, Examples, Grouping, LABEL, Trained, Trainer};
use std::path::PathBuf;
use std::sync::atomic::{AtomicUsize, Ordering};

/// The options that mean nothing for a model that is given.
const LEARNING: [&str; 17] = [
    "folds",
    "group_by",
    "test",
    "concept",
    "strategy",
    "max_rules",
    "from",
    "description",
    "seed",
    "time_limit",
    "max_literals",
    "max_variables",
    "lookahead",
    "beam",
    "offered",
    "consistent",
    "prefer",
];

#[derive(Debug, clap::Args)]
pub struct Args {
    #[command(flatten)]
    reading: Reading,
    /// Test this model on all of the input, and learn nothing
    #[arg(long, value_name = "MODEL", conflicts_with_all = LEARNING, conflicts_with = "seed_choice")]
    model: Option<PathBuf>,
    /// With --model, list each clause with its counts on the input
    #[arg(long, requires = "model", conflicts_with_all = LEARNING, conflicts_with = "seed_choice")]
    clauses: bool,
    /// Learn from all of the input, and test on this file or folder; may be repeated
    #[arg(long, value_name = "INPUT", conflicts_with_all = ["folds", "group_by"])]
    test: Vec<PathBuf>,
    /// Cross-validate in this many folds [default: a task's own folds or test set, or else 10]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(2..))]
    folds: Option<u32>,
    /// Keep the pages of each document, folder or class on one side of every split
    #[arg(long, value_enum, ignore_case = true, value_name = "WHAT")]
    group_by: Option<GroupBy>,
    #[command(flatten)]
    truth: Truth,
    #[command(flatten)]
    deciding: Deciding,
    /// Give no value where the score is less than this
    #[arg(long, value_name = "X", value_parser = share, default_value_t = 0.0)]
    min_score: f64,
    #[command(flatten)]
    learning: Learning,
}

#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum)]
enum GroupBy {
    Page,
    Folder,
    Class,
    Document,
}

impl Args {
    pub fn run(self, context: &mut Context<'_>) -> anyhow::Result<()> {
        let console = context.console;
        let scorecard = match &self.model {
            Some(path) => {
                let model = self.deciding.open(path, console)?;
                let data = labelled(&self.truth.add_to(self.reading.inputs(console))?.for_model(&model), console)?;
                summary::note_unused(&data, console);
                let method = format!("Test of {} on {}", path.display(), summary::size(&data));
                let by_clause = self.clauses.then(|| model.test_clauses(&data, self.min_score)).transpose()?;
                Scorecard { by_clause, ..Scorecard::new(method, model.test(&data, self.min_score)?) }
            }
            None => self.learn_and_test(console)?,
        };
        console.end_progress();
        for (concept, scores) in scorecard.evaluation.concepts().filter(|(_, scores)| scores.cut_short() > 0) {
            let decisions = counted(scores.cut_short(), "decision");
            console.warn(format_args!("matching met its budget of steps in {decisions} on `{concept}`"));
        }
        Ok(scorecard.write(context)?)
    }

    fn learn_and_test(&self, console: &Console) -> anyhow::Result<Scorecard> {
        let deadline = Deadline::start(self.learning.time_limit);
        let inputs = self.learning.add_to(self.truth.add_to(self.reading.inputs(console))?, console)?;
        let data = labelled(&inputs, console)?;
        deadline.hand_over();
        summary::note_unused(&data, console);
        let task = if let Data::Examples(examples) = &data { examples.task() } else { None };
        let task = task.filter(|_| self.test.is_empty() && self.folds.is_none() && self.group_by.is_none());
        let trainer = self.learning.trainer(Learner::default(), self.deciding.matching)?;

        if let Some(folds) = task.map(|task| task.folds()).transpose()?.flatten() {
            let folds: Vec<_> = folds.into_iter().map(Some).collect();
            return self.cross_validate(&trainer, &data, &folds, ", as the task gives them", console);
        }
        let given = task.map(|task| task.test_set()).transpose()?.flatten();
        if given.is_none() && self.test.is_empty() {
            let (trainer, grouping, how) = self.grouping(trainer, &data)?;
            let folds = data.folds(self.folds.unwrap_or(10) as usize, grouping, self.learning.seed)?;
            return self.cross_validate(&trainer, &data, &folds, how, console);
        }
        let trainer = self.learning.trainer(super::learn::watched(console, &deadline)?, self.deciding.matching)?;
        let trained = trainer.learn(&data)?;
        super::learn::note_stop(trained.stop_reason(), console);
        let model = as_read(self.deciding.with_threshold(trained.into_model()), &inputs);
        let (test, whose) = match given {
            Some(task) => (Examples::from(task).into(), "the task's test set of "),
            None => {
                let inputs = self.truth.add_without_recoding(self.reading.other(&self.test, console))?;
                (labelled(&inputs.for_model(&model), console)?, "")
            }
        };
        let (test, caveat) = unseen(test, &data, console);
        let method = format!("Learned from {}, tested on {whose}{}", summary::size(&data), summary::size(&test));
        Ok(Scorecard { caveat, ..Scorecard::new(method, model.test(&test, self.min_score)?) })
    }

    fn grouping(&self, trainer: Trainer, data: &Data) -> anyhow::Result<(Trainer, Grouping, &'static str)> {
        Ok(match self.group_by {
            None | Some(GroupBy::Page) => (trainer, Grouping::Page, ""),
            Some(GroupBy::Folder) => (trainer, Grouping::Folder, ", each folder on one side"),
            Some(GroupBy::Document) => (trainer, Grouping::Document, ", each document on one side"),
            Some(GroupBy::Class) if !data.counts().contains_key(indubi::CLASS) => {
                anyhow::bail!("no page has a class to group by; add --class-from-folder, or use --group-by folder")
            }
            // A class that is only ever tested cannot be learned.
            Some(GroupBy::Class) => match self.learning.concept.as_deref() {
                None | Some(LABEL) => (trainer.with_concept(LABEL), Grouping::Class, ", each class on one side"),
                Some(_) => return Err(Usage("--group-by class can test only `label`".into()).into()),
            },
        })
    }

    fn cross_validate(
        &self,
        trainer: &Trainer,
        data: &Data,
        folds: &[Option<usize>],
        how: &str,
        console: &Console,
    ) -> anyhow::Result<Scorecard> {
        let count = folds.iter().flatten().collect::<std::collections::BTreeSet<_>>().len();
        let (progress, out_of_time) = (console.progress("Cross-validating", Some(count as u64)), AtomicUsize::new(0));
        let evaluation = trainer.cross_validate_with(data, folds, self.min_score, |trained: Trained| {
            progress.step("");
            out_of_time.fetch_add(usize::from(trained.stop_reason() == StopReason::TimeLimit), Ordering::Relaxed);
            self.deciding.with_threshold(trained.into_model())
        })?;
        if let stopped @ 1.. = out_of_time.into_inner() {
            console.warn(format_args!("learning stopped at the time limit in {stopped} of {count} folds"));
        }
        Ok(Scorecard::new(format!("Cross-validation of {} in {count} folds{how}", summary::size(data)), evaluation))
    }
}

/// The test without the pages that were learned from. Where that would leave nothing, it stays whole and gets a caveat.
fn unseen(test: Data, learned_from: &Data, console: &Console) -> (Data, Option<String>) {
    let (seen, all) = (test.shared_with(learned_from), test.len());
    if let Data::Pages(pages) = &test
        && !seen.is_empty()
    {
        let others = pages.iter().enumerate().filter(|(at, _)| !seen.contains(at));
        let others = Data::Pages(others.map(|(_, page)| page.clone()).collect());
        if !others.counts().is_empty() {
            console.warn(format_args!("{} of {all} test pages were also learned from, and are left out", seen.len()));
            return (others, None);
        }
    }
    // A row of a table may well equal another's, so only a test that is all seen says that it is the same data.
    let is_seen = !seen.is_empty() && (seen.len() == all || matches!(test, Data::Pages(_)));
    let caveat = "The model has learned from what it is tested on, so these figures mean nothing for new data.";
    (test, is_seen.then(|| caveat.to_owned()))
}
