//! The table of docs/speed.md. `cargo xtask bench` builds and runs this.

mod applying;
mod bench;
mod cells;
mod exporting;
mod generated;
mod growth;
mod learning;
mod matching;
mod ratio;
mod release;
mod tasks;
mod theories;

use anyhow::{Result, ensure};
use bench::Bench;
use clap::Parser;
use clap::builder::PossibleValuesParser;
use std::path::PathBuf;

type Row = fn(&Bench) -> Result<()>;

const ROWS: [(&str, Row); 19] = [
    ("lightgbm", learning::against_lightgbm),
    ("vf2", matching::against_vf2),
    ("flexible", matching::flexibly),
    ("prolog", applying::against_prolog),
    ("alto", applying::against_parsing),
    ("letters", applying::against_parsing_real_letters),
    ("export", exporting::against_pdftotext),
    ("release", release::applying),
    ("threads", learning::on_two_threads),
    ("pages", learning::on_more_pages),
    ("rows", growth::learning_more_rows),
    ("examples", growth::learning_larger_examples),
    ("blocks", applying::on_larger_pages),
    ("explain", growth::showing_larger_pages),
    ("cells", cells::memory),
    ("stream-table", applying::on_a_long_table),
    ("stream-files", applying::on_many_files),
    ("tasks", tasks::table),
    ("theories", theories::table),
];

/// Measures indubi beside its peers, and prints each ratio with its target
#[derive(Parser)]
#[command(bin_name = "cargo xtask bench")]
struct Options {
    /// The rows to measure [default: all]
    #[arg(value_name = "ROW", value_parser = PossibleValuesParser::new(ROWS.map(|row| row.0)))]
    rows: Vec<String>,
    /// Use these labelled pages, repeated where more are needed, in place of the generated letters
    #[arg(long, value_name = "PATH")]
    data: Option<PathBuf>,
    /// The command to measure; `vf2`, `flexible` and `prolog` measure the libraries of this checkout
    #[arg(long, value_name = "PATH")]
    indubi: Option<PathBuf>,
    /// The first release's command, for the row `release` [default: built from Git, under target/]
    #[arg(long, value_name = "PATH")]
    release: Option<PathBuf>,
    /// Use smaller sizes and fewer runs
    #[arg(long)]
    quick: bool,
    /// The pages of the two stream rows [default: 1000000, or 10000 with --quick]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(100..))]
    stream: Option<u32>,
    /// Count processor time, not the time that passes; for a busy machine
    #[arg(long)]
    cpu: bool,
    /// Keep the folder of inputs and models, to profile a row's command on them
    #[arg(long)]
    keep: bool,
}

fn main() -> Result<()> {
    let bench = Bench::new(Options::parse())?;
    let chosen = &bench.options.rows;
    // These two rows are tables of their own.
    if chosen.is_empty() || chosen.iter().any(|row| row != "tasks" && row != "theories") {
        println!("| Work | Against | Ours | Theirs | Ratio | Target | Met |\n|---|---|--:|--:|--:|---|---|");
    }
    let mut failed = Vec::new();
    for (name, row) in ROWS.iter().filter(|row| chosen.is_empty() || chosen.iter().any(|it| it == row.0)) {
        if let Err(error) = row(&bench) {
            eprintln!("{name}: {error:#}");
            failed.push(*name);
        }
    }
    ensure!(failed.is_empty(), "these rows could not be measured: {}", failed.join(", "));
    Ok(())
}
