//! A stack into paragraphs, items, notes and the furniture of the page. Lengths are in ems.
//!
//! Unlike a scan, a PDF tells exactly where a line ends and what it says, so both are heeded beside the indents.

use super::markers::Marker;
use super::rows::Row;
use crate::pdf::measure::{median, quantile};
use crate::pdf::text::Phrase;

/// The least indent of a first line, or of the others under a hanging one.
const INDENT: f64 = 0.6;
/// The indent past which a line is displayed, as a heading, a formula or a signature is.
const DISPLAY: f64 = 6.0;
/// How far edges may be apart and still be in line.
const IN_LINE: f64 = 0.3;
/// Lines of this length are prose. Those of verse and addresses are shorter.
const PROSE_WIDTH: f64 = 25.0;
/// How much more than the usual pitch is space between paragraphs, as a ratio.
const SPACED: f64 = 1.15;
/// The pitch of a typescript. No address or listing is set so wide.
const DOUBLE_SPACED: f64 = 2.2;

/// The lines of each frame.
pub(super) fn split(mut rows: Vec<Row>) -> Vec<Vec<Phrase>> {
    let mut frames = Vec::new();
    for at in [rows.len().saturating_sub(1), 0] {
        if is_furniture(&rows, at) {
            frames.extend(rows.remove(at).lines.into_iter().map(|line| vec![line]));
        }
    }
    let starts = Stack::new(&rows).map_or_else(Vec::new, |stack| stack.starts());
    for (row, starts) in rows.into_iter().zip(starts) {
        match frames.last_mut().filter(|_| !starts) {
            Some(frame) => frame.extend(row.lines),
            None => frames.push(row.lines),
        }
    }
    frames
}

/// Whether the first or last row is a running title or a page number that happens to be close to the text.
fn is_furniture(rows: &[Row], at: usize) -> bool {
    let Some(row) = rows.get(at).filter(|row| row.is_at_edge) else { return false };
    let neighbour = rows.get(if at == 0 { 1 } else { at - 1 });
    let is_number = matches!(&row.lines[..], [line] if line.is_number());
    is_number || (row.lines.len() > 1 && neighbour.is_none_or(|neighbour| neighbour.lines.len() == 1))
}

/// Rows with their margins.
struct Stack<'a> {
    rows: &'a [Row],
    start: f64,
    end: f64,
    size: f64,
    pitch: f64,
    is_justified: bool,
}

impl<'a> Stack<'a> {
    fn new(rows: &'a [Row]) -> Option<Self> {
        let start = quantile(rows.iter().map(|row| row.start), 0.1)?;
        let end = quantile(rows.iter().map(|row| row.end), 0.9)?;
        let size = median(rows.iter().map(|row| row.size))?;
        let pitch = quantile(rows.windows(2).map(|pair| pair[1].baseline - pair[0].baseline), 0.4).unwrap_or(0.0);
        let full = rows.iter().filter(|row| (row.end - end).abs() < IN_LINE * size).count();
        Some(Self { rows, start, end, size, pitch, is_justified: full >= 3 && 2 * full >= rows.len() })
    }

    /// For each row, whether it starts a frame.
    fn starts(&self) -> Vec<bool> {
        let (is_centred, is_prose) = (self.is_centred(), self.is_prose());
        let mut first = 0;
        let mut starts = vec![true];
        for at in 1..self.rows.len() {
            let is_new = self.opens_item(at, first)
                || self.is_spaced(at)
                || self.rows[at - 1].has_leader()
                || (is_prose && !is_centred && self.opens_paragraph(at, first));
            first = if is_new { at } else { first };
            starts.push(is_new);
        }
        starts
    }

    fn ems(&self, length: f64) -> f64 {
        length / self.size
    }

    fn is_centred(&self) -> bool {
        self.rows.iter().all(|row| self.ems(row.centre() - self.rows[0].centre()).abs() < 2.0 * IN_LINE)
    }

    /// Whether lines end because they are full. In verse, code and addresses they don't, and indents mean nothing.
    fn is_prose(&self) -> bool {
        let width = self.ems(self.end - self.start);
        let full = (1..self.rows.len()).filter(|&at| !self.follows_short_row(at)).count();
        self.is_justified || width >= PROSE_WIDTH || (width >= 10.0 && full >= 3 && 3 * full >= 2 * self.rows.len())
    }

    /// How far a row starts further in than another.
    fn step(&self, at: usize, from: usize) -> f64 {
        self.ems(self.rows[at].start - self.rows[from].start)
    }

    /// Whether the row before was ended on purpose, as this one's first word would have had room there.
    fn follows_short_row(&self, at: usize) -> bool {
        let last = &self.rows[at - 1];
        // A quotation may have a margin of its own.
        let shares_end = |other: &Row| self.ems(other.end - last.end).abs() < 0.1;
        let is_inset = last.width() > 0.6 * (self.end - self.start)
            && (shares_end(&self.rows[at]) || (at > 1 && shares_end(&self.rows[at - 2])));
        let room = self.ems(self.end - last.end);
        let needed = self.ems(self.rows[at].first_word_width());
        !is_inset && room > if self.is_justified { needed.min(2.0) } else { needed + 1.5 }
    }

    fn is_spaced(&self, at: usize) -> bool {
        let (last, row) = (&self.rows[at - 1], &self.rows[at]);
        row.baseline - last.baseline > SPACED * self.pitch && last.ends_sentence() && !row.opens_in_lower_case()
    }

    /// Whether a row opens a note or an item of a list, when the frame so far starts at the row `first`.
    fn opens_item(&self, at: usize, first: usize) -> bool {
        let (last, row) = (&self.rows[at - 1], &self.rows[at]);
        let Some(marker) = row.marker().filter(|_| !row.opens_note) else { return row.opens_note };
        let earlier = self.rows[first].marker().filter(|_| self.step(at, first).abs() < 2.0 * INDENT);
        let is_next = earlier.and_then(Marker::value).is_some_and(|value| marker.value() == Some(value + 1));
        let hangs = self.step(at, at - 1) <= -INDENT && at - 1 > first;
        let is_after_end = self.follows_short_row(at) || last.ends_sentence();
        let steps_in = self.step(at, at - 1) >= INDENT && at - 1 > first;
        let opens_list = last.ends_sentence() && (self.follows_short_row(at) || steps_in);
        match marker {
            Marker::Bullet => true,
            Marker::Dash => opens_list || (earlier == Some(Marker::Dash) && (hangs || is_after_end)),
            Marker::Number(_) => is_next && row.width() > 4.0 * row.size && (hangs || is_after_end),
            Marker::Enumerator(_) => {
                opens_list || is_next || (earlier.is_some() && (hangs || self.follows_short_row(at)))
            }
        }
    }

    /// Whether a row of prose opens a paragraph, when the frame so far starts at the row `first`.
    fn opens_paragraph(&self, at: usize, first: usize) -> bool {
        let (last, row) = (&self.rows[at - 1], &self.rows[at]);
        let is_displayed = |row: &Row| self.ems(row.start - self.start) > DISPLAY;
        if last.ends_in_hyphen() || row.opens_in_lower_case() || (is_displayed(last) && is_displayed(row)) {
            return false;
        }
        let (step, is_second) = (self.step(at, at - 1), at - 1 == first);
        if self.follows_short_row(at) {
            let is_heading = is_second && last.width() < 0.7 * (self.end - self.start);
            let is_plain = self.is_justified || self.ems(self.pitch) > DOUBLE_SPACED;
            return last.ends_sentence() || is_heading || is_plain || (!is_second && step.abs() >= INDENT);
        }
        // The second row steps out after an indent, and in under a hanging first row.
        if is_second {
            return false;
        }
        let steps_back = at + 1 == self.rows.len() || self.step(at, at + 1) >= INDENT;
        let hangs_again = step <= -INDENT && self.step(at, first).abs() < IN_LINE;
        hangs_again || (step.abs() >= INDENT && last.ends_sentence() && (step < 0.0 || steps_back))
    }
}
