//! The order in which a page's blocks are read.
//!
//! The page is turned so that it reads from left to right. What is not part of the running text is lifted out, to go
//! before it, after it or next to a neighbour. The rest is cut into sections and columns.

mod conventions;
mod cut;
mod direction;
mod frame;
mod learn;
mod neighbours;
mod sections;
mod split;
mod zones;

pub use conventions::Conventions;
pub(crate) use direction::Direction;
pub(crate) use frame::{Frame, Span, quantile};

use crate::Role;
use crate::role::{PageRoles, Roles};
use conventions::{Columns, Place};
use cut::Cutter;
use indubi_layout::{Block, Kind, Page};
use std::cmp::Ordering;

/// A block that is being put in order.
#[derive(Clone, Copy, Debug)]
struct Item {
    /// Its position among the page's blocks.
    block: usize,
    frame: Frame,
    role: Role,
    place: Place,
}

impl Item {
    /// The least frame that holds them all.
    fn bounds<'a>(items: impl IntoIterator<Item = &'a Self>) -> Option<Frame> {
        Frame::around(items.into_iter().map(|item| item.frame))
    }
}

impl Conventions {
    /// The positions of all the page's blocks, in the order in which they are read.
    ///
    /// The page's own order is kept. A block outside it follows the block that it would follow by the layout.
    pub fn order(&self, page: &Page) -> Vec<usize> {
        order(page, self, &Roles::default().of_page(page))
    }
}

pub(crate) fn order(page: &Page, conventions: &Conventions, roles: &PageRoles<'_>) -> Vec<usize> {
    let (mut found, blocks) = (find(page, conventions, roles), page.blocks());
    let (mut places, mut last_place) = (vec![None; blocks.len()], None);
    for &at in &found {
        last_place = blocks[at].order().or(last_place);
        places[at] = last_place;
    }
    // The sort is stable, so a block without a place stays behind the one whose place it took.
    found.sort_by_key(|&at| places[at]);
    found
}

/// The order by layout and labels alone. Rules come last.
fn find(page: &Page, conventions: &Conventions, roles: &PageRoles<'_>) -> Vec<usize> {
    let (blocks, direction) = (page.blocks(), Direction::of(page, conventions.direction));
    let item = |(at, block): (usize, &Block)| {
        let role = roles.of(block);
        let place = conventions.places.get(group_of(block)).copied().unwrap_or(Place::usual_for(role));
        Item { block: at, frame: direction.frame(block.rect()), role, place }
    };
    let mut items: Vec<Item> = blocks.iter().enumerate().map(item).collect();
    // All that follows is stable, and so depends on the blocks' content alone.
    items.sort_by(|a, b| by_content(&blocks[a.block], &blocks[b.block]));
    let (rules, items): (Vec<Item>, Vec<Item>) = items.into_iter().partition(|it| is_rule(&blocks[it.block]));

    let cutter = Cutter::new(&items, &rules, conventions.columns);
    let may_be_spread =
        page.width() > page.height() && !direction.is_vertical() && conventions.columns != Columns::Never;
    let leaves = if may_be_spread { cut::leaves_of_spread(items) } else { vec![items] };
    let ordered = leaves.into_iter().flat_map(|leaf| zones::order(leaf, &cutter));
    ordered.chain(rules.iter().map(|rule| rule.block)).collect()
}

/// Whether a block is a printed line, which parts the text and has none.
pub(crate) fn is_rule(block: &Block) -> bool {
    matches!(block.kind(), Kind::HorLine | Kind::VerLine) && block.text().is_empty()
}

/// The name under which a block's place is set: its label, or else its kind.
fn group_of(block: &Block) -> &str {
    block.label().name().unwrap_or(if block.kind() == Kind::Text { "unlabelled" } else { block.kind().name() })
}

fn by_content(a: &Block, b: &Block) -> Ordering {
    let corners = |block: &Block| [block.rect().y0(), block.rect().x0(), block.rect().y1(), block.rect().x1()];
    let by_box = corners(a).partial_cmp(&corners(b)).unwrap_or(Ordering::Equal);
    by_box.then_with(|| (a.text(), a.label(), a.kind()).cmp(&(b.text(), b.label(), b.kind())))
}
