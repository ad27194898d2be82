//! Puts together again the bands that one gutter runs through.
//!
//! Left and right are those of a [`Frame`](super::Frame): the left column is the one that is read first.

use super::conventions::Columns;
use super::cut::Cutter;
use super::split::{gutters, halves, split};
use super::{Item, Span};
use std::ops::Range;

/// In lines: a block or a rule that reaches so far past the gutter on both sides spans it.
const SPANNING: f64 = 3.0;
/// In lines: a heading so near the middle stands over all columns, though it is within the middle one.
const CENTRED: f64 = 2.0;
/// In lines: a gap that parts a block from the columns above or below it.
const APART: f64 = 4.0;
/// In lines: a band no higher than this may be a row of a form.
const ROW_HEIGHT: f64 = 2.5;
/// Blocks narrower than this share of those beside them are their numbers or labels, and no column.
const LOPSIDED: f64 = 0.2;
/// No more rules than this are looked for in one gap.
const MOST_RULES: usize = 32;

/// Bands, from the top, with their main gutter.
pub(super) struct Sections<'a> {
    bands: Vec<Band<'a>>,
    gutter: f64,
    cutter: &'a Cutter,
}

/// Blocks side by side, with a gap above and below them all.
struct Band<'a> {
    items: &'a [Item],
    y: Span,
    sides: Sides,
}

/// On which sides of the gutter a band has blocks.
#[derive(Clone, Copy, PartialEq)]
enum Sides {
    Left,
    Right,
    Both,
    /// One of them spans the gutter.
    Across,
}

impl<'a> Sections<'a> {
    /// `None` if no band has a gutter.
    pub fn of(bands: &'a [Vec<Item>], cutter: &'a Cutter, slack: f64) -> Option<Self> {
        let (gutter, line) = (main_gutter(bands, cutter.line, slack)?, cutter.line);
        let middle = Item::bounds(bands.iter().flatten())?.x.middle();
        let spans = |it: &Item| it.frame.x.crosses(gutter, (slack * it.frame.x.length()).min(SPANNING * line));
        let is_centred = |it: &Item| it.role.is_heading() && (it.frame.x.middle() - middle).abs() < CENTRED * line;
        let band = |items: &'a Vec<Item>| {
            let sides = match items.iter().filter(|it| it.frame.x.middle() < gutter).count() {
                _ if items.iter().any(spans) || items.iter().all(is_centred) => Sides::Across,
                0 => Sides::Right,
                on_left if on_left == items.len() => Sides::Left,
                _ => Sides::Both,
            };
            Some(Band { items, y: Item::bounds(items)?.y, sides })
        };
        Some(Self { bands: bands.iter().filter_map(band).collect(), gutter, cutter })
    }

    /// Each run of bands that the gutter parts as its two columns, and what lies between the runs.
    pub fn parts(&self) -> Vec<Vec<Item>> {
        let (mut parts, mut done) = (Vec::new(), 0);
        for run in self.runs() {
            parts.push(self.together(done..run.start));
            done = run.end;
            let columns = halves(self.together(run.clone()), self.gutter);
            if self.cutter.columns != Columns::Always && self.is_tabular(run.clone(), &columns) {
                parts.extend(self.one_by_one(run));
            } else {
                parts.extend(columns);
            }
        }
        match done {
            0 => parts.extend(self.one_by_one(0..self.bands.len())),
            _ => parts.push(self.together(done..self.bands.len())),
        }
        parts.retain(|part| !part.is_empty());
        parts
    }

    fn together(&self, bands: Range<usize>) -> Vec<Item> {
        self.bands[bands].iter().flat_map(|band| band.items).copied().collect()
    }

    fn one_by_one(&self, bands: Range<usize>) -> impl Iterator<Item = Vec<Item>> {
        self.bands[bands].iter().map(|band| band.items.to_vec())
    }

    fn runs(&self) -> Vec<Range<usize>> {
        let (mut runs, mut start) = (Vec::new(), 0);
        for end in 1..=self.bands.len() {
            if end == self.bands.len() || self.is_break_above(end) {
                runs.extend(self.columns_within(start..end));
                start = end;
            }
        }
        runs
    }

    fn gap_above(&self, band: usize) -> f64 {
        self.bands[band].y.start - self.bands[band - 1].y.end
    }

    /// Whether columns end here: at a block or a rule across the gutter, or by convention at any gap.
    fn is_break_above(&self, band: usize) -> bool {
        let (upper, lower, Cutter { line, rules, columns }) = (&self.bands[band - 1], &self.bands[band], self.cutter);
        let gap = upper.y.between(lower.y).widened(line / 2.0);
        let below = &rules[rules.partition_point(|rule| rule.y.middle() < gap.start)..];
        let mut within = below.iter().take(MOST_RULES).take_while(|rule| rule.y.middle() <= gap.end);
        [upper.sides, lower.sides].contains(&Sides::Across)
            || *columns == Columns::UntilGap && self.gap_above(band) > *line
            || within.any(|rule| rule.x.crosses(self.gutter, (SPANNING * line).max(rule.x.length() / 8.0)))
    }

    /// The bands of a run that are columns: not what stands apart above them, nor what starts anew under them.
    fn columns_within(&self, run: Range<usize>) -> Option<Range<usize>> {
        let first = run.clone().find(|&at| self.bands[at].sides == Sides::Both)?;
        let last = run.clone().rfind(|&at| self.bands[at].sides == Sides::Both)?;
        let last_on_right = run.clone().rfind(|&at| self.bands[at].sides != Sides::Left).unwrap_or(last);
        let is_apart = |at: usize| self.gap_above(at) > APART * self.cutter.line;
        let heads_what_follows = |at: usize| at + 1 == run.end && self.bands[at].items[0].role.is_heading();
        let start = (run.start + 1..=first).rfind(|&at| is_apart(at));
        let end = (last_on_right + 1..run.end).find(|&at| is_apart(at) || heads_what_follows(at));
        Some(start.unwrap_or(run.start)..end.unwrap_or(run.end))
    }

    /// Whether the two sides of a run are read in rows, as numbers beside formulas or the fields of a form are.
    fn is_tabular(&self, run: Range<usize>, columns: &[Vec<Item>; 2]) -> bool {
        let widest = |column: &[Item]| column.iter().map(|it| it.frame.x.length()).fold(0.0, f64::max);
        let (left, right) = (widest(&columns[0]), widest(&columns[1]));
        let are_rows = self.bands[run].iter().all(|band| band.y.length() < ROW_HEIGHT * self.cutter.line);
        let gutter = gutters(columns).next().map_or(0.0, Span::length);
        left.min(right) < LOPSIDED * left.max(right) || are_rows && gutter > left.min(right) / 2.0
    }
}

/// The place where the greatest height of text has a gutter.
fn main_gutter(bands: &[Vec<Item>], line: f64, slack: f64) -> Option<f64> {
    /// Where a band's gutter starts or ends, and what that adds to the height.
    struct Step {
        x: f64,
        height: f64,
    }
    /// Sums that differ by less are equal but for rounding.
    const ROUNDING: f64 = 1e-9;
    let mut steps = Vec::new();
    for band in bands.iter().filter(|band| band.len() > 1) {
        let height = Item::bounds(band)?.y.length();
        for gutter in gutters(&split(band, |it| it.x, slack)).map(|gutter| gutter.widened(line / 4.0)) {
            steps.extend([Step { x: gutter.start, height }, Step { x: gutter.end, height: -height }]);
        }
    }
    steps.sort_by(|a, b| a.x.total_cmp(&b.x));
    let (mut height, mut greatest, mut best) = (0.0, 0.0, Vec::new());
    for pair in steps.windows(2) {
        height += pair[0].height;
        if height > greatest * (1.0 + ROUNDING) {
            greatest = height;
            best.clear();
        }
        if height >= greatest * (1.0 - ROUNDING) {
            best.push(Span::new(pair[0].x, pair[1].x).middle());
        }
    }
    // Of equals the middle one, so that a grid is halved and not peeled.
    best.get(best.len() / 2).copied()
}
