//! The pieces of plain XML: names, values, text and comments.

use memchr::{memchr, memmem};
use std::borrow::Cow;

/// The first byte of U+FFFE and U+FFFF, which XML forbids.
const NONCHARACTER_LEAD: u8 = 0xef;
/// Whether a byte may stand in a name. Looking it up is quicker than testing five ranges.
const IS_IN_NAME: [bool; 256] = {
    let (mut table, mut byte) = ([false; 256], 0_u8);
    while byte.is_ascii() {
        table[byte as usize] = byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'-' | b'.');
        byte += 1;
    }
    table
};

/// A place in the text. Each step gives `None` where the text is not as it expects.
pub(super) struct Cursor<'t> {
    text: &'t str,
    pub at: usize,
}

impl<'t> Cursor<'t> {
    pub fn new(text: &'t str, at: usize) -> Self {
        Self { text, at }
    }

    fn rest(&self) -> &'t [u8] {
        &self.text.as_bytes()[self.at..]
    }

    fn take(&mut self, length: usize) -> &'t str {
        self.at += length;
        &self.text[self.at - length..self.at]
    }

    /// Passes over `mark` if it comes next.
    #[inline]
    pub fn skip(&mut self, mark: &str) -> bool {
        let is_there = self.rest().starts_with(mark.as_bytes());
        self.at += if is_there { mark.len() } else { 0 };
        is_there
    }

    #[inline]
    pub fn expect(&mut self, mark: &str) -> Option<()> {
        self.skip(mark).then_some(())
    }

    /// Passes over any space, and says whether there was some.
    #[inline]
    pub fn skip_space(&mut self) -> bool {
        let length = self.rest().iter().take_while(|byte| matches!(byte, b' ' | b'\n' | b'\r' | b'\t')).count();
        self.at += length;
        length > 0
    }

    /// A name in ASCII, up to any colon.
    #[inline]
    pub fn name(&mut self) -> Option<&'t str> {
        self.rest().first().filter(|&&byte| byte.is_ascii_alphabetic() || byte == b'_')?;
        Some(self.take(self.rest().iter().take_while(|&&byte| IS_IN_NAME[usize::from(byte)]).count()))
    }

    /// The value after an attribute's name.
    #[inline]
    pub fn value(&mut self) -> Option<Cow<'t, str>> {
        self.expect("=")?;
        let quote = *self.rest().first().filter(|byte| matches!(byte, b'"' | b'\''))?;
        self.at += 1;
        let raw = self.take(memchr(quote, self.rest())?);
        self.at += 1;
        if is_verbatim(raw) {
            return Some(raw.into());
        }
        unescaped(&with_line_feeds(raw).replace(['\n', '\t'], " ")).map(Cow::Owned)
    }

    /// The text up to the next tag, without the space before it.
    #[inline]
    pub fn text(&mut self) -> Option<String> {
        self.skip_space();
        if self.rest().starts_with(b"<") {
            return Some(String::new());
        }
        let raw = self.take(memchr(b'<', self.rest())?);
        // Parsers differ on a carriage return before a reference.
        let is_plain = !raw.contains("]]>") && !raw.contains("\r&");
        is_plain.then(|| unescaped(&with_line_feeds(raw)))?
    }

    /// The rest of a comment.
    pub fn comment(&mut self) -> Option<()> {
        let raw = self.take(memmem::find(self.rest(), b"--")?);
        raw.chars().all(is_allowed).then(|| self.expect("-->"))?
    }

    /// The rest of the end tag of the element `name`.
    pub fn end_tag(&mut self, name: &str) -> Option<()> {
        self.expect(name)?;
        self.skip_space();
        self.expect(">")
    }
}

/// Whether a value is sure to be allowed, and to mean what it says.
#[inline]
fn is_verbatim(raw: &str) -> bool {
    // Without an early exit, the compiler tests many bytes at once.
    let is_special = |byte: u8| (byte < b' ') | (byte == b'&') | (byte == b'<') | (byte == NONCHARACTER_LEAD);
    !raw.bytes().fold(false, |any, byte| any | is_special(byte))
}

fn is_allowed(c: char) -> bool {
    !matches!(c, '\u{fffe}' | '\u{ffff}') && (c >= ' ' || matches!(c, '\n' | '\r' | '\t'))
}

fn with_line_feeds(raw: &str) -> String {
    raw.replace("\r\n", "\n").replace('\r', "\n")
}

/// The text with a character in place of each reference.
fn unescaped(raw: &str) -> Option<String> {
    let mut pieces = raw.split('&');
    let mut text = pieces.next()?.to_owned();
    for piece in pieces {
        let (name, rest) = piece.split_once(';')?;
        text.push(referred(name)?);
        text.push_str(rest);
    }
    (!raw.contains('<') && text.chars().all(is_allowed)).then_some(text)
}

/// The character that `&name;` stands for.
fn referred(name: &str) -> Option<char> {
    let (digits, radix) = match name {
        "amp" => return Some('&'),
        "lt" => return Some('<'),
        "gt" => return Some('>'),
        "quot" => return Some('"'),
        "apos" => return Some('\''),
        _ => name.strip_prefix("#x").map(|hex| (hex, 16)).or(name.strip_prefix('#').map(|decimal| (decimal, 10)))?,
    };
    char::from_u32(u32::from_str_radix(digits, radix).ok().filter(|_| !digits.starts_with('+'))?)
}
