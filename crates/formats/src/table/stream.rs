//! A table too large to hold, one page at a time.

use super::draft::{Chosen, DraftBlocks};
use super::{Named, TableReader};
use crate::Error;
use crate::error::quoted;
use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};

/// The pages of a table that keeps each page's rows together.
pub(crate) struct Stream {
    table: TableReader,
    /// Whether the table's current row is the first of the next page.
    is_at_page: bool,
    /// The names so far as hashes, since a million names would take more memory than everything else.
    seen: HashSet<u64>,
    hasher: RandomState,
    /// The first spelling of each name wins, as the commonest is not known yet.
    chosen: Chosen,
    /// Those of the page that was begun last.
    blocks: DraftBlocks,
    /// The page that was begun last.
    latest: Extent,
}

/// A run of rows.
#[derive(Default)]
struct Extent {
    first_line: u64,
    last_line: u64,
    /// The name of its last page.
    name: String,
    pages: usize,
    rows: usize,
}

impl Stream {
    pub fn new(table: TableReader) -> Self {
        let (seen, hasher, chosen, latest) = Default::default();
        Self {
            blocks: DraftBlocks::new(&table.header, table.reading.lines()),
            table,
            is_at_page: false,
            seen,
            hasher,
            chosen,
            latest,
        }
    }

    pub fn next_page(&mut self) -> Result<Option<Named>, Error> {
        self.latest = Extent::default();
        if !self.is_at_page && !self.table.next_block()? {
            return Ok(None);
        }
        let mut page = self.table.begin_page();
        self.blocks.clear();
        if !self.seen.insert(self.hasher.hash_one(&page.name)) {
            let cause = format!(
                "the rows of page {} are not together, as they must be in a table too large to hold; \
                 sort the table by page",
                quoted(&page.name)
            );
            return Err(Error::invalid(cause).on_line(self.table.rows.line()));
        }
        loop {
            self.latest.add(&page.name, self.table.rows.line());
            self.table.add_row(&mut page, &mut self.blocks)?;
            self.is_at_page = self.table.next_block()?;
            if !self.is_at_page || self.table.page_name() != page.name {
                break;
            }
        }
        self.blocks.check(&page)?;
        self.blocks.labels().for_each(|label| self.chosen.labels.adopt(label));
        self.blocks.line_labels().for_each(|label| self.chosen.line_labels.adopt(label));
        self.table.binder.bind(&mut page);
        page.class.name().into_iter().for_each(|class| self.chosen.classes.adopt(class));
        Ok(Some(self.blocks.finish(page, &self.chosen)))
    }

    /// `error`, which ends the stream in or at its latest page, with how much of the table this leaves out.
    pub fn abandon(mut self, error: Error, pages_read: usize) -> Error {
        let mut left = std::mem::take(&mut self.latest);
        if self.table.rows.line() > left.last_line && self.table.is_block() {
            left.add(self.table.page_name(), self.table.rows.line());
        }
        let is_exact = loop {
            match self.table.rows.advance() {
                Ok(false) => break true,
                Err(indubi_sheet::Error::Read(_) | indubi_sheet::Error::RowTooLong) => break false,
                Ok(true) if !self.table.is_block() => {}
                _ => left.add(self.table.page_name(), self.table.rows.line()),
            }
        };
        let Extent { first_line, pages, rows, .. } = left;
        let at_least = if is_exact { "" } else { "at least " };
        error.leaving_out(format!(
            "Left out from line {first_line} on: {at_least}{pages} of {} pages, with {rows} rows",
            pages + pages_read
        ))
    }
}

impl Extent {
    fn add(&mut self, page: &str, line: u64) {
        if self.rows == 0 {
            self.first_line = line;
        }
        if self.rows == 0 || page != self.name {
            self.pages += 1;
            page.clone_into(&mut self.name);
        }
        self.last_line = line;
        self.rows += 1;
    }
}
