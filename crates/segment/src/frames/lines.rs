//! Words into lines, which end at wide gaps, gutters and rules.

use super::{Rules, font_size};
use crate::geometry::{Index, across, centre, down, grown, hull};
use crate::sets::Sets;
use crate::stats::{median, weighted_median};
use indubi_layout::{Block, Rect};

/// The widest space within a line, in word heights.
const WIDEST_SPACE: f64 = 1.6;
/// The same beside a dash, whose own height says nothing.
const WIDEST_DASH_SPACE: f64 = 2.2;
/// The narrowest gutter, in word heights.
const NARROWEST_GUTTER: f64 = 0.4;
/// How far a gutter is followed up and down, in word heights.
const GUTTER_REACH: f64 = 10.0;

/// A line of one column.
pub(super) struct Line {
    /// Positions among the page's words, in reading order.
    pub words: Vec<usize>,
    pub rect: Rect,
    /// The usual height of its words.
    pub size: f64,
    /// The usual y of the centres of its words.
    pub middle: f64,
    pub font_size: Option<f64>,
    /// Known only if all its words agree.
    pub bold: Option<bool>,
}

impl Line {
    fn new(mut members: Vec<usize>, words: &[Block]) -> Option<Self> {
        members.sort_by(|&a, &b| words[a].rect().x0().total_cmp(&words[b].rect().x0()));
        if 2 * members.iter().filter(|&&at| words[at].text().chars().any(is_right_to_left)).count() > members.len() {
            members.reverse();
        }
        let blocks = || members.iter().map(|&at| &words[at]);
        let size = weighted_median(blocks().map(|word| (word.rect().height(), word.rect().width())))?;
        let middle = weighted_median(blocks().map(|word| (centre(&word.rect()).1, word.rect().width())))?;
        let mut weights = blocks().filter_map(Block::bold);
        Some(Self {
            rect: hull(blocks().map(Block::rect))?,
            size,
            middle,
            font_size: font_size(blocks()),
            bold: weights.next().filter(|&first| weights.all(|bold| bold == first)),
            words: members.clone(),
        })
    }

    pub fn is_level_with(&self, other: &Self) -> bool {
        (self.middle - other.middle).abs() <= 0.55 * self.size.max(other.size)
    }
}

/// Hebrew, Arabic and their neighbours in Unicode.
fn is_right_to_left(letter: char) -> bool {
    matches!(letter, '\u{590}'..='\u{8ff}' | '\u{fb1d}'..='\u{fdff}' | '\u{fe70}'..='\u{fefc}')
}

pub(super) fn lines(words: &[Block], rules: &Rules) -> Vec<Line> {
    let rects: Vec<Rect> = words.iter().map(Block::rect).collect();
    let usual = weighted_median(rects.iter().map(|rect| (rect.height(), rect.width()))).unwrap_or(0.0);
    let page = Words { index: Index::new(rects.iter().copied()), rects, usual };
    let mut pairs: Vec<_> = (0..words.len()).flat_map(|word| page.neighbours(word)).flatten().collect();
    pairs.sort_unstable();
    pairs.dedup();
    let mut sets = Sets::new(words.len());
    for (left, right) in pairs {
        let (a, b) = (&page.rects[left], &page.rects[right]);
        let y = centre(a).1.midpoint(centre(b).1);
        let ruled = a.x1() < b.x0() && rules.near([a.x1(), y, b.x0(), y]).next().is_some();
        if !ruled && (is_list_marker(words[left].text()) || !(page.is_gutter(a, b) || page.is_margin(a, b))) {
            sets.join(left, right);
        }
    }
    sets.deal(0..words.len()).into_iter().filter_map(|members| Line::new(members, words)).collect()
}

/// A bullet, `2.`, `a)` or `[12]`: it hangs in the margin as a line number does, but belongs to its line.
fn is_list_marker(text: &str) -> bool {
    let inner = text.trim_start_matches(['(', '[']).trim_end_matches(['.', ')', ']']);
    let counts = inner.len() == 1 || (inner.len() <= 3 && inner.bytes().all(|byte| byte.is_ascii_digit()));
    (counts && !inner.is_empty() && inner != text) || matches!(text, "•" | "◦" | "▪" | "·" | "–" | "—" | "-" | "*")
}

struct Words {
    rects: Vec<Rect>,
    index: Index,
    /// The usual height of a word on the page.
    usual: f64,
}

impl Words {
    /// The height to measure a space by. A word without ascenders is lower than its type.
    fn size(&self, a: &Rect, b: &Rect) -> f64 {
        let taller = a.height().max(b.height());
        taller.max(self.usual.min(1.5 * taller))
    }

    /// The word with its nearest neighbour on each side, as pairs from left to right.
    fn neighbours(&self, word: usize) -> [Option<(usize, usize)>; 2] {
        let own = &self.rects[word];
        let mut nearest: [Option<(f64, usize)>; 2] = [None; 2];
        for other in self.index.near(grown(own, WIDEST_DASH_SPACE * self.usual.max(own.height()), 0.0)) {
            let rect = &self.rects[other];
            let (lower, taller) = (own.height().min(rect.height()), own.height().max(rect.height()));
            // A drop capital would tie lines together, and a comma would hide the next word.
            let spans_lines = taller > 1.7 * lower.max(self.usual) && lower > 0.3 * self.usual;
            let is_mark = rect.height() < 0.4 * own.height();
            let gap = -across(own, rect);
            let widest = if lower < 0.4 * taller { WIDEST_DASH_SPACE } else { WIDEST_SPACE };
            let close = gap <= widest * self.size(own, rect) && down(own, rect) >= 0.5 * lower;
            if other != word && close && !spans_lines && !is_mark {
                let side = &mut nearest[usize::from(centre(rect).0 > centre(own).0)];
                if side.is_none_or(|best| (gap, other) < best) {
                    *side = Some((gap, other));
                }
            }
        }
        [nearest[0].map(|(_, left)| (left, word)), nearest[1].map(|(_, right)| (word, right))]
    }

    /// Whether one of two words stands out in the margin, as the number of a verse does.
    fn is_margin(&self, left: &Rect, right: &Rect) -> bool {
        let size = self.size(left, right).min(1.2 * self.usual);
        let (top, bottom) = (left.y0().min(right.y0()) - 2.0 * size, left.y1().max(right.y1()) + 2.0 * size);
        let rects = |x0, x1| self.index.near([x0, top, x1, bottom]).map(|at| &self.rects[at]);
        let stands_out = |word: &Rect, inner: &Rect, x0, x1| {
            word.height() > 0.4 * size
                && rects(x0, x1).all(|rect| down(rect, word) > 0.0 && rect.union(word).width() < 3.5 * size)
                && rects(inner.x0() - 4.0 * size, inner.x1() + 4.0 * size).any(|rect| down(rect, inner) < 0.0)
        };
        right.x0() - left.x1() > 0.8 * self.size(left, right)
            && (stands_out(left, right, left.x0() - 2.0 * size, left.x1())
                || stands_out(right, left, right.x0(), right.x1() + 2.0 * size))
    }

    /// Whether the space between two words is part of a white channel with words aligned along it.
    fn is_gutter(&self, left: &Rect, right: &Rect) -> bool {
        let size = self.size(left, right).min(1.2 * self.usual.max(left.height().min(right.height())));
        let gap = right.x0() - left.x1();
        if gap <= NARROWEST_GUTTER * size {
            return false;
        }
        let y = centre(left).1.midpoint(centre(right).1);
        let (mut ends, mut starts, mut heights) = (Vec::new(), Vec::new(), Vec::new());
        // How far off the channel is closed at once on one side, and its first word lies on a side where it goes on.
        let (mut closed, mut open) = (f64::INFINITY, f64::INFINITY);
        let distance = |rect: &Rect| (centre(rect).1 - y).abs();
        for reach in [-GUTTER_REACH * size, GUTTER_REACH * size] {
            let window = [left.x1() - size, y, right.x0() + size, y + reach];
            let mut passed: Vec<&Rect> = self.index.near(window).map(|at| &self.rects[at]).collect();
            passed.retain(|rect| !(rect.y0()..=rect.y1()).contains(&y) && rect.height() >= 0.4 * size);
            passed.sort_by(|a, b| distance(a).total_cmp(&distance(b)));
            let (mut from, mut to, mut length) = (left.x1(), right.x0(), f64::INFINITY);
            for rect in &passed {
                let stands_right = rect.x0() - from > to - rect.x1();
                (from, to) = if stands_right { (from, to.min(rect.x0())) } else { (from.max(rect.x1()), to) };
                if to - from < (0.8 * NARROWEST_GUTTER * size).max(0.25 * gap) {
                    length = distance(rect);
                    break;
                }
                heights.push(rect.height());
                if stands_right { starts.push(rect.x0()) } else { ends.push(rect.x1()) }
            }
            // Accents and subscripts are narrow, and lie between the lines.
            let first = passed.iter().find(|rect| rect.width() > size).map_or(length, |rect| distance(rect));
            if length < first + 0.5 * size { closed = closed.min(first) } else { open = open.min(first) }
        }
        // The last line above two columns is nearer to the text that spans them.
        if open > 1.2 * closed {
            return false;
        }
        let [(end, enders), (start, starters)] = [ends, starts].map(|edges| aligned(&edges, 0.25 * size));
        // A space that happens to lie over a gutter is narrower than it, or in larger type.
        let is_larger =
            gap < 1.2 * size && median(heights).is_some_and(|usual| left.height().min(right.height()) > 1.2 * usual);
        // But the longest lines of a ragged column reach into the gutter, and the next column starts as ever.
        let keeps_edge = |edge: f64, usual: f64, count: usize, others: usize| {
            gap >= 0.7 * size && (edge - usual).abs() <= 0.1 * size && count >= 5 && 2 * count > 3 * others
        };
        let is_ragged = keeps_edge(right.x0(), start, starters, enders) || keeps_edge(left.x1(), end, enders, starters);
        let is_narrower = enders.min(starters) >= 3 && gap < (0.75 * (start - end)).min(1.2 * size) && !is_ragged;
        // Narrow spaces line up by chance, so they need more witnesses.
        !is_narrower && !is_larger && enders.max(starters) >= if gap >= size { 3 } else { 5 }
    }
}

/// The median of some edges, and how many of them lie there.
fn aligned(edges: &[f64], tolerance: f64) -> (f64, usize) {
    let usual = median(edges.iter().copied()).unwrap_or(0.0);
    (usual, edges.iter().filter(|&&x| (x - usual).abs() <= tolerance).count())
}
