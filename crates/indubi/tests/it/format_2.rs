//! A labels file of format 2, which every later version must open whole.

use crate::support::labels;
use indubi::layout::{Description, Kind, Link, Page};
use indubi::{Inputs, Labels};
use std::fs;
use std::path::Path;

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../fixtures/format-2/pages");

fn pages(folder: impl AsRef<Path>) -> Vec<Page> {
    Inputs::new([folder.as_ref()]).for_description(Description::Plain).pages().unwrap()
}

#[test]
fn lines_links_and_corrected_blocks_open() {
    let [form, note, verso] = &pages(FOLDER)[..] else { panic!() };
    assert_eq!((labels(form), form.links()), (vec!["question", "answer"], vec![Link::new(0, 1)]));
    assert_eq!(form.lines().map(|line| line.label().as_str()).collect::<Vec<_>>(), ["opening", "?"]);

    let [place, drawn] = note.blocks() else { panic!() };
    assert_eq!((labels(note), note.reading_order(), drawn.kind()), (vec!["place", ""], vec![1, 0], Kind::Image));
    assert_eq!((place.text(), place.font_size(), place.bold()), ("Lisbon", Some(9.5), Some(true)));
    assert_eq!(place.extras().collect::<Vec<_>>(), [("ink", "black")]);
    assert_eq!((place.outline().len(), place.lines()[0].baseline().len()), (3, 2));
    assert!(note.has_judged_links() && !note.has_links());
    assert!(verso.is_labelled() && labels(verso) == [""]);
}

#[test]
fn saving_its_pages_again_loses_nothing() {
    let (folder, original) = (tempfile::tempdir().unwrap(), Path::new(FOLDER));
    for file in ["blocks.csv", Labels::FILE_NAME] {
        fs::copy(original.join(file), folder.path().join(file)).unwrap();
    }
    Labels::open(folder.path()).unwrap().revise(&pages(folder.path())).unwrap();
    let text = |folder: &Path| fs::read_to_string(folder.join(Labels::FILE_NAME)).unwrap();
    assert_eq!(text(folder.path()), text(original));
}
