//! From grey pixels to blocks.

mod binarise;
mod bitmap;
mod components;
mod ink;
mod skew;
mod smooth;

use crate::frames::{group, named};
use crate::geometry::{Index, across, down, grown, hull};
use crate::stats::quantile;
use components::Components;
use indubi_layout::{Block, Kind, Rect};
use ink::{Ink, Patch};

/// The most pixels that a scan may have. A broadsheet newspaper page at 600 dpi has about 250 million.
pub const MAX_PIXELS: u64 = 300_000_000;

/// The longest side that a scan may have, in pixels.
pub const MAX_SIDE: u32 = 40_000;

/// Why pixels cannot be taken as a scan.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The width and height exceed [`MAX_PIXELS`] or [`MAX_SIDE`].
    #[error(
        "the image is {0} by {1} pixels, and the limit is {MAX_PIXELS} in all and {MAX_SIDE} a side; \
         scale it down to 300 dpi"
    )]
    TooLarge(u32, u32),
    /// The width times the height is 0, or is not the number of pixels given, which comes third.
    #[error("an image of {0} by {1} pixels cannot be made of {2}; give at least one pixel, and one byte for each")]
    Size(u32, u32, usize),
}

/// A scanned page in shades of grey.
#[derive(Clone, Copy)]
pub struct Grey<'a> {
    width: usize,
    height: usize,
    pixels: &'a [u8],
}

impl<'a> Grey<'a> {
    /// Takes one byte a pixel, row by row from the top left, with 0 for black and 255 for white.
    pub fn new(width: u32, height: u32, pixels: &'a [u8]) -> Result<Self, Error> {
        Self::check_size(width, height)?;
        if pixels.is_empty() || pixels.len() != width as usize * height as usize {
            return Err(Error::Size(width, height, pixels.len()));
        }
        Ok(Self { width: width as usize, height: height as usize, pixels })
    }

    /// Refuses a size past the limits, for a decoder to ask before it allocates.
    pub fn check_size(width: u32, height: u32) -> Result<(), Error> {
        let fits = u64::from(width) * u64::from(height) <= MAX_PIXELS && width.max(height) <= MAX_SIDE;
        if fits { Ok(()) } else { Err(Error::TooLarge(width, height)) }
    }

    fn row(&self, y: usize) -> &'a [u8] {
        &self.pixels[y * self.width..][..self.width]
    }
}

impl std::fmt::Debug for Grey<'_> {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        out.debug_struct("Grey").field("width", &self.width).field("height", &self.height).finish_non_exhaustive()
    }
}

/// Finds the frames of text, the rules and the pictures of a page that is skewed by up to 10°. It may be a negative.
///
/// Boxes are in the pixels of `image`, from the top of the page down, with the ids `b1`, `b2` and so on. No text is
/// recognised.
///
/// ```
/// use indubi_layout::Kind;
/// use indubi_segment::{Grey, segment};
///
/// let mut pixels = vec![255; 400 * 600];
/// pixels[400 * 300..][100..300].fill(0);
/// let blocks = segment(&Grey::new(400, 600, &pixels)?);
/// assert_eq!((blocks[0].kind(), blocks[0].rect().width()), (Kind::HorLine, 200.0));
/// # Ok::<(), indubi_segment::Error>(())
/// ```
pub fn segment(image: &Grey) -> Vec<Block> {
    let has_lines = |blocks: &[Block]| {
        blocks.iter().any(|block| block.kind() == Kind::Text && block.rect().width() > image.width as f64 / 5.0)
    };
    let blocks = dark_on_light(image);
    // Microfilm is often a negative. A dark photograph is not, so the other reading must show text.
    if !has_lines(&blocks) && is_mostly_dark(image) {
        let pixels: Vec<u8> = image.pixels.iter().map(|shade| !shade).collect();
        return Some(dark_on_light(&Grey { pixels: &pixels, ..*image })).filter(|it| has_lines(it)).unwrap_or(blocks);
    }
    blocks
}

/// Whether its usual shade is nearer to its darkest than to its lightest.
fn is_mostly_dark(image: &Grey) -> bool {
    let shades = || image.pixels.iter().step_by(97).map(|&shade| f64::from(shade));
    let [darkest, usual, lightest] = [0.01, 0.5, 0.99].map(|share| quantile(shades(), share).unwrap_or(0.0));
    usual - darkest < lightest - usual
}

fn dark_on_light(image: &Grey) -> Vec<Block> {
    let mut ink = Ink::sort(&Components::of(&binarise::binarise(image)), (image.width, image.height));
    let pictures = smooth::pictures(&mut ink);
    let frames = text_frames(&without_shreds(smooth::words(&ink), &ink, image), &ink);
    let is_clear = |patch: &Patch| is_clear_of_border(&patch.scanned, &ink, image);
    let is_body = |frame: &Patch| frame.upright.width() > 8.0 * ink.letter && looks_printed(frame, ink.letter);
    let print_space = hull(frames.iter().filter(|frame| is_body(frame)).map(|frame| frame.upright));
    // What is small is told from dirt by its company: page numbers and marginal notes keep near the text.
    let is_near_text = |rect: &Rect| {
        print_space.is_none_or(|space| across(rect, &space).min(down(rect, &space)) > -6.0 * ink.letter)
            || print_space.is_some_and(|space| across(rect, &space) > 0.0 && rect.height() > 1.25 * ink.letter)
            || rect.width() > 1.5 * ink.letter
    };
    let text = frames.iter().filter(|frame| {
        is_body(frame) || (looks_printed(frame, ink.letter) && is_clear(frame) && is_near_text(&frame.upright))
    });
    let rules = ink.rules.iter().filter(|(rule, _)| is_clear(rule)).map(|(rule, kind)| (rule, *kind));
    let pictures = pictures.iter().filter(|picture| {
        is_clear(picture) || picture.upright.width().min(picture.upright.height()) > 10.0 * ink.letter
    });
    let pictures = pictures.map(|picture| (picture, if picture.density() > 0.5 { Kind::Image } else { Kind::Graphic }));
    let found = text.map(|frame| (frame, Kind::Text)).chain(rules).chain(pictures);
    named(found.map(|(patch, kind)| Block::new("", patch.scanned).with_kind(kind)).collect())
}

/// Drops the scraps of the facing page: short words at the border that no word further in continues.
fn without_shreds(words: Vec<Patch>, ink: &Ink, image: &Grey) -> Vec<Patch> {
    let is_scrap =
        |word: &Patch| word.upright.width() < 3.0 * ink.letter && !is_clear_of_border(&word.scanned, ink, image);
    let (scraps, mut words): (Vec<Patch>, Vec<Patch>) = words.into_iter().partition(is_scrap);
    let index = Index::new(words.iter().map(|word| word.upright));
    words
        .extend(scraps.iter().filter(|scrap| index.all(grown(&scrap.upright, 1.5 * ink.letter, 0.0)).next().is_some()));
    words
}

fn text_frames(words: &[Patch], ink: &Ink) -> Vec<Patch> {
    let upright = |patch: &Patch| Block::new("", patch.body());
    let rules: Vec<Block> = ink.rules.iter().map(|(rule, kind)| upright(rule).with_kind(*kind)).collect();
    let frames = group(&words.iter().map(upright).collect::<Vec<_>>(), &rules);
    frames.iter().filter_map(|frame| frame.iter().map(|&at| words[at]).reduce(Patch::union)).collect()
}

/// Whether a frame has the size of type at least, and is not a blot or a scratch.
fn looks_printed(frame: &Patch, letter: f64) -> bool {
    let (width, height) = (frame.upright.width(), frame.upright.height());
    height >= 0.75 * letter && width >= 0.4 * letter && (frame.density() < 0.7 || width > 2.0 * letter)
}

/// Whether a box keeps away from the border and the edges of the scan, where shreds of the facing page lie.
fn is_clear_of_border(rect: &Rect, ink: &Ink, image: &Grey) -> bool {
    let window @ [x0, y0, x1, y1] = grown(rect, ink.letter, ink.letter);
    x0 > 0.0 && y0 > 0.0 && x1 < image.width as f64 && y1 < image.height as f64 && !ink.border.any(window)
}
