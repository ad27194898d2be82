//! Prints an evaluation.

use super::clauses;
use super::summary::shown;
use crate::cli::{Context, Format};
use crate::console::counted;
use crate::table::{cells, one_line, precisely, write_table};
use indubi::evaluate::{Calibration, Confusion, LabelCounts};
use indubi::{ClauseScore, Evaluation, Fold, Scores};
use serde_json::{Value, json};
use std::io::{self, Write};

/// With more values than this, the confusion table gives way to a list of the commonest mistakes.
const WIDEST: usize = 24;

pub struct Scorecard {
    /// How it was tested, in words.
    pub method: String,
    pub evaluation: Evaluation,
    /// What is wrong with the test as a whole.
    pub caveat: Option<String>,
    /// How each clause fared, if that was asked for.
    pub by_clause: Option<Vec<ClauseScore>>,
}

impl Scorecard {
    pub fn new(method: String, evaluation: Evaluation) -> Self {
        Self { method, evaluation, caveat: None, by_clause: None }
    }

    pub fn write(&self, context: &mut Context<'_>) -> io::Result<()> {
        let evaluation = &self.evaluation;
        let (clauses, literals) = (mean(evaluation, Fold::clauses), mean(evaluation, Fold::literals));
        match context.format {
            Format::Json => {
                let concepts =
                    evaluation.concepts().map(|(name, it)| (name, as_json(evaluation, name, it, &self.caveats(it))));
                let mut all = json!({
                    "method": self.method,
                    "folds": evaluation.folds().len(),
                    "clauses": clauses,
                    "literals": literals,
                    "concepts": Value::from_iter(concepts),
                });
                if let Some(scores) = &self.by_clause {
                    all["by_clause"] = clauses::as_json(scores);
                }
                context.json(&all)
            }
            Format::Csv => {
                for (concept, scores) in evaluation.concepts() {
                    self.caveats(scores)
                        .iter()
                        .for_each(|caveat| context.console.warn(format_args!("{concept}: {caveat}")));
                }
                let rows = self.by_clause.as_deref().map_or_else(|| as_csv(evaluation), clauses::as_csv);
                write_table(context.out, Format::Csv, &rows)
            }
            Format::Table => {
                writeln!(context.out, "{}.", one_line(&self.method))?;
                match evaluation.folds() {
                    [fold] => {
                        let (clauses, literals) =
                            (counted(fold.clauses(), "clause"), counted(fold.literals(), "literal"));
                        writeln!(context.out, "The model has {clauses} with {literals}.")?
                    }
                    _ => writeln!(
                        context.out,
                        "A model has {clauses:.1} clauses with {literals:.1} literals on average."
                    )?,
                }
                evaluation.concepts().try_for_each(|(concept, scores)| {
                    write_values(context.out, concept, scores)?;
                    write_figures(context.out, scores, &self.caveats(scores))?;
                    write_confusion(context.out, scores)
                })?;
                self.by_clause.iter().try_for_each(|scores| clauses::write_for_people(context.out, scores))
            }
        }
    }

    /// The reasons why a concept's figures say less than they seem to.
    fn caveats(&self, scores: &Scores) -> Vec<String> {
        let confusion = scores.confusion();
        let of_figures = if confusion.baseline_accuracy() == 1.0 {
            Some("All examples have the same value, so these figures mean nothing; add examples of another.")
        } else if self.evaluation.folds().iter().all(|fold| fold.clauses() == 0) {
            Some("The model has no clause and only guesses, so these figures mean nothing.")
        } else {
            (confusion.accuracy() <= confusion.baseline_accuracy())
                .then_some("The model is no more accurate than always guessing the commonest value.")
        };
        self.caveat.iter().cloned().chain(of_figures.map(str::to_owned)).collect()
    }
}

fn mean(evaluation: &Evaluation, size: fn(&Fold) -> usize) -> f64 {
    evaluation.folds().iter().map(size).sum::<usize>() as f64 / evaluation.folds().len().max(1) as f64
}

/// The values that occur, with no value last.
fn values(scores: &Scores) -> Vec<(&str, LabelCounts)> {
    let all = scores.confusion().labels().into_iter().chain([""]).map(|value| (value, scores.confusion().label(value)));
    all.filter(|(_, counts)| counts.support() + counts.decided() > 0).collect()
}

/// A value as a program reads it.
fn spelled<'a>(scores: &Scores, value: &'a str) -> &'a str {
    if value.is_empty() && scores.is_boolean() { "false" } else { value }
}

fn percent(share: f64) -> String {
    format!("{:.1}", 100.0 * share)
}

fn write_values(out: &mut dyn Write, concept: &str, scores: &Scores) -> io::Result<()> {
    let rows = values(scores).into_iter().map(|(value, it)| {
        let [precision, recall, f1] = [it.precision(), it.recall(), it.f1()].map(percent);
        cells![shown(spelled(scores, value)), it.support(), it.decided(), it.right(), precision, recall, f1]
    });
    let header = cells![concept, "examples", "decided", "right", "precision", "recall", "F1"];
    writeln!(out)?;
    write_table(out, Format::Table, &Vec::from_iter([header].into_iter().chain(rows)))
}

fn write_figures(out: &mut dyn Write, scores: &Scores, caveats: &[String]) -> io::Result<()> {
    let confusion = scores.confusion();
    let macro_f1 =
        if scores.is_boolean() { String::new() } else { format!("Macro-F1 {}. ", percent(confusion.macro_f1())) };
    let (omissions, commissions) =
        (counted(confusion.omissions(), "omission"), counted(confusion.commissions(), "commission"));
    let (accuracy, errors, total) =
        (percent(confusion.accuracy()), counted(confusion.errors(), "error"), confusion.total());
    writeln!(out, "\n{macro_f1}Accuracy {accuracy}%: {errors} in {total}, {omissions} and {commissions}.")?;

    let (common, all) = (confusion.common_labels().len(), confusion.labels_with(1).len());
    if let Some(f1) = confusion.common_macro_f1().filter(|_| common < all) {
        let least = Confusion::COMMON;
        writeln!(
            out,
            "Macro-F1 {} over the {common} of {all} values that have at least {least} examples.",
            percent(f1)
        )?;
    }
    let commonest = one_line(shown(spelled(scores, confusion.commonest().unwrap_or(""))));
    writeln!(
        out,
        "Always guessing the commonest value, {commonest}, would score {}%.",
        percent(confusion.baseline_accuracy())
    )?;
    if let Some(calibration) = scores.calibration() {
        writeln!(out, "Expected calibration error {:.3}.", calibration.expected_error())?;
    }
    caveats.iter().try_for_each(|caveat| writeln!(out, "{caveat}"))
}

fn write_confusion(out: &mut dyn Write, scores: &Scores) -> io::Result<()> {
    let (confusion, values) = (scores.confusion(), values(scores));
    let shown = |value| shown(spelled(scores, value));
    writeln!(out)?;
    if values.len() > WIDEST {
        let mut mistakes: Vec<_> = confusion.cells().filter(|(truth, decided, _)| truth != decided).collect();
        mistakes.sort_by_key(|&(.., count)| std::cmp::Reverse(count));
        let rows =
            mistakes.iter().take(WIDEST).map(|&(truth, decided, count)| cells![shown(truth), shown(decided), count]);
        let header = cells!["commonest mistakes: true", "decided", "count"];
        return write_table(out, Format::Table, &Vec::from_iter([header].into_iter().chain(rows)));
    }
    // Names head the columns if they fit a screen, and numbers otherwise.
    let is_numbered = values.iter().map(|(value, _)| shown(value).chars().count() + 2).sum::<usize>() > 80;
    let title = |(at, &(value, _)): (usize, &(&str, LabelCounts))| match is_numbered {
        true => (format!("{:2} {}", at + 1, super::summary::shown(spelled(scores, value))), (at + 1).to_string()),
        false => [(); 2].map(|()| super::summary::shown(spelled(scores, value)).to_owned()).into(),
    };
    let (names, headings): (Vec<String>, Vec<String>) = values.iter().enumerate().map(title).unzip();
    let rows = values.iter().zip(names).map(|((truth, _), name)| {
        let counts = values.iter().map(|(decided, _)| confusion.count(truth, decided));
        [name].into_iter().chain(counts.map(|count| if count == 0 { ".".into() } else { count.to_string() })).collect()
    });
    let header = [cells!["true \\ decided"], headings].concat();
    write_table(out, Format::Table, &Vec::from_iter([header].into_iter().chain(rows)))
}

fn as_csv(evaluation: &Evaluation) -> Vec<Vec<String>> {
    let mut rows = vec![cells!["concept", "value", "examples", "decided", "right", "precision", "recall", "f1"]];
    for (concept, scores) in evaluation.concepts() {
        rows.extend(values(scores).into_iter().map(|(value, it)| {
            let [precision, recall, f1] = [it.precision(), it.recall(), it.f1()].map(precisely);
            cells![concept, spelled(scores, value), it.support(), it.decided(), it.right(), precision, recall, f1]
        }));
    }
    rows
}

fn as_json(evaluation: &Evaluation, concept: &str, scores: &Scores, caveats: &[String]) -> Value {
    let confusion = scores.confusion();
    let values = values(scores).into_iter().map(|(value, it)| {
        json!({
            "value": spelled(scores, value),
            "examples": it.support(),
            "decided": it.decided(),
            "right": it.right(),
            "precision": it.precision(),
            "recall": it.recall(),
            "f1": it.f1(),
        })
    });
    let cells = confusion.cells().map(
        |(truth, decided, count)| json!({"true": spelled(scores, truth), "decided": spelled(scores, decided), "count": count}),
    );
    let errors = evaluation.folds().iter().map(|fold| fold.scores(concept).map_or(0, |it| it.confusion().errors()));
    json!({
        "examples": confusion.total(),
        "accuracy": confusion.accuracy(),
        "macro_f1": confusion.macro_f1(),
        "common_macro_f1": confusion.common_macro_f1(),
        "common_values": confusion.common_labels(),
        "commonest_value": confusion.commonest().map(|value| spelled(scores, value)),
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
