//! `/ActualText`: what marked content says that its glyphs stand for.

use super::letters::{Letter, Letters};
use super::spelling::{SOFT_HYPHEN, push_plain, raised};
use encoding_rs::Encoding;
use hayro_interpret::hayro_syntax::object::dict::keys::ACTUAL_TEXT;
use hayro_interpret::hayro_syntax::object::{self, Dict};

/// The codes 128 to 160 of PDFDocEncoding, which is Latin-1 otherwise.
const PDF_DOC_HIGH: &str = "•†‡…—–ƒ⁄‹›−‰„“”‘’‚™ﬁﬂŁŒŠŸŽıłœšž\u{fffd}€";

/// The marked content that is open.
#[derive(Default)]
pub(super) struct Spans {
    depth: usize,
    /// The outermost that has a text, which replaces all within it.
    replacement: Option<Replacement>,
}

struct Replacement {
    text: String,
    depth: usize,
    first_letter: usize,
}

impl Letters {
    pub fn begin_span(&mut self, properties: Option<&Dict>) {
        self.spans.depth += 1;
        if self.spans.replacement.is_none()
            && let Some(text) = properties.and_then(|properties| properties.get::<object::String>(ACTUAL_TEXT))
        {
            let (depth, first_letter) = (self.spans.depth, self.letters.len());
            self.spans.replacement = Some(Replacement { text: decoded(text.as_bytes()), depth, first_letter });
        }
    }

    pub fn end_span(&mut self) {
        if let Some(replacement) = self.spans.replacement.take_if(|it| it.depth == self.spans.depth) {
            self.replace(replacement.first_letter, &replacement.text);
        }
        self.spans.depth = self.spans.depth.saturating_sub(1);
    }

    fn replace(&mut self, first_letter: usize, text: &str) {
        // Glyphs that say the same also tell where the words are, where one is hyphenated, and what is raised.
        let counts = |letter: &char| !matches!(*letter, ' ' | '-' | SOFT_HYPHEN);
        let shown = self.letters[first_letter..].iter().flat_map(|letter| self.text_of(letter).chars());
        if shown.filter(counts).map(raised).eq(text.chars().filter(counts).map(raised)) {
            return;
        }
        let drawn = self.letters.split_off(first_letter);
        let ends_in_space = self.is_after_space || text.ends_with(' ');
        let words: Vec<&str> = text.split_whitespace().collect();
        let (mut letters_done, mut words_done) = (0, 0);
        // Each line gets its share of the words.
        for line in drawn.chunk_by(|a, b| a.is_level_with(b)) {
            letters_done += line.len();
            let words_due = (words.len() * letters_done).div_ceil(drawn.len());
            let share = words[words_done..words_due].join(" ").replace(SOFT_HYPHEN, "");
            words_done = words_due;
            let Some(first) = share.chars().next() else { continue };
            let rect = line.iter().fold(line[0].rect, |all, letter| all.union(letter.rect));
            self.is_after_space = line[0].follows_space || text.starts_with(' ');
            let start = self.text.len();
            self.text.push_str(&share);
            self.push(Letter { text: start..self.text.len(), first, rect, ..line[0].clone() });
        }
        self.is_after_space = ends_in_space;
    }
}

/// A text string is in UTF-16 or UTF-8 if it opens with a byte order mark.
fn decoded(bytes: &[u8]) -> String {
    let mut text = String::new();
    if let Some((encoding, mark)) = Encoding::for_bom(bytes) {
        encoding.decode_without_bom_handling(&bytes[mark..]).0.chars().for_each(|letter| push_plain(letter, &mut text));
    } else {
        for &byte in bytes {
            let high = byte.checked_sub(128).and_then(|at| PDF_DOC_HIGH.chars().nth(at.into()));
            push_plain(high.unwrap_or(byte.into()), &mut text);
        }
    }
    text
}
