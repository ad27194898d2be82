//! What ALTO and PAGE share.

mod cursor;
mod element;
pub(crate) mod remarks;
mod skim;
pub(crate) mod write;

pub(crate) use element::Element;
pub(crate) use skim::Skimmed;

use crate::error::quoted;
use crate::raw::{RawPage, bounds, repeated_id};
use crate::text::line_at;
use crate::{Error, Lines};
use encoding_rs::Encoding;
use indubi_layout::{Block, Rect};
use roxmltree::{Document, Node, ParsingOptions};

/// The deepest nesting of elements. Real files stay under 20.
pub(crate) const MAX_DEPTH: usize = 200;

/// The elements that a file's blocks and lines were read from, in their order.
pub(crate) struct Elements<E> {
    pub blocks: Vec<E>,
    pub lines: Vec<E>,
}

impl<E> Elements<E> {
    pub fn new() -> Self {
        Self { blocks: Vec::new(), lines: Vec::new() }
    }

    /// Those of the blocks of the page that was read last.
    pub fn of_blocks(&self, raw: &RawPage) -> &[E] {
        &self.blocks[self.blocks.len() - raw.blocks.len()..]
    }
}

/// The encoding that the XML declaration names.
pub(crate) fn declared_encoding(bytes: &[u8]) -> Option<&'static Encoding> {
    let declaration = str::from_utf8(bytes.strip_prefix(b"<?xml")?.split(|&byte| byte == b'>').next()?).ok()?;
    let name = declaration.split_once("encoding")?.1.split(['"', '\'']).nth(1)?;
    // A declaration that reads as ASCII is not in UTF-16, whatever it says.
    Encoding::for_label(name.as_bytes()).map(Encoding::output_encoding)
}

/// Where the first element starts, found without parsing, since a foreign file need not be well-formed.
fn root_start(text: &str) -> Option<usize> {
    let mut rest = text;
    loop {
        rest = rest.split_once('<')?.1;
        if let Some(comment) = rest.strip_prefix("!--") {
            rest = comment.split_once("-->")?.1;
        } else if !rest.starts_with(['?', '!']) {
            return Some(text.len() - rest.len() - 1);
        }
    }
}

/// The local name of the first element.
pub(crate) fn root_name(text: &str) -> Option<&str> {
    text[root_start(text)? + 1..].split_once([' ', '\t', '\r', '\n', '>', '/'])?.0.rsplit(':').next()
}

/// Parses a document whose depth is safe to recurse over.
pub(crate) fn parse(text: &str) -> Result<Document<'_>, Error> {
    let text_is_broken = |error: roxmltree::Error| {
        use roxmltree::Error::{NoRootNode, UnclosedRootNode, UnexpectedEndOfStream};
        let (cause, line) = match error {
            NoRootNode | UnclosedRootNode | UnexpectedEndOfStream => {
                ("the XML ends too soon, so the file is truncated".to_owned(), line_at(text, text.len()))
            }
            _ => (format!("the XML is not well-formed ({error})"), error.pos().row.into()),
        };
        Error::undecodable(format!("{cause}; mend it or export it again")).on_line(line)
    };
    let document = match Document::parse(text) {
        // A bare DOCTYPE is harmless. Only entities can grow or point outside the file.
        Err(roxmltree::Error::DtdDetected) => match text.find("<!ENTITY") {
            Some(at) => {
                let refusal = "the XML declares entities, which are never expanded; write their text in their place";
                return Err(Error::invalid(refusal).on_line(line_at(text, at)));
            }
            None => Document::parse_with_options(text, ParsingOptions { allow_dtd: true, ..Default::default() }),
        },
        parsed => parsed,
    };
    let document = document.map_err(text_is_broken)?;
    let mut ends = Vec::with_capacity(16);
    for node in document.descendants().filter(Node::has_children) {
        while ends.pop_if(|end| *end <= node.range().start).is_some() {}
        ends.push(node.range().end);
        if ends.len() > MAX_DEPTH {
            return Err(at(node, too_deep()));
        }
    }
    Ok(document)
}

pub(crate) fn too_deep() -> Error {
    Error::limit(MAX_DEPTH as u64, "nested elements", "no page needs so many, so check what wrote the file")
}

/// Places an error on the line where `node` starts.
pub(crate) fn at<'a>(node: impl Element<'a>, error: impl Into<Error>) -> Error {
    error.into().on_line(node.line())
}

/// Places a repeated id on its line. `elements` are those of the page's `blocks`.
pub(crate) fn check_ids<'a>(blocks: &[Block], elements: &[impl Element<'a>]) -> Result<(), Error> {
    let repeated = |index: usize| at(elements[index], indubi_layout::Error::DuplicateId(blocks[index].id().to_owned()));
    repeated_id(blocks.iter().map(Block::id), blocks.len()).map(repeated).map_or(Ok(()), Err)
}

/// Whether this is the id of the block in which eScriptorium collects the lines that lie outside all regions.
fn is_dummy(id: &str) -> bool {
    id.starts_with("eSc_dummyblock_")
}

/// Whether an element without a label is eScriptorium's dummy, and of no use. Its lines can stand in its place.
pub(crate) fn is_needless<'a>(node: impl Element<'a>, id: Option<&str>, lines: Lines) -> bool {
    id.is_some_and(is_dummy) && !(lines == Lines::AsBlocks && node.holds("TextLine"))
}

/// Says that an element is no block, unless it is only eScriptorium's empty dummy.
pub(crate) fn leave_out<'a>(node: impl Element<'a>, id: &str, raw: &mut RawPage) {
    if !is_dummy(id) {
        raw.leave_out(id);
    } else if child(node, "TextLine").is_some() {
        raw.provenance.add_notice("", "lines that lie outside all regions are left out");
    }
}

pub(crate) fn child<'a, E: Element<'a>>(node: E, wanted: &str) -> Option<E> {
    node.elements().find(|child| child.name() == wanted)
}

/// An attribute that is a number if it is there at all.
pub(crate) fn number<'a>(node: impl Element<'a>, attribute: &str) -> Result<Option<f64>, Error> {
    let value = node.attribute(attribute).map(str::trim_ascii).filter(|value| !value.is_empty());
    value.map(|value| parse_number(node, attribute, value)).transpose()
}

fn parse_number<'a>(node: impl Element<'a>, attribute: &str, value: &str) -> Result<f64, Error> {
    value.parse().ok().filter(|number: &f64| number.is_finite()).ok_or_else(|| {
        let value = quoted(value);
        at(node, Error::invalid(format!("{attribute} has {value}, which is not a finite number; write it like 12.5")))
    })
}

/// The box around the points of an attribute such as `1,2 3,4` or `1 2 3 4`.
pub(crate) fn polygon<'a>(node: impl Element<'a>, attribute: &str) -> Result<Option<Rect>, Error> {
    let values = node.attribute(attribute).unwrap_or("").split([' ', ',', '(', ')']).filter(|value| !value.is_empty());
    let numbers = values.map(|value| parse_number(node, attribute, value)).collect::<Result<Vec<_>, _>>()?;
    match numbers.as_chunks() {
        (points, []) => bounds(points.iter().map(|&[x, y]| (x, y))),
        _ => Err(at(node, Error::invalid(format!("{attribute} has an x without a y; give the points in pairs")))),
    }
}
