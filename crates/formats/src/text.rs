//! Bytes to text and back.

use crate::Error;
use encoding_rs::{Encoding, UTF_8};
use std::borrow::Cow;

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
