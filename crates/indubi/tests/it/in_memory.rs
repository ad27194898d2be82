//! Frames of blocks, and pages that were read before.

use crate::support::{TITLES, letter, put, put_letter, table_of};
use indubi::formats::to_frame;
use indubi::layout::{Describer, Description, Folio, Link, Page};
use indubi::sheet::Series;
use indubi::{Error, Frame, Inputs, Model, Recoding, RowTable, Subject};
use std::ops::ControlFlow;
use std::path::PathBuf;

fn nothing() -> Inputs {
    Inputs::new(Vec::<PathBuf>::new()).for_description(Description::Plain)
}

/// All that rules can see of them, their documents included.
fn described(pages: &[Page]) -> Vec<String> {
    pages.iter().map(|page| Describer::new(Description::Plain).describe(page).to_string()).collect()
}

#[test]
fn a_frame_of_blocks_gives_the_pages_that_its_file_would() {
    let folder = tempfile::tempdir().unwrap();
    for seed in 0..8 {
        let letters = (0..5).map(|at| indubi_samples::letter(at, seed).with_folio(Folio::new("post", at as u32 + 1)));
        let pages: Vec<Page> =
            letters.chain([indubi_samples::form(0, 6, seed).with_links([Link::new(0, 1)])]).collect();
        let file = put(folder.path(), "blocks.csv", table_of(pages.clone()));
        let plain = Inputs::new([file]).for_description(Description::Plain).pages().unwrap();
        let typed = nothing().with_frame(to_frame("blocks", &pages).unwrap()).pages().unwrap();
        assert!(typed[5].has_links() && typed[0].knows_its_document());
        assert_eq!(described(&typed), described(&plain));
        assert_eq!(table_of(typed), table_of(plain));
    }
}

#[test]
fn a_fault_in_a_frame_is_named_by_its_row() {
    let frame = Frame::new("blocks", 2).with_column("page", Series::Integers(vec![Some(1); 2])).unwrap();
    let lacking = nothing().with_frame(frame.clone()).pages().unwrap_err().to_string();
    assert!(lacking.starts_with("blocks: the header lacks x0, y0, x1, y1"), "{lacking}");
    let add = |frame: Frame, edge| frame.with_column(edge, Series::Numbers(vec![1.0, f64::NAN])).unwrap();
    let frame = ["x0", "y0", "x1", "y1"].into_iter().fold(frame, add);
    let fault = nothing().with_frame(frame).pages().unwrap_err().to_string();
    assert_eq!(fault, "blocks: row 2: x0 is empty; give every row a box");
}

#[test]
fn given_pages_keep_their_documents_and_are_recoded() {
    let folder = tempfile::tempdir().unwrap();
    (0..4).for_each(|at| _ = put_letter(folder.path(), &format!("p{at}.xml"), at));
    let read = Inputs::new([folder.path()]).for_description(Description::Plain).pages().unwrap();
    let again = nothing().with_pages(&read[2..3]).pages().unwrap();
    assert_eq!(described(&again), described(&read[2..3]));

    let recoding = Recoding::default().renaming("*", "any");
    let renamed = nothing().with_pages(read).with_recoding(&recoding).pages().unwrap();
    let names: Vec<&str> = renamed.iter().flat_map(Page::blocks).filter_map(|it| it.label().name()).collect();
    assert!(!names.is_empty() && names.iter().all(|&name| name == "any"));
    assert!(nothing().with_pages([]).pages().unwrap().is_empty());
}

#[test]
fn a_watcher_stops_the_reading() {
    let watcher = |read: usize| if read < 3 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) };
    let inputs = nothing().with_pages(Vec::from_iter((0..9).map(letter))).with_watcher(watcher);
    let results: Vec<_> = inputs.map_pages(&|_| Ok(())).collect();
    assert!(matches!(results[..], [Ok(()), Ok(()), Ok(()), Err(Error::Interrupted)]), "{results:?}");
}

#[test]
fn rows_are_gathered_into_a_frame() {
    let (labeller, mut all) = (Model::parse(TITLES).unwrap().labeller().unwrap(), RowTable::default());
    let pages = [letter(0), letter(1)];
    for page in &pages {
        let subject = Subject::page(page, &labeller);
        all.append(&subject.rows(0.0).unwrap().into_iter().map(|row| subject.with_content(row)).collect());
    }
    let frame = all.into_frame("rows", true).unwrap();
    let column = |name: &str| frame.columns().find(|(header, _)| *header == name).unwrap().1.to_cells();
    let blocks = || pages.iter().flat_map(Page::blocks);
    assert_eq!(column("object"), blocks().map(|block| block.id()).collect());
    assert_eq!(column("y1"), blocks().map(|block| block.rect().y1().to_string()).collect());
}
