//! Words into lines, which end at wide gaps, gutters and rules.

use super::{Rules, font_size};
use crate::geometry::{Index, across, centre, down, grown, hull};
use crate::sets::Sets;
use crate::stats::{median, weighted_median};
use indubi_layout::{Block, Rect};

/// The widest space within a line, in word heights.
const WIDEST_SPACE: f64 = 2.0;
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
        let usual = |of: fn(&Rect) -> f64| weighted_median(blocks().map(|w| (of(&w.rect()), w.rect().width())));
        Some(Self {
            rect: hull(blocks().map(Block::rect))?,
            size: usual(Rect::height)?,
            middle: usual(|rect| centre(rect).1)?,
            font_size: font_size(blocks()),
            bold: blocks().next()?.bold().filter(|&bold| blocks().all(|word| word.bold() == Some(bold))),
            words: members,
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
        if !ruled && (is_list_marker(words[left].text()) || !page.is_gutter(a, b)) {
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
        for other in self.index.near(grown(own, WIDEST_SPACE * self.usual.max(own.height()), 0.0)) {
            let rect = &self.rects[other];
            let (lower, taller) = (own.height().min(rect.height()), own.height().max(rect.height()));
            // A drop capital would tie lines together, and a comma would hide the next word.
            let spans_lines = taller > 1.7 * lower.max(self.usual) && lower > 0.3 * self.usual;
            let is_mark = rect.height() < 0.4 * own.height();
            let gap = -across(own, rect);
            let close = gap <= WIDEST_SPACE * self.size(own, rect) && down(own, rect) >= 0.5 * lower;
            if other != word && close && !spans_lines && !is_mark {
                let side = &mut nearest[usize::from(centre(rect).0 > centre(own).0)];
                if side.is_none_or(|best| (gap, other) < best) {
                    *side = Some((gap, other));
                }
            }
        }
        [nearest[0].map(|(_, left)| (left, word)), nearest[1].map(|(_, right)| (word, right))]
    }

    /// Whether the space between two words is part of a white channel with words aligned along it.
    fn is_gutter(&self, left: &Rect, right: &Rect) -> bool {
        let size = self.size(left, right).min(1.2 * self.usual.max(left.height().min(right.height())));
        let gap = right.x0() - left.x1();
        if gap <= NARROWEST_GUTTER * size {
            return false;
        }
        let y = centre(left).1.midpoint(centre(right).1);
        let (mut ends, mut starts) = (Vec::new(), Vec::new());
        for reach in [-GUTTER_REACH * size, GUTTER_REACH * size] {
            let window = [left.x1() - size, y, right.x0() + size, y + reach];
            let mut passed: Vec<&Rect> = self.index.near(window).map(|at| &self.rects[at]).collect();
            passed.retain(|rect| !(rect.y0()..=rect.y1()).contains(&y) && rect.height() >= 0.4 * size);
            passed.sort_by(|a, b| (centre(a).1 - y).abs().total_cmp(&(centre(b).1 - y).abs()));
            let (mut from, mut to) = (left.x1(), right.x0());
            for rect in passed {
                let stands_right = rect.x0() - from > to - rect.x1();
                (from, to) = if stands_right { (from, to.min(rect.x0())) } else { (from.max(rect.x1()), to) };
                if to - from < (0.8 * NARROWEST_GUTTER * size).max(0.25 * gap) {
                    break;
                }
                if stands_right { starts.push(rect.x0()) } else { ends.push(rect.x1()) }
            }
        }
        // Narrow spaces line up by chance, so they need more witnesses.
        let needed = if gap >= size { 3 } else { 5 };
        aligned(&ends, 0.25 * size).max(aligned(&starts, 0.25 * size)) >= needed
    }
}

/// How many of the edges lie at their median.
fn aligned(edges: &[f64], tolerance: f64) -> usize {
    median(edges.iter().copied()).map_or(0, |usual| edges.iter().filter(|&&x| (x - usual).abs() <= tolerance).count())
}
