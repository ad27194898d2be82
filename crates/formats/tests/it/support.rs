//! Shorthand that the topics share.

use indubi_formats::{Lines, Reading, Source};
use indubi_layout::{Block, Page, Point};
use proptest::test_runner::{Config, RngSeed};

pub fn source(bytes: impl AsRef<[u8]>) -> Source {
    Source::from_bytes("in", bytes.as_ref())
}

pub fn pages(bytes: impl AsRef<[u8]>) -> Vec<Page> {
    source(bytes).pages().unwrap()
}

pub fn error(bytes: impl AsRef<[u8]>) -> String {
    source(bytes).pages().unwrap_err().to_string()
}

/// Each block as `id x0 y0 x1 y1 kind label|text`.
pub fn blocks(page: &Page) -> Vec<String> {
    let blocks = page.blocks().iter().map(|block| {
        let (rect, kind, label) = (block.rect(), block.kind().name(), block.label().as_str());
        let [x0, y0, x1, y1] = [rect.x0(), rect.y0(), rect.x1(), rect.y1()].map(|edge| (edge * 1e6).round() / 1e6);
        format!("{} {x0} {y0} {x1} {y1} {kind} {label}|{}", block.id(), block.text())
    });
    blocks.collect()
}

pub fn notices(bytes: impl AsRef<[u8]>) -> Vec<String> {
    notices_of(&pages(bytes))
}

/// The one file that a source is saved as with these pages, and the notices.
pub fn saved(text: &str, pages: &[Page]) -> (String, Vec<String>) {
    let written = source(text).relabel(pages).unwrap();
    let bytes = written.files().next().unwrap().1;
    (String::from_utf8(bytes.to_vec()).unwrap(), written.notices().to_vec())
}

pub fn with_class(text: &str, class: &str) -> String {
    saved(text, &pages(text).into_iter().map(|page| page.with_class(class)).collect::<Vec<_>>()).0
}

pub fn labels(pages: &[Page]) -> Vec<&str> {
    pages.iter().flat_map(Page::blocks).map(|block| block.label().as_str()).collect()
}

/// The pages of a file with `new` as the labels of their blocks, in order.
pub fn labelled(bytes: impl AsRef<[u8]>, new: &[&str]) -> Vec<Page> {
    let mut new = new.iter();
    pages(bytes).into_iter().map(|page| page.with_labels(|_, _| (*new.next().unwrap()).into())).collect()
}

/// The file with `new` labels, which are checked to read back, and the notices.
pub fn relabelled_bytes(bytes: &[u8], new: &[&str]) -> (Vec<u8>, Vec<String>) {
    let written = source(bytes).relabel(&labelled(bytes, new)).unwrap();
    let bytes = written.files().next().unwrap().1.to_vec();
    assert_eq!(labels(&pages(&bytes)), new);
    (bytes, written.notices().to_vec())
}

pub fn relabelled(text: &str, new: &[&str]) -> String {
    String::from_utf8(relabelled_bytes(text.as_bytes(), new).0).unwrap()
}

pub fn utf16(text: &str, order: fn(u16) -> [u8; 2]) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(order).collect()
}

pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1997), failure_persistence: None, ..Config::default() }
}

#[track_caller]
pub fn assert_starts(message: &str, start: &str) {
    assert!(message.starts_with(start), "{message}");
}

pub fn structured(bytes: impl AsRef<[u8]>, lines: Lines) -> Source {
    source(bytes).with_reading(Reading::structured().with_lines(lines))
}

/// The pages of a file with their lines, links and reading order.
pub fn whole_pages(bytes: impl AsRef<[u8]>) -> Vec<Page> {
    structured(bytes, Lines::Kept).pages().unwrap()
}

/// Each block as `id label`, followed by its lines as `[id label|text]`.
pub fn nesting(page: &Page) -> Vec<String> {
    let line = |line: &Block| format!(" [{} {}|{}]", line.id(), line.label().as_str(), line.text());
    let block = |block: &Block| {
        format!("{} {}{}", block.id(), block.label().as_str(), block.lines().iter().map(line).collect::<String>())
    };
    page.blocks().iter().map(block).collect()
}

/// Each link as `from>to`.
pub fn links(page: &Page) -> Vec<String> {
    let id = |at: usize| page.blocks()[at].id();
    page.links().iter().map(|link| format!("{}>{}", id(link.from()), id(link.to()))).collect()
}

/// The ids of the blocks in reading order.
pub fn order(page: &Page) -> Vec<&str> {
    page.reading_order().into_iter().map(|at| page.blocks()[at].id()).collect()
}

/// Each notice of each page, as `part: text`.
pub fn notices_of(pages: &[Page]) -> Vec<String> {
    let all = pages.iter().flat_map(|page| page.provenance().notices());
    all.map(|notice| format!("{}: {}", notice.part(), notice.text())).collect()
}

/// Each page as `document number`, or `-` if it is loose.
pub fn folios(pages: &[Page]) -> Vec<String> {
    let shown = |page: &Page| page.folio().map(|folio| format!("{} {}", folio.document(), folio.number()));
    pages.iter().map(|page| shown(page).unwrap_or("-".into())).collect()
}

/// The file as it is saved with its pages changed, and the notices.
pub fn resaved(text: &str, lines: Lines, change: impl FnMut(Page) -> Page) -> (String, Vec<String>) {
    let source = structured(text, lines);
    let written = source.relabel(&source.pages().unwrap().into_iter().map(change).collect::<Vec<_>>()).unwrap();
    let told = written.notices().iter().cloned().chain(written.caveats().iter().map(|&it| it.to_owned()));
    (String::from_utf8(written.files().next().unwrap().1.to_vec()).unwrap(), told.collect())
}

pub fn points(points: &[Point]) -> String {
    points.iter().map(|point| format!("{},{}", point.x(), point.y())).collect::<Vec<_>>().join(" ")
}
