use crate::block;
use indubi_layout::{Block, Kind, Page};
use indubi_segment::carry_labels;

fn page(side: f64, blocks: &[([f64; 4], Kind, &str)]) -> Page {
    let blocks = blocks.iter().enumerate().map(|(id, &(edges, kind, label))| {
        Block::new(id.to_string(), block(edges).rect()).with_kind(kind).with_label(label).with_text(label)
    });
    Page::new("page", Some((side, side)), blocks.collect()).unwrap()
}

#[test]
fn labels_follow_overlap_across_page_sizes() {
    let truth = [
        ([10.0, 10.0, 90.0, 20.0], Kind::Text, "title"),
        ([10.0, 20.0, 90.0, 80.0], Kind::Text, "body"),
        ([10.0, 50.0, 20.0, 60.0], Kind::Text, "initial"),
        ([10.0, 85.0, 90.0, 85.0], Kind::HorLine, "separator"),
    ];
    let cases = [
        ([110.0, 110.0, 890.0, 195.0], Kind::Text, "title"),
        ([100.0, 600.0, 900.0, 800.0], Kind::Text, "body"),
        ([105.0, 505.0, 195.0, 595.0], Kind::Graphic, "initial"),
        ([100.0, 100.0, 900.0, 300.0], Kind::Text, "?"),
        ([100.0, 849.0, 900.0, 852.0], Kind::HorLine, "separator"),
        ([100.0, 400.0, 900.0, 402.0], Kind::HorLine, ""),
        ([0.0, 950.0, 50.0, 990.0], Kind::Text, ""),
    ];
    let found = page(1000.0, &cases.map(|(edges, kind, _)| (edges, kind, "stale")));
    let carried = carry_labels(&page(100.0, &truth).with_class("letter"), found);
    assert_eq!(carried.blocks().iter().map(|b| b.label().as_str()).collect::<Vec<_>>(), cases.map(|case| case.2));
    assert_eq!(carried.class().as_str(), "letter");
    assert!(carried.blocks().iter().all(|block| block.text() == "stale"));
}

#[test]
fn a_table_takes_the_label_of_its_cells() {
    let carried = |truth: &[([f64; 4], Kind, &str)]| {
        let table = page(100.0, &[([10.0, 10.0, 90.0, 50.0], Kind::Table, "")]);
        carry_labels(&page(100.0, truth), table).blocks()[0].label().as_str().to_owned()
    };
    let cell = |x: f64, label| ([x, 12.0, x + 10.0, 15.0], Kind::Text, label);
    assert_eq!(carried(&[cell(12.0, "prices"), cell(50.0, "prices")]), "prices");
    assert_eq!(carried(&[cell(12.0, "prices"), cell(50.0, "total")]), "?");
    assert_eq!(carried(&[cell(12.0, "total"), ([9.0, 9.0, 91.0, 51.0], Kind::Table, "prices")]), "prices");
}
