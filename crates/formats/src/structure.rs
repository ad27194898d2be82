//! What the readers share of lines, outlines, links and reading order.

use crate::Lines;
use crate::raw::{RawPage, bounds};
use hashbrown::{HashMap, HashSet};
use indubi_layout::{Block, Page, Point, Rect};

pub(crate) const NO_BOX: &str = "a line without points or a box is left out";
pub(crate) const NO_END: &str = "a relation does not join two blocks of its page, and is left out";

/// A link as a file states it, by the ids at its ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Relation<'a> {
    pub from: &'a str,
    pub to: &'a str,
}

impl<'a> Relation<'a> {
    pub fn all_of(page: &'a Page) -> Vec<Self> {
        let id = |at: usize| page.blocks()[at].id();
        page.links().into_iter().map(|link| Self { from: id(link.from()), to: id(link.to()) }).collect()
    }

    /// Whether both its ends have one of these ids.
    pub fn is_among(self, ids: &HashSet<&str>) -> bool {
        ids.contains(self.from) && ids.contains(self.to)
    }
}

impl RawPage {
    /// Adds a notice whose place is costly to find, as a line of XML is.
    pub fn notice_once(&mut self, text: &'static str, part: impl FnOnce() -> String) {
        if self.provenance.notices().iter().all(|notice| notice.text() != text) {
            self.provenance.add_notice(part(), text);
        }
    }

    /// Puts the blocks at these positions into the reading order, each where it is first named.
    pub fn set_order(&mut self, positions: impl IntoIterator<Item = usize>) {
        let mut places = vec![None; self.blocks.len()];
        let mut count = 0;
        for at in positions {
            places[at].get_or_insert_with(|| {
                count += 1;
                count
            });
        }
        let mut places = places.into_iter();
        self.change_blocks(|block| places.next().flatten().into_iter().fold(block, Block::with_order));
    }

    /// Gives the blocks their links, and returns the position of the first relation that does not join two of them.
    pub fn set_links(&mut self, relations: &[Relation], lines: Lines) -> Option<usize> {
        if relations.is_empty() {
            return None;
        }
        let are_lines_linked = lines == Lines::AsBlocks;
        let linked_lines = self.blocks.iter().flat_map(Block::lines).filter(|_| are_lines_linked);
        let ids: HashSet<&str> = self.blocks.iter().chain(linked_lines).map(Block::id).collect();
        let (mut targets, mut seen) = (HashMap::<&str, Vec<String>>::new(), HashSet::new());
        for relation in relations.iter().filter(|it| it.is_among(&ids) && seen.insert(**it)) {
            targets.entry(relation.from).or_default().push(relation.to.to_owned());
        }
        let first_unsound = relations.iter().position(|relation| !relation.is_among(&ids));
        drop(ids);

        let mut linked = |block: Block| match targets.remove(block.id()) {
            Some(ids) => block.with_links(ids),
            None => block,
        };
        self.change_blocks(&mut linked);
        if are_lines_linked {
            self.change_lines(|_, _, line| linked(line));
        }
        first_unsound
    }

    /// Calls a line after its block if it has no id, or one that is taken. Its file is of use all the same.
    pub fn name_lines(&mut self) {
        if self.blocks.iter().all(|block| block.lines().is_empty()) {
            return;
        }
        let mut taken: HashSet<String> = self.blocks.iter().map(|block| block.id().to_owned()).collect();
        taken.insert(String::new());
        let lines = self.blocks.iter().flat_map(Block::lines);
        let keep_ids: Vec<bool> = lines.map(|line| taken.insert(line.id().to_owned())).collect();
        if !keep_ids.contains(&false) {
            return;
        }
        let mut keep_ids = keep_ids.into_iter();
        self.change_lines(|block, index, line| {
            if keep_ids.next() == Some(true) {
                return line;
            }
            let mut id = format!("{}_l{}", block.id(), index + 1);
            while !taken.insert(id.clone()) {
                id.push('_');
            }
            moved(&line, &id, line.rect())
        });
    }

    pub fn change_blocks(&mut self, change: impl FnMut(Block) -> Block) {
        self.blocks = std::mem::take(&mut self.blocks).into_iter().map(change).collect();
    }

    /// Replaces each line by what `change` makes of its block, its position there and itself.
    pub fn change_lines(&mut self, mut change: impl FnMut(&Block, usize, Block) -> Block) {
        self.change_blocks(|block| {
            let lines = block.lines().iter().enumerate().map(|(index, line)| change(&block, index, line.clone()));
            let lines = lines.collect();
            block.with_lines(lines)
        });
    }
}

/// A block or a line that was just read, with another id and box, and without links or a place in the order.
pub(crate) fn moved(block: &Block, id: &str, rect: Rect) -> Block {
    let copy = Block::new(id, rect).with_kind(block.kind()).with_text(block.text()).with_label(block.label().clone());
    let copy = block.font_size().into_iter().fold(copy, Block::with_font_size);
    let copy = block.bold().into_iter().fold(copy, Block::with_bold);
    copy.with_lines(block.lines().to_vec())
        .with_outline(block.outline().to_vec())
        .with_baseline(block.baseline().to_vec())
}

/// The points in a text such as `1,2 3,4` or `1 2 3 4`; none unless all are sound.
pub(crate) fn points(text: &str) -> Vec<Point> {
    let values = text.split(|c: char| c.is_ascii_whitespace() || ",()".contains(c)).filter(|value| !value.is_empty());
    let numbers: Option<Vec<f64>> = values.map(finite).collect();
    match numbers.unwrap_or_default().as_chunks() {
        (pairs, []) => pairs.iter().map(|&[x, y]| Point::new(x, y)).collect(),
        _ => Vec::new(),
    }
}

pub(crate) fn finite(text: &str) -> Option<f64> {
    text.trim_ascii().parse().ok().filter(|number: &f64| number.is_finite())
}

pub(crate) fn box_around(points: &[Point]) -> Option<Rect> {
    bounds(points.iter().map(|point| (point.x(), point.y()))).ok()?
}

/// `block` with a polygon for its outline, unless that has no area or is only an upright box.
pub(crate) fn outlined(block: Block, polygon: Vec<Point>) -> Block {
    let Some(rect) = box_around(&polygon).filter(|rect| polygon.len() >= 3 && rect.area() > 0.0) else { return block };
    let corners = corners(rect);
    let is_box = polygon.iter().all(|it| corners.contains(it)) && corners.iter().all(|it| polygon.contains(it));
    if is_box { block } else { block.with_outline(polygon) }
}

/// `line` with a path for its baseline, unless that is a single point.
pub(crate) fn with_baseline(line: Block, path: Vec<Point>) -> Block {
    if path.len() >= 2 { line.with_baseline(path) } else { line }
}

/// Clockwise from the top left.
pub(crate) fn corners(rect: Rect) -> [Point; 4] {
    let (x0, y0, x1, y1) = (rect.x0(), rect.y0(), rect.x1(), rect.y1());
    [Point::new(x0, y0), Point::new(x1, y0), Point::new(x1, y1), Point::new(x0, y1)]
}
