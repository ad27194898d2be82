//! From pixels to a small JPEG.

use super::decode::{Fault, grey};
use image::codecs::jpeg::JpegEncoder;
use image::{DynamicImage, imageops};

/// Out of 100. A report holds a picture of each page, so size counts for more than fidelity.
const QUALITY: u8 = 70;

/// The image as a JPEG with no side longer than `side` pixels.
pub(crate) fn to_jpeg(image: DynamicImage, side: u32) -> Result<Vec<u8>, Fault> {
    let mut jpeg = Vec::new();
    reduced(image, side).write_with_encoder(JpegEncoder::new_with_quality(&mut jpeg, QUALITY))?;
    Ok(jpeg)
}

fn reduced(image: DynamicImage, side: u32) -> DynamicImage {
    let scale = (f64::from(side) / f64::from(image.width().max(image.height()))).min(1.0);
    let [width, height] = [image.width(), image.height()].map(|old| ((f64::from(old) * scale).round() as u32).max(1));
    match image.color().has_color() && !image.color().has_alpha() {
        true => imageops::thumbnail(&image.into_rgb8(), width, height).into(),
        false => imageops::thumbnail(&grey(image), width, height).into(),
    }
}
