//! Prints how each clause fared in a test.

use super::summary::shown;
use crate::cli::Format;
use crate::table::{cells, precisely, write_table};
use indubi::ClauseScore;
use std::io::{self, Write};

/// What stands in a table for a figure that there is none of.
const NO_FIGURE: &str = "-";
/// What stands before a clause that is wrong more often than right.
const MARK: &str = "!";

/// The counts that it was learned with, right and then wrong. A person's clause may have none.
fn learned(score: &ClauseScore) -> [Option<u32>; 2] {
    let (right, wrong) = score.clause().counts().unzip();
    [right, wrong]
}

pub fn write_for_people(out: &mut dyn Write, scores: &[ClauseScore]) -> io::Result<()> {
    let row = |it: &ClauseScore| {
        let [was_right, was_wrong] = learned(it).map(|count| count.map_or(NO_FIGURE.to_owned(), |it| it.to_string()));
        let base_rate = it.base_rate().map_or(NO_FIGURE.to_owned(), |rate| format!("{:.1}%", 100.0 * rate));
        let mark = if it.is_mostly_wrong() { MARK } else { "" };
        let identity = cells![it.name(), shown(&it.clause().value().text()), was_right, was_wrong];
        [identity, cells![it.right(), it.wrong(), mark, base_rate, it.led(), it.led_right(), it.body()]].concat()
    };
    let header = cells![
        "clause",
        "value",
        "learned right",
        "wrong",
        "here right",
        "wrong",
        "",
        "base rate",
        "led",
        "right",
        "body"
    ];
    writeln!(out)?;
    write_table(out, Format::Table, &Vec::from_iter([header].into_iter().chain(scores.iter().map(row))))?;
    if let marked @ 1.. = scores.iter().filter(|it| it.is_mostly_wrong()).count() {
        writeln!(out, "\n{MARK} Wrong more often than right here: {marked} of {}.", scores.len())?;
        writeln!(out, "  Such a clause tells something only if its share of right heads is above the base rate.")?;
    }
    Ok(())
}

pub fn as_csv(scores: &[ClauseScore]) -> Vec<Vec<String>> {
    let header = [
        cells!["concept", "rule", "value", "body", "learned_right", "learned_wrong"],
        cells!["right", "wrong", "mostly_wrong", "base_rate", "led", "led_right"],
    ];
    let row = |it: &ClauseScore| {
        let [was_right, was_wrong] = learned(it).map(|count| count.map(|it| it.to_string()).unwrap_or_default());
        let (clause, base_rate) = (it.clause(), it.base_rate().map(precisely).unwrap_or_default());
        [
            cells![clause.head().descriptor(), it.name(), clause.value().text(), it.body(), was_right, was_wrong],
            cells![it.right(), it.wrong(), it.is_mostly_wrong(), base_rate, it.led(), it.led_right()],
        ]
    };
    [header].into_iter().chain(scores.iter().map(row)).map(|halves| halves.concat()).collect()
}
