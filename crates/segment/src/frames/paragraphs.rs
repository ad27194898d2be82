//! Stacks into paragraphs, headings and the furniture of the page, by the indents of their rows.

use super::Line;
use super::rows::{Row, rows};
use crate::stats::{median, quantile};

/// The least indent of a paragraph's first line, in word heights.
const INDENT: f64 = 0.7;
/// The indent past which a line is a heading or a catch-word, in word heights.
const DISPLAY: f64 = 5.0;

pub(super) fn paragraphs(stacks: Vec<Vec<&Line>>) -> Vec<Vec<&Line>> {
    let mut stacks: Vec<Stack> = stacks.iter().filter_map(|lines| Stack::new(rows(lines))).collect();
    stacks.sort_by(|a, b| a.rows[0].middle.total_cmp(&b.rows[0].middle));
    let lowest = stacks.iter().filter(|stack| stack.rows.len() > 2).map(Stack::bottom).reduce(f64::max);
    let widest = stacks.iter().map(|stack| stack.right - stack.left).fold(0.0, f64::max);
    let mut frames = Vec::new();
    let mut main_pitch: f64 = 0.0;
    for (place, stack) in stacks.iter().enumerate() {
        let pitch = median(stack.rows.windows(2).map(|pair| pair[1].middle - pair[0].middle)).unwrap_or(0.0);
        // Footnotes and commentary, set closer than the text above them, are one frame however many notes they hold.
        let is_notes = pitch < 0.9 * main_pitch && stack.rows[0].lines[0].font_size.is_none();
        if stack.right - stack.left > 0.4 * widest {
            main_pitch = main_pitch.max(pitch);
        }
        let ends_page = lowest.is_some_and(|lowest| stack.bottom() > lowest - 2.0 * pitch);
        let mut frame = Vec::new();
        for (at, row) in stack.rows.iter().enumerate() {
            if place == 0 && at == 0 && stack.has_head() {
                frames.extend(row.lines.iter().map(|&line| vec![line]));
            } else if ends_page && at + 1 == stack.rows.len() && stack.has_foot() {
                let (signature, catch_word) = row.lines.split_at(row.lines.len() - usize::from(!stack.falls_short(at)));
                frames.extend([signature.to_vec(), catch_word.to_vec()]);
            } else {
                if stack.is_prose && !is_notes && at > 0 && stack.starts_frame(at) {
                    frames.push(std::mem::take(&mut frame));
                }
                frame.extend(&row.lines);
            }
        }
        frames.push(frame);
    }
    frames.retain(|frame| !frame.is_empty());
    frames
}

/// Rows with their margins.
struct Stack<'a> {
    rows: Vec<Row<'a>>,
    left: f64,
    right: f64,
    size: f64,
    /// Whether most rows reach the right margin. In verse and centred text they don't, and indents mean nothing.
    is_prose: bool,
}

impl<'a> Stack<'a> {
    fn new(rows: Vec<Row<'a>>) -> Option<Self> {
        let left = quantile(rows.iter().map(|row| row.rect.x0()), 0.25)?;
        let right = quantile(rows.iter().map(|row| row.rect.x1()), 0.7)?;
        let size = median(rows.iter().map(|row| row.size))?;
        let full = rows.iter().filter(|row| (row.rect.x1() - right).abs() < 0.7 * size).count();
        Some(Self { is_prose: full >= 3 && 2 * full >= rows.len(), rows, left, right, size })
    }

    fn bottom(&self) -> f64 {
        self.rows[self.rows.len() - 1].middle
    }

    fn indent(&self, at: usize) -> f64 {
        (self.rows[at].rect.x0() - self.left) / self.size
    }

    fn shortfall(&self, at: usize) -> f64 {
        (self.right - self.rows[at].rect.x1()) / self.size
    }

    fn falls_short(&self, at: usize) -> bool {
        self.shortfall(at) > 1.5
    }

    fn steps_in(&self, at: usize, from: usize) -> bool {
        self.indent(at) - self.indent(from) >= INDENT
    }

    /// Whether the row is centred, or far from the left margin.
    fn is_displayed(&self, at: usize) -> bool {
        let indent = self.indent(at);
        indent > DISPLAY || (indent > 2.5 && (indent - self.shortfall(at)).abs() < 1.0)
    }

    /// Whether the row is made of parts that leave much of it empty.
    fn is_spread(&self, at: usize) -> bool {
        let row = &self.rows[at];
        let filled: f64 = row.lines.iter().map(|line| line.rect.width()).sum();
        row.rect.width() - filled > 1.6 * self.size && filled < 0.75 * (self.right - self.left)
    }

    /// Whether the first row looks like a running title with its page number.
    fn has_head(&self) -> bool {
        self.rows.len() > 3 && self.is_spread(0) && !self.is_spread(1)
    }

    /// Whether the last row looks like a signature mark or a catch-word, and not the end of the text.
    fn has_foot(&self) -> bool {
        let last = self.rows.len() - 1;
        let is_far_in = if self.is_prose {
            self.is_displayed(last)
        } else {
            self.indent(last) * self.size > 0.6 * (self.right - self.left)
        };
        last >= 3
            && ((self.is_spread(last) && !self.is_spread(last - 1)) || (is_far_in && self.steps_in(last, last - 1)))
    }

    fn starts_frame(&self, at: usize) -> bool {
        let steps_out = at + 1 == self.rows.len() || self.steps_in(at, at + 1);
        // The last line of a hanging paragraph is indented too, but it follows a full line and falls short itself.
        let opens = self.falls_short(at - 1) || (self.steps_in(at, at - 1) && !self.falls_short(at));
        let changes = self.is_displayed(at) != self.is_displayed(at - 1);
        (self.indent(at) >= INDENT && steps_out && opens)
            || (changes && (self.falls_short(at - 1) || self.falls_short(at)))
    }
}
