//! The rows of a table, each with its line and the very text that it was read from.

use crate::split::{Split, is_open, leading_line_ends, push_unquoted};
use crate::{Error, Header};
use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};
use std::io::Read;
use std::ops::Range;

/// The longest row. It keeps a quote that is never closed from swallowing a large file.
pub const MAX_ROW_MB: usize = 16;
/// How many bytes are read at a time: many rows, which still fit the processor's cache.
const READ_AHEAD: usize = 1 << 15;

/// Reads a table row by row, in the memory of one row. It is UTF-8, or UTF-16 with a byte-order mark.
pub struct Rows<R> {
    source: DecodeReaderBytes<R, Vec<u8>>,
    header: Header,
    /// What has been read, in which the current row is at `row`.
    buffer: Vec<u8>,
    row: Range<usize>,
    split: Split,
    /// The current row, and after it what its quoted cells say.
    text: String,
    /// Where each cell is in `text`, without the space around it.
    cells: Vec<Range<usize>>,
    is_before_header: bool,
    line: u64,
    lines_read: u64,
}

impl<R: Read> Rows<R> {
    /// Passes over the title of the file in `bytes`, so that the header is the first row.
    pub fn new(bytes: R, header: Header) -> Result<Self, Error> {
        let mut source = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(bytes);
        let mut title = vec![0; header.title().len()];
        source.read_exact(&mut title)?;
        if title != header.title().as_bytes() {
            return Err(Error::NotUtf8);
        }
        let lines_read = header.line() - 1;
        Ok(Self { is_before_header: true, ..Self::of(source, header, lines_read) })
    }

    /// Reads a later part of a table in UTF-8. It starts between two rows, after so many [lines](Header::line_ends).
    pub fn resume(bytes: R, header: Header, lines_read: u64) -> Self {
        Self::of(DecodeReaderBytesBuilder::new().bom_sniffing(false).build(bytes), header, lines_read)
    }

    fn of(source: DecodeReaderBytes<R, Vec<u8>>, header: Header, lines_read: u64) -> Self {
        Self {
            source,
            header,
            buffer: Vec::new(),
            row: 0..0,
            split: Split::default(),
            text: String::new(),
            cells: Vec::new(),
            is_before_header: false,
            line: 1,
            lines_read,
        }
    }

    /// Moves to the next row, if there is one. After a faulty row it can go on, unless the fault is [`Error::Read`] or
    /// [`Error::RowTooLong`].
    pub fn advance(&mut self) -> Result<bool, Error> {
        let found = self.find_row();
        let (above, row) = self.raw().split_at(leading_line_ends(self.raw()));
        let lines_above = self.header.line_ends(above);
        let may_end_lines = if self.split.has_quotes { row } else { &row[row.len().saturating_sub(1)..] };
        let own_lines = self.header.line_ends(may_end_lines);
        self.line = self.lines_read + lines_above + 1;
        let taken = self.take_cells();
        if let Err(error) = found {
            // The row has no end, so the next call must meet it again.
            self.row.end = self.row.start;
            self.split.spans.clear();
            return Err(error);
        }
        self.lines_read += lines_above + own_lines;
        taken.and_then(|()| self.check()).map(|()| !self.cells.is_empty())
    }

    /// The header that it was made with.
    pub fn header(&self) -> &Header {
        &self.header
    }

    /// The line on which the current row starts, counted from 1.
    pub fn line(&self) -> u64 {
        self.line
    }

    /// A cell of the current row without the space around it; empty if the row is too short to have it.
    #[inline]
    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", |cell| &self.text[cell.clone()])
    }

    /// All cells of the current row, without the space around them.
    pub fn cells(&self) -> impl ExactSizeIterator<Item = &str> {
        (0..self.cells.len()).map(|column| self.cell(column))
    }

    /// Whether the current row holds nothing.
    pub fn is_blank(&self) -> bool {
        self.cells.iter().all(Range::is_empty)
    }

    /// The current row as it stands in the file, with the line ends around it. After the last, the empty lines at the
    /// end.
    pub fn raw(&self) -> &[u8] {
        &self.buffer[self.row.clone()]
    }

    /// Where each cell is in [`raw`](Self::raw), with its quotes.
    pub fn spans(&self) -> Vec<Range<usize>> {
        self.split.spans.clone()
    }

    /// Reads on until the buffer holds the whole of the next row.
    fn find_row(&mut self) -> Result<(), Error> {
        self.row.start = self.row.end;
        loop {
            let unread = &self.buffer[self.row.start..];
            match self.is_before_header {
                true => self.split.find_header(unread, self.header.separator()),
                false => self.split.find(unread, self.header.separator()),
            }
            self.row.end = self.row.start + self.split.length;
            if self.split.is_ended || !self.read_more()? {
                self.is_before_header = false;
                return Ok(());
            }
        }
    }

    /// Adds to a row that the buffer holds only the start of, and says whether there was anything to add.
    fn read_more(&mut self) -> Result<bool, Error> {
        self.buffer.drain(..self.row.start);
        self.row = 0..self.buffer.len();
        let Some(room) = (MAX_ROW_MB << 20).checked_sub(self.buffer.len()) else { return Err(Error::RowTooLong) };
        // The row is split again from its start, so a long one must grow by doubling.
        let wanted = self.buffer.len().min(room).max(READ_AHEAD);
        self.buffer.reserve(wanted);
        Ok(self.source.by_ref().take(wanted as u64).read_to_end(&mut self.buffer)? > 0)
    }

    /// Fills `text` and `cells` from the row that was found.
    fn take_cells(&mut self) -> Result<(), Error> {
        self.text.clear();
        self.cells.clear();
        let row = simdutf8::basic::from_utf8(&self.buffer[self.row.clone()]).map_err(|_| Error::NotUtf8)?;
        self.text.push_str(row);
        if !self.split.has_quotes {
            self.cells.extend_from_slice(&self.split.spans);
            self.cells.iter_mut().for_each(|cell| trim(row, cell));
            return Ok(());
        }
        let mut has_open_quote = false;
        for span in &self.split.spans {
            let mut cell = span.clone();
            if row.as_bytes().get(span.start) == Some(&b'"') {
                let (quoted, start) = (&row[span.clone()], self.text.len());
                has_open_quote |= is_open(quoted);
                push_unquoted(quoted, &mut self.text);
                cell = start..self.text.len();
            }
            trim(&self.text, &mut cell);
            self.cells.push(cell);
        }
        if has_open_quote { Err(Error::OpenQuote) } else { Ok(()) }
    }

    /// Refuses the rows that CSV's lenient grammar would misread in silence.
    fn check(&self) -> Result<(), Error> {
        let (cells, columns) = (self.cells.len(), self.header.cells().len());
        if self.cells.iter().skip(columns).any(|cell| !cell.is_empty()) {
            Err(Error::TooManyCells { cells, columns })
        } else if !self.split.is_ended && cells < columns && !self.is_blank() {
            Err(Error::Truncated { cells, columns })
        } else {
            Ok(())
        }
    }
}

/// Takes the space off both ends of a part of `text`.
#[inline(always)]
fn trim(text: &str, part: &mut Range<usize>) {
    // Nearly every cell shows by two bytes that it has none, and no character needs decoding.
    if let [first, .., last] | [first @ last] = &text.as_bytes()[part.clone()]
        && !(first.is_ascii_graphic() && last.is_ascii_graphic())
    {
        let rest = text[part.clone()].trim_start();
        part.start = part.end - rest.len();
        part.end = part.start + rest.trim_end().len();
    }
}
