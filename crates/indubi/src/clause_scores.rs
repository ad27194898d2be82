//! How each clause of a model fares on labelled data.

use crate::evaluation::compared;
use crate::{Data, Error, Model};
use indubi_classify::{Classifier, Coverage, Workspace};
use indubi_facts::Facts;
use indubi_logic::{Clause, Name, Value};
use rayon::prelude::*;
use std::collections::HashMap;

/// One clause with its counts on the data that it was tested on. Only judged heads count.
#[derive(Clone, Debug, PartialEq)]
pub struct ClauseScore {
    name: Name,
    clause: Clause,
    covered: Hits,
    led: Hits,
    /// All the heads of its concept.
    judged: Hits,
}

/// Some heads, and how many of them have a clause's value.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Hits {
    all: usize,
    right: usize,
}

/// A judged head, with what the model made of it.
struct Trial {
    /// A position among the concepts that are tested.
    concept: usize,
    truth: String,
    /// The positions of the clauses that cover it.
    covering: Vec<usize>,
    /// That of the one that weighed most in its decision.
    leading: Option<usize>,
}

/// What a test leaves out.
struct Test {
    concepts: Vec<Name>,
    min_score: f64,
}

impl Model {
    /// Tests each clause on labelled data, in the model's order. No clause leads a decision whose score is under
    /// `min_score`.
    ///
    /// ```
    /// use indubi::logic::Program;
    ///
    /// let model = indubi::Model::parse("big(X) :- size(X) > 5.")?;
    /// let facts = Program::parse_facts("big(a), big(b) = false :- size(a) = 9, size(b) = 6.")?;
    /// let scores = model.test_clauses(&facts.into(), 0.0)?;
    /// assert_eq!((scores[0].name(), scores[0].right(), scores[0].wrong()), ("big_1", 1, 1));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn test_clauses(&self, data: &Data, min_score: f64) -> Result<Vec<ClauseScore>, Error> {
        let test = Test { concepts: self.tested_concepts(data)?, min_score };
        match data {
            Data::Pages(pages) => {
                let labeller = self.labeller()?;
                let trials = pages.par_iter().map(|page| {
                    let (truth, found) = (page.truth(), labeller.cover(page)?.into_questions());
                    Ok(found
                        .filter_map(|(asked, it)| test.trial(asked.target().name(), &truth.to(asked)?, &it))
                        .collect())
                });
                test.scores(self, labeller.classifier(), trials.collect())
            }
            Data::Examples(examples) => {
                let classifier = self.classifier(examples)?;
                let all = (0..examples.iter().len()).into_par_iter().filter_map(|position| examples.get(position));
                let trials = all.map(|example| {
                    let mut facts = Facts::new(classifier.schema(), &example).map_err(indubi_classify::Error::from)?;
                    let found = classifier.cover_facts(&mut facts, &mut Workspace::default())?;
                    let trial = |coverage: &Coverage| {
                        let head = example.heads().get(coverage.decision().head())?;
                        test.trial(head.descriptor(), head.value()?, coverage)
                    };
                    Ok(found.iter().filter_map(trial).collect())
                });
                test.scores(self, &classifier, trials.collect())
            }
        }
    }
}

impl Test {
    fn position_of(&self, concept: &str) -> Option<usize> {
        self.concepts.iter().position(|tested| &**tested == concept)
    }

    /// `None` if the concept is not tested.
    fn trial(&self, concept: &str, truth: &Value, coverage: &Coverage) -> Option<Trial> {
        Some(Trial {
            concept: self.position_of(concept)?,
            truth: compared(truth),
            covering: coverage.clauses().to_vec(),
            leading: coverage.decision().clone().abstain_under(self.min_score).clause(),
        })
    }

    /// Adds up the trials of all examples, or gives the error of the first that has one.
    fn scores(
        &self,
        model: &Model,
        classifier: &Classifier,
        by_example: Vec<Result<Vec<Trial>, Error>>,
    ) -> Result<Vec<ClauseScore>, Error> {
        let clauses = model.program().clauses();
        let values: Vec<String> = clauses.iter().map(|clause| compared(clause.value())).collect();
        let (mut covered, mut led) = (vec![Hits::default(); clauses.len()], vec![Hits::default(); clauses.len()]);
        let mut heads_by_truth = vec![HashMap::<String, usize>::new(); self.concepts.len()];
        for trials in by_example {
            for Trial { concept, truth, covering, leading } in trials? {
                covering.into_iter().for_each(|at| covered[at].add(values[at] == truth));
                leading.into_iter().for_each(|at| led[at].add(values[at] == truth));
                *heads_by_truth[concept].entry(truth).or_default() += 1;
            }
        }
        let score = |(at, clause): (usize, &Clause)| {
            let heads = self.position_of(clause.head().descriptor()).map(|concept| &heads_by_truth[concept]);
            let judged = heads.map_or_else(Hits::default, |heads| Hits {
                all: heads.values().sum(),
                right: heads.get(&values[at]).copied().unwrap_or(0),
            });
            let name = classifier.clause_name(at).cloned().unwrap_or_default();
            ClauseScore { name, clause: clause.clone(), covered: covered[at], led: led[at], judged }
        };
        Ok(clauses.iter().enumerate().map(score).collect())
    }
}

impl Hits {
    fn add(&mut self, is_right: bool) {
        self.all += 1;
        self.right += usize::from(is_right);
    }
}

impl ClauseScore {
    /// The clause's name, as decisions and explanations give it.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The clause, with the counts that it was learned with.
    pub fn clause(&self) -> &Clause {
        &self.clause
    }

    /// The text of its body, on one line.
    pub fn body(&self) -> String {
        self.clause.body().iter().map(ToString::to_string).collect::<Vec<_>>().join(", ")
    }

    /// The heads that it covers and that have its value. As in learning, only a strict match covers.
    pub fn right(&self) -> usize {
        self.covered.right
    }

    /// The heads that it covers and that have another.
    pub fn wrong(&self) -> usize {
        self.covered.all - self.covered.right
    }

    /// The decisions in which it weighed most. A flexible clause may lead one whose head it does not cover.
    pub fn led(&self) -> usize {
        self.led.all
    }

    /// How many of those were right.
    pub fn led_right(&self) -> usize {
        self.led.right
    }

    /// The share of its concept's heads that have its value; `None` if the data has no answers for that concept.
    pub fn base_rate(&self) -> Option<f64> {
        (self.judged.all > 0).then(|| self.judged.right as f64 / self.judged.all as f64)
    }

    /// Whether it is wrong more often than right. A clause of negative weight is meant to be, and never counts as such.
    pub fn is_mostly_wrong(&self) -> bool {
        self.wrong() > self.right() && self.clause.weight().is_none_or(|weight| weight >= 0.0)
    }
}
