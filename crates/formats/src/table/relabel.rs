//! Copies a table with other labels, classes and links.

use super::TableReader;
use super::cell::{links_cell, name_cell};
use super::header::{Column, NAMES};
use super::ids::Ids;
use crate::raw::default_id;
use crate::relabel::mismatch;
use crate::text::{Edits, Spelling};
use crate::{Error, Lines};
use hashbrown::{HashMap, HashSet};
use indubi_layout::{Block, Label, Page};
use indubi_sheet::Rows;
use indubi_sheet::is_same_name;
use std::borrow::{Borrow, Cow};
use std::io::Write;

/// How many blocks of a stream are seen before it is settled whether the table gains a column for links.
const LOOK_AHEAD: usize = 10_000;

/// A column that is written.
#[derive(Clone, Copy)]
struct Target {
    index: usize,
    column: Column,
}

/// The new text of a cell in the current row.
struct Cell {
    index: usize,
    text: String,
}

/// A page that may have rows still to come.
struct Open<P> {
    page: P,
    rows_done: usize,
    blocks_done: usize,
    /// The ids of its blocks and then of its lines, if the table needs them.
    ids: Ids<String>,
    /// For each line, its block and its position there.
    line_places: Vec<(usize, usize)>,
}

impl TableReader {
    /// Copies the table to `out` with the answers of `pages`, which come in the order of their first rows. It gains a
    /// column if they have something for it.
    pub(crate) fn relabel(self, pages: &[Page], out: &mut dyn Write) -> Result<(), Error> {
        let is_labelled = |page: &Page| page.blocks().iter().chain(page.lines()).any(|it| *it.label() != Label::Empty);
        let gains = |column| match column {
            Column::Label => pages.iter().any(is_labelled),
            Column::PageClass => pages.iter().any(|page| *page.class() != Label::Empty),
            _ => pages.iter().any(Page::has_links),
        };
        let targets = self.targets(gains);
        self.copy(pages.iter(), &targets, false, out)
    }

    /// The same for pages that are still to come. A table `is_held` if its head is all of it.
    pub(crate) fn relabel_streamed<P: Borrow<Page>>(
        self,
        pages: impl Iterator<Item = P>,
        is_held: bool,
        out: &mut dyn Write,
    ) -> Result<(), Error> {
        let (mut pages, mut first_pages, mut block_count) = (pages.fuse(), Vec::<P>::new(), 0);
        while self.may_gain_links()
            && block_count < LOOK_AHEAD
            && let Some(page) = pages.next()
        {
            block_count += page.borrow().blocks().len().max(1);
            first_pages.push(page);
        }
        let targets =
            self.targets(|column| column != Column::Links || first_pages.iter().any(|it| it.borrow().has_links()));
        self.copy(first_pages.into_iter().chain(pages), &targets, !is_held, out)
    }

    fn may_gain_links(&self) -> bool {
        self.reading.gives_role_to(NAMES[Column::Links as usize]) && !self.header.has_name_of(Column::Links)
    }

    /// The columns for answers that the table has or `gains`, from left to right.
    fn targets(&self, gains: impl Fn(Column) -> bool) -> Vec<Target> {
        let mut added = self.header.sheet.cells().len()..;
        let mut targets = Vec::new();
        for column in [Column::Label, Column::PageClass, Column::Links] {
            let is_gained = || (column != Column::Links || self.may_gain_links()) && gains(column);
            let index = self.header.index(column).or_else(|| is_gained().then(|| added.next())?);
            targets.extend(index.map(|index| Target { index, column }));
        }
        targets.sort_by_key(|target| target.index);
        targets
    }

    /// If each page's rows `are_together`, it is dropped when the next begins.
    fn copy<P: Borrow<Page>>(
        mut self,
        mut pages: impl Iterator<Item = P>,
        targets: &[Target],
        are_together: bool,
        out: &mut dyn Write,
    ) -> Result<(), Error> {
        if self.rows.of_file().is_none() {
            return Err(Error::invalid("a frame is no file that could be saved again; write its pages as a table"));
        }
        let head = self.head.clone();
        let spelling = Spelling::of(head.as_ref(), None);
        out.write_all(spelling.byte_order_mark).map_err(Error::writing)?;
        let mut write = |text: &str| out.write_all(&spelling.encode(text)).map_err(Error::writing);
        write(self.header.sheet.title())?;

        // Where lines have rows, a page does not tell how many it has.
        let has_lines = self.header.index(Column::Parent).is_some();
        let mut open: HashMap<String, Open<P>> = HashMap::new();
        while self.advance()? {
            let mut cells = Vec::new();
            if self.is_header() {
                let added = targets.iter().filter(|target| self.is_added(target));
                cells.extend(added.map(|it| Cell { index: it.index, text: NAMES[it.column as usize].to_owned() }));
            } else if self.is_block() {
                let (name, wrong) = (self.page_name(), || mismatch().on_line(self.rows.line()));
                if !open.contains_key(name) {
                    if has_lines && are_together && !open.drain().all(|(_, page)| page.is_done()) {
                        return Err(wrong());
                    }
                    // A page may have been named after its table too, to tell it from another table's.
                    let page = pages.next().filter(|page| page.borrow().name().ends_with(name)).ok_or_else(wrong)?;
                    open.insert(name.to_owned(), self.open(page, targets)?);
                }
                let page = open.get_mut(name).ok_or_else(wrong)?;
                cells = self.cells(page, targets).ok_or_else(wrong)?;
                if !has_lines && page.is_done() {
                    open.remove(name);
                }
            }
            write(&self.edits(&cells).apply(&String::from_utf8_lossy(self.rows.raw())))?;
        }
        write(&String::from_utf8_lossy(self.rows.raw()))?;
        if open.values().all(Open::is_done) && pages.next().is_none() { Ok(()) } else { Err(mismatch()) }
    }

    fn is_added(&self, target: &Target) -> bool {
        target.index >= self.header.sheet.cells().len()
    }

    fn open<P: Borrow<Page>>(&self, given: P, targets: &[Target]) -> Result<Open<P>, Error> {
        let (page, writes_links) = (given.borrow(), targets.iter().any(|target| target.column == Column::Links));
        if page.has_links() && !writes_links && self.reading.has_structure() {
            let cause = match self.may_gain_links() {
                true => "the page has links, and the table no column for them; add an empty column `links`",
                false => "the page has links, and the table's column `links` is your own; rename it",
            };
            return Err(Error::invalid(cause).on_line(self.rows.line()));
        }
        let needs_ids = writes_links || self.header.index(Column::Parent).is_some();
        let blocks = if needs_ids { page.blocks() } else { &[] };
        let ids = Ids::new(blocks.iter().chain(blocks.iter().flat_map(Block::lines)).map(|it| it.id().to_owned()));
        let line_places =
            blocks.iter().enumerate().flat_map(|(at, it)| (0..it.lines().len()).map(move |line| (at, line)));
        Ok(Open { ids, line_places: line_places.collect(), rows_done: 0, blocks_done: 0, page: given })
    }

    /// The cells of the current row that change, unless it is not of this page.
    fn cells<P: Borrow<Page>>(&self, open: &mut Open<P>, targets: &[Target]) -> Option<Vec<Cell>> {
        let position = self.position(open)?;
        let page: &Page = open.page.borrow();
        let block = position.and_then(|at| page.blocks().get(at));
        let line = position.and_then(|at| open.line_places.get(at.checked_sub(page.blocks().len())?));
        let labelled = block.or(line.map(|&(block, line)| &page.blocks()[block].lines()[line]));
        open.rows_done += 1;
        open.blocks_done += usize::from(block.is_some());

        let cell = |target: &Target| {
            let text = match target.column {
                Column::Label => labelled.and_then(|it| self.new_name(Column::Label, it.label())),
                Column::PageClass => self.new_name(Column::PageClass, page.class()),
                _ => block.and_then(|block| self.new_links(block, open)),
            };
            Some(Cell { index: target.index, text: text.or_else(|| self.is_added(target).then(String::new))? })
        };
        Some(targets.iter().filter_map(cell).collect())
    }

    /// The position of the current row among the ids of a page, if it was read as a block or a line. It is none if
    /// the page should have it and does not.
    fn position<P: Borrow<Page>>(&self, open: &Open<P>) -> Option<Option<usize>> {
        let id = self.text(Column::Block);
        if self.header.index(Column::Parent).is_none() {
            let block = open.page.borrow().blocks().get(open.rows_done)?;
            return (id.is_empty() || block.id() == id).then_some(Some(open.rows_done));
        }
        let id = if id.is_empty() { Cow::from(default_id(open.rows_done)) } else { id.into() };
        let may_be_missing = self.filled(Column::Parent).is_some() || self.reading.lines() == Lines::AsBlocks;
        let position = open.ids.exactly(&id);
        (position.is_some() || may_be_missing).then_some(position)
    }

    /// The cell for a label or a class, unless the row has it already, in whatever spelling.
    fn new_name(&self, column: Column, label: &Label) -> Option<String> {
        let is_same = match (&Label::from(self.name(column).unwrap_or("")), label) {
            (Label::Named(old), Label::Named(new)) => is_same_name(old, new),
            (old, new) => old == new,
        };
        (!is_same).then(|| name_cell(label).into_owned())
    }

    /// The cell for a block's links, unless the row has them already. Ids that name no block were not read, and stay.
    fn new_links<P: Borrow<Page>>(&self, block: &Block, open: &Open<P>) -> Option<String> {
        let block_at = |id: &str| open.ids.find(id).filter(|&at| at < open.page.borrow().blocks().len());
        let old = self.filled(Column::Links).map(|cell| open.ids.listed(cell)).unwrap_or_default();
        let new: Vec<&str> = block.links().iter().map(String::as_str).filter(|id| block_at(id).is_some()).collect();
        let blocks = |ids: &[&str]| ids.iter().filter_map(|id| block_at(id)).collect::<HashSet<usize>>();
        let unread = old.iter().copied().filter(|id| block_at(id).is_none());
        (blocks(&old) != blocks(&new)).then(|| links_cell(&new.iter().copied().chain(unread).collect::<Vec<_>>()))
    }

    /// Sets cells of the current row, given by rising index.
    fn edits(&self, cells: &[Cell]) -> Edits {
        let mut edits = Edits::default();
        if cells.is_empty() {
            return edits;
        }
        let (spans, separator) =
            (self.rows.of_file().map(Rows::spans).unwrap_or_default(), char::from(self.header.sheet.separator()));
        let mut count = spans.len();
        for Cell { index, text } in cells {
            let was_quoted = spans.get(*index).is_some_and(|span| self.rows.raw()[span.clone()].starts_with(b"\""));
            let needs_quotes = was_quoted || text.contains([separator, '"', '\r', '\n']);
            let cell = if needs_quotes { format!("\"{}\"", text.replace('"', "\"\"")) } else { text.clone() };
            match spans.get(*index) {
                Some(span) => edits.replace(span.clone(), cell),
                None => {
                    let gap = separator.to_string().repeat(index + 1 - count);
                    edits.insert(spans.last().map_or(0, |last| last.end), gap + &cell);
                    count = index + 1;
                }
            }
        }
        edits
    }
}

impl<P: Borrow<Page>> Open<P> {
    /// Whether each of its blocks has had its row.
    fn is_done(&self) -> bool {
        self.blocks_done == self.page.borrow().blocks().len()
    }
}
