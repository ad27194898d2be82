//! Prints an evaluation.

use super::clauses;
use super::summary::shown;
use crate::cli::{Context, Format};
use crate::console::counted;
use crate::table::{cells, one_line, precisely, write_table};
use indubi::evaluate::{Confusion, LabelCounts};
use indubi::{Evaluation, Fold, Scorecard, Scores};
use std::io::{self, Write};

/// With more values than this, the confusion table gives way to a list of the commonest mistakes.
const WIDEST: usize = 24;

pub fn write(card: &Scorecard, context: &mut Context<'_>) -> io::Result<()> {
    match context.format {
        Format::Json => context.json(&card.to_json()),
        Format::Csv => {
            for (concept, scores) in card.evaluation().concepts() {
                card.caveats(scores)
                    .iter()
                    .for_each(|caveat| context.console.warn(format_args!("{concept}: {caveat}")));
            }
            let rows = card.by_clause().map_or_else(|| as_csv(card.evaluation()), clauses::as_csv);
            write_table(context.out, Format::Csv, &rows)
        }
        Format::Table => write_for_people(context.out, card),
    }
}

fn write_for_people(out: &mut dyn Write, card: &Scorecard) -> io::Result<()> {
    writeln!(out, "{}.", one_line(card.method()))?;
    if let [fold] = card.evaluation().folds() {
        let (clauses, literals) = (counted(fold.clauses(), "clause"), counted(fold.literals(), "literal"));
        writeln!(out, "The model has {clauses} with {literals}.")?;
    } else {
        let (clauses, literals) = (card.mean(Fold::clauses), card.mean(Fold::literals));
        writeln!(out, "A model has {clauses:.1} clauses with {literals:.1} literals on average.")?;
    }
    for (concept, scores) in card.evaluation().concepts() {
        write_values(out, concept, scores)?;
        write_figures(out, scores, &card.caveats(scores))?;
        write_confusion(out, scores)?;
    }
    card.by_clause().iter().try_for_each(|scores| clauses::write_for_people(out, scores))
}

fn percent(share: f64) -> String {
    format!("{:.1}", 100.0 * share)
}

fn write_values(out: &mut dyn Write, concept: &str, scores: &Scores) -> io::Result<()> {
    let rows = scores.values().into_iter().map(|(value, it)| {
        let [precision, recall, f1] = [it.precision(), it.recall(), it.f1()].map(percent);
        cells![shown(scores.spelled(value)), it.support(), it.decided(), it.right(), precision, recall, f1]
    });
    let header = cells![concept, "examples", "decided", "right", "precision", "recall", "F1"];
    writeln!(out)?;
    write_table(out, Format::Table, &Vec::from_iter([header].into_iter().chain(rows)))
}

fn write_figures(out: &mut dyn Write, scores: &Scores, caveats: &[&str]) -> io::Result<()> {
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
    let commonest = one_line(shown(scores.spelled(confusion.commonest().unwrap_or(""))));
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
    let (confusion, values) = (scores.confusion(), scores.values());
    let shown = |value| shown(scores.spelled(value));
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
        true => (format!("{:2} {}", at + 1, super::summary::shown(scores.spelled(value))), (at + 1).to_string()),
        false => [(); 2].map(|()| super::summary::shown(scores.spelled(value)).to_owned()).into(),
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
        rows.extend(scores.values().into_iter().map(|(value, it)| {
            let [precision, recall, f1] = [it.precision(), it.recall(), it.f1()].map(precisely);
            cells![concept, scores.spelled(value), it.support(), it.decided(), it.right(), precision, recall, f1]
        }));
    }
    rows
}
