//! A scorecard as data.

use super::Scorecard;
use crate::{ClauseScore, Evaluation, Fold, Scores};
use indubi_evaluate::Calibration;
use serde_json::{Value, json};

impl Scorecard {
    /// All of it, as `indubi evaluate --format json` gives it.
    pub fn to_json(&self) -> Value {
        let evaluation = &self.evaluation;
        let concepts =
            evaluation.concepts().map(|(name, it)| (name, of_concept(evaluation, name, it, &self.caveats(it))));
        let mut all = json!({
            "method": self.method,
            "folds": evaluation.folds().len(),
            "clauses": self.mean(Fold::clauses),
            "literals": self.mean(Fold::literals),
            "concepts": Value::from_iter(concepts),
        });
        if let Some(scores) = &self.by_clause {
            all["by_clause"] = of_clauses(scores);
        }
        all
    }
}

fn of_concept(evaluation: &Evaluation, concept: &str, scores: &Scores, caveats: &[&str]) -> Value {
    let confusion = scores.confusion();
    let values = scores.values().into_iter().map(|(value, it)| {
        json!({
            "value": scores.spelled(value),
            "examples": it.support(),
            "decided": it.decided(),
            "right": it.right(),
            "precision": it.precision(),
            "recall": it.recall(),
            "f1": it.f1(),
        })
    });
    let cells = confusion.cells().map(
        |(truth, decided, count)| json!({"true": scores.spelled(truth), "decided": scores.spelled(decided), "count": count}),
    );
    let errors = evaluation.folds().iter().map(|fold| fold.scores(concept).map_or(0, |it| it.confusion().errors()));
    json!({
        "examples": confusion.total(),
        "accuracy": confusion.accuracy(),
        "macro_f1": confusion.macro_f1(),
        "common_macro_f1": confusion.common_macro_f1(),
        "common_values": confusion.common_labels(),
        "commonest_value": confusion.commonest().map(|value| scores.spelled(value)),
        "baseline_accuracy": confusion.baseline_accuracy(),
        "caveats": caveats,
        "errors": confusion.errors(),
        "omissions": confusion.omissions(),
        "commissions": confusion.commissions(),
        "calibration_error": scores.calibration().map(Calibration::expected_error),
        "errors_by_fold": Value::from_iter(errors),
        "values": Value::from_iter(values),
        "confusion": Value::from_iter(cells),
    })
}

fn of_clauses(scores: &[ClauseScore]) -> Value {
    let object = |it: &ClauseScore| {
        let (was_right, was_wrong) = it.clause().counts().unzip();
        json!({
            "concept": &**it.clause().head().descriptor(),
            "rule": it.name(),
            "value": it.clause().value().text(),
            "body": it.body(),
            "learned_right": was_right,
            "learned_wrong": was_wrong,
            "right": it.right(),
            "wrong": it.wrong(),
            "mostly_wrong": it.is_mostly_wrong(),
            "base_rate": it.base_rate(),
            "led": it.led(),
            "led_right": it.led_right(),
        })
    };
    scores.iter().map(object).collect()
}
