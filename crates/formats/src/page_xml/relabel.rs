use super::custom::{self, Dialect};
use super::relations::Difference;
use super::{TYPED, allows_type, read};
use crate::relabel::{Change, Changes};
use crate::text::Edits;
use crate::xml::remarks::{Links, Remarks};
use crate::xml::write::{Ids, set_attribute};
use crate::xml::{self, Element, Elements, child};
use crate::{Error, Reading};
use indubi_layout::Page;
use roxmltree::{Document, Node};

/// The first schema that has `custom` and `Relations`.
const YEAR_OF_CUSTOM: u16 = 2013;

pub(crate) fn relabel(
    text: &str,
    pages: &[Page],
    reading: &Reading,
    notices: &mut Vec<String>,
) -> Result<Edits, Error> {
    let document = xml::parse(text)?;
    let mut elements = Elements::new();
    let raw_pages = read::raw_pages(&document, reading, &mut elements)?;
    let changes = Changes::new(&raw_pages, pages, reading.lines())?;

    let (mut edits, convention) = (Edits::default(), Convention::of(&document, &elements));
    let labels = elements.blocks.iter().copied().zip(changes.blocks);
    let line_labels = elements.lines.iter().copied().zip(changes.lines);
    let classes = read::pages(&document).zip(Change::of_classes(&raw_pages, pages));
    let mut adds_custom = false;
    for (element, change) in labels.chain(line_labels).chain(classes).filter(|(_, change)| change.is_needed()) {
        adds_custom |= convention.set_type(&mut edits, element, change.new);
    }
    if adds_custom && convention.year < YEAR_OF_CUSTOM {
        notices.push(format!(
            "labels that `type` cannot hold are in `custom`, which the PAGE schema of {} lacks; \
             convert the file to PAGE 2019 if it must validate",
            convention.year
        ));
    }
    if reading.has_structure() {
        relink(&document, pages, convention.year, &mut edits, notices);
    }
    Remarks::update(&document, pages, Links::Elsewhere, &mut edits);
    Ok(edits)
}

fn relink<'a>(document: &'a Document<'a>, pages: &'a [Page], year: u16, edits: &mut Edits, notices: &mut Vec<String>) {
    let differences: Vec<_> = read::pages(document).zip(pages).map(|(old, new)| Difference::new(old, new)).collect();
    let adds_any = differences.iter().any(|difference| !difference.added.is_empty());
    let nodes = document.descendants().take_while(|_| adds_any);
    let mut ids = Ids::without(nodes.filter_map(|node| node.attribute("id")));
    differences.iter().for_each(|difference| difference.edit(year, &mut ids, edits));
    if adds_any && year < YEAR_OF_CUSTOM {
        notices.push(format!(
            "links are in `Relations`, which the PAGE schema of {year} lacks; convert the file to PAGE 2019 if it \
             must validate"
        ));
    }
    if differences.iter().any(|difference| difference.lacks_ids) {
        notices.push("a link is not written, since one of its ends has no id of its own in the file".to_owned());
    }
}

/// Where and how a file keeps its labels.
struct Convention {
    /// Of its schema.
    year: u16,
    /// Whether a text region's label goes into `type` where the schema allows.
    uses_type: bool,
    /// Whether a label goes into `custom` even then.
    uses_custom: bool,
    dialect: Dialect,
}

impl Convention {
    fn of(document: &Document, elements: &Elements<Node>) -> Self {
        let regions = &elements.blocks;
        let root = document.root_element();
        let version = root.tag_name().namespace().and_then(|namespace| namespace.rsplit('/').next());
        let metadata = |element| child(child(root, "Metadata")?, element);
        let creator = metadata("Creator").and_then(|creator| creator.text()).unwrap_or("").to_lowercase();
        let has_escapes = |region: &Node| region.attribute("custom").is_some_and(|it| it.contains("\\u003a"));
        // A file that went through both programs has eScriptorium as its creator, and Transkribus's metadata.
        let is_transkribus = metadata("TranskribusMetadata").is_some()
            || creator.contains("transkribus")
            || creator == "trp"
            || regions.iter().chain(&elements.lines).any(has_escapes);
        let has_types = regions.iter().any(|&region| region.name() == "TextRegion" && region.has_attribute("type"));
        let has_structures = regions.iter().copied().any(has_structure);
        Self {
            year: version.and_then(|date| date.get(..4)?.parse().ok()).unwrap_or(2019),
            uses_type: has_types || !has_structures,
            // Both programs keep labels in `custom`, whether or not the file has any yet.
            uses_custom: has_structures || is_transkribus || creator.contains("escriptorium"),
            dialect: if is_transkribus { Dialect::Transkribus } else { Dialect::Plain },
        }
    }

    /// Gives a region, a line or a page its label, and says whether that took a new `custom`.
    fn set_type(&self, edits: &mut Edits, element: Node, label: &str) -> bool {
        let in_type =
            allows_type(element.name(), label, self.year) && (self.uses_type || element.name() != "TextRegion");
        if TYPED.contains(&element.name()) {
            set_attribute(edits, element, "type", Some(label).filter(|_| in_type));
        }
        if in_type && !self.uses_custom && !has_structure(element) {
            return false;
        }
        let old = element.attribute("custom");
        let new = custom::with_label(old.unwrap_or(""), label, self.dialect);
        set_attribute(edits, element, "custom", Some(&*new).filter(|new| !new.is_empty() || old == Some("")));
        old.is_none() && !new.is_empty()
    }
}

fn has_structure(element: Node) -> bool {
    element.attribute("custom").and_then(custom::label).is_some()
}
