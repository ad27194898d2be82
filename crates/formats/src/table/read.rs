use super::Header;
use super::cell::{Number, unguarded};
use super::header::{BOX, Column, NAMES, spells};
use super::rows::Rows;
use crate::Error;
use crate::error::quoted;
use crate::sheet::{Sheet, default_id, default_kind};
use indubi_layout::{Block, Kind, MAX_BLOCKS, Rect};
use std::cell::OnceCell;
use std::collections::{HashMap, HashSet};
use std::hash::{BuildHasher, RandomState};
use std::io::{Cursor, Read};
use std::sync::Arc;

/// A block table that is being read.
pub(crate) struct Table {
    pub(super) rows: Rows,
    /// As much of the file as is held.
    pub(super) head: Arc<[u8]>,
    decimal_mark: OnceCell<Option<char>>,
}

/// A page of a table.
#[derive(Default)]
pub(crate) struct Named {
    pub name: String,
    pub sheet: Sheet,
    /// The line of each block.
    pub lines: Vec<u64>,
    width: Option<f64>,
    height: Option<f64>,
}

impl Table {
    pub(crate) fn new(header: Header, head: Vec<u8>, rest: impl Read + Send + 'static) -> Result<Self, Error> {
        let head: Arc<[u8]> = head.into();
        let rows = Rows::new(Cursor::new(head.clone()).chain(rest), header)?;
        Ok(Self { rows, head, decimal_mark: OnceCell::new() })
    }

    /// Every page, in the order of their first rows.
    pub(crate) fn whole(mut self) -> Result<Vec<Named>, Error> {
        let (mut pages, mut index, mut current) = (Vec::<Named>::new(), HashMap::new(), 0);
        while self.next_block()? {
            let name = self.page_name();
            if pages.get(current).is_none_or(|page| page.name != name) {
                current = *index.entry(name.to_owned()).or_insert_with(|| {
                    pages.push(Named { name: name.to_owned(), ..Named::default() });
                    pages.len() - 1
                });
            }
            self.add_row(&mut pages[current]).map_err(|error| error.on_line(self.rows.line))?;
        }
        Ok(pages)
    }

    /// One page at a time, for a table that keeps each page's rows together. It ends at the first error.
    pub(crate) fn streamed(self) -> impl Iterator<Item = Result<Named, Error>> + Send {
        let (mut table, mut open) = (Some(self), None);
        // Hashes, since a million names would take more memory than everything else.
        let (hasher, mut seen) = (RandomState::new(), HashSet::new());
        std::iter::from_fn(move || {
            let next = table.as_mut()?.next_page(&mut open, |name| seen.insert(hasher.hash_one(name))).transpose();
            table.take_if(|_| !matches!(next, Some(Ok(_))));
            next
        })
    }

    fn next_page(
        &mut self,
        open: &mut Option<Named>,
        mut is_new: impl FnMut(&str) -> bool,
    ) -> Result<Option<Named>, Error> {
        while self.next_block()? {
            let (name, line) = (self.page_name(), self.rows.line);
            let done = open.take_if(|page| page.name != name);
            if open.is_none() && !is_new(name) {
                let cause = format!(
                    "the rows of page {} are not together, as they must be in a table too large to hold; \
                     sort the table by page",
                    quoted(name)
                );
                return Err(Error::invalid(cause).on_line(line));
            }
            let page = open.get_or_insert_with(|| Named { name: name.to_owned(), ..Named::default() });
            self.add_row(page).map_err(|error| error.on_line(line))?;
            if done.is_some() {
                return Ok(done);
            }
        }
        Ok(open.take())
    }

    fn next_block(&mut self) -> Result<bool, Error> {
        while self.rows.advance()? {
            if self.rows.is_block() {
                return Ok(true);
            }
        }
        Ok(false)
    }

    pub(super) fn page_name(&self) -> &str {
        self.text(Column::Page)
    }

    pub(super) fn text(&self, column: Column) -> &str {
        unguarded(self.rows.cell(column))
    }

    fn add_row(&self, page: &mut Named) -> Result<(), Error> {
        if page.name.is_empty() {
            return Err(Error::invalid("the row names no page; fill in the column page on every row"));
        } else if page.lines.is_empty() && self.is_total() {
            return Err(Error::invalid("the row looks like a spreadsheet's total; remove it, or give it a block id"));
        } else if page.lines.len() == MAX_BLOCKS {
            return Err(Error::limit(
                MAX_BLOCKS as u64,
                "blocks on a page",
                "split it, or group its words into blocks",
            ));
        }
        page.sheet.blocks.push(self.block(page.lines.len())?);
        page.lines.push(self.rows.line);

        let differs = |column: Column| {
            let (name, first) = (NAMES[column as usize], page.lines[0]);
            Error::invalid(format!("{name} differs between the rows of the page from line {first}; make them agree"))
        };
        for (column, side) in [(Column::PageWidth, &mut page.width), (Column::PageHeight, &mut page.height)] {
            if self.number(column)?.is_some_and(|given| *side.get_or_insert(given) != given) {
                return Err(differs(column));
            }
        }
        page.sheet.size = page.width.zip(page.height);
        match (self.text(Column::PageClass), page.sheet.class.as_str()) {
            (given, "") => page.sheet.class = given.into(),
            (given, known) if given.is_empty() || given == known => {}
            _ => return Err(differs(Column::PageClass)),
        }
        if page.sheet.image.is_none() && !self.text(Column::Image).is_empty() {
            page.sheet.image = Some(self.text(Column::Image).to_owned());
        }
        Ok(())
    }

    fn is_total(&self) -> bool {
        let names = ["total", "totals", "grand_total", "sum"];
        self.text(Column::Block).is_empty() && names.iter().any(|name| spells(self.page_name(), name))
    }

    fn block(&self, index: usize) -> Result<Block, Error> {
        let [x0, y0, x1, y1] = BOX.map(|column| {
            let missing = || Error::invalid(format!("{} is empty; give every row a box", NAMES[column as usize]));
            self.number(column)?.ok_or_else(missing)
        });
        let id = Some(self.text(Column::Block)).filter(|id| !id.is_empty());
        let text = self.text(Column::Text);
        let mut block = Block::new(id.map_or_else(|| default_id(index), str::to_owned), Rect::new(x0?, y0?, x1?, y1?)?)
            .with_kind(kind(self.rows.cell(Column::Kind))?.unwrap_or(default_kind(text)))
            .with_text(text)
            .with_label(self.text(Column::Label));
        if let Some(size) = self.number(Column::FontSize)? {
            block = block.with_font_size(size);
        }
        if let Some(bold) = bold(self.rows.cell(Column::Bold))? {
            block = block.with_bold(bold);
        }
        for (index, name) in &self.rows.header.extras {
            let cell = self.rows.cells.get(*index).unwrap_or("").trim();
            block = match self.value(name, cell)? {
                Some(number) => block.with_extra(name.clone(), number.to_string()),
                None if is_missing(cell) => block,
                None => block.with_extra(name.clone(), unguarded(cell)),
            };
        }
        Ok(block)
    }

    /// The number in a column that holds nothing else.
    fn number(&self, column: Column) -> Result<Option<f64>, Error> {
        let (name, cell) = (NAMES[column as usize], self.rows.cell(column));
        if cell.is_empty() {
            return Ok(None);
        }
        match self.value(name, cell)? {
            None if BOX.contains(&column) || !is_missing(cell) => Err(Error::invalid(format!(
                "{name} is {}, which is not a finite number; write it like 12.5",
                quoted(cell)
            ))),
            value => Ok(value),
        }
    }

    fn value(&self, name: &str, cell: &str) -> Result<Option<f64>, Error> {
        match Number::parse(cell) {
            None => Ok(None),
            Some(Number::Clear(value, _)) => Ok(Some(value)),
            Some(Number::Ambiguous { mark, as_decimal, as_thousands }) => {
                match *self.decimal_mark.get_or_init(|| self.find_decimal_mark()) {
                    Some(decimal) => Ok(Some(if mark == decimal { as_decimal } else { as_thousands })),
                    None if mark == '.' && self.rows.header.delimiter != b';' => Ok(Some(as_decimal)),
                    None => Err(Error::invalid(format!(
                        "{name} is `{cell}`, which may be {as_decimal} or {as_thousands}; \
                         save the numbers without thousands separators, and not all with three decimals"
                    ))),
                }
            }
        }
    }

    /// The decimal mark that the boxes show, or else the other numbers, unless they show both.
    fn find_decimal_mark(&self) -> Option<char> {
        let header = &self.rows.header;
        let boxes: Vec<usize> = BOX.iter().filter_map(|&column| header.index(column)).collect();
        let others = [Column::PageWidth, Column::PageHeight, Column::FontSize].map(|column| header.index(column));
        let others: Vec<usize> =
            others.into_iter().flatten().chain(header.extras.iter().map(|extra| extra.0)).collect();
        let mut rows = Rows::new(Cursor::new(self.head.clone()), header.clone()).ok()?;
        let mut elsewhere = HashSet::new();
        while rows.advance().is_ok_and(|found| found) {
            let shown = |&index: &usize| match Number::parse(rows.cells.get(index)?.trim())? {
                Number::Clear(_, mark) => mark,
                Number::Ambiguous { .. } => None,
            };
            if let Some(mark) = boxes.iter().find_map(shown) {
                return Some(mark);
            }
            elsewhere.extend(others.iter().filter_map(shown));
        }
        elsewhere.iter().next().copied().filter(|_| elsewhere.len() == 1)
    }
}

/// How spreadsheets, R and pandas write a gap.
fn is_missing(cell: &str) -> bool {
    ["", "NA", "N/A", "n/a", "#N/A", "NaN", "nan", "NULL", "null"].contains(&cell)
}

fn kind(cell: &str) -> Result<Option<Kind>, Error> {
    let named = |same: fn(&str, &str) -> bool| Kind::ALL.iter().copied().find(|kind| same(cell, kind.name()));
    match named(|cell, name| cell == name).or_else(|| named(spells)) {
        None if !is_missing(cell) => {
            let kinds: Vec<_> = Kind::ALL.iter().map(|kind| kind.name()).collect();
            Err(Error::invalid(format!("{} is not a kind; use one of {}", quoted(cell), kinds.join(", "))))
        }
        kind => Ok(kind),
    }
}

fn bold(cell: &str) -> Result<Option<bool>, Error> {
    let is_any = |words: [&str; 4]| words.iter().any(|word| cell.eq_ignore_ascii_case(word));
    match cell {
        _ if is_missing(cell) => Ok(None),
        _ if is_any(["true", "yes", "y", "1"]) => Ok(Some(true)),
        _ if is_any(["false", "no", "n", "0"]) => Ok(Some(false)),
        _ => Err(Error::invalid(format!("bold is {}; write true or false, or leave it empty", quoted(cell)))),
    }
}
