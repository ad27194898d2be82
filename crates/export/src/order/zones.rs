//! Lifts out of the running text what is read before it, after it, or with a neighbour.

use super::conventions::Place;
use super::cut::Cutter;
use super::neighbours::Neighbours;
use super::{Frame, Item};
use crate::Role;
use hashbrown::HashMap;

/// The parts of a page, in the order in which they are read.
#[derive(Default)]
struct Zones {
    first: Vec<Item>,
    head: Vec<Item>,
    text: Vec<Item>,
    after_text: Vec<Item>,
    notes: Vec<Item>,
    foot: Vec<Item>,
    last: Vec<Item>,
    /// By the position on the page of the block that they go with.
    companions: HashMap<usize, Companions>,
}

/// The blocks that are read just before and after another.
#[derive(Default)]
struct Companions {
    before: Vec<Item>,
    after: Vec<Item>,
}

/// The positions of the blocks of one leaf, in order.
pub(super) fn order(items: Vec<Item>, cutter: &Cutter) -> Vec<usize> {
    let Zones { first, head, text, after_text, notes, foot, last, mut companions } = Zones::of(items, cutter.line);
    let by_rows = |items| cutter.by_rows(items);
    let by_columns = |items| cutter.by_columns(items);
    let zones = [
        by_rows(first),
        by_rows(head),
        by_columns(text),
        by_columns(after_text),
        by_columns(notes),
        by_rows(foot),
        by_rows(last),
    ];
    // A block comes off the stack twice: to give way to its companions, and then for itself.
    let mut stack: Vec<Item> = zones.into_iter().flatten().rev().collect();
    let mut order = Vec::new();
    while let Some(item) = stack.pop() {
        match companions.remove(&item.block) {
            Some(Companions { before, after }) => {
                stack.extend(by_columns(before).into_iter().chain([item]).chain(by_columns(after)).rev());
            }
            None => order.push(item.block),
        }
    }
    order
}

impl Zones {
    fn of(items: Vec<Item>, line: f64) -> Self {
        let mut zones = Self::default();
        let (text, others): (Vec<Item>, Vec<Item>) = items.into_iter().partition(|it| it.place == Place::InText);
        let neighbours = Neighbours::new(&text);
        let edges = Edges::of(&text);
        let mut standing = Vec::new();
        for item in others {
            match item.place {
                Place::First => zones.first.push(item),
                Place::Edge if edges.is_above(item.frame) => zones.head.push(item),
                Place::Edge if edges.is_below(item.frame) => zones.foot.push(item),
                Place::Foot if !neighbours.has_any_under(item.frame) => zones.notes.push(item),
                Place::AfterText => zones.after_text.push(item),
                Place::Last => zones.last.push(item),
                Place::Beside | Place::BeforeNeighbour | Place::AfterNeighbour => {
                    match neighbours.beside(item.frame, line) {
                        Some(at) => zones.attach(item, &text[at], precedes(item, &text[at])),
                        None => standing.push(item),
                    }
                }
                Place::Edge | Place::Foot | Place::InText => standing.push(item),
            }
        }
        // A block within another would close every gutter and gap around it.
        for &item in text.iter().chain(&standing) {
            match neighbours.host_of(item.frame).map(|at| &text[at]) {
                Some(host) => zones.attach(item, host, opens(item, host)),
                None => zones.text.push(item),
            }
        }
        zones
    }

    fn attach(&mut self, item: Item, host: &Item, goes_before: bool) {
        let companions = self.companions.entry(host.block).or_default();
        if goes_before { companions.before.push(item) } else { companions.after.push(item) }
    }
}

/// Whether a block is read before the neighbour that its place ties it to.
fn precedes(item: Item, neighbour: &Item) -> bool {
    let stands_before = item.frame.x.middle() < neighbour.frame.x.middle();
    item.place == Place::BeforeNeighbour || item.place == Place::Beside && stands_before
}

/// Whether a block within another is read before it, as an initial or a number in its corner is.
fn opens(item: Item, host: &Item) -> bool {
    host.role != Role::Figure && item.frame.y.middle() < host.frame.y.middle()
}

/// How far up and down a block must be to have none of the text wholly above it, or below it.
struct Edges {
    top: f64,
    bottom: f64,
    middle: f64,
}

impl Edges {
    fn of(text: &[Item]) -> Self {
        let spans = || text.iter().filter(|it| it.role != Role::Figure).map(|it| it.frame.y);
        Self {
            top: spans().map(|it| it.end).fold(f64::INFINITY, f64::min),
            bottom: spans().map(|it| it.start).fold(f64::NEG_INFINITY, f64::max),
            middle: Item::bounds(text).map_or(f64::INFINITY, |all| all.y.middle()),
        }
    }

    fn is_above(&self, frame: Frame) -> bool {
        frame.y.middle() < self.top.min(self.middle)
    }

    fn is_below(&self, frame: Frame) -> bool {
        frame.y.middle() > self.bottom.max(self.middle)
    }
}
