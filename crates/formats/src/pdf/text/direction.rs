//! The way that text runs.

use hayro_interpret::kurbo::{Affine, Vec2};

/// How many degrees text may be off a quarter turn and still count as on it, as the OCR of a skewed scan is.
const SKEW: f64 = 10.0;

/// Degrees clockwise from left-to-right. Text is laid out on the page turned back by so much.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::pdf) struct Direction(u16);

impl Direction {
    pub const ACROSS: Self = Self(0);
    pub const DOWN: Self = Self(90);

    pub fn of(way: Vec2) -> Self {
        let degrees = way.angle().to_degrees();
        let quarter = (degrees / 90.0).round() * 90.0;
        let degrees = if (degrees - quarter).abs() <= SKEW { quarter } else { degrees.round() };
        Self(degrees.rem_euclid(360.0) as u16)
    }

    pub fn is_oblique(self) -> bool {
        !self.0.is_multiple_of(90)
    }

    /// Turns the page so that the text runs to the right.
    pub fn turn_back(self) -> Affine {
        let (sin, cos) = f64::from(self.0).to_radians().sin_cos();
        let (sin, cos) = if self.is_oblique() { (sin, cos) } else { (sin.round(), cos.round()) };
        Affine::new([cos, -sin, sin, cos, 0.0, 0.0])
    }
}
