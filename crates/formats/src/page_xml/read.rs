use super::{TYPED, custom};
use crate::Error;
use crate::raw::{RawPage, bounds, default_id, rule_kind};
use crate::words::{Font, Words};
use crate::xml::remarks::Remarks;
use crate::xml::{self, Element, at, child, number};
use indubi_layout::{Block, Detail, Kind, Label, Rect};
use roxmltree::{Document, Node};

pub(crate) fn read(text: &str) -> Result<Vec<RawPage>, Error> {
    let document = xml::parse(text)?;
    let mut raw_pages = raw_pages(&document, &mut Vec::new())?;
    Remarks::apply(&Remarks::of(&document), &mut raw_pages);
    Ok(raw_pages)
}

pub(super) fn pages<'a>(document: &'a Document<'a>) -> impl Iterator<Item = Node<'a, 'a>> {
    document.root_element().children().filter(|&page| page.name() == "Page")
}

/// Reads every page, and adds the element of each block to `elements`.
pub(super) fn raw_pages<'a>(
    document: &'a Document<'a>,
    elements: &mut Vec<Node<'a, 'a>>,
) -> Result<Vec<RawPage>, Error> {
    let root = document.root_element();
    let mut raw_pages = Vec::new();
    for page in pages(document) {
        let mut raw = RawPage::new(number(page, "imageWidth")?.zip(number(page, "imageHeight")?), Vec::new());
        raw.class = label(page);
        raw.image = page.attribute("imageFilename").map(str::to_owned);
        raw.provenance.add_detail(Detail::ReadingOrder, child(page, "ReadingOrder").is_some());
        gather(page, font(page), &mut raw, elements)?;
        xml::check_ids(&raw.blocks, &elements[elements.len() - raw.blocks.len()..])?;
        raw_pages.push(raw);
    }
    if raw_pages.is_empty() {
        return Err(at(root, Error::invalid("the PAGE file has no Page; export it again")));
    }
    Ok(raw_pages)
}

fn label(node: Node) -> Label {
    match node.attribute("custom").and_then(custom::label) {
        Some(label) => label.as_str().into(),
        None if TYPED.contains(&node.name()) => node.attribute("type").unwrap_or("").into(),
        None => Label::Empty,
    }
}

fn is_region(node: &Node) -> bool {
    node.name().ends_with("Region")
}

fn gather<'a>(
    parent: Node<'a, 'a>,
    outer: Font,
    raw: &mut RawPage,
    elements: &mut Vec<Node<'a, 'a>>,
) -> Result<(), Error> {
    for region in parent.children().filter(is_region) {
        let (id, label) = (region.attribute("id"), label(region));
        let is_dummy = id.is_some_and(xml::is_dummy) && label == Label::Empty;
        let Some(rect) = (if is_dummy { None } else { extent(region)? }) else {
            xml::leave_out(region, id.unwrap_or(""), raw);
            continue;
        };
        let kind = match region.name() {
            "TextRegion" => Kind::Text,
            "ImageRegion" => Kind::Image,
            "GraphicRegion" | "LineDrawingRegion" | "ChartRegion" | "MapRegion" => Kind::Graphic,
            "TableRegion" => Kind::Table,
            "SeparatorRegion" => rule_kind(rect),
            _ => Kind::Unknown,
        };
        let mut words = Words::default();
        match kind {
            Kind::Text => read_text(region, outer, &mut words),
            // A table is one block, and its cells are its text.
            Kind::Table => region
                .descendants()
                .filter(|&cell| matches!(cell.name(), "TextRegion" | "TableCell"))
                .for_each(|cell| read_text(cell, outer, &mut words)),
            _ => {}
        }
        let id = id.map_or_else(|| default_id(raw.blocks.len()), str::to_owned);
        raw.blocks.push(words.fill(Block::new(id, rect).with_kind(kind).with_label(label)));
        add_details(region, raw);
        elements.push(region);
        if kind != Kind::Table {
            gather(region, outer, raw, elements)?;
        }
    }
    Ok(())
}

fn add_details(region: Node, raw: &mut RawPage) {
    let corners = |coords: Node| {
        let listed = coords.attribute("points").map(|points| points.matches(',').count());
        listed.unwrap_or_else(|| coords.elements().count())
    };
    let is_ordered = region.attribute("custom").is_some_and(|custom| custom.contains("readingOrder"));
    raw.provenance.add_detail(Detail::Lines, region.holds("TextLine"));
    raw.provenance.add_detail(Detail::Outlines, child(region, "Coords").is_some_and(|it| corners(it) > 4));
    raw.provenance.add_detail(Detail::ReadingOrder, is_ordered);
}

/// The box of the `points`, or of the `Point`s of 2010, or else around the element's parts.
fn extent(node: Node) -> Result<Option<Rect>, Error> {
    if let Some(coords) = child(node, "Coords") {
        let mut points = Vec::new();
        for point in coords.elements() {
            points.extend(number(point, "x")?.zip(number(point, "y")?));
        }
        if let Some(rect) = xml::polygon(coords, "points")?.or(bounds(points)?) {
            return Ok(Some(rect));
        }
    }
    let parts = node.elements().map(extent).collect::<Result<Vec<_>, _>>()?;
    Ok(parts.into_iter().flatten().reduce(|all, part| all.union(&part)))
}

fn read_text(region: Node, outer: Font, words: &mut Words) {
    push_text(region, words);
    push_fonts(region, outer, words);
}

/// A region's lines, or a line's words.
fn parts<'a>(node: Node<'a, 'a>) -> impl Iterator<Item = Node<'a, 'a>> {
    node.children().filter(|&part| matches!(part.name(), "TextLine" | "Word"))
}

/// The main reading: that of the `TextEquiv` with the lowest index.
fn own_text<'a>(node: Node<'a, 'a>) -> Option<&'a str> {
    let index = |reading: &Node| reading.attribute("index").and_then(|index| index.parse::<i64>().ok());
    let reading = node.children().filter(|&part| part.name() == "TextEquiv").min_by_key(index)?;
    let text = |element| child(reading, element)?.text().filter(|text| !text.trim_ascii().is_empty());
    text("Unicode").or_else(|| text("PlainText"))
}

/// The text of the highest level that has any.
fn push_text(node: Node, words: &mut Words) {
    match own_text(node) {
        Some(text) => words.push_text(text),
        None => parts(node).for_each(|part| push_text(part, words)),
    }
}

/// The fonts of the lowest level.
fn push_fonts(node: Node, outer: Font, words: &mut Words) {
    let font = font(node).or(outer);
    let mut parts = parts(node).peekable();
    if parts.peek().is_none() {
        words.push_font(own_text(node).map_or(1, str::len), font);
    }
    parts.for_each(|part| push_fonts(part, font, words));
}

fn font(node: Node) -> Font {
    // Before 2013 the style stood on the element itself.
    let style = child(node, "TextStyle").unwrap_or(node);
    Font {
        size: style.attribute("fontSize").and_then(|size| size.trim().parse().ok()),
        bold: style.attribute("bold").map(|bold| matches!(bold.trim(), "true" | "1")),
    }
}
