//! What a page has beside its blocks' labels: lines, links and a reading order.

use crate::{Block, Label, Page, Revision};
use hashbrown::HashMap;

/// A link from one block to another, by their positions on the page.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Link {
    from: usize,
    to: usize,
}

impl Link {
    /// The link from a question to its answer, say.
    pub fn new(from: usize, to: usize) -> Self {
        Self { from, to }
    }

    /// The block that it starts at.
    pub fn from(self) -> usize {
        self.from
    }

    /// The block that it leads to.
    pub fn to(self) -> usize {
        self.to
    }
}

impl Page {
    /// The lines of all its blocks, block by block.
    pub fn lines(&self) -> impl Iterator<Item = &Block> {
        self.blocks().iter().flat_map(Block::lines)
    }

    /// Whether its lines without a label are counter-examples: some line has one, or a person has
    /// [judged them](Revision::LineLabels).
    pub fn has_line_labels(&self) -> bool {
        self.is_answered(self.lines(), Revision::LineLabels)
    }

    /// Replaces each line's label by what `label` makes of the line and its position among [`lines`](Self::lines).
    pub fn with_line_labels(mut self, mut label: impl FnMut(usize, &Block) -> Label) -> Self {
        for (index, line) in self.blocks_mut().iter_mut().flat_map(Block::lines_mut).enumerate() {
            line.set_label(label(index, line));
        }
        self
    }

    /// The page with each block that has lines replaced by them. A line keeps its own label, and takes its block's kind.
    /// Links and reading order are kept only among the blocks without lines.
    pub fn lines_as_blocks(self) -> Self {
        let flatten = |block: &Block| match block.lines() {
            [] => vec![block.clone()],
            lines => lines.iter().map(|line| line.clone().with_kind(block.kind())).collect(),
        };
        let blocks = self.blocks().iter().flat_map(flatten).collect();
        self.with_blocks(blocks)
    }

    /// Its links, in order. One that names no block of the page is none.
    pub fn links(&self) -> Vec<Link> {
        if !self.has_links() {
            return Vec::new();
        }
        let positions: HashMap<&str, usize> = self.blocks().iter().map(Block::id).zip(0..).collect();
        let mut links = Vec::new();
        for (from, block) in self.blocks().iter().enumerate() {
            links.extend(block.links().iter().filter_map(|id| Some(Link::new(from, *positions.get(&**id)?))));
        }
        links.sort_unstable();
        links.dedup();
        links
    }

    /// Whether any block has a link, which makes all other links known to be absent.
    pub fn has_links(&self) -> bool {
        self.blocks().iter().any(|block| !block.links().is_empty())
    }

    /// Whether the links that it lacks are known to be absent: it has some, or a person has
    /// [judged them](Revision::Links).
    pub fn has_judged_links(&self) -> bool {
        self.has_links() || self.has_revision(Revision::Links)
    }

    /// The page with nothing known of its links.
    pub fn without_links(self) -> Self {
        self.with_links([]).without_revision(Revision::Links)
    }

    /// Replaces all its links. One that reaches past its blocks is left out.
    pub fn with_links(mut self, links: impl IntoIterator<Item = Link>) -> Self {
        let mut targets = vec![Vec::new(); self.blocks().len()];
        for link in links {
            if let (Some(ids), Some(to)) = (targets.get_mut(link.from), self.blocks().get(link.to)) {
                ids.push(to.id().to_owned());
            }
        }
        self.blocks_mut().iter_mut().zip(targets).for_each(|(block, ids)| block.set_links(ids));
        self
    }

    /// The positions of the blocks that have a place in the reading order, in that order; empty if it has none.
    pub fn reading_order(&self) -> Vec<usize> {
        let blocks = self.blocks();
        let mut order: Vec<usize> = (0..blocks.len()).filter(|&at| blocks[at].order().is_some()).collect();
        order.sort_by_key(|&at| blocks[at].order());
        order
    }

    /// Replaces its reading order by that of the blocks at these positions. The others are outside it.
    pub fn with_reading_order(mut self, order: impl IntoIterator<Item = usize>) -> Self {
        self.blocks_mut().iter_mut().for_each(|block| block.set_order(None));
        for (place, at) in (1..).zip(order) {
            self.blocks_mut().get_mut(at).into_iter().for_each(|block| block.set_order(Some(place)));
        }
        self
    }
}
