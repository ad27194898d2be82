use crate::trainer::part;
use crate::{Data, Error, Model};
use indubi_classify::{Classifier, Decision};
use indubi_evaluate::{Calibration, Confusion};
use indubi_layout::{Block, Label, Page};
use indubi_logic::{Example, Name, Strategy, Value};
use rayon::prelude::*;
use std::collections::BTreeMap;

/// How models fared on labelled data: in all, and a fold at a time.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Evaluation {
    scores: BTreeMap<Name, Scores>,
    folds: Vec<Fold>,
}

/// How the decisions on one concept fared.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Scores {
    confusion: Confusion,
    calibration: Calibration,
    is_boolean: bool,
    cut_short: usize,
}

/// One model and its test.
#[derive(Clone, Debug, PartialEq)]
pub struct Fold {
    clauses: usize,
    literals: usize,
    scores: BTreeMap<Name, Scores>,
}

impl Model {
    /// Tests it on labelled data. A decision whose score is under `min_score` counts as no value.
    pub fn test(&self, data: &Data, min_score: f64) -> Result<Evaluation, Error> {
        let (decided, asked) = (self.concept_names(), data.counts().into_keys().collect::<Vec<_>>());
        let shared: Vec<Name> = asked.iter().filter(|concept| decided.contains(concept)).cloned().collect();
        match data {
            _ if asked.is_empty() => return Err(Error::NoLabels),
            _ if shared.is_empty() => return Err(Error::OtherConcepts { decided, asked }),
            Data::Pages(pages) => _ = self.check_pages(pages)?,
            Data::Examples(_) => {}
        }
        Evaluation::of(Some(self), data, |_| true, &shared, min_score)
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
        let is_weighted = |concept: &str| {
            model
                .and_then(|model| model.program().concept(concept))
                .is_some_and(|it| it.strategy() == Strategy::Weighted)
        };
        let score = |truths: &mut dyn Iterator<Item = (&str, Option<Value>)>, decisions: Vec<Decision>| {
            let (mut scores, mut decisions) = (BTreeMap::<Name, Scores>::new(), decisions.into_iter().peekable());
            for (head, (concept, truth)) in truths.enumerate() {
                let decision = decisions.next_if(|decision| decision.head() == head);
                if let Some((concept, truth)) = concepts.iter().find(|name| &***name == concept).zip(truth) {
                    scores.entry(concept.clone()).or_default().add(&truth, decision, is_weighted(concept), min_score);
                }
            }
            scores
        };
        let tests: Vec<Result<_, Error>> = match data {
            Data::Pages(pages) => {
                let labeller = model.map(Model::labeller).transpose()?;
                let test = |page: &Page| {
                    let decisions = labeller.iter().map(|it| it.classifier().decide(&it.describe(page))).next();
                    Ok(score(&mut truths(page), decisions.transpose()?.unwrap_or_default()))
                };
                part(pages, is_tested).into_par_iter().map(test).collect()
            }
            Data::Examples(examples) => {
                let classifier: Option<Classifier> = model.map(|model| model.classifier(examples)).transpose()?;
                let test = |example: &Example| {
                    let decisions = classifier.as_ref().map(|it| it.decide(example)).transpose()?.unwrap_or_default();
                    let heads = example.heads().iter();
                    Ok(score(&mut heads.map(|head| (&**head.descriptor(), head.value().cloned())), decisions))
                };
                examples.part(is_tested).par_iter().map(|example| test(example)).collect()
            }
        };
        let mut scores = BTreeMap::new();
        for test in tests {
            merge(&mut scores, &test?);
        }
        let (clauses, literals) = model.map_or((0, 0), |model| (model.program().clauses().len(), model.literals()));
        Ok(Self { folds: vec![Fold { clauses, literals, scores: scores.clone() }], scores })
    }

    pub(crate) fn merged(mut self, other: Self) -> Self {
        merge(&mut self.scores, &other.scores);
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

impl Scores {
    fn add(&mut self, truth: &Value, decision: Option<Decision>, is_probability: bool, min_score: f64) {
        let name = |value: &Value| if *value == false.into() { String::new() } else { value.text() };
        self.is_boolean |= matches!(truth, Value::Bool(_));
        let truth = name(truth);
        let Some(decision) = decision else { return self.confusion.add(&truth, "") };
        if is_probability {
            self.calibration.add(decision.score(), name(decision.value()) == truth);
        }
        self.cut_short += usize::from(decision.is_cut_short());
        self.confusion.add(&truth, &name(decision.abstain_under(min_score).value()));
    }

    /// Truths against decisions. The empty string stands for no label, a reject, or `false`.
    pub fn confusion(&self) -> &Confusion {
        &self.confusion
    }

    /// How well the scores foretold right decisions. Only weighted clauses give probabilities to judge.
    pub fn calibration(&self) -> Option<&Calibration> {
        Some(&self.calibration).filter(|calibration| calibration.total() > 0)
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

/// The true value of each head of a described page, where it has one.
fn truths(page: &Page) -> impl Iterator<Item = (&str, Option<Value>)> {
    let value = |label: &Label| (*label != Label::Unjudged).then(|| Value::from(label.as_str()));
    let is_labelled = page.is_labelled();
    let labels = page.blocks().iter().map(Block::label).map(move |label| value(label).filter(|_| is_labelled));
    [(crate::CLASS, value(page.class()))].into_iter().chain(labels.map(|label| (crate::LABEL, label)))
}

fn merge(all: &mut BTreeMap<Name, Scores>, more: &BTreeMap<Name, Scores>) {
    for (concept, more) in more {
        let all = all.entry(concept.clone()).or_default();
        all.confusion.merge(&more.confusion);
        all.calibration.merge(&more.calibration);
        all.is_boolean |= more.is_boolean;
        all.cut_short += more.cut_short;
    }
}
