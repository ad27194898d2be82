//! Prints an evaluation.

use crate::cli::{Context, Format};
use crate::console::counted;
use crate::table::{cells, one_line, precisely, write_table};
use indubi::evaluate::{Calibration, LabelCounts};
use indubi::{Evaluation, Fold, Scores};
use serde_json::{Value, json};
use std::io::{self, Write};

/// With more values than this, the confusion table gives way to a list of the commonest mistakes.
const WIDEST: usize = 24;

pub fn write(context: &mut Context<'_>, method: &str, evaluation: &Evaluation) -> io::Result<()> {
    match context.format {
        Format::Json => context.json(&json!({
            "method": method,
            "folds": evaluation.folds().len(),
            "clauses": mean(evaluation, Fold::clauses),
            "literals": mean(evaluation, Fold::literals),
            "concepts": Value::from_iter(evaluation.concepts().map(|(name, it)| (name, as_json(evaluation, name, it)))),
        })),
        Format::Csv => write_table(context.out, Format::Csv, &as_csv(evaluation)),
        Format::Table => {
            let (clauses, literals) = (mean(evaluation, Fold::clauses), mean(evaluation, Fold::literals));
            writeln!(context.out, "{}.", one_line(method))?;
            match evaluation.folds() {
                [fold] => {
                    let (clauses, literals) = (counted(fold.clauses(), "clause"), counted(fold.literals(), "literal"));
                    writeln!(context.out, "The model has {clauses} with {literals}.")?
                }
                _ => writeln!(context.out, "A model has {clauses:.1} clauses with {literals:.1} literals on average.")?,
            }
            evaluation.concepts().try_for_each(|(concept, scores)| in_words(context.out, concept, scores))
        }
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

fn in_words(out: &mut dyn Write, concept: &str, scores: &Scores) -> io::Result<()> {
    let (confusion, values) = (scores.confusion(), values(scores));
    let shown = |value| super::summary::shown(spelled(scores, value));
    let percent = |share: f64| format!("{:.1}", 100.0 * share);

    let rows = values.iter().map(|&(value, it)| {
        let [precision, recall, f1] = [it.precision(), it.recall(), it.f1()].map(percent);
        cells![shown(value), it.support(), it.decided(), it.right(), precision, recall, f1]
    });
    let header = cells![concept, "examples", "decided", "right", "precision", "recall", "F1"];
    writeln!(out)?;
    write_table(out, Format::Table, &Vec::from_iter([header].into_iter().chain(rows)))?;

    let macro_f1 =
        if scores.is_boolean() { String::new() } else { format!("Macro-F1 {}. ", percent(confusion.macro_f1())) };
    let (omissions, commissions) =
        (counted(confusion.omissions(), "omission"), counted(confusion.commissions(), "commission"));
    let (accuracy, errors) = (percent(confusion.accuracy()), counted(confusion.errors(), "error"));
    writeln!(
        out,
        "\n{macro_f1}Accuracy {accuracy}%: {errors} in {}, {omissions} and {commissions}.",
        confusion.total()
    )?;
    if let Some(calibration) = scores.calibration() {
        writeln!(out, "Expected calibration error {:.3}.", calibration.expected_error())?;
    }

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

fn as_json(evaluation: &Evaluation, concept: &str, scores: &Scores) -> Value {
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
        "errors": confusion.errors(),
        "omissions": confusion.omissions(),
        "commissions": confusion.commissions(),
        "calibration_error": scores.calibration().map(Calibration::expected_error),
        "errors_by_fold": Value::from_iter(errors),
        "values": Value::from_iter(values),
        "confusion": Value::from_iter(cells),
    })
}
