//! The experiments of the two papers, beside their figures.

mod classes;
mod interval;
mod labels;
mod noise;

use anyhow::Result;
use std::io::{self, Write};
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Options {
    /// Run the 1997 experiment alone, on the labelled pages in this file or folder
    #[arg(long, value_name = "PATH")]
    data: Option<PathBuf>,
    /// Seeds the folds and the learner
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Add indubi's own ways to the 1997 experiment, and the tables of scores to that of 1991
    #[arg(long)]
    all: bool,
}

/// How much a report holds.
#[derive(Clone, Copy, PartialEq)]
enum Extent {
    /// What answers the papers' questions.
    Brief,
    All,
}

pub fn run(Options { data, seed, all }: Options) -> Result<()> {
    let (out, extent) = (&mut io::stdout(), if all { Extent::All } else { Extent::Brief });
    if let Some(path) = data {
        // The pages may be in any format, and many.
        if !cfg!(feature = "full") {
            return crate::heavy::start_again();
        }
        let pages = indubi::Inputs::new([&path]).pages()?;
        return labels::run(out, pages, &format!("pages in {}", path.display()), seed, Extent::All);
    }
    interval::run(out)?;
    labels::run(out, crate::fixtures::letters(), "generated business letters", seed, extent)?;
    noise::run(out)?;
    classes::run(out, seed, extent)
}

/// Writes a Markdown table, padded to read well as it is. The first row is the header.
fn table(out: &mut dyn Write, rows: &[Vec<String>]) -> io::Result<()> {
    let width = |column: usize| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0).max(2);
    let widths: Vec<usize> = (0..rows[0].len()).map(width).collect();
    let rule: Vec<String> = widths.iter().map(|&width| "-".repeat(width)).collect();
    for row in [&rows[0], &rule].into_iter().chain(&rows[1..]) {
        row.iter().zip(&widths).try_for_each(|(cell, &width)| write!(out, "| {cell:width$} "))?;
        writeln!(out, "|")?;
    }
    writeln!(out)
}

/// A row of a table, from its first cell and the rest.
fn row(first: impl ToString, rest: impl IntoIterator<Item = impl ToString>) -> Vec<String> {
    [first.to_string()].into_iter().chain(rest.into_iter().map(|cell| cell.to_string())).collect()
}
