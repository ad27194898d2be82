//! The page readers: what reads can be saved with other labels, or as ALTO and PAGE, and reads back with them.

#![no_main]

use indubi_formats::{Source, to_alto, to_page_xml};
use indubi_layout::Page;
use libfuzzer_sys::Corpus;

/// Other projects decode these. Their panics are caught and reported as errors, but would stop libFuzzer.
const IMAGES: [&[u8]; 4] = [b"\x89PNG", b"\xff\xd8\xff", b"II", b"MM"];

fn read(bytes: &[u8]) -> Vec<Page> {
    let pages = Source::from_bytes("saved", bytes).pages();
    pages.unwrap_or_else(|error| panic!("{error}\n{}", String::from_utf8_lossy(bytes)))
}

fn labels(pages: &[Page]) -> Vec<&str> {
    pages.iter().flat_map(Page::blocks).map(|block| block.label().as_str()).collect()
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| -> Corpus {
    if IMAGES.iter().any(|magic| bytes.starts_with(magic)) || bytes.windows(5).any(|word| word == b"%PDF-") {
        return Corpus::Reject;
    }
    let source = Source::from_bytes("input", bytes);
    let Ok(pages) = source.pages() else { return Corpus::Keep };
    for page in &pages {
        for xml in [to_alto(page), to_page_xml(page)] {
            assert_eq!(read(xml.as_bytes())[0].blocks().len(), page.blocks().len(), "{xml}");
        }
    }
    let relabel = |page: Page| page.with_labels(|at, _| ["heading", "a; \"b\" & <c>"][at % 2].into());
    let pages: Vec<Page> = pages.into_iter().map(relabel).collect();
    let written = source.relabel(&pages).unwrap_or_else(|error| panic!("{error}"));
    let again: Vec<Page> = written.files().flat_map(|(_, bytes)| read(bytes)).collect();
    assert_eq!(labels(&again).len(), labels(&pages).len());
    // Label Studio gets predictions, and its annotations are read in preference to them.
    if !written.files().any(|(_, bytes)| bytes.windows(13).any(|word| word == b"model_version")) {
        assert_eq!(labels(&again), labels(&pages));
    }
    Corpus::Keep
});
