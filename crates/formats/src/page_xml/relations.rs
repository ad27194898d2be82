//! Links as `Relations`, read and edited in place.

use crate::Lines;
use crate::raw::RawPage;
use crate::structure::{NO_END, Relation};
use crate::text::Edits;
use crate::xml::write::{Ids, escape, indentation, prefix, remove};
use crate::xml::{Element, child};
use hashbrown::HashSet;
use indubi_layout::{Block, Detail, Page};
use roxmltree::Node;

/// What the schema puts before `Relations` in a `Page`.
const EARLIER: [&str; 5] = ["AlternativeImage", "Border", "PrintSpace", "ReadingOrder", "Layers"];
/// The first schema in which a relation has an id, and its two ends have names of their own.
const YEAR_OF_NAMED_ENDS: u16 = 2018;

fn elements<'a>(page: Node<'a, 'a>) -> impl Iterator<Item = Node<'a, 'a>> {
    child(page, "Relations").into_iter().flat_map(Element::elements).filter(|node| node.name() == "Relation")
}

/// An end that is missing is empty, which no block is called.
fn relation<'a>(node: Node<'a, 'a>) -> Relation<'a> {
    let mut unnamed = node.elements().filter(|end| end.name() == "RegionRef");
    let mut end = |name| child(node, name).or_else(|| unnamed.next()).and_then(|end| end.attribute("regionRef"));
    Relation { from: end("SourceRegionRef").unwrap_or(""), to: end("TargetRegionRef").unwrap_or("") }
}

pub(super) fn read<'a>(page: Node<'a, 'a>, lines: Lines, raw: &mut RawPage) {
    let nodes: Vec<Node> = elements(page).collect();
    let relations: Vec<Relation> = nodes.iter().map(|&node| relation(node)).collect();
    if let Some(unsound) = raw.set_links(&relations, lines) {
        raw.provenance.add_notice(format!("line {}", nodes[unsound].line()), NO_END);
    }
    let has_type = |node: &Node| node.attribute("type") == Some("join") || node.has_attribute("custom");
    raw.provenance.add_detail(Detail::LinkTypes, nodes.iter().any(has_type));
}

/// A `Relation` for the schema of this year, whose elements have this prefix.
pub(super) fn spelled(Relation { from, to }: Relation, year: u16, prefix: &str, ids: &mut Ids) -> String {
    let (id, source, target) = match year >= YEAR_OF_NAMED_ENDS {
        true => (format!(r#" id="{}""#, ids.fresh("link")), "SourceRegionRef", "TargetRegionRef"),
        false => (String::new(), "RegionRef", "RegionRef"),
    };
    let end = |name: &str, id: &str| format!(r#"<{prefix}{name} regionRef="{}"/>"#, escape(id));
    format!(r#"<{prefix}Relation{id} type="link">{}{}</{prefix}Relation>"#, end(source, from), end(target, to))
}

/// What must change for a `Page` element to have the links of a page.
pub(super) struct Difference<'a> {
    element: Node<'a, 'a>,
    removed: Vec<Node<'a, 'a>>,
    pub added: Vec<Relation<'a>>,
    /// Whether a link cannot be written, since the file has no id for one of its ends.
    pub lacks_ids: bool,
}

impl<'a> Difference<'a> {
    /// A relation that does not join two of the page's blocks was not read, and stays.
    pub fn new(element: Node<'a, 'a>, page: &'a Page) -> Self {
        let links = Relation::all_of(page);
        let (wanted, blocks): (HashSet<_>, HashSet<_>) =
            (links.iter().copied().collect(), page.blocks().iter().map(Block::id).collect());
        let is_unwanted = |it: Relation| it.is_among(&blocks) && !wanted.contains(&it);
        let removed = elements(element).filter(|&node| is_unwanted(relation(node))).collect();

        let present: HashSet<Relation> = elements(element).map(relation).collect();
        let missing: Vec<Relation> = links.into_iter().filter(|link| !present.contains(link)).collect();
        let nodes = element.descendants().take_while(|_| !missing.is_empty());
        let ids: HashSet<&str> = nodes.filter_map(|node| node.attribute("id")).collect();
        let added: Vec<Relation> = missing.iter().copied().filter(|link| link.is_among(&ids)).collect();
        Self { element, removed, lacks_ids: added.len() < missing.len(), added }
    }

    pub fn edit(&self, year: u16, ids: &mut Ids, edits: &mut Edits) {
        let (old, prefix) = (child(self.element, "Relations"), prefix(self.element));
        let mut added = |indent: &str| -> String {
            self.added.iter().map(|&link| format!("{indent}{}", spelled(link, year, prefix, ids))).collect()
        };
        let is_any_kept = elements(self.element).count() > self.removed.len();
        if let Some(last) = elements(self.element).last().filter(|_| is_any_kept) {
            self.removed.iter().for_each(|&node| remove(edits, node));
            return edits.insert(last.range().end, added(indentation(last)));
        }
        // The schema allows no empty `Relations`.
        if self.added.is_empty() {
            return old.filter(|_| !self.removed.is_empty()).into_iter().for_each(|old| remove(edits, old));
        }
        let Some(place) = old.or(self.element.elements().find(|node| !EARLIER.contains(&node.name()))) else { return };
        let outer = indentation(place);
        let inner = format!(
            "{outer}{}",
            if outer.ends_with('\t') {
                "\t"
            } else if outer.is_empty() {
                ""
            } else {
                "  "
            }
        );
        let new = format!("<{prefix}Relations>{}{outer}</{prefix}Relations>", added(&inner));
        match old {
            Some(old) => edits.replace(old.range(), new),
            None => edits.insert(place.range().start, new + outer),
        }
    }
}
