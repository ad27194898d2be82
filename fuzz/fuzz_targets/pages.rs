//! The page readers: what reads can be saved with other labels and links, or as ALTO and PAGE, and reads back with them.

#![no_main]

use indubi_formats::{Lines, Reading, Source, to_alto, to_page_xml};
use indubi_layout::{Label, Link, Page};
use libfuzzer_sys::Corpus;

/// Other projects decode these. Their panics are caught and reported as errors, but would stop libFuzzer.
const IMAGES: [&[u8]; 4] = [b"\x89PNG", b"\xff\xd8\xff", b"II", b"MM"];

fn read(bytes: &[u8], reading: &Reading) -> Vec<Page> {
    let pages = Source::from_bytes("saved", bytes).with_reading(reading.clone()).pages();
    pages.unwrap_or_else(|error| panic!("{error}\n{}", String::from_utf8_lossy(bytes)))
}

fn labels(pages: &[Page]) -> Vec<&str> {
    pages.iter().flat_map(|page| page.blocks().iter().chain(page.lines())).map(|it| it.label().as_str()).collect()
}

/// With other labels, and its links turned round.
fn changed(page: Page) -> Page {
    let label = |at: usize| Label::from(["heading", "a; \"b\" & <c>"][at % 2]);
    let links: Vec<Link> = page.links().iter().map(|link| Link::new(link.to(), link.from())).collect();
    page.with_labels(|at, _| label(at)).with_line_labels(|at, _| label(at)).with_links(links)
}

fn check(bytes: &[u8], reading: &Reading) {
    let source = Source::from_bytes("input", bytes).with_reading(reading.clone());
    let Ok(pages) = source.pages() else { return };
    for page in &pages {
        for xml in [to_alto(page), to_page_xml(page)] {
            let back = read(xml.as_bytes(), &Reading::structured()).remove(0);
            assert_eq!(back.blocks().len(), page.blocks().len(), "{xml}");
            assert_eq!((back.links(), back.reading_order()), (page.links(), page.reading_order()), "{xml}");
        }
    }
    let pages: Vec<Page> = pages.into_iter().map(changed).collect();
    let written = source.relabel(&pages).unwrap_or_else(|error| panic!("{error}"));
    let again: Vec<Page> = written.files().flat_map(|(_, bytes)| read(bytes, reading)).collect();
    assert_eq!(labels(&again).len(), labels(&pages).len());
    // Label Studio gets predictions, and its annotations are read in preference to them.
    if !written.files().any(|(_, bytes)| bytes.windows(13).any(|word| word == b"model_version")) {
        assert_eq!(labels(&again), labels(&pages));
    }
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| -> Corpus {
    if IMAGES.iter().any(|magic| bytes.starts_with(magic)) || bytes.windows(5).any(|word| word == b"%PDF-") {
        return Corpus::Reject;
    }
    check(bytes, &Reading::default());
    for lines in [Lines::Skipped, Lines::Kept, Lines::AsBlocks] {
        check(bytes, &Reading::structured().with_lines(lines));
    }
    Corpus::Keep
});
