//! What ALTO and PAGE have no place for. It stands in a comment after the root, where no other program takes it for a
//! type: `<!-- indubi [{"not_judged":["b1"]}] -->`.

use super::write::{Ids, remove};
use crate::Reading;
use crate::raw::{RawPage, region};
use crate::structure::{NO_END, Relation};
use crate::text::Edits;
use indubi_layout::{Block, Kind, Label, Page};
use roxmltree::{Document, Node};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};

const OPENING: &str = " indubi ";

/// The remarks on one page. Blocks and lines go by their ids.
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
    /// From which block to which, since ALTO has no relations.
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    links: BTreeSet<(String, String)>,
}

/// eScriptorium imports only text regions, so a block that may hold text is written as one.
pub(crate) fn is_written_as_text(kind: Kind) -> bool {
    matches!(kind, Kind::Text | Kind::Mixed | Kind::Unknown)
}

/// Where a format keeps links.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Links {
    InRemarks,
    /// In its own markup, or they were not read.
    Elsewhere,
}

impl Remarks {
    /// The comment for a new file of this page. It is empty if none is needed.
    pub fn comment(page: &Page, ids: &Ids, links: Links) -> String {
        let disguised = page.blocks().iter().filter(|it| it.kind() != Kind::Text && is_written_as_text(it.kind()));
        let kinds = disguised.map(|block| (ids.valid(block.id()).to_owned(), block.kind().name().to_owned())).collect();
        let remarks = Self { kinds, ..Self::default() }.updated(page, ids, links);
        spelled(&[remarks]).map_or_else(String::new, |comment| comment + "\n")
    }

    /// Those that a file has, page by page.
    pub fn of(document: &Document) -> Vec<Self> {
        find(document).map(parsed).unwrap_or_default()
    }

    /// Gives the pages what the file remarks on them. A label that someone has given since stays.
    pub fn apply(remarks: &[Self], raw_pages: &mut [RawPage], reading: &Reading) {
        for (raw, remarks) in raw_pages.iter_mut().zip(remarks) {
            if remarks.class_not_judged && raw.class == Label::Empty {
                raw.class = Label::Unjudged;
            }
            raw.change_blocks(|block| remarks.applied_to(block));
            raw.change_lines(|_, _, line| remarks.applied_to(line));
            let relations: Vec<Relation> = remarks.links.iter().map(|(from, to)| Relation { from, to }).collect();
            if reading.has_structure()
                && let Some(unsound) = raw.set_links(&relations, reading.lines())
            {
                raw.provenance.add_notice(region(relations[unsound].from), NO_END);
            }
        }
    }

    fn applied_to(&self, mut block: Block) -> Block {
        if *block.label() == Label::Empty && self.not_judged.contains(block.id()) {
            block = block.with_label(Label::Unjudged);
        }
        let named = |name: &String| Kind::ALL.iter().copied().find(|kind| kind.name() == name);
        let kind = self.kinds.get(block.id()).and_then(named).unwrap_or(block.kind());
        block.with_kind(kind)
    }

    /// Makes a file's remarks true of `pages`.
    pub fn update(document: &Document, pages: &[Page], links: Links, edits: &mut Edits) {
        let (mut old, as_they_are) = (Self::of(document).into_iter(), Ids::default());
        let remarks = pages.iter().map(|page| old.next().unwrap_or_default().updated(page, &as_they_are, links));
        match (find(document), spelled(&remarks.collect::<Vec<_>>())) {
            (Some(old), Some(new)) => edits.replace(old.range(), new),
            (Some(old), None) => remove(edits, old),
            (None, Some(new)) => edits.insert(document.root_element().range().end, format!("\n{new}")),
            (None, None) => {}
        }
    }

    /// With what is to be said of a page. Remarks on what was not read, such as its lines, stay.
    fn updated(mut self, page: &Page, ids: &Ids, links: Links) -> Self {
        self.class_not_judged = *page.class() == Label::Unjudged;
        for block in page.blocks().iter().chain(page.lines()) {
            match block.label() {
                Label::Unjudged => self.not_judged.insert(ids.valid(block.id()).to_owned()),
                _ => self.not_judged.remove(ids.valid(block.id())),
            };
        }
        if links == Links::InRemarks {
            if !self.links.is_empty() {
                let blocks = page.blocks().iter().map(Block::id).collect();
                self.links.retain(|(from, to)| !Relation { from, to }.is_among(&blocks));
            }
            let spell = |link: Relation| (ids.valid(link.from).to_owned(), ids.valid(link.to).to_owned());
            self.links.extend(Relation::all_of(page).into_iter().map(spell));
        }
        self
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
