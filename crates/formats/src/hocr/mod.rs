//! hOCR. The blocks are its paragraphs, or else its areas, or else frames made of its lines.
//!
//! A line's class, such as `ocr_header`, is an OCR program's guess. It is no label, or the guess would be learned.

mod tree;

use crate::raw::{RawPage, default_id, rule_kind, textless_kind};
use crate::structure::{moved, outlined, with_baseline};
use crate::words::{Font, Words};
use crate::{Error, Reading};
use indubi_layout::{Block, Detail, Kind, MAX_BLOCKS, Point, Rect};
use std::collections::HashSet;
use tree::{Element, Part, Role, Tree};

/// The pages of an HTML file, or none if it is not hOCR.
pub(crate) fn read(text: &str, reading: &Reading) -> Result<Option<Vec<RawPage>>, Error> {
    let (Tree { root, is_unfinished }, is_ocropus) = (tree::parse(text, reading)?, text.contains("ocropus"));
    let pages = root.children().filter(|page| page.role == Role::Page);
    let mut raw_pages = pages.map(|page| raw_page(page, is_ocropus, reading)).collect::<Result<Vec<_>, _>>()?;
    if let Some(last) = raw_pages.last_mut().filter(|_| is_unfinished) {
        last.provenance.add_notice("", "the file ends before its body does, so later pages may have been cut off");
    }
    Ok(Some(raw_pages).filter(|raw_pages| !raw_pages.is_empty()))
}

/// What is found on a page. Each has its place in the file as its order.
struct Found {
    keeps_lines: bool,
    blocks: Vec<Block>,
    /// Those outside all blocks.
    lines: Vec<Block>,
}

fn raw_page(page: &Element, is_ocropus: bool, reading: &Reading) -> Result<RawPage, Error> {
    let keeps_lines = reading.needs_lines();
    let mut raw = RawPage::new(page.rect.map(|rect| (rect.x1(), rect.y1())), Vec::new());
    raw.provenance.add_detail(Detail::Lines, !keeps_lines && page.holds(Role::Line));
    raw.provenance.add_detail(Detail::Words, keeps_lines && page.holds(Role::Word));
    let mut found = Found { keeps_lines, blocks: Vec::new(), lines: Vec::new() };
    found.gather(page, &mut raw);
    let Found { mut blocks, mut lines, .. } = found;
    if lines.len() > MAX_BLOCKS {
        return Err(Error::limit(MAX_BLOCKS as u64, "lines on a page", "split the page"));
    }
    if is_ocropus && page.rect.is_none() {
        turn_upright(&mut lines)?;
    }
    for frame in indubi_segment::frames_with_lines(lines) {
        let first = frame.lines().iter().filter_map(Block::order).min().unwrap_or(0);
        let lines = frame.lines().iter().filter(|_| keeps_lines).map(|line| moved(line, line.id(), line.rect()));
        let lines = lines.collect();
        blocks.push(frame.with_order(first).with_lines(lines));
    }

    let mut order: Vec<usize> = (0..blocks.len()).collect();
    order.sort_by_key(|&at| blocks[at].order());
    (raw.blocks, raw.image) = (with_distinct_ids(&blocks), page.image.clone());
    raw.name_lines();
    if reading.has_structure() {
        raw.set_order(order);
    }
    Ok(raw)
}

/// Frames are numbered afresh, and HTML does not enforce unique ids.
fn with_distinct_ids(blocks: &[Block]) -> Vec<Block> {
    let mut ids = HashSet::new();
    let renamed = blocks.iter().enumerate().map(|(index, block)| {
        let mut id = if block.id().is_empty() { default_id(index) } else { block.id().to_owned() };
        while !ids.insert(id.clone()) {
            id = format!("{id}_{}", index + 1);
        }
        moved(block, &id, block.rect())
    });
    renamed.collect()
}

impl Found {
    fn gather(&mut self, parent: &Element, raw: &mut RawPage) {
        for element in parent.children() {
            let divides = |child: &Element| !matches!(child.role, Role::Line | Role::Word) && child.extent().is_some();
            let is_block = element.role != Role::Area || element.rect.is_some() && !element.children().any(divides);
            let Some(rect) = element.extent().filter(|_| is_block) else {
                if is_block && element.has_own_text() {
                    raw.leave_out(&element.id);
                }
                self.gather(element, raw);
                continue;
            };
            let place = (self.blocks.len() + self.lines.len()) as u32;
            match element.role {
                Role::Line | Role::Word => self.lines.push(line(element, rect, Font::default()).with_order(place)),
                _ => self.blocks.push(block(element, rect, self.keeps_lines).with_order(place)),
            }
        }
    }
}

fn block(element: &Element, rect: Rect, keeps_lines: bool) -> Block {
    let mut words = Words::default();
    push_words(element, Font::default(), &mut words);
    let kind = match element.role {
        Role::Float(Kind::HorLine) => rule_kind(rect),
        Role::Float(kind) => kind,
        Role::Paragraph | Role::Area if words.is_empty() && element.holds(Role::Word) => textless_kind(rect),
        _ => Kind::Text,
    };
    let mut lines = Vec::new();
    if keeps_lines && (kind == Kind::Text || !words.is_empty()) {
        push_lines(element, Font::default(), &mut lines);
    }
    outlined(words.fill(Block::new(&element.id, rect).with_kind(kind)), element.outline.clone()).with_lines(lines)
}

fn push_lines(parent: &Element, outer: Font, lines: &mut Vec<Block>) {
    let font = parent.font.or(outer);
    for element in parent.children() {
        match element.role {
            Role::Line => lines.extend(element.extent().map(|rect| line(element, rect, font))),
            _ => push_lines(element, font, lines),
        }
    }
}

fn line(element: &Element, rect: Rect, outer: Font) -> Block {
    let mut words = Words::default();
    push_words(element, outer, &mut words);
    let baseline = match *element.baseline {
        // Not a point, but a slope and a distance from the foot of the box at its left.
        [line] => {
            let at = |x: f64| Point::new(x, rect.y1() + line.y() + line.x() * (x - rect.x0()));
            [at(rect.x0()), at(rect.x1())].into_iter().filter(|point| point.y().is_finite()).collect()
        }
        _ => element.baseline.clone(),
    };
    with_baseline(outlined(words.fill(Block::new(&element.id, rect)), element.outline.clone()), baseline)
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
            let turned = moved(line, line.id(), Rect::new(rect.x0(), axis - rect.y1(), rect.x1(), axis - rect.y0())?);
            let turned = turned.with_outline(Vec::new()).with_baseline(Vec::new());
            *line = line.order().into_iter().fold(turned, Block::with_order);
        }
    }
    Ok(())
}
