use super::TableReader;
use super::cell::name_cell;
use super::header::{Column, NAMES};
use crate::Error;
use crate::relabel::mismatch;
use crate::text::{Edits, Spelling};
use indubi_layout::{Label, Page};
use indubi_sheet::is_same_name;
use std::borrow::Borrow;
use std::collections::HashMap;
use std::io::Write;

impl TableReader {
    /// Copies the table to `out` with the labels and classes of `pages`, which come in the order of their first rows.
    ///
    /// `gains` says whether to add a column for labels, and one for classes, if it is missing.
    pub(crate) fn relabel<P: Borrow<Page>>(
        mut self,
        mut pages: impl Iterator<Item = P>,
        gains: [bool; 2],
        out: &mut dyn Write,
    ) -> Result<(), Error> {
        let head = self.head.clone();
        let spelling = Spelling::of(head.as_ref(), None);
        out.write_all(spelling.byte_order_mark).map_err(Error::writing)?;
        let mut write = |text: &str| out.write_all(&spelling.encode(text)).map_err(Error::writing);
        write(self.header.sheet.title())?;

        let width = self.header.sheet.cells().len();
        let mut added = width..;
        let targets = [Column::Label, Column::PageClass].into_iter().zip(gains).filter_map(|(column, gains)| {
            Some((self.header.index(column).or_else(|| gains.then(|| added.next())?)?, column))
        });
        let mut targets: Vec<(usize, Column)> = targets.collect();
        targets.sort_by_key(|target| target.0);

        // The pages that have rows still to come, with the number of those that have gone.
        let mut open: HashMap<String, (P, usize)> = HashMap::new();
        while self.advance()? {
            let mut cells = Vec::new();
            if self.is_header() {
                let added = targets.iter().filter(|target| target.0 >= width);
                cells.extend(added.map(|&(index, column)| (index, NAMES[column as usize].to_owned())));
            } else if self.is_block() {
                let (name, id) = (self.page_name(), self.text(Column::Block));
                let wrong = || mismatch().on_line(self.rows.line());
                if !open.contains_key(name) {
                    // A page may have been named after its table too, to tell it from another table's.
                    let page = pages.next().filter(|page| page.borrow().name().ends_with(name)).ok_or_else(wrong)?;
                    open.insert(name.to_owned(), (page, 0));
                }
                let (page, done) = open.get_mut(name).ok_or_else(wrong)?;
                let page: &Page = (*page).borrow();
                let block =
                    page.blocks().get(*done).filter(|block| id.is_empty() || block.id() == id).ok_or_else(wrong)?;
                for &(index, column) in &targets {
                    let new = if column == Column::Label { block.label() } else { page.class() };
                    if index >= width || !self.reads_as(column, new) {
                        cells.push((index, name_cell(new).into_owned()));
                    }
                }
                *done += 1;
                if *done == page.blocks().len() {
                    open.remove(name);
                }
            }
            write(&self.edits(&cells).apply(&String::from_utf8_lossy(self.rows.raw())))?;
        }
        write(&String::from_utf8_lossy(self.rows.raw()))?;
        if open.is_empty() && pages.next().is_none() { Ok(()) } else { Err(mismatch()) }
    }

    /// Whether a cell has this label already, in whatever spelling.
    fn reads_as(&self, column: Column, label: &Label) -> bool {
        match (&Label::from(self.name(column).unwrap_or("")), label) {
            (Label::Named(old), Label::Named(new)) => is_same_name(old, new),
            (old, new) => old == new,
        }
    }

    /// Sets cells of the current row, given by rising index.
    fn edits(&self, cells: &[(usize, String)]) -> Edits {
        let mut edits = Edits::default();
        if cells.is_empty() {
            return edits;
        }
        let (spans, separator) = (self.rows.spans(), char::from(self.header.sheet.separator()));
        let mut count = spans.len();
        for (index, cell) in cells {
            let was_quoted = spans.get(*index).is_some_and(|span| self.rows.raw()[span.clone()].starts_with(b"\""));
            let needs_quotes = was_quoted || cell.contains([separator, '"', '\r', '\n']);
            let cell = if needs_quotes { format!("\"{}\"", cell.replace('"', "\"\"")) } else { cell.clone() };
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
