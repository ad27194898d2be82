//! PDF. Boxes are in points, on the page as it is shown: cropped and rotated.

mod canvas;
mod frames;
mod measure;
mod raster;
mod ruling;
mod shapes;
mod tables;
mod text;
mod unpacked;

use crate::picture::Thumbnail;
use crate::raw::RawPage;
use crate::{Error, scan};
use canvas::Canvas;
use hayro_interpret::hayro_syntax::page::Page;
use hayro_interpret::hayro_syntax::{DecryptionError, LoadPdfError, Pdf};
use hayro_interpret::kurbo::Rect;
use hayro_interpret::{Context, InterpreterCache, InterpreterSettings, TransformExt, interpret_page};
use indubi_layout::{Block, Kind, Unit};
use raster::Raster;
use std::panic::{AssertUnwindSafe, catch_unwind};
use text::Outlines;

/// Each page of the file. The caller adds the file's name to the pages and to any error.
pub(crate) fn read(bytes: &[u8], keeps_lines: bool) -> Result<Vec<RawPage>, Error> {
    read_chosen(bytes, keeps_lines, |count| Ok((0..count).collect()))
}

/// The same without lines, for the pages that `choose` picks, counted from 0, when it is told how many there are.
pub(crate) fn read_some(
    bytes: &[u8],
    choose: impl FnOnce(usize) -> Result<Vec<usize>, Error>,
) -> Result<Vec<RawPage>, Error> {
    read_chosen(bytes, false, choose)
}

fn read_chosen(
    bytes: &[u8],
    keeps_lines: bool,
    choose: impl FnOnce(usize) -> Result<Vec<usize>, Error>,
) -> Result<Vec<RawPage>, Error> {
    with_pages(bytes, |pages| {
        let mut reader = Reader::default();
        let read = |at: usize| {
            guarded(|| reader.raw_page(&pages[at], keeps_lines)).map_err(|e| e.in_part(format!("page {}", at + 1)))
        };
        choose(pages.len())?.into_iter().map(read).collect()
    })
}

/// The page that `choose` picks, with no side longer than `side` pixels.
pub(crate) fn thumbnail(
    bytes: &[u8],
    choose: impl FnOnce(usize) -> Result<usize, Error>,
    side: u32,
) -> Result<Thumbnail, Error> {
    with_pages(bytes, |pages| {
        let page = &pages[choose(pages.len())?];
        let area = area(page);
        // Drawn at twice the size and then reduced, edges come out smooth.
        let mut raster = Raster::new(area, f64::from(2 * side) / area.width().max(area.height()));
        Reader::default().draw(page, Some(&mut raster));
        let jpeg = scan::reduce::to_jpeg(raster.into_pixels()?.into(), side)?;
        Ok(Thumbnail { jpeg, page_size: (area.width(), area.height()) })
    })
}

fn with_pages<T>(bytes: &[u8], work: impl FnOnce(&[Page]) -> Result<T, Error>) -> Result<T, Error> {
    // The parser would mend a truncated file, and give part of its pages as if they were all.
    let end = bytes.iter().rposition(|&byte| byte > b' ').map_or(0, |last| last + 1);
    if !bytes[end.saturating_sub(1024)..end].windows(5).any(|word| word == b"%%EOF") {
        return Err(Error::undecodable("the PDF is truncated; copy or download it again"));
    }
    unpacked::check(bytes)?;
    guarded(|| {
        let pdf = Pdf::new(bytes.to_vec()).map_err(|error| match error {
            LoadPdfError::Decryption(DecryptionError::PasswordProtected) => {
                Error::undecodable("the PDF is encrypted and needs a password; save a copy without one")
            }
            LoadPdfError::Decryption(_) => Error::undecodable(
                "the PDF is encrypted in a way that is not supported; save a copy without encryption",
            ),
            LoadPdfError::Invalid => damaged(),
        })?;
        if pdf.pages().is_empty() {
            return Err(Error::undecodable("the PDF has no pages; export it again"));
        }
        work(pdf.pages())
    })
}

fn damaged() -> Error {
    Error::undecodable("the PDF is damaged; copy or export it again")
}

/// Runs the interpreter, which may panic on a damaged file.
fn guarded<T>(work: impl FnOnce() -> Result<T, Error>) -> Result<T, Error> {
    catch_unwind(AssertUnwindSafe(work))
        .unwrap_or_else(|cause| Err(cause.downcast().map_or_else(|_| damaged(), |error| *error)))
}

/// Leaves the interpreter, which cannot be told to stop, for [`guarded`] to return `error`.
fn stop(error: Error) -> ! {
    std::panic::resume_unwind(Box::new(error))
}

fn area(page: &Page) -> Rect {
    let (width, height) = page.render_dimensions();
    Rect::new(0.0, 0.0, width.into(), height.into())
}

/// What the pages of a file share.
#[derive(Default)]
struct Reader<'a> {
    cache: InterpreterCache<'a>,
    outlines: Outlines,
}

impl<'a> Reader<'a> {
    /// Gathers the letters and shapes of a page, or else paints them on `raster`.
    fn draw<'r>(&'r mut self, page: &Page<'a>, raster: Option<&'r mut Raster>) -> Canvas<'r> {
        let mut canvas = Canvas::new(area(page), &mut self.outlines, raster);
        let transform = page.initial_transform(true).to_kurbo();
        let mut context = Context::new(transform, area(page), &self.cache, page.xref(), InterpreterSettings::default());
        interpret_page(page, &mut context, &mut canvas);
        canvas
    }

    fn raw_page(&mut self, page: &Page<'a>, keeps_lines: bool) -> Result<RawPage, Error> {
        if page.raw().contains_key(b"Contents") && page.page_stream().is_none() {
            return Err(damaged());
        }
        let (area, Canvas { letters, shapes, .. }) = (area(page), self.draw(page, None));
        // A library's stamp or a Bates number does not make a scan a page of text.
        let is_stamped_scan = shapes.has_background(area) && letters.keep_to_margins(area);
        let blocks = match shapes.resolution().filter(|_| letters.is_empty() || is_stamped_scan) {
            Some(pixels_a_point) => {
                let mut raster = Raster::new(area, pixels_a_point);
                self.draw(page, Some(&mut raster));
                raster.blocks()?
            }
            None => frames::blocks(letters, shapes.finish(area), area, keeps_lines),
        };
        Ok(RawPage::new(Some((area.width(), area.height())), blocks).in_unit(Unit::Point))
    }
}

/// A block with its box rounded to hundredths of a point.
fn block(id: impl Into<String>, rect: Rect, kind: Kind) -> Option<Block> {
    let [x0, y0, x1, y1] = [rect.x0, rect.y0, rect.x1, rect.y1].map(|edge| (edge * 100.0).round() / 100.0 + 0.0);
    Some(Block::new(id, indubi_layout::Rect::new(x0, y0, x1, y1).ok()?).with_kind(kind))
}
