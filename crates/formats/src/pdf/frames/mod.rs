//! Phrases into frames: paragraphs, headings, notes and tables, each with its lines.

mod initials;
mod markers;
mod paragraphs;
mod rows;

use super::measure::hull;
use super::ruling::Ruling;
use super::shapes::Shape;
use super::text::{Direction, Letters, Phrase, is_ideographic};
use super::{block, tables};
use crate::raw::default_id;
use hayro_interpret::kurbo::Rect;
use indubi_layout::{Block, Kind};
use rows::Row;

/// A block in the making.
struct Frame {
    kind: Kind,
    rect: Rect,
    /// In reading order, as is the text of each.
    lines: Vec<Phrase>,
}

/// The blocks of a page from the top down.
pub(super) fn blocks(mut letters: Letters, mut shapes: Vec<Shape>, page: Rect, keeps_lines: bool) -> Vec<Block> {
    let mut frames = Vec::new();
    for direction in letters.finish() {
        let found = frames_in(direction, &mut letters, &shapes);
        for table in found.iter().filter(|frame| frame.kind == Kind::Table) {
            shapes.retain(|shape| !tables::takes_in(table.rect, shape));
        }
        frames.extend(found);
    }
    for shape in shapes {
        let mut frame = Frame { kind: shape.kind, rect: shape.rect, lines: Vec::new() };
        if shape.kind == Kind::Graphic {
            frame.annex_labels(&mut frames);
        }
        frames.push(frame);
    }
    frames.sort_by(|a, b| a.rect.y0.total_cmp(&b.rect.y0).then(a.rect.x0.total_cmp(&b.rect.x0)));
    frames.iter().enumerate().filter_map(|(at, frame)| frame.to_block(default_id(at), page, keeps_lines)).collect()
}

fn frames_in(direction: Direction, letters: &mut Letters, shapes: &[Shape]) -> Vec<Frame> {
    let ruling = Ruling::new(shapes, direction);
    let mut phrases = letters.phrases(direction, &ruling);
    let pictures = shapes.iter().filter(|shape| shape.kind == Kind::Graphic);
    let pictures: Vec<Rect> = pictures.map(|shape| direction.turn_back().transform_rect_bbox(shape.rect)).collect();
    let tables = tables::take(&mut phrases, &ruling, &pictures).into_iter();
    let mut frames: Vec<Frame> =
        tables.map(|table| Frame { kind: Kind::Table, rect: table.rect, lines: table.lines }).collect();

    let page = markers::Setting::of(&phrases);
    initials::join(&mut phrases, page.body_size);
    let phrases = markers::join(phrases, &page, &ruling);
    for stack in rows::stacks(phrases, &ruling) {
        for lines in paragraphs::split(stack.into_iter().map(|row| Row::new(row, &page)).collect()) {
            frames.push(Frame { kind: Kind::Text, rect: hull(lines.iter().map(|line| line.rect)), lines });
        }
    }

    let to_page = direction.turn_back().inverse();
    for frame in &mut frames {
        frame.rect = to_page.transform_rect_bbox(frame.rect);
        frame.lines.iter_mut().for_each(|line| line.rect = to_page.transform_rect_bbox(line.rect));
    }
    frames
}

impl Frame {
    /// Makes the few words that are strewn over a graphic its text. Text that a drawing merely surrounds stays apart.
    fn annex_labels(&mut self, frames: &mut Vec<Self>) {
        let area = self.rect;
        let is_label = |frame: &Self| frame.kind == Kind::Text && area.contains(frame.rect.center());
        let covered: f64 = frames.iter().filter(|frame| is_label(frame)).map(|frame| frame.rect.area()).sum();
        if covered < 0.15 * area.area() {
            for label in frames.extract_if(.., |frame| is_label(frame)) {
                self.rect = self.rect.union(label.rect);
                self.lines.extend(label.lines);
            }
        }
    }

    fn to_block(&self, id: String, page: Rect, keeps_lines: bool) -> Option<Block> {
        let on_page = |rect: Rect| rect.intersect(page);
        if self.kind == Kind::Graphic {
            return Some(block(id, on_page(self.rect), self.kind)?.with_text(text_of(&self.lines)));
        }
        let kept = if keeps_lines { &self.lines[..] } else { &[] };
        let lines = kept.iter().zip(1..).filter_map(|(line, number)| {
            let placed = block(format!("{id}_l{number}"), on_page(line.rect), Kind::Text)?;
            Some(with_type(placed, std::slice::from_ref(line)))
        });
        let lines = lines.collect();
        Some(with_type(block(id, on_page(self.rect), self.kind)?, &self.lines).with_lines(lines))
    }
}

/// Gives a block the text of its lines, and the size and weight of most of it.
fn with_type(mut block: Block, lines: &[Phrase]) -> Block {
    if let Some(size) = usual_size(lines, 0.5) {
        block = block.with_font_size((size * 100.0).round() / 100.0);
    }
    let bold: usize = lines.iter().map(|line| line.bold_letters).sum();
    let regular: usize = lines.iter().map(|line| line.regular_letters).sum();
    if bold + regular > 0 {
        block = block.with_bold(bold > regular);
    }
    block.with_text(text_of(lines))
}

/// The size that the given share of the letters do not exceed.
fn usual_size(phrases: &[Phrase], share: f64) -> Option<f64> {
    let mut by_size: Vec<&Phrase> = phrases.iter().collect();
    by_size.sort_by(|a, b| a.usual_size.total_cmp(&b.usual_size));
    let mut left = share * phrases.iter().map(|phrase| phrase.letters as f64).sum::<f64>();
    by_size.into_iter().find_map(|phrase| {
        left -= phrase.letters as f64;
        (left <= 0.0).then_some(phrase.usual_size)
    })
}

fn text_of(lines: &[Phrase]) -> String {
    let mut text = String::with_capacity(lines.iter().map(|line| line.text.len() + 1).sum());
    for (at, line) in lines.iter().enumerate() {
        let runs_on = || {
            text.ends_with(is_ideographic)
                && line.text.starts_with(is_ideographic)
                && !line.is_level_with(&lines[at - 1])
        };
        if at > 0 && !runs_on() {
            text.push(' ');
        }
        text.push_str(&line.text);
    }
    text
}
