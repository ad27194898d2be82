//! Parts the foot of a page into notes, and finds where the text refers to them.

use super::lines::Piece;
use super::marks::{Mark, leading_mark, references};
use super::passage::{Note, Passage};
use super::words::{Lexicon, ends_sentence, starts_in_lower_case};
use crate::Role;
use hashbrown::HashMap;
use std::ops::Range;

/// So many numbers may be missing between two notes, as when one was not labelled.
const MOST_SKIPPED: u32 = 3;

/// The notes of a document, page after page.
#[derive(Default)]
pub(super) struct NoteReader {
    serial: usize,
    last_number: Option<u32>,
    /// How the last footnote ended, if it may go on.
    pub open: Option<OpenNote>,
}

#[derive(Clone, Copy)]
pub(super) struct OpenNote {
    pub serial: usize,
    has_mark: bool,
    is_finished: bool,
}

/// What the foot of one page holds.
#[derive(Default)]
pub(super) struct Foot {
    /// The rest of the note that was open.
    pub rest: String,
    pub notes: Vec<Note>,
}

/// The place of a note's mark in one of a page's passages.
#[derive(Clone)]
pub(super) struct Anchor {
    pub passage: usize,
    pub range: Range<usize>,
}

impl NoteReader {
    pub fn note(&mut self, mark: Option<String>, text: String, is_marginal: bool) -> Note {
        self.serial += 1;
        Note { serial: self.serial, mark, text, is_marginal, is_anchored: false }
    }

    pub fn read(&mut self, pieces: &[&Piece<'_>], lexicon: &mut Lexicon) -> Foot {
        let mut foot = Foot::default();
        for piece in pieces {
            for (at, line) in piece.lines.iter().enumerate() {
                let is_continued = at == 0 && piece.role == Role::FootnoteContinued && self.open.is_some();
                let is_own_line = at == 0 || line.frame.is_some();
                let mark =
                    leading_mark(&line.text).filter(|it| !is_continued && self.is_next(it, at == 0, is_own_line));
                let goes_on = |open: OpenNote| open.has_mark || !open.is_finished || starts_in_lower_case(&line.text);
                if let Some(mark) = mark {
                    self.last_number = mark.name.parse().ok().or(self.last_number);
                    foot.notes.push(self.note(Some(mark.name), mark.rest.to_owned(), false));
                } else if at > 0 || is_continued || self.open.is_some_and(goes_on) {
                    lexicon.append(foot.notes.last_mut().map_or(&mut foot.rest, |note| &mut note.text), &line.text);
                } else {
                    foot.notes.push(self.note(None, line.text.to_string(), false));
                }
                let is_finished = ends_sentence(&line.text);
                self.open = match foot.notes.last() {
                    Some(note) => Some(OpenNote { serial: note.serial, has_mark: note.mark.is_some(), is_finished }),
                    None => self.open.map(|open| OpenNote { is_finished, ..open }),
                };
            }
        }
        foot
    }

    /// Whether what looks like a mark starts a new note, and is not a number within one.
    fn is_next(&self, mark: &Mark<'_>, starts_block: bool, starts_line: bool) -> bool {
        let follows_stop = self.open.is_none_or(|open| open.is_finished);
        let Ok(number) = mark.name.parse::<u32>() else {
            let is_starred = mark.printed.starts_with('*') && mark.printed.ends_with(')');
            return starts_block
                || is_starred
                || follows_stop && (starts_line || !mark.printed.contains(char::is_alphabetic));
        };
        let step = self.last_number.and_then(|last| number.checked_sub(last));
        let starts_sentence = !starts_in_lower_case(mark.rest);
        match step {
            Some(1) if starts_line => true,
            Some(1) => follows_stop && starts_sentence && !mark.rest.is_empty(),
            Some(step) if step > 1 && step <= 1 + MOST_SKIPPED && starts_line => {
                starts_block || follows_stop && starts_sentence
            }
            _ => {
                starts_block && (follows_stop || number == 1)
                    || starts_line && follows_stop && self.last_number.is_none()
            }
        }
    }
}

/// The anchor of each note, if its mark is found. `texts` are a page's passages, each with the byte where it begins there.
///
/// Marks come in the order of their notes. The sure ones are taken first, and a doubtful one must lie between those.
pub(super) fn anchors(notes: &[Note], texts: &[(&Passage, usize)]) -> Vec<Option<Anchor>> {
    let mut places = Vec::new();
    let mut by_mark: HashMap<(String, bool), Vec<usize>> = HashMap::new();
    for (passage, &(own, from)) in texts.iter().enumerate().filter(|_| !notes.is_empty()) {
        for reference in references(&own.text, from) {
            by_mark.entry((reference.name, reference.is_sure)).or_default().push(places.len());
            places.push(Anchor { passage, range: reference.range });
        }
    }
    let first_within = |note: &Note, is_sure: bool, within: Range<usize>| {
        let all = by_mark.get(&(note.mark.clone()?, is_sure))?;
        all.get(all.partition_point(|&place| place < within.start)).copied().filter(|place| within.contains(place))
    };
    let (mut chosen, mut start) = (Vec::new(), 0);
    for note in notes {
        let place = first_within(note, true, start..places.len());
        start = place.map_or(start, |place| place + 1);
        chosen.push(place);
    }
    let mut limits = vec![places.len(); notes.len() + 1];
    for at in (0..notes.len()).rev() {
        limits[at] = chosen[at].unwrap_or(limits[at + 1]);
    }
    start = 0;
    for (at, note) in notes.iter().enumerate() {
        chosen[at] = chosen[at].or_else(|| first_within(note, false, start..limits[at]));
        start = chosen[at].map_or(start, |place| place + 1);
    }
    chosen.into_iter().map(|place| Some(places[place?].clone())).collect()
}
