//! Receives what a page draws, and passes on what can be seen.

use super::raster::Raster;
use super::shapes::Shapes;
use super::stop;
use super::text::{Letters, Outlines};
use crate::Error;
use hayro_interpret::font::{Glyph, GlyphRun};
use hayro_interpret::hayro_syntax::object::Dict;
use hayro_interpret::kurbo::{BezPath, Rect, Shape};
use hayro_interpret::{
    BlendMode, ClipPath, Device, DrawMode, DrawProps, Image, ImageDrawProps, Paint, SoftMask, StrokeProps,
};

/// The most that a page may draw. A newspaper page has about 50,000 letters, and a detailed map a million shapes.
const MAX_MARKS: u64 = 2_000_000;

pub(super) struct Canvas<'r> {
    pub letters: Letters,
    pub shapes: Shapes,
    outlines: &'r mut Outlines,
    /// If present, it gets what is drawn in place of the letters and shapes.
    raster: Option<&'r mut Raster>,
    clip: Rect,
    outer_clips: Vec<Rect>,
    marks: u64,
}

impl<'r> Canvas<'r> {
    pub fn new(page: Rect, outlines: &'r mut Outlines, raster: Option<&'r mut Raster>) -> Self {
        Self {
            letters: Letters::default(),
            outlines,
            shapes: Shapes::default(),
            raster,
            clip: page,
            outer_clips: Vec::new(),
            marks: 0,
        }
    }

    fn count(&mut self, marks: usize) {
        self.marks += marks as u64;
        if self.marks > MAX_MARKS {
            stop(Error::limit(MAX_MARKS, "letters and shapes on a page", "save the page as an image"));
        }
    }
}

/// The shade, from 0 for black to 255 for white, and the opacity. A pattern counts as a grey veil.
pub(super) fn shade(paint: &Paint) -> (u8, u8) {
    let Paint::Color(colour) = paint else { return (128, 128) };
    let [red, green, blue, alpha] = colour.to_rgba().to_rgba8();
    (((u16::from(red) + u16::from(green) + u16::from(blue)) / 3) as u8, alpha)
}

impl<'a> Device<'a> for Canvas<'_> {
    fn draw_glyph_run(&mut self, run: &GlyphRun<'_, 'a>, props: DrawProps<'a>, mode: &DrawMode) {
        self.count(run.glyphs().len());
        if self.raster.is_none() {
            return self.letters.add(run, props.transform, mode, self.clip, self.outlines);
        }
        for glyph in run.glyphs().iter().filter(|_| !matches!(mode, DrawMode::Invisible)) {
            match &**glyph {
                Glyph::Outline(shape) => self.draw_path(&(glyph.transform() * shape.outline()), props.clone(), mode),
                Glyph::Type3(shape) => shape.interpret(self, props.transform, glyph.transform(), &props.paint),
            }
        }
    }

    fn draw_path(&mut self, path: &BezPath, props: DrawProps<'a>, mode: &DrawMode) {
        self.count(1);
        let (path, paint @ (shade, opacity)) = (props.transform * path, shade(&props.paint));
        let width = |pen: &StrokeProps| f64::from(pen.line_width) * props.transform.determinant().abs().sqrt();
        match (mode, &mut self.raster) {
            (DrawMode::Invisible, _) => {}
            (DrawMode::Stroke(pen), Some(raster)) => raster.stroke(&path, width(pen), paint, self.clip),
            (DrawMode::Fill(rule) | DrawMode::FillAndStroke(rule, _), Some(raster)) => {
                raster.fill(&path, *rule, paint, self.clip);
            }
            // White on white.
            _ if u16::from(!shade) * u16::from(opacity) < 10 * 255 => {}
            (DrawMode::Stroke(pen), None) => self.shapes.stroke(&path, width(pen), self.clip),
            (_, None) => self.shapes.fill(&path, self.clip),
        }
    }

    fn draw_image(&mut self, image: Image<'a, '_>, props: ImageDrawProps<'a>) {
        self.count(1);
        match &mut self.raster {
            Some(raster) => raster.draw_image(&image, props.transform, self.clip),
            None => self.shapes.image((image.width(), image.height()), props.transform, self.clip),
        }
    }

    fn push_clip_path(&mut self, clip: &ClipPath) {
        self.count(1);
        self.outer_clips.push(self.clip);
        self.clip = self.clip.intersect(clip.path.bounding_box());
    }

    fn pop_clip(&mut self) {
        self.clip = self.outer_clips.pop().unwrap_or(self.clip);
    }

    fn begin_marked_content(&mut self, _: &[u8], properties: Option<&Dict<'_>>) {
        self.letters.begin_span(properties);
    }

    fn end_marked_content(&mut self) {
        self.letters.end_span();
    }

    fn push_transparency_group(&mut self, _: f32, _: Option<SoftMask<'a>>, _: BlendMode) {}

    fn pop_transparency_group(&mut self) {}
}
