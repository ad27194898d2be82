//! From a document's pages to its passages: paragraphs made whole, with their notes in their places.

mod draft;
mod grid;
mod headings;
mod lines;
mod marks;
mod notes;
mod paragraphs;
mod passage;
mod prose;
mod words;

pub(crate) use passage::{Milestone, Note, Passage, Run, Shape};
pub(crate) use words::clean;

use crate::order::{Direction, Frame};
use crate::page::Kept;
use crate::{OrderedPage, Role};
use draft::Draft;
use headings::Outline;
use lines::Piece;
use notes::NoteReader;
use passage::{Content, Insert};
use prose::Prose;
use words::Lexicon;

/// No paragraph or note is continued over more pages, so that memory stays bounded.
const MOST_PAGES_HELD: usize = 200;
/// A printed page number grows by two where each scan shows two pages. If by more, pages are missing.
const MOST_PRINTED_STEP: u32 = 2;

/// Composes one document.
#[derive(Default)]
pub(crate) struct Composer {
    draft: Draft,
    lexicon: Lexicon,
    outline: Outline,
    prose: Prose,
    notes: NoteReader,
    /// The passage that has the note which may go on.
    host_of_open_note: Option<usize>,
    last_page_number: Option<u32>,
    last_printed_number: Option<u32>,
    /// How many pages have come since a passage was last given out.
    pages_held: usize,
}

/// The part of a passage that is on the current page.
#[derive(Clone, Copy)]
struct Part {
    passage: usize,
    /// The byte of its text where the part starts.
    from: usize,
    frame: Frame,
}

/// A note in the margin, with the number of the page's parts that are read before it.
struct Gloss<'a> {
    piece: &'a Piece<'a>,
    after: usize,
}

impl Composer {
    /// Takes in the next page, and gives the passages that no later one can change.
    pub fn add(&mut self, page: &OrderedPage) -> Vec<Passage> {
        if !self.turn_to(page) || self.pages_held >= MOST_PAGES_HELD {
            self.prose.close();
            self.close_note();
        }
        self.draft.milestones.push(Milestone::Page { number: page.number(), splits_word: false });
        self.compose(page);

        let held = [self.prose.first_open(), self.host_of_open_note].into_iter().flatten();
        let done = self.draft.take_until(held.fold(self.draft.end(), usize::min));
        self.pages_held = if done.is_empty() { self.pages_held + 1 } else { 0 };
        done
    }

    /// The remaining passages. The last may have no text, and only what the pages have after it.
    pub fn finish(mut self) -> Vec<Passage> {
        self.draft.push(Passage::new(Shape::Paragraph, "", String::new()));
        self.draft.take_until(usize::MAX)
    }

    /// Takes note of a page's numbers, and says whether it follows the last with none missing.
    fn turn_to(&mut self, page: &OrderedPage) -> bool {
        let step = |last: &mut Option<u32>, own: Option<u32>| {
            let last = std::mem::replace(last, own);
            own?.checked_sub(last?)
        };
        let printed_step = step(&mut self.last_printed_number, page.printed_number());
        step(&mut self.last_page_number, page.number()) == Some(1) && printed_step <= Some(MOST_PRINTED_STEP)
    }

    fn compose(&mut self, page: &OrderedPage) {
        let mut pieces = lines::pieces(page);
        pieces.iter().for_each(|piece| self.lexicon.add(piece.texts()));
        lines::join_initials(&mut pieces, &self.lexicon);
        self.outline.mark_headings(&mut pieces);
        headings::join_broken(&mut pieces);

        let (mut parts, mut footnotes, mut glosses) = (Vec::new(), Vec::new(), Vec::new());
        self.prose.turn_page();
        for piece in &pieces {
            match piece.role {
                Role::Footnote | Role::FootnoteContinued => footnotes.push(piece),
                Role::Marginalia => glosses.push(Gloss { piece, after: parts.len() }),
                role if role.is_furniture() => {
                    self.draft.milestones.push(Milestone::Furniture { role, text: self.lexicon.join(piece.texts()) });
                }
                role if role.is_prose() => parts.extend(self.prose.add(piece, &mut self.draft, &mut self.lexicon)),
                Role::Figure | Role::Table | Role::Caption => parts.extend(self.add_float(piece, parts.last())),
                _ => parts.push(self.add_display(piece)),
            }
        }
        glosses.iter().for_each(|gloss| self.add_gloss(gloss, &parts));
        parts.retain(|part| self.draft.get(part.passage).is_some_and(Passage::takes_notes));
        self.add_footnotes(&footnotes, &parts);
    }

    /// A heading, or lines that are set off. Either ends the paragraph before it.
    fn add_display(&mut self, piece: &Piece<'_>) -> Part {
        let broken = || piece.texts().collect::<Vec<_>>().join("\n");
        let (shape, text) = match piece.role {
            Role::Verse => (Shape::Verse, broken()),
            Role::Formula => (Shape::Formula, broken()),
            Role::Code => (Shape::Code, lines::indented(piece)),
            _ => {
                let text = self.lexicon.join(piece.texts());
                (Shape::Heading(self.outline.level(piece, &text)), text)
            }
        };
        self.prose.close();
        Part { passage: self.draft.push(Passage::new(shape, piece.label(), text)), from: 0, frame: piece.frame }
    }

    /// A figure, a table or a caption. It becomes one passage with the last, if that is the other half of a pair.
    fn add_float(&mut self, piece: &Piece<'_>, last: Option<&Part>) -> Option<Part> {
        self.prose.interrupt();
        let (shape, caption) = match piece.role {
            Role::Figure => (Shape::Figure(self.lexicon.join(piece.texts())), String::new()),
            Role::Table => (Shape::Table(grid::grid(piece, &mut self.lexicon)), String::new()),
            _ => (Shape::Caption, self.lexicon.join(piece.texts())),
        };
        let lacks_caption = |it: &Passage| matches!(it.shape, Shape::Figure(_) | Shape::Table(_)) && it.text.is_empty();
        match last.and_then(|last| self.draft.get_mut(last.passage)) {
            Some(last) if shape == Shape::Caption && lacks_caption(last) => last.text = caption,
            Some(last) if shape != Shape::Caption && last.shape == Shape::Caption => last.shape = shape,
            _ => {
                let passage = self.draft.push(Passage::new(shape, piece.label(), caption));
                return Some(Part { passage, from: 0, frame: piece.frame });
            }
        }
        None
    }

    /// Hangs a marginal note on the passage before or after it, whichever it stands beside.
    fn add_gloss(&mut self, gloss: &Gloss<'_>, parts: &[Part]) {
        let (frame, after) = (gloss.piece.frame, gloss.after);
        let around = &parts[after.saturating_sub(1)..parts.len().min(after + 1)];
        let host = around.iter().max_by(|a, b| a.frame.y.overlap(frame.y).total_cmp(&b.frame.y.overlap(frame.y)));
        let note = self.notes.note(None, self.lexicon.join(gloss.piece.texts()), true);
        self.draft.hang(note, host.map(|part| part.passage));
    }

    fn add_footnotes(&mut self, pieces: &[&Piece<'_>], parts: &[Part]) {
        if pieces.is_empty() {
            return self.close_note();
        }
        let open = self.host_of_open_note.zip(self.notes.open);
        let foot = self.notes.read(pieces, &mut self.lexicon);
        if let Some(note) = open.and_then(|(host, open)| self.draft.note_mut(host, open.serial)) {
            self.lexicon.append(&mut note.text, &foot.rest);
        }
        let texts: Vec<_> = parts.iter().filter_map(|part| Some((self.draft.get(part.passage)?, part.from))).collect();
        let anchors = notes::anchors(&foot.notes, &texts);
        // A note without an anchor stays in sequence with those that have one.
        let mut host =
            anchors.iter().flatten().next().map(|it| parts[it.passage]).or(parts.last().copied()).map(|it| it.passage);
        for (note, anchor) in foot.notes.into_iter().zip(anchors) {
            host = anchor.as_ref().map(|anchor| parts[anchor.passage].passage).or(host);
            match anchor.zip(host.and_then(|host| self.draft.get_mut(host))) {
                Some((anchor, passage)) => {
                    let content = Content::Note(Note { is_anchored: true, ..note });
                    passage.inserts.push(Insert { range: anchor.range, content });
                }
                None => host = Some(self.draft.hang(note, host)),
            }
            self.host_of_open_note = host;
        }
    }

    fn close_note(&mut self) {
        (self.host_of_open_note, self.notes.open) = (None, None);
    }
}

/// Gives blocks and lines their text on one line, for a format that has no paragraphs.
#[derive(Default)]
pub(crate) struct Joiner(Lexicon);

impl Joiner {
    pub fn text(&mut self, kept: Kept<'_>) -> String {
        let lines = lines::lines(kept, Direction::default());
        let texts = || lines.iter().map(|(line, _)| &*line.text);
        self.0.add(texts());
        self.0.join(texts())
    }
}
