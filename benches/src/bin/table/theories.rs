//! The tasks that have an exact theory, with default options on one thread.

use crate::bench::{Bench, output, shared};
use crate::ratio::{duration, yes_or_no};
use anyhow::{Context, Result};
use serde_json::Value;
use std::path::PathBuf;
use std::process::{Command, Stdio};

/// The tasks under ../shared/data/relational, each with the most clauses that its theory may have: for Popper's own
/// nine, one more than Popper's has.
const GIVEN: [(&str, u64); 11] = [
    ("popper/trains2", 3),
    ("popper/trains4", 5),
    ("popper/zendo3", 4),
    ("popper/iggp-buttons-next", 11),
    ("popper/iggp-rps-next-score", 4),
    ("popper/iggp-minimal-decay-next-value", 3),
    ("popper/iggp-attrition-next-score", 4),
    ("popper/iggp-connect4team-next-control", 5),
    ("popper/iggp-coins-next-cell", 4),
    ("trains1", 1),
    ("trains3", 3),
];

/// The arguments of ../shared/cases/generate.py, and the clauses of the theory that it plants. The slow one comes last.
const GENERATED: [(&str, u64); 4] = [("ancestor 100", 4), ("reachable 100", 2), ("board 500", 4), ("graph 2100000", 1)];

struct Case {
    name: &'static str,
    most_clauses: u64,
    input: PathBuf,
    /// What it must make no error on.
    test: PathBuf,
}

pub fn table(bench: &Bench) -> Result<()> {
    println!("\n| Task | Errors | Clauses | At most | Met | `learn` | Memory |\n|---|--:|--:|--:|---|--:|--:|");
    for (name, most_clauses) in GIVEN {
        let input = shared(&format!("data/relational/{name}"))?;
        row(bench, &Case { name, most_clauses, test: input.clone(), input })?;
    }
    for (name, most_clauses) in GENERATED.into_iter().take(bench.size(GENERATED.len(), GENERATED.len() - 1)) {
        let input = bench.path(&name.replace(' ', "-"));
        output(Command::new("python3").arg(shared("cases/generate.py")?).args(name.split(' ')).arg(&input))?;
        row(bench, &Case { name, most_clauses, test: input.join("test"), input })?;
    }
    Ok(())
}

fn row(bench: &Bench, case: &Case) -> Result<()> {
    let learning = bench.watch(bench.indubi("learn -o task.rules", 1).arg(&case.input), Stdio::null())?;
    let report = output(bench.indubi("evaluate --model task.rules --format json", 1).arg(&case.test))?;
    let report: Value = serde_json::from_str(&report)?;
    let concept = report["concepts"].as_object().and_then(|concepts| concepts.values().next());
    let errors = concept.and_then(|it| it["errors"].as_u64()).context("no errors are reported")?;
    let clauses = report["clauses"].as_f64().context("no size is reported")? as u64;
    let is_met = yes_or_no(errors == 0 && clauses <= case.most_clauses);
    let (time, memory) = (duration(learning.seconds), learning.megabytes);
    println!("| {} | {errors} | {clauses} | {} | {is_met} | {time} | {memory:.0} MB |", case.name, case.most_clauses);
    Ok(())
}
