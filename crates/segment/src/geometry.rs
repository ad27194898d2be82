//! How boxes lie to one another.

use indubi_layout::Rect;
use rstar::primitives::{GeomWithData, Rectangle};
use rstar::{AABB, RTree};

/// The width that two boxes share, or minus the gap between them.
pub(crate) fn across(a: &Rect, b: &Rect) -> f64 {
    a.x1().min(b.x1()) - a.x0().max(b.x0())
}

/// The height that two boxes share, or minus the gap between them.
pub(crate) fn down(a: &Rect, b: &Rect) -> f64 {
    a.y1().min(b.y1()) - a.y0().max(b.y0())
}

pub(crate) fn centre(rect: &Rect) -> (f64, f64) {
    (rect.x0() + rect.width() / 2.0, rect.y0() + rect.height() / 2.0)
}

/// The least box that holds them all.
pub(crate) fn hull(rects: impl IntoIterator<Item = Rect>) -> Option<Rect> {
    rects.into_iter().reduce(|a, b| a.union(&b))
}

/// The edges x0, y0, x1 and y1 of a box with margins added.
pub(crate) fn grown(rect: &Rect, across: f64, down: f64) -> [f64; 4] {
    [rect.x0() - across, rect.y0() - down, rect.x1() + across, rect.y1() + down]
}

/// Finds the boxes in a window.
pub(crate) struct Index(RTree<GeomWithData<Rectangle<[f64; 2]>, usize>>);

impl Index {
    /// More than print ever puts in the neighbourhood of a word. It keeps a heap of boxes from taking quadratic time.
    const CROWD: usize = 256;

    pub fn new(rects: impl IntoIterator<Item = Rect>) -> Self {
        let corners = rects.into_iter().map(|r| Rectangle::from_corners([r.x0(), r.y0()], [r.x1(), r.y1()]));
        Self(RTree::bulk_load(corners.enumerate().map(|(at, corners)| GeomWithData::new(corners, at)).collect()))
    }

    /// The positions of the boxes that touch the window.
    pub fn all(&self, [x0, y0, x1, y1]: [f64; 4]) -> impl Iterator<Item = usize> {
        self.0.locate_in_envelope_intersecting(AABB::from_corners([x0, y0], [x1, y1])).map(|found| found.data)
    }

    /// The same, for a window a few words in size.
    pub fn near(&self, window: [f64; 4]) -> impl Iterator<Item = usize> {
        self.all(window).take(Self::CROWD)
    }
}
