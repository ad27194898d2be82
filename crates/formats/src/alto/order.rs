//! The reading order of a page's blocks.

use crate::xml::{Element, child};
use hashbrown::{HashMap, HashSet};
use std::iter::successors;
use std::ops::Range;

/// The file's `ReadingOrder`, which is about all its pages: the place at which each id is first named.
pub(super) struct Listed<'a>(HashMap<&'a str, usize>);

impl<'a> Listed<'a> {
    /// The members of an unordered group come as they are listed.
    pub fn new(root: impl Element<'a>) -> Self {
        let mut listed = Self(HashMap::new());
        child(root, "ReadingOrder").into_iter().for_each(|order| listed.add(order));
        listed
    }

    fn add(&mut self, node: impl Element<'a>) {
        // A group's own `REF` is what holds its members, and says nothing of their order.
        if node.name() == "ElementRef" {
            for id in node.attribute("REF").unwrap_or("").split_ascii_whitespace() {
                let place = self.0.len();
                self.0.entry(id).or_insert(place);
            }
        }
        node.elements().for_each(|member| self.add(member));
    }

    /// The positions among `blocks` in the order of this list, or else in that of their `IDNEXT`.
    pub fn order<E: Element<'a>>(&self, blocks: &[E]) -> Vec<usize> {
        if self.0.is_empty() {
            return by_chains(blocks);
        }
        let place = |block: E| self.first_within(block).or_else(|| around(block).find_map(|outer| self.place(outer)));
        let mut placed: Vec<_> = blocks.iter().zip(0..).filter_map(|(&it, at)| Some((place(it)?, at))).collect();
        placed.sort_unstable();
        placed.into_iter().map(|(_, at)| at).collect()
    }

    fn place(&self, node: impl Element<'a>) -> Option<usize> {
        self.0.get(node.attribute("ID")?).copied()
    }

    /// kraken lists lines, so a block may stand where its first line does.
    fn first_within(&self, node: impl Element<'a>) -> Option<usize> {
        self.place(node).or_else(|| node.elements().filter_map(|part| self.first_within(part)).min())
    }
}

/// An element, and those that hold it.
fn around<'a, E: Element<'a>>(node: E) -> impl Iterator<Item = E> {
    successors(Some(node), |node| node.outer())
}

/// A block or a `ComposedBlock`.
struct Member<'a> {
    /// The positions of the blocks that it is or holds.
    blocks: Range<usize>,
    next: Option<&'a str>,
}

/// Each chain of `IDNEXT`, which may be one article of several, in the order of their first blocks.
fn by_chains<'a, E: Element<'a>>(blocks: &[E]) -> Vec<usize> {
    let nodes = || blocks.iter().zip(0..).flat_map(|(&block, at)| around(block).map(move |node| (node, at)));
    let targets: HashSet<&str> = nodes().filter_map(|(node, _)| node.attribute("IDNEXT")).collect();
    if targets.is_empty() {
        return Vec::new();
    }
    let (mut members, mut starts) = (HashMap::<&str, Member>::new(), Vec::new());
    for (node, at) in nodes() {
        let (Some(id), next) = (node.attribute("ID"), node.attribute("IDNEXT")) else { continue };
        let member = members.entry(id).or_insert_with(|| {
            starts.extend(next.map(|_| id));
            Member { blocks: at..at, next }
        });
        member.blocks.end = at + 1;
    }
    // Once the true starts are followed, only cycles are left.
    starts.sort_by_key(|id| targets.contains(id));
    let mut order = Vec::new();
    for start in starts {
        let mut next = Some(start);
        while let Some(member) = next.and_then(|id| members.remove(id)) {
            order.extend(member.blocks);
            next = member.next;
        }
    }
    order
}
