//! From rows to pages.

use super::draft::{Chosen, DraftBlock, DraftBlocks, DraftPage, Named};
use super::header::{Column, NAMES};
use super::records::{FrameRows, Records};
use super::values::Conventions;
use super::{Binder, Header};
use crate::error::quoted;
use crate::raw::default_id;
use crate::{Error, Reading};
use hashbrown::HashMap;
use indubi_layout::{Kind, Label, MAX_BLOCKS, Rect};
use indubi_sheet::{Frame, Rows, Spellings, is_same_name, is_totals};
use std::io::{Cursor, Read};
use std::ops::Range;
use std::sync::{Arc, OnceLock};

const NO_NAME: &str = "`NA`, a dash or the like in place of a label or a class is read as an empty cell; where it is a \
                       name, put an apostrophe in front";
const NO_PLACE: &str = "an `order` is not a number, so its block is outside the reading order";
const TWO_PLACES: &str = "`document` or `page_number` differs between the rows of a page, and the first is taken; make \
                          them agree";

/// A block table that is being read.
pub(crate) struct TableReader {
    pub(super) header: Header,
    pub(super) rows: Records,
    pub(super) head: Head,
    /// Shared with its parts, so that all read a cell alike.
    pub(super) conventions: Arc<OnceLock<Conventions>>,
    pub(super) reading: Reading,
    pub(super) binder: Binder,
}

/// As much of the file as is held. An `Arc<[u8]>` would be a second copy of it.
#[derive(Clone)]
pub(super) struct Head(Arc<Vec<u8>>);

impl AsRef<[u8]> for Head {
    fn as_ref(&self) -> &[u8] {
        &self.0
    }
}

/// The pages of a table, or of a part of it, in the order of their first rows.
pub(super) struct Gathered {
    pub pages: Vec<DraftPage>,
    pub blocks: DraftBlocks,
}

impl TableReader {
    pub(crate) fn new(header: Header, head: Vec<u8>, rest: impl Read + Send + 'static) -> Result<Self, Error> {
        let head = Head(Arc::new(head));
        let bytes: Box<dyn Read + Send> = Box::new(Cursor::new(head.clone()).chain(rest));
        let rows = Rows::new(bytes, header.sheet.clone()).map_err(|error| Error::from(error).on_line(1))?;
        Ok(Self::of(header, Records::File(rows), head))
    }

    /// It is held, though its head is empty.
    pub(crate) fn of_frame(frame: &Frame) -> Result<Self, Error> {
        Ok(Self::of(Header::of(frame)?, Records::Frame(FrameRows::new(frame)), Head(Arc::default())))
    }

    fn of(header: Header, rows: Records, head: Head) -> Self {
        Self { header, rows, head, conventions: Arc::default(), reading: Reading::default(), binder: Binder::default() }
    }

    /// The table of all the rows that are held, from the top.
    pub(super) fn held(&self) -> Result<Self, Error> {
        match &self.rows {
            Records::Frame(rows) => Ok(self.with_rows(Records::Frame(rows.part(0..rows.end())))),
            Records::File(_) => self.part(0..self.head.as_ref().len()),
        }
    }

    /// The table of only these bytes of its head, which start at the top or between two rows.
    pub(super) fn part(&self, range: Range<usize>) -> Result<Self, Error> {
        let mut cursor = Cursor::new(self.head.clone());
        cursor.set_position(range.start as u64);
        let bytes: Box<dyn Read + Send> = Box::new(cursor.take(range.len() as u64));
        let sheet = &self.header.sheet;
        let rows = match &self.head.as_ref()[..range.start] {
            [] => Rows::new(bytes, sheet.clone())?,
            before => Rows::resume(bytes, sheet.clone(), sheet.line_ends(before)),
        };
        Ok(self.with_rows(Records::File(rows)))
    }

    pub(super) fn with_rows(&self, rows: Records) -> Self {
        let (header, head, conventions) = (self.header.clone(), self.head.clone(), self.conventions.clone());
        Self { header, rows, head, conventions, reading: self.reading.clone(), binder: Binder::default() }
    }

    /// Every page, in the order of their first rows. A table `is_held` if its head is all of it.
    pub(crate) fn whole(mut self, is_held: bool) -> Result<impl Iterator<Item = Named> + Send, Error> {
        let in_parts = if is_held { self.gather_in_parts(self.part_count()) } else { None };
        let mut binder = std::mem::take(&mut self.binder);
        let mut parts = match in_parts {
            Some(parts) => parts,
            None => vec![self.gather()?],
        };
        binder.bind_all(parts.iter_mut().flat_map(|part| &mut part.pages));
        Ok(finished(parts))
    }

    /// Adds each row to its page.
    pub(super) fn gather(mut self) -> Result<Gathered, Error> {
        let (mut pages, mut blocks) = (Vec::<DraftPage>::new(), DraftBlocks::new(&self.header, self.reading.lines()));
        let (mut index, mut current) = (HashMap::new(), 0);
        while self.next_block()? {
            let name = self.page_name();
            if pages.get(current).is_none_or(|page| page.name != name) {
                current = *index.entry(name.to_owned()).or_insert_with(|| {
                    pages.push(self.begin_page());
                    pages.len() - 1
                });
            }
            self.add_row(&mut pages[current], &mut blocks)?;
        }
        pages.iter().try_for_each(|page| blocks.check(page))?;
        Ok(Gathered { pages, blocks })
    }

    pub(super) fn advance(&mut self) -> Result<bool, Error> {
        self.rows.advance().map_err(|error| Error::from(error).on_line(self.rows.line()))
    }

    pub(super) fn next_block(&mut self) -> Result<bool, Error> {
        while self.advance()? {
            if self.is_block() {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Whether the row is the header, or its repeat where tables were joined.
    pub(super) fn is_header(&self) -> bool {
        let x0 = self.header.index(Column::X0).zip(self.rows.of_file());
        x0.is_some_and(|(index, rows)| rows.cell(index) == self.header.sheet.cell(index))
    }

    pub(super) fn is_block(&self) -> bool {
        !self.is_header() && !self.rows.is_blank()
    }

    pub(super) fn page_name(&self) -> &str {
        self.text(Column::Page)
    }

    /// The page of the current row, with nothing on it yet.
    pub(super) fn begin_page(&self) -> DraftPage {
        DraftPage::new(self.page_name(), self.rows.line())
    }

    pub(super) fn add_row(&self, page: &mut DraftPage, blocks: &mut DraftBlocks) -> Result<(), Error> {
        let added = self.check_room(page).and_then(|()| self.add_block(page, blocks));
        added.and_then(|()| self.add_page_cells(page)).map_err(|error| error.on_line(self.rows.line()))
    }

    /// Refuses a row that is no block of this page.
    fn check_room(&self, page: &DraftPage) -> Result<(), Error> {
        if page.name.is_empty() {
            Err(Error::invalid("the row names no page; fill in the column page on every row"))
        } else if page.row_count == 0 && self.text(Column::Block).is_empty() && is_totals(&page.name) {
            Err(Error::invalid("the row looks like a spreadsheet's total; remove it, or give it a block id"))
        } else if self.rows_alike(page) == MAX_BLOCKS {
            let remedy = "split it, or group its words into blocks";
            Err(Error::limit(MAX_BLOCKS as u64, "blocks on a page", remedy))
        } else {
            Ok(())
        }
    }

    /// How many rows the page has of lines, if the current row is one, or else of blocks.
    fn rows_alike(&self, page: &DraftPage) -> usize {
        if self.filled(Column::Parent).is_some() { page.line_count } else { page.row_count - page.line_count }
    }

    fn add_block(&self, page: &mut DraftPage, blocks: &mut DraftBlocks) -> Result<(), Error> {
        let kind = self.kind()?;
        // R writes `NA` for the text of a picture too, but a block of text may well say so.
        let has_no_text = |text: &str| text == "NA" && kind.is_some_and(|kind| kind != Kind::Text);
        let text = Some(self.text(Column::Text)).filter(|text| !has_no_text(text)).unwrap_or("");
        let block = DraftBlock {
            line: self.rows.line(),
            rect: self.rect()?,
            kind,
            order: self.order(page),
            font_size: self.number(Column::FontSize)?,
            bold: self.bold()?,
        };
        let index = page.row_count;
        blocks.push(page, block);
        match self.text(Column::Block) {
            "" => blocks.push_string(&default_id(index)),
            id => blocks.push_string(id),
        }
        blocks.push_string(text);
        blocks.push_string(self.noted_name(Column::Label, page));
        for extra in &self.header.extras {
            blocks.push_string(&self.extra(extra)?);
        }
        let parent = self.filled(Column::Parent);
        page.line_count += usize::from(parent.is_some());
        blocks.push_references(parent.unwrap_or(""), self.filled(Column::Links).unwrap_or(""));
        Ok(())
    }

    /// Programs write -1 for a block outside the order.
    fn order(&self, page: &mut DraftPage) -> Option<f64> {
        let cell = self.filled(Column::Order)?;
        let number = self.lenient_number(cell);
        if number.is_none() {
            page.provenance.add_notice(format!("line {}, {}", self.rows.line(), quoted(cell)), NO_PLACE);
        }
        number.filter(|&number| number >= 0.0)
    }

    fn add_folio_cells(&self, page: &mut DraftPage) {
        let number = self.filled(Column::PageNumber).and_then(|cell| self.whole_number(cell));
        let document = self.filled(Column::Document);
        let number_differs = number.is_some_and(|given| *page.number.get_or_insert(given) != given);
        let document_differs =
            document.is_some_and(|given| **page.document.get_or_insert_with(|| given.into()) != *given);
        if number_differs || document_differs {
            page.provenance.add_notice(format!("line {}", self.rows.line()), TWO_PLACES);
        }
    }

    fn rect(&self) -> Result<Rect, Error> {
        let edge = |column: Column| {
            let missing = || Error::invalid(format!("{} is empty; give every row a box", NAMES[column as usize]));
            self.number(column)?.ok_or_else(missing)
        };
        Ok(Rect::new(edge(Column::X0)?, edge(Column::Y0)?, edge(Column::X1)?, edge(Column::Y1)?)?)
    }

    /// The label or the class. The page gets a notice if the cell only stands for an empty one.
    fn noted_name(&self, column: Column, page: &mut DraftPage) -> &str {
        self.name(column).unwrap_or_else(|| {
            page.provenance.add_notice(format!("line {}", self.rows.line()), NO_NAME);
            ""
        })
    }

    /// Takes the cells that are about the whole page, which its rows must agree on.
    fn add_page_cells(&self, page: &mut DraftPage) -> Result<(), Error> {
        let first = page.first_line;
        let differs = |column: Column| {
            let name = NAMES[column as usize];
            Error::invalid(format!("{name} differs between the rows of the page from line {first}; make them agree"))
        };
        for (column, side) in [(Column::PageWidth, &mut page.width), (Column::PageHeight, &mut page.height)] {
            if self.number(column)?.is_some_and(|given| *side.get_or_insert(given) != given) {
                return Err(differs(column));
            }
        }
        match (self.noted_name(Column::PageClass, page), &page.class) {
            ("", _) => {}
            (given, Label::Empty) => page.class = given.into(),
            (given, known) if is_same_name(given, known.as_str()) => {}
            _ => return Err(differs(Column::PageClass)),
        }
        if page.image.is_none() && !self.text(Column::Image).is_empty() {
            page.image = Some(self.text(Column::Image).to_owned());
        }
        self.add_folio_cells(page);
        Ok(())
    }
}

/// Makes the pages of a table's parts as they are asked for, with the commonest spelling of each label and class.
pub(super) fn finished(parts: Vec<Gathered>) -> impl Iterator<Item = Named> + Send {
    let labels = parts.iter().flat_map(|part| part.blocks.labels());
    let line_labels = parts.iter().flat_map(|part| part.blocks.line_labels());
    let classes = parts.iter().flat_map(|part| &part.pages).filter_map(|page| page.class.name());
    let chosen = Arc::new(Chosen {
        labels: Spellings::commonest(labels),
        line_labels: Spellings::commonest(line_labels),
        classes: Spellings::commonest(classes),
    });
    parts.into_iter().flat_map(move |Gathered { pages, blocks }| {
        let chosen = chosen.clone();
        pages.into_iter().map(move |page| blocks.finish(page, &chosen))
    })
}
