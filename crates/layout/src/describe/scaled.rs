//! A page measured in thousandths of its width and height, with what several descriptors share worked out once.

use super::neighbours::{Before, Extent, before};
use super::spec::Rounding;
use super::text::{self, Shape};
use crate::{Block, Page, Question};
use indubi_logic::{Example, Object};
use std::cell::OnceCell;

/// The gap to a neighbour that is not there.
const NO_NEIGHBOUR: f64 = 1000.0;
/// Boxes that overlap by up to this share of their heights still lie one above the other, as tight lines do.
const OVERLAP: f64 = 0.18;
/// A block that spans this share of the content is of the body. Page numbers and marginal notes are narrower.
const WIDE: f64 = 0.3;

/// A box in thousandths of the page.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Frame {
    pub left: f64,
    pub top: f64,
    pub right: f64,
    pub bottom: f64,
}

impl Frame {
    pub fn width(self) -> f64 {
        self.right - self.left
    }

    pub fn height(self) -> f64 {
        self.bottom - self.top
    }

    pub fn x(self) -> f64 {
        (self.left + self.right) / 2.0
    }

    pub fn y(self) -> f64 {
        (self.top + self.bottom) / 2.0
    }

    /// In thousandths of the page's.
    pub fn area(self) -> f64 {
        self.width() * self.height() / 1000.0
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Side {
    Above,
    Below,
    Left,
    Right,
}

/// Blocks are numbered from the top of the page, so that the order of their source cannot show.
pub(super) struct ScaledPage<'a> {
    pub blocks: Vec<&'a Block>,
    /// The number of each of the page's blocks.
    numbers: Vec<u32>,
    pub frames: Vec<Frame>,
    /// The least box that holds all blocks.
    pub content: Frame,
    /// The least box that holds the wide ones.
    pub body: Frame,
    /// The largest block.
    pub main: Frame,
    pub has_text: bool,
    sides: [OnceCell<Vec<Before>>; 4],
    shapes: OnceCell<Vec<Shape>>,
    stretches: OnceCell<Vec<Stretch<'a>>>,
}

/// A piece of a block's text that no word reaches out of.
pub(super) struct Stretch<'a> {
    pub block: u32,
    pub text: &'a str,
    /// If so, it is one word.
    pub is_ascii: bool,
}

impl<'a> ScaledPage<'a> {
    pub fn new(page: &'a Page) -> Self {
        // Tenths are finer than any scan is true, and make the unit of the source vanish. The bound keeps sums finite.
        let scale = |at: f64, side: f64| Rounding::Tenths.of((at / side * 1000.0).clamp(-1e6, 1e6));
        let frame = |block: &Block| {
            let (rect, width, height) = (block.rect(), page.width(), page.height());
            let (left, right) = (scale(rect.x0(), width), scale(rect.x1(), width));
            Frame { left, top: scale(rect.y0(), height), right, bottom: scale(rect.y1(), height) }
        };
        let mut placed: Vec<(Frame, &Block, usize)> =
            page.blocks().iter().enumerate().map(|(at, block)| (frame(block), block, at)).collect();
        placed.sort_unstable_by(|(a, first, _), (b, second, _)| {
            let by_place = [a.top, a.left, a.bottom, a.right].partial_cmp(&[b.top, b.left, b.bottom, b.right]);
            let rest = |block: &'a Block| (block.text(), block.kind(), block.id());
            by_place.filter(|order| order.is_ne()).unwrap_or_else(|| rest(first).cmp(&rest(second)))
        });
        let mut numbers = vec![0; placed.len()];
        (0..).zip(&placed).for_each(|(number, placed)| numbers[placed.2] = number);
        let (frames, blocks): (Vec<Frame>, Vec<&Block>) = placed.into_iter().map(|it| (it.0, it.1)).unzip();
        let union = |a: Frame, b: Frame| Frame {
            left: a.left.min(b.left),
            top: a.top.min(b.top),
            right: a.right.max(b.right),
            bottom: a.bottom.max(b.bottom),
        };
        let content = frames.iter().copied().reduce(union).unwrap_or_default();
        Self {
            content,
            body: frames
                .iter()
                .copied()
                .filter(|it| it.width() > WIDE * content.width())
                .reduce(union)
                .unwrap_or(content),
            main: frames.iter().copied().reduce(|a, b| if b.area() > a.area() { b } else { a }).unwrap_or_default(),
            has_text: blocks.iter().any(|block| !block.text().trim().is_empty()),
            blocks,
            numbers,
            frames,
            sides: Default::default(),
            shapes: OnceCell::new(),
            stretches: OnceCell::new(),
        }
    }

    /// An example whose objects are the blocks.
    pub fn empty_example(&self, name: &str) -> Example {
        let mut example = Example::new(name);
        self.blocks.iter().for_each(|block| _ = example.object(block.id()));
        example
    }

    /// The object that a question is about, if it is about one.
    pub fn object_of(&self, question: Question) -> Option<Object> {
        question.block().map(|block| Object::new(self.numbers[block]))
    }

    /// What the page is called as an object beside its blocks.
    pub fn name_of_page(&self) -> String {
        let mut name = "page".to_owned();
        while self.blocks.iter().any(|block| block.id() == name) {
            name.push('_');
        }
        name
    }

    pub fn side(&self, side: Side) -> &[Before] {
        self.sides[side as usize].get_or_init(|| {
            let extent = |frame: &Frame| {
                let slack = frame.height() * OVERLAP;
                let (top, bottom) = (frame.top + slack, frame.bottom - slack);
                // A rule has no thickness, and still has neighbours.
                let (columns, rows) = ((frame.left, frame.right.max(frame.left + 0.5)), (top, bottom.max(top + 0.5)));
                let (across, starts, past, edge) = match side {
                    Side::Above => (columns, top, bottom, frame.bottom),
                    Side::Below => (columns, -bottom, -top, -frame.top),
                    Side::Left => (rows, frame.x(), frame.x(), frame.right),
                    Side::Right => (rows, -frame.x(), -frame.x(), -frame.left),
                };
                Extent { across, starts, past, edge }
            };
            before(&self.frames.iter().map(extent).collect::<Vec<_>>())
        })
    }

    /// The distance from a block to its nearest neighbour on a side; negative if they overlap.
    pub fn gap(&self, block: usize, side: Side) -> f64 {
        let Some(other) = self.side(side)[block].nearest else { return NO_NEIGHBOUR };
        let (own, other) = (self.frames[block], self.frames[other as usize]);
        match side {
            Side::Above => own.top - other.bottom,
            Side::Below => other.top - own.bottom,
            Side::Left => own.left - other.right,
            Side::Right => other.left - own.right,
        }
    }

    pub fn shapes(&self) -> &[Shape] {
        self.shapes.get_or_init(|| self.blocks.iter().map(|block| Shape::of(block.text())).collect())
    }

    pub fn has_digits(&self, block: usize) -> bool {
        self.shapes()[block].digits > 0
    }

    /// The pieces of text that hold all the words.
    pub fn stretches(&self) -> &[Stretch<'a>] {
        self.stretches.get_or_init(|| {
            let mut all = Vec::with_capacity(self.shapes().iter().map(|shape| shape.words as usize).sum());
            for (block, whole) in (0..).zip(self.blocks.iter().map(|block| block.text())) {
                let is_all_ascii = whole.is_ascii();
                text::stretches(whole, |text| {
                    all.push(Stretch { block, text, is_ascii: is_all_ascii || text.is_ascii() })
                });
            }
            all
        })
    }

    /// A number for each block.
    pub fn each(&self, measure: impl Fn(usize, Frame) -> f64) -> Vec<f64> {
        self.frames.iter().enumerate().map(|(block, &frame)| measure(block, frame)).collect()
    }

    /// Each block's place, from 1, in order of a measure. Equal blocks share the first of their places.
    pub fn ranks(&self, measure: impl Fn(Frame) -> f64) -> Vec<f64> {
        let values = self.each(|_, frame| measure(frame));
        let mut sorted = values.clone();
        sorted.sort_unstable_by(f64::total_cmp);
        values.iter().map(|value| sorted.partition_point(|other| other < value) as f64 + 1.0).collect()
    }
}

/// The middle value, NaN being no value.
pub(super) fn median(values: &[f64]) -> f64 {
    let mut known: Vec<f64> = values.iter().copied().filter(|value| !value.is_nan()).collect();
    let middle = known.len() / 2;
    if known.is_empty() { f64::NAN } else { *known.select_nth_unstable_by(middle, f64::total_cmp).1 }
}

/// Each value as a percentage of the median.
pub(super) fn against_usual(values: Vec<f64>) -> Vec<f64> {
    let usual = median(&values).max(1.0);
    values.into_iter().map(|value| 100.0 * value / usual).collect()
}
