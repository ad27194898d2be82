//! What accuracy models of several sizes would have, so that a user can choose one.

use crate::cli::Format;
use crate::console::Console;
use crate::table::cells;
use indubi::{Data, Grouping, Trainer};
use serde::Serialize;

/// Fewer folds would learn from much less than the model does, and more take longer than a choice is worth.
const FOLDS: usize = 5;

/// How one concept fared in cross-validation under one cap.
#[derive(Serialize)]
pub struct Size {
    max_rules: usize,
    /// Means over the folds, of the whole model.
    clauses: f64,
    literals: f64,
    concept: String,
    accuracy: f64,
    macro_f1: f64,
}

/// Cross-validates under each cap, on the same folds.
pub fn measure(
    trainer: &Trainer,
    data: &Data,
    caps: &[usize],
    seed: u64,
    console: &Console,
) -> anyhow::Result<Vec<Size>> {
    let folds = data.folds(FOLDS, Grouping::Page, seed)?;
    let (progress, mut sizes) = (console.progress("Trying sizes", Some(caps.len() as u64)), Vec::new());
    for &max_rules in caps {
        let evaluation = trainer.clone().with_max_rules(max_rules).cross_validate(data, &folds)?;
        let mean = |of_fold: fn(&indubi::Fold) -> usize| {
            evaluation.folds().iter().map(of_fold).sum::<usize>() as f64 / evaluation.folds().len() as f64
        };
        sizes.extend(evaluation.concepts().map(|(concept, scores)| Size {
            max_rules,
            clauses: mean(indubi::Fold::clauses),
            literals: mean(indubi::Fold::literals),
            concept: concept.to_owned(),
            accuracy: scores.confusion().accuracy(),
            macro_f1: scores.confusion().macro_f1(),
        }));
        progress.step("");
    }
    console.end_progress();
    console.note(format_args!("Each size was cross-validated in up to {FOLDS} folds; choose one with --max-rules."));
    Ok(sizes)
}

/// The sizes under a header.
pub fn table(sizes: &[Size], format: Format) -> Vec<Vec<String>> {
    let share =
        |share: f64| if format == Format::Table { format!("{:.1}%", 100.0 * share) } else { format!("{share:.4}") };
    let row = |it: &Size| {
        let [clauses, literals] = [it.clauses, it.literals].map(|mean| format!("{mean:.0}"));
        cells![it.max_rules, clauses, literals, it.concept, share(it.accuracy), share(it.macro_f1)]
    };
    let header = cells!["max_rules", "clauses", "literals", "concept", "accuracy", "macro_f1"];
    [header].into_iter().chain(sizes.iter().map(row)).collect()
}
