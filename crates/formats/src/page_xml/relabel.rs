use super::{custom, is_text_type, read};
use crate::Error;
use crate::relabel::changes;
use crate::text::Edits;
use crate::xml::write::set_attribute;
use crate::xml::{self, name};
use indubi_layout::Page;
use roxmltree::Node;

pub(crate) fn relabel(text: &str, pages: &[Page], notices: &mut Vec<String>) -> Result<Edits, Error> {
    let document = xml::parse(text)?;
    let mut regions = Vec::new();
    let sheets = read::sheets(&document, &mut regions)?;
    let version = document.root_element().tag_name().namespace().and_then(|namespace| namespace.rsplit('/').next());
    let year = version.and_then(|date| date.get(..4)?.parse().ok()).unwrap_or(2019);
    let (uses_type, uses_custom) = (regions.iter().any(has_type), regions.iter().any(has_structure));
    // Transkribus and eScriptorium read only `custom`, whether or not the file has labels yet.
    let creator = document.descendants().find(|&node| name(node) == "Creator").and_then(|creator| creator.text());
    let creator = creator.unwrap_or("").to_lowercase();
    let wants_custom = uses_custom || ["transkribus", "escriptorium"].iter().any(|program| creator.contains(program));

    let (mut edits, mut added_custom) = (Edits::default(), false);
    for (index, label) in changes(&sheets, pages)? {
        let region = regions[index];
        let in_type = name(region) == "TextRegion" && is_text_type(label, year) && (uses_type || !uses_custom);
        if name(region) == "TextRegion" {
            set_attribute(&mut edits, region, "type", Some(label).filter(|_| in_type));
        }
        if !in_type || wants_custom {
            let old = region.attribute("custom");
            let new = custom::with_label(old.unwrap_or(""), label);
            added_custom |= old.is_none() && !new.is_empty();
            set_attribute(&mut edits, region, "custom", Some(&*new).filter(|&new| !new.is_empty() || old == Some("")));
        }
    }
    if added_custom && year < 2013 {
        notices.push(format!(
            "labels that `type` cannot hold are in `custom`, which the PAGE schema of {year} lacks; \
             convert the file to PAGE 2019 if it must validate"
        ));
    }
    Ok(edits)
}

fn has_type(region: &Node) -> bool {
    name(*region) == "TextRegion" && region.has_attribute("type")
}

fn has_structure(region: &Node) -> bool {
    region.attribute("custom").and_then(custom::label).is_some()
}
