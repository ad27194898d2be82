use super::{Cut, Edit, restored};
use indubi::layout::{Block, Kind, Label, Link, Page, Rect, Revision};
use proptest::prelude::*;

fn block(id: &str, [x0, y0, x1, y1]: [f64; 4], text: &str) -> Block {
    Block::new(id, Rect::new(x0, y0, x1, y1).unwrap()).with_text(text).with_label(Label::Unjudged)
}

/// Two columns that were taken for one block, a note without lines, and a block whose lines have no text.
fn page() -> Page {
    let lines = vec![
        block("l1", [0.0, 0.0, 100.0, 10.0], "aaa bbb ccc ddd"),
        block("l2", [0.0, 10.0, 100.0, 20.0], "eee fff ggg hhh"),
    ];
    let text = block("text", [0.0, 0.0, 100.0, 20.0], "aaa bbb ccc ddd\neee fff ggg hhh").with_lines(lines);
    let note = block("note", [0.0, 30.0, 100.0, 40.0], "iii jjj").with_label("note").with_links(vec!["text".into()]);
    let bare = vec![block("m1", [0.0, 50.0, 100.0, 60.0], ""), block("m2", [0.0, 60.0, 100.0, 70.0], "")];
    let foot = block("foot", [0.0, 50.0, 100.0, 70.0], "kkk lll").with_lines(bare).with_links(vec!["note".into()]);
    Page::new("p", Some((100.0, 100.0)), vec![text.with_label("body"), note, foot]).unwrap()
}

fn texts(page: &Page) -> Vec<&str> {
    page.blocks().iter().map(Block::text).collect()
}

fn split(page: &Page, id: &str, cut: Cut) -> Page {
    Edit::Split { id: id.into(), cut }.apply(page).unwrap().page
}

fn ids(ids: &[&str]) -> Vec<String> {
    ids.iter().map(|id| id.to_string()).collect()
}

#[test]
fn a_cut_goes_between_lines_or_through_them() {
    let across = split(&page(), "text", Cut::Across(11.0));
    assert_eq!(texts(&across)[..2], ["aaa bbb ccc ddd", "eee fff ggg hhh"]);
    assert_eq!(across.blocks()[1].rect(), Rect::new(0.0, 10.0, 100.0, 20.0).unwrap());
    assert_eq!((across.blocks()[1].label().as_str(), across.links()[0]), ("body", Link::new(2, 0)));
    assert_eq!(texts(&split(&page(), "text", Cut::Down(50.0)))[..2], ["aaa bbb\neee fff", "ccc ddd\nggg hhh"]);
    assert_eq!(texts(&split(&page(), "foot", Cut::Across(60.0)))[2..], ["kkk", "lll"]);
    assert!(Edit::Split { id: "text".into(), cut: Cut::Across(25.0) }.apply(&page()).is_err());
}

#[test]
fn other_scripts_are_cut_as_they_are_read() {
    let alone = |rect, text| Page::new("p", None, vec![block("a", rect, text)]).unwrap();
    let hebrew = split(&alone([0.0, 0.0, 100.0, 10.0], "אב גד הו זח"), "a", Cut::Down(25.0));
    assert_eq!((texts(&hebrew), hebrew.blocks()[0].rect().x0()), (vec!["אב גד הו", "זח"], 25.0));
    assert_eq!(texts(&split(&alone([0.0, 0.0, 10.0, 100.0], "天地玄黃"), "a", Cut::Across(25.0))), ["天", "地玄黃"]);
}

#[test]
fn a_merge_keeps_text_and_links_and_only_a_label_that_is_agreed() {
    let merged = Edit::Merge { ids: ids(&["note", "text"]) }.apply(&page()).unwrap().page;
    assert_eq!(texts(&merged)[0], "aaa bbb ccc ddd\neee fff ggg hhh\niii jjj");
    assert_eq!((merged.blocks()[0].label(), merged.links()), (&Label::Unjudged, vec![Link::new(1, 0)]));
    let agreed = Edit::Merge { ids: ids(&["note", "foot"]) }.apply(&page()).unwrap().page;
    assert_eq!(agreed.blocks()[1].label().as_str(), "note");
}

#[test]
fn a_box_takes_the_lines_in_it_and_leaves_the_others_a_block() {
    let drawn = Edit::Draw { edges: [0.0, 9.0, 100.0, 25.0] }.apply(&page()).unwrap().page;
    assert_eq!(texts(&drawn), ["aaa bbb ccc ddd", "iii jjj", "kkk lll", "eee fff ggg hhh"]);
    let shrunk = Edit::Resize { id: "text".into(), edges: [0.0, 0.0, 100.0, 11.0] }.apply(&page()).unwrap().page;
    assert_eq!(texts(&shrunk)[..2], ["aaa bbb ccc ddd", "eee fff ggg hhh"]);
    let grown = Edit::Resize { id: "note".into(), edges: [0.0, 11.0, 100.0, 40.0] }.apply(&page()).unwrap().page;
    assert_eq!(texts(&grown)[..2], ["aaa bbb ccc ddd", "eee fff ggg hhh\niii jjj"]);
}

#[test]
fn a_box_around_a_whole_block_takes_its_label_and_its_links() {
    let drawn = Edit::Draw { edges: [0.0, 0.0, 100.0, 25.0] }.apply(&page()).unwrap().page;
    assert_eq!((drawn.blocks()[2].label().as_str(), drawn.links()), ("body", vec![Link::new(0, 2), Link::new(1, 0)]));
}

#[test]
fn a_picture_that_gains_a_text_is_mixed() {
    let blocks =
        vec![block("a", [0.0, 0.0, 50.0, 50.0], "").with_kind(Kind::Image), block("b", [0.0, 50.0, 50.0, 55.0], "x")];
    let merged = Edit::Merge { ids: ids(&["a", "b"]) }.apply(&Page::new("p", None, blocks).unwrap()).unwrap().page;
    assert_eq!(merged.blocks()[0].kind(), Kind::Mixed);
}

#[test]
fn restoring_brings_back_the_labels_and_links_of_the_file() {
    let merged = Edit::Merge { ids: ids(&["text", "note"]) }.apply(&page()).unwrap().page;
    assert_eq!(restored(page(), &merged), page());
}

#[test]
fn restoring_keeps_the_labels_of_blocks_that_were_left_alone() {
    let back = restored(page().without_answers(), &split(&page(), "text", Cut::Across(10.0)));
    let labels: Vec<&str> = back.blocks().iter().map(|block| block.label().as_str()).collect();
    assert_eq!((labels, back.links()), (vec!["?", "note", "?"], page().links()));
    assert!(!back.has_revision(Revision::Blocks));
}

fn words<'a>(texts: impl Iterator<Item = &'a str>) -> Vec<&'a str> {
    let mut words: Vec<&str> = texts.flat_map(str::split_whitespace).collect();
    words.sort_unstable();
    words
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn no_run_of_edits_loses_or_repeats_a_word(edits in prop::collection::vec((0..5_u8, any::<[u8; 6]>()), 1..8)) {
        let (original, mut page) = (page(), page());
        for (kind, [a, b, numbers @ ..]) in edits {
            let id = |at: u8| page.blocks()[usize::from(at) % page.blocks().len()].id().to_owned();
            let [x, y, width, height] = numbers.map(|number| f64::from(number) / 3.0);
            let edges = [x, y, x + width, y + height];
            let edit = match kind {
                0 => Edit::Merge { ids: vec![id(a), id(b)] },
                1 => Edit::Split { id: id(a), cut: Cut::Across(y) },
                2 => Edit::Split { id: id(a), cut: Cut::Down(x) },
                3 => Edit::Draw { edges },
                _ => Edit::Resize { id: id(a), edges },
            };
            page = edit.apply(&page).map_or(page, |reshaped| reshaped.page);
            prop_assert_eq!(words(texts(&page).into_iter()), words(texts(&original).into_iter()));
            for block in page.blocks().iter().filter(|it| it.lines().iter().any(|line| !line.text().is_empty())) {
                prop_assert_eq!(words(block.lines().iter().map(Block::text)), words([block.text()].into_iter()));
            }
        }
    }
}
