//! Cells, as aligned columns for people and as CSV for programs.

use crate::cli::Format;
use crate::render::{push_csv_line, push_precisely};
use std::io::{self, Write};
use unicode_width::UnicodeWidthStr;

/// A wider cell pushes its own row aside, and not the whole column.
const WIDEST: usize = 100;
/// The spaces between two columns.
const GAP: usize = 2;
/// Enough for any padding.
const SPACES: &str = match str::from_utf8(&[b' '; WIDEST + GAP]) {
    Ok(spaces) => spaces,
    Err(_) => unreachable!(),
};

/// How the cells of a table are aligned.
pub struct Columns(Vec<Column>);

#[derive(Clone, Copy)]
struct Column {
    width: usize,
    /// Numbers go to the right.
    holds_numbers: bool,
}

impl Columns {
    /// Wide enough for these rows, of which the first is the header.
    pub fn fitting<'a>(rows: impl IntoIterator<Item = impl IntoIterator<Item = &'a str>>) -> Self {
        let mut columns = Vec::new();
        for (number, row) in rows.into_iter().enumerate() {
            for (at, cell) in row.into_iter().enumerate() {
                if at == columns.len() {
                    columns.push(Column { width: 0, holds_numbers: at > 0 });
                }
                let column = &mut columns[at];
                column.width = column.width.max(width_of(cell).min(WIDEST));
                column.holds_numbers &= number == 0 || cell.chars().all(|c| c.is_ascii_digit() || ".%-* ".contains(c));
            }
        }
        Self(columns)
    }

    /// Adds a row to `text` as a line.
    pub fn push_line<'a>(&self, text: &mut String, row: impl IntoIterator<Item = &'a str>) {
        let start = text.len();
        for (cell, column) in row.into_iter().zip(&self.0) {
            let padding = column.width.saturating_sub(width_of(cell));
            let (before, after) = if column.holds_numbers { (padding, GAP) } else { (0, padding + GAP) };
            text.extend([&SPACES[..before], cell, &SPACES[..after]]);
        }
        text.truncate(start + text[start..].trim_end().len());
        text.push('\n');
    }
}

/// How many columns of a terminal a cell takes. It has no control characters, so each byte of ASCII takes one.
fn width_of(cell: &str) -> usize {
    if cell.is_ascii() { cell.len() } else { cell.width() }
}

/// Writes rows, of which the first is the header, as CSV or else aligned.
pub fn write_table(out: &mut dyn Write, format: Format, rows: &[Vec<String>]) -> io::Result<()> {
    if format == Format::Csv {
        return out.write_all(csv_lines(rows).as_bytes());
    }
    let rows: Vec<Vec<String>> = rows.iter().map(|row| row.iter().map(|cell| one_line(cell)).collect()).collect();
    let columns = Columns::fitting(rows.iter().map(|row| row.iter().map(String::as_str)));
    let mut text = String::new();
    rows.iter().for_each(|row| columns.push_line(&mut text, row.iter().map(String::as_str)));
    out.write_all(text.as_bytes())
}

pub fn csv_lines(rows: impl IntoIterator<Item = impl IntoIterator<Item = impl AsRef<str>>>) -> String {
    let mut text = String::new();
    rows.into_iter().for_each(|row| push_csv_line(&mut text, &Vec::from_iter(row)));
    text
}

/// The user's text, made safe for a line of a terminal.
pub fn one_line(text: &str) -> String {
    text.replace(char::is_control, " ")
}

/// A score with at least six significant digits.
pub fn precisely(score: f64) -> String {
    let mut text = String::new();
    push_precisely(&mut text, score);
    text
}

/// Makes a row of anything that displays.
macro_rules! cells {
    ($($cell:expr),* $(,)?) => { vec![$($cell.to_string()),*] };
}
pub(crate) use cells;
