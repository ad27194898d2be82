use super::read::Alto;
use super::tag_attributes;
use crate::Error;
use crate::relabel::changes;
use crate::text::Edits;
use crate::xml::write::{Ids, indentation, qualified_name, set_attribute};
use crate::xml::{self, child, name};
use indubi_layout::Page;
use roxmltree::Node;
use std::collections::HashMap;

/// The namespace and the schema of ALTO 2.1, the first version with tags.
const NAMESPACE: &str = "http://www.loc.gov/standards/alto/ns-v2#";
const SCHEMA: &str = "http://www.loc.gov/standards/alto/v2/alto-2-1.xsd";

pub(crate) fn relabel(text: &str, pages: &[Page], notices: &mut Vec<String>) -> Result<Edits, Error> {
    let document = xml::parse(text)?;
    let (alto, root) = (Alto::new(&document), document.root_element());
    let mut elements = Vec::new();
    let sheets = alto.sheets(&mut elements)?;

    // eScriptorium lists the types of lines among those of blocks, and one name may be both.
    let block_tags =
        alto.tags.iter().filter(|(_, tag)| !tag.attribute("DESCRIPTION").is_some_and(|is| is.starts_with("line type")));
    let mut tags: HashMap<&str, String> =
        block_tags.rev().filter_map(|&(id, tag)| Some((tag.attribute("LABEL")?.trim(), id.to_owned()))).collect();
    let (mut edits, mut new_tags, mut ids) = (Edits::default(), Vec::new(), None);
    for (index, label) in changes(&sheets, pages)? {
        let block = elements[index];
        let new = (!label.is_empty()).then(|| {
            let id = tags.entry(label).or_insert_with(|| {
                let taken = || Ids::without(document.descendants().filter_map(|node| node.attribute("ID")));
                let id = ids.get_or_insert_with(taken).fresh("BT");
                new_tags.push(tag_attributes(&id, label));
                id
            });
            id.as_str()
        });
        let old = alto.label_tag(block).map(|tag| tag.0);
        let others = block.attribute("TAGREFS").unwrap_or("").split_ascii_whitespace();
        let refs: Vec<&str> = new.into_iter().chain(others.filter(|&id| Some(id) != old && Some(id) != new)).collect();
        set_attribute(&mut edits, block, "TAGREFS", Some(&*refs.join(" ")).filter(|refs| !refs.is_empty()));
    }
    if !new_tags.is_empty() {
        let model = elements.iter().find_map(|&block| alto.label_tag(block));
        add_tags(&mut edits, root, model.map_or("OtherTag", |(_, tag)| name(tag)), &new_tags);
        if raise_version(&mut edits, root) {
            notices.push("raised to ALTO 2.1, the first version that has tags for labels".to_owned());
        }
    }
    Ok(edits)
}

fn add_tags(edits: &mut Edits, root: Node, element: &str, attributes: &[String]) {
    let tags = child(root, "Tags");
    let Some(place) = tags.or(child(root, "ReadingOrder")).or(child(root, "Layout")) else { return };
    let prefix = qualified_name(place).strip_suffix(name(place)).unwrap_or("");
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
