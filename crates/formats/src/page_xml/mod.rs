//! PAGE XML, 2010 to 2019. A label is the structure type in a region's `custom`, or else a text region's `type`.

mod custom;
mod read;
mod relabel;
mod write;

pub(crate) use read::read;
pub(crate) use relabel::relabel;
pub use write::to_page_xml;

/// Whether the schema of this year allows `label` as the `type` of a text region.
fn is_text_type(label: &str, year: u16) -> bool {
    match label {
        "paragraph" | "heading" | "caption" | "header" | "footer" | "page-number" | "drop-capital" | "credit"
        | "floating" | "signature-mark" | "catch-word" | "marginalia" | "footnote" | "footnote-continued"
        | "TOC-entry" => true,
        "endnote" | "other" => year >= 2013,
        "list-label" => year >= 2019,
        _ => false,
    }
}
