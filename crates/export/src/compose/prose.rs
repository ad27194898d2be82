//! Carries paragraphs on from block to block.

use super::Part;
use super::draft::Draft;
use super::lines::Piece;
use super::paragraphs::{Ending, Gap, Paragraph, paragraphs};
use super::passage::{Passage, Shape};
use super::words::{Lexicon, ends_in_hyphen, ends_sentence, starts_in_lower_case};

/// A paragraph is not continued past more passages than this.
const MOST_BETWEEN: usize = 24;
/// A document indents its paragraphs once so many more of them are indented than are not.
const LEAD_OF_INDENTS: i32 = 3;

/// The paragraphs that may go on: the last of each label, as a page may have two texts, such as verse and commentary.
#[derive(Default)]
pub(super) struct Prose {
    /// The latest is last.
    open: Vec<Open>,
    /// How many more paragraphs have been indented than not.
    lead_of_indents: i32,
    /// Whether the current page has had any prose.
    has_text: bool,
}

struct Open {
    passage: usize,
    label: String,
    ending: Ending,
    gap: Gap,
    /// Whether it ended on an earlier page.
    is_earlier: bool,
}

impl Prose {
    pub fn close(&mut self) {
        self.open.clear();
    }

    pub fn first_open(&self) -> Option<usize> {
        self.open.iter().map(|open| open.passage).min()
    }

    pub fn interrupt(&mut self) {
        self.open.iter_mut().for_each(|open| open.gap = Gap::Break);
    }

    /// A paragraph that a page of text has not continued has ended. A plate or a blank page ends none.
    pub fn turn_page(&mut self) {
        let had_text = std::mem::take(&mut self.has_text);
        self.open.retain(|open| !(had_text && open.is_earlier));
        self.open.iter_mut().for_each(|open| open.is_earlier = true);
        self.interrupt();
    }

    /// Adds a piece's paragraphs to the draft, and gives the parts that the page did not have yet.
    pub fn add(&mut self, piece: &Piece<'_>, draft: &mut Draft, lexicon: &mut Lexicon) -> Vec<Part> {
        let (mut parts, frame, label) = (Vec::new(), piece.frame, piece.label());
        self.has_text = true;
        for (at, paragraph) in paragraphs(piece, lexicon).into_iter().enumerate() {
            self.open.retain(|open| draft.end() - open.passage <= MOST_BETWEEN);
            let ending = Ending { frame, is_filled: paragraph.is_filled };
            let continued = if at == 0 { self.continued_by(&paragraph, piece, draft) } else { None };
            let passage = match continued.map(|at| self.open.remove(at)) {
                Some(Open { passage, is_earlier, .. }) => {
                    let from = draft.extend(passage, &paragraph.text, lexicon).filter(|_| is_earlier);
                    parts.extend(from.map(|from| Part { passage, from, frame }));
                    passage
                }
                None => {
                    if paragraph.shape == Shape::Paragraph {
                        self.lead_of_indents += paragraph.is_indented.map_or(0, |it| if it { 1 } else { -1 });
                    }
                    let passage = draft.push(Passage::new(paragraph.shape, label, paragraph.text));
                    parts.push(Part { passage, from: 0, frame });
                    passage
                }
            };
            self.open.retain(|open| open.label != label);
            self.open.push(Open { passage, label: label.to_owned(), ending, gap: Gap::Space, is_earlier: false });
        }
        parts
    }

    /// The position of the open paragraph that `next` continues.
    fn continued_by(&self, next: &Paragraph, piece: &Piece<'_>, draft: &Draft) -> Option<usize> {
        let is_continued = |&at: &usize| {
            let (open, is_latest) = (&self.open[at], at + 1 == self.open.len());
            let Some(Passage { text, .. }) = draft.get(open.passage) else { return false };
            let gap = if open.ending.is_left_for(piece.frame) { Gap::Break } else { open.gap };
            if open.label == piece.label() {
                (is_latest || gap == Gap::Break)
                    && open.ending.goes_on(text, next, gap, self.lead_of_indents >= LEAD_OF_INDENTS)
            } else {
                // One of the two labels may be a mistake, but only a broken word is proof of that.
                is_latest && ends_in_hyphen(text) && starts_in_lower_case(&next.text) && next.is_indented != Some(true)
            }
        };
        let is_own_and_unfinished = |&at: &usize| {
            let open = &self.open[at];
            open.label == piece.label() && draft.get(open.passage).is_some_and(|it| !ends_sentence(&it.text))
        };
        let continued = || (0..self.open.len()).rev().filter(is_continued);
        continued().find(is_own_and_unfinished).or_else(|| continued().next())
    }
}
