//! Phrases into stacks of rows, by the step that scans use too.

use super::markers::{Marker, Setting};
use crate::pdf::block;
use crate::pdf::measure::hull;
use crate::pdf::ruling::Ruling;
use crate::pdf::text::{ASCENT, DESCENT, Phrase, is_ideographic, reads_from_the_right};
use hayro_interpret::kurbo::Rect;
use indubi_layout::{Block, Kind};

/// The widest gap within a line, in ems.
const WIDEST_GAP: f64 = 1.6;
/// A page number that is set off by no more than a quad is a part of its running head.
const GAP_OF_PAGE_NUMBER: f64 = 1.1;

/// The phrases of one row of a stack, from the left.
pub(super) struct Parts {
    phrases: Vec<Phrase>,
    /// Whether the stack is read from the right.
    from_the_right: bool,
}

/// The rows of each column of even type and pitch.
pub(super) fn stacks(mut phrases: Vec<Phrase>, ruling: &Ruling) -> Vec<Vec<Parts>> {
    let mut words = Vec::with_capacity(phrases.len());
    let mut weights = line_weights(&phrases).into_iter();
    phrases.retain(|phrase| as_word(phrase, weights.next().flatten()).map(|word| words.push(word)).is_some());
    let across = ruling.across.iter().filter_map(|&rule| block("", rule, Kind::HorLine));
    let rules: Vec<Block> =
        across.chain(ruling.down.iter().filter_map(|&rule| block("", rule, Kind::VerLine))).collect();
    let mut phrases: Vec<Option<Phrase>> = phrases.into_iter().map(Some).collect();
    let mut stacks = Vec::new();
    for stack in indubi_segment::stacks(&words, &rules) {
        let from_the_right = reads_from_the_right(stack.rows().flatten().map(|&at| words[at].text()));
        let rows = stack.rows().map(|row| {
            let mut phrases: Vec<Phrase> = row.iter().filter_map(|&at| phrases[at].take()).collect();
            phrases.sort_by(|a, b| a.rect.x0.total_cmp(&b.rect.x0));
            Parts { phrases, from_the_right }
        });
        stacks.push(rows.collect());
    }
    stacks
}

/// For each phrase, whether its line is bold. A line in two weights has none, and may go with lines in either.
fn line_weights(phrases: &[Phrase]) -> Vec<Option<bool>> {
    let mut weights = Vec::with_capacity(phrases.len());
    for line in phrases.chunk_by(|a, b| a.is_level_with(b) && a.gap_to(b) <= WIDEST_GAP) {
        let bold: usize = line.iter().map(|phrase| phrase.bold_letters).sum();
        let regular: usize = line.iter().map(|phrase| phrase.regular_letters).sum();
        // The number of a bold heading need not be bold.
        let weight = if bold > 6 * regular { Some(true) } else { (bold == 0 && regular > 0).then_some(false) };
        weights.extend(std::iter::repeat_n(weight, line.len()));
    }
    weights
}

fn as_word(phrase: &Phrase, bold: Option<bool>) -> Option<Block> {
    // A superscript must not shift its line.
    let rect =
        Rect { y0: phrase.baseline - ASCENT * phrase.size, y1: phrase.baseline + DESCENT * phrase.size, ..phrase.rect };
    let word = block("", rect, Kind::Text)?.with_text(&phrase.text).with_font_size(phrase.size);
    Some(bold.into_iter().fold(word, Block::with_bold))
}

/// One printed line of a stack.
pub(super) struct Row {
    /// In reading order. There are several if it has wide gaps.
    pub lines: Vec<Phrase>,
    /// Where it starts and ends, in the direction of reading.
    pub start: f64,
    pub end: f64,
    pub baseline: f64,
    pub size: f64,
    /// Whether it opens with a raised number.
    pub opens_note: bool,
    /// Whether it is the first or last on the page, and apart from the next.
    pub is_at_edge: bool,
}

impl Row {
    pub fn new(Parts { phrases, from_the_right }: Parts, page: &Setting) -> Self {
        let rect = hull(phrases.iter().map(|phrase| phrase.rect));
        let is_at_edge = phrases.iter().all(|phrase| page.is_at_edge(phrase));
        let is_page_number = |phrase: &Phrase| is_at_edge && phrase.is_number();
        let mut lines: Vec<Phrase> = Vec::new();
        for phrase in phrases {
            let is_close = |last: &&mut Phrase| match is_page_number(last) || is_page_number(&phrase) {
                true => last.gap_to(&phrase) <= GAP_OF_PAGE_NUMBER,
                false => last.gap_to(&phrase) <= WIDEST_GAP,
            };
            match lines.last_mut().filter(is_close) {
                Some(last) => last.join(phrase),
                None => lines.push(phrase),
            }
        }
        if from_the_right {
            lines.reverse();
        }
        let mut opens_note = false;
        for line in lines.iter_mut().rev() {
            opens_note = line.put_in_reading_order(from_the_right);
        }
        let longest = lines.iter().max_by_key(|line| line.letters);
        let (baseline, size) = longest.map_or((0.0, 1.0), |line| (line.baseline, line.size));
        let (start, end) = if from_the_right { (-rect.x1, -rect.x0) } else { (rect.x0, rect.x1) };
        Self { lines, start, end, baseline, size, opens_note, is_at_edge }
    }

    fn opening(&self) -> &str {
        self.lines.first().map_or("", |line| &line.text)
    }

    fn closing(&self) -> &str {
        self.lines.last().map_or("", |line| &line.text)
    }

    pub fn width(&self) -> f64 {
        self.end - self.start
    }

    pub fn centre(&self) -> f64 {
        self.start.midpoint(self.end)
    }

    pub fn marker(&self) -> Option<Marker> {
        Marker::of(self.opening().split(' ').next()?)
    }

    /// About how much room its first word would need at the end of the row before.
    pub fn first_word_width(&self) -> f64 {
        let Some(line) = self.lines.first() else { return 0.0 };
        let is_in_word = |&letter: &char| letter != ' ' && !is_ideographic(letter);
        let letters = line.text.chars().take_while(is_in_word).count() + 1;
        line.rect.width() * letters as f64 / line.text.chars().count().max(letters) as f64
    }

    pub fn opens_in_lower_case(&self) -> bool {
        self.opening().starts_with(char::is_lowercase) && self.marker().is_none()
    }

    pub fn ends_in_hyphen(&self) -> bool {
        self.closing().strip_suffix(['-', '‐']).is_some_and(|rest| rest.ends_with(char::is_alphabetic))
    }

    /// Whether dots lead to a number at its end, as in a table of contents.
    pub fn has_leader(&self) -> bool {
        self.closing().ends_with(char::is_numeric)
            && self.lines.iter().any(|line| line.text.contains(".....") || line.text.contains(". . . . ."))
    }

    pub fn ends_sentence(&self) -> bool {
        let trails = |sign: char| "\"'”’“»«)]」』* ".contains(sign) || (sign.is_numeric() && !sign.is_ascii());
        self.closing().trim_end_matches(trails).ends_with(['.', '!', '?', ':', ';', '…', '。', '！', '？', '؟', '।'])
    }
}
