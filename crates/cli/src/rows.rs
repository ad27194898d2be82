//! The rows of `apply` and `match`: rendered on any thread, and printed in order as they come.

use crate::cli::Format;
use crate::render::{push_csv_line, push_precisely, push_rounded};
use crate::table::{Columns, csv_lines, one_line};
use indubi::{Content, Row};
use serde::Serialize;
use std::io::{self, Write};

/// How many bytes of a table are seen before its columns get their widths.
const LOOK_AHEAD: usize = 1 << 18;
/// The decimals of a score in a table for people.
const SHOWN_DECIMALS: u32 = 3;
/// Room for most rows, so that a page's lines seldom have to move.
const ROW_BYTES: usize = 128;

/// Some lines of output.
#[derive(Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Lines {
    text: String,
    /// How many of them have a score that the budget of steps cut short.
    pub cut_short: usize,
}

impl Lines {
    pub fn of(format: Format, rows: &[Row<'_>]) -> Self {
        let cut_short = rows.iter().filter(|row| row.cut_short).count();
        if format == Format::Json {
            return Self { cut_short, ..Self::json(rows) };
        }
        let (mut text, mut score) = (String::with_capacity(ROW_BYTES * rows.len()), String::new());
        for row in rows {
            score.clear();
            let rule = row.shown_rule();
            if format == Format::Csv {
                push_precisely(&mut score, row.score);
            } else {
                push_rounded(&mut score, row.score, SHOWN_DECIMALS);
            }
            let mut push = |cells: &[&str]| match format {
                Format::Csv => push_csv_line(&mut text, cells),
                _ => push_tabbed_line(&mut text, cells),
            };
            let cells = [&*row.source, &row.object, row.concept, &row.value, &score, &rule];
            match row.content.as_ref().map(content_cells) {
                None => push(&cells),
                Some(more) => push(&cells.into_iter().chain(more.iter().map(String::as_str)).collect::<Vec<_>>()),
            }
        }
        Self { text, cut_short }
    }

    pub fn json(items: &[impl Serialize]) -> Self {
        let mut text = Vec::with_capacity(2 * ROW_BYTES * items.len());
        for item in items {
            let start = text.len();
            text.extend(b",\n");
            if serde_json::to_writer(&mut text, item).is_err() {
                text.truncate(start);
            }
        }
        // JSON is always UTF-8.
        Self { text: String::from_utf8(text).unwrap_or_default(), cut_short: 0 }
    }

    pub fn csv(rows: impl IntoIterator<Item = impl IntoIterator<Item = impl AsRef<str>>>) -> Self {
        Self { text: csv_lines(rows), cut_short: 0 }
    }

    pub fn table(rows: impl IntoIterator<Item = impl IntoIterator<Item = impl AsRef<str>>>) -> Self {
        let mut text = String::new();
        rows.into_iter().for_each(|row| push_tabbed_line(&mut text, row));
        Self { text, cut_short: 0 }
    }
}

/// Adds cells with tabs between them, which the printer turns into spaces.
fn push_tabbed_line(text: &mut String, cells: impl IntoIterator<Item = impl AsRef<str>>) {
    for cell in cells {
        let cell = cell.as_ref();
        // Without an early exit, the compiler tests many bytes at once.
        let is_printable_ascii = cell.bytes().fold(true, |all, byte| all & matches!(byte, b' '..=b'~'));
        if is_printable_ascii {
            text.push_str(cell)
        } else {
            text.push_str(&one_line(cell))
        }
        text.push('\t');
    }
    text.pop();
    text.push('\n');
}

fn content_cells(content: &Content) -> Vec<String> {
    let edges = content.edges.map_or_else(Default::default, |edges| edges.map(|edge| edge.to_string()));
    edges.into_iter().chain([content.text.clone()]).collect()
}

/// Puts lines together into one table, one CSV file or one JSON array.
pub struct Printer<'a> {
    out: &'a mut dyn Write,
    format: Format,
    /// The header, and in a table the first rows.
    waiting: String,
    columns: Option<Columns>,
    has_rows: bool,
    cut_short: usize,
}

impl<'a> Printer<'a> {
    pub fn new(out: &'a mut dyn Write, format: Format, header: &[impl AsRef<str>]) -> Self {
        let waiting = match format {
            Format::Table => Lines::table([header]).text,
            Format::Csv => csv_lines([header]),
            Format::Json => "[".to_owned(),
        };
        Self { out, format, waiting, columns: None, has_rows: false, cut_short: 0 }
    }

    pub fn print(&mut self, lines: &Lines) -> io::Result<()> {
        if lines.text.is_empty() {
            return Ok(());
        }
        let first_comma = usize::from(self.format == Format::Json && !self.has_rows);
        self.waiting += &lines.text[first_comma..];
        self.has_rows = true;
        self.cut_short += lines.cut_short;
        let is_measuring = self.format == Format::Table && self.columns.is_none() && self.waiting.len() < LOOK_AHEAD;
        if is_measuring { Ok(()) } else { self.flush() }
    }

    /// Ends the output, which stays empty if there were errors and no rows.
    pub fn finish(mut self, console: &crate::console::Console) -> io::Result<()> {
        console.end_progress();
        if self.format == Format::Json {
            self.waiting += "\n]\n";
        }
        if self.has_rows || !console.has_errors() {
            self.flush()?;
        }
        self.out.flush()?;
        if self.cut_short > 0 {
            console.warn(format_args!(
                "matching met its budget of steps for {}, marked as cut short; the true score may be higher, so \
                 raise --budget or simplify the rules",
                crate::console::counted(self.cut_short, "score")
            ));
        }
        Ok(())
    }

    fn flush(&mut self) -> io::Result<()> {
        if self.format == Format::Table {
            let rows = || self.waiting.lines().map(|line| line.split('\t'));
            let columns = self.columns.get_or_insert_with(|| Columns::fitting(rows()));
            let mut aligned = String::with_capacity(2 * self.waiting.len());
            rows().for_each(|row| columns.push_line(&mut aligned, row));
            self.out.write_all(aligned.as_bytes())?;
        } else {
            self.out.write_all(self.waiting.as_bytes())?;
        }
        self.waiting.clear();
        Ok(())
    }
}
