//! The parts that a document is composed of, whatever it is written as.

use crate::Role;
use std::ops::Range;

/// A paragraph, a heading or the like, which may come from several blocks on several pages.
#[derive(Debug)]
pub(crate) struct Passage {
    pub shape: Shape,
    /// The label of its first block.
    pub label: String,
    /// For a figure or a table, its caption.
    pub text: String,
    /// What the pages have between the last passage and this one.
    pub before: Vec<Milestone>,
    /// Notes and page breaks within its text.
    pub inserts: Vec<Insert>,
}

#[derive(Debug, PartialEq)]
pub(crate) enum Shape {
    Paragraph,
    /// With its level, from 1.
    Heading(usize),
    /// An item of a list, with its number or letter as printed unless it has a bullet.
    Item(Option<String>),
    Quote,
    /// Its text has line breaks, as has that of formulas and code.
    Verse,
    Formula,
    Code,
    /// A caption that is next to no figure or table.
    Caption,
    /// With the text that is in it.
    Figure(String),
    /// With its cells, row by row. All rows are equally long.
    Table(Vec<Vec<String>>),
}

/// Something in the place of a range of a passage's text, which is empty but for a note's mark.
#[derive(Debug)]
pub(crate) struct Insert {
    pub range: Range<usize>,
    pub content: Content,
}

#[derive(Debug)]
pub(crate) enum Content {
    Note(Note),
    Milestone(Milestone),
}

/// What belongs to the page and not to the text.
#[derive(Debug)]
pub(crate) enum Milestone {
    Page { number: Option<u32>, splits_word: bool },
    Furniture { role: Role, text: String },
}

#[derive(Debug)]
pub(crate) struct Note {
    /// Its number among the document's notes.
    pub serial: usize,
    /// As printed, without brackets.
    pub mark: Option<String>,
    pub text: String,
    pub is_marginal: bool,
    /// Whether its mark was found in the text.
    pub is_anchored: bool,
}

/// A stretch of a passage, in the order in which it is written.
pub(crate) enum Run<'a> {
    Text(&'a str),
    Note(&'a Note),
    Milestone(&'a Milestone),
}

impl Insert {
    /// A note that follows the passage's text, however long that grows.
    pub fn at_end(note: Note) -> Self {
        Self { range: usize::MAX..usize::MAX, content: Content::Note(note) }
    }
}

impl Passage {
    pub fn new(shape: Shape, label: &str, text: String) -> Self {
        Self { shape, label: label.to_owned(), text, before: Vec::new(), inserts: Vec::new() }
    }

    /// Whether a note can be anchored in its text.
    pub fn takes_notes(&self) -> bool {
        !matches!(self.shape, Shape::Formula | Shape::Code | Shape::Figure(_) | Shape::Table(_))
    }

    pub fn runs(&self) -> Vec<Run<'_>> {
        let mut inserts: Vec<&Insert> = self.inserts.iter().collect();
        inserts.sort_by_key(|insert| (insert.range.start, insert.range.end));
        let (mut runs, mut done) = (Vec::new(), 0);
        for Insert { range, content } in inserts {
            let start = range.start.clamp(done, self.text.len());
            runs.push(Run::Text(&self.text[done..start]));
            done = range.end.clamp(start, self.text.len());
            runs.push(match content {
                Content::Note(note) => Run::Note(note),
                Content::Milestone(milestone) => Run::Milestone(milestone),
            });
        }
        runs.push(Run::Text(&self.text[done..]));
        runs
    }
}
