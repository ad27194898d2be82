//! PNG, JPEG and TIFF.

use image::{DynamicImage, GrayImage, ImageFormat, Luma, LumaA};
use indubi_formats::{Cause, Source};
use indubi_layout::{Kind, Page};
use std::io::Cursor;

const WIDTH: u32 = 301;
const HEIGHT: u32 = 400;

/// The boxes of the three lines of letters and of the rule that [`print`] draws.
pub const BLOCKS: [(Kind, [f64; 4]); 2] =
    [(Kind::Text, [40.0, 60.0, 238.0, 102.0]), (Kind::HorLine, [40.0, 300.0, 200.0, 303.0])];

pub fn print() -> GrayImage {
    GrayImage::from_fn(WIDTH, HEIGHT, |x, y| {
        let in_text = (40..240).contains(&x) && (60..108).contains(&y);
        let in_letter = in_text && x % 10 < 8 && (y - 60) % 16 < 10 && (x % 10 < 2 || x % 10 > 5 || (y - 60) % 16 < 2);
        Luma([if in_letter || ((40..200).contains(&x) && (300..303).contains(&y)) { 0 } else { 255 }])
    })
}

pub fn boxes(page: &Page) -> Vec<(Kind, [f64; 4])> {
    page.blocks().iter().map(|b| (b.kind(), [b.rect().x0(), b.rect().y0(), b.rect().x1(), b.rect().y1()])).collect()
}

pub fn encoded(image: impl Into<DynamicImage>, format: ImageFormat) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    image.into().write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

/// The tags of a page that differ from the usual, and its one strip.
type Directory = (Vec<(u16, Vec<u16>)>, Vec<u8>);

/// A little-endian TIFF file whose values are all short.
fn tiff(directories: &[Directory]) -> Vec<u8> {
    let (mut file, mut link) = (b"II*\0\0\0\0\0".to_vec(), 4);
    for (tags, strip) in directories {
        let usual =
            [(256, WIDTH), (257, HEIGHT), (258, 1), (262, 0), (273, file.len() as u32), (279, strip.len() as u32)];
        let mut entries: std::collections::BTreeMap<u16, (u16, u32, u32)> =
            usual.map(|(tag, value)| (tag, (4, 1, value))).into();
        file.extend(strip);
        for (tag, values) in tags {
            entries.insert(
                *tag,
                (3, values.len() as u32, if values.len() == 1 { values[0].into() } else { file.len() as u32 }),
            );
            file.extend(values.iter().flat_map(|value| value.to_le_bytes()));
        }
        let start = file.len() as u32;
        file[link..link + 4].copy_from_slice(&start.to_le_bytes());
        file.extend((entries.len() as u16).to_le_bytes());
        for (tag, (kind, count, value)) in entries {
            file.extend(
                [&tag.to_le_bytes()[..], &kind.to_le_bytes(), &count.to_le_bytes(), &value.to_le_bytes()].concat(),
            );
        }
        link = file.len();
        file.extend([0; 4]);
    }
    file
}

/// A bit a pixel, set for ink.
fn bits() -> Vec<u8> {
    let byte =
        |shades: &[u8]| shades.iter().zip((0..8).rev()).map(|(&shade, bit)| u8::from(shade == 0) << bit).sum::<u8>();
    print().chunks(WIDTH as usize).flat_map(|row| row.chunks(8).map(byte)).collect()
}

fn group_4() -> Vec<u8> {
    let mut encoder = fax::encoder::Encoder::new(fax::VecWriter::new());
    for row in print().chunks(WIDTH as usize) {
        let colours = row.iter().map(|&shade| if shade == 0 { fax::Color::Black } else { fax::Color::White });
        encoder.encode_line(colours, WIDTH as u16).unwrap();
    }
    encoder.finish().unwrap().finish()
}

fn lzw() -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    let mut encoder =
        tiff::encoder::TiffEncoder::new(&mut bytes).unwrap().with_compression(tiff::encoder::Compression::Lzw);
    encoder
        .write_image::<tiff::encoder::colortype::RGB8>(WIDTH, HEIGHT, &DynamicImage::from(print()).to_rgb8())
        .unwrap();
    bytes.into_inner()
}

fn samples() -> Vec<(&'static str, Vec<u8>)> {
    let grey = DynamicImage::from(print());
    let black_on_clear =
        image::ImageBuffer::from_fn(WIDTH, HEIGHT, |x, y| LumaA([0, !grey.as_luma8().unwrap()[(x, y)][0]]));
    let (reversed, upside_down) = (group_4().iter().map(|byte| byte.reverse_bits()).collect(), grey.rotate180());
    vec![
        ("grey PNG", encoded(print(), ImageFormat::Png)),
        ("deep PNG", encoded(grey.to_rgb16(), ImageFormat::Png)),
        ("clear PNG", encoded(black_on_clear, ImageFormat::Png)),
        ("JPEG", encoded(grey.to_rgb8(), ImageFormat::Jpeg)),
        ("white is zero", tiff(&[(vec![], bits())])),
        ("black is zero", tiff(&[(vec![(262, vec![1])], bits().iter().map(|byte| !byte).collect())])),
        ("palette", tiff(&[(vec![(262, vec![3]), (320, [0xffff, 0].repeat(3))], bits())])),
        ("Group 4", tiff(&[(vec![(259, vec![4])], group_4())])),
        ("reversed Group 4", tiff(&[(vec![(259, vec![4]), (266, vec![2])], reversed)])),
        ("upside down", tiff(&[(vec![(258, vec![8]), (262, vec![1]), (274, vec![3])], upside_down.into_bytes())])),
        ("LZW", lzw()),
    ]
}

#[test]
fn every_encoding_gives_the_same_blocks() {
    for (name, bytes) in samples() {
        let pages = Source::from_bytes(name, bytes).pages().unwrap();
        assert_eq!((pages.len(), pages[0].width(), pages[0].height()), (1, 301.0, 400.0), "{name}");
        assert_eq!(boxes(&pages[0]), BLOCKS, "{name}");
    }
}

pub fn book() -> Vec<u8> {
    tiff(&[(vec![], vec![0; bits().len()]), (vec![(254, vec![1])], bits()), (vec![(259, vec![4])], group_4())])
}

#[test]
fn a_tiff_has_a_page_for_each_image_but_thumbnails() {
    let pages = Source::from_bytes("book.tif", book()).pages().unwrap();
    let found: Vec<_> = pages.iter().map(|page| (page.name(), page.blocks().len())).collect();
    assert_eq!(found, [("book.tif#1", 0), ("book.tif#2", 2)]);
}

#[test]
fn a_truncated_image_is_named() {
    for (name, bytes) in samples() {
        for length in [9, bytes.len() / 2, bytes.len() - 20] {
            let message = Source::from_bytes(name, &bytes[..length]).pages().unwrap_err().to_string();
            assert!(message.starts_with(name) && message.contains("truncated"), "{length}: {message}");
        }
    }
}

#[test]
fn too_many_pixels_are_refused_from_the_header() {
    let mut jpeg = encoded(print(), ImageFormat::Jpeg);
    let frame = jpeg.windows(2).position(|pair| pair == [0xff, 0xc0]).unwrap();
    jpeg[frame + 5..frame + 9].fill(0x70);
    for bytes in [jpeg, tiff(&[(vec![(256, vec![30_000]), (257, vec![30_000])], bits())])] {
        let error = Source::from_bytes("huge", bytes).pages().unwrap_err();
        assert!(matches!(error.cause(), Cause::Limit { limit: 300_000_000, .. }), "{error}");
    }
}
