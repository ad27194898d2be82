use super::header::{Column, NAMES};
use super::rows::Rows;
use super::{Table, text_cell};
use crate::Error;
use crate::relabel::mismatch;
use crate::text::{Edits, Spelling};
use indubi_layout::Page;
use std::borrow::Borrow;
use std::collections::HashMap;
use std::io::Write;

impl Table {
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
        let spelling = Spelling::of(&head, None);
        out.write_all(spelling.byte_order_mark).map_err(Error::writing)?;
        let mut write = |text: &str| out.write_all(&spelling.encode(text)).map_err(Error::writing);
        write(&self.rows.header.title)?;

        let mut added = self.rows.header.cells.len()..;
        let targets = [Column::Label, Column::PageClass].into_iter().zip(gains).filter_map(|(column, gains)| {
            Some((self.rows.header.index(column).or_else(|| gains.then(|| added.next())?)?, column))
        });
        let mut targets: Vec<(usize, Column)> = targets.collect();
        targets.sort_by_key(|target| target.0);

        // The pages that have rows still to come, with the number of those that have gone.
        let mut open: HashMap<String, (P, usize)> = HashMap::new();
        while self.rows.advance()? {
            let mut cells = Vec::new();
            if self.rows.is_header() {
                let added = targets.iter().filter(|target| target.0 >= self.rows.header.cells.len());
                cells.extend(added.map(|&(index, column)| (index, NAMES[column as usize].to_owned())));
            } else if self.rows.is_block() {
                let (name, id, wrong) =
                    (self.page_name(), self.text(Column::Block), || mismatch().on_line(self.rows.line));
                while !open.contains_key(name) {
                    let page = pages.next().ok_or_else(wrong)?;
                    open.insert(page.borrow().name().to_owned(), (page, 0));
                }
                let (page, done) = open.get_mut(name).ok_or_else(wrong)?;
                let page: &Page = (*page).borrow();
                let block =
                    page.blocks().get(*done).filter(|block| id.is_empty() || block.id() == id).ok_or_else(wrong)?;
                for &(index, column) in &targets {
                    let new = if column == Column::Label { block.label() } else { page.class() }.as_str();
                    if new != self.text(column) || index >= self.rows.header.cells.len() {
                        cells.push((index, new.to_owned()));
                    }
                }
                *done += 1;
                if *done == page.blocks().len() {
                    open.remove(name);
                }
            }
            write(&edits(&self.rows, &cells).apply(&String::from_utf8_lossy(self.rows.raw())))?;
        }
        write(&String::from_utf8_lossy(self.rows.raw()))?;
        if open.is_empty() && pages.next().is_none() { Ok(()) } else { Err(mismatch()) }
    }
}

/// Sets cells of the current row, given by rising index.
fn edits(rows: &Rows, cells: &[(usize, String)]) -> Edits {
    let mut edits = Edits::default();
    if cells.is_empty() {
        return edits;
    }
    let (spans, delimiter) = (rows.spans(), char::from(rows.header.delimiter));
    let mut count = spans.len();
    for (index, value) in cells {
        let mut cell = text_cell(value).into_owned();
        let was_quoted = spans.get(*index).is_some_and(|span| rows.raw()[span.clone()].starts_with(b"\""));
        if was_quoted || cell.contains([delimiter, '"', '\r', '\n']) {
            cell = format!("\"{}\"", cell.replace('"', "\"\""));
        }
        match spans.get(*index) {
            Some(span) => edits.replace(span.clone(), cell),
            None => {
                let gap = delimiter.to_string().repeat(index + 1 - count);
                edits.insert(spans.last().map_or(0, |last| last.end), gap + &cell);
                count = index + 1;
            }
        }
    }
    edits
}
