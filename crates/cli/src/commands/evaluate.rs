use super::{scorecard, summary};
use crate::cli::Context;
use crate::console::{Console, Usage};
use crate::deadline::Deadline;
use crate::options::{Deciding, Learning, Reading, Truth, labelled, share};
use indubi::learn::Learner;
use indubi::{Data, Folds, Grouping, LABEL, Scorecard, Split};
use std::path::PathBuf;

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

impl From<GroupBy> for Grouping {
    fn from(group_by: GroupBy) -> Self {
        match group_by {
            GroupBy::Page => Self::Page,
            GroupBy::Folder => Self::Folder,
            GroupBy::Class => Self::Class,
            GroupBy::Document => Self::Document,
        }
    }
}

impl Args {
    pub fn run(self, context: &mut Context<'_>) -> anyhow::Result<()> {
        let console = context.console;
        let card = match &self.model {
            Some(path) => {
                let model = self.deciding.open(path, console)?;
                let data = labelled(&self.truth.add_to(self.reading.inputs(console))?.for_model(&model), console)?;
                summary::note_unused(&data, console);
                let by_clause = self.clauses.then(|| model.test_clauses(&data, self.min_score)).transpose()?;
                let name = path.to_string_lossy();
                let card = Scorecard::of_model(&model, &name, &data, self.min_score, console.notices())?;
                by_clause.into_iter().fold(card, Scorecard::with_clauses)
            }
            None => self.learn_and_test(console)?,
        };
        console.end_progress();
        console.tell_notices();
        Ok(scorecard::write(&card, context)?)
    }

    fn learn_and_test(&self, console: &Console) -> anyhow::Result<Scorecard> {
        let deadline = Deadline::start(self.learning.time_limit);
        let inputs = self.learning.add_to(self.truth.add_to(self.reading.inputs(console))?, console)?;
        let data = labelled(&inputs, console)?;
        deadline.hand_over();
        summary::note_unused(&data, console);
        self.learning.warn_on(&data, console)?;
        let (count, grouping) = (self.folds.map(|count| count as usize), self.group_by.map(Grouping::from));
        let given = match self.test.is_empty().then(|| data.split(count, grouping, self.learning.seed)).transpose()? {
            Some(Split::Folds(folds)) => return self.cross_validate(&data, &folds, console),
            Some(Split::TestSet(test)) => Some(test),
            None => None,
        };
        let trainer = self.learning.trainer(super::learn::watched(console, &deadline)?, self.deciding.matching)?;
        let trained = trainer.learn(&data)?;
        super::learn::note_stop(trained.stop_reason(), console);
        let model = self.deciding.with_threshold(trained.into_model()).as_read_from(&inputs);
        let test = match given {
            Some(test) => test,
            None => {
                let inputs = self.truth.add_without_recoding(self.reading.other(&self.test, console))?;
                labelled(&inputs.for_model(&model), console)?.into()
            }
        };
        Ok(Scorecard::of_test(&model, &data, test, self.min_score, console.notices())?)
    }

    fn cross_validate(&self, data: &Data, folds: &Folds, console: &Console) -> anyhow::Result<Scorecard> {
        if self.group_by == Some(GroupBy::Class) && self.learning.concept.as_deref().is_some_and(|it| it != LABEL) {
            return Err(Usage("--group-by class can test only `label`".into()).into());
        }
        let trainer = self.learning.trainer(Learner::default(), self.deciding.matching)?;
        let progress = console.progress("Cross-validating", Some(folds.count() as u64));
        Ok(Scorecard::of_folds(&trainer, data, folds, self.min_score, console.notices(), |trained| {
            progress.step("");
            self.deciding.with_threshold(trained.into_model())
        })?)
    }
}
