//! Places the glyphs of a run on the page.

use super::letters::{Ink, Letter, Letters};
use super::spelling::{SOFT_HYPHEN, raised, spell};
use super::{Direction, Outlines};
use crate::pdf::measure::median;
use hayro_interpret::DrawMode;
use hayro_interpret::font::{Glyph, GlyphRun, PositionedGlyph};
use hayro_interpret::hayro_cmap::WritingMode;
use hayro_interpret::kurbo::{Affine, Point, Rect, Vec2};

/// Glyphs are measured in thousandths of the font size.
const EM: f64 = 1000.0;
/// How far a letter's box reaches above and below its baseline, in ems.
pub(in crate::pdf) const ASCENT: f64 = 0.75;
pub(in crate::pdf) const DESCENT: f64 = 0.2;
/// The middle of an ideograph, in glyph units.
const IDEOGRAPH_CENTRE: Point = Point::new(500.0, 380.0);

impl Letters {
    pub fn add(&mut self, run: &GlyphRun, to_page: Affine, mode: &DrawMode, clip: Rect, outlines: &mut Outlines) {
        let Some(first) = run.glyphs().first() else { return };
        let ink = match mode {
            DrawMode::Invisible => Ink::Hidden,
            DrawMode::Stroke(_) => Ink::Stroked,
            _ => Ink::Filled,
        };
        // Hidden text is the OCR of a scan, and its font says nothing of the print.
        let bold = if ink == Ink::Hidden { None } else { outlines.is_bold(run) };
        let (em, is_vertical) = (em(run), run.writing_mode() == WritingMode::Vertical);
        let place = to_page * first.transform();
        let [a, b, c, d, ..] = place.as_coeffs();
        let direction = Direction::of(if is_vertical { Vec2::new(-c, -d) } else { Vec2::new(a, b) });
        let size = em * place.determinant().abs() / a.hypot(b);
        if !size.is_normal() {
            return;
        }
        let to_frame = direction.turn_back() * to_page;
        let clip = direction.turn_back().transform_rect_bbox(clip);
        let scale = unstretched_scale(run.glyphs(), to_page).unwrap_or(a.hypot(b));
        for glyph in run.glyphs() {
            let (origin, width) = if is_vertical {
                let centre = to_frame * (glyph.transform() * IDEOGRAPH_CENTRE);
                (centre + Vec2::new(-size, (ASCENT - DESCENT) * size) / 2.0, size)
            } else {
                (to_frame * glyph.transform().translation().to_point(), scale * advance(glyph).unwrap_or(0.5 * em))
            };
            let rect = Rect::new(origin.x, origin.y - ASCENT * size, origin.x + width, origin.y + DESCENT * size).abs();
            let start = self.text.len();
            spell(glyph, &mut self.text);
            // A soft hyphen that takes room is a printed one.
            if self.text[start..].ends_with(SOFT_HYPHEN) {
                self.text.pop();
                self.text.extend((width > 0.0).then_some('-'));
            }
            if let [digit @ b'0'..=b'9'] = self.text.as_bytes()[start..]
                && outlines.is_superior(glyph)
            {
                self.text.pop();
                self.text.push(raised(digit.into()));
            }
            let Some(first) = self.text[start..].chars().find(|&letter| letter != ' ') else {
                self.is_after_space |= self.text.len() > start;
                continue;
            };
            if clip.contains(rect.center()) {
                let (text, rect, baseline) = (start..self.text.len(), rect.intersect(clip), origin.y);
                self.push(Letter { text, first, direction, rect, baseline, size, bold, ink, follows_space: false });
            }
        }
    }
}

fn advance(glyph: &Glyph) -> Option<f64> {
    match glyph {
        Glyph::Outline(glyph) => glyph.advance_width(),
        Glyph::Type3(glyph) => glyph.advance_width(),
    }
    .map(f64::from)
}

/// Points to a glyph unit, if the glyphs do not show it: those of a substitute font are each stretched to fit.
fn unstretched_scale(glyphs: &[PositionedGlyph], to_page: Affine) -> Option<f64> {
    let stretch = |glyph: &PositionedGlyph| glyph.transform().determinant();
    if glyphs.len() < 3 || glyphs.iter().all(|glyph| stretch(glyph) == stretch(&glyphs[0])) {
        return None;
    }
    let origin = |glyph: &PositionedGlyph| to_page * glyph.transform().translation().to_point();
    let steps = glyphs.windows(2).filter_map(|pair| {
        Some(origin(&pair[0]).distance(origin(&pair[1])) / advance(&pair[0]).filter(|&width| width > 0.0)?)
    });
    // Letter-spacing lengthens the steps, but not the glyphs.
    let scales = glyphs.iter().map(|glyph| {
        let [a, b, ..] = (to_page * glyph.transform()).as_coeffs();
        a.hypot(b)
    });
    Some(median(steps)?.min(scales.fold(0.0, f64::max)))
}

/// The font size in glyph units. A Type 3 font has units of its own, so there it is guessed from the letters' widths.
fn em(run: &GlyphRun) -> f64 {
    let widths =
        run.glyphs().iter().filter(|glyph| matches!(***glyph, Glyph::Type3(_))).filter_map(|glyph| advance(glyph));
    let mean = widths.sum::<f64>() / run.glyphs().len() as f64;
    if mean > 0.0 && !(0.15 * EM..1.5 * EM).contains(&mean) { 2.0 * mean } else { EM }
}
