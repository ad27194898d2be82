//! Escapes, ids and edits in place.

use crate::text::Edits;
use indubi_layout::{Block, Page};
use roxmltree::Node;
use std::collections::{HashMap, HashSet};

/// `text` for an attribute in double quotes or for an element. What XML cannot hold becomes U+FFFD.
pub(crate) fn escape(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for c in text.chars() {
        match c {
            '&' => escaped.push_str("&amp;"),
            '<' => escaped.push_str("&lt;"),
            '>' => escaped.push_str("&gt;"),
            '"' => escaped.push_str("&quot;"),
            '\t' | '\n' | '\r' => escaped.push_str(&format!("&#{};", u32::from(c))),
            '\0'..='\x1f' | '\u{fffe}' | '\u{ffff}' => escaped.push('\u{fffd}'),
            _ => escaped.push(c),
        }
    }
    escaped
}

/// Sets, adds or removes an attribute, in the quotes that it has.
pub(crate) fn set_attribute(edits: &mut Edits, node: Node, name: &str, value: Option<&str>) {
    let text = node.document().input_text();
    match (node.attribute_node(name), value) {
        (Some(old), Some(value)) if old.value() == value => {}
        (Some(old), Some(value)) => {
            let is_single = text[old.range()].ends_with('\'');
            edits.replace(
                old.range_value(),
                if is_single { escape(value).replace('\'', "&apos;") } else { escape(value) },
            );
        }
        (Some(old), None) => edits.replace(text[..old.range().start].trim_ascii_end().len()..old.range().end, ""),
        (None, Some(value)) => {
            let after_name = node.range().start + 1 + qualified_name(node).len();
            let end = node.attributes().map(|attribute| attribute.range().end).max();
            edits.insert(end.unwrap_or(after_name), format!(" {name}=\"{}\"", escape(value)));
        }
        (None, None) => {}
    }
}

/// An element's name as it is written, with any prefix.
pub(crate) fn qualified_name<'input>(node: Node<'_, 'input>) -> &'input str {
    let tag = &node.document().input_text()[node.range().start + 1..];
    tag.split([' ', '\t', '\r', '\n', '>', '/']).next().unwrap_or(tag)
}

/// The prefix of an element's name with its colon, for a new relative to copy.
pub(crate) fn prefix<'input>(node: Node<'_, 'input>) -> &'input str {
    qualified_name(node).strip_suffix(node.tag_name().name()).unwrap_or("")
}

/// Removes a node and the space before it.
pub(crate) fn remove(edits: &mut Edits, node: Node) {
    let before = node.document().input_text()[..node.range().start].trim_ascii_end();
    edits.replace(before.len()..node.range().end, "");
}

/// The line break and the indentation before a node, for a new sibling to copy.
pub(crate) fn indentation<'input>(node: Node<'_, 'input>) -> &'input str {
    let before = &node.document().input_text()[..node.range().start];
    let space = &before[before.trim_ascii_end().len()..];
    space.rfind('\n').map_or(space, |at| &space[space[..at].strip_suffix('\r').map_or(at, str::len)..])
}

/// Hands out ids that are valid and unique in one document.
#[derive(Debug, Default)]
pub(crate) struct Ids {
    taken: HashSet<String>,
    count: usize,
    /// What stands for each id of the page that XML forbids.
    respelled: HashMap<String, String>,
}

impl Ids {
    pub fn without<'a>(taken: impl IntoIterator<Item = &'a str>) -> Self {
        Self { taken: taken.into_iter().map(str::to_owned).collect(), ..Self::default() }
    }

    /// With an id for each block and line of a page: its own wherever XML allows that.
    pub fn of_page(page: &Page) -> Self {
        let given = || page.blocks().iter().chain(page.lines()).map(Block::id);
        let mut ids = Self::without(given());
        for id in given() {
            let mut valid = id.replace(|c: char| !c.is_ascii_alphanumeric() && !"_-.".contains(c), "_");
            if !valid.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_') {
                valid.insert(0, 'b');
            }
            if valid != id {
                let free = if ids.taken.insert(valid.clone()) { valid } else { ids.fresh(&format!("{valid}_")) };
                ids.respelled.insert(id.to_owned(), free);
            }
        }
        ids
    }

    /// The id in the document of the block or line with this id on the page.
    pub fn valid<'a>(&'a self, id: &'a str) -> &'a str {
        self.respelled.get(id).map_or(id, String::as_str)
    }

    /// `prefix` and a number.
    pub fn fresh(&mut self, prefix: &str) -> String {
        loop {
            self.count += 1;
            let id = format!("{prefix}{}", self.count);
            if self.taken.insert(id.clone()) {
                return id;
            }
        }
    }
}

/// The name of a page's scan, or else of the page. The output may be saved anywhere, so it has no folder.
pub(crate) fn image_name(page: &Page) -> String {
    let path = page.image().unwrap_or(page.name().as_ref());
    escape(&path.file_name().unwrap_or_default().to_string_lossy())
}
