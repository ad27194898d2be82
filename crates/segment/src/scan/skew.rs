//! The angle of the lines of print, and the page turned upright.

use super::components::Run;
use indubi_layout::Rect;

/// The greatest skew looked for, in degrees.
const MOST: f64 = 10.0;

/// A turn of the page that leaves all of it at positive coordinates.
#[derive(Clone, Copy)]
pub(super) struct Turn {
    sin: f64,
    cos: f64,
    shift: (f64, f64),
    /// The width and height that the turned page needs.
    pub size: (usize, usize),
}

impl Turn {
    pub fn new(degrees: f64, (width, height): (f64, f64)) -> Self {
        let (sin, cos) = degrees.to_radians().sin_cos();
        let size = (width * cos + height * sin.abs(), height * cos + width * sin.abs());
        let shift = ((-height * sin).max(0.0), (width * sin).max(0.0));
        Self { sin, cos, shift, size: (size.0 as usize + 1, size.1 as usize + 1) }
    }

    /// The turn under which the `feet` of the letters fall into the fewest rows (Baird's method).
    pub fn levelling(feet: &[(f64, f64)], letter: f64, page: (f64, f64)) -> Self {
        let sharpness = |degrees: f64| {
            let turn = Self::new(degrees, page);
            let mut rows = vec![0.0; (turn.size.1 as f64 * 4.0 / letter) as usize + 3];
            for &(x, y) in feet {
                // Sharing a foot between two rows keeps the score smooth in the angle.
                let row = turn.apply(x, y).1 * 4.0 / letter;
                let whole = row as usize;
                rows[whole] += 1.0 - (row - whole as f64);
                rows[whole + 1] += row - whole as f64;
            }
            rows.windows(2).map(|pair| (pair[0] + pair[1]) * (pair[0] + pair[1])).sum::<f64>()
        };
        let best = |around: f64, step: f64, steps: i32| {
            let scored =
                (-steps..=steps).map(|at| around + step * f64::from(at)).map(|angle| (sharpness(angle), angle));
            scored.max_by(|a, b| a.0.total_cmp(&b.0)).map_or(0.0, |(_, angle)| angle)
        };
        let degrees = best(best(0.0, MOST / 50.0, 50), MOST / 500.0, 10);
        // A few letters, or specks, line up at some angle by chance.
        let convincing = feet.len() >= 20 && sharpness(degrees) > 1.02 * sharpness(0.0);
        Self::new(if convincing { degrees } else { 0.0 }, page)
    }

    pub fn apply(&self, x: f64, y: f64) -> (f64, f64) {
        (x * self.cos + y * self.sin + self.shift.0, y * self.cos - x * self.sin + self.shift.1)
    }

    /// The box of some ink after the turn.
    pub fn bounds(&self, runs: &[Run]) -> Option<Rect> {
        let mut edges = [f64::INFINITY, f64::INFINITY, 0.0, 0.0];
        for run in runs {
            for x in [run.x0, run.x1 - 1] {
                let (x, y) = self.apply(f64::from(x) + 0.5, f64::from(run.y) + 0.5);
                edges = [edges[0].min(x), edges[1].min(y), edges[2].max(x), edges[3].max(y)];
            }
        }
        Rect::new(edges[0] - 0.5, edges[1] - 0.5, edges[2] + 0.5, edges[3] + 0.5).ok()
    }
}
