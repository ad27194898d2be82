//! Copies of a page that differ from it as another scan of a like page might.

use super::frame::Frame;
use super::scaled::ScaledPage;
use crate::{Block, Page, Rect};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

/// How far the content moves, and how far each block does, in thousandths of the page.
const SHIFT: f64 = 50.0;
const NUDGE: f64 = 3.0;
/// The share by which the content is scaled, and by which each edge of a block moves in or out.
const ZOOM: f64 = 0.1;
const GROWTH: f64 = 0.2;
/// A side that is longer grows only as one of this length does.
const LONG: f64 = 150.0;
const LEFT_OUT: f64 = 0.05;
/// A text of so many words grows and shrinks with its box.
const RUNNING_TEXT: usize = 4;

/// How the content is scaled about the page's middle and moved, along one side.
#[derive(Clone, Copy)]
struct Zoom {
    scale: f64,
    shift: f64,
}

impl Zoom {
    fn of(self, at: f64) -> f64 {
        (at - 500.0) * self.scale + 500.0 + self.shift
    }
}

/// How many [variants](Page::variants) of each page to learn from: few labelled blocks need many, and many need none.
pub fn variants_wanted<'a>(pages: impl IntoIterator<Item = &'a Page>) -> usize {
    let blocks: usize = pages.into_iter().filter(|page| page.is_labelled()).map(|page| page.blocks().len()).sum();
    ((70.0 / (blocks as f64).sqrt()) as usize).min(8)
}

impl Page {
    /// Copies with the content moved and scaled, each block nudged and resized with its text, and now and then one
    /// left out. They depend on its blocks alone, whatever their order and unit.
    pub fn variants(&self, count: usize) -> Vec<Self> {
        let scaled = ScaledPage::new(self);
        let seed = scaled.frames.iter().fold(0_u64, |seed, frame| seed.rotate_left(11) ^ (frame.area() * 100.0) as u64);
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        let mut draw = |reach: f64| reach * (2.0 * random.random::<f64>() - 1.0);
        let variant = |_| {
            let [across, down] = [(); 2].map(|()| Zoom { scale: 1.0 + draw(ZOOM), shift: draw(SHIFT) });
            let (mut blocks, mut standings) = (Vec::with_capacity(scaled.blocks.len()), Vec::new());
            for (number, (&block, frame)) in scaled.blocks.iter().zip(&scaled.frames).enumerate() {
                let mut moved = |from: f64, to: f64, zoom: Zoom| {
                    let (nudge, growth) = (draw(NUDGE), draw(GROWTH) * (to - from).min(LONG));
                    [from - growth, to + growth].map(|at| zoom.of(at) + nudge)
                };
                let ([x0, x1], [y0, y1]) =
                    (moved(frame.left, frame.right, across), moved(frame.top, frame.bottom, down));
                let is_kept = draw(0.5) + 0.5 >= LEFT_OUT;
                if let Some(rect) = Rect::new(x0, y0, x1, y1).ok().filter(|_| is_kept) {
                    let growth =
                        rect.width() * rect.height() / (frame.width() * across.scale * frame.height() * down.scale);
                    let lines = block.lines().iter().filter_map(|line| carried(line, self, across, down));
                    blocks.push(refilled(block.clone().with_rect(rect).with_lines(lines.collect()), growth));
                    standings.push(scaled.known_standing(number));
                }
            }
            Self::new(self.name(), Some((1000.0, 1000.0)), blocks)
                .ok()
                .map(|page| page.with_class(self.class().clone()).in_place_of(self, standings))
        };
        (0..count).filter_map(variant).collect()
    }
}

/// A line of this page as it moves with the content.
fn carried(line: &Block, page: &Page, across: Zoom, down: Zoom) -> Option<Block> {
    let Frame { left, top, right, bottom } = Frame::of(line, page);
    let rect = Rect::new(across.of(left), down.of(top), across.of(right), down.of(bottom));
    Some(line.clone().with_rect(rect.ok()?))
}

/// With its words cut short or repeated, so that its letters keep their size. It still starts and ends the same way.
fn refilled(block: Block, growth: f64) -> Block {
    let words: Vec<&str> = block.text().split_whitespace().collect();
    match words.split_last() {
        Some((last, others)) if words.len() >= RUNNING_TEXT && growth.is_finite() => {
            let count = ((words.len() as f64 * growth.min(2.0)).round() as usize).max(2);
            let text = others.iter().cycle().take(count - 1).chain([last]).copied().collect::<Vec<_>>().join(" ");
            block.with_text(text)
        }
        _ => block,
    }
}
