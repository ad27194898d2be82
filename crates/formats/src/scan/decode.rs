//! PNG, JPEG and TIFF to pixels.

use super::tiff;
use image::{DynamicImage, GrayImage, ImageDecoder, ImageError, ImageFormat, ImageReader, Limits};
use indubi_segment::Grey;
use std::io::{Cursor, ErrorKind};

/// Why an image cannot be decoded.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Fault {
    #[error("the image is truncated; copy or download it again")]
    Truncated,
    #[error("the image is damaged ({0}); copy or export it again")]
    Damaged(String),
    #[error("this kind of image is not supported ({0}); save it as PNG")]
    Unsupported(String),
    #[error(transparent)]
    Size(#[from] indubi_segment::Error),
}

impl From<ImageError> for Fault {
    fn from(error: ImageError) -> Self {
        match error {
            ImageError::IoError(error) if error.kind() == ErrorKind::UnexpectedEof => Self::Truncated,
            ImageError::Unsupported(error) => Self::Unsupported(error.to_string()),
            error => Self::Damaged(error.to_string()),
        }
    }
}

/// The pages of a file, each decoded only when it is asked for.
pub(super) enum Scan<'a> {
    Single(&'a [u8], ImageFormat),
    Tiff(Box<tiff::Pages<'a>>),
}

impl<'a> Scan<'a> {
    pub fn open(bytes: &'a [u8]) -> Result<Self, Fault> {
        match bytes {
            [b'I', b'I', ..] | [b'M', b'M', ..] => Ok(Self::Tiff(Box::new(tiff::Pages::open(bytes)?))),
            _ => Ok(Self::Single(bytes, image::guess_format(bytes)?)),
        }
    }

    pub fn page_count(&self) -> usize {
        match self {
            Self::Single(..) => 1,
            Self::Tiff(pages) => pages.count(),
        }
    }

    /// A page, counted from 0, turned as the file says that it is to be shown.
    pub fn page(&mut self, index: usize) -> Result<DynamicImage, Fault> {
        match self {
            Self::Single(bytes, format) => single(bytes, *format),
            Self::Tiff(pages) => pages.page(index),
        }
    }
}

fn single(bytes: &[u8], format: ImageFormat) -> Result<DynamicImage, Fault> {
    if format == ImageFormat::Jpeg && !is_whole_jpeg(bytes) {
        return Err(Fault::Truncated);
    }
    let mut reader = ImageReader::with_format(Cursor::new(bytes), format);
    let mut limits = Limits::default();
    limits.max_alloc = Some(8 * indubi_segment::MAX_PIXELS);
    reader.limits(limits);
    let mut decoder = reader.into_decoder()?;
    let (width, height) = decoder.dimensions();
    Grey::check_size(width, height)?;
    let orientation = decoder.orientation()?;
    let mut image = DynamicImage::from_decoder(decoder)?;
    image.apply_orientation(orientation);
    Ok(image)
}

/// Whether an end marker follows the headers. The decoder would fill in a missing part with grey.
fn is_whole_jpeg(mut bytes: &[u8]) -> bool {
    bytes = &bytes[2..];
    // Segments are stepped over since a thumbnail in one has an end marker of its own.
    while let [0xff, 0xc0..=0xfe, high, low, ..] = *bytes {
        bytes = bytes.get(2 + usize::from(u16::from_be_bytes([high, low]))..).unwrap_or_default();
    }
    bytes.windows(2).rev().any(|pair| pair == [0xff, 0xd9])
}

/// The shades of an image laid on white paper.
pub(crate) fn grey(image: DynamicImage) -> GrayImage {
    let shade =
        |red: u8, green: u8, blue: u8| (77 * u16::from(red) + 150 * u16::from(green) + 29 * u16::from(blue)) >> 8;
    let (width, height) = (image.width(), image.height());
    let shades = if image.color().has_alpha() {
        let on_white = |&[r, g, b, alpha]: &[u8; 4]| (255 - (255 - shade(r, g, b)) * u16::from(alpha) / 255) as u8;
        image.into_rgba8().as_chunks().0.iter().map(on_white).collect()
    } else if image.color().has_color() {
        image.into_rgb8().as_chunks().0.iter().map(|&[r, g, b]| shade(r, g, b) as u8).collect()
    } else {
        return image.into_luma8();
    };
    GrayImage::from_raw(width, height, shades).unwrap_or_default()
}
