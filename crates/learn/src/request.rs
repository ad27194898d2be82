//! What the user asked of a concept, kept apart from what is fitted to it.
//!
//! A declaration holds both: `covering exact threshold 0.8` may be a person's or the learner's. So a model records in
//! settings what the learner chose, and a declaration that differs from the record is the user's.

use crate::Learner;
use indubi_logic::{Concept, Matching, Name, Program, Value};

/// How the names of the settings start in which a model records the matching and the threshold that were fitted.
pub const FITTED_PREFIX: &str = "fitted_";

#[derive(Clone, Debug)]
pub(crate) struct Request {
    pub name: Name,
    pub arity: usize,
    pub uses: Option<Vec<Name>>,
    pub matching: Option<Matching>,
    pub threshold: Option<f64>,
}

/// What a strategy made of a concept.
pub(crate) struct Fit {
    /// With its strategy, matching and fitted numbers.
    pub concept: Concept,
    /// The matching that the strategy takes when the user asks for none.
    pub default_matching: Matching,
}

impl Request {
    /// The learner's options win over the program's declaration.
    pub fn new(name: &Name, arity: usize, learner: &Learner, program: &Program) -> Self {
        let declared = program.concept(name);
        let fitted_matching = program.setting(&matching_setting(name)).map(Value::text);
        let fitted_matching = fitted_matching.as_deref().unwrap_or(Matching::Strict.name());
        let fitted_threshold = program.setting(&threshold_setting(name)).and_then(Value::as_number).unwrap_or(0.0);
        Self {
            name: name.clone(),
            arity,
            uses: declared.and_then(Concept::uses).map(<[Name]>::to_vec),
            matching: learner.matching.or(declared.map(Concept::matching).filter(|it| it.name() != fitted_matching)),
            threshold: declared.map(Concept::threshold).filter(|&it| it != fitted_threshold),
        }
    }

    /// The concept before anything is fitted.
    pub fn blank(&self) -> Concept {
        Concept::new(self.name.clone(), self.arity)
    }

    /// Whether its `uses` name this.
    pub fn may_use(&self, name: &Name) -> bool {
        self.uses.as_ref().is_some_and(|uses| uses.contains(name))
    }

    pub fn uses_itself(&self) -> bool {
        self.may_use(&self.name)
    }

    /// Whether a setting is the record of an earlier fit of this concept.
    pub fn is_recorded_in(&self, setting: &str) -> bool {
        setting == matching_setting(&self.name) || setting == threshold_setting(&self.name)
    }

    /// Joins what was asked and what was fitted into the model's declaration, and records which is which.
    pub fn declare(&self, fit: Fit, model: &mut Program) {
        let Fit { mut concept, default_matching } = fit;
        if default_matching != Matching::Strict {
            model.set(matching_setting(&self.name), default_matching.name());
        }
        if concept.threshold() != 0.0 {
            model.set(threshold_setting(&self.name), concept.threshold());
        }
        if let Some(threshold) = self.threshold {
            concept = concept.with_threshold(threshold);
        }
        if let Some(uses) = &self.uses {
            concept = concept.with_uses(uses.iter().cloned());
        }
        model.declare_concept(concept);
    }
}

impl From<Concept> for Fit {
    /// For a strategy that only ever matches strictly.
    fn from(concept: Concept) -> Self {
        Self { concept, default_matching: Matching::Strict }
    }
}

fn matching_setting(concept: &str) -> String {
    format!("{FITTED_PREFIX}matching_of_{concept}")
}

fn threshold_setting(concept: &str) -> String {
    format!("{FITTED_PREFIX}threshold_of_{concept}")
}
