//! Lines into stacks: lines of one column, in one type and at one pitch.

use super::{Line, Rules};
use crate::geometry::{Index, across, down, grown};
use crate::sets::Sets;
use crate::stats::median;
use indubi_layout::Rect;

/// The greatest pitch within a stack, in word heights. Double spacing is a little over 3.
const WIDEST_PITCH: f64 = 3.8;
/// How much more than the pitch around it parts two lines of prose.
const PROSE_BREAK: f64 = 1.28;
/// The same for verse and other ragged text, which is spaced more freely: just short of a blank line.
const RAGGED_BREAK: f64 = 1.8;
/// How many lines before and after a space show what is usual there.
const CONTEXT: usize = 6;
/// The least length of a line that fills a page of one column, in word heights.
const FULL_LINE: f64 = 30.0;

const UP: usize = 0;
const DOWN: usize = 1;

pub(super) fn stacks<'a>(lines: &'a [Line], rules: &Rules) -> Vec<Vec<&'a Line>> {
    let mut sets = Sets::new(lines.len());
    let index = Index::new(lines.iter().map(|line| line.rect));
    let hosts: Vec<Option<usize>> = (0..lines.len()).map(|at| host(lines, &index, at)).collect();
    let next = |way| (0..lines.len()).map(|at| next_row(lines, &index, &hosts, at, way)).collect();
    let page = Neighbours::new(lines, [next(-1.0), next(1.0)]);
    for (upper, line) in lines.iter().enumerate() {
        hosts[upper].into_iter().for_each(|host| sets.join(upper, host));
        for &lower in &page.rows[DOWN][upper] {
            if page.rows[UP][lower].contains(&upper)
                && !page.heads_columns(upper, DOWN)
                && !page.heads_columns(lower, UP)
                && !is_ruled_off(line, &lines[lower], rules)
                && is_same_type(line, &lines[lower])
                && !page.is_break(upper, lower)
            {
                sets.join(upper, lower);
            }
        }
    }
    sets.deal(lines)
}

/// The line that a scrap clings to: an accent, a raised figure, part of a broken letter.
fn host(lines: &[Line], index: &Index, at: usize) -> Option<usize> {
    let own = &lines[at].rect;
    let holds = |&other: &usize| {
        let line = &lines[other];
        let is_raised = own.height() < 0.8 * line.size && line.middle - lines[at].middle > 0.35 * line.size;
        own.width() < (3.0 * line.size).min(line.rect.width() / 2.0)
            && (across(own, &line.rect) >= own.width() / 2.0 || is_raised)
            && down(own, &line.rect)
                > if own.height() < 0.6 * line.size { -0.5 * line.size } else { 0.3 * own.height() }
    };
    let near = index.near(grown(own, 0.5 * own.height(), 2.0 * own.height())).filter(holds);
    near.max_by(|&a, &b| down(own, &lines[a].rect).total_cmp(&down(own, &lines[b].rect)))
}

/// The lines just below (`way` is 1) or above (-1) a line, the one that shares most width with it first.
fn next_row(lines: &[Line], index: &Index, hosts: &[Option<usize>], at: usize, way: f64) -> Vec<usize> {
    let own = &lines[at];
    let distance = |other: usize| way * (lines[other].middle - own.middle);
    let mut row: Vec<usize> = index.near(grown(&own.rect, 0.0, WIDEST_PITCH * own.size)).collect();
    row.retain(|&other| {
        let line = &lines[other];
        (hosts[at].is_none() && hosts[other].is_none())
            && (distance(other) > 0.0 && !own.is_level_with(line))
            && distance(other) <= WIDEST_PITCH * own.size.max(line.size)
            && line.size >= 0.4 * own.size
            && across(&own.rect, &line.rect) > 0.3 * own.rect.width().min(line.rect.width())
    });
    if let Some(nearest) = row.iter().copied().min_by(|&a, &b| distance(a).total_cmp(&distance(b))) {
        row.retain(|&other| lines[other].is_level_with(&lines[nearest]));
    }
    row.sort_by(|&a, &b| across(&own.rect, &lines[b].rect).total_cmp(&across(&own.rect, &lines[a].rect)));
    row
}

struct Neighbours<'a> {
    lines: &'a [Line],
    /// The next row up and down from each line.
    rows: [Vec<Vec<usize>>; 2],
    /// The usual pitch on the page.
    pitch: f64,
    /// The topmost line that is more than a mark.
    head: Option<&'a Line>,
}

impl<'a> Neighbours<'a> {
    fn new(lines: &'a [Line], rows: [Vec<Vec<usize>>; 2]) -> Self {
        let pitches =
            lines.iter().zip(&rows[DOWN]).filter_map(|(line, row)| Some(lines[*row.first()?].middle - line.middle));
        let head = lines.iter().filter(|line| line.words.len() > 1).min_by(|a, b| a.middle.total_cmp(&b.middle));
        Self { lines, pitch: median(pitches).unwrap_or(0.0), head, rows }
    }

    /// A line and those that follow it one way.
    fn walk(&self, from: usize, way: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(from), move |&at| self.rows[way][at].first().copied())
    }

    /// Whether the lines next to this one go on side by side, as columns do and the parts of a gappy line don't.
    fn heads_columns(&self, at: usize, way: usize) -> bool {
        let column = |&from: &usize| self.walk(from, way).take(CONTEXT + 2).map(|at| &self.lines[at].rect).collect();
        let columns: Vec<Vec<&Rect>> = self.rows[way][at].iter().take(8).map(column).collect();
        // A river of spaces through prose is narrow, and soon ends.
        let are_apart = |a: &[&Rect], b: &[&Rect], rows: usize, gap: f64| {
            a.len().min(b.len()) >= rows && a[..rows].iter().all(|a| b[..rows].iter().all(|b| across(a, b) < -gap))
        };
        let is_beside =
            |a: &[&Rect], b: &[&Rect]| are_apart(a, b, 3, self.lines[at].size) || are_apart(a, b, CONTEXT + 2, 0.0);
        columns.iter().enumerate().any(|(place, a)| columns[..place].iter().any(|b| is_beside(a, b)))
    }

    /// Whether the space between two lines stands out from the pitch before and after it.
    fn is_break(&self, upper: usize, lower: usize) -> bool {
        let context = |from: usize, way| {
            let lines = self.walk(from, way).take(CONTEXT).map(|at| &self.lines[at]);
            lines.take_while(|line| is_same_type(line, &self.lines[from])).collect::<Vec<_>>()
        };
        let sides = [context(upper, UP), context(lower, DOWN)];
        let (upper, lower) = (&self.lines[upper], &self.lines[lower]);
        let pitch = lower.middle - upper.middle;
        let around =
            sides.iter().filter_map(|side| median(side.windows(2).map(|two| (two[1].middle - two[0].middle).abs())));
        // Two lines alone are taken for single-spaced, unless the first is a full line of a double-spaced typescript.
        let is_full = upper.font_size.is_some() && upper.rect.width() > FULL_LINE * upper.size;
        let widest = if is_full { WIDEST_PITCH } else { 2.0 };
        let alone = self.pitch.min(widest * upper.size.max(lower.size)).max(1.3 * upper.size.min(lower.size));
        let tight = around.clone().reduce(f64::min).unwrap_or(alone);
        let loose = around.reduce(f64::max).unwrap_or(alone);
        // Typeset lines that are far apart belong together only if they are aligned.
        let offsets = [lower.rect.x0() - upper.rect.x0(), lower.rect.x1() - upper.rect.x1()];
        let offset = offsets[0].abs().min(offsets[1].abs()).min((offsets[0] + offsets[1]).abs());
        if upper.font_size.is_some() && pitch > 1.6 * upper.size && offset > 4.0 * upper.size {
            return true;
        }
        let is_head = self.head.is_some_and(|head| upper.middle < head.middle || upper.is_level_with(head));
        let changes_pitch = loose > PROSE_BREAK * tight && sides.iter().all(|side| side.len() > 3);
        if is_head || changes_pitch || upper.font_size.is_some() || sides.iter().any(|side| is_justified(side)) {
            pitch > PROSE_BREAK * tight && (pitch > 1.08 * loose || loose > RAGGED_BREAK * tight)
        } else {
            pitch > RAGGED_BREAK * tight
        }
    }
}

fn is_ruled_off(upper: &Line, lower: &Line, rules: &Rules) -> bool {
    let both = upper.rect.union(&lower.rect);
    // An underline is short and keeps close to its line.
    let mut between = rules.near([both.x0(), upper.middle, both.x1(), lower.middle]);
    between.any(|rule| across(rule, &both) > 0.8 * both.width() || rule.y0() > upper.rect.y1() + 0.3 * upper.size)
}

fn is_same_type(a: &Line, b: &Line) -> bool {
    let ratio = |a: f64, b: f64| a.max(b) / a.min(b);
    let same_size = match a.font_size.zip(b.font_size) {
        Some((a, b)) => ratio(a, b) <= 1.15,
        None => ratio(a.size, b.size) <= 2.0,
    };
    same_size && a.bold.zip(b.bold).is_none_or(|(a, b)| a == b)
}

/// Whether three lines or more, and most of them, start and end together.
fn is_justified(lines: &[&Line]) -> bool {
    let left = median(lines.iter().map(|line| line.rect.x0())).unwrap_or(0.0);
    let right = median(lines.iter().map(|line| line.rect.x1())).unwrap_or(0.0);
    let fills = |line: &Line| (line.rect.x0() - left).abs().max((line.rect.x1() - right).abs()) <= 0.5 * line.size;
    let full = lines.iter().filter(|line| fills(line)).count();
    full >= 3 && 2 * full >= lines.len()
}
