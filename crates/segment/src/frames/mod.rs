//! Words into lines, lines into stacks, and stacks into frames.
//!
//! Every length here is a multiple of the height of the words at hand or of their line pitch.

mod lines;
mod paragraphs;
mod rows;
mod stacks;
pub(crate) mod with_lines;

use crate::geometry::{Index, down, grown, hull};
use crate::sets::Sets;
use crate::stats::{mode, quantile, weighted_median};
use indubi_layout::{Block, Kind, Rect};
use lines::Line;
use rows::Row;
use std::cmp::Ordering;
use std::collections::HashSet;

/// Groups words or lines into frames, such as paragraphs, headings and page numbers, by closeness and alignment.
///
/// The blocks may come in any unit and any order. A frame has their text in reading order, and the font size, weight
/// and label of most of that text. Blocks other than text pass through, and rules keep the text on their two sides
/// apart. The result runs from the top of the page down. Frames get the ids `b1`, `b2` and so on, as do other blocks
/// whose id is empty or taken.
pub fn frames(lines: Vec<Block>) -> Vec<Block> {
    let (mut words, mut blocks): (Vec<_>, Vec<_>) = lines.into_iter().partition(|block| block.kind() == Kind::Text);
    words.sort_by(page_order);
    blocks.sort_by(page_order);
    let frames = group(&words, &blocks);
    blocks.extend(frames.iter().filter_map(|frame| {
        let words: Vec<&Block> = frame.iter().map(|&at| &words[at]).collect();
        merged(&words)
    }));
    named(blocks)
}

/// The frames that `words` form among the `others`: each as positions in `words`, in reading order.
pub(crate) fn group(words: &[Block], others: &[Block]) -> Vec<Vec<usize>> {
    let lines = lines::lines(words, &Rules::new(others, Kind::VerLine));
    let frames = absorbed(paragraphs::paragraphs(stacked(&lines, others)));
    frames.iter().map(|frame| rows::rows(frame).iter().flat_map(Row::words).collect()).collect()
}

/// Lines of one column, in one type and at one pitch.
#[derive(Clone, Debug)]
pub struct Stack {
    rows: Vec<Vec<usize>>,
}

impl Stack {
    /// Its rows from the top, each as the positions of its words.
    pub fn rows(&self) -> impl Iterator<Item = &[usize]> + Clone {
        self.rows.iter().map(Vec::as_slice)
    }
}

/// The first half of [`frames`], for a caller that knows better where paragraphs begin. Each of the `words` is in one
/// stack, and `rules` keep the text on their two sides apart.
pub fn stacks(words: &[Block], rules: &[Block]) -> Vec<Stack> {
    let lines = lines::lines(words, &Rules::new(rules, Kind::VerLine));
    let stack =
        |lines: &Vec<&Line>| Stack { rows: rows::rows(lines).iter().map(|row| row.words().collect()).collect() };
    stacked(&lines, rules).iter().map(stack).collect()
}

fn stacked<'a>(lines: &'a [Line], rules: &[Block]) -> Vec<Vec<&'a Line>> {
    absorbed(stacks::stacks(lines, &Rules::new(rules, Kind::HorLine)))
}

/// The rules of one direction.
struct Rules {
    rects: Vec<Rect>,
    index: Index,
}

impl Rules {
    fn new(blocks: &[Block], kind: Kind) -> Self {
        let rects: Vec<Rect> = blocks.iter().filter(|block| block.kind() == kind).map(Block::rect).collect();
        Self { index: Index::new(rects.iter().copied()), rects }
    }

    fn near(&self, window: [f64; 4]) -> impl Iterator<Item = &Rect> {
        self.index.near(window).map(|at| &self.rects[at])
    }
}

/// Moves each frame that lies within a larger one into it: the far part of a gappy line, a raised letter, a stray mark.
fn absorbed(frames: Vec<Vec<&Line>>) -> Vec<Vec<&Line>> {
    let rects: Vec<Rect> = frames.iter().filter_map(|frame| hull(frame.iter().map(|line| line.rect))).collect();
    // One long verse must not draw in the line numbers beside the others.
    let usual = |edge: fn(&Rect) -> f64, share| -> Vec<f64> {
        frames.iter().filter_map(|frame| quantile(frame.iter().map(|line| edge(&line.rect)), share)).collect()
    };
    let (starts, ends) = (usual(Rect::x0, 0.04), usual(Rect::x1, 0.85));
    let index = Index::new(rects.iter().copied());
    let mut sets = Sets::new(frames.len());
    for (guest, rect) in rects.iter().enumerate() {
        let size = frames[guest][0].size;
        let holds = |host: usize| {
            (starts[host] <= rect.x1() && rect.x0() <= ends[host])
                && down(rect, &rects[host]) >= 0.0
                && rect.overlap(&rects[host]) >= 0.6 * rect.area()
        };
        // The numbers of a list hang just left of it, one below another. Line numbers are further apart.
        let marks = |host: usize| {
            (rect.width() < 3.0 * size && rect.height() > 2.0 * size && frames[guest].len() > 1)
                && rect.x1() <= rects[host].x0()
                && down(rect, &rects[host]) >= 0.8 * rect.height()
        };
        let is_larger = |host: usize| (rects[host].area(), host) > (rect.area(), guest);
        let hosts =
            index.near(grown(rect, 1.5 * size, 0.0)).filter(|&host| is_larger(host) && (holds(host) || marks(host)));
        if let Some(host) = hosts.min_by(|&a, &b| rects[a].area().total_cmp(&rects[b].area())) {
            sets.join(guest, host);
        }
    }
    sets.deal(frames).into_iter().map(|parts| parts.concat()).collect()
}

/// What a word counts for among others.
fn weight(word: &Block) -> f64 {
    word.text().chars().count().max(1) as f64
}

fn font_size<'a>(words: impl Iterator<Item = &'a Block>) -> Option<f64> {
    weighted_median(words.filter_map(|word| Some((word.font_size()?, weight(word)))))
}

/// One block for the words of a frame.
fn merged(words: &[&Block]) -> Option<Block> {
    let text: Vec<&str> = words.iter().flat_map(|word| word.text().split_whitespace()).collect();
    let (label, _) = mode(words.iter().map(|word| (word.label(), weight(word))))?;
    let mut frame = Block::new("", hull(words.iter().map(|word| word.rect()))?);
    if let Some(points) = font_size(words.iter().copied()) {
        frame = frame.with_font_size(points);
    }
    if let Some((bold, _)) = mode(words.iter().filter_map(|word| Some((word.bold()?, weight(word))))) {
        frame = frame.with_bold(bold);
    }
    Some(frame.with_text(text.join(" ")).with_label(label.clone()))
}

/// From the top down, with ties broken so that the order of the input never shows.
fn page_order(a: &Block, b: &Block) -> Ordering {
    let numbers = |block: &Block| {
        let rect = block.rect();
        [rect.y0(), rect.x0(), rect.y1(), rect.x1(), block.font_size().unwrap_or(0.0)]
    };
    let by_place = numbers(a).partial_cmp(&numbers(b)).unwrap_or(Ordering::Equal);
    by_place.then_with(|| {
        (a.text(), a.kind(), a.bold(), a.label(), a.id()).cmp(&(b.text(), b.kind(), b.bold(), b.label(), b.id()))
    })
}

/// Puts the blocks in order and gives an id to each that has none of its own.
pub(crate) fn named(mut blocks: Vec<Block>) -> Vec<Block> {
    blocks.sort_by(page_order);
    let mut taken = HashSet::from([String::new()]);
    let keeps: Vec<bool> = blocks.iter().map(|block| taken.insert(block.id().to_owned())).collect();
    let mut free = (1..).map(|number| format!("b{number}")).filter(|id| !taken.contains(id));
    let name = |(block, keeps)| if keeps { block } else { renamed(&block, free.next().unwrap_or_default()) };
    blocks.into_iter().zip(keeps).map(name).collect()
}

fn renamed(block: &Block, id: String) -> Block {
    let mut copy = Block::new(id, block.rect()).with_kind(block.kind()).with_text(block.text());
    copy = copy.with_label(block.label().clone()).with_font_size(block.font_size().unwrap_or(0.0));
    if let Some(bold) = block.bold() {
        copy = copy.with_bold(bold);
    }
    block.extras().fold(copy, |copy, (name, value)| copy.with_extra(name.into(), value))
}
