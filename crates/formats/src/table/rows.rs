//! The rows of a table, each with its line and the very text that it was read from.

use super::Header;
use super::header::Column;
use crate::{Error, text};
use csv::StringRecord;
use encoding_rs::UTF_8;
use encoding_rs_io::DecodeReaderBytesBuilder;
use std::io::{self, Read};
use std::ops::Range;

/// The longest row. It keeps a quote that is never closed from swallowing a large file.
const MAX_ROW_MB: usize = 16;

pub(super) struct Rows {
    reader: csv::Reader<Recorder>,
    pub header: Header,
    pub cells: StringRecord,
    /// The line on which the current row starts.
    pub line: u64,
    lines_read: u64,
}

/// Keeps what the CSV reader has read, from the start of the current row.
struct Recorder {
    inner: Box<dyn Read + Send>,
    kept: Vec<u8>,
    row: Range<usize>,
}

impl Read for Recorder {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.kept.drain(..self.row.end);
        self.row = 0..0;
        if self.kept.len() > MAX_ROW_MB << 20 {
            return Err(Error::limit(MAX_ROW_MB as u64, "MB in a row", "look for a quote that is not closed").into());
        }
        let length = self.inner.read(buffer)?;
        self.kept.extend_from_slice(&buffer[..length]);
        Ok(length)
    }
}

impl Rows {
    /// Starts at the header, which is the first row.
    pub fn new(bytes: impl Read + Send + 'static, header: Header) -> Result<Self, Error> {
        let mut inner = Box::new(DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(bytes));
        let mut title = vec![0; header.title.len()];
        inner.read_exact(&mut title).map_err(Error::reading)?;
        if title != header.title.as_bytes() {
            return Err(text::not_in(UTF_8).on_line(1));
        }
        let reader = csv::ReaderBuilder::new()
            .delimiter(header.delimiter)
            .has_headers(false)
            .flexible(true)
            .from_reader(Recorder { inner, kept: Vec::new(), row: 0..0 });
        let lines_read = count(&title, header.newline);
        Ok(Self { reader, header, cells: StringRecord::new(), line: 1, lines_read })
    }

    /// Moves to the next row. After the last, [`Self::raw`] is the empty lines at the end.
    pub fn advance(&mut self) -> Result<bool, Error> {
        let start = self.reader.position().byte();
        let found = self.reader.read_record(&mut self.cells);
        let length = (self.reader.position().byte() - start) as usize;
        let row = &mut self.reader.get_mut().row;
        *row = row.end..row.end + length;
        let (raw, newline) = (self.raw(), self.header.newline);
        let (gap, lines) = (count(&raw[..self.start()], newline), count(raw, newline));
        self.line = self.lines_read + gap + 1;
        self.lines_read += lines;
        let checked = match found.map_err(csv::Error::into_kind) {
            Ok(true) => self.check().map(|()| true),
            Ok(false) => Ok(false),
            Err(csv::ErrorKind::Io(error)) => Err(Error::reading(error)),
            Err(_) => Err(text::not_in(UTF_8)),
        };
        checked.map_err(|error| error.on_line(self.line))
    }

    /// The current row as it stands in the file, with the line ends around it.
    pub fn raw(&self) -> &[u8] {
        let recorder = self.reader.get_ref();
        &recorder.kept[recorder.row.clone()]
    }

    pub fn cell(&self, column: Column) -> &str {
        self.header.cell(&self.cells, column)
    }

    /// Whether this is the header, or its repeat where tables were joined.
    pub fn is_header(&self) -> bool {
        self.cell(Column::X0) == self.header.cell(&self.header.cells, Column::X0)
    }

    /// Whether this row is neither empty nor the header.
    pub fn is_block(&self) -> bool {
        !self.is_header() && self.cells.iter().any(|cell| !cell.trim().is_empty())
    }

    /// Where each cell is in [`Self::raw`], with its quotes.
    pub fn spans(&self) -> Vec<Range<usize>> {
        let (raw, mut start) = (self.raw(), self.start());
        let (mut spans, mut in_quotes, mut may_open) = (Vec::new(), false, true);
        for (at, &byte) in raw.iter().enumerate().skip(start) {
            if byte == b'"' && (in_quotes || may_open) {
                (in_quotes, may_open) = (!in_quotes, true);
            } else if !in_quotes && [self.header.delimiter, b'\r', b'\n'].contains(&byte) {
                spans.push(start..at);
                (start, may_open) = (at + 1, true);
            } else {
                may_open = false;
            }
        }
        if spans.len() < self.cells.len() {
            spans.push(start..raw.len());
        }
        spans
    }

    fn start(&self) -> usize {
        self.raw().iter().take_while(|byte| b"\r\n".contains(byte)).count()
    }

    /// Refuses the rows that CSV's lenient grammar would misread in silence.
    fn check(&self) -> Result<(), Error> {
        let (raw, cells, columns) = (self.raw(), self.cells.len(), self.header.cells.len());
        let is_ended = raw.ends_with(b"\n") || raw.ends_with(b"\r");
        let is_open = |span: Range<usize>| {
            let cell = raw[span].trim_ascii_end();
            cell.starts_with(b"\"") && (!cell.ends_with(b"\"") || count(cell, b'"') % 2 == 1)
        };
        let cause = if raw.contains(&b'"') && self.spans().into_iter().any(is_open) {
            "a quote is not closed at the end of its cell; close it, and double each quote inside a cell".to_owned()
        } else if self.cells.iter().skip(columns).any(|cell| !cell.trim().is_empty()) {
            format!("the row has {cells} cells and the header {columns}; put quotes around cells that hold a separator")
        } else if !is_ended && self.cells.len() < columns && self.is_block() {
            format!("the file ends after {cells} of {columns} cells, so it is truncated; complete the row or remove it")
        } else {
            return Ok(());
        };
        Err(Error::invalid(cause))
    }
}

fn count(bytes: &[u8], wanted: u8) -> u64 {
    bytes.iter().filter(|&&byte| byte == wanted).count() as u64
}
