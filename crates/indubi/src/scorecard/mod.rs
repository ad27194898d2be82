//! An evaluation with its method and its caveats, as `indubi evaluate` gives it.

mod json;
mod split;

pub use split::{Folds, Split, TestSet};

use crate::text::counted;
use crate::{ClauseScore, Data, Error, Evaluation, Fold, Grouping, LABEL, Model, Notices, Scores, Trained, Trainer};
use indubi_learn::StopReason;
use std::sync::atomic::{AtomicUsize, Ordering};

/// How a model or a learner fared, how that was found out, and what it does not show.
///
/// ```
/// use indubi::{Data, Notices, Scorecard, Split, Trainer};
///
/// let data = Data::from(indubi_samples::letters(6, 1997));
/// let Split::Folds(folds) = data.split(Some(2), None, 0)? else { unreachable!("only a task has a test set") };
/// let card = Scorecard::of_folds(&Trainer::default(), &data, &folds, 0.0, &Notices::default(), |it| it.into_model())?;
/// assert!(card.method().starts_with("Cross-validation of 6 pages"));
/// assert!(card.to_json()["concepts"]["label"]["accuracy"].as_f64() > Some(0.5));
/// # Ok::<(), indubi::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Scorecard {
    method: String,
    evaluation: Evaluation,
    /// What is wrong with the test as a whole.
    caveat: Option<&'static str>,
    by_clause: Option<Vec<ClauseScore>>,
}

impl Scorecard {
    /// Tests a model, which goes by this name, on all the data. A score under `min_score` gives no value.
    pub fn of_model(model: &Model, name: &str, data: &Data, min_score: f64, notices: &Notices) -> Result<Self, Error> {
        Ok(Self::new(format!("Test of {name} on {}", data.size()), model.test(data, min_score)?, notices))
    }

    /// Cross-validates a trainer. `adjust` sees each fold's model before its test.
    pub fn of_folds(
        trainer: &Trainer,
        data: &Data,
        folds: &Folds,
        min_score: f64,
        notices: &Notices,
        adjust: impl Fn(Trained) -> Model + Sync,
    ) -> Result<Self, Error> {
        let trainer = match folds.grouping {
            // A class that is only ever tested cannot be learned.
            Some(Grouping::Class) if trainer.concept().is_none() => &trainer.clone().with_concept(LABEL),
            _ => trainer,
        };
        let (count, out_of_time) = (folds.count(), AtomicUsize::new(0));
        let evaluation = trainer.cross_validate_with(data, &folds.numbers, min_score, |trained| {
            out_of_time.fetch_add(usize::from(trained.stop_reason() == StopReason::TimeLimit), Ordering::Relaxed);
            adjust(trained)
        })?;
        if let stopped @ 1.. = out_of_time.into_inner() {
            notices.warn(format!("learning stopped at the time limit in {stopped} of {count} folds"));
        }
        let method = format!("Cross-validation of {} in {count} folds{}", data.size(), folds.manner());
        Ok(Self::new(method, evaluation, notices))
    }

    /// Tests a model on a test set, without the pages that it was learned from.
    pub fn of_test(
        model: &Model,
        learned_from: &Data,
        test: TestSet,
        min_score: f64,
        notices: &Notices,
    ) -> Result<Self, Error> {
        let whose = if test.is_of_task { "the task's test set of " } else { "" };
        let Unseen { data, caveat } = Unseen::of(test.data, learned_from, notices);
        let method = format!("Learned from {}, tested on {whose}{}", learned_from.size(), data.size());
        Ok(Self { caveat, ..Self::new(method, model.test(&data, min_score)?, notices) })
    }

    fn new(method: String, evaluation: Evaluation, notices: &Notices) -> Self {
        for (concept, scores) in evaluation.concepts().filter(|(_, scores)| scores.cut_short() > 0) {
            let decisions = counted(scores.cut_short(), "decision");
            notices.warn(format!("matching met its budget of steps in {decisions} on `{concept}`"));
        }
        Self { method, evaluation, caveat: None, by_clause: None }
    }

    /// Adds how each clause fared, as [`Model::test_clauses`] gives it.
    pub fn with_clauses(self, scores: Vec<ClauseScore>) -> Self {
        Self { by_clause: Some(scores), ..self }
    }

    /// How it was tested, in words.
    pub fn method(&self) -> &str {
        &self.method
    }

    /// The figures.
    pub fn evaluation(&self) -> &Evaluation {
        &self.evaluation
    }

    /// How each clause fared, if that was added.
    pub fn by_clause(&self) -> Option<&[ClauseScore]> {
        self.by_clause.as_deref()
    }

    /// The mean over the folds of a model's size, such as [`Fold::clauses`].
    pub fn mean(&self, size: fn(&Fold) -> usize) -> f64 {
        let folds = self.evaluation.folds();
        folds.iter().map(size).sum::<usize>() as f64 / folds.len().max(1) as f64
    }

    /// The reasons why a concept's figures say less than they seem to.
    pub fn caveats(&self, scores: &Scores) -> Vec<&'static str> {
        let confusion = scores.confusion();
        let of_figures = if confusion.baseline_accuracy() == 1.0 {
            Some("All examples have the same value, so these figures mean nothing; add examples of another.")
        } else if self.evaluation.folds().iter().all(|fold| fold.clauses() == 0) {
            Some("The model has no clause and only guesses, so these figures mean nothing.")
        } else {
            (confusion.accuracy() <= confusion.baseline_accuracy())
                .then_some("The model is no more accurate than always guessing the commonest value.")
        };
        self.caveat.into_iter().chain(of_figures).collect()
    }
}

/// A test without the pages that were learned from. Where that would leave nothing, it stays whole and gets a caveat.
struct Unseen {
    data: Data,
    caveat: Option<&'static str>,
}

impl Unseen {
    fn of(test: Data, learned_from: &Data, notices: &Notices) -> Self {
        let (seen, all) = (test.shared_with(learned_from), test.len());
        if let Data::Pages(pages) = &test
            && !seen.is_empty()
        {
            let others = pages.iter().enumerate().filter(|(at, _)| !seen.contains(at));
            let others = Data::Pages(others.map(|(_, page)| page.clone()).collect());
            if !others.counts().is_empty() {
                notices.warn(format!("{} of {all} test pages were also learned from, and are left out", seen.len()));
                return Self { data: others, caveat: None };
            }
        }
        // A row of a table may well equal another's, so only a test that is all seen says that it is the same data.
        let is_seen = !seen.is_empty() && (seen.len() == all || matches!(test, Data::Pages(_)));
        let caveat = "The model has learned from what it is tested on, so these figures mean nothing for new data.";
        Self { data: test, caveat: is_seen.then_some(caveat) }
    }
}
