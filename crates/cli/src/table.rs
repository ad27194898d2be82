//! Cells, as aligned columns for people and as CSV for programs.

use crate::cli::Format;
use indubi::formats::text_cell;
use std::io::{self, Write};
use unicode_width::UnicodeWidthStr;

/// A wider cell pushes its own row aside, and not the whole column.
const WIDEST: usize = 100;

/// The widths of some columns, and which of them hold numbers.
pub struct Columns(Vec<(usize, bool)>);

impl Columns {
    /// Fits the rows, of which the first is the header.
    pub fn fitting<'a>(rows: impl IntoIterator<Item = impl IntoIterator<Item = &'a str>>) -> Self {
        let mut columns: Vec<(usize, bool)> = Vec::new();
        for (number, row) in rows.into_iter().enumerate() {
            for (at, cell) in row.into_iter().enumerate() {
                columns.resize(columns.len().max(at + 1), (0, at > 0));
                let is_number = cell.chars().all(|c| c.is_ascii_digit() || ".%-* ".contains(c));
                columns[at] =
                    (columns[at].0.max(cell.width().min(WIDEST)), columns[at].1 && (number == 0 || is_number));
            }
        }
        Self(columns)
    }

    pub fn write<'a>(&self, out: &mut dyn Write, row: impl IntoIterator<Item = &'a str>) -> io::Result<()> {
        let mut line = String::new();
        for (cell, &(width, is_number)) in row.into_iter().zip(&self.0) {
            let padding = std::iter::repeat_n(' ', width.saturating_sub(cell.width()));
            let (before, after) = if is_number { (Some(padding), None) } else { (None, Some(padding)) };
            line.extend(before.into_iter().flatten());
            line += cell;
            line.extend(after.into_iter().flatten().chain([' ', ' ']));
        }
        writeln!(out, "{}", line.trim_end())
    }
}

/// Writes rows, of which the first is the header, as CSV or else aligned.
pub fn write_table(out: &mut dyn Write, format: Format, rows: &[Vec<String>]) -> io::Result<()> {
    if format == Format::Csv {
        return out.write_all(&csv_lines(rows));
    }
    let rows: Vec<Vec<String>> = rows.iter().map(|row| row.iter().map(|cell| one_line(cell)).collect()).collect();
    let columns = Columns::fitting(rows.iter().map(|row| row.iter().map(String::as_str)));
    rows.iter().try_for_each(|row| columns.write(out, row.iter().map(String::as_str)))
}

pub fn csv_lines(rows: impl IntoIterator<Item = impl IntoIterator<Item = impl AsRef<str>>>) -> Vec<u8> {
    let mut lines = csv::WriterBuilder::new().flexible(true).buffer_capacity(1 << 10).from_writer(Vec::new());
    // Memory takes every write, and rows may have any length, so nothing here fails.
    for row in rows {
        row.into_iter().for_each(|cell| _ = lines.write_field(&*text_cell(cell.as_ref())));
        _ = lines.write_record(None::<&[u8]>);
    }
    lines.into_inner().unwrap_or_default()
}

/// The user's text, made safe for a line of a terminal.
pub fn one_line(text: &str) -> String {
    text.replace(char::is_control, " ")
}

/// A score with at least six significant digits.
pub fn precisely(score: f64) -> String {
    match score {
        0.0 | 0.1.. => format!("{score:.6}"),
        1e-4.. => format!("{score:.9}"),
        _ => format!("{score:.5e}"),
    }
}

/// Makes a row of anything that displays.
macro_rules! cells {
    ($($cell:expr),* $(,)?) => { vec![$($cell.to_string()),*] };
}
pub(crate) use cells;
