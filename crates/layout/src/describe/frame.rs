//! A box in thousandths of its page.

use super::spec::Rounding;
use crate::{Block, Page};

/// The side of the page, in thousandths of itself.
pub(super) const PAGE: f64 = 1000.0;
/// Two boxes are in one row if they overlap by more than this share of the shorter one's height.
const SAME_ROW: f64 = 0.3;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Frame {
    pub left: f64,
    pub top: f64,
    pub right: f64,
    pub bottom: f64,
}

impl Frame {
    pub fn of(block: &Block, page: &Page) -> Self {
        // Tenths are finer than any scan is true, and make the unit of the source vanish. The bound keeps sums finite.
        let scale = |at: f64, side: f64| Rounding::Tenths.of((at / side * PAGE).clamp(-1e6, 1e6));
        let (rect, width, height) = (block.rect(), page.width(), page.height());
        let (left, right) = (scale(rect.x0(), width), scale(rect.x1(), width));
        Self { left, top: scale(rect.y0(), height), right, bottom: scale(rect.y1(), height) }
    }

    pub fn width(self) -> f64 {
        self.right - self.left
    }

    pub fn height(self) -> f64 {
        self.bottom - self.top
    }

    pub fn x(self) -> f64 {
        (self.left + self.right) / 2.0
    }

    pub fn y(self) -> f64 {
        (self.top + self.bottom) / 2.0
    }

    /// In thousandths of the page's.
    pub fn area(self) -> f64 {
        self.width() * self.height() / PAGE
    }

    pub fn union(self, other: Self) -> Self {
        Self {
            left: self.left.min(other.left),
            top: self.top.min(other.top),
            right: self.right.max(other.right),
            bottom: self.bottom.max(other.bottom),
        }
    }

    /// Mirrored in the page's diagonal.
    pub fn transposed(self) -> Self {
        Self { left: self.top, top: self.left, right: self.bottom, bottom: self.right }
    }

    pub fn shares_row_with(self, other: Self) -> bool {
        self.bottom.min(other.bottom) - self.top.max(other.top) > SAME_ROW * self.height().min(other.height())
    }

    pub fn shares_column_with(self, other: Self) -> bool {
        self.right.min(other.right) > self.left.max(other.left)
    }

    /// Whether it lies on the other's left in one row, or higher and not wholly on its right.
    pub fn comes_before(self, other: Self) -> bool {
        if self.shares_row_with(other) { self.x() < other.x() } else { self.y() < other.y() && self.left < other.right }
    }
}
