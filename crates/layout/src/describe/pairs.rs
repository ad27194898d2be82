//! The pairs of blocks that may be linked. Each block has only a few, so that time grows in line with a page.

use super::frame::Frame;
use super::nearest::{Near, NearestBlocks, distance};
use super::scaled::{ScaledPage, Side};

/// So many blocks around one are ranked by their distance.
const RANKED: usize = 16;
/// The nearest of them may link to it, whatever their labels.
const NEAREST: u32 = 5;
/// And so many of each label.
const NEAREST_IN_LABEL: u32 = 2;

/// Two blocks, of which the first may link to the second.
#[derive(Clone, Copy, Debug)]
pub(super) struct Candidate {
    pub from: u32,
    pub to: u32,
    pub from_frame: Frame,
    pub to_frame: Frame,
    pub distance: f64,
    /// The place of `from` among the blocks nearest to `to`, from 1.
    pub nearness: u32,
    /// The same among those with its label.
    pub nearness_in_label: u32,
    pub leads_row: bool,
    pub leads_column: bool,
    pub precedes: bool,
    /// The place of `to` among the blocks with its label that are nearest to `from`, of those that it may link to.
    pub choice: u32,
}

/// In order of their blocks.
pub(super) fn candidates(scaled: &ScaledPage) -> Vec<Candidate> {
    let index = NearestBlocks::new(&scaled.frames);
    let [row_leaders, column_leaders] = [Side::Left, Side::Above].map(|side| leaders(scaled, side));
    let mut all = Vec::new();
    for to in 0..scaled.frames.len() {
        let sides = Side::ALL.map(|side| scaled.side(side)[to].nearest);
        let in_line: Vec<u32> = sides.into_iter().chain([row_leaders[to], column_leaders[to]]).flatten().collect();
        let mut around = index.nearest(to, RANKED);
        for &block in &in_line {
            if around.iter().all(|near| near.block != block) {
                around.push(Near { distance: distance(scaled.frames[block as usize], scaled.frames[to]), block });
            }
        }
        around.sort_unstable_by(Near::order);

        let (label, to_frame) = (|near: &Near| scaled.blocks[near.block as usize].label(), scaled.frames[to]);
        let comes_before = |near: &Near| scaled.frames[near.block as usize].comes_before(to_frame);
        for (place, near) in around.iter().enumerate() {
            let nearer_alike = || around[..place].iter().filter(|other| label(other) == label(near));
            let candidate = Candidate {
                from: near.block,
                to: to as u32,
                from_frame: scaled.frames[near.block as usize],
                to_frame,
                distance: near.distance,
                nearness: place as u32 + 1,
                nearness_in_label: nearer_alike().count() as u32 + 1,
                leads_row: row_leaders[to] == Some(near.block),
                leads_column: column_leaders[to] == Some(near.block),
                precedes: comes_before(near) && !nearer_alike().any(comes_before),
                choice: 0,
            };
            let is_near = candidate.nearness <= NEAREST || candidate.nearness_in_label <= NEAREST_IN_LABEL;
            all.extend((is_near || candidate.precedes || in_line.contains(&near.block)).then_some(candidate));
        }
    }
    rank_choices(&mut all, scaled);
    all.sort_unstable_by_key(|candidate| (candidate.from, candidate.to));
    all
}

/// Gives each candidate its `choice`, and leaves them in another order.
fn rank_choices(all: &mut [Candidate], scaled: &ScaledPage) {
    let contest = |it: &Candidate| (it.from, scaled.blocks[it.to as usize].label());
    let nearer = |a: &Candidate, b: &Candidate| a.distance.total_cmp(&b.distance).then(a.to.cmp(&b.to));
    all.sort_unstable_by(|a, b| contest(a).cmp(&contest(b)).then_with(|| nearer(a, b)));
    for rivals in all.chunk_by_mut(|a, b| contest(a) == contest(b)) {
        (1..).zip(rivals).for_each(|(place, candidate)| candidate.choice = place);
    }
}

/// For each block, the first with another label on the way from neighbour to neighbour: the head of a table's row or
/// column, seen from a cell.
fn leaders(scaled: &ScaledPage, side: Side) -> Vec<Option<u32>> {
    let centre = |block: &usize| if side == Side::Left { scaled.frames[*block].x() } else { scaled.frames[*block].y() };
    let mut outermost_first: Vec<usize> = (0..scaled.frames.len()).collect();
    outermost_first.sort_by(|a, b| centre(a).total_cmp(&centre(b)));
    let mut leaders = vec![None; scaled.frames.len()];
    for block in outermost_first {
        leaders[block] = scaled.side(side)[block].nearest.and_then(|next| {
            let is_alike = scaled.blocks[next as usize].label() == scaled.blocks[block].label();
            if is_alike { leaders[next as usize] } else { Some(next) }
        });
    }
    leaders
}
