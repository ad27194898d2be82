use super::deciding::Deciding;
use crate::errors::Failure;
use crate::inputs::{Sources, Tables, Truth, labelled};
use crate::model::Model;
use crate::options::Options;
use crate::work::{Runner, Watch};
use indubi::layout::Description;
use indubi::learn::{Criterion, Learner, SeedChoice, StopReason};
use indubi::logic::Strategy;
use indubi::{Data, Inputs, Trained, Trainer, Weights};
use pyo3::buffer::PyBuffer;
use pyo3::prelude::*;
use pyo3::types::PyDict;
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

/// How a model is learned, and how its input is read.
pub struct Learning {
    pub tables: Tables,
    pub truth: Truth,
    pub deciding: Deciding,
    pub seed: u64,
    pub time_limit: Option<Duration>,
    learner: Learner,
    description: Option<Description>,
    concept: Option<String>,
    start: Option<Model>,
}

impl Learning {
    pub fn of(options: &Options<'_>, sources: &Sources) -> PyResult<Self> {
        let (seed, deciding) = (options.whole("seed", 0..=usize::MAX)?.unwrap_or(0) as u64, Deciding::of(options)?);
        let learner = deciding.matching.into_iter().fold(Learner::default().with_seed(seed), Learner::with_matching);
        Ok(Self {
            tables: Tables::of(options)?,
            truth: Truth::of(options, sources)?,
            deciding,
            seed,
            time_limit: options.seconds("time_limit")?,
            learner: with_search(learner, options)?,
            description: options.choice("description", Description::ALL, Description::name)?,
            concept: options.text("concept")?,
            start: options.get("start", "a model")?,
        })
    }

    pub fn inputs(&self, sources: &Sources, watch: &Watch) -> Result<Inputs, Failure> {
        let inputs = self.truth.add_to(self.tables.add_to(sources.inputs(watch, "Reading pages")))?;
        let inputs = inputs.for_description(self.description.unwrap_or_default());
        Ok(self.start.iter().fold(inputs, |inputs, start| inputs.starting_from(&start.0)))
    }

    /// `watcher` hears the share of the work that is done.
    pub fn trainer(
        &self,
        time_limit: Option<Duration>,
        watcher: impl Fn(f64) -> ControlFlow<()> + Send + Sync + 'static,
    ) -> Trainer {
        let learner = time_limit.into_iter().fold(self.learner.clone(), Learner::with_time_limit);
        let trainer = Trainer::new(learner.with_watcher(move |progress| watcher(progress.fraction())));
        let trainer = self.concept.as_deref().into_iter().fold(trainer, Trainer::with_concept);
        let trainer = self.description.into_iter().fold(trainer, Trainer::with_description);
        self.start.iter().fold(trainer, |trainer, start| trainer.starting_from(indubi::Model::clone(&start.0)))
    }

    /// Learns one model from data whose reading began at `started`, which counts towards the time limit.
    pub fn learn(
        &self,
        data: &Data,
        weights: Option<&Weights>,
        started: Instant,
        watch: &Watch,
    ) -> Result<indubi::Model, Failure> {
        let (left, own_watch) = (self.time_limit.map(|limit| limit.saturating_sub(started.elapsed())), watch.clone());
        let trainer =
            self.trainer(left, move |share| own_watch.report("Learning", (100.0 * share) as usize, Some(100)));
        _ = watch.report("Learning", 0, Some(100));
        let trained = weights.map_or_else(|| trainer.learn(data), |weights| trainer.learn_weighted(data, weights))?;
        tell_outcome(&trained, watch);
        Ok(self.deciding.with_threshold(trained.into_model()))
    }
}

fn with_search(mut learner: Learner, options: &Options<'_>) -> PyResult<Learner> {
    type Setter = fn(Learner, usize) -> Learner;
    let counts: [(&str, Setter); 6] = [
        ("max_rules", Learner::with_max_rules),
        ("max_literals", Learner::with_max_literals),
        ("max_variables", Learner::with_max_variables),
        ("beam", Learner::with_beam),
        ("offered", Learner::with_offered),
        ("consistent", Learner::with_consistent),
    ];
    for (name, set) in counts {
        learner = options.count(name)?.into_iter().fold(learner, set);
    }
    learner = options.whole("lookahead", 0..=usize::MAX)?.into_iter().fold(learner, Learner::with_lookahead);
    learner =
        options.choice("strategy", Strategy::ALL, Strategy::name)?.into_iter().fold(learner, Learner::with_strategy);
    let seed_choice = options.choice("seed_choice", SeedChoice::ALL, SeedChoice::name)?;
    let preference = options.choices("prefer", Criterion::ALL, Criterion::name)?;
    let learner = seed_choice.into_iter().fold(learner, Learner::with_seed_choice);
    Ok(preference.into_iter().fold(learner, Learner::with_preference))
}

fn tell_outcome(trained: &Trained, watch: &Watch) {
    trained.methods().iter().for_each(|method| watch.note(format_args!("learned {method}")));
    trained.clashes().iter().for_each(|clash| watch.note(clash));
    if trained.stop_reason() == StopReason::TimeLimit {
        watch.warn("learning stopped at the time limit; this is the best model so far");
    } else if trained.model().program().clauses().is_empty() {
        watch.warn("no clause was learned; each value needs examples, and others that differ from them");
    }
}

#[pyfunction]
pub fn learn(py: Python<'_>, sources: Sources, options: Bound<'_, PyDict>) -> PyResult<Model> {
    run(py, sources, None, options)
}

/// Learns from a plain table with weights for its rows, which are a buffer of floats, and for its classes.
#[pyfunction]
pub fn fit(
    py: Python<'_>,
    sources: Sources,
    of_rows: Option<PyBuffer<f64>>,
    of_classes: Vec<(String, f64)>,
    options: Bound<'_, PyDict>,
) -> PyResult<Model> {
    let weights = of_classes.into_iter().fold(Weights::default(), |all, (class, weight)| all.with_class(class, weight));
    let weights = of_rows.map(|rows| rows.to_vec(py)).transpose()?.into_iter().fold(weights, Weights::with_rows);
    run(py, sources, Some(weights), options)
}

fn run(py: Python<'_>, sources: Sources, weights: Option<Weights>, options: Bound<'_, PyDict>) -> PyResult<Model> {
    let (learning, runner) = Options::read(options, |it| Ok((Learning::of(it, &sources)?, Runner::of(it)?)))?;
    runner.run(py, move |watch| {
        let (started, inputs) = (Instant::now(), learning.inputs(&sources, watch)?);
        let model = learning.learn(&labelled(&inputs, watch)?, weights.as_ref(), started, watch)?;
        Ok(model.as_read_from(&inputs).into())
    })
}
