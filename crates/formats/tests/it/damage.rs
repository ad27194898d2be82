//! Damaged files give pages or an error, and never a panic.

use crate::support::*;
use crate::{alto, json, lines, links, ocr, order, page_xml, table, table_structure};
use indubi_formats::{Lines, to_alto, to_page_xml};
use indubi_layout::Link;
use proptest::prelude::*;
use proptest::sample::{Index, select};

const DOCUMENTS: [&str; 6] = [alto::ALTO, page_xml::PAGE, ocr::HOCR, json::COCO, json::STUDIO, json::DOCLING];

#[test]
fn no_truncated_document_passes_for_whole() {
    for document in DOCUMENTS {
        // HTML may leave out its last end tags.
        for length in 0..document.trim_end_matches("</body></html>").len() {
            assert!(source(&document.as_bytes()[..length]).pages().is_err(), "{:?}", document.get(..length));
        }
    }
}

/// Where, how many bytes go, and what takes their place.
type Edit = (Index, usize, String);

fn edits() -> impl Strategy<Value = Vec<Edit>> {
    prop::collection::vec((any::<Index>(), 0..4usize, "[\"'<>{};,.\r\n é0-]?|e308"), 1..3)
}

fn damaged(file: &str, edits: Vec<Edit>) -> Vec<u8> {
    let mut bytes = file.as_bytes().to_vec();
    for (at, length, new) in edits {
        let at = at.index(bytes.len() - length);
        bytes.splice(at..at + length, new.bytes());
    }
    bytes
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn what_still_reads_can_be_saved_and_read_again(
        file in select([&DOCUMENTS[..], &[ocr::TSV, table::TABLE]].concat()),
        edits in edits(),
    ) {
        let bytes = damaged(file, edits);
        let Ok(read) = source(&bytes).pages() else { return Ok(()) };
        let read: Vec<_> = read.into_iter().map(|page| page.with_labels(|_, _| "new".into())).collect();
        let written = source(&bytes).relabel(&read).unwrap();
        let count = |pages: &[indubi_layout::Page]| labels(pages).len();
        prop_assert_eq!(written.files().map(|file| count(&pages(file.1))).sum::<usize>(), count(&read));
        for xml in read.iter().flat_map(|page| [to_alto(page), to_page_xml(page)]) {
            prop_assert!(labels(&pages(xml)).iter().all(|&label| label == "new"));
        }
    }

    #[test]
    fn the_same_holds_with_lines_and_links(
        file in select(&[
            lines::ALTO, lines::PAGE, lines::HOCR, links::PAGE, links::STUDIO, order::DOCLING, ocr::TSV,
            table_structure::LETTER,
        ][..]),
        edits in edits(),
        lines in select(&[Lines::Skipped, Lines::Kept, Lines::AsBlocks][..]),
    ) {
        let source = structured(damaged(file, edits), lines);
        let Ok(mut read) = source.pages() else { return Ok(()) };
        for page in &mut read {
            let labelled = page.clone().with_labels(|_, _| "new".into()).with_line_labels(|_, _| "line".into());
            *page = if page.has_links() { labelled.with_links([Link::new(1, 0)]) } else { labelled };
        }
        let written = source.relabel(&read).unwrap();
        let again = written.files().map(|file| structured(file.1, lines).pages().unwrap());
        prop_assert_eq!(again.map(|pages| labels(&pages).len()).sum::<usize>(), labels(&read).len());
        for xml in read.iter().flat_map(|page| [to_alto(page), to_page_xml(page)]) {
            prop_assert!(labels(&whole_pages(xml)).iter().all(|&label| label == "new"));
        }
    }
}
