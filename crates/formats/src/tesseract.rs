//! Tesseract's TSV. A paragraph is a block, as in Tesseract's own ALTO.

use crate::Error;
use crate::error::quoted;
use crate::sheet::{Sheet, Words, textless_kind};
use crate::table::spells;
use crate::text::line_at;
use csv::StringRecord;
use indubi_layout::{Block, Rect};

/// The columns that are read. All but the last hold numbers.
const COLUMNS: [&str; 8] = ["level", "block_num", "par_num", "left", "top", "width", "height", "text"];

/// How the table is laid out, which pandas or a spreadsheet may have changed.
#[derive(Debug)]
pub(crate) struct Dialect {
    delimiter: u8,
    /// Tesseract itself quotes nothing, and a word may well start with a quote.
    is_quoted: bool,
    columns: Vec<usize>,
}

struct Page {
    size: (f64, f64),
    paragraphs: Vec<(Block, Words)>,
}

impl Dialect {
    /// The dialect of a file that starts with Tesseract's header.
    pub fn of(head: &str) -> Option<Self> {
        let header = head.split(['\r', '\n']).find(|line| !line.trim().is_empty())?;
        [b'\t', b',', b';'].into_iter().find_map(|delimiter| {
            let column = |name| header.split(char::from(delimiter)).position(|cell| spells(cell, name));
            let columns = COLUMNS.into_iter().map(column).collect::<Option<_>>()?;
            Some(Self { delimiter, is_quoted: delimiter != b'\t' || header.contains('"'), columns })
        })
    }

    pub fn read(&self, text: &str) -> Result<Vec<Sheet>, Error> {
        let mut builder = csv::ReaderBuilder::new();
        builder.delimiter(self.delimiter).quoting(self.is_quoted).has_headers(false).flexible(true);
        let (mut reader, mut row, mut pages) = (builder.from_reader(text.as_bytes()), StringRecord::new(), Vec::new());
        while reader.read_record(&mut row).map_err(|error| Error::undecodable(error.to_string()))? {
            if !row.as_slice().trim().is_empty() && !spells(self.cell(&row, 0), COLUMNS[0]) {
                let last_byte = reader.position().byte() as usize - 1;
                self.add(&row, &mut pages).map_err(|error| error.on_line(line_at(text, last_byte)))?;
            }
        }
        let block = |(block, words): (Block, Words)| match (words.is_empty(), block.rect()) {
            (true, rect) => block.with_kind(textless_kind(rect)),
            (false, _) => words.fill(block),
        };
        let sheet = |page: Page| Sheet::new(Some(page.size), page.paragraphs.into_iter().map(block).collect());
        Ok(pages.into_iter().map(sheet).collect())
    }

    fn cell<'a>(&self, row: &'a StringRecord, column: usize) -> &'a str {
        row.get(self.columns[column]).unwrap_or("").trim()
    }

    fn add(&self, row: &StringRecord, pages: &mut Vec<Page>) -> Result<(), Error> {
        let mut numbers = [0.0; 7];
        for (column, number) in numbers.iter_mut().enumerate() {
            let cell = self.cell(row, column);
            *number = cell.trim_end_matches(".0").parse::<i32>().map(f64::from).map_err(|_| {
                let (name, cell) = (COLUMNS[column], quoted(cell));
                Error::invalid(format!("{name} is {cell}, which is not a whole number; run Tesseract again"))
            })?;
        }
        let [level, block, paragraph, left, top, width, height] = numbers;
        let id = format!("par_{block}_{paragraph}");
        let stray = || Error::invalid("the row has no page or paragraph above it; keep all the rows, in their order");
        match level as i32 {
            1 => pages.push(Page { size: (width, height), paragraphs: Vec::new() }),
            3 => {
                let block = Block::new(id, Rect::new(left, top, left + width, top + height)?);
                pages.last_mut().ok_or_else(stray)?.paragraphs.push((block, Words::default()));
            }
            5 => {
                let open = pages.last_mut().and_then(|page| page.paragraphs.last_mut());
                open.filter(|open| open.0.id() == id).ok_or_else(stray)?.1.push_text(self.cell(row, 7));
            }
            _ => {}
        }
        Ok(())
    }
}
