//! What ALTO and PAGE have no place for. It stands in a comment after the root, where no other program takes it for a
//! type: `<!-- indubi [{"not_judged":["b1"]}] -->`.

use crate::raw::RawPage;
use crate::text::Edits;
use indubi_layout::{Block, Kind, Label, Page};
use roxmltree::{Document, Node};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};

const OPENING: &str = " indubi ";

/// The remarks on one page. Blocks go by their ids.
#[derive(Default, Deserialize, PartialEq, Serialize)]
#[serde(default)]
pub(crate) struct Remarks {
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    class_not_judged: bool,
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    not_judged: BTreeSet<String>,
    /// The true kinds of the blocks that are [written as text](is_written_as_text).
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    kinds: BTreeMap<String, String>,
}

/// eScriptorium imports only text regions, so a block that may hold text is written as one.
pub(crate) fn is_written_as_text(kind: Kind) -> bool {
    matches!(kind, Kind::Text | Kind::Mixed | Kind::Unknown)
}

impl Remarks {
    /// The comment for a new file of this page, whose blocks have these ids there. It is empty if none is needed.
    pub fn comment(page: &Page, ids: &[String]) -> String {
        let blocks = page.blocks().iter().zip(ids.iter().map(String::as_str));
        let disguised = blocks.filter(|(block, _)| block.kind() != Kind::Text && is_written_as_text(block.kind()));
        let kinds = disguised.map(|(block, id)| (id.to_owned(), block.kind().name().to_owned())).collect();
        let remarks = Self::on(page, ids.iter().map(String::as_str), kinds);
        spelled(&[remarks]).map_or_else(String::new, |comment| comment + "\n")
    }

    /// Those that a file has, page by page.
    pub fn of(document: &Document) -> Vec<Self> {
        find(document).map(parsed).unwrap_or_default()
    }

    /// Gives the pages what the file remarks on them. A label that someone has given since stays.
    pub fn apply(remarks: &[Self], raw_pages: &mut [RawPage]) {
        for (raw, remarks) in raw_pages.iter_mut().zip(remarks) {
            if remarks.class_not_judged && raw.class == Label::Empty {
                raw.class = Label::Unjudged;
            }
            for mut block in std::mem::take(&mut raw.blocks) {
                if *block.label() == Label::Empty && remarks.not_judged.contains(block.id()) {
                    block = block.with_label(Label::Unjudged);
                }
                let named = |name: &String| Kind::ALL.iter().copied().find(|kind| kind.name() == name);
                let kind = remarks.kinds.get(block.id()).and_then(named).unwrap_or(block.kind());
                raw.blocks.push(block.with_kind(kind));
            }
        }
    }

    /// Makes a file's remarks say what is not judged on `pages`.
    pub fn update(document: &Document, pages: &[Page], edits: &mut Edits) {
        let comment = find(document);
        let mut old = Self::of(document).into_iter();
        let remarks = pages
            .iter()
            .map(|page| Self::on(page, page.blocks().iter().map(Block::id), old.next().unwrap_or_default().kinds));
        match (comment, spelled(&remarks.collect::<Vec<_>>())) {
            (Some(old), Some(new)) => edits.replace(old.range(), new),
            (Some(old), None) => {
                let before = document.input_text()[..old.range().start].trim_ascii_end();
                edits.replace(before.len()..old.range().end, "");
            }
            (None, Some(new)) => edits.insert(document.root_element().range().end, format!("\n{new}")),
            (None, None) => {}
        }
    }

    /// Says what is not judged on a page whose blocks have these ids in the file.
    fn on<'a>(page: &Page, ids: impl Iterator<Item = &'a str>, kinds: BTreeMap<String, String>) -> Self {
        let unjudged = page.blocks().iter().zip(ids).filter(|(block, _)| *block.label() == Label::Unjudged);
        Self {
            class_not_judged: *page.class() == Label::Unjudged,
            not_judged: unjudged.map(|(_, id)| id.to_owned()).collect(),
            kinds,
        }
    }
}

fn find<'a>(document: &'a Document) -> Option<Node<'a, 'a>> {
    let is_ours = |text: &str| text.strip_prefix(OPENING).is_some_and(|json| json.starts_with("[{"));
    document.root().children().find(|node| node.is_comment() && node.text().is_some_and(is_ours))
}

fn parsed(comment: Node) -> Vec<Remarks> {
    serde_json::from_str(&comment.text().unwrap_or(OPENING)[OPENING.len()..]).unwrap_or_default()
}

fn spelled(remarks: &[Remarks]) -> Option<String> {
    let json = serde_json::to_string(remarks).ok().filter(|_| remarks.iter().any(|it| *it != Remarks::default()))?;
    // A comment cannot hold two hyphens, and its file may be in any encoding.
    let spell = |unit: u16| match u8::try_from(unit) {
        Ok(byte) if byte.is_ascii() && byte != b'-' => char::from(byte).to_string(),
        _ => format!("\\u{unit:04x}"),
    };
    Some(format!("<!--{OPENING}{} -->", json.encode_utf16().map(spell).collect::<String>()))
}
