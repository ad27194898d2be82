//! The text between two rules, in rows and columns.

use super::SLACK;
use crate::pdf::measure::{gap_between, hull, median};
use crate::pdf::ruling::Ruling;
use crate::pdf::text::Phrase;
use hayro_interpret::kurbo::Rect;

/// Running text has at least so many lines of at least so many words.
const PROSE_LINES: usize = 8;
const PROSE_WORDS: usize = 4;
/// The height in ems of a ruled row with one line. A caption between two tables takes more.
const ROW_HEIGHT: f64 = 2.6;

pub(super) struct Band {
    pub area: Rect,
    /// The phrases on each baseline, from the left.
    rows: Vec<Vec<Phrase>>,
}

impl Band {
    pub fn new(area: Rect, phrases: impl Iterator<Item = Phrase>, ruling: &Ruling) -> Self {
        Self { area, rows: rows(phrases.collect(), |a, b| a.adjoins(b) && !ruling.parts(a.rect, b.rect)) }
    }

    pub fn phrases(&self) -> impl Iterator<Item = &Phrase> {
        self.rows.iter().flatten()
    }

    /// How many baselines have text in several cells.
    pub fn rows_of_cells(&self) -> usize {
        self.rows.iter().filter(|row| row.len() > 1).count()
    }

    /// The columns, by the rows with several cells: a row of one may span them.
    fn columns(&self) -> Vec<Rect> {
        columns(self.rows.iter().filter(|row| row.len() > 1).flatten())
    }

    /// Whether figures stand one below another beside other text. Unlike words, they do not run on in a cell.
    fn has_column_of_figures(&self) -> bool {
        let with_figure = self.rows.iter().filter(|row| row.iter().skip(1).any(is_figure)).count();
        with_figure >= 2 && PROSE_LINES * with_figure >= self.rows.len()
    }

    pub fn is_prose(&self) -> bool {
        let is_long = |phrase: &&Phrase| phrase.words() >= PROSE_WORDS;
        let long_rows = self.rows.iter().filter(|row| row.iter().any(|phrase| is_long(&phrase))).count();
        let long = self.phrases().filter(is_long).count();
        long_rows >= PROSE_LINES && 2 * long > self.phrases().count() && !self.has_column_of_figures()
    }

    /// Whether its text keeps within the rules, and to columns.
    pub fn has_columns(&self) -> bool {
        let room = self.area.inflate(2.0 * SLACK, 0.0);
        if self.is_prose() || self.phrases().any(|phrase| phrase.rect.x0 < room.x0 || phrase.rect.x1 > room.x1) {
            return false;
        }
        let columns = self.columns();
        let is_stray = |phrase: &&Phrase| {
            let before = columns.partition_point(|column| column.x1 <= phrase.rect.x0);
            columns.partition_point(|column| column.x0 < phrase.rect.x1) != before + 1
        };
        // A heading may come first, but not a letterhead.
        let starts_with_cells = self.rows.iter().take(3).any(|row| row.len() > 1);
        let empty = self.area.height() - self.rows.len() as f64 * ROW_HEIGHT * self.size();
        columns.len() > 1
            && starts_with_cells
            && 2 * self.phrases().filter(is_stray).count() <= self.rows_of_cells()
            && empty < 0.5 * self.area.height()
    }

    fn size(&self) -> f64 {
        median(self.phrases().map(|phrase| phrase.size)).unwrap_or(10.0)
    }

    /// Whether it may be a row that spans its table, or a blank one.
    pub fn is_one_row(&self) -> bool {
        self.rows.len() <= 1 && self.area.height() <= ROW_HEIGHT * self.size()
    }

    /// Whether it needs no second band to show that it is a table.
    pub fn is_plainly_a_table(&self) -> bool {
        let short = self.phrases().filter(|phrase| phrase.words() < PROSE_WORDS).count();
        let full_rows = self.rows.iter().filter(|row| row.len() >= 3).count();
        self.columns().len() >= 3
            && full_rows >= 3
            && 2 * full_rows > self.rows.len()
            && 2 * short > self.phrases().count()
    }

    /// Whether some white channel runs through both.
    pub fn lines_up_with(&self, other: &Self) -> bool {
        let rows = self.rows.iter().chain(&other.rows);
        columns(rows.filter(|row| row.len() > 1).flatten()).len() > 1
    }

    /// The lines of its cells in reading order. `is_one_row` is what the table's rules suggest.
    pub fn into_lines(self, is_one_row: bool, from_the_right: bool, ruling: &Ruling) -> Vec<Phrase> {
        let is_one_row = is_one_row && !self.has_column_of_figures() && self.rows_of_cells() < PROSE_LINES;
        let columns = self.columns();
        let first_column = if from_the_right { columns.last() } else { columns.first() };
        // The further lines of a row leave its first column empty, or all others.
        let starts_row = |last: &[Phrase], row: &[Phrase]| match row {
            [only] => last.iter().filter(|above| gap_between(above.rect, only.rect) < 0.0).count() > 1,
            _ if is_one_row => false,
            _ => row
                .iter()
                .any(|cell| is_figure(cell) || first_column.is_some_and(|&it| gap_between(it, cell.rect) < 0.0)),
        };
        let spans = |row: &[Phrase], next: &[Phrase]| row.len() == 1 && starts_row(next, row);
        let mut lines = Vec::new();
        for table_row in self.rows.chunk_by(|last, row| !starts_row(last, row) && !spans(last, row)) {
            let columns = self::columns(table_row.iter().flatten());
            let mut cells = vec![Vec::new(); columns.len()];
            for phrase in table_row.iter().flatten() {
                let at = columns.partition_point(|column| column.x0 <= phrase.rect.x0);
                cells[at.saturating_sub(1)].push(phrase.clone());
            }
            if from_the_right {
                cells.reverse();
            }
            let is_one_line = |a: &Phrase, b: &Phrase| a.gap_to(b) < 1.0 && !ruling.parts(a.rect, b.rect);
            lines.extend(cells.into_iter().flat_map(|cell| rows(cell, is_one_line)).flatten());
        }
        for line in &mut lines {
            line.put_in_reading_order(from_the_right);
        }
        lines
    }
}

fn is_figure(phrase: &Phrase) -> bool {
    let count = |is_counted: fn(char) -> bool| phrase.text.chars().filter(|&sign| is_counted(sign)).count();
    count(char::is_numeric) > count(char::is_alphabetic)
}

/// The phrases on each baseline from the left, joined where they are one line.
fn rows(mut phrases: Vec<Phrase>, is_one_line: impl Fn(&Phrase, &Phrase) -> bool) -> Vec<Vec<Phrase>> {
    phrases.sort_by(|a, b| a.baseline.total_cmp(&b.baseline));
    let mut rows: Vec<Vec<Phrase>> = Vec::new();
    for phrase in phrases {
        match rows.last_mut().filter(|row| row[0].is_level_with(&phrase)) {
            Some(row) => row.push(phrase),
            None => rows.push(vec![phrase]),
        }
    }
    for row in &mut rows {
        row.sort_by(|a, b| a.rect.x0.total_cmp(&b.rect.x0));
        row.dedup_by(|next, last| is_one_line(last, next).then(|| last.join(next.clone())).is_some());
    }
    rows
}

/// The boxes, from the left, of the phrases that stand over one another.
fn columns<'a>(phrases: impl Iterator<Item = &'a Phrase>) -> Vec<Rect> {
    let mut columns: Vec<Rect> = phrases.map(|phrase| phrase.rect).collect();
    columns.sort_by(|a, b| a.x0.total_cmp(&b.x0));
    columns.dedup_by(|next, last| (next.x0 < last.x1).then(|| *last = hull([*last, *next])).is_some());
    columns
}
