use super::{TYPED, custom, lines, order, relations};
use crate::raw::{RawPage, bounds, default_id, rule_kind};
use crate::structure::outlined;
use crate::words::{Font, Words};
use crate::xml::remarks::Remarks;
use crate::xml::{self, Element, Elements, at, child, number};
use crate::{Error, Reading};
use indubi_layout::{Block, Detail, Kind, Label, Rect};
use roxmltree::{Document, Node};

pub(crate) fn read(text: &str, reading: &Reading) -> Result<Vec<RawPage>, Error> {
    let document = xml::parse(text)?;
    let mut raw_pages = raw_pages(&document, reading, &mut Elements::new())?;
    Remarks::apply(&Remarks::of(&document), &mut raw_pages, reading);
    Ok(raw_pages)
}

pub(super) fn pages<'a>(document: &'a Document<'a>) -> impl Iterator<Item = Node<'a, 'a>> {
    document.root_element().children().filter(|&page| page.name() == "Page")
}

/// Reads every page, and adds the element of each block and line to `elements`.
pub(super) fn raw_pages<'a>(
    document: &'a Document<'a>,
    reading: &Reading,
    elements: &mut Elements<Node<'a, 'a>>,
) -> Result<Vec<RawPage>, Error> {
    let root = document.root_element();
    let mut raw_pages = Vec::new();
    for page in pages(document) {
        let mut raw = RawPage::new(number(page, "imageWidth")?.zip(number(page, "imageHeight")?), Vec::new());
        raw.class = label(page);
        raw.image = page.attribute("imageFilename").map(str::to_owned);
        gather(page, font(page), reading, &mut raw, elements)?;
        xml::check_ids(&raw.blocks, elements.of_blocks(&raw))?;
        raw.name_lines();
        if reading.has_structure() {
            raw.set_order(order::of(page, elements.of_blocks(&raw)));
            relations::read(page, reading.lines(), &mut raw);
        } else {
            raw.provenance.add_detail(Detail::ReadingOrder, child(page, "ReadingOrder").is_some());
        }
        raw_pages.push(raw);
    }
    if raw_pages.is_empty() {
        return Err(at(root, Error::invalid("the PAGE file has no Page; export it again")));
    }
    Ok(raw_pages)
}

pub(super) fn label(node: Node) -> Label {
    match node.attribute("custom").and_then(custom::label) {
        Some(label) => label.as_str().into(),
        None if TYPED.contains(&node.name()) => node.attribute("type").unwrap_or("").into(),
        None => Label::Empty,
    }
}

pub(super) fn is_region(node: &Node) -> bool {
    node.name().ends_with("Region")
}

fn gather<'a>(
    parent: Node<'a, 'a>,
    outer: Font,
    reading: &Reading,
    raw: &mut RawPage,
    elements: &mut Elements<Node<'a, 'a>>,
) -> Result<(), Error> {
    for region in parent.children().filter(is_region) {
        let (id, label) = (region.attribute("id"), label(region));
        let is_dummy = label == Label::Empty && xml::is_needless(region, id, reading.lines());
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
        let mut block = words.fill(Block::new(id, rect).with_kind(kind).with_label(label));
        if reading.needs_lines() {
            let lines = lines::of(region, kind, outer, raw, &mut elements.lines);
            block = outlined(block, lines::path(region, "Coords")).with_lines(lines);
        }
        raw.blocks.push(block);
        add_details(region, reading, raw);
        elements.blocks.push(region);
        if kind != Kind::Table {
            gather(region, outer, reading, raw, elements)?;
        }
    }
    Ok(())
}

/// Notes what the region has and its block lacks.
fn add_details(region: Node, reading: &Reading, raw: &mut RawPage) {
    let corners = |coords: Node| {
        let listed = coords.attribute("points").map(|points| points.matches(',').count());
        listed.unwrap_or_else(|| coords.elements().count())
    };
    if !reading.needs_lines() {
        raw.provenance.add_detail(Detail::Lines, region.holds("TextLine"));
        raw.provenance.add_detail(Detail::Outlines, child(region, "Coords").is_some_and(|it| corners(it) > 4));
    }
    if !reading.has_structure() {
        let is_ordered = region.attribute("custom").is_some_and(|custom| custom.contains("readingOrder"));
        raw.provenance.add_detail(Detail::ReadingOrder, is_ordered);
    }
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

pub(super) fn read_text(region: Node, outer: Font, words: &mut Words) {
    push_text(region, words);
    push_fonts(region, outer, words);
}

/// A region's lines, or a line's words.
fn parts<'a>(node: Node<'a, 'a>) -> impl Iterator<Item = Node<'a, 'a>> {
    node.children().filter(|&part| matches!(part.name(), "TextLine" | "Word"))
}

/// The main reading: that of the `TextEquiv` with the lowest index.
pub(super) fn own_text<'a>(node: Node<'a, 'a>) -> Option<&'a str> {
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

pub(super) fn font(node: Node) -> Font {
    // Before 2013 the style stood on the element itself.
    let style = child(node, "TextStyle").unwrap_or(node);
    Font {
        size: style.attribute("fontSize").and_then(|size| size.trim().parse().ok()),
        bold: style.attribute("bold").map(|bold| matches!(bold.trim(), "true" | "1")),
    }
}
