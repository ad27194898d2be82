//! Bytes to text and back.

use crate::Error;
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};
use std::borrow::Cow;
use std::ops::Range;

/// The text of a file: in the encoding of its byte-order mark, or else the one it declares, or else UTF-8.
pub(crate) fn decode<'a>(bytes: &'a [u8], declared: Option<&'static Encoding>) -> Result<Cow<'a, str>, Error> {
    match declared.unwrap_or(UTF_8).decode(bytes) {
        (text, _, false) => Ok(text),
        (text, encoding, true) => Err(not_in(encoding).on_line(line_at(&text, text.find('\u{fffd}').unwrap_or(0)))),
    }
}

/// The start of a file, good enough to tell its format by.
pub(crate) fn head(bytes: &[u8], length: usize) -> Cow<'_, str> {
    UTF_8.decode(&bytes[..length.min(bytes.len())]).0
}

pub(crate) fn not_in(encoding: &'static Encoding) -> Error {
    Error::undecodable(format!("the text is not valid {}; save the file as UTF-8", encoding.name()))
}

/// The line, counted from 1, that holds the byte at `offset`.
pub(crate) fn line_at(text: &str, offset: usize) -> u64 {
    1 + text.bytes().take(offset).filter(|&byte| byte == b'\n').count() as u64
}

/// How a file's text is turned into bytes, so that it can be saved as it came.
#[derive(Clone, Copy)]
pub(crate) struct Spelling<'a> {
    encoding: &'static Encoding,
    pub byte_order_mark: &'a [u8],
}

impl<'a> Spelling<'a> {
    pub fn of(bytes: &'a [u8], declared: Option<&'static Encoding>) -> Self {
        let (encoding, length) = Encoding::for_bom(bytes).unwrap_or((declared.unwrap_or(UTF_8), 0));
        Self { encoding, byte_order_mark: &bytes[..length] }
    }

    /// What an old encoding lacks becomes a character reference, and only XML can declare one.
    pub fn encode<'t>(&self, text: &'t str) -> Cow<'t, [u8]> {
        match self.encoding {
            encoding if encoding == UTF_16LE => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            encoding if encoding == UTF_16BE => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            encoding => encoding.encode(text).0,
        }
    }
}

/// Changes to a text that leave the rest of it alone.
#[derive(Debug, Default)]
pub(crate) struct Edits(Vec<(Range<usize>, String)>);

impl Edits {
    /// The ranges of two edits must not overlap.
    pub fn replace(&mut self, range: Range<usize>, text: impl Into<String>) {
        self.0.push((range, text.into()));
    }

    pub fn insert(&mut self, at: usize, text: impl Into<String>) {
        self.replace(at..at, text);
    }

    pub fn apply(mut self, text: &str) -> Cow<'_, str> {
        if self.0.is_empty() {
            return text.into();
        }
        self.0.sort_by_key(|(range, _)| (range.start, range.end));
        let (mut edited, mut done) = (String::with_capacity(text.len() + 64 * self.0.len()), 0);
        for (range, new) in &self.0 {
            edited.extend([&text[done..range.start], new]);
            done = range.end;
        }
        (edited + &text[done..]).into()
    }
}
