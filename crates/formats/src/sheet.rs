//! What the readers share: a page without its name, and the parts of a block.

use crate::Error;
use hashbrown::HashSet;
use indubi_layout::{Block, Kind, Label, Provenance, Rect, Unit};

/// A page as a reader finds it. Its source names it and finds its scan.
#[derive(Debug, Default)]
pub(crate) struct Sheet {
    pub size: Option<(f64, f64)>,
    pub blocks: Vec<Block>,
    pub class: Label,
    /// The scan, as the file spells it.
    pub image: Option<String>,
    pub provenance: Provenance,
}

impl Sheet {
    /// A sheet of no class. Programs write 0 for a size that they do not know.
    pub fn new(size: Option<(f64, f64)>, blocks: Vec<Block>) -> Self {
        Self { size: size.filter(|&(width, height)| width != 0.0 && height != 0.0), blocks, ..Self::default() }
    }

    pub fn in_unit(mut self, unit: Unit) -> Self {
        self.provenance.set_unit(unit);
        self
    }

    /// Says that the region with this id is no block, as it has no place on the page.
    pub fn leave_out(&mut self, id: &str) {
        self.provenance.add_notice(region(id), "a region without points or a box is left out");
    }
}

/// A region as a message names it.
pub(crate) fn region(id: &str) -> String {
    if id.is_empty() { String::new() } else { format!("region {}", crate::error::quoted(id)) }
}

/// The id of the block at `index`, where the file gives none.
pub(crate) fn default_id(index: usize) -> String {
    format!("b{}", index + 1)
}

/// Among `count` ids, the index of the one that a page would refuse as repeated. The page cannot tell its line.
pub(crate) fn repeated_id<'a>(ids: impl Iterator<Item = &'a str>, count: usize) -> Option<usize> {
    let mut seen = HashSet::with_capacity(count);
    let repeats = ids.enumerate().filter(|&(_, id)| !seen.insert(id));
    repeats.min_by_key(|&(_, id)| id).map(|(index, _)| index)
}

/// The kind of a block whose file does not say. Its label must not decide this, or it would give itself away.
pub(crate) fn default_kind(text: &str) -> Kind {
    if text.is_empty() { Kind::Unknown } else { Kind::Text }
}

/// The kind of a rule with this box.
pub(crate) fn rule_kind(rect: Rect) -> Kind {
    if rect.width() >= rect.height() { Kind::HorLine } else { Kind::VerLine }
}

/// The kind of an area in which an OCR program found only blank words, which is how it reports rules and pictures.
pub(crate) fn textless_kind(rect: Rect) -> Kind {
    let is_thin = rect.width().max(rect.height()) >= 10.0 * rect.width().min(rect.height());
    if is_thin { rule_kind(rect) } else { Kind::Image }
}

/// The box around a polygon, unless it has no points.
pub(crate) fn bounds(points: impl IntoIterator<Item = (f64, f64)>) -> Result<Option<Rect>, Error> {
    points.into_iter().try_fold(None, |all: Option<Rect>, (x, y)| {
        let point = Rect::new(x, y, x, y)?;
        Ok(Some(all.map_or(point, |all| all.union(&point))))
    })
}

/// How a run of text is set, as far as is known.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Font {
    pub size: Option<f64>,
    pub bold: Option<bool>,
}

impl Font {
    /// Fills the gaps from the font of the element around it.
    pub fn or(self, outer: Self) -> Self {
        Self { size: self.size.or(outer.size), bold: self.bold.or(outer.bold) }
    }
}

/// Gathers a block's text, and finds the font of most of it.
#[derive(Debug, Default)]
pub(crate) struct Words {
    text: String,
    /// Runs of one size, with their lengths.
    sizes: Vec<(f64, usize)>,
    /// How much is bold, if anything says.
    bold: Option<usize>,
    length: usize,
}

impl Words {
    /// Adds words, with one space before each.
    pub fn push(&mut self, text: &str, font: Font) {
        self.push_text(text);
        self.push_font(text.len(), font);
    }

    /// Adds words whose font is counted apart.
    pub fn push_text(&mut self, text: &str) {
        self.text.reserve(text.len() + 1);
        if is_spaced_plainly(text) {
            self.push_spaced(text);
        } else {
            text.split_ascii_whitespace().for_each(|word| self.push_spaced(word));
        }
    }

    fn push_spaced(&mut self, text: &str) {
        if !self.text.is_empty() {
            self.text.push(' ');
        }
        self.text.push_str(text);
    }

    /// Counts `length` bytes of text as set in `font`.
    pub fn push_font(&mut self, length: usize, font: Font) {
        self.length += length;
        match (font.size, self.sizes.last_mut()) {
            (Some(size), Some(run)) if run.0 == size => run.1 += length,
            (Some(size), _) => self.sizes.push((size, length)),
            (None, _) => {}
        }
        if let Some(bold) = font.bold {
            *self.bold.get_or_insert(0) += if bold { length } else { 0 };
        }
    }

    /// Adds to the last word.
    pub fn append(&mut self, text: &str) {
        self.text.push_str(text.trim());
    }

    pub fn is_empty(&self) -> bool {
        self.text.is_empty()
    }

    /// Gives `block` the text and its font.
    pub fn fill(mut self, mut block: Block) -> Block {
        self.sizes.sort_by(|a, b| a.0.total_cmp(&b.0));
        let length = |runs: &&[(f64, usize)]| runs.iter().map(|run| run.1).sum::<usize>();
        if let Some(runs) = self.sizes.chunk_by(|a, b| a.0 == b.0).max_by_key(length) {
            block = block.with_font_size(runs[0].0);
        }
        if let Some(bold) = self.bold {
            block = block.with_bold(2 * bold > self.length);
        }
        block.with_text(self.text)
    }
}

/// Whether a text is words with one space between them, as a whole line mostly is.
fn is_spaced_plainly(text: &str) -> bool {
    let bytes = text.as_bytes();
    let (Some(&first), Some(&last)) = (bytes.first(), bytes.last()) else { return false };
    // Without an early exit, the compiler tests many bytes at once.
    let is_odd = |(&byte, &next): (&u8, &u8)| (byte < b' ') | (byte == b' ') & (next == b' ');
    first > b' ' && last > b' ' && !bytes.iter().zip(&bytes[1..]).fold(false, |any, pair| any | is_odd(pair))
}

#[cfg(test)]
mod tests {
    use super::Words;
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn words_are_joined_by_one_space(lines in prop::collection::vec("[abé  \t\n\x0c\x01]{0,6}", 0..8)) {
            let mut words = Words::default();
            lines.iter().for_each(|line| words.push_text(line));
            let plainly: Vec<&str> = lines.iter().flat_map(|line| line.split_ascii_whitespace()).collect();
            prop_assert_eq!(words.text, plainly.join(" "));
        }
    }
}
