//! A page measured in thousandths of its width and height, with what several descriptors share worked out once.

use super::frame::Frame;
use super::neighbours::{Before, Extent, before};
use super::text::{self, Shape};
use crate::document::{Standing, Surroundings};
use crate::{Block, Page};
use std::cell::OnceCell;

/// The gap to a neighbour that is not there.
const NO_NEIGHBOUR: f64 = 1000.0;
/// Boxes that overlap by up to this share of their heights still lie one above the other, as tight lines do.
const OVERLAP: f64 = 0.18;
/// A block that spans this share of the content is of the body. Page numbers and marginal notes are narrower.
const WIDE: f64 = 0.3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Side {
    Above,
    Below,
    Left,
    Right,
}

impl Side {
    pub const ALL: [Self; 4] = [Self::Above, Self::Below, Self::Left, Self::Right];
}

/// A page's blocks, or its lines. They are numbered from the top, so that the order of their source cannot show.
pub(super) struct ScaledPage<'a> {
    pub page: &'a Page,
    pub blocks: Vec<&'a Block>,
    /// The position of each among the page's blocks or lines.
    pub positions: Vec<usize>,
    /// The other way round.
    pub numbers: Vec<u32>,
    pub frames: Vec<Frame>,
    /// Empty for blocks.
    pub holders: Vec<Holder>,
    /// The least box that holds all blocks.
    pub content: Frame,
    /// The least box that holds the wide ones.
    pub body: Frame,
    /// The largest block.
    pub main: Frame,
    pub has_text: bool,
    sides: [OnceCell<Vec<Before>>; 4],
    shapes: OnceCell<Vec<Shape>>,
    standings: OnceCell<Vec<Standing>>,
    stretches: OnceCell<Vec<Stretch<'a>>>,
}

/// The block that a line is in.
#[derive(Clone, Copy)]
pub(super) struct Holder {
    pub number: u32,
    pub frame: Frame,
    /// How many of its lines come before that one, and how many after.
    pub before: usize,
    pub after: usize,
}

/// A block or a line on its way to a number.
struct Placed<'a> {
    frame: Frame,
    block: &'a Block,
    position: usize,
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
        Self::of(page, page.blocks().iter())
    }

    /// How each block compares with the pages near its own.
    pub fn standings(&self) -> &[Standing] {
        let in_order = |all: &Surroundings| self.positions.iter().map(|&at| all.standings[at]).collect();
        let alone = || in_order(&Surroundings::of_loose(self.page));
        self.standings.get_or_init(|| self.page.surroundings().map_or_else(alone, in_order))
    }

    /// The same where the page has a document, and else nothing, which takes no work.
    pub fn known_standing(&self, block: usize) -> Standing {
        self.page.surroundings().map(|all| all.standings[self.positions[block]]).unwrap_or_default()
    }

    /// The lines of these blocks.
    pub fn lines(&self) -> Self {
        let mut holders = Vec::new();
        for (block, &number) in self.page.blocks().iter().zip(&self.numbers) {
            let (frame, count) = (self.frames[number as usize], block.lines().len());
            holders.extend((0..count).map(|before| Holder { number, frame, before, after: count - 1 - before }));
        }
        let lines = Self::of(self.page, self.page.lines());
        Self { holders: lines.positions.iter().map(|&at| holders[at]).collect(), ..lines }
    }

    fn of(page: &'a Page, blocks: impl Iterator<Item = &'a Block>) -> Self {
        let place = |(position, block)| Placed { frame: Frame::of(block, page), block, position };
        let mut placed: Vec<Placed> = blocks.enumerate().map(place).collect();
        placed.sort_unstable_by(|a, b| {
            let edges = |it: &Placed| [it.frame.top, it.frame.left, it.frame.bottom, it.frame.right];
            let rest = |it: &Placed<'a>| (it.block.text(), it.block.kind(), it.block.id());
            edges(a).partial_cmp(&edges(b)).filter(|order| order.is_ne()).unwrap_or_else(|| rest(a).cmp(&rest(b)))
        });
        let mut numbers = vec![0; placed.len()];
        (0..).zip(&placed).for_each(|(number, placed)| numbers[placed.position] = number);
        let frames: Vec<Frame> = placed.iter().map(|it| it.frame).collect();
        let content = frames.iter().copied().reduce(Frame::union).unwrap_or_default();
        let wide = frames.iter().copied().filter(|it| it.width() > WIDE * content.width());
        Self {
            page,
            content,
            body: wide.reduce(Frame::union).unwrap_or(content),
            main: frames.iter().copied().reduce(|a, b| if b.area() > a.area() { b } else { a }).unwrap_or_default(),
            has_text: placed.iter().any(|it| !it.block.text().trim().is_empty()),
            blocks: placed.iter().map(|it| it.block).collect(),
            positions: placed.iter().map(|it| it.position).collect(),
            numbers,
            frames,
            standings: OnceCell::new(),
            holders: Vec::new(),
            sides: Default::default(),
            shapes: OnceCell::new(),
            stretches: OnceCell::new(),
        }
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
