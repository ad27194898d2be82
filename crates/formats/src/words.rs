//! A block's text and font, gathered from its lines and words.

use indubi_layout::Block;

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
