use crate::trainer::part;
use crate::{Answers, Data, Error, Model};
use indubi_classify::Decision;
use indubi_evaluate::{Calibration, Confusion, LabelCounts};
use indubi_layout::Page;
use indubi_logic::{Name, Strategy, Value};
use rayon::prelude::*;
use serde::Serialize;
use std::collections::{BTreeMap, HashSet};

type ByConcept = BTreeMap<Name, Scores>;

/// How models fared on labelled data: in all, and a fold at a time.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Evaluation {
    scores: ByConcept,
    folds: Vec<Fold>,
}

/// How the decisions on one concept fared.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Scores {
    confusion: Confusion,
    #[serde(skip_serializing_if = "is_unjudged")]
    calibration: Calibration,
    is_boolean: bool,
    cut_short: usize,
}

/// One model and its test.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Fold {
    clauses: usize,
    literals: usize,
    scores: ByConcept,
}

/// Holds decisions against the truth.
struct Judge<'a> {
    model: Option<&'a Model>,
    /// Those that count.
    concepts: &'a [Name],
    min_score: f64,
}

impl Model {
    /// Tests it on labelled data. A decision whose score is under `min_score` counts as no value.
    pub fn test(&self, data: &Data, min_score: f64) -> Result<Evaluation, Error> {
        Evaluation::of(Some(self), data, |_| true, &self.tested_concepts(data)?, min_score)
    }

    /// The concepts that it decides and the data has answers for. It is an error if the two do not fit.
    pub(crate) fn tested_concepts(&self, data: &Data) -> Result<Vec<Name>, Error> {
        let (decided, asked) = (self.concept_names(), data.counts().into_keys().collect::<Vec<_>>());
        let shared: Vec<Name> = asked.iter().filter(|concept| decided.contains(concept)).cloned().collect();
        match data {
            _ if asked.is_empty() => return Err(Error::NoLabels),
            _ if shared.is_empty() => return Err(Error::OtherConcepts { decided, asked }),
            Data::Pages(pages) => _ = self.check_pages(pages)?,
            Data::Examples(_) => {}
        }
        Ok(shared)
    }
}

impl Evaluation {
    /// Tests a model on the items that `is_tested` picks. What it does not decide counts as given no value.
    pub(crate) fn of(
        model: Option<&Model>,
        data: &Data,
        is_tested: impl Fn(usize) -> bool,
        concepts: &[Name],
        min_score: f64,
    ) -> Result<Self, Error> {
        let judge = Judge { model, concepts, min_score };
        let scores = match data {
            Data::Pages(pages) => {
                let labeller = model.map(Model::labeller).transpose()?;
                sum_over(&part(pages, is_tested), |page, scores| {
                    let decisions = labeller.as_ref().map(|it| it.decide(page)).transpose()?;
                    judge.add_page(page, decisions, scores);
                    Ok(())
                })?
            }
            Data::Examples(examples) => {
                let classifier = model.map(|model| model.classifier(examples)).transpose()?;
                sum_over(&examples.parts(is_tested), |part, scores| {
                    let example = examples.example_of(part);
                    let decisions = classifier.as_ref().map(|it| it.decide(&example)).transpose()?;
                    let truths = example.heads().iter().map(|head| (&**head.descriptor(), head.value().cloned()));
                    judge.add(truths, decisions.into_iter().flatten(), scores);
                    Ok(())
                })?
            }
        };
        let (clauses, literals) = model.map_or((0, 0), |model| (model.program().clauses().len(), model.literals()));
        Ok(Self { folds: vec![Fold { clauses, literals, scores: scores.clone() }], scores })
    }

    pub(crate) fn merged(mut self, other: Self) -> Self {
        self.scores = merged(self.scores, other.scores);
        self.folds.extend(other.folds);
        self
    }

    /// Each concept with its scores over all folds, by name.
    pub fn concepts(&self) -> impl Iterator<Item = (&str, &Scores)> {
        self.scores.iter().map(|(concept, scores)| (&**concept, scores))
    }

    /// The scores of one concept over all folds.
    pub fn scores(&self, concept: &str) -> Option<&Scores> {
        self.scores.get(concept)
    }

    /// The folds in order of their numbers. The test of a given model has one.
    pub fn folds(&self) -> &[Fold] {
        &self.folds
    }
}

impl Judge<'_> {
    /// Adds the heads of one example, given with their concepts and their true values.
    fn add<'t>(
        &self,
        truths: impl Iterator<Item = (&'t str, Option<Value>)>,
        decisions: impl Iterator<Item = Decision>,
        scores: &mut ByConcept,
    ) {
        let mut decisions = decisions.peekable();
        for (head, (concept, truth)) in truths.enumerate() {
            let decision = decisions.next_if(|decision| decision.head() == head);
            self.add_head(concept, truth, decision, scores);
        }
    }

    /// What the page states and the model was not asked, such as a link between far blocks, counts as missed.
    fn add_page(&self, page: &Page, decisions: Option<Answers<Decision>>, scores: &mut ByConcept) {
        let (truth, mut asked) = (page.truth(), HashSet::new());
        for (question, decision) in decisions.into_iter().flat_map(Answers::into_questions) {
            asked.insert(question);
            self.add_head(question.target().name(), truth.to(question), Some(decision), scores);
        }
        for (question, truth) in truth.stated().filter(|(question, _)| !asked.contains(question)) {
            self.add_head(question.target().name(), Some(truth), None, scores);
        }
    }

    fn add_head(&self, concept: &str, truth: Option<Value>, decision: Option<Decision>, scores: &mut ByConcept) {
        if let Some((concept, truth)) = self.concepts.iter().find(|name| &***name == concept).zip(truth) {
            let declared = self.model.and_then(|model| model.program().concept(concept));
            let is_probability = declared.is_some_and(|it| it.strategy() == Strategy::Weighted);
            scores.entry(concept.clone()).or_default().add(&truth, decision, is_probability, self.min_score);
        }
    }
}

impl Scores {
    fn add(&mut self, truth: &Value, decision: Option<Decision>, is_probability: bool, min_score: f64) {
        self.is_boolean |= matches!(truth, Value::Bool(_));
        let truth = compared(truth);
        let Some(decision) = decision else { return self.confusion.add(&truth, "") };
        if is_probability {
            self.calibration.add(decision.score(), compared(decision.value()) == truth);
        }
        self.cut_short += usize::from(decision.is_cut_short());
        self.confusion.add(&truth, &compared(decision.abstain_under(min_score).value()));
    }

    /// Truths against decisions. The empty string stands for no label, a reject, or `false`.
    pub fn confusion(&self) -> &Confusion {
        &self.confusion
    }

    /// The values that occur in the [confusion](Self::confusion), each with its counts, and no value last.
    pub fn values(&self) -> Vec<(&str, LabelCounts)> {
        let all = self.confusion.labels().into_iter().chain([""]).map(|value| (value, self.confusion.label(value)));
        all.filter(|(_, counts)| counts.support() + counts.decided() > 0).collect()
    }

    /// One of those as `apply` gives it, where no value is `false` if the concept is a yes or no.
    pub fn spelled<'a>(&self, value: &'a str) -> &'a str {
        if value.is_empty() && self.is_boolean { "false" } else { value }
    }

    /// How well the scores foretold right decisions. Only weighted clauses give probabilities to judge.
    pub fn calibration(&self) -> Option<&Calibration> {
        Some(&self.calibration).filter(|calibration| !is_unjudged(calibration))
    }

    /// Whether the concept's values are `true` and `false`.
    pub fn is_boolean(&self) -> bool {
        self.is_boolean
    }

    /// The decisions for which matching met its budget of steps.
    pub fn cut_short(&self) -> usize {
        self.cut_short
    }
}

impl Fold {
    /// The clauses of its model.
    pub fn clauses(&self) -> usize {
        self.clauses
    }

    /// The literals in the bodies of those clauses.
    pub fn literals(&self) -> usize {
        self.literals
    }

    /// The scores of one concept on this fold.
    pub fn scores(&self, concept: &str) -> Option<&Scores> {
        self.scores.get(concept)
    }
}

/// A value as truths and decisions are compared: by its text, with `false` as no value.
pub(crate) fn compared(value: &Value) -> String {
    if *value == false.into() { String::new() } else { value.text() }
}

fn is_unjudged(calibration: &Calibration) -> bool {
    calibration.total() == 0
}

/// The scores that `test` adds for all the items, or its error on the first that has one.
fn sum_over<T: Sync>(
    items: &[T],
    test: impl Fn(&T, &mut ByConcept) -> Result<(), Error> + Sync,
) -> Result<ByConcept, Error> {
    let add = |sum: Result<ByConcept, Error>, item| sum.and_then(|mut sum| test(item, &mut sum).map(|()| sum));
    let sums: Vec<_> = items.par_iter().fold(|| Ok(ByConcept::new()), add).collect();
    sums.into_iter().try_fold(ByConcept::new(), |all, sum| Ok(merged(all, sum?)))
}

fn merged(mut all: ByConcept, more: ByConcept) -> ByConcept {
    for (concept, more) in more {
        let all = all.entry(concept).or_default();
        all.confusion.merge(&more.confusion);
        all.calibration.merge(&more.calibration);
        all.is_boolean |= more.is_boolean;
        all.cut_short += more.cut_short;
    }
    all
}
