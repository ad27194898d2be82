//! Tesseract's TSV. A paragraph is a block, as in Tesseract's own ALTO.

use crate::error::quoted;
use crate::raw::{RawPage, textless_kind};
use crate::table::spells;
use crate::text::line_at;
use crate::words::Words;
use crate::{Error, Reading};
use csv::StringRecord;
use indubi_layout::{Block, Detail, Rect};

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
    paragraphs: Vec<Paragraph>,
    /// The box of the last area, which holds paragraphs, and the one around its words so far.
    area: Option<Rect>,
    filled: Option<Rect>,
}

/// A block or a line, with its words so far.
struct Filling {
    block: Block,
    words: Words,
}

struct Paragraph {
    own: Filling,
    /// Empty unless lines are read.
    lines: Vec<Filling>,
}

impl Filling {
    fn new(id: String, rect: Rect) -> Self {
        Self { block: Block::new(id, rect), words: Words::default() }
    }
}

impl Paragraph {
    fn push_word(&mut self, word: &str) {
        self.lines.last_mut().into_iter().chain([&mut self.own]).for_each(|filling| filling.words.push_text(word));
    }

    fn finish(self) -> Block {
        let Filling { block, words } = self.own;
        if words.is_empty() {
            let kind = textless_kind(block.rect());
            return block.with_kind(kind);
        }
        words.fill(block).with_lines(self.lines.into_iter().map(|line| line.words.fill(line.block)).collect())
    }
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

    pub fn read(&self, text: &str, reading: &Reading) -> Result<Vec<RawPage>, Error> {
        let mut builder = csv::ReaderBuilder::new();
        builder.delimiter(self.delimiter).quoting(self.is_quoted).has_headers(false).flexible(true);
        let (mut reader, mut row, mut pages) = (builder.from_reader(text.as_bytes()), StringRecord::new(), Vec::new());
        let is_ended = text.ends_with(['\r', '\n']);
        while reader.read_record(&mut row).map_err(|error| Error::undecodable(error.to_string()))? {
            if !row.as_slice().trim().is_empty() && !spells(self.cell(&row, 0), COLUMNS[0]) {
                let last_byte = reader.position().byte() as usize - 1;
                let is_last = last_byte + 1 == text.len() && !is_ended;
                let added = self.add(&row, &mut pages, is_last, reading);
                added.map_err(|error| error.on_line(line_at(text, last_byte)))?;
            }
        }
        let raw =
            |page: Page| RawPage::new(Some(page.size), page.paragraphs.into_iter().map(Paragraph::finish).collect());
        let mut raw_pages: Vec<RawPage> = pages.into_iter().map(raw).collect();
        for raw in &mut raw_pages {
            let lost = if reading.needs_lines() { Detail::Words } else { Detail::Lines };
            raw.provenance.add_detail(lost, !raw.blocks.is_empty());
            if reading.has_structure() {
                raw.set_order(0..raw.blocks.len());
            }
        }
        match raw_pages.last_mut() {
            None => return Err(Error::undecodable("the file has only its header; run Tesseract again")),
            Some(last) if !is_ended => {
                last.provenance.add_notice("", "the last row has no line end, so the file may be cut in its last word")
            }
            Some(_) => {}
        }
        Ok(raw_pages)
    }

    fn cell<'a>(&self, row: &'a StringRecord, column: usize) -> &'a str {
        row.get(self.columns[column]).unwrap_or("").trim()
    }

    /// `is_unended` says that the file stops in this row, without the line end that Tesseract always writes.
    fn add(&self, row: &StringRecord, pages: &mut Vec<Page>, is_unended: bool, reading: &Reading) -> Result<(), Error> {
        let truncated = || Error::undecodable("the row is cut short, so the file is truncated; run Tesseract again");
        // An editor may have trimmed the tab before an empty text.
        let last_column = self.columns.iter().copied().max().unwrap_or(0);
        if row.len() + usize::from(!is_unended) <= last_column {
            return Err(truncated());
        }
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
        let rect = || Rect::new(left, top, left + width, top + height);
        match level as i32 {
            1 => pages.push(Page { size: (width, height), paragraphs: Vec::new(), area: None, filled: None }),
            2 => {
                let page = pages.last_mut().ok_or_else(stray)?;
                (page.area, page.filled) = (rect().ok(), None);
            }
            3 => pages
                .last_mut()
                .ok_or_else(stray)?
                .paragraphs
                .push(Paragraph { own: Filling::new(id, rect()?), lines: Vec::new() }),
            4 if reading.needs_lines() => {
                let open = pages.last_mut().and_then(|page| page.paragraphs.last_mut());
                if let (Some(open), Ok(rect)) = (open.filter(|open| open.own.block.id() == id), rect()) {
                    let id = format!("line_{block}_{paragraph}_{}", open.lines.len() + 1);
                    open.lines.push(Filling::new(id, rect));
                }
            }
            5 => {
                let page = pages.last_mut().ok_or_else(stray)?;
                let open = page.paragraphs.last_mut().filter(|open| open.own.block.id() == id);
                open.ok_or_else(stray)?.push_word(self.cell(row, 7));
                page.filled = page.filled.into_iter().chain(rect().ok()).reduce(|all, word| all.union(&word));
            }
            _ => {}
        }
        // An area's box is the one around its words, so a smaller one shows that some are missing.
        let lacks_words =
            |page: &Page| page.area.is_some_and(|area| page.filled.is_none_or(|it| it.area() < area.area()));
        if is_unended && pages.last().is_some_and(lacks_words) { Err(truncated()) } else { Ok(()) }
    }
}
