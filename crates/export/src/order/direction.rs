//! Which way a page is read, as its script and the shapes of its lines show.

use super::frame::Frame;
use crate::script::{is_chinese_or_japanese, is_hangul, is_mongolian, is_right_to_left};
use indubi_layout::{Block, Page, Rect};

/// So many characters of a block show its script.
const SAMPLE: usize = 60;
/// A box that is so many times as long as it is thick shows which way its text runs.
const SLENDER: f64 = 2.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Direction {
    #[default]
    LeftToRight,
    RightToLeft,
    /// Down the page, in lines that follow each other to the left.
    VerticalLeftwards,
    VerticalRightwards,
}

impl Direction {
    /// `usual` is the direction of the collection, which holds where the page does not speak against it.
    pub fn of(page: &Page, usual: Self) -> Self {
        let letters = || {
            let texts = page.blocks().iter().flat_map(|block| [block].into_iter().chain(block.lines().first()));
            texts.flat_map(|it| it.text().chars().take(SAMPLE)).filter(|c| c.is_alphabetic())
        };
        let count = letters().count();
        let is_mostly = |is_of_script: fn(char) -> bool| 2 * letters().filter(|&c| is_of_script(c)).count() > count;
        if count > 0 && is_mostly(|c| c < '\u{590}') {
            // Latin letters stand in for other scripts too, as in a transliteration.
            usual
        } else if is_mostly(is_right_to_left) {
            Self::RightToLeft
        } else if is_mostly(is_mongolian) && runs_down(page) != Some(false) {
            Self::VerticalRightwards
        } else if is_mostly(|c| is_chinese_or_japanese(c) || is_hangul(c)) {
            match runs_down(page) {
                Some(true) => Self::VerticalLeftwards,
                Some(false) if usual.is_vertical() => Self::LeftToRight,
                _ => usual,
            }
        } else if count == 0 && !usual.is_vertical() && lines_run_down(page) == Some(true) {
            Self::VerticalLeftwards
        } else {
            usual
        }
    }

    pub fn is_vertical(self) -> bool {
        matches!(self, Self::VerticalLeftwards | Self::VerticalRightwards)
    }

    pub fn frame(self, rect: Rect) -> Frame {
        let Frame { x, y } = Frame::upright(rect);
        match self {
            Self::LeftToRight => Frame { x, y },
            Self::RightToLeft => Frame { x: x.reversed(), y },
            Self::VerticalLeftwards => Frame { x: y, y: x.reversed() },
            Self::VerticalRightwards => Frame { x: y, y: x },
        }
    }
}

/// Whether the text runs down the page. Without lines, the blocks that are too thin for many lines tell.
fn runs_down(page: &Page) -> Option<bool> {
    let is_thin = |block: &&Block| {
        let (rect, characters) = (block.rect(), block.text().chars().count());
        let side_of_character = (rect.area() / characters as f64).sqrt();
        characters > 1 && rect.width().min(rect.height()) < 3.0 * side_of_character
    };
    lines_run_down(page).or_else(|| are_upright(page.blocks().iter().filter(is_thin)))
}

fn lines_run_down(page: &Page) -> Option<bool> {
    are_upright(page.lines())
}

/// Whether more of these boxes stand than lie; `None` for a tie.
fn are_upright<'a>(lines: impl Iterator<Item = &'a Block>) -> Option<bool> {
    let vote = |rect: Rect| {
        i64::from(rect.height() > SLENDER * rect.width()) - i64::from(rect.width() > SLENDER * rect.height())
    };
    let votes: i64 = lines.map(|line| vote(line.rect())).sum();
    (votes != 0).then_some(votes > 0)
}
