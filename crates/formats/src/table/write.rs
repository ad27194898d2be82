use super::cell::{id_cell, links_cell, name_cell};
use super::header::{Column, NAMES, STRUCTURE, spells};
use super::text_cell;
use crate::line_order;
use indubi_layout::{Block, Page};
use std::borrow::Cow;
use std::collections::BTreeSet;
use std::io::{self, Write};

/// How many blocks and lines are seen before the columns are settled.
const LOOK_AHEAD: usize = 50_000;

/// Writes pages as a block table, one after another and in little memory.
///
/// The twelve standard columns are followed by `font_size`, `bold` and the user's own, and then by `document`,
/// `page_number`, `parent`, `links` and `order`, if any of the first 50,000 blocks has them. A line gets a row after
/// its block's. Nothing is certain to be written before [`finish`](Self::finish).
///
/// ```
/// use indubi_layout::{Block, Page, Rect};
///
/// let page = Page::new("p", Some((60.0, 80.0)), vec![Block::new("b", Rect::new(1.0, 2.0, 3.0, 4.5)?)])?;
/// let mut table = indubi_formats::TableWriter::new(Vec::new());
/// table.write(&page)?;
/// assert!(table.finish()?.ends_with(b"\np,,60,80,b,1,2,3,4.5,text,,\n"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct TableWriter<W: Write> {
    out: csv::Writer<W>,
    waiting: Vec<Page>,
    waiting_rows: usize,
    /// Settled when the header is written.
    columns: Option<Columns>,
    left_out: BTreeSet<&'static str>,
}

/// The columns after the standard ones.
#[derive(Debug)]
pub(super) struct Columns {
    pub further: Vec<String>,
    pub structure: Vec<Column>,
}

/// A block or a line.
#[derive(Clone, Copy)]
pub(super) struct Row<'a> {
    pub block: &'a Block,
    pub parent: Option<&'a str>,
    pub order: Option<u32>,
}

impl<W: Write> TableWriter<W> {
    /// A table without pages. It buffers what it writes.
    pub fn new(out: W) -> Self {
        let (waiting, waiting_rows, columns, left_out) = Default::default();
        Self { out: csv::Writer::from_writer(out), waiting, waiting_rows, columns, left_out }
    }

    /// Adds a row for each block and line of `page`. It fails if a block needs a column for its font or of the user's
    /// own that the header does not have.
    pub fn write(&mut self, page: &Page) -> io::Result<()> {
        if let Some(columns) = &self.columns {
            let lacking = STRUCTURE.into_iter().filter(|it| !columns.structure.contains(it) && needs(page, *it));
            self.left_out.extend(lacking.map(|column| NAMES[column as usize]));
            return columns.write_rows(&mut self.out, page);
        }
        self.waiting.push(page.clone());
        self.waiting_rows += page.blocks().len().max(1) + page.lines().count();
        if self.waiting_rows >= LOOK_AHEAD { self.start(true) } else { Ok(()) }
    }

    /// Writes what is left, and gives back the writer.
    pub fn finish(self) -> io::Result<W> {
        self.finish_with(|_| {})
    }

    /// The same, and gives `left_out` each column from `document` to `order` that some page had something for in vain:
    /// no early page needed it, or a column of the user's own has its name.
    pub fn finish_with(mut self, left_out: impl FnMut(&'static str)) -> io::Result<W> {
        if self.columns.is_none() {
            self.start(false)?;
        }
        self.left_out.into_iter().for_each(left_out);
        self.out.into_inner().map_err(csv::IntoInnerError::into_error)
    }

    fn start(&mut self, may_go_on: bool) -> io::Result<()> {
        let pages = std::mem::take(&mut self.waiting);
        let columns = Columns::new(&pages, may_go_on);
        let standard = NAMES[..=Column::Label as usize].iter().copied();
        let structure = columns.structure.iter().map(|&column| NAMES[column as usize]);
        record(
            &mut self.out,
            standard.chain(columns.further.iter().map(String::as_str)).chain(structure).map(text_cell),
        )?;
        self.columns = Some(columns);
        pages.iter().try_for_each(|page| self.write(page))
    }
}

impl Columns {
    /// If the table `may_go_on` and has any structure, it gets room for what its later pages may have.
    pub fn new(pages: &[Page], may_go_on: bool) -> Self {
        let rows = pages.iter().flat_map(|page| page.blocks().iter().chain(page.lines()));
        let further: BTreeSet<&str> = rows.flat_map(further_cells).map(|(name, _)| name).collect();
        let is_needed = |column: Column| pages.iter().any(|page| needs(page, column));
        let gets_room = may_go_on && STRUCTURE.into_iter().any(is_needed);
        let is_wanted = |column: Column| gets_room && column != Column::Parent || is_needed(column);
        let is_free = |column: Column| !further.iter().any(|name| spells(name, NAMES[column as usize]));
        let structure = STRUCTURE.into_iter().filter(|&column| is_wanted(column) && is_free(column)).collect();
        Self { further: further.into_iter().map(str::to_owned).collect(), structure }
    }

    fn write_rows<W: Write>(&self, out: &mut csv::Writer<W>, page: &Page) -> io::Result<()> {
        let of_page = [text_cell(page.name()), name_cell(page.class()), number(page.width()), number(page.height())];
        let has_lines = self.structure.contains(&Column::Parent);
        for row in page.blocks().iter().flat_map(|block| rows(block, has_lines)) {
            let (block, rect) = (row.block, row.block.rect());
            let cells = (of_page.iter().map(|cell| Cow::from(&**cell)))
                .chain([text_cell(block.id())])
                .chain([rect.x0(), rect.y0(), rect.x1(), rect.y1()].map(number))
                .chain([block.kind().name().into(), text_cell(block.text()), name_cell(block.label())])
                .chain(self.further_row(page, block)?)
                .chain(self.structure.iter().map(|&column| structure_cell(page, row, column).unwrap_or_default()));
            record(out, cells)?;
        }
        Ok(())
    }

    fn further_row<'a>(&self, page: &Page, block: &'a Block) -> io::Result<Vec<Cow<'a, str>>> {
        let mut cells = vec![Cow::from(""); self.further.len()];
        for (name, value) in further_cells(block) {
            let column = self.further.iter().position(|known| known == name).ok_or_else(|| {
                let page = page.name();
                io::Error::other(format!("{page} needs a column {name} that earlier pages lack; give its file first"))
            })?;
            cells[column] = value;
        }
        Ok(cells)
    }
}

/// A block's row, and those of its lines if they are wanted. They are numbered where their boxes would mislead.
pub(super) fn rows(block: &Block, has_lines: bool) -> impl Iterator<Item = Row<'_>> {
    let lines = if has_lines { block.lines() } else { &[] };
    let are_numbered = !are_in_plain_order(lines);
    let line_rows = lines.iter().zip(1..).map(move |(line, place)| Row {
        block: line,
        parent: Some(block.id()),
        order: are_numbered.then_some(place),
    });
    std::iter::once(Row { block, parent: None, order: block.order() }).chain(line_rows)
}

fn are_in_plain_order(lines: &[Block]) -> bool {
    lines.len() < 2 || line_order::by_geometry(lines).is_sorted()
}

/// Whether a page has something for one of the columns from `document` to `order`.
fn needs(page: &Page, column: Column) -> bool {
    match column {
        Column::Document | Column::PageNumber => page.folio().is_some(),
        Column::Parent => page.lines().next().is_some(),
        Column::Links => page.has_links(),
        _ => page.blocks().iter().any(|block| block.order().is_some() || !are_in_plain_order(block.lines())),
    }
}

fn structure_cell<'a>(page: &'a Page, row: Row<'a>, column: Column) -> Option<Cow<'a, str>> {
    match column {
        Column::Document => page.folio().map(|folio| id_cell(folio.document())),
        Column::PageNumber => page.folio().map(|folio| folio.number().to_string().into()),
        Column::Parent => row.parent.map(id_cell),
        Column::Links => Some(links_cell(row.block.links()).into()),
        _ => row.order.map(|place| place.to_string().into()),
    }
}

fn further_cells(block: &Block) -> impl Iterator<Item = (&str, Cow<'_, str>)> {
    let size = block.font_size().map(|size| (NAMES[Column::FontSize as usize], number(size)));
    let bold = block.bold().map(|bold| (NAMES[Column::Bold as usize], bold.to_string().into()));
    size.into_iter().chain(bold).chain(block.extras().map(|(name, value)| (name, text_cell(value))))
}

fn number(value: f64) -> Cow<'static, str> {
    value.to_string().into()
}

fn record<'a, W: Write>(out: &mut csv::Writer<W>, mut cells: impl Iterator<Item = Cow<'a, str>>) -> io::Result<()> {
    let written = cells.try_for_each(|cell| out.write_field(&*cell)).and_then(|()| out.write_record(None::<&[u8]>));
    // Unwrapped, so that the caller can tell a closed pipe.
    written.map_err(|error| match error.into_kind() {
        csv::ErrorKind::Io(error) => error,
        other => io::Error::other(format!("{other:?}")),
    })
}
