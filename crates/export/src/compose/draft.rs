//! The passages that are not yet written, since a later page may add to them.

use super::passage::{Content, Insert, Milestone, Note, Passage, Shape};
use super::words::{Lexicon, Seam};
use std::collections::VecDeque;

/// A passage is known by its number in the document.
#[derive(Default)]
pub(super) struct Draft {
    passages: VecDeque<Passage>,
    /// How many have been taken out.
    taken: usize,
    /// They go before the next text.
    pub milestones: Vec<Milestone>,
}

impl Draft {
    /// The number that the next passage will have.
    pub fn end(&self) -> usize {
        self.taken + self.passages.len()
    }

    pub fn get(&self, number: usize) -> Option<&Passage> {
        self.passages.get(number.checked_sub(self.taken)?)
    }

    pub fn get_mut(&mut self, number: usize) -> Option<&mut Passage> {
        self.passages.get_mut(number.checked_sub(self.taken)?)
    }

    pub fn push(&mut self, passage: Passage) -> usize {
        self.passages.push_back(Passage { before: std::mem::take(&mut self.milestones), ..passage });
        self.end() - 1
    }

    /// Adds text to a passage, and gives the byte where it starts. A page that has begun since then begins there.
    pub fn extend(&mut self, number: usize, text: &str, lexicon: &mut Lexicon) -> Option<usize> {
        let at = number.checked_sub(self.taken).filter(|&at| at < self.passages.len())?;
        let mut milestones: Vec<Milestone> =
            self.passages.range_mut(at + 1..).flat_map(|it| it.before.drain(..)).collect();
        milestones.append(&mut self.milestones);
        let passage = &mut self.passages[at];
        let seam = lexicon.close(&mut passage.text, text);
        let start = passage.text.len();
        passage.text.push_str(text);
        for mut milestone in milestones {
            if let Milestone::Page { splits_word, .. } = &mut milestone {
                *splits_word = seam != Seam::Space;
            }
            passage.inserts.push(Insert { range: start..start, content: Content::Milestone(milestone) });
        }
        Some(start)
    }

    /// Puts a note at the end of a passage, or of a new one if that cannot have it. Gives the number of that passage.
    pub fn hang(&mut self, note: Note, wanted: Option<usize>) -> usize {
        let able = |&number: &usize| self.get(number).is_some_and(Passage::takes_notes);
        let number = wanted.filter(able).or(self.end().checked_sub(1).filter(able));
        let number = number.unwrap_or_else(|| self.push(Passage::new(Shape::Paragraph, "", String::new())));
        self.passages[number - self.taken].inserts.push(Insert::at_end(note));
        number
    }

    pub fn note_mut(&mut self, passage: usize, serial: usize) -> Option<&mut Note> {
        self.get_mut(passage)?.inserts.iter_mut().rev().find_map(|insert| match &mut insert.content {
            Content::Note(note) if note.serial == serial => Some(note),
            _ => None,
        })
    }

    /// Takes out the passages before this one.
    pub fn take_until(&mut self, number: usize) -> Vec<Passage> {
        let count = number.saturating_sub(self.taken).min(self.passages.len());
        self.taken += count;
        self.passages.drain(..count).collect()
    }
}
