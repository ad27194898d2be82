//! CSV's grammar: where the cells of a row are, and what a quoted one says.
//!
//! It reads as the `csv` crate does, and a test holds it to that. That crate looks at each byte in turn and does not
//! tell where a cell stood. This jumps from one cell to the next, which is several times faster.

use memchr::{memchr, memchr3};
use std::ops::Range;

const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

/// Where a row lies in some bytes. It is reused from row to row.
#[derive(Default)]
pub(crate) struct Split {
    /// Each cell, with its quotes.
    pub spans: Vec<Range<usize>>,
    /// With the line ends before the row and the one byte that ends it.
    pub length: usize,
    /// Whether a line end was met. If not, more bytes may lengthen the row.
    pub is_ended: bool,
    /// Whether any cell starts with a quote. Only such a cell can hold a line end.
    pub has_quotes: bool,
}

impl Split {
    /// Finds the first row. Empty lines are no rows, and so there may be no cells.
    pub fn find(&mut self, bytes: &[u8], separator: u8) {
        self.find_from(bytes, 0, separator);
    }

    /// The same for the header. A table that was pasted under a title may have kept its own byte-order mark.
    pub fn find_header(&mut self, bytes: &[u8], separator: u8) {
        let start = if bytes.starts_with(BYTE_ORDER_MARK) { BYTE_ORDER_MARK.len() } else { 0 };
        self.find_from(bytes, start, separator);
    }

    fn find_from(&mut self, bytes: &[u8], start: usize, separator: u8) {
        self.spans.clear();
        (self.length, self.is_ended, self.has_quotes) = (bytes.len(), false, false);
        let mut start = start + leading_line_ends(&bytes[start..]);
        if start == bytes.len() {
            return;
        }
        loop {
            let unquoted = start + quoted_length(&bytes[start..]);
            let end = unquoted + unquoted_length(&bytes[unquoted..], separator);
            self.spans.push(start..end);
            self.has_quotes |= unquoted > start;
            match bytes.get(end) {
                Some(&byte) if byte == separator => start = end + 1,
                Some(_) => {
                    (self.length, self.is_ended) = (end + 1, true);
                    return;
                }
                None => return,
            }
        }
    }
}

/// How many bytes at the start end lines.
pub(crate) fn leading_line_ends(bytes: &[u8]) -> usize {
    bytes.iter().take_while(|byte| matches!(byte, b'\r' | b'\n')).count()
}

/// How many bytes there are before the next separator or line end.
fn unquoted_length(bytes: &[u8], separator: u8) -> usize {
    // Most cells are so short that calling `memchr3` takes longer than its search. So the first eight bytes are tested
    // here, as one number.
    if let Some(first) = bytes.first_chunk() {
        let word = u64::from_le_bytes(*first);
        let marks = first_mark(word, separator) | first_mark(word, b'\n') | first_mark(word, b'\r');
        if marks != 0 {
            return (marks.trailing_zeros() / u8::BITS) as usize;
        }
    }
    memchr3(separator, b'\n', b'\r', bytes).unwrap_or(bytes.len())
}

/// A number whose lowest set bit lies in the lowest byte of `word` that is `wanted`; 0 if none is.
fn first_mark(word: u64, wanted: u8) -> u64 {
    let in_each_byte = |byte| u64::from_le_bytes([byte; 8]);
    // The wanted bytes become 0, and only from a 0 does taking 1 set a top bit that was clear.
    let differences = word ^ in_each_byte(wanted);
    differences.wrapping_sub(in_each_byte(1)) & !differences & in_each_byte(0x80)
}

/// How far the quotes of the cell at the start reach: nowhere if it has none, and to the end if they are never closed.
fn quoted_length(bytes: &[u8]) -> usize {
    let mut length = 0;
    // A doubled quote closes the quotes and opens them again.
    while bytes.get(length) == Some(&b'"') {
        let inside = length + 1;
        length = memchr(b'"', &bytes[inside..]).map_or(bytes.len(), |at| inside + at + 1);
    }
    length
}

/// Adds what a cell says to `text`. Whatever follows a closing quote counts as it stands.
pub(crate) fn push_unquoted(cell: &str, text: &mut String) {
    let mut rest = cell;
    while let Some(inside) = rest.strip_prefix('"') {
        let (piece, after) = inside.split_once('"').unwrap_or((inside, ""));
        text.push_str(piece);
        if after.starts_with('"') {
            text.push('"');
        }
        rest = after;
    }
    text.push_str(rest);
}

/// Whether a quoted cell ends otherwise than with its closing quote.
pub(crate) fn is_open(cell: &str) -> bool {
    let quotes = memchr::memchr_iter(b'"', cell.as_bytes()).count();
    !cell.trim_ascii_end().ends_with('"') || quotes % 2 == 1
}
