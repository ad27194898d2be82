//! From a page to its scan.

use crate::pdf::{LETTER, pdf};
use crate::scan::{BLOCKS, book, boxes, encoded, print};
use crate::support::labels;
use image::{GrayImage, ImageFormat};
use indubi_formats::{Source, on_scans, preview};
use indubi_layout::Page;
use tempfile::TempDir;

/// The pages of a table with these rows, beside `a.png`, `book.tif` and `letter.pdf`.
fn truth(rows: &str) -> (TempDir, Vec<Page>) {
    let folder = tempfile::tempdir().unwrap();
    let table = format!("page,page_width,page_height,x0,y0,x1,y1,label,page_class\n{rows}\n");
    let files = [
        ("truth.csv", table.into_bytes()),
        ("a.png", encoded(print(), ImageFormat::Png)),
        ("book.tif", book()),
        ("letter.pdf", pdf(&[("", ""), ("", LETTER)], "")),
    ];
    files.iter().for_each(|(name, bytes)| std::fs::write(folder.path().join(name), bytes).unwrap());
    let pages = Source::new(folder.path().join("truth.csv")).pages().unwrap();
    (folder, pages)
}

fn shown(page: &Page, side: u32) -> GrayImage {
    let preview = preview(page, side).unwrap().unwrap();
    let format = ImageFormat::from_mime_type(preview.mime_type()).unwrap();
    image::load_from_memory_with_format(preview.bytes(), format).unwrap().into_luma8()
}

#[test]
fn a_preview_is_the_page_reduced_and_never_enlarged() {
    let (folder, _) = truth("");
    let pages = Source::new(folder.path().join("book.tif")).pages().unwrap();
    let seen = [(0, 200), (1, 200), (1, 1000)].map(|(at, side)| shown(&pages[at], side));
    let seen = seen.map(|image| (image.height(), image.iter().any(|&shade| shade < 100)));
    assert_eq!(seen, [(200, false), (200, true), (400, true)]);
}

#[test]
fn a_pdf_shows_ink_in_its_blocks_and_nowhere_else() {
    let (folder, _) = truth("");
    let page = Source::new(folder.path().join("letter.pdf")).pages().unwrap().remove(1);
    let (image, boxes) = (shown(&page, 800), boxes(&page));
    let ink = image.enumerate_pixels().filter(|pixel| pixel.2[0] < 128).map(|(x, y, _)| (f64::from(x), f64::from(y)));
    let mut holders: Vec<_> = ink
        .map(|(x, y)| boxes.iter().position(|(_, [x0, y0, x1, y1])| x0 - 1.0 < x && x < *x1 && y0 - 1.0 < y && y < *y1))
        .collect();
    holders.dedup();
    assert_eq!(holders, [Some(0), Some(1)]);
}

#[test]
fn a_page_without_a_size_is_in_the_pixels_of_its_scan() {
    let (_folder, pages) = truth("a,,,35,55,240,105,body\nbook#2,602,800,1,1,9,9\nlost,9,9,1,1,2,2");
    let extents = pages.iter().map(|page| preview(page, 50).unwrap().map(|preview| preview.extent()));
    assert!(extents.eq([Some((301.0, 400.0)), Some((602.0, 800.0)), None]));
    assert_eq!(labels(&on_scans(&pages[..1]).unwrap()), ["body", ""]);
}

#[test]
fn labels_go_to_the_blocks_that_are_found() {
    let rows = "a,602,800,70,110,480,210,body,memo\nbook.tif#2,301,400,35,55,240,105,note\n\
                book.tif#1,301,400,35,55,240,105,note\nletter#2,100,100,15,10,30,14,title";
    let (folder, pages) = truth(rows);
    let found = on_scans(&pages).unwrap();
    assert_eq!(labels(&found), ["body", "", "note", "", "title", ""]);
    assert_eq!((found[0].name(), found[0].class().as_str(), boxes(&found[0])), ("a", "memo", BLOCKS.to_vec()));
    assert_eq!(found[1].file(), Some(&*folder.path().join("truth.csv")));
    assert_eq!(found[3].blocks()[0].text(), "Thanks");
}

#[test]
fn a_scan_that_is_missing_or_does_not_fit_is_an_error() {
    for (row, message) in [
        ("lost,9,9,1,1,2,2", "truth.csv: page `lost`: it has no scan; put"),
        ("a,400,301,1,1,2,2", "truth.csv: page `a`: the page is 400 by 301 and its scan"),
        ("book,301,400,1,1,2,2", "book.tif: it has 2 pages, and `book` is not numbered as one of them"),
    ] {
        let error = on_scans(&truth(row).1).unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
}
