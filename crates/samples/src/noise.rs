//! What scanning and segmenting do to a page.

use crate::dice::Dice;
use crate::draft::{Draft, Piece, leading};
use crate::words;
use indubi_layout::Kind;

/// The percentages of blocks that are lost, split and merged, and the most stray marks on a page.
pub(crate) struct Noise {
    pub missing: usize,
    pub split: usize,
    pub merged: usize,
    pub strays: i32,
}

impl Noise {
    /// So many percent of this noise. The slight shift of the sheet in the scanner stays as it is.
    pub fn scaled(&self, percent: u16) -> Self {
        let scale = |amount: usize| amount * usize::from(percent) / 100;
        Self {
            missing: scale(self.missing),
            split: scale(self.split),
            merged: scale(self.merged),
            strays: self.strays * i32::from(percent) / 100,
        }
    }

    pub fn spoil(&self, draft: &mut Draft, dice: &mut Dice) {
        for at in (0..draft.pieces.len()).rev() {
            if dice.chance(self.merged) {
                merge(draft, at);
            } else if dice.chance(self.split) {
                split(draft, at, dice);
            }
        }
        draft.pieces.retain(|_| !dice.chance(self.missing));
        for _ in 0..dice.between(0, self.strays) {
            stray(draft, dice);
        }
        jitter(draft, dice);
    }
}

/// Joins a text to one just above it, if they are of one style and label and nothing else is in the way.
fn merge(draft: &mut Draft, at: usize) {
    let lower = &draft.pieces[at];
    let style = |piece: &Piece| (piece.kind, piece.size, piece.bold, piece.label);
    let joins = |upper: &Piece| style(upper) == style(lower) && upper.bottom() <= lower.y && upper.near(lower, 20);
    let Some(above) = draft.pieces[..at].iter().position(joins).filter(|_| lower.kind == Kind::Text) else { return };
    let upper = &draft.pieces[above];
    let x = upper.x.min(lower.x);
    let (width, height) = (upper.right().max(lower.right()) - x, lower.bottom() - upper.y);
    let both = Piece { x, width, height, text: format!("{}\n{}", upper.text, lower.text), ..upper.clone() };
    if draft.pieces.iter().filter(|piece| piece.near(&both, 4)).count() == 2 {
        draft.pieces[above] = both;
        draft.pieces.remove(at);
    }
}

/// Cuts a text in two between its lines.
fn split(draft: &mut Draft, at: usize, dice: &mut Dice) {
    let whole = draft.pieces[at].clone();
    let lines: Vec<&str> = whole.text.lines().collect();
    if lines.len() < 2 {
        return;
    }
    let cut = 1 + dice.below(lines.len() - 1);
    let part = |lines: &[&str], down| {
        let part = Piece::text(lines.join("\n"), whole.size).label(whole.label).at(whole.x, whole.y + down);
        if whole.bold { part.bold() } else { part }
    };
    draft.pieces[at] = part(&lines[..cut], 0);
    draft.put(part(&lines[cut..], cut as i32 * leading(whole.size)));
}

/// A blot, a stamp or a clerk's note, in a free place if a few tries find one.
fn stray(draft: &mut Draft, dice: &mut Dice) {
    let mark = match dice.below(5) {
        0 => Piece::shape(Kind::Graphic, dice.between(3, 14), dice.between(3, 14)),
        1 => Piece::shape(Kind::Graphic, dice.between(40, 80), dice.between(25, 55)),
        2 => Piece::text(format!("RECEIVED\n{}", words::date(dice)), 9).bold(),
        3 => Piece::text(words::code(dice), 11),
        _ => Piece::text(dice.pick(&["File copy", "Urgent", "Answered", "Pass to Accounts"]), 11),
    };
    for _ in 0..8 {
        let x = dice.between(20, draft.size.0 - mark.width - 20);
        let mark = mark.clone().at(x, dice.between(20, draft.size.1 - mark.height - 20));
        if draft.has_room(&mark) {
            draft.put(mark);
            return;
        }
    }
}

/// The sheet lies a little off in the scanner, and each box is found a little loosely.
fn jitter(draft: &mut Draft, dice: &mut Dice) {
    let (across, down) = (dice.wobble(12), dice.wobble(12));
    for piece in &mut draft.pieces {
        let (left, top) = (dice.between(0, 2), dice.between(0, 1));
        piece.x += across - left;
        piece.y += down - top;
        piece.width += left + dice.between(0, 2);
        piece.height += top + dice.between(0, 1);
    }
}
