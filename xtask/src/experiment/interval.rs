//! The worked example of the 1997 paper: choosing an interval around a seed's value.

use super::{row, table};
use anyhow::{Context, Result};
use indubi_discretize::{Interval, Table};
use std::io::Write;

const VALUES: [f64; 10] = [0.5, 0.7, 0.9, 1.0, 1.5, 1.5, 1.5, 1.7, 2.5, 2.5];
const SIGNS: &str = "+-----++-+";
const SEED: f64 = 1.5;
/// The paper's admissible intervals, each with its E.
const PAPER: [(f64, f64, &str); 4] =
    [(0.7, 2.5, "1.836592"), (1.5, 2.5, "1.000000"), (0.5, 1.5, "2.157801"), (0.5, 1.7, "1.590723")];

pub fn run(out: &mut dyn Write) -> Result<()> {
    writeln!(out, "# 1997: the worked example\n")?;
    table(out, &[row("Value", VALUES.map(|value| format!("{value:.1}"))), row("Sign", SIGNS.chars())])?;

    let entries = Table::new(VALUES.into_iter().zip(SIGNS.chars().map(|sign| sign == '+')));
    let name = |interval: Interval| format!("[{:.1} .. {:.1}]", interval.low(), interval.high());
    let mut rows = vec![row("Interval", ["Positives", "Negatives", "E", "E in the paper"])];
    for it in entries.candidates(SEED) {
        let paper = PAPER.iter().find(|paper| (paper.0, paper.1) == (it.low(), it.high()));
        let paper = paper.map_or("not tried", |paper| paper.2).to_owned();
        let entropy = format!("{:.6}", it.weighted_entropy());
        rows.push(row(name(it), [it.positives().to_string(), it.negatives().to_string(), entropy, paper]));
    }
    table(out, &rows)?;
    let best = entries.best(SEED).context("the seed is a positive")?;
    Ok(writeln!(out, "With the seed at {SEED}, the best interval is {}.\n", name(best))?)
}
