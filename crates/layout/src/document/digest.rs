//! The little of a page that the pages near it need, so that a document can stream.

use super::Folio;
use super::echo::{Trigrams, numbers_at_ends};
use crate::{Block, Page};

/// Font sizes that differ by less, in points, are one size to the eye.
const FONT_STEP: f32 = 0.5;

/// What the other pages of a document need to know of one.
#[derive(Clone, Debug)]
pub struct Digest {
    pub(super) folio: Folio,
    /// For each block, from the top of the page down.
    pub(super) marks: Vec<Mark>,
    /// Each font size with its amount of text, smallest first.
    pub(super) fonts: Vec<Share>,
    /// The letter size of most of its text.
    pub(super) letter_size: Option<f32>,
}

/// A block, with its box in thousandths of the page.
#[derive(Clone, Copy, Debug)]
pub(super) struct Mark {
    /// Its position among the page's blocks.
    pub block: usize,
    pub left: f32,
    pub top: f32,
    pub width: f32,
    pub height: f32,
    pub trigrams: Option<Trigrams>,
    pub numbers: [Option<u32>; 2],
    pub characters: u32,
    pub font_size: Option<f32>,
}

/// How many characters have a size.
#[derive(Clone, Copy, Debug)]
pub(super) struct Share {
    pub size: f32,
    pub characters: u64,
}

impl Digest {
    /// How many pages before a page and after it stand for its document.
    pub const REACH: usize = 8;

    /// `None` for a loose page.
    pub fn of(page: &Page) -> Option<Self> {
        Some(Self::new(page, page.folio()?.clone()))
    }

    pub(super) fn new(page: &Page, folio: Folio) -> Self {
        let mut marks: Vec<Mark> = page.blocks().iter().zip(0..).map(|(block, at)| Mark::of(block, at, page)).collect();
        marks.sort_unstable_by(|a, b| {
            let by_box = a.top.total_cmp(&b.top).then(a.left.total_cmp(&b.left)).then(a.width.total_cmp(&b.width));
            by_box.then(a.height.total_cmp(&b.height)).then((a.trigrams, a.numbers).cmp(&(b.trigrams, b.numbers)))
        });
        let shares_by = |size: fn(&Mark) -> Option<f32>| {
            let share = |mark: &Mark| Some(Share { size: size(mark)?, characters: mark.characters.into() });
            summed(marks.iter().filter_map(share).collect())
        };
        let (fonts, letter_size) = (shares_by(|mark| mark.font_size), median(&shares_by(Mark::letter_size)));
        Self { folio, marks, fonts, letter_size }
    }

    /// What pages are sorted by.
    pub(super) fn key(&self) -> (&str, u32) {
        (self.folio.document(), self.folio.number())
    }
}

impl Mark {
    fn of(block: &Block, position: usize, page: &Page) -> Self {
        let (rect, text) = (block.rect(), block.text());
        // Tenths make the unit of the source vanish.
        let scale = |length: f64, side: f64| ((length / side * 1e4).clamp(-1e7, 1e7).round() / 10.0) as f32;
        let starts_character = |byte: &u8| *byte > b' ' && !(0x80..0xc0).contains(byte);
        Self {
            block: position,
            left: scale(rect.x0(), page.width()),
            top: scale(rect.y0(), page.height()),
            width: scale(rect.width(), page.width()),
            height: scale(rect.height(), page.height()),
            trigrams: Trigrams::of(text),
            numbers: numbers_at_ends(text),
            characters: text.bytes().filter(starts_character).count() as u32,
            font_size: block.font_size().map(|size| (size.min(1e6) as f32 / FONT_STEP).round() * FONT_STEP),
        }
    }

    /// The side of the square that each character has.
    pub fn letter_size(&self) -> Option<f32> {
        (self.characters > 0).then(|| (self.width * self.height / self.characters as f32).sqrt())
    }
}

/// One share for each size, smallest first.
pub(super) fn summed(mut shares: Vec<Share>) -> Vec<Share> {
    shares.sort_unstable_by(|a, b| a.size.total_cmp(&b.size));
    shares.dedup_by(|next, kept| {
        let is_same = next.size == kept.size;
        kept.characters += if is_same { next.characters } else { 0 };
        is_same
    });
    shares
}

/// The size of the middle character, of some shares in order.
pub(super) fn median(shares: &[Share]) -> Option<f32> {
    let (all, mut so_far) = (shares.iter().map(|share| share.characters).sum::<u64>(), 0);
    let reaches_half = |share: &&Share| {
        so_far += share.characters;
        2 * so_far >= all
    };
    shares.iter().find(reaches_half).map(|share| share.size)
}
