//! From a page to its scan: a picture of it, and the blocks that are found on it.

use crate::error::quoted;
use crate::format::Format;
use crate::raw::RawPage;
use crate::source::Opened;
use crate::{Error, Source, pdf, scan};
use indubi_layout::{Block, Page};
use rayon::prelude::*;
use std::path::Path;

/// A reduced picture of a page that any browser shows.
#[derive(Clone, Debug)]
pub struct Preview {
    bytes: Vec<u8>,
    extent: (f64, f64),
}

impl Preview {
    /// The image file.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// Its type, for a `Content-Type` header or a `data:` address.
    pub fn mime_type(&self) -> &'static str {
        "image/jpeg"
    }

    /// The width and height that it covers, in the unit of the page's blocks.
    ///
    /// This is the page's size, unless the page's file gave none. Its blocks are then taken to be in the scan's unit.
    pub fn extent(&self) -> (f64, f64) {
        self.extent
    }
}

/// A page of a scan or PDF, reduced.
pub(crate) struct Thumbnail {
    pub jpeg: Vec<u8>,
    /// The width and height of the page that it shows, in the pixels of a scan or the points of a PDF.
    pub page_size: (f64, f64),
}

/// A picture of the [scan or PDF](Page::image) of `page`, with no side longer than `side` pixels.
///
/// There is none if the page names no scan, or one that is not there. A PDF is drawn in grey.
pub fn preview(page: &Page, side: u32) -> Result<Option<Preview>, Error> {
    let Some(path) = page.image().filter(|path| path.is_file()) else { return Ok(None) };
    let (side, choose) = (side.clamp(1, 8000), |count| index_of(page, count));
    let thumbnail = open(path).and_then(|opened| match opened {
        (Format::Pdf, bytes) => pdf::thumbnail(&bytes, choose, side),
        (_, bytes) => scan::thumbnail(&bytes, choose, side),
    });
    let thumbnail = thumbnail.map_err(|error| error.in_file(path))?;
    Ok(Some(Preview { bytes: thumbnail.jpeg, extent: extent(page, thumbnail.page_size) }))
}

/// Each page of `truth` as it is found on its [scan or PDF](Page::image), with the labels carried over by overlap.
///
/// Rules that are learned from these pages meet the same kind of block when they are applied to scans. The pages keep
/// their order, names, classes and files. It is an error if one has no scan.
pub fn on_scans(truth: &[Page]) -> Result<Vec<Page>, Error> {
    let groups: Vec<_> = truth.par_chunk_by(|a, b| a.image() == b.image()).map(on_one_scan).collect();
    groups.into_iter().try_fold(Vec::new(), |mut pages, group| {
        pages.extend(group?);
        Ok(pages)
    })
}

/// For pages that share a file of scans, which is read once.
fn on_one_scan(truth: &[Page]) -> Result<Vec<Page>, Error> {
    let first = &truth[0];
    let Some(path) = first.image().filter(|path| path.is_file()) else {
        let cause = match first.image() {
            Some(path) => format!("its scan {} is not there; put it there, or beside this file", path.display()),
            None => "it has no scan; put a PNG, JPEG, TIFF or PDF of the same name beside this file".to_owned(),
        };
        return Err(about(first, Error::invalid(cause)));
    };
    if truth.iter().all(|page| page.file() == Some(path)) {
        return Ok(truth.to_vec());
    }
    let choose = |count| truth.iter().map(|page| index_of(page, count)).collect();
    let raw_pages = open(path).and_then(|opened| match opened {
        (Format::Pdf, bytes) => pdf::read_some(&bytes, choose),
        (_, bytes) => scan::read_some(&bytes, choose),
    });
    let raw_pages = raw_pages.map_err(|error| error.in_file(path))?;
    truth.iter().zip(raw_pages).map(|(page, raw)| carried(page, raw, path).map_err(|e| about(page, e))).collect()
}

fn carried(truth: &Page, raw: RawPage, scan: &Path) -> Result<Page, Error> {
    let found = Page::new(truth.name(), raw.size, raw.blocks)?.with_provenance(raw.provenance);
    let (width, height) = extent(truth, (found.width(), found.height()));
    let stretch = (width / height) / (found.width() / found.height());
    let is_in_percent = (width, height) == (100.0, 100.0);
    if !(0.9..1.1).contains(&stretch) && !is_in_percent {
        return Err(Error::invalid(format!(
            "the page is {width} by {height} and its scan {} is {} by {}; give the scan that was labelled",
            scan.display(),
            found.width(),
            found.height()
        )));
    }
    let sized = Page::new("", Some((width, height)), truth.blocks().to_vec())?.with_class(truth.class().clone());
    let found = indubi_segment::carry_labels(&sized, found).with_image(scan);
    Ok(truth.file().into_iter().fold(found, Page::with_file))
}

/// Names the page's file in an error, and the page too if the file does not tell it.
fn about(page: &Page, error: Error) -> Error {
    let file = page.file().unwrap_or(page.name().as_ref());
    let is_all = file == Path::new(page.name());
    if is_all { error } else { error.in_part(format!("page {}", quoted(page.name()))) }.in_file(file)
}

fn open(path: &Path) -> Result<(Format, Vec<u8>), Error> {
    match Source::new(path).open()? {
        Opened::Whole { format: format @ (Format::Pdf | Format::Scan), bytes } => Ok((format, bytes)),
        _ => Err(Error::undecodable("the scan is not a PNG, JPEG, TIFF or PDF; save it as one of these")),
    }
}

/// Which of `count` scans in one file is the page's: that of the number in `a.tif#2` or `a.tif.0002.xml`.
pub(crate) fn index_of(page: &Page, count: usize) -> Result<usize, Error> {
    let name = page.name();
    let number = |(_, number): (&str, &str)| number.parse::<usize>().ok();
    let saved = || name.strip_suffix(".xml")?.rsplit_once('.').and_then(number);
    match name.rsplit_once('#').and_then(number).or_else(saved) {
        _ if count == 1 => Ok(0),
        Some(number) if (1..=count).contains(&number) => Ok(number - 1),
        _ => Err(Error::invalid(format!(
            "it has {count} pages, and {} is not numbered as one of them; give each page a scan of its own",
            quoted(name)
        ))),
    }
}

/// The size of a scan in the unit of its page.
fn extent(page: &Page, scan: (f64, f64)) -> (f64, f64) {
    let is_on_scan = has_no_size(page) && page.width() <= scan.0 && page.height() <= scan.1;
    if is_on_scan { scan } else { (page.width(), page.height()) }
}

/// A page that ends where its blocks do was given no size.
pub(crate) fn has_no_size(page: &Page) -> bool {
    let all = page.blocks().iter().map(Block::rect).reduce(|all, rect| all.union(&rect));
    all.is_some_and(|all| (all.x1(), all.y1()) == (page.width(), page.height()) && (all.x0(), all.y0()) != (0.0, 0.0))
}
