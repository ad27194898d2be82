//! PNG, JPEG and TIFF.

pub(crate) mod decode;
pub(crate) mod reduce;
mod tiff;

use crate::picture::Thumbnail;
use crate::raw::RawPage;
use crate::{Cause, Error};
use decode::{Fault, Scan};
use image::{GrayImage, ImageReader};
use indubi_layout::Block;
use indubi_segment::Grey;
use std::fs::File;
use std::io::BufReader;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;

/// Each page of the file. The caller adds the file's name to the pages and to any error.
pub(crate) fn read(bytes: &[u8]) -> Result<Vec<RawPage>, Error> {
    read_some(bytes, |count| Ok((0..count).collect()))
}

/// The same for the pages that `choose` picks, counted from 0, when it is told how many there are.
pub(crate) fn read_some(
    bytes: &[u8],
    choose: impl FnOnce(usize) -> Result<Vec<usize>, Error>,
) -> Result<Vec<RawPage>, Error> {
    let mut scan = guarded(|| Scan::open(bytes))?;
    let count = scan.page_count();
    let raw = |index| {
        let image = guarded(|| scan.page(index)).map(decode::grey);
        let raw = image
            .and_then(|image| Ok(RawPage::new(Some((image.width().into(), image.height().into())), blocks(&image)?)));
        raw.map_err(|error| if count > 1 { error.in_part(format!("page {}", index + 1)) } else { error })
    };
    choose(count)?.into_iter().map(raw).collect()
}

/// The page that `choose` picks, with no side longer than `side` pixels.
pub(crate) fn thumbnail(
    bytes: &[u8],
    choose: impl FnOnce(usize) -> Result<usize, Error>,
    side: u32,
) -> Result<Thumbnail, Error> {
    let mut scan = guarded(|| Scan::open(bytes))?;
    let index = choose(scan.page_count())?;
    let image = guarded(|| scan.page(index))?;
    let page_size = (image.width().into(), image.height().into());
    Ok(Thumbnail { jpeg: reduce::to_jpeg(image, side)?, page_size })
}

/// The width and height of the page that `choose` picks, from the file's header; none if it is no readable scan.
pub(crate) fn size(path: &Path, choose: impl FnOnce(usize) -> Option<usize>) -> Option<(f64, f64)> {
    let of_tiff = || {
        let mut decoder = ::tiff::decoder::Decoder::new(BufReader::new(File::open(path).ok()?)).ok()?;
        let mut sizes = vec![decoder.dimensions().ok()?];
        while decoder.more_images() {
            decoder.next_image().ok()?;
            sizes.push(decoder.dimensions().ok()?);
        }
        sizes.get(choose(sizes.len())?).copied()
    };
    let of_single = || ImageReader::open(path).ok()?.with_guessed_format().ok()?.into_dimensions().ok();
    if !path.is_file() {
        return None;
    }
    let (width, height) = guarded(|| Ok(of_single().or_else(of_tiff))).ok().flatten()?;
    Some((width.into(), height.into()))
}

pub(crate) fn blocks(image: &GrayImage) -> Result<Vec<Block>, Error> {
    Ok(indubi_segment::segment(&Grey::new(image.width(), image.height(), image).map_err(Fault::from)?))
}

/// Runs a decoder, which may panic on a damaged file.
fn guarded<T>(decode: impl FnOnce() -> Result<T, Fault>) -> Result<T, Error> {
    Ok(catch_unwind(AssertUnwindSafe(decode)).unwrap_or_else(|_| Err(Fault::Damaged("its decoder failed".into())))?)
}

impl From<Fault> for Error {
    fn from(fault: Fault) -> Self {
        match fault {
            Fault::Size(indubi_segment::Error::TooLarge(width, height)) => too_large(width, height),
            fault => Cause::Undecodable(fault.to_string()).into(),
        }
    }
}

/// The refusal of an image past the limits.
pub(crate) fn too_large(width: u32, height: u32) -> Error {
    let remedy = "scale it down to 300 dpi";
    if u64::from(width) * u64::from(height) > indubi_segment::MAX_PIXELS {
        Error::limit(indubi_segment::MAX_PIXELS, "pixels in an image", remedy)
    } else {
        Error::limit(indubi_segment::MAX_SIDE.into(), "pixels on a side of an image", remedy)
    }
}
