//! Pages whose rows have been read and found sound, and that are not made yet.
//!
//! A table that is held gives no page before its last row is read. Its blocks wait here, in three buffers for all of
//! them. As [`Block`]s they would take three allocations each, and be out of the cache by the time they are used.

use super::Header;
use super::header::Column;
use super::nest::{self, Row};
use crate::raw::{RawPage, default_kind, repeated_id};
use crate::{Error, Lines};
use indubi_layout::{Block, Folio, Kind, Label, Page, Provenance, Rect};
use indubi_sheet::Spellings;
use std::ops::Range;
use std::sync::Arc;

const RESPELLED: &str = "a label or a class is spelled in several ways, which are read as one";

/// The strings of a block, in the order in which they are kept. One for each of the user's columns follows,
/// and then its parent and its links, in a table that is nested.
const ID: usize = 0;
const TEXT: usize = 1;
const LABEL: usize = 2;
const FIRST_EXTRA: usize = 3;

/// A page of a table.
pub(crate) struct Named {
    pub name: String,
    pub raw: RawPage,
}

/// The spellings that a table's pages are given.
#[derive(Default)]
pub(super) struct Chosen {
    pub labels: Spellings,
    pub line_labels: Spellings,
    pub classes: Spellings,
}

/// What the rows of a page say of all of it, and where its blocks wait.
pub(super) struct DraftPage {
    pub name: String,
    pub first_line: u64,
    pub width: Option<f64>,
    pub height: Option<f64>,
    pub class: Label,
    pub image: Option<String>,
    pub document: Option<Arc<str>>,
    pub number: Option<u32>,
    /// What is made of `document` and `number`, once it is known that no other page has them.
    pub folio: Option<Folio>,
    pub provenance: Provenance,
    pub row_count: usize,
    /// How many of its rows name a parent.
    pub line_count: usize,
    /// Its places among the [`DraftBlocks`]: one run, unless its rows are scattered.
    runs: Vec<Range<usize>>,
}

/// A block without its strings.
pub(super) struct DraftBlock {
    pub line: u64,
    pub rect: Rect,
    pub kind: Option<Kind>,
    pub order: Option<f64>,
    pub font_size: Option<f64>,
    pub bold: Option<bool>,
}

/// The blocks of any number of pages, in the order of their rows.
pub(super) struct DraftBlocks {
    blocks: Vec<DraftBlock>,
    /// The strings of all blocks, one after another.
    strings: String,
    /// Where each string starts, and then where the last one ends.
    bounds: Vec<usize>,
    extra_names: Vec<Arc<str>>,
    /// Whether the table has any of the columns `parent`, `links` and `order`.
    is_nested: bool,
    lines: Lines,
}

impl DraftPage {
    pub fn new(name: &str, first_line: u64) -> Self {
        Self {
            name: name.to_owned(),
            first_line,
            width: None,
            height: None,
            class: Label::Empty,
            image: None,
            document: None,
            number: None,
            folio: None,
            provenance: Provenance::default(),
            row_count: 0,
            line_count: 0,
            runs: Vec::new(),
        }
    }

    fn places(&self) -> impl Iterator<Item = usize> {
        self.runs.iter().cloned().flatten()
    }

    fn size(&self) -> Option<(f64, f64)> {
        self.width.zip(self.height)
    }
}

impl DraftBlocks {
    pub fn new(header: &Header, lines: Lines) -> Self {
        let extra_names = header.extras.iter().map(|extra| extra.name.clone()).collect();
        let is_nested = [Column::Parent, Column::Links, Column::Order].iter().any(|&it| header.index(it).is_some());
        Self { blocks: Vec::new(), strings: String::new(), bounds: vec![0], extra_names, is_nested, lines }
    }

    /// Forgets all blocks, and keeps their room.
    pub fn clear(&mut self) {
        self.blocks.clear();
        self.strings.clear();
        self.bounds.truncate(1);
    }

    /// Adds a block to `page`. Its id, text, label and extras must follow, each through [`Self::push_string`].
    pub fn push(&mut self, page: &mut DraftPage, block: DraftBlock) {
        let place = self.blocks.len();
        match page.runs.last_mut() {
            Some(run) if run.end == place => run.end += 1,
            _ => page.runs.push(place..place + 1),
        }
        page.row_count += 1;
        self.blocks.push(block);
    }

    /// Adds the next string of the last block; an empty one where it has none.
    pub fn push_string(&mut self, string: &str) {
        self.strings.push_str(string);
        self.bounds.push(self.strings.len());
    }

    /// Ends the strings of the last block.
    pub fn push_references(&mut self, parent: &str, links: &str) {
        if self.is_nested {
            self.push_string(parent);
            self.push_string(links);
        }
    }

    /// The label of each block that has one by name.
    pub fn labels(&self) -> impl Iterator<Item = &str> {
        self.names((0..self.blocks.len()).filter(|&place| self.parent(place).is_empty()))
    }

    /// The label of each line that has one by name, if lines are read.
    pub fn line_labels(&self) -> impl Iterator<Item = &str> {
        let count = if self.lines == Lines::Skipped { 0 } else { self.blocks.len() };
        self.names((0..count).filter(|&place| !self.parent(place).is_empty()))
    }

    fn names(&self, places: impl Iterator<Item = usize>) -> impl Iterator<Item = &str> {
        places.map(|place| self.string(place, LABEL)).filter(|label| is_name(label))
    }

    /// Refuses now, and on its line, what [`Page::new`] would refuse later.
    pub fn check(&self, page: &DraftPage) -> Result<(), Error> {
        let ids = page.places().map(|place| self.string(place, ID));
        if let Some(place) = repeated_id(ids, page.row_count).and_then(|index| page.places().nth(index)) {
            let repeated = indubi_layout::Error::DuplicateId(self.string(place, ID).to_owned());
            return Err(Error::from(repeated).on_line(self.blocks[place].line));
        }
        Page::new("", page.size(), Vec::new()).map(drop).map_err(|error| Error::from(error).on_line(page.first_line))
    }

    /// Makes the page and its blocks.
    pub fn finish(&self, mut page: DraftPage, chosen: &Chosen) -> Named {
        let mut provenance = std::mem::take(&mut page.provenance);
        let mut respelled = |old: &str, spellings: &Spellings, line: u64| {
            let new = if is_name(old) { spellings.get(old) } else { old };
            if new != old {
                provenance.add_notice(format!("line {line}, `{old}` for `{new}`"), RESPELLED);
            }
            Label::from(new)
        };
        let mut blocks = Vec::with_capacity(page.row_count);
        for place in page.places() {
            let spellings = if self.parent(place).is_empty() { &chosen.labels } else { &chosen.line_labels };
            let label = respelled(self.string(place, LABEL), spellings, self.blocks[place].line);
            blocks.push(self.block(place).with_label(label));
        }
        let class = respelled(page.class.as_str(), &chosen.classes, page.first_line);
        if self.is_nested {
            let rows = page.places().zip(blocks).map(|(place, block)| self.row(place, block));
            blocks = nest::blocks(rows.collect(), self.lines, &mut provenance);
        }
        let raw = RawPage { size: page.size(), blocks, class, folio: page.folio, image: page.image, provenance };
        Named { name: page.name, raw }
    }

    /// The block at `place`, without its label.
    fn block(&self, place: usize) -> Block {
        let DraftBlock { rect, kind, font_size, bold, .. } = self.blocks[place];
        let text = self.string(place, TEXT);
        let mut block =
            Block::new(self.string(place, ID), rect).with_kind(kind.unwrap_or(default_kind(text))).with_text(text);
        if let Some(size) = font_size {
            block = block.with_font_size(size);
        }
        if let Some(bold) = bold {
            block = block.with_bold(bold);
        }
        for (which, name) in (FIRST_EXTRA..).zip(&self.extra_names) {
            let value = self.string(place, which);
            if !value.is_empty() {
                block = block.with_extra(name.clone(), value);
            }
        }
        block
    }

    fn row(&self, place: usize, block: Block) -> Row<'_> {
        let DraftBlock { line, kind, order, .. } = self.blocks[place];
        let links = self.string(place, self.first_reference() + 1);
        Row { line, block, lacks_kind: kind.is_none(), parent: self.parent(place), links, order }
    }

    fn parent(&self, place: usize) -> &str {
        if self.is_nested { self.string(place, self.first_reference()) } else { "" }
    }

    fn first_reference(&self) -> usize {
        FIRST_EXTRA + self.extra_names.len()
    }

    fn string(&self, place: usize, which: usize) -> &str {
        let references = if self.is_nested { 2 } else { 0 };
        let at = place * (self.first_reference() + references) + which;
        &self.strings[self.bounds[at]..self.bounds[at + 1]]
    }
}

fn is_name(label: &str) -> bool {
    label != Label::Empty.as_str() && label != Label::Unjudged.as_str()
}
