use super::reading::{pages, require_pages};
use crate::errors::Failure;
use crate::inputs::{OnError, Sources, Tables, note_skipped};
use crate::model::Model;
use crate::options::Options;
use crate::pages::Pages;
use crate::table::Table;
use crate::work::{Runner, Watch};
use indubi::classify::Classifier;
use indubi::layout::Page;
use indubi::logic::Matching;
use indubi::{Examples, Inputs, Labeller, RowTable, Subject};
use pyo3::prelude::*;
use pyo3::types::{PyByteArray, PyDict};
use std::borrow::Cow;

/// How a model decides, in place of its own way.
pub struct Deciding {
    pub matching: Option<Matching>,
    threshold: Option<f64>,
}

impl Deciding {
    pub fn of(options: &Options<'_>) -> PyResult<Self> {
        let all = [Matching::Strict, Matching::Exact, Matching::Heuristic];
        Ok(Self { matching: options.choice("matching", &all, Matching::name)?, threshold: options.share("threshold")? })
    }

    /// For a model just learned, whose learner has already heeded the matching.
    pub fn with_threshold(&self, model: indubi::Model) -> indubi::Model {
        self.threshold.into_iter().fold(model, indubi::Model::with_threshold)
    }

    pub fn adjusted<'a>(&self, model: &'a Model) -> Cow<'a, indubi::Model> {
        if self.matching.is_none() && self.threshold.is_none() {
            return Cow::Borrowed(&model.0);
        }
        let model = self.matching.into_iter().fold(indubi::Model::clone(&model.0), indubi::Model::with_matching);
        Cow::Owned(self.with_threshold(model))
    }
}

/// What every job that runs a model over some input is told.
struct Applying {
    model: Model,
    sources: Sources,
    tables: Tables,
    deciding: Deciding,
    budget: Option<u64>,
    on_error: OnError,
}

impl Applying {
    fn of(model: Model, sources: Sources, options: &Options<'_>) -> PyResult<Self> {
        let (tables, deciding, on_error) = (Tables::of(options)?, Deciding::of(options)?, OnError::of(options)?);
        let budget = options.count("budget")?.map(|steps| steps as u64);
        Ok(Self { model, sources, tables, deciding, budget, on_error })
    }

    fn inputs(&self, watch: &Watch) -> Inputs {
        self.tables.add_to(self.sources.inputs(watch, "Deciding pages")).for_model(&self.model.0)
    }

    fn labeller(&self, inputs: &Inputs) -> Result<Labeller, Failure> {
        Ok(self.budget.into_iter().fold(inputs.labeller(&self.deciding.adjusted(&self.model))?, Labeller::with_budget))
    }

    fn examples(&self, inputs: &Inputs, watch: &Watch) -> Result<Examples, Failure> {
        let (examples, errors) = inputs.examples();
        // Without any example there is nothing to go on with.
        let on_error = if examples.iter().len() == 0 { OnError::Raise } else { self.on_error };
        errors.into_iter().try_for_each(|error| on_error.screen::<()>(Err(error), watch).map(drop))?;
        note_skipped(&examples, watch);
        Ok(examples)
    }

    /// Gives `sink` what `work` makes of each page or example, in order.
    fn each<R: Send>(
        &self,
        watch: &Watch,
        work: impl Fn(&Subject<'_>) -> Result<R, indubi::Error> + Sync,
        mut sink: impl FnMut(R),
    ) -> Result<(), Failure> {
        let inputs = self.inputs(watch);
        let mut deliver = |result| self.on_error.screen(result, watch).map(|it| it.into_iter().for_each(&mut sink));
        if inputs.are_pages() {
            let labeller = self.labeller(&inputs)?;
            return inputs.map_pages(&|page: Page| work(&Subject::page(&page, &labeller))).try_for_each(deliver);
        }
        let examples = self.examples(&inputs, watch)?;
        let total = examples.iter().len();
        if total == 0 {
            return Ok(());
        }
        let classifier = self.deciding.adjusted(&self.model).classifier(&examples)?;
        let classifier = self.budget.into_iter().fold(classifier, Classifier::with_budget);
        for (result, done) in examples.map_subjects(&classifier, &work).zip(1..) {
            deliver(result)?;
            if watch.report("Deciding examples", done, Some(total)).is_break() {
                break;
            }
        }
        Ok(())
    }
}

/// The rows of `indubi apply`.
#[pyfunction]
pub fn apply(py: Python<'_>, model: Model, sources: Sources, options: Bound<'_, PyDict>) -> PyResult<Table> {
    let (applying, min_score, with_text, runner) = Options::read(options, |it| {
        let min_score = it.share("min_score")?.unwrap_or(0.0);
        Ok((Applying::of(model, sources, it)?, min_score, it.flag("with_text")?, Runner::of(it)?))
    })?;
    runner.run(py, move |watch| {
        if with_text {
            require_pages(&applying.inputs(watch))?;
        }
        let work = |subject: &Subject<'_>| {
            let rows = subject.rows(min_score)?.into_iter();
            Ok(rows.map(|row| if with_text { subject.with_content(row) } else { row }).collect::<RowTable>())
        };
        let mut all = RowTable::default();
        applying.each(watch, work, |rows| all.append(&rows))?;
        if let count @ 1.. = all.cut_short() {
            watch.warn(format_args!("matching met its budget of steps in {count} of the rows; raise `budget`"));
        }
        Ok(all.into_frame("decisions", with_text).map_err(Failure::of_input)?.into())
    })
}

/// The pages with what the model decides of them.
#[pyfunction]
pub fn label(py: Python<'_>, model: Model, sources: Sources, options: Bound<'_, PyDict>) -> PyResult<Pages> {
    let (applying, min_score, runner) = Options::read(options, |it| {
        Ok((Applying::of(model, sources, it)?, it.share("min_score")?.unwrap_or(0.0), Runner::of(it)?))
    })?;
    runner.run(py, move |watch| {
        let inputs = applying.inputs(watch);
        require_pages(&inputs)?;
        let labeller = applying.labeller(&inputs)?;
        let work = |page: Page| Ok(labeller.decide(&page)?.abstain_under(min_score).label(page));
        pages(&inputs, &work, applying.on_error, watch)
    })
}

/// One decision's reasons.
#[derive(IntoPyObject)]
pub struct Reasons {
    text: String,
    json: String,
}

#[pyfunction]
pub fn explain(py: Python<'_>, model: Model, sources: Sources, options: Bound<'_, PyDict>) -> PyResult<Vec<Reasons>> {
    let (applying, source, object, runner) = Options::read(options, |it| {
        Ok((Applying::of(model, sources, it)?, it.text("source")?, it.text("object")?, Runner::of(it)?))
    })?;
    runner.run(py, move |watch| {
        let reasons = |it: &indubi::Explained| Reasons {
            text: it.lines(object.is_some()).join("\n"),
            json: it.to_json(&applying.model.0).to_string(),
        };
        let work = |subject: &Subject<'_>| {
            Ok(subject.explain(source.as_deref(), object.as_deref())?.iter().map(reasons).collect::<Vec<_>>())
        };
        let mut all = Vec::new();
        applying.each(watch, work, |more| all.extend(more))?;
        if all.is_empty() && (source.is_some() || object.is_some()) {
            return Err(Failure::of_input("no decision has this source and object; `apply` lists them"));
        }
        Ok(all)
    })
}

/// The probability of each class in each row of a plain table, as the bytes of floats.
#[pyfunction]
pub fn probabilities<'py>(
    py: Python<'py>,
    model: Model,
    sources: Sources,
    classes: Vec<String>,
    options: Bound<'_, PyDict>,
) -> PyResult<Bound<'py, PyByteArray>> {
    let (applying, runner) = Options::read(options, |it| Ok((Applying::of(model, sources, it)?, Runner::of(it)?)))?;
    let all = runner.run(py, move |watch| {
        let examples = applying.examples(&applying.inputs(watch), watch)?;
        let classes: Vec<&str> = classes.iter().map(String::as_str).collect();
        Ok(applying.deciding.adjusted(&applying.model).probabilities(&examples, &classes)?)
    })?;
    PyByteArray::new_with(py, size_of_val(&all[..]), |bytes| {
        bytes.as_chunks_mut().0.iter_mut().zip(&all).for_each(|(cell, probability)| *cell = probability.to_ne_bytes());
        Ok(())
    })
}
