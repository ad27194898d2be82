//! Boxes as a reader meets them: turned so that lines run along `x` and follow each other along `y`.

use indubi_layout::Rect;

/// A stretch of one axis.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Span {
    pub start: f64,
    pub end: f64,
}

/// A box in the direction of reading.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Frame {
    pub x: Span,
    pub y: Span,
}

impl Span {
    pub fn new(start: f64, end: f64) -> Self {
        Self { start, end }
    }

    pub fn length(self) -> f64 {
        self.end - self.start
    }

    pub fn middle(self) -> f64 {
        self.start + self.length() / 2.0
    }

    /// The length that both cover; negative for the gap between them.
    pub fn overlap(self, other: Self) -> f64 {
        self.end.min(other.end) - self.start.max(other.start)
    }

    pub fn union(self, other: Self) -> Self {
        Self::new(self.start.min(other.start), self.end.max(other.end))
    }

    /// The gap up to a later span, or their overlap.
    pub fn between(self, later: Self) -> Self {
        Self::new(self.end.min(later.start), self.end.max(later.start))
    }

    pub fn widened(self, by: f64) -> Self {
        Self::new(self.start - by, self.end + by)
    }

    /// Whether it reaches past `at` by more than `margin` on both sides.
    pub fn crosses(self, at: f64, margin: f64) -> bool {
        self.start + margin < at && at < self.end - margin
    }

    pub fn reversed(self) -> Self {
        Self::new(-self.end, -self.start)
    }
}

impl Frame {
    /// The box as it lies on the page.
    pub fn upright(rect: Rect) -> Self {
        Self { x: Span::new(rect.x0(), rect.x1()), y: Span::new(rect.y0(), rect.y1()) }
    }

    /// The least frame that holds all.
    pub fn around(frames: impl IntoIterator<Item = Self>) -> Option<Self> {
        frames.into_iter().reduce(|a, b| Self { x: a.x.union(b.x), y: a.y.union(b.y) })
    }

    pub fn area(self) -> f64 {
        self.x.length() * self.y.length()
    }

    /// The area that both cover.
    pub fn overlap(self, other: Self) -> f64 {
        self.x.overlap(other.x).max(0.0) * self.y.overlap(other.y).max(0.0)
    }
}

/// The value that this share of the others is under.
pub(crate) fn quantile(values: impl IntoIterator<Item = f64>, share: f64) -> Option<f64> {
    let mut values: Vec<f64> = values.into_iter().collect();
    let at = (values.len().checked_sub(1)? as f64 * share).round() as usize;
    Some(*values.select_nth_unstable_by(at, f64::total_cmp).1)
}
