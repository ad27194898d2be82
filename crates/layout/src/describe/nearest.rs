//! The blocks nearest to one, found in a tree of bounding boxes.

use super::frame::Frame;
use std::cmp::Ordering;
use std::ops::Range;

/// Text runs across, so the eye takes a long step along a line for a short one to the next.
const STEP_ACROSS: f64 = 1.0 / 3.0;
/// So few blocks are sooner measured than split.
const LEAF: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Near {
    pub distance: f64,
    pub block: u32,
}

pub(super) struct NearestBlocks<'a> {
    frames: &'a [Frame],
    /// The blocks, with those of each node together.
    blocks: Vec<u32>,
    /// The root comes last.
    nodes: Vec<Node>,
}

struct Node {
    bounds: Frame,
    /// The least number among its blocks, by which ties are broken.
    least: u32,
    blocks: Range<usize>,
    children: Option<[usize; 2]>,
}

/// Between the edges of two boxes; 0 if they touch.
pub(super) fn distance(a: Frame, b: Frame) -> f64 {
    let across = (a.left - b.right).max(b.left - a.right).max(0.0) * STEP_ACROSS;
    let down = (a.top - b.bottom).max(b.top - a.bottom).max(0.0);
    (across * across + down * down).sqrt()
}

impl Near {
    pub fn order(&self, other: &Self) -> Ordering {
        self.distance.total_cmp(&other.distance).then(self.block.cmp(&other.block))
    }
}

impl<'a> NearestBlocks<'a> {
    pub fn new(frames: &'a [Frame]) -> Self {
        let mut tree = Self { frames, blocks: (0..frames.len() as u32).collect(), nodes: Vec::new() };
        tree.add_node(0..frames.len());
        tree
    }

    /// Halves the blocks along the longer side of their bounds, so the tree's depth is their logarithm.
    fn add_node(&mut self, range: Range<usize>) -> usize {
        let (frames, blocks) = (self.frames, &mut self.blocks[range.clone()]);
        let bounds = blocks.iter().map(|&block| frames[block as usize]).reduce(Frame::union).unwrap_or_default();
        let least = blocks.iter().copied().min().unwrap_or_default();
        let mut children = None;
        if blocks.len() > LEAF {
            let along = if bounds.width() * STEP_ACROSS > bounds.height() { Frame::x } else { Frame::y };
            let by_centre =
                |a: &u32, b: &u32| along(frames[*a as usize]).total_cmp(&along(frames[*b as usize])).then(a.cmp(b));
            blocks.select_nth_unstable_by(range.len() / 2, by_centre);
            let middle = range.start + range.len() / 2;
            children = Some([self.add_node(range.start..middle), self.add_node(middle..range.end)]);
        }
        self.nodes.push(Node { bounds, least, blocks: range, children });
        self.nodes.len() - 1
    }

    /// Up to so many other blocks, the nearest first.
    pub fn nearest(&self, own: usize, count: usize) -> Vec<Near> {
        let (frame, mut found) = (self.frames[own], Vec::<Near>::with_capacity(count + 1));
        let at_best = |node: &Node| Near { distance: distance(node.bounds, frame), block: node.least };
        let mut waiting = vec![self.nodes.len() - 1];
        while let Some(node) = waiting.pop().map(|at| &self.nodes[at]) {
            if found.get(count - 1).is_some_and(|last| last.order(&at_best(node)).is_lt()) {
                continue;
            }
            if let Some([a, b]) = node.children {
                let is_nearer = at_best(&self.nodes[a]).order(&at_best(&self.nodes[b])).is_lt();
                waiting.extend(if is_nearer { [b, a] } else { [a, b] });
                continue;
            }
            for &block in self.blocks[node.blocks.clone()].iter().filter(|&&block| block as usize != own) {
                let near = Near { distance: distance(self.frames[block as usize], frame), block };
                found.insert(found.partition_point(|other| other.order(&near).is_lt()), near);
                found.truncate(count);
            }
        }
        found
    }
}

#[cfg(test)]
mod tests {
    use super::{Frame, Near, NearestBlocks, distance};
    use rand::{RngExt, SeedableRng};

    #[test]
    fn the_tree_agrees_with_measuring_every_pair() {
        let mut random = rand_chacha::ChaCha8Rng::seed_from_u64(1);
        for count in 1..90 {
            // A coarse grid, for many ties.
            let mut frame = || {
                let [left, top, width, height] = [30, 12, 6, 2].map(|most| f64::from(random.random_range(0..most)));
                Frame { left, top, right: left + width, bottom: top + height }
            };
            let frames: Vec<Frame> = (0..count).map(|_| frame()).collect();
            let tree = NearestBlocks::new(&frames);
            for own in 0..count {
                let near = |block: usize| Near { distance: distance(frames[block], frames[own]), block: block as u32 };
                let mut all: Vec<Near> = (0..count).filter(|&block| block != own).map(near).collect();
                all.sort_by(Near::order);
                all.truncate(7);
                assert_eq!(tree.nearest(own, 7), all);
            }
        }
    }
}
