use super::lines::polygon;
use super::order::Listed;
use crate::raw::{RawPage, default_id, rule_kind};
use crate::structure::outlined;
use crate::words::{Font, Words};
use crate::xml::remarks::Remarks;
use crate::xml::{self, Element, Elements, Skimmed, at, child, number};
use crate::{Error, Reading};
use indubi_layout::{Block, Detail, Kind, Rect, Unit};
use std::iter::successors;

pub(crate) fn read(text: &str, reading: &Reading) -> Result<Vec<RawPage>, Error> {
    if let Some(skimmed) = Skimmed::of(text) {
        return read_under(skimmed.root(), &skimmed.remarks, reading);
    }
    let document = xml::parse(text)?;
    read_under(document.root_element(), &Remarks::of(&document), reading)
}

fn read_under<'a>(root: impl Element<'a>, remarks: &[Remarks], reading: &Reading) -> Result<Vec<RawPage>, Error> {
    let mut raw_pages = Alto::new(root).raw_pages(reading, &mut Elements::new())?;
    Remarks::apply(remarks, &mut raw_pages, reading);
    Ok(raw_pages)
}

/// A document, with what its blocks refer to sorted by id.
pub(super) struct Alto<'a, E> {
    root: E,
    /// The tags that can be labels.
    pub tags: Vec<(&'a str, E)>,
    fonts: Vec<(&'a str, Font)>,
}

impl<'a, E: Element<'a>> Alto<'a, E> {
    pub fn new(root: E) -> Self {
        let within = |parent| child(root, parent).into_iter().flat_map(E::elements);
        let mut tags: Vec<_> = within("Tags")
            .filter(|&tag| is_label_tag(tag))
            .filter_map(|tag| Some((tag.attribute("ID")?, tag)))
            .collect();
        let mut fonts: Vec<_> = within("Styles")
            .filter(|&style| style.name() == "TextStyle")
            .filter_map(|style| {
                let bold = style.attribute("FONTSTYLE").is_some_and(is_bold);
                let size = style.attribute("FONTSIZE").and_then(|size| size.trim().parse().ok());
                Some((style.attribute("ID")?, Font { size, bold: Some(bold) }))
            })
            .collect();
        tags.sort_by_key(|tag| tag.0);
        fonts.sort_by_key(|font| font.0);
        Self { root, tags, fonts }
    }

    pub fn pages(&self) -> impl Iterator<Item = E> {
        child(self.root, "Layout").into_iter().flat_map(E::elements).filter(|&it| it.name() == "Page")
    }

    /// Reads every page, and adds the element of each block and line to `elements`.
    pub fn raw_pages(&self, reading: &Reading, elements: &mut Elements<E>) -> Result<Vec<RawPage>, Error> {
        let described = |path: &[&str]| path.iter().try_fold(child(self.root, "Description")?, |at, it| child(at, it));
        let image = described(&["sourceImageInformation", "fileName"]).map(E::leading_text);
        let unit = match described(&["MeasurementUnit"]).map(E::leading_text) {
            Some("mm10") => Unit::TenthOfMillimetre,
            Some("inch1200") => Unit::Inch1200,
            _ => Unit::Pixel,
        };
        let listed = reading.has_structure().then(|| Listed::new(self.root));
        let mut raw_pages = Vec::new();
        for page in self.pages() {
            let mut raw = RawPage::new(number(page, "WIDTH")?.zip(number(page, "HEIGHT")?), Vec::new()).in_unit(unit);
            raw.class = page.attribute("PAGECLASS").unwrap_or("").into();
            raw.image = image.map(str::to_owned);
            let font = self.font(page).or(page.outer().map(|layout| self.font(layout)).unwrap_or_default());
            self.gather(page, font, reading, &mut raw, elements)?;
            let blocks = elements.of_blocks(&raw);
            xml::check_ids(&raw.blocks, blocks)?;
            raw.name_lines();
            match &listed {
                Some(listed) => raw.set_order(listed.order(blocks)),
                None => {
                    let is_chained = blocks.iter().any(|block| block.attribute("IDNEXT").is_some());
                    let is_listed = child(self.root, "ReadingOrder").is_some();
                    raw.provenance.add_detail(Detail::ReadingOrder, is_chained || is_listed);
                }
            }
            raw_pages.push(raw);
        }
        if raw_pages.is_empty() {
            return Err(at(self.root, Error::invalid("the ALTO file has no Page in a Layout; export it again")));
        }
        Ok(raw_pages)
    }

    /// The tag with this id, if it can be a label.
    pub fn tag(&self, id: &str) -> Option<E> {
        find(&self.tags, id).map(|(_, tag)| tag)
    }

    /// The first tag of an element that can be a label.
    pub fn own_tag(&self, element: E) -> Option<E> {
        element.attribute("TAGREFS")?.split_ascii_whitespace().find_map(|id| self.tag(id))
    }

    /// The tag that gives a block its label: its own, or else that of the nearest `ComposedBlock` around it.
    pub fn label_tag(&self, block: E) -> Option<E> {
        successors(Some(block), |element| element.outer()).find_map(|element| self.own_tag(element))
    }

    fn gather(
        &self,
        parent: E,
        font: Font,
        reading: &Reading,
        raw: &mut RawPage,
        elements: &mut Elements<E>,
    ) -> Result<(), Error> {
        for node in parent.elements() {
            let font = self.font(node).or(font);
            let Some(kind) = kind(node) else {
                self.gather(node, font, reading, raw, elements)?;
                continue;
            };
            let (id, label) = (node.attribute("ID"), self.label_tag(node).and_then(|tag| tag.attribute("LABEL")));
            let is_dummy = label.is_none() && xml::is_needless(node, id, reading.lines());
            let Some(rect) = (if is_dummy { None } else { extent(node)? }) else {
                xml::leave_out(node, id.unwrap_or(""), raw);
                continue;
            };
            let id = id.map_or_else(|| default_id(raw.blocks.len()), str::to_owned);
            let kind = if kind == Kind::HorLine { rule_kind(rect) } else { kind };
            let mut words = Words::default();
            self.words(node, font, &mut words);
            if words.is_empty() {
                words.push_font(1, if kind == Kind::Text { font } else { Font::default() });
            }
            let mut block = words.fill(Block::new(id, rect).with_kind(kind).with_label(label.unwrap_or("")));
            if reading.needs_lines() {
                let polygon = polygon(node);
                // Circles and ellipses are not kept.
                raw.provenance.add_detail(Detail::Outlines, polygon.is_empty() && child(node, "Shape").is_some());
                block = outlined(block, polygon).with_lines(self.lines(node, font, raw, &mut elements.lines));
            } else {
                raw.provenance.add_detail(Detail::Lines, node.holds("TextLine"));
                raw.provenance.add_detail(Detail::Outlines, child(node, "Shape").is_some());
            }
            raw.blocks.push(block);
            elements.blocks.push(node);
        }
        Ok(())
    }

    pub fn words(&self, parent: E, font: Font, words: &mut Words) {
        for node in parent.elements() {
            match node.name() {
                "String" => {
                    let bold = node.attribute("STYLE").map(is_bold);
                    let font = Font { size: None, bold }.or(self.font(node)).or(font);
                    words.push(node.attribute("CONTENT").unwrap_or(""), font);
                }
                "HYP" => words.append("-"),
                "TextLine" | "TextBlock" | "ComposedBlock" => self.words(node, self.font(node).or(font), words),
                _ => {}
            }
        }
    }

    pub fn font(&self, node: E) -> Font {
        let styles = if self.fonts.is_empty() { None } else { node.attribute("STYLEREFS") };
        let font = styles.and_then(|ids| ids.split_ascii_whitespace().find_map(|id| find(&self.fonts, id)));
        font.map(|font| font.1).unwrap_or_default()
    }
}

fn find<'a, T: Copy>(sorted: &[(&'a str, T)], id: &str) -> Option<(&'a str, T)> {
    sorted.binary_search_by_key(&id, |entry| entry.0).ok().map(|index| sorted[index])
}

/// Tags also name entities and, in kraken's files, a block's language and its part in training.
fn is_label_tag<'a>(tag: impl Element<'a>) -> bool {
    tag.name() != "NamedEntityTag" && !matches!(tag.attribute("TYPE"), Some("language" | "split"))
}

fn is_bold(styles: &str) -> bool {
    styles.contains("bold")
}

/// The kind of a block, or none for an element that only holds blocks.
fn kind<'a>(node: impl Element<'a>) -> Option<Kind> {
    let is = |wanted: &str| node.attribute("TYPE").is_some_and(|given| given.eq_ignore_ascii_case(wanted));
    let holds_blocks = || node.elements().any(|part| part.name() != "Shape");
    match node.name() {
        "TextBlock" => Some(Kind::Text),
        "Illustration" if is("graphic") || is("drawing") || is("chart") || is("map") => Some(Kind::Graphic),
        "Illustration" => Some(Kind::Image),
        "GraphicalElement" => Some(Kind::HorLine),
        "ComposedBlock" if is("table") => Some(Kind::Table),
        "ComposedBlock" if is("mixed") => Some(Kind::Mixed),
        "ComposedBlock" if is("unknown") || !holds_blocks() => Some(Kind::Unknown),
        _ => None,
    }
}

/// An element's own box, or else that of its shape, or else the one around its parts.
fn extent<'a>(node: impl Element<'a>) -> Result<Option<Rect>, Error> {
    let sides = (number(node, "HPOS")?, number(node, "VPOS")?, number(node, "WIDTH")?, number(node, "HEIGHT")?);
    if let (Some(x), Some(y), Some(width), Some(height)) = sides {
        return Rect::new(x, y, x + width, y + height).map(Some).map_err(|error| at(node, error));
    }
    if let Some(polygon) = child(node, "Shape").and_then(|shape| child(shape, "Polygon")) {
        return xml::polygon(polygon, "POINTS");
    }
    let parts = node.elements().filter(|&part| !matches!(part.name(), "SP" | "HYP"));
    let parts = parts.map(extent).collect::<Result<Vec<_>, _>>()?;
    let rect = parts.into_iter().flatten().reduce(|all, part| all.union(&part));
    if rect.is_none() && kind(node).is_some() && sides != (None, None, None, None) {
        return Err(at(node, Error::invalid("the block has no box; give it HPOS, VPOS, WIDTH and HEIGHT")));
    }
    Ok(rect)
}
