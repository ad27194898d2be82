//! The counts and scores of one concept, over all the input.

use super::verdict::Verdict;
use crate::view::DOUBTFUL;
use indubi::CLASS;
use indubi::evaluate::Confusion;
use serde_json::{Value, json};
use std::collections::BTreeMap;

#[derive(Default)]
pub(super) struct Tally {
    /// How often each value was decided.
    decided: BTreeMap<String, usize>,
    /// How often of those with doubt.
    doubtful: BTreeMap<String, usize>,
    confusion: Confusion,
    has_truth: bool,
    is_boolean: bool,
}

impl Tally {
    pub fn add(&mut self, verdict: &Verdict<'_>) {
        *self.decided.entry(verdict.value.clone()).or_default() += 1;
        if verdict.certainty < DOUBTFUL {
            *self.doubtful.entry(verdict.value.clone()).or_default() += 1;
        }
        if let Some(truth) = &verdict.truth {
            self.confusion.add(truth, &verdict.value);
            // An empty class means "no class" only if some page has one.
            self.has_truth |= verdict.concept != CLASS || verdict.is_boolean || !truth.is_empty();
        }
        self.is_boolean |= verdict.is_boolean;
    }

    pub fn has_truth(&self) -> bool {
        self.has_truth
    }

    pub fn view(&self, concept: &str) -> Value {
        json!({
            "concept": concept,
            "isBoolean": self.is_boolean,
            "decided": Vec::from_iter(&self.decided),
            "doubtful": Vec::from_iter(&self.doubtful),
            "scores": self.has_truth.then(|| scores(&self.confusion)),
        })
    }
}

fn scores(confusion: &Confusion) -> Value {
    let row = |label: &str| {
        let counts = confusion.label(label);
        let [precision, recall, f1] = [counts.precision(), counts.recall(), counts.f1()];
        json!({ "label": label, "support": counts.support(), "precision": precision, "recall": recall, "f1": f1 })
    };
    let common = confusion.common_macro_f1().map(|f1| json!({ "macroF1": f1, "examples": Confusion::COMMON }));
    json!({
        "total": confusion.total(),
        "errors": confusion.errors(),
        "macroF1": confusion.macro_f1(),
        "common": common.filter(|_| confusion.common_labels() != confusion.labels_with(1)),
        "baseline": confusion.baseline_accuracy(),
        "rows": confusion.labels().into_iter().map(row).collect::<Value>(),
        "cells": confusion.cells().collect::<Vec<_>>(),
    })
}
