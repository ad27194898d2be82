//! A region's `TextLine`s.

use super::custom;
use super::read::{font, label, own_text, read_text};
use crate::raw::RawPage;
use crate::structure::{NO_BOX, box_around, finite, outlined, points, with_baseline};
use crate::words::{Font, Words};
use crate::xml::{Element, child};
use indubi_layout::{Block, Detail, Kind, Point};
use roxmltree::Node;
use std::collections::{BTreeSet, HashMap};

/// The lines of a region of this kind. Adds the element of each to `elements`.
pub(super) fn of<'a>(
    region: Node<'a, 'a>,
    kind: Kind,
    outer: Font,
    raw: &mut RawPage,
    elements: &mut Vec<Node<'a, 'a>>,
) -> Vec<Block> {
    let is_line = |node: &Node| node.name() == "TextLine";
    let mut nodes: Vec<Node> = match kind {
        Kind::Text => region.children().filter(is_line).collect(),
        Kind::Table => region.descendants().filter(is_line).collect(),
        _ => Vec::new(),
    };
    // The lines of a table are numbered anew in each cell.
    if kind == Kind::Text && nodes.iter().all(|&node| index(node).is_some()) {
        nodes.sort_by_key(|&node| index(node));
    } else if let Some(in_order) = as_in_text_of(region, &nodes) {
        nodes = in_order;
    }
    let mut lines = Vec::new();
    for node in nodes {
        match line(node, node.outer().map(font).unwrap_or_default().or(outer)) {
            Some(line) => {
                lines.push(line);
                elements.push(node);
                raw.provenance.add_detail(Detail::Words, child(node, "Word").is_some());
            }
            None => raw.notice_once(NO_BOX, || format!("line {}", node.line())),
        }
    }
    lines
}

/// The lines in the order that the region's own text has them in, if it has a row for each. Aletheia lists a line that
/// was drawn later out of its turn. Lines that differ from every row take the rows that are left.
fn as_in_text_of<'a>(region: Node<'a, 'a>, lines: &[Node<'a, 'a>]) -> Option<Vec<Node<'a, 'a>>> {
    let rows: Vec<&str> = own_text(region)?.lines().map(str::trim).filter(|row| !row.is_empty()).collect();
    if rows.len() != lines.len() {
        return None;
    }
    let mut by_text: HashMap<&str, Vec<usize>> = HashMap::new();
    for (at, &line) in lines.iter().enumerate().rev() {
        by_text.entry(own_text(line).unwrap_or("").trim()).or_default().push(at);
    }
    let matches: Vec<Option<usize>> = rows.iter().map(|row| by_text.get_mut(row)?.pop()).collect();
    let mut unmatched: BTreeSet<usize> = by_text.into_values().flatten().collect();
    matches.into_iter().map(|at| Some(lines[at.or_else(|| unmatched.pop_first())?])).collect()
}

fn index(line: Node) -> Option<i64> {
    line.attribute("index")
        .and_then(|index| index.trim().parse().ok())
        .or_else(|| custom::index(line.attribute("custom")?))
}

/// A line that is only a baseline, as it is before kraken has outlined it, has the flat box around that.
fn line(node: Node, outer: Font) -> Option<Block> {
    let (outline, baseline) = (path(node, "Coords"), path(node, "Baseline"));
    let of_words = || node.elements().flat_map(|word| path(word, "Coords")).collect::<Vec<_>>();
    let rect = box_around(&outline).or_else(|| box_around(&of_words())).or_else(|| box_around(&baseline))?;
    let mut words = Words::default();
    read_text(node, outer, &mut words);
    let line = words.fill(Block::new(node.attribute("id").unwrap_or(""), rect).with_label(label(node)));
    Some(with_baseline(outlined(line, outline), baseline))
}

/// The `points` of an element's `Coords` or `Baseline`, or their `Point`s of 2010.
pub(super) fn path(node: Node, name: &str) -> Vec<Point> {
    let Some(path) = child(node, name) else { return Vec::new() };
    let point = |point: Node| Some(Point::new(finite(point.attribute("x")?)?, finite(point.attribute("y")?)?));
    path.attribute("points").map_or_else(|| path.elements().filter_map(point).collect(), points)
}
