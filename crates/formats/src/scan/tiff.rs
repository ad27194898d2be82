//! The pages of a TIFF file.
//!
//! The `tiff` crate knows neither palettes nor the reversed bits of fax machines, so both are undone in a copy of the
//! file before it sees them.

use super::decode::Fault;
use image::metadata::Orientation;
use image::{DynamicImage, ImageBuffer};
use indubi_segment::Grey;
use std::borrow::Cow;
use std::collections::HashMap;
use std::io::{Cursor, ErrorKind};
use tiff::decoder::{Decoder, DecodingResult, Limits};
use tiff::tags::{ByteOrder, Tag};
use tiff::{ColorType, TiffError};

impl From<TiffError> for Fault {
    fn from(error: TiffError) -> Self {
        match error {
            TiffError::IoError(error) if error.kind() == ErrorKind::UnexpectedEof => Self::Truncated,
            TiffError::UnsupportedError(error) => Self::Unsupported(error.to_string()),
            error => Self::Damaged(error.to_string()),
        }
    }
}

pub(super) struct Pages<'a> {
    decoder: Decoder<Cursor<Cow<'a, [u8]>>>,
    /// The directories that are pages, and not thumbnails or masks.
    directories: Vec<usize>,
    /// The palette of each page that has been mended in the copy.
    mended: HashMap<usize, Option<Vec<u16>>>,
}

impl<'a> Pages<'a> {
    pub fn open(bytes: &'a [u8]) -> Result<Self, Fault> {
        let mut limits = Limits::default();
        limits.decoding_buffer_size = 8 * indubi_segment::MAX_PIXELS as usize;
        limits.intermediate_buffer_size = limits.decoding_buffer_size;
        let mut decoder = Decoder::new(Cursor::new(Cow::Borrowed(bytes)))?.with_limits(limits);
        let (mut directories, mut at) = (vec![0], 0);
        while decoder.more_images() {
            decoder.next_image()?;
            at += 1;
            if decoder.find_tag_unsigned::<u32>(Tag::NewSubfileType)?.unwrap_or(0) & 0b101 == 0 {
                directories.push(at);
            }
        }
        Ok(Self { decoder, directories, mended: HashMap::new() })
    }

    pub fn count(&self) -> usize {
        self.directories.len()
    }

    pub fn page(&mut self, index: usize) -> Result<DynamicImage, Fault> {
        self.decoder.seek_to_image(self.directories[index])?;
        let (width, height) = self.decoder.dimensions()?;
        Grey::check_size(width, height)?;
        if !self.mended.contains_key(&index) {
            let palette = self.mend(index)?;
            self.mended.insert(index, palette);
        }
        let mut image = self.pixels(width, height, self.mended[&index].clone())?;
        let orientation = self.number(Tag::Orientation)?.and_then(|value| Orientation::from_exif(value as u8));
        image.apply_orientation(orientation.unwrap_or(Orientation::NoTransforms));
        Ok(image)
    }

    /// Makes the current page one that the decoder knows, and gives its palette.
    fn mend(&mut self, index: usize) -> Result<Option<Vec<u16>>, Fault> {
        if self.number(Tag::FillOrder)? == Some(2) {
            self.reverse_bits()?;
        }
        if self.number(Tag::PhotometricInterpretation)? != Some(3) {
            return Ok(None);
        }
        let palette = self.decoder.get_tag_u16_vec(Tag::ColorMap)?;
        self.relabel_as_grey();
        self.decoder.seek_to_image(self.directories[index])?;
        Ok(Some(palette))
    }

    fn number(&mut self, tag: Tag) -> Result<Option<u16>, TiffError> {
        self.decoder.find_tag_unsigned(tag)
    }

    fn reverse_bits(&mut self) -> Result<(), Fault> {
        let is_tiled = self.decoder.find_tag(Tag::TileOffsets)?.is_some();
        let tags =
            if is_tiled { (Tag::TileOffsets, Tag::TileByteCounts) } else { (Tag::StripOffsets, Tag::StripByteCounts) };
        let (starts, lengths) = (self.decoder.get_tag_u64_vec(tags.0)?, self.decoder.get_tag_u64_vec(tags.1)?);
        let bytes = self.decoder.inner().get_mut().to_mut();
        for (start, length) in starts.into_iter().zip(lengths) {
            let chunk = bytes.get_mut(start as usize..start.saturating_add(length) as usize).ok_or(Fault::Truncated)?;
            chunk.iter_mut().for_each(|byte| *byte = byte.reverse_bits());
        }
        Ok(())
    }

    /// Changes the photometric interpretation from 3 (palette) to 1 (grey), so that the indices come out.
    fn relabel_as_grey(&mut self) {
        // Tag 262, type SHORT, one value; and where the low byte of that value lies.
        let (entry, low) = match self.decoder.byte_order() {
            ByteOrder::LittleEndian => ([6, 1, 3, 0, 1, 0, 0, 0, 3, 0], 8),
            ByteOrder::BigEndian => ([1, 6, 0, 3, 0, 0, 0, 1, 0, 3], 9),
        };
        let start = self.decoder.ifd_pointer().map_or(0, |pointer| pointer.0 as usize + 2);
        let entries = self.decoder.inner().get_mut().to_mut().get_mut(start..).unwrap_or_default();
        if let Some(found) = entries.chunks_mut(12).find(|found| found.starts_with(&entry)) {
            found[low] = 1;
        }
    }

    fn pixels(&mut self, width: u32, height: u32, palette: Option<Vec<u16>>) -> Result<DynamicImage, Fault> {
        let colour = self.decoder.colortype()?;
        let unsupported = || Fault::Unsupported(format!("TIFF with pixels of type {colour:?}"));
        let mut result = DecodingResult::U8(Vec::new());
        let planes = self.decoder.read_image_to_buffer(&mut result)?.planes;
        let mut samples = match result {
            DecodingResult::U8(samples) => samples,
            DecodingResult::U16(samples) => samples.iter().map(|sample| (sample >> 8) as u8).collect(),
            _ => return Err(unsupported()),
        };
        if planes > 1 {
            let plane = samples.len() / planes;
            samples = (0..samples.len()).map(|at| samples[at % planes * plane + at / planes]).collect();
        }
        let grey = |shades| ImageBuffer::from_raw(width, height, shades).map(DynamicImage::ImageLuma8);
        let image = match colour {
            ColorType::Gray(16) => grey(samples),
            ColorType::Gray(8) if palette.is_none() => grey(samples),
            ColorType::Gray(bits @ (1 | 2 | 4 | 8)) => grey(unpacked(&samples, width as usize, bits, palette)),
            ColorType::GrayA(8 | 16) | ColorType::Multiband { bit_depth: 8 | 16, num_samples: 2 } => {
                ImageBuffer::from_raw(width, height, samples).map(DynamicImage::ImageLumaA8)
            }
            ColorType::RGB(8 | 16) => ImageBuffer::from_raw(width, height, samples).map(DynamicImage::ImageRgb8),
            ColorType::RGBA(8 | 16) => ImageBuffer::from_raw(width, height, samples).map(DynamicImage::ImageRgba8),
            ColorType::YCbCr(8) => grey(samples.into_iter().step_by(3).collect()),
            ColorType::CMYK(8 | 16) => {
                let shade = |&[c, m, y, k]: &[u8; 4]| 255 - k.saturating_add(c / 3 + m / 2 + y / 6);
                grey(samples.as_chunks().0.iter().map(shade).collect())
            }
            _ => None,
        };
        image.ok_or_else(unsupported)
    }
}

/// A shade for each sample of `bits` bits, where each row starts a new byte.
fn unpacked(samples: &[u8], width: usize, bits: u8, palette: Option<Vec<u16>>) -> Vec<u8> {
    let (bits, levels) = (usize::from(bits), 1 << bits);
    let shade = |level: usize| match &palette {
        // All reds come first, then all greens, then all blues.
        Some(map) => {
            (map.iter().skip(level).step_by(levels).take(3).map(|&part| u32::from(part)).sum::<u32>() / 768) as u8
        }
        None => (level * 255 / (levels - 1)) as u8,
    };
    let of_byte = |byte: usize| (1..=8 / bits).map(|at| shade((byte >> (8 - at * bits)) % levels)).collect();
    let table: Vec<Vec<u8>> = (0..256).map(of_byte).collect();
    let mut shades = Vec::with_capacity(samples.len() * 8 / bits);
    for (y, row) in samples.chunks((width * bits).div_ceil(8).max(1)).enumerate() {
        row.iter().for_each(|&byte| shades.extend_from_slice(&table[usize::from(byte)]));
        shades.truncate((y + 1) * width);
    }
    shades
}
