//! A page drawn in grey: to be shown or, if it has no text, to be segmented as a scan.

use super::canvas::shade;
use super::{block, stop};
use crate::{Error, scan};
use hayro_interpret::kurbo::{Affine, BezPath, PathEl, Point, Rect, Shape};
use hayro_interpret::{FillRule, Image, ImageData, LumaData};
use image::{GrayImage, Luma, RgbImage};
use indubi_layout::Block;
use indubi_segment::Grey;
use zeno::{Command, Fill, Mask, Stroke, Style};

/// The most pixels on the longer side of the page: a broadsheet at 300 dpi.
const LONGEST: f64 = 9000.0;
/// How often the page may be painted over in all.
const MAX_COATS: u64 = 200;

pub(super) struct Raster {
    pixels: GrayImage,
    pixels_a_point: f64,
    /// The pixels painted so far, each as often as it was.
    painted: f64,
    /// Whether an image could not be decoded.
    failed: bool,
}

impl Raster {
    /// A white page.
    pub fn new(page: Rect, pixels_a_point: f64) -> Self {
        let pixels_a_point = pixels_a_point.min(LONGEST / page.width().max(page.height()));
        let [width, height] = [page.width(), page.height()].map(|side| ((side * pixels_a_point).round() as u32).max(1));
        Self { pixels: GrayImage::from_pixel(width, height, Luma([255])), pixels_a_point, painted: 0.0, failed: false }
    }

    pub fn fill(&mut self, path: &BezPath, rule: FillRule, paint: (u8, u8), clip: Rect) {
        let rule = if rule == FillRule::EvenOdd { Fill::EvenOdd } else { Fill::NonZero };
        self.draw_path(path, rule.into(), 0.0, paint, clip);
    }

    pub fn stroke(&mut self, path: &BezPath, width: f64, paint: (u8, u8), clip: Rect) {
        let pixels = (width * self.pixels_a_point).clamp(1.0, LONGEST);
        self.draw_path(path, Stroke::new(pixels as f32).into(), pixels / self.pixels_a_point, paint, clip);
    }

    fn draw_path(&mut self, path: &BezPath, style: Style, margin: f64, (shade, opacity): (u8, u8), clip: Rect) {
        let window = self.window(path.bounding_box().inflate(margin, margin).intersect(clip), Rect::expand);
        if window.is_zero_area() || !path.is_finite() {
            return;
        }
        // The rasteriser counts in fixed point, so what lies far outside the page is drawn in.
        let at = |point: Point| {
            let (x, y) = (point.x * self.pixels_a_point - window.x0, point.y * self.pixels_a_point - window.y0);
            [x, y].map(|place| place.clamp(-LONGEST, 2.0 * LONGEST) as f32).into()
        };
        let commands = path.iter().map(|element| match element {
            PathEl::MoveTo(to) => Command::MoveTo(at(to)),
            PathEl::LineTo(to) => Command::LineTo(at(to)),
            PathEl::QuadTo(by, to) => Command::QuadTo(at(by), at(to)),
            PathEl::CurveTo(first, second, to) => Command::CurveTo(at(first), at(second), at(to)),
            PathEl::ClosePath => Command::Close,
        });
        let (commands, width) = (commands.collect::<Vec<_>>(), window.width() as u32);
        let (cover, _) = Mask::new(&commands).style(style).size(width, window.height() as u32).render();
        self.paint(window, |x, y| {
            let cover = cover[((y - window.y0 as u32) * width + x - window.x0 as u32) as usize];
            (shade, (u16::from(cover) * u16::from(opacity) / 255) as u8)
        });
    }

    pub fn draw_image(&mut self, image: &Image, to_page: Affine, clip: Rect) {
        let whole = Rect::new(0.0, 0.0, image.width().into(), image.height().into());
        let window = self.window(to_page.transform_rect_bbox(whole).intersect(clip), Rect::round);
        if window.is_zero_area() {
            return;
        } else if Grey::check_size(image.width(), image.height()).is_err() {
            stop(scan::too_large(image.width(), image.height()));
        }
        // The samplers take a place in the unit square, since an image and its mask may differ in size.
        let to_pixels = Affine::scale(self.pixels_a_point) * to_page;
        let to_unit = (to_pixels * Affine::scale_non_uniform(whole.width(), whole.height())).inverse();
        let mut is_decoded = false;
        let mut paint = |shades: Result<GrayImage, u8>, mask: Option<GrayImage>| {
            is_decoded = true;
            self.paint(window, |x, y| {
                let place = to_unit * Point::new(f64::from(x) + 0.5, f64::from(y) + 0.5);
                let shade = shades.as_ref().map_or_else(|&plain| Some(plain), |shades| sample(shades, place));
                shade.zip(mask.as_ref().map_or(Some(255), |mask| sample(mask, place))).unwrap_or((255, 0))
            });
        };
        match image {
            Image::Stencil(stencil) => {
                stencil.with_stencil(|mask, ink| paint(Err(shade(ink).0), Some(plane(mask))), None)
            }
            Image::Raster(raster) => raster.with_rgba(|data, mask| paint(Ok(grey(data)), mask.map(plane)), None),
        }
        self.failed |= !is_decoded;
    }

    /// The whole pixels of an area that is given in points.
    fn window(&self, area: Rect, round: fn(Rect) -> Rect) -> Rect {
        let all = Rect::new(0.0, 0.0, self.pixels.width().into(), self.pixels.height().into());
        if area.area() > 0.0 { round(area.scale_from_origin(self.pixels_a_point)).intersect(all) } else { Rect::ZERO }
    }

    /// Lays over each pixel of `window` the shade and opacity that `source` has for it.
    fn paint(&mut self, window: Rect, source: impl Fn(u32, u32) -> (u8, u8)) {
        self.painted += window.area();
        if self.painted > MAX_COATS as f64 * (self.pixels.len() as f64).max(1e6) {
            stop(Error::limit(MAX_COATS, "coats of paint on a page", "save the page as an image"));
        }
        for y in window.y0 as u32..window.y1 as u32 {
            for x in window.x0 as u32..window.x1 as u32 {
                let ((shade, opacity), Luma([under])) = (source(x, y), self.pixels.get_pixel_mut(x, y));
                *under =
                    ((u16::from(shade) * u16::from(opacity) + u16::from(*under) * u16::from(!opacity)) / 255) as u8;
            }
        }
    }

    pub fn into_pixels(self) -> Result<GrayImage, Error> {
        match self.failed {
            true => Err(Error::undecodable("the page's image is damaged; export the PDF again")),
            false => Ok(self.pixels),
        }
    }

    /// The blocks found, in points.
    pub fn blocks(self) -> Result<Vec<Block>, Error> {
        let scale = self.pixels_a_point.recip();
        let in_points = |found: &Block| {
            let rect = found.rect();
            block(
                found.id(),
                Rect::new(rect.x0(), rect.y0(), rect.x1(), rect.y1()).scale_from_origin(scale),
                found.kind(),
            )
        };
        Ok(scan::blocks(&self.into_pixels()?)?.iter().filter_map(in_points).collect())
    }
}

fn sample(image: &GrayImage, place: Point) -> Option<u8> {
    let (x, y) = (place.x * f64::from(image.width()), place.y * f64::from(image.height()));
    image.get_pixel_checked(x as u32, y as u32).filter(|_| x >= 0.0 && y >= 0.0).map(|pixel| pixel[0])
}

fn plane(luma: LumaData) -> GrayImage {
    GrayImage::from_raw(luma.width, luma.height, luma.data).unwrap_or_default()
}

fn grey(data: ImageData) -> GrayImage {
    match data {
        ImageData::Luma(luma) => plane(luma),
        ImageData::Rgb(rgb) => {
            scan::decode::grey(RgbImage::from_raw(rgb.width, rgb.height, rgb.data).unwrap_or_default().into())
        }
    }
}
