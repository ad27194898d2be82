//! A block's `TextLine`s.

use super::read::Alto;
use crate::raw::RawPage;
use crate::structure::{NO_BOX, box_around, finite, outlined, points, with_baseline};
use crate::words::{Font, Words};
use crate::xml::{Element, child};
use indubi_layout::{Block, Detail, Point, Rect};

impl<'a, E: Element<'a>> Alto<'a, E> {
    /// The lines at any depth in `parent`. Adds the element of each to `elements`.
    pub(super) fn lines(&self, parent: E, outer: Font, raw: &mut RawPage, elements: &mut Vec<E>) -> Vec<Block> {
        let mut lines = Vec::new();
        for node in parent.elements() {
            let font = self.font(node).or(outer);
            match node.name() {
                "TextBlock" | "ComposedBlock" => lines.extend(self.lines(node, font, raw, elements)),
                "TextLine" => match self.line(node, font) {
                    Some(line) => {
                        lines.push(line);
                        elements.push(node);
                        raw.provenance.add_detail(Detail::Words, strings(node).nth(1).is_some());
                    }
                    None => raw.notice_once(NO_BOX, || format!("line {}", node.line())),
                },
                _ => {}
            }
        }
        lines
    }

    fn line(&self, node: E, font: Font) -> Option<Block> {
        let (outline, baseline) = (polygon(node), node.attribute("BASELINE").unwrap_or(""));
        let of_words = || strings(node).filter_map(own_box).reduce(|all, word| all.union(&word));
        let rect = own_box(node).or_else(|| box_around(&outline)).or_else(of_words);
        let rect = rect.or_else(|| box_around(&points(baseline)))?;
        // Up to version 4.1 a baseline is one height.
        let level = |y| vec![Point::new(rect.x0(), y), Point::new(rect.x1(), y)];
        let baseline = finite(baseline).map_or_else(|| points(baseline), level);

        let mut words = Words::default();
        self.words(node, font, &mut words);
        if words.is_empty() {
            words.push_font(1, font);
        }
        let label = self.own_tag(node).and_then(|tag| tag.attribute("LABEL")).unwrap_or("");
        let line = words.fill(Block::new(node.attribute("ID").unwrap_or(""), rect).with_label(label));
        Some(with_baseline(outlined(line, outline), baseline))
    }
}

fn strings<'a, E: Element<'a>>(line: E) -> impl Iterator<Item = E> {
    line.elements().filter(|part| part.name() == "String")
}

/// A faulty box is none, since a page must not be refused for a line that is seldom needed.
fn own_box<'a>(node: impl Element<'a>) -> Option<Rect> {
    let [x, y, width, height] = ["HPOS", "VPOS", "WIDTH", "HEIGHT"].map(|name| node.attribute(name).and_then(finite));
    Rect::new(x?, y?, x? + width?, y? + height?).ok()
}

/// The points of an element's `Shape`.
pub(super) fn polygon<'a>(node: impl Element<'a>) -> Vec<Point> {
    let polygon = child(node, "Shape").and_then(|shape| child(shape, "Polygon"));
    polygon.and_then(|polygon| polygon.attribute("POINTS")).map(points).unwrap_or_default()
}
