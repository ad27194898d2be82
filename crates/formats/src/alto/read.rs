use crate::Error;
use crate::sheet::{Font, Sheet, Words, default_id, rule_kind};
use crate::xml::{self, at, child, name, number};
use indubi_layout::{Block, Kind, Rect};
use roxmltree::{Document, Node};

pub(crate) fn read(text: &str) -> Result<Vec<Sheet>, Error> {
    let document = xml::parse(text)?;
    Alto::new(&document).sheets(&mut Vec::new())
}

/// A document, with what its blocks refer to sorted by id.
pub(super) struct Alto<'a> {
    root: Node<'a, 'a>,
    /// The tags that can be labels.
    pub tags: Vec<(&'a str, Node<'a, 'a>)>,
    fonts: Vec<(&'a str, Font)>,
}

impl<'a> Alto<'a> {
    pub fn new(document: &'a Document<'a>) -> Self {
        let root = document.root_element();
        let within = |parent| child(root, parent).into_iter().flat_map(|parent| parent.children());
        let mut tags: Vec<_> = within("Tags")
            .filter(|&tag| tag.is_element() && name(tag) != "NamedEntityTag")
            .filter_map(|tag| Some((tag.attribute("ID")?, tag)))
            .collect();
        let mut fonts: Vec<_> = within("Styles")
            .filter(|&style| name(style) == "TextStyle")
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

    /// Reads every page, and adds the element of each block to `elements`.
    pub fn sheets(&self, elements: &mut Vec<Node<'a, 'a>>) -> Result<Vec<Sheet>, Error> {
        let image = ["Description", "sourceImageInformation", "fileName"].into_iter().try_fold(self.root, child);
        let image = image.and_then(|file| file.text());
        let layout = child(self.root, "Layout");
        let mut sheets = Vec::new();
        for page in layout.iter().flat_map(Node::children).filter(|&page| name(page) == "Page") {
            let mut blocks = Vec::new();
            let font = self.font(page).or(layout.map(|layout| self.font(layout)).unwrap_or_default());
            self.gather(page, font, &mut blocks, elements)?;
            xml::check_ids(&blocks, &elements[elements.len() - blocks.len()..])?;
            let mut sheet = Sheet::new(number(page, "WIDTH")?.zip(number(page, "HEIGHT")?), blocks);
            sheet.class = page.attribute("PAGECLASS").unwrap_or("").into();
            sheet.image = image.map(str::to_owned);
            sheets.push(sheet);
        }
        if sheets.is_empty() {
            return Err(at(self.root, Error::invalid("the ALTO file has no Page in a Layout; export it again")));
        }
        Ok(sheets)
    }

    /// The tag that gives a block its label: the first that it refers to.
    pub fn label_tag(&self, block: Node) -> Option<(&'a str, Node<'a, 'a>)> {
        block.attribute("TAGREFS")?.split_ascii_whitespace().find_map(|id| find(&self.tags, id))
    }

    fn gather(
        &self,
        parent: Node<'a, 'a>,
        font: Font,
        blocks: &mut Vec<Block>,
        elements: &mut Vec<Node<'a, 'a>>,
    ) -> Result<(), Error> {
        for node in parent.children().filter(Node::is_element) {
            let font = self.font(node).or(font);
            let Some(kind) = kind(node) else {
                self.gather(node, font, blocks, elements)?;
                continue;
            };
            // eScriptorium writes a block without a box for the lines outside all regions, even if there are none.
            let Some(rect) = extent(node)? else { continue };
            let id = node.attribute("ID").map_or_else(|| default_id(blocks.len()), str::to_owned);
            let label = self.label_tag(node).and_then(|(_, tag)| tag.attribute("LABEL")).unwrap_or("");
            let kind = if kind == Kind::HorLine { rule_kind(rect) } else { kind };
            let mut words = Words::default();
            self.words(node, font, &mut words);
            if words.is_empty() {
                words.push_font(1, if kind == Kind::Text { font } else { Font::default() });
            }
            blocks.push(words.fill(Block::new(id, rect).with_kind(kind).with_label(label)));
            elements.push(node);
        }
        Ok(())
    }

    fn words(&self, parent: Node, font: Font, words: &mut Words) {
        for node in parent.children() {
            match name(node) {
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

    fn font(&self, node: Node) -> Font {
        let styles = if self.fonts.is_empty() { None } else { node.attribute("STYLEREFS") };
        let font = styles.and_then(|ids| ids.split_ascii_whitespace().find_map(|id| find(&self.fonts, id)));
        font.map(|font| font.1).unwrap_or_default()
    }
}

fn find<'a, T: Copy>(sorted: &[(&'a str, T)], id: &str) -> Option<(&'a str, T)> {
    sorted.binary_search_by_key(&id, |entry| entry.0).ok().map(|index| sorted[index])
}

fn is_bold(styles: &str) -> bool {
    styles.contains("bold")
}

/// The kind of a block, or none for an element that only holds blocks.
fn kind(node: Node) -> Option<Kind> {
    let is = |wanted: &str| node.attribute("TYPE").is_some_and(|given| given.eq_ignore_ascii_case(wanted));
    let holds_blocks = || node.children().any(|part| part.is_element() && name(part) != "Shape");
    match name(node) {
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
fn extent(node: Node) -> Result<Option<Rect>, Error> {
    let sides = (number(node, "HPOS")?, number(node, "VPOS")?, number(node, "WIDTH")?, number(node, "HEIGHT")?);
    if let (Some(x), Some(y), Some(width), Some(height)) = sides {
        return Rect::new(x, y, x + width, y + height).map(Some).map_err(|error| at(node, error));
    }
    if let Some(polygon) = child(node, "Shape").and_then(|shape| child(shape, "Polygon")) {
        return xml::polygon(polygon, "POINTS");
    }
    let parts = node.children().filter(|&part| part.is_element() && !matches!(name(part), "SP" | "HYP"));
    let parts = parts.map(extent).collect::<Result<Vec<_>, _>>()?;
    let rect = parts.into_iter().flatten().reduce(|all, part| all.union(&part));
    if rect.is_none()
        && kind(node).is_some()
        && (sides != (None, None, None, None) || child(node, "TextLine").is_some())
    {
        return Err(at(node, Error::invalid("the block has no box; give it HPOS, VPOS, WIDTH and HEIGHT")));
    }
    Ok(rect)
}
