//! hOCR. The blocks are its paragraphs, or else its areas, or else frames made of its lines.

mod tree;

use crate::Error;
use crate::raw::{RawPage, default_id, rule_kind, textless_kind};
use crate::words::{Font, Words};
use indubi_layout::{Block, Detail, Kind, MAX_BLOCKS, Rect};
use std::collections::HashSet;
use tree::{Element, Part, Role, Tree};

/// The pages of an HTML file, or none if it is not hOCR.
pub(crate) fn read(text: &str) -> Result<Option<Vec<RawPage>>, Error> {
    let (Tree { root, is_unfinished }, is_ocropus) = (tree::parse(text)?, text.contains("ocropus"));
    let raw_pages = root.children().filter(|page| page.role == Role::Page).map(|page| raw_page(page, is_ocropus));
    let mut raw_pages = raw_pages.collect::<Result<Vec<_>, _>>()?;
    if let Some(last) = raw_pages.last_mut().filter(|_| is_unfinished) {
        last.provenance.add_notice("", "the file ends before its body does, so later pages may have been cut off");
    }
    Ok(Some(raw_pages).filter(|raw_pages| !raw_pages.is_empty()))
}

fn raw_page(page: &Element, is_ocropus: bool) -> Result<RawPage, Error> {
    let (mut blocks, mut lines) = (Vec::new(), Vec::new());
    let mut raw = RawPage::new(page.rect.map(|rect| (rect.x1(), rect.y1())), Vec::new());
    raw.provenance.add_detail(Detail::Lines, page.holds(Role::Line));
    gather(page, &mut blocks, &mut lines, &mut raw);
    if lines.len() > MAX_BLOCKS {
        return Err(Error::limit(MAX_BLOCKS as u64, "lines on a page", "split the page"));
    }
    if is_ocropus && page.rect.is_none() {
        turn_upright(&mut lines)?;
    }
    blocks.extend(indubi_segment::frames(lines));
    // Frames are numbered afresh, and HTML does not enforce unique ids.
    let mut ids = HashSet::new();
    for (index, block) in blocks.iter_mut().enumerate() {
        while block.id().is_empty() || !ids.insert(block.id().to_owned()) {
            let id = if block.id().is_empty() { default_id(index) } else { format!("{}_{}", block.id(), index + 1) };
            *block = moved(block, &id, block.rect());
        }
    }
    Ok(RawPage { image: page.image.clone(), blocks, ..raw })
}

fn gather(parent: &Element, blocks: &mut Vec<Block>, lines: &mut Vec<Block>, raw: &mut RawPage) {
    for element in parent.children() {
        let divides = |child: &Element| !matches!(child.role, Role::Line | Role::Word) && child.extent().is_some();
        let is_block = element.role != Role::Area || element.rect.is_some() && !element.children().any(divides);
        let Some(rect) = element.extent().filter(|_| is_block) else {
            if is_block && element.has_own_text() {
                raw.leave_out(&element.id);
            }
            gather(element, blocks, lines, raw);
            continue;
        };
        let mut words = Words::default();
        push_words(element, Font::default(), &mut words);
        let kind = match element.role {
            Role::Float(Kind::HorLine) => rule_kind(rect),
            Role::Float(kind) => kind,
            Role::Paragraph | Role::Area if words.is_empty() && element.holds(Role::Word) => textless_kind(rect),
            _ => Kind::Text,
        };
        let is_line = matches!(element.role, Role::Line | Role::Word);
        let id = if is_line { default_id(blocks.len() + lines.len()) } else { element.id.clone() };
        let block = words.fill(Block::new(id, rect).with_kind(kind));
        if is_line { lines.push(block) } else { blocks.push(block) }
    }
}

fn push_words(element: &Element, outer: Font, words: &mut Words) {
    let font = element.font.or(outer);
    // Markup for emphasis or for single characters may stand inside a word.
    let mut run = String::new();
    for part in &element.parts {
        match part {
            Part::Text { text, is_bold } => {
                run.push_str(text);
                words.push_font(text.trim().len(), Font { size: None, bold: is_bold.then_some(true) }.or(font));
            }
            Part::Element(child) => {
                words.push_text(&std::mem::take(&mut run));
                push_words(child, font, words);
            }
        }
    }
    words.push_text(&run);
}

/// Some versions of ocropy measure from the foot of the page, which shows in lines that climb as they are read.
fn turn_upright(lines: &mut [Block]) -> Result<(), Error> {
    let climbs = lines.windows(2).filter(|pair| pair[1].rect().y0() < pair[0].rect().y0()).count();
    let all = lines.iter().map(Block::rect).reduce(|all, rect| all.union(&rect));
    if let Some(all) = all.filter(|_| 2 * climbs > lines.len()) {
        for line in lines {
            let (rect, axis) = (line.rect(), all.y0() + all.y1());
            *line = moved(line, line.id(), Rect::new(rect.x0(), axis - rect.y1(), rect.x1(), axis - rect.y0())?);
        }
    }
    Ok(())
}

/// `block` with another id and box.
fn moved(block: &Block, id: &str, rect: Rect) -> Block {
    let mut words = Words::default();
    words.push(block.text(), Font { size: block.font_size(), bold: block.bold() });
    words.fill(Block::new(id, rect).with_kind(block.kind()))
}
