use super::Level;
use crate::relabel::{Change, Changes};
use crate::text::Edits;
use crate::xml::remarks::{Links, Remarks};
use crate::xml::write::{Ids, indentation, prefix, qualified_name, set_attribute};
use crate::xml::{self, Element, Elements, child};
use crate::{Error, Reading};
use indubi_layout::Page;
use roxmltree::{Document, Node};
use std::collections::{HashMap, HashSet};

type Alto<'a> = super::read::Alto<'a, Node<'a, 'a>>;

/// The namespace and the schema of ALTO 2.1, the first version with tags.
const NAMESPACE: &str = "http://www.loc.gov/standards/alto/ns-v2#";
const SCHEMA: &str = "http://www.loc.gov/standards/alto/v2/alto-2-1.xsd";

pub(crate) fn relabel(
    text: &str,
    pages: &[Page],
    reading: &Reading,
    notices: &mut Vec<String>,
) -> Result<Edits, Error> {
    let document = xml::parse(text)?;
    let root = document.root_element();
    let alto = Alto::new(root);
    let mut elements = Elements::new();
    let raw_pages = alto.raw_pages(reading, &mut elements)?;
    let changes = Changes::new(&raw_pages, pages, reading.lines())?;

    let (mut edits, mut tags) = (Edits::default(), Tags::new(&alto, &document, &elements.lines));
    let blocks: Vec<(Node, Change)> = elements.blocks.iter().copied().zip(changes.blocks).collect();
    // A block inherits the tag of a `ComposedBlock`. If one is to have none, the tag moves down to the others.
    let unlabelled = blocks.iter().filter(|(_, change)| change.is_needed() && change.new.is_empty());
    let around = unlabelled.flat_map(|(block, _)| block.ancestors().skip(1));
    let cleared: HashSet<Node> = around.filter(|&outer| alto.own_tag(outer).is_some()).collect();
    let mut drops_tags = false;
    for &outer in &cleared {
        drops_tags |= set_tag(&mut edits, &alto, outer, None);
    }
    for &(block, change) in &blocks {
        let giver = block.ancestors().find(|&element| alto.own_tag(element).is_some());
        if change.is_needed() || giver.is_some_and(|giver| cleared.contains(&giver)) {
            let id = (!change.new.is_empty()).then(|| tags.id_of(Level::Block, change.new));
            drops_tags |= set_tag(&mut edits, &alto, block, id);
        }
    }
    for (&line, change) in elements.lines.iter().zip(changes.lines).filter(|(_, change)| change.is_needed()) {
        let id = (!change.new.is_empty()).then(|| tags.id_of(Level::Line, change.new));
        drops_tags |= set_tag(&mut edits, &alto, line, id);
    }
    if drops_tags {
        notices
            .push("a block without a label lost its further tags too, as they would be read as its label".to_owned());
    }
    for (page, change) in alto.pages().zip(Change::of_classes(&raw_pages, pages)).filter(|(_, it)| it.is_needed()) {
        set_attribute(&mut edits, page, "PAGECLASS", Some(change.new).filter(|class| !class.is_empty()));
    }
    if !tags.added.is_empty() {
        let model = elements.blocks.iter().find_map(|&block| alto.label_tag(block));
        add_tags(&mut edits, root, model.map_or("OtherTag", Element::name), &tags.added);
        if raise_version(&mut edits, root) {
            notices.push("raised to ALTO 2.1, the first version that has tags for labels".to_owned());
        }
    }
    let links = if reading.has_structure() { Links::InRemarks } else { Links::Elsewhere };
    Remarks::update(&document, pages, links, &mut edits);
    Ok(edits)
}

/// The file's tags for labels, and those that it needs beside them.
struct Tags<'a> {
    document: &'a Document<'a>,
    by_label: HashMap<(Level, &'a str), String>,
    /// The attributes of each new tag.
    added: Vec<String>,
    /// Gathered only once a new id is needed.
    ids: Option<Ids>,
}

impl<'a> Tags<'a> {
    fn new(alto: &Alto<'a>, document: &'a Document<'a>, lines: &[Node<'a, 'a>]) -> Self {
        let level = |tag: Node| match tag.attribute("DESCRIPTION") {
            Some(description) if description.starts_with(Level::Line.description()) => Level::Line,
            _ => Level::Block,
        };
        let described = alto.tags.iter().rev().map(|&(_, tag)| (level(tag), tag));
        let in_use = lines.iter().filter_map(|&line| Some((Level::Line, alto.own_tag(line)?)));
        let entry = |(level, tag): (Level, Node<'a, 'a>)| {
            Some(((level, tag.attribute("LABEL")?.trim()), tag.attribute("ID")?.to_owned()))
        };
        Self { document, by_label: described.chain(in_use).filter_map(entry).collect(), added: Vec::new(), ids: None }
    }

    fn id_of(&mut self, level: Level, label: &'a str) -> &str {
        self.by_label.entry((level, label)).or_insert_with(|| {
            let taken = || Ids::without(self.document.descendants().filter_map(|node| node.attribute("ID")));
            let id = self.ids.get_or_insert_with(taken).fresh(level.prefix());
            self.added.push(level.tag_attributes(&id, label));
            id
        })
    }
}

/// Puts the tag `new` in the place of an element's label. Without one, every tag that could be read as a label goes,
/// and the result says whether that was more than one.
fn set_tag(edits: &mut Edits, alto: &Alto, element: Node, new: Option<&str>) -> bool {
    let old: Vec<&str> = element.attribute("TAGREFS").unwrap_or("").split_ascii_whitespace().collect();
    let labels: Vec<&str> = old.iter().copied().filter(|id| alto.tag(id).is_some()).collect();
    let dropped = if new.is_some() { &labels[..labels.len().min(1)] } else { &labels[..] };
    let kept = old.iter().copied().filter(|id| !dropped.contains(id) && Some(*id) != new);
    let references = new.into_iter().chain(kept).collect::<Vec<_>>().join(" ");
    set_attribute(edits, element, "TAGREFS", Some(&*references).filter(|references| !references.is_empty()));
    dropped.len() > 1
}

fn add_tags(edits: &mut Edits, root: Node, element: &str, attributes: &[String]) {
    let tags = child(root, "Tags");
    let Some(place) = tags.or(child(root, "ReadingOrder")).or(child(root, "Layout")) else { return };
    let prefix = prefix(place);
    let lines = |indent: &str| -> String {
        attributes.iter().map(|tag| format!("{indent}<{prefix}{element} {tag}/>")).collect()
    };
    if let Some(last) = tags.and_then(|tags| tags.last_element_child()) {
        return edits.insert(last.range().end, lines(indentation(last)));
    }
    let outer = indentation(place);
    let inside = lines(&format!("{outer}{}", outer.trim_start_matches(['\r', '\n'])));
    let (range, text) = (place.range(), root.document().input_text());
    match tags {
        None => edits.insert(range.start, format!("<{prefix}Tags>{inside}{outer}</{prefix}Tags>{outer}")),
        Some(_) if text[range.clone()].ends_with("/>") => {
            edits.replace(range.end - 2..range.end, format!(">{inside}{outer}</{prefix}Tags>"));
        }
        Some(_) => edits
            .insert(text[..range.end].rfind("</").map_or(range.end, |at| text[..at].trim_ascii_end().len()), inside),
    }
}

/// Makes a file of version 1 or 2.0 say 2.1, and tells whether it was one.
fn raise_version(edits: &mut Edits, root: Node) -> bool {
    let namespace = root.tag_name().namespace();
    let location =
        root.attributes().find(|attribute| attribute.name().to_ascii_lowercase().ends_with("schemalocation"));
    let names =
        |versions: &[&str]| location.is_some_and(|at| versions.iter().any(|version| at.value().contains(version)));
    let is_first = !namespace.is_some_and(|namespace| namespace.contains("/ns-v"));
    let is_old = is_first && !names(&["alto-2-1", "alto-3", "alto-4"]) || names(&["2.0.xsd", "2-0.xsd"]);
    if !is_old || child(root, "Tags").is_some() {
        return false;
    }
    if let Some(location) = location {
        let prefix = root.document().input_text()[location.range_qname()].strip_suffix(location.name()).unwrap_or("");
        edits.replace(location.range(), format!("{prefix}schemaLocation=\"{NAMESPACE} {SCHEMA}\""));
    }
    let start = root.range().start;
    let start_tag = &root.document().input_text()[start..root.first_child().map_or(start, |first| first.range().start)];
    match namespace.filter(|namespace| !namespace.is_empty()) {
        None if !start_tag.contains("xmlns=") => {
            edits.insert(start + 1 + qualified_name(root).len(), format!(" xmlns=\"{NAMESPACE}\""));
        }
        Some(old) if is_first => {
            let is_value = |&at: &usize| {
                let is_outside = location.is_none_or(|location| !location.range().contains(&(start + at)));
                is_outside
                    && start_tag[..at].ends_with(['"', '\''])
                    && start_tag[at + old.len()..].starts_with(['"', '\''])
            };
            for at in start_tag.match_indices(old).map(|found| found.0).filter(is_value) {
                edits.replace(start + at..start + at + old.len(), NAMESPACE);
            }
        }
        _ => {}
    }
    true
}
