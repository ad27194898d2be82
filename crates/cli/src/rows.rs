//! The rows of `apply` and `match`: rendered on any thread, and printed in order as they come.

use crate::cli::Format;
use crate::table::{Columns, csv_lines, one_line, precisely};
use serde::Serialize;
use std::borrow::Cow;
use std::io::{self, Write};

pub const HEADER: [&str; 6] = ["source", "object", "concept", "value", "score", "rule"];

/// How many bytes of a table are seen before its columns get their widths.
const LOOK_AHEAD: usize = 1 << 18;

#[derive(Serialize)]
pub struct Row<'a> {
    pub source: Cow<'a, str>,
    pub object: Cow<'a, str>,
    pub concept: &'a str,
    pub value: String,
    pub score: f64,
    pub rule: &'a str,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub cut_short: bool,
}

/// Some lines of output.
#[derive(Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Lines {
    text: Vec<u8>,
    /// How many of them have a score that the budget of steps cut short.
    pub cut_short: usize,
}

impl Lines {
    pub fn of(format: Format, rows: &[Row<'_>]) -> Self {
        let lines = match format {
            Format::Json => Self::json(rows),
            Format::Csv => Self::csv(rows.iter().map(|row| row.cells(precisely(row.score)))),
            Format::Table => Self::table(rows.iter().map(|row| row.cells(format!("{:.3}", row.score)))),
        };
        Self { cut_short: rows.iter().filter(|row| row.cut_short).count(), ..lines }
    }

    pub fn json(items: &[impl Serialize]) -> Self {
        let lines = items.iter().filter_map(|item| serde_json::to_vec(item).ok());
        Self { text: lines.flat_map(|line| b",\n".iter().copied().chain(line)).collect(), cut_short: 0 }
    }

    pub fn csv(rows: impl IntoIterator<Item = impl IntoIterator<Item = impl AsRef<str>>>) -> Self {
        Self { text: csv_lines(rows), cut_short: 0 }
    }

    /// Cells with tabs between them, which the printer turns into spaces.
    pub fn table(rows: impl IntoIterator<Item = impl IntoIterator<Item = impl AsRef<str>>>) -> Self {
        let mut text = String::new();
        for row in rows {
            row.into_iter().for_each(|cell| text.extend([&one_line(cell.as_ref()), "\t"]));
            text.pop();
            text.push('\n');
        }
        Self { text: text.into_bytes(), cut_short: 0 }
    }
}

impl Row<'_> {
    fn cells(&self, score: String) -> [Cow<'_, str>; 6] {
        let rule = match self.cut_short {
            true => format!("{} (cut short)", self.rule).trim_start().to_owned().into(),
            false => self.rule.into(),
        };
        [(*self.source).into(), (*self.object).into(), self.concept.into(), (*self.value).into(), score.into(), rule]
    }
}

/// Puts lines together into one table, one CSV file or one JSON array.
pub struct Printer<'a> {
    out: &'a mut dyn Write,
    format: Format,
    /// The header, and in a table the first rows.
    waiting: Vec<u8>,
    columns: Option<Columns>,
    has_rows: bool,
    cut_short: usize,
}

impl<'a> Printer<'a> {
    pub fn new(out: &'a mut dyn Write, format: Format, header: &[impl AsRef<str>]) -> Self {
        let waiting = match format {
            Format::Table => Lines::table([header]).text,
            Format::Csv => csv_lines([header]),
            Format::Json => b"[".to_vec(),
        };
        Self { out, format, waiting, columns: None, has_rows: false, cut_short: 0 }
    }

    pub fn print(&mut self, lines: &Lines) -> io::Result<()> {
        if lines.text.is_empty() {
            return Ok(());
        }
        let first_comma = usize::from(self.format == Format::Json && !self.has_rows);
        self.waiting.extend(&lines.text[first_comma..]);
        self.has_rows = true;
        self.cut_short += lines.cut_short;
        let is_measuring = self.format == Format::Table && self.columns.is_none() && self.waiting.len() < LOOK_AHEAD;
        if is_measuring { Ok(()) } else { self.flush() }
    }

    /// Ends the output, which stays empty if there were errors and no rows.
    pub fn finish(mut self, console: &crate::console::Console) -> io::Result<()> {
        console.end_progress();
        if self.format == Format::Json {
            self.waiting.extend(b"\n]\n");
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
            let text = String::from_utf8_lossy(&self.waiting);
            let rows = || text.lines().map(|line| line.split('\t'));
            let columns = self.columns.get_or_insert_with(|| Columns::fitting(rows()));
            rows().try_for_each(|row| columns.write(self.out, row))?;
        } else {
            self.out.write_all(&self.waiting)?;
        }
        self.waiting.clear();
        Ok(())
    }
}
