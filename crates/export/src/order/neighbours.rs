//! Finds the block that another is in, beside or above, in a time that does not grow with the page.

use super::{Frame, Item, Span};
use rstar::primitives::{GeomWithData, Rectangle};
use rstar::{AABB, RTree};

/// A search looks at no more blocks than this, so that a heap of boxes on one spot takes no quadratic time.
const MOST_CANDIDATES: usize = 64;
/// A block is within another only if that has so many times its area.
const HOST_SIZE: f64 = 3.0;
/// In lines: how far a note may be from the text that it stands beside.
const REACH: f64 = 6.0;
/// Coordinates are held within this, so that the tree's areas stay finite.
const FARTHEST: f64 = 1e100;

/// Blocks by where they are. Its answers are positions among them.
pub(super) struct Neighbours<'a> {
    items: &'a [Item],
    tree: RTree<GeomWithData<Rectangle<[f64; 2]>, usize>>,
}

impl<'a> Neighbours<'a> {
    pub fn new(items: &'a [Item]) -> Self {
        let entry = |(at, item): (usize, &Item)| GeomWithData::new(Rectangle::from_aabb(envelope(item.frame)), at);
        Self { items, tree: RTree::bulk_load(items.iter().enumerate().map(entry).collect()) }
    }

    /// The much larger block that holds most of `frame`.
    pub fn host_of(&self, frame: Frame) -> Option<usize> {
        let held = |at: usize| self.items[at].frame.overlap(frame);
        let is_host =
            |&at: &usize| self.items[at].frame.area() > HOST_SIZE * frame.area() && held(at) > frame.area() / 2.0;
        let smallness = |at: usize| -self.items[at].frame.area();
        let hosts = self.touching(frame).filter(is_host);
        hosts.max_by(|&a, &b| held(a).total_cmp(&held(b)).then(smallness(a).total_cmp(&smallness(b))))
    }

    /// The nearest block that is level with the first line of `frame`, or else with any of it, or else just over or
    /// under it.
    pub fn beside(&self, frame: Frame, line: f64) -> Option<usize> {
        let first_line = frame.y.start + frame.y.length().min(2.0 * line) / 2.0;
        let across = frame.x.widened(frame.x.length() + REACH * line);
        let searches = [
            Frame { x: across, y: Span::new(first_line, first_line) },
            Frame { x: across, y: frame.y },
            Frame { x: frame.x, y: frame.y.widened(REACH * line) },
        ];
        let distance = |at: usize| {
            let other = self.items[at].frame;
            (-other.x.overlap(frame.x)).max(-line) + (-other.y.overlap(frame.y)).max(0.0)
        };
        let nearest = |a: &usize, b: &usize| distance(*a).total_cmp(&distance(*b)).then(b.cmp(a));
        searches.into_iter().find_map(|search| self.touching(search).min_by(nearest))
    }

    /// Whether a block lies wholly under the middle of `frame`, in its column.
    pub fn has_any_under(&self, frame: Frame) -> bool {
        let under = Frame { x: frame.x.widened(-frame.x.length() / 4.0), y: Span::new(frame.y.end, FARTHEST) };
        self.touching(under).any(|at| self.items[at].frame.y.start > frame.y.middle())
    }

    fn touching(&self, frame: Frame) -> impl Iterator<Item = usize> {
        self.tree.locate_in_envelope_intersecting(envelope(frame)).take(MOST_CANDIDATES).map(|entry| entry.data)
    }
}

fn envelope(Frame { x, y }: Frame) -> AABB<[f64; 2]> {
    let held = |corner: [f64; 2]| corner.map(|at| at.clamp(-FARTHEST, FARTHEST));
    AABB::from_corners(held([x.start, y.start]), held([x.end, y.end]))
}
