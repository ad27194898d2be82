//! The rules of a page, as text in one direction meets them.

use super::shapes::Shape;
use super::text::Direction;
use hayro_interpret::kurbo::Rect;
use indubi_layout::Kind;

/// More rules of one direction than a table has. A page with more is a map or a plan, and its rules part no text.
const MOST_RULES: usize = 1000;

#[derive(Default)]
pub(super) struct Ruling {
    /// From the top.
    pub across: Vec<Rect>,
    /// From the left.
    pub down: Vec<Rect>,
}

impl Ruling {
    pub fn new(shapes: &[Shape], direction: Direction) -> Self {
        if direction.is_oblique() {
            return Self::default();
        }
        let rules = shapes.iter().filter(|shape| matches!(shape.kind, Kind::HorLine | Kind::VerLine));
        let turned = rules.map(|rule| direction.turn_back().transform_rect_bbox(rule.rect));
        let (mut across, mut down): (Vec<_>, Vec<_>) = turned.partition(|rule| rule.width() > rule.height());
        across.sort_by(|a, b| a.center().y.total_cmp(&b.center().y));
        down.sort_by(|a, b| a.center().x.total_cmp(&b.center().x));
        if across.len().max(down.len()) > MOST_RULES { Self::default() } else { Self { across, down } }
    }

    /// Whether a rule runs down between two boxes that stand side by side.
    pub fn parts(&self, a: Rect, b: Rect) -> bool {
        let (from, to, y) = (a.x1.min(b.x1), a.x0.max(b.x0), a.center().y);
        let first = self.down.partition_point(|rule| rule.center().x < from);
        self.down[first..].iter().take_while(|rule| rule.center().x <= to).any(|rule| (rule.y0..=rule.y1).contains(&y))
    }
}
