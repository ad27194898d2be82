//! The rows on the memory that a plain table takes.

use crate::bench::{Bench, output};
use crate::generated::{COLUMNS, noisy_rows};
use crate::ratio::{duration, peaks};
use anyhow::Result;
use std::fs;
use std::process::Stdio;

/// The most cells that docs/formats.md allows.
const MOST_CELLS: usize = 20_000_000;
/// Enough for a model with clauses on all the columns that matter.
const TRAINING_ROWS: usize = 1_000;

/// Reads the whole table as `learn` does, and does nothing more.
const CHECK: &str = "check --target class";
const APPLY: &str = "apply rows.rules --format csv";

pub fn memory(bench: &Bench) -> Result<()> {
    noisy_rows(&bench.path("rows.csv"), TRAINING_ROWS)?;
    output(&mut bench.indubi("learn rows.csv --target class -o rows.rules", 1))?;
    let cells = bench.size(1_000_000, 100_000);
    peak(bench, CHECK, cells, 100.0)?;
    peak(bench, APPLY, cells, 100.0)?;
    peak(bench, CHECK, bench.size(MOST_CELLS, MOST_CELLS / 100), 3_000.0)
}

/// Compares a command's memory on a table of so many cells with the size of the file.
fn peak(bench: &Bench, arguments: &str, cells: usize, most_megabytes: f64) -> Result<()> {
    let table = bench.path(&format!("{cells}-cells.csv"));
    noisy_rows(&table, cells / COLUMNS)?;
    let file_megabytes = fs::metadata(&table)?.len() as f64 / 1e6;
    let run = bench.watch(bench.indubi(arguments, 1).arg(&table), Stdio::null())?;
    let command = arguments.split(' ').next().unwrap_or(arguments);
    let work = format!("`{command}`, a plain table of {cells} cells ({})", duration(run.seconds));
    peaks(&work, "the file", [run.megabytes, file_megabytes], most_megabytes);
    Ok(())
}
