//! The relational tasks, with default options on one thread.

use crate::bench::{Bench, shared};
use crate::ratio::{duration, yes_or_no};
use anyhow::{Context, Result};
use serde_json::Value;
use std::process::Stdio;

/// Each task's path, the least accuracy in percent, and the guide for its size and time. The slow ones come last.
const TASKS: [(&str, Option<f64>, &str); 8] = [
    ("zendo1", Some(99.0), "`learn` in 0.1 s"),
    ("zendo3", Some(96.5), "`learn` in 0.72 s"),
    ("krk/krk.b", Some(99.6), ""),
    ("mutagenesis/mutagenesis.b", Some(87.0), "15 clauses; `evaluate` in 1 s"),
    ("trains1", Some(100.0), "1 clause; `learn` in 0.2 s"),
    ("trains3", Some(100.0), "3 clauses; `learn` in 0.2 s"),
    ("carcinogenesis/carcinogenesis.b", Some(60.0), ""),
    ("aids/aids.b", None, "`evaluate` in 10 s and 500 MB"),
];

pub fn table(bench: &Bench) -> Result<()> {
    println!("\n| Task | Folds | Accuracy | Target | Met | Clauses | `learn` | `evaluate` | Memory | Guide |");
    println!("|---|--:|--:|--:|---|--:|--:|--:|--:|---|");
    for (path, target, guide) in TASKS.iter().take(bench.size(TASKS.len(), 4)) {
        let input = shared(&format!("data/relational/{path}"))?;
        let learning = bench.watch(bench.indubi("learn -o task.rules", 1).arg(&input), Stdio::null())?;
        let evaluating = bench.watch(bench.indubi("evaluate --format json", 1).arg(&input), Stdio::piped())?;
        let report: Value = serde_json::from_str(&evaluating.output)?;
        let concept = report["concepts"].as_object().and_then(|concepts| concepts.values().next());
        let accuracy = 100.0 * concept.and_then(|it| it["accuracy"].as_f64()).context("no accuracy is reported")?;
        let clauses = report["clauses"].as_f64().context("no size is reported")?;
        let cells = [
            path.split('/').next().unwrap_or(path).to_owned(),
            report["folds"].to_string(),
            format!("{accuracy:.2}%"),
            target.map_or(String::new(), |least| format!("{least}%")),
            target.map_or("", |least| yes_or_no(accuracy + 1e-9 >= least)).to_owned(),
            format!("{clauses:.1}"),
            duration(learning.seconds),
            duration(evaluating.seconds),
            format!("{:.0} MB", evaluating.megabytes),
        ];
        println!("| {} | {guide} |", cells.join(" | "));
    }
    Ok(())
}
