use super::deciding::Deciding;
use super::learning::Learning;
use crate::errors::{Failure, InputError};
use crate::inputs::{Sources, Tables, Truth, labelled};
use crate::model::Model;
use crate::options::Options;
use crate::work::{Runner, Watch};
use indubi::{Data, Folds, Grouping, Scorecard, Split, TestSet};
use pyo3::prelude::*;
use pyo3::types::PyDict;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Instant;

const GROUPINGS: [(&str, Grouping); 4] = [
    ("page", Grouping::Page),
    ("folder", Grouping::Folder),
    ("class", Grouping::Class),
    ("document", Grouping::Document),
];

/// How a learner is tested.
struct Trial {
    learning: Learning,
    folds: Option<usize>,
    grouping: Option<Grouping>,
    test: Option<Sources>,
    min_score: f64,
}

impl Trial {
    fn of(options: &Options<'_>, sources: &Sources) -> PyResult<Self> {
        let trial = Self {
            learning: Learning::of(options, sources)?,
            folds: options.whole("folds", 2..=u32::MAX as usize)?,
            grouping: options.named("group_by", &GROUPINGS)?,
            test: options.get("test", "pages, a table or a task")?,
            min_score: options.share("min_score")?.unwrap_or(0.0),
        };
        if trial.test.is_some() && (trial.folds.is_some() || trial.grouping.is_some()) {
            return Err(InputError::new_err("folds and group_by are for cross-validation; leave out them or test"));
        }
        Ok(trial)
    }

    fn run(&self, sources: &Sources, watch: &Watch) -> Result<Scorecard, Failure> {
        let learning = &self.learning;
        let (started, inputs) = (Instant::now(), learning.inputs(sources, watch)?);
        let data = labelled(&inputs, watch)?;
        let learn = || Ok::<_, Failure>(learning.learn(&data, None, started, watch)?.as_read_from(&inputs));
        let score = |model: &indubi::Model, test: TestSet| {
            Ok(Scorecard::of_test(model, &data, test, self.min_score, watch.notices())?)
        };
        if let Some(test) = &self.test {
            let model = learn()?;
            let inputs =
                learning.truth.add_without_recoding(learning.tables.add_to(test.inputs(watch, "Reading pages")))?;
            return score(&model, labelled(&inputs.for_model(&model), watch)?.into());
        }
        match data.split(self.folds, self.grouping, learning.seed)? {
            Split::Folds(folds) => self.cross_validate(&data, &folds, watch),
            Split::TestSet(test) => score(&learn()?, test),
        }
    }

    fn cross_validate(&self, data: &Data, folds: &Folds, watch: &Watch) -> Result<Scorecard, Failure> {
        let (done, own_watch) = (AtomicUsize::new(0), watch.clone());
        let report = |done: usize| _ = watch.report("Cross-validating", done, Some(folds.count()));
        let trainer = self.learning.trainer(self.learning.time_limit, move |_| own_watch.go_on());
        report(0);
        Ok(Scorecard::of_folds(&trainer, data, folds, self.min_score, watch.notices(), |trained| {
            report(done.fetch_add(1, Ordering::Relaxed) + 1);
            self.learning.deciding.with_threshold(trained.into_model())
        })?)
    }
}

/// Tests the learner, and gives the JSON of `indubi evaluate`.
#[pyfunction]
pub fn evaluate(py: Python<'_>, sources: Sources, options: Bound<'_, PyDict>) -> PyResult<String> {
    let (trial, runner) = Options::read(options, |it| Ok((Trial::of(it, &sources)?, Runner::of(it)?)))?;
    runner.run(py, move |watch| Ok(trial.run(&sources, watch)?.to_json().to_string()))
}

/// The same for a given model, with the counts of each clause.
#[pyfunction]
pub fn test(py: Python<'_>, model: Model, sources: Sources, options: Bound<'_, PyDict>) -> PyResult<String> {
    let (tables, truth, deciding, min_score, runner) = Options::read(options, |it| {
        let min_score = it.share("min_score")?.unwrap_or(0.0);
        Ok((Tables::of(it)?, Truth::of(it, &sources)?, Deciding::of(it)?, min_score, Runner::of(it)?))
    })?;
    runner.run(py, move |watch| {
        let model = deciding.adjusted(&model);
        let inputs = truth.add_to(tables.add_to(sources.inputs(watch, "Reading pages")))?.for_model(&model);
        let data = labelled(&inputs, watch)?;
        let card = Scorecard::of_model(&model, "the model", &data, min_score, watch.notices())?;
        Ok(card.with_clauses(model.test_clauses(&data, min_score)?).to_json().to_string())
    })
}
