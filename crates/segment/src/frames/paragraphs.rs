//! Stacks into paragraphs, by the indents of their lines.

use super::Line;
use super::stacks::{is_justified, pitches, split};
use crate::stats::{median, quantile};

/// The least and the greatest indent of a paragraph's first line, in word heights.
const INDENT: (f64, f64) = (0.7, 5.0);

pub(super) fn paragraphs(mut stacks: Vec<Vec<&Line>>) -> Vec<Vec<&Line>> {
    stacks.sort_by(|a, b| a[0].middle.total_cmp(&b[0].middle));
    let mut frames = Vec::new();
    let mut main_pitch: f64 = 0.0;
    for stack in &stacks {
        let pitch = median(pitches(stack)).unwrap_or(0.0);
        // Footnotes and commentary, set closer than the text above them, are one frame however many notes they hold.
        let is_notes = pitch < 0.9 * main_pitch && stack[0].font_size.is_none();
        if stack.len() >= 3 {
            main_pitch = main_pitch.max(pitch);
        }
        match Measure::of(stack) {
            Some(measure) => frames.extend(split(stack, |at| {
                measure.is_displayed(stack, at - 1) != measure.is_displayed(stack, at)
                    || (!is_notes && measure.starts_paragraph(stack, at))
            })),
            None => frames.push(stack.clone()),
        }
    }
    frames
}

/// The margins of a stack of prose.
struct Measure {
    left: f64,
    right: f64,
    size: f64,
}

impl Measure {
    /// Verse and centred text have none: their indents mean nothing.
    fn of(stack: &[&Line]) -> Option<Self> {
        let measure = Self {
            left: quantile(stack.iter().map(|line| line.rect.x0()), 0.25)?,
            right: quantile(stack.iter().map(|line| line.rect.x1()), 0.75)?,
            size: median(stack.iter().map(|line| line.size))?,
        };
        let full = stack.iter().filter(|line| (line.rect.x1() - measure.right).abs() < 0.5 * measure.size).count();
        (is_justified(stack) || (full >= 3 && 2 * full > stack.len())).then_some(measure)
    }

    fn indent(&self, line: &Line) -> f64 {
        (line.rect.x0() - self.left) / self.size
    }

    /// Whether the line stands far from the margin, as a centred heading or a catch-word does.
    fn is_displayed(&self, stack: &[&Line], at: usize) -> bool {
        let has_start = at > 0 && stack[at].is_level_with(stack[at - 1]);
        if has_start {
            let first = stack[..at].iter().rev().take_while(|line| line.is_level_with(stack[at])).last();
            return first.is_some_and(|line| self.indent(line) > INDENT.1);
        }
        self.indent(stack[at]) > INDENT.1
    }

    /// Whether the line is indented from the lines before and after it.
    fn starts_paragraph(&self, stack: &[&Line], at: usize) -> bool {
        let (before, line) = (stack[at - 1], stack[at]);
        let steps_in = |from: &Line| self.indent(line) - self.indent(from) >= INDENT.0;
        let falls_short = |line: &Line| self.right - line.rect.x1() > self.size;
        // The last line of a hanging paragraph is indented too, but it follows a full line and falls short itself.
        !line.is_level_with(before)
            && self.indent(line) >= INDENT.0
            && !falls_short(line)
            && (steps_in(before) || falls_short(before))
            && stack.get(at + 1).is_none_or(|after| steps_in(after))
    }
}
