//! PAGE XML, 2010 to 2019. A label is the structure type in a region's `custom`, or else its `type`.

mod custom;
mod lines;
mod order;
mod read;
mod relabel;
mod relations;
mod write;

pub(crate) use read::read;
pub(crate) use relabel::relabel;
pub use write::to_page_xml;

/// The elements whose `type` says what they are.
const TYPED: [&str; 5] = ["Page", "TextRegion", "GraphicRegion", "ChartRegion", "CustomRegion"];

/// Whether the schema of this year allows `label` as the `type` of an element.
fn allows_type(element: &str, label: &str, year: u16) -> bool {
    match (element, label) {
        (_, "") => false,
        ("TextRegion", "endnote" | "other") | ("GraphicRegion", "decoration" | "frame" | "barcode") => year >= 2013,
        ("TextRegion", "list-label") => year >= 2019,
        ("TextRegion", _) => TEXT_TYPES.contains(&label),
        ("GraphicRegion", _) => GRAPHIC_TYPES.contains(&label),
        ("ChartRegion", _) => ["bar", "line", "pie", "scatter", "surface", "other"].contains(&label),
        ("Page", _) => year >= 2013 && PAGE_TYPES.contains(&label),
        _ => element == "CustomRegion",
    }
}

#[rustfmt::skip]
const TEXT_TYPES: [&str; 15] = [
    "paragraph", "heading", "caption", "header", "footer", "page-number", "drop-capital", "credit", "floating",
    "signature-mark", "catch-word", "marginalia", "footnote", "footnote-continued", "TOC-entry",
];
const GRAPHIC_TYPES: [&str; 8] =
    ["logo", "letterhead", "handwritten-annotation", "stamp", "signature", "paper-grow", "punch-hole", "other"];
const PAGE_TYPES: [&str; 8] =
    ["front-cover", "back-cover", "title", "table-of-contents", "index", "content", "blank", "other"];
