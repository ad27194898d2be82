//! Cutting a block in two. Words have no boxes here, so a text that is cut through is divided by its length.

use super::parts::{Ids, bounds, boxed, centre, holding, lines_with_text};
use indubi::layout::{Block, Rect};
use serde::Deserialize;
use unicode_bidi::Direction;
use unicode_width::UnicodeWidthChar;

/// A line that is cut nearer to its end than this share of its length stays whole.
const LEAST_PIECE: f64 = 0.05;

/// A straight cut, by where it lies in the page's unit.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(in crate::studio) enum Cut {
    /// It parts top from bottom.
    Across(f64),
    /// It parts left from right.
    Down(f64),
}

impl Cut {
    /// The two parts in the order in which they are read, both with the block's id. `None` if the cut misses it.
    pub(super) fn block(self, block: &Block, ids: &mut Ids) -> Option<[Block; 2]> {
        let halves = self.halves(block.rect())?;
        if block.lines().is_empty() {
            return Some(self.text(block, halves));
        }
        let mut sides: [Vec<Block>; 2] = Default::default();
        let mut first_side = None;
        for piece in lines_with_text(block).iter().flat_map(|line| self.line(line, ids)) {
            let side = usize::from(self.share(centre(piece.rect()), block.rect()) > self.place(block.rect()));
            first_side.get_or_insert(side);
            sides[side].push(piece);
        }
        let mut parts = [0, 1].map(|side| {
            let lines = std::mem::take(&mut sides[side]);
            holding(boxed(block.clone(), bounds(&lines).unwrap_or(halves[side])), lines)
        });
        parts.rotate_left(first_side.unwrap_or(0));
        Some(parts)
    }

    /// The line, or its two pieces if the cut goes through its text.
    fn line(self, line: &Block, ids: &mut Ids) -> Vec<Block> {
        let rect = line.rect();
        let runs_across = rect.width() >= rect.height();
        let is_crossed = runs_across == matches!(self, Self::Down(_));
        let is_inside = (LEAST_PIECE..1.0 - LEAST_PIECE).contains(&self.place(rect));
        let Some(halves) = self.halves(rect).filter(|_| is_crossed && is_inside) else { return vec![line.clone()] };
        let [first, second] = self.text(line, halves);
        match first.text().is_empty() == second.text().is_empty() {
            true => vec![first, second.with_id(&ids.fresh(line.id()))],
            // One word is not cut.
            false => vec![line.clone()],
        }
    }

    /// A block without lines in these halves of its box, in the order in which they are read.
    fn text(self, block: &Block, mut halves: [Rect; 2]) -> [Block; 2] {
        let mut share = self.place(block.rect());
        if matches!(self, Self::Down(_)) && is_right_to_left(block.text()) {
            halves.reverse();
            share = 1.0 - share;
        }
        let rows: Vec<&str> = block.text().lines().collect();
        let texts = match self {
            Self::Down(_) => [0, 1].map(|part| {
                let pieces = rows.iter().map(|row| divided(row, share)[part]).filter(|piece| !piece.is_empty());
                pieces.collect::<Vec<_>>().join("\n")
            }),
            Self::Across(_) if rows.len() > 1 => {
                let (above, below) = rows.split_at((share * rows.len() as f64).round() as usize);
                [above, below].map(|rows| rows.join("\n"))
            }
            Self::Across(_) => divided(block.text(), share).map(str::to_owned),
        };
        [0, 1].map(|part| boxed(block.clone(), halves[part]).with_text(&texts[part]))
    }

    /// The top or left one first.
    fn halves(self, rect: Rect) -> Option<[Rect; 2]> {
        let (x0, y0, x1, y1) = (rect.x0(), rect.y0(), rect.x1(), rect.y1());
        match self {
            Self::Across(y) if y0 < y && y < y1 => {
                Some([Rect::new(x0, y0, x1, y).ok()?, Rect::new(x0, y, x1, y1).ok()?])
            }
            Self::Down(x) if x0 < x && x < x1 => Some([Rect::new(x0, y0, x, y1).ok()?, Rect::new(x, y0, x1, y1).ok()?]),
            _ => None,
        }
    }

    /// How far through the box it lies, from 0 to 1.
    fn place(self, rect: Rect) -> f64 {
        let (Self::Across(at) | Self::Down(at)) = self;
        self.share([at, at], rect)
    }

    /// The same for a point.
    fn share(self, [x, y]: [f64; 2], rect: Rect) -> f64 {
        match self {
            Self::Across(_) => (y - rect.y0()) / rect.height(),
            Self::Down(_) => (x - rect.x0()) / rect.width(),
        }
    }
}

/// A text in two parts, of which the first is as near to this share of it as whole words allow.
pub(super) fn divided(text: &str, share: f64) -> [&str; 2] {
    let count = text.chars().count();
    // Scripts with wide characters have no spaces, and may be cut anywhere.
    let may_start_part = |c: char| c.is_whitespace() || c.width() == Some(2);
    let within = text.char_indices().enumerate().filter(|(_, (_, c))| may_start_part(*c));
    let breaks = within.map(|(before, (at, _))| Break { before, at });
    let ends = [Break { before: 0, at: 0 }, Break { before: count, at: text.len() }];
    let miss = |it: &Break| (it.before as f64 - share * count as f64).abs();
    let best = breaks.chain(ends).min_by(|a, b| miss(a).total_cmp(&miss(b)));
    let (first, second) = text.split_at(best.map_or(0, |best| best.at));
    [first.trim(), second.trim()]
}

/// A place where a text may be divided.
struct Break {
    /// How many characters stand before it.
    before: usize,
    /// In bytes.
    at: usize,
}

/// Puts blocks that are to be merged in the order of their page's file or, without one, row by row.
pub(super) fn sort_as_read(blocks: &mut [Block]) {
    if blocks.iter().all(|block| block.order().is_some()) {
        return blocks.sort_by_key(Block::order);
    }
    blocks.sort_by(|a, b| a.rect().y0().total_cmp(&b.rect().y0()));
    let way = if blocks.iter().any(|block| is_right_to_left(block.text())) { -1.0 } else { 1.0 };
    for row in blocks.chunk_by_mut(|a, b| b.rect().y0() < centre(a.rect())[1]) {
        row.sort_by(|a, b| (way * a.rect().x0()).total_cmp(&(way * b.rect().x0())));
    }
}

fn is_right_to_left(text: &str) -> bool {
    unicode_bidi::get_base_direction(text) == Direction::Rtl
}
