//! A quick way through the plain XML that programs write.
//!
//! It takes elements, attributes, text and comments under the root, with no prefixes, and has no errors of its own. At
//! anything else, well-formed or not, it gives up, and the file is left to roxmltree. That also checks the root's tags
//! and all that lies outside them. So what is skimmed is what roxmltree would read, and a test holds it to that.

use super::cursor::Cursor;
use super::remarks::Remarks;
use super::{Element, MAX_DEPTH, root_start};
use crate::text::line_at;
use roxmltree::Document;
use std::borrow::Cow;
use std::ops::Range;

/// Nesting anywhere near the limit is for the full parser to judge.
const DEEPEST: usize = MAX_DEPTH / 2;
/// Each attribute is compared with those before it, and no element of a page has so many.
const MOST_ATTRIBUTES: usize = 64;
/// Fewer bytes than most files spend on an element and on an attribute, so that the lists seldom have to move.
const ELEMENT_BYTES: usize = 128;
const ATTRIBUTE_BYTES: usize = 48;

/// A well-formed document.
pub(crate) struct Skimmed<'t> {
    text: &'t str,
    /// In the order of their start tags, so the root is the first.
    elements: Vec<Entry<'t>>,
    attributes: Vec<Attribute<'t>>,
    pub remarks: Vec<Remarks>,
}

struct Entry<'t> {
    name: &'t str,
    offset: usize,
    attributes: Range<usize>,
    leading_text: Option<String>,
    outer: Option<usize>,
    /// The index of the first element that is not in it.
    next: usize,
}

struct Attribute<'t> {
    name: &'t str,
    value: Cow<'t, str>,
}

impl<'t> Skimmed<'t> {
    /// The document, if it is plain.
    pub fn of(text: &'t str) -> Option<Self> {
        let elements = Vec::with_capacity(text.len() / ELEMENT_BYTES);
        let attributes = Vec::with_capacity(text.len() / ATTRIBUTE_BYTES);
        let mut skimmed = Self { text, elements, attributes, remarks: Vec::new() };
        let start = root_start(text)?;
        let content = skimmed.read_root(&mut Cursor::new(text, start))?;

        let shell = [&text[..content.start], &text[content.end..]].concat();
        let shell = Document::parse(&shell).ok().filter(|shell| shell.root_element().range().start == start)?;
        Some(Self { remarks: Remarks::of(&shell), ..skimmed })
    }

    pub fn root(&self) -> impl Element<'_> {
        Handle { document: self, index: 0 }
    }

    /// Reads all elements, and gives what lies between the root's tags.
    fn read_root(&mut self, cursor: &mut Cursor<'t>) -> Option<Range<usize>> {
        let mut open = Vec::new();
        self.read_start_tag(cursor, &mut open)?;
        let content_start = cursor.at;
        loop {
            let inner = *open.last()?;
            let text = cursor.text()?;
            self.elements[inner].leading_text.get_or_insert(text);
            let tag_start = cursor.at;
            if cursor.skip("</") {
                cursor.end_tag(self.elements[inner].name)?;
                self.elements[inner].next = self.elements.len();
                open.pop();
                if open.is_empty() {
                    return Some(content_start..tag_start);
                }
            } else if cursor.skip("<!--") {
                cursor.comment()?;
            } else {
                self.read_start_tag(cursor, &mut open)?;
            }
        }
    }

    /// Adds an element in the last of those that are `open`. If an end tag is to follow, it joins them.
    fn read_start_tag(&mut self, cursor: &mut Cursor<'t>, open: &mut Vec<usize>) -> Option<()> {
        let outer = open.last().copied();
        let (index, offset, first_attribute) = (self.elements.len(), cursor.at, self.attributes.len());
        cursor.expect("<")?;
        let name = cursor.name()?;
        let is_open = loop {
            let is_spaced = cursor.skip_space();
            if cursor.skip(">") {
                break true;
            } else if cursor.skip("/>") {
                break false;
            } else if !is_spaced {
                return None;
            }
            match outer {
                Some(_) => self.read_attribute(cursor, first_attribute)?,
                None => self.read_root_attribute(cursor)?,
            }
        };
        let attributes = first_attribute..self.attributes.len();
        self.elements.push(Entry { name, offset, attributes, leading_text: None, outer, next: index + 1 });
        if is_open {
            open.push(index);
        }
        (open.len() <= DEEPEST).then_some(())
    }

    /// Adds an attribute to the element whose attributes start at `first`.
    fn read_attribute(&mut self, cursor: &mut Cursor<'t>, first: usize) -> Option<()> {
        let (name, earlier) = (cursor.name()?, &self.attributes[first..]);
        if name == "xmlns" || earlier.len() == MOST_ATTRIBUTES || earlier.iter().any(|it| it.name == name) {
            return None;
        }
        self.attributes.push(Attribute { name, value: cursor.value()? });
        Some(())
    }

    /// The root alone may declare namespaces and use them.
    fn read_root_attribute(&mut self, cursor: &mut Cursor<'t>) -> Option<()> {
        let first_part = cursor.name()?;
        let name = if cursor.skip(":") { cursor.name()? } else { first_part };
        let value = cursor.value()?;
        if first_part != "xmlns" && name != "xmlns" {
            self.attributes.push(Attribute { name, value });
        }
        Some(())
    }
}

/// An element of a skimmed document.
#[derive(Clone, Copy)]
struct Handle<'a> {
    document: &'a Skimmed<'a>,
    index: usize,
}

impl<'a> Handle<'a> {
    fn entry(self) -> &'a Entry<'a> {
        &self.document.elements[self.index]
    }
}

impl<'a> Element<'a> for Handle<'a> {
    fn name(self) -> &'a str {
        self.entry().name
    }

    #[inline]
    fn attribute(&self, name: &str) -> Option<&'a str> {
        let own = &self.document.attributes[self.entry().attributes.clone()];
        own.iter().find(|attribute| attribute.name == name).map(|attribute| &*attribute.value)
    }

    fn leading_text(self) -> &'a str {
        self.entry().leading_text.as_deref().unwrap_or("").trim()
    }

    fn elements(self) -> impl Iterator<Item = Self> {
        let inside = move |index: usize| (index < self.entry().next).then_some(Self { index, ..self });
        std::iter::successors(inside(self.index + 1), move |element| inside(element.entry().next))
    }

    fn outer(self) -> Option<Self> {
        self.entry().outer.map(|index| Self { index, ..self })
    }

    fn line(self) -> u64 {
        line_at(self.document.text, self.entry().offset)
    }
}

#[cfg(test)]
mod tests {
    use super::super::{Element, parse};
    use super::{Remarks, Skimmed};
    use proptest::prelude::*;
    use proptest::sample::{Index, select};
    use proptest::test_runner::RngSeed;

    const PLAIN: &str = "<?xml version='1.0'?>\n<!-- <a> -->\n<r xmlns='u' xmlns:x='v' x:a='1'>é\r\n\
        <e a=\"it's &lt;&#233;&#xE9;\" b='>\r\n\t\u{fffd}'/><!-- - & -->\n\
        <e\n a=''> one &amp;\r\n two <f b='2' /></e >tail<g></g></r>\n<!-- indubi [{\"not_judged\":[\"b1\"]}] -->";
    #[rustfmt::skip]
    const PIECES: &[&str] = &[
        "", " ", "\r", "\n", "\u{c}", "\u{1}", "\u{ffff}", "é", "1", "-", "+", "x", ":", "x:", "y:", "=", "'", "\"", "<",
        ">", "/", "&", ";", "&#0;", "&#13;", "&#xD800;", "&e;", "]]>", "<![CDATA[c]]>", "<?p?>", "<!--c-->", "<e>", "</e>",
        "<e/>", " a='3'", " x:b='4'", " xmlns='http://www.w3.org/2000/xmlns/'", "<!DOCTYPE r>",
    ];

    /// All that a reader can learn of an element.
    fn shown<'a>(element: impl Element<'a>) -> String {
        let (name, text, line) = (element.name(), element.leading_text(), element.line());
        let attributes = ["a", "b", "x", "xmlns"].map(|name| element.attribute(name));
        let (outer, inner) = (element.outer().map(Element::name), element.elements().map(shown).collect::<String>());
        format!("({name} on {line} in {outer:?}: {attributes:?} {text:?} {inner})")
    }

    fn assert_agrees(skimmed: &Skimmed, text: &str) {
        let document = parse(text).unwrap();
        assert_eq!(shown(skimmed.root()), shown(document.root_element()));
        assert!(skimmed.remarks == Remarks::of(&document));
    }

    #[test]
    fn a_plain_document_is_skimmed() {
        assert_agrees(&Skimmed::of(PLAIN).unwrap(), PLAIN);
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 20_000, rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn what_is_skimmed_is_what_the_full_parser_reads(
            edits in prop::collection::vec((any::<Index>(), 0..3_usize, select(PIECES)), 1..3),
        ) {
            let mut text: Vec<char> = PLAIN.chars().collect();
            for (at, length, new) in edits {
                let at = at.index(text.len() - length);
                text.splice(at..at + length, new.chars());
            }
            let text = String::from_iter(text);
            if let Some(skimmed) = Skimmed::of(&text) {
                assert_agrees(&skimmed, &text);
            }
        }
    }
}
