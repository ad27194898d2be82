//! Paths and images into rules, graphics and pictures. Lengths are in points.

use hayro_interpret::kurbo::{Affine, BezPath, PathEl, PathSeg, Rect, Shape as _, segments};
use indubi_layout::Kind;

/// The thickest rule.
const RULE: f64 = 4.0;
/// The shortest rule and the smallest graphic. Bullets, ticks and most fraction bars are smaller.
const LEAST: f64 = 15.0;

/// A rule, a graphic or an image.
pub(super) struct Shape {
    pub rect: Rect,
    pub kind: Kind,
}

/// Where an image is drawn.
struct Placed {
    rect: Rect,
    pixels_a_point: f64,
}

#[derive(Default)]
pub(super) struct Shapes {
    images: Vec<Placed>,
    across: Vec<Rect>,
    down: Vec<Rect>,
    /// Whatever is neither a rule nor a plain box.
    drawings: Vec<Rect>,
}

fn subpaths(path: &BezPath) -> impl Iterator<Item = &[PathEl]> {
    path.elements().chunk_by(|_, next| !matches!(next, PathEl::MoveTo(_))).filter(|part| part.len() > 1)
}

fn is_upright(segment: PathSeg) -> bool {
    matches!(segment, PathSeg::Line(line) if (line.p0.x - line.p1.x).abs().min((line.p0.y - line.p1.y).abs()) < 0.3)
}

/// The part of a box that the clip shows.
fn shown(rect: Rect, clip: Rect) -> Option<Rect> {
    (rect.is_finite() && rect.overlaps(clip)).then(|| rect.intersect(clip))
}

impl Shapes {
    pub fn image(&mut self, pixels: (u32, u32), to_page: Affine, clip: Rect) {
        let rect = to_page.transform_rect_bbox(Rect::new(0.0, 0.0, pixels.0.into(), pixels.1.into()));
        let pixels_a_point = to_page.determinant().abs().sqrt().recip();
        self.images.extend(shown(rect, clip).map(|rect| Placed { rect, pixels_a_point }));
    }

    pub fn stroke(&mut self, path: &BezPath, width: f64, clip: Rect) {
        for part in subpaths(path) {
            if segments(part.iter().copied()).all(is_upright) {
                let sides =
                    segments(part.iter().copied()).map(|side| side.bounding_box().inflate(width / 2.0, width / 2.0));
                sides.filter_map(|side| shown(side, clip)).for_each(|side| self.rule(side));
            } else {
                self.drawings.extend(shown(part.bounding_box(), clip));
            }
        }
    }

    pub fn fill(&mut self, path: &BezPath, clip: Rect) {
        for part in subpaths(path) {
            let Some(rect) = shown(part.bounding_box(), clip) else { continue };
            if segments(part.iter().copied()).all(is_upright) && part.len() <= 6 {
                // A thick box is a background.
                self.rule(rect);
            } else {
                self.drawings.push(rect);
            }
        }
    }

    fn rule(&mut self, rect: Rect) {
        match (rect.width() > rect.height(), rect.width().min(rect.height()) <= RULE) {
            (true, true) => self.across.push(rect),
            (false, true) => self.down.push(rect),
            (_, false) => {}
        }
    }

    /// Whether images cover the page, whole or in strips.
    pub fn has_background(&self, page: Rect) -> bool {
        self.images.iter().map(|image| image.rect.area()).sum::<f64>() > 0.8 * page.area()
    }

    /// The pixels to a point that the larger images need, and any text that was turned into outlines, if there is either.
    pub fn resolution(&self) -> Option<f64> {
        let largest = self.images.iter().map(|image| image.rect.area()).fold(0.0, f64::max);
        let larger = self.images.iter().filter(|image| image.rect.area() >= largest / 4.0);
        let outlines = (self.drawings.len() >= 50).then_some(300.0 / 72.0);
        larger.map(|image| image.pixels_a_point).chain(outlines).reduce(f64::max)
    }

    pub fn finish(self, page: Rect) -> Vec<Shape> {
        let is_background = |rect: &Rect| rect.area() > 0.8 * page.area();
        let pictures = |mut parts: Vec<Rect>, gap| {
            parts.retain(|part| !is_background(part));
            let mut wholes = clusters(parts, gap);
            wholes.retain(|whole| whole.width().min(whole.height()) >= LEAST && !is_background(whole));
            wholes
        };
        let images = pictures(self.images.iter().map(|image| image.rect).collect(), 0.5);
        // Short rules hold the parts of a diagram together, but alone they make none.
        let ties = self.across.iter().chain(&self.down).filter(|rule| rule.width().max(rule.height()) < 3.0 * LEAST);
        let drawings = clusters(self.drawings, 6.0);
        let mut graphics = pictures(drawings.iter().chain(ties).copied().collect(), 6.0);
        graphics.retain(|graphic| drawings.iter().any(|drawing| graphic.contains_rect(*drawing)));
        let is_free = |rect: &Rect, holders: &[Rect]| {
            !holders.iter().any(|holder| holder.inflate(RULE, RULE).contains_rect(*rect))
        };
        let mut found: Vec<(Rect, Kind)> = images.iter().map(|&image| (image, Kind::Image)).collect();
        found.extend(
            graphics.iter().filter(|graphic| is_free(graphic, &images)).map(|&graphic| (graphic, Kind::Graphic)),
        );
        for (parts, kind) in [(self.across, Kind::HorLine), (self.down, Kind::VerLine)] {
            // The borders of a table's cells are drawn one by one.
            let rules = clusters(parts, 1.5).into_iter().filter(|rule| rule.width().max(rule.height()) >= LEAST);
            found.extend(
                rules.filter(|rule| is_free(rule, &images) && is_free(rule, &graphics)).map(|rule| (rule, kind)),
            );
        }
        found.into_iter().map(|(rect, kind)| Shape { rect, kind }).collect()
    }
}

/// Unites boxes that come within `gap` of one another, in sweeps down the page.
fn clusters(mut rects: Vec<Rect>, gap: f64) -> Vec<Rect> {
    loop {
        let count = rects.len();
        rects.sort_by(|a, b| a.y0.total_cmp(&b.y0));
        let (mut open, mut closed) = (Vec::<Rect>::new(), Vec::new());
        for rect in rects {
            closed.extend(open.extract_if(.., |other| other.y1 + gap < rect.y0));
            let near = open.extract_if(.., |other| other.inflate(gap, gap).overlaps(rect));
            let whole = near.fold(rect, |whole, other| whole.union(other));
            open.push(whole);
        }
        rects = [closed, open].concat();
        if rects.len() == count {
            return rects;
        }
    }
}
