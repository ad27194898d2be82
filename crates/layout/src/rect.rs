use crate::Error;

/// A corner of an outline or a baseline, with the origin at the top left of the page.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Point {
    x: f64,
    y: f64,
}

impl Point {
    /// The point so far from the left and from the top.
    pub fn new(x: f64, y: f64) -> Self {
        Self { x, y }
    }

    /// Its distance from the left.
    pub fn x(self) -> f64 {
        self.x
    }

    /// Its distance from the top.
    pub fn y(self) -> f64 {
        self.y
    }
}

/// An upright box with the origin at the top left of the page. It is finite and never inverted, but may be flat.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rect {
    x0: f64,
    y0: f64,
    x1: f64,
    y1: f64,
}

impl Rect {
    /// The box from its top left to its bottom right corner.
    pub fn new(x0: f64, y0: f64, x1: f64, y1: f64) -> Result<Self, Error> {
        if !((x1 - x0).is_finite() && (y1 - y0).is_finite()) {
            Err(Error::NotFinite)
        } else if x1 < x0 || y1 < y0 {
            Err(Error::Inverted([x0, y0, x1, y1]))
        } else {
            Ok(Self { x0, y0, x1, y1 })
        }
    }

    /// The left edge.
    pub fn x0(&self) -> f64 {
        self.x0
    }

    /// The top edge.
    pub fn y0(&self) -> f64 {
        self.y0
    }

    /// The right edge.
    pub fn x1(&self) -> f64 {
        self.x1
    }

    /// The bottom edge.
    pub fn y1(&self) -> f64 {
        self.y1
    }

    /// The distance from the left to the right edge.
    pub fn width(&self) -> f64 {
        self.x1 - self.x0
    }

    /// The distance from the top to the bottom edge.
    pub fn height(&self) -> f64 {
        self.y1 - self.y0
    }

    /// Width times height.
    pub fn area(&self) -> f64 {
        self.width() * self.height()
    }

    /// The least box that holds both.
    pub fn union(&self, other: &Self) -> Self {
        Self {
            x0: self.x0.min(other.x0),
            y0: self.y0.min(other.y0),
            x1: self.x1.max(other.x1),
            y1: self.y1.max(other.y1),
        }
    }

    /// The area that both cover.
    pub fn overlap(&self, other: &Self) -> f64 {
        let across = self.x1.min(other.x1) - self.x0.max(other.x0);
        let down = self.y1.min(other.y1) - self.y0.max(other.y0);
        across.max(0.0) * down.max(0.0)
    }
}
