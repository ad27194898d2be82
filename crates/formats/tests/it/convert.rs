//! Pages as new ALTO and PAGE files.

use crate::support::*;
use indubi_formats::{to_alto, to_page_xml};
use indubi_layout::{Block, Kind, Page, Rect};
use proptest::prelude::*;
use std::collections::HashSet;

const WRITERS: [fn(&Page) -> String; 2] = [to_alto, to_page_xml];

fn rect(x1: f64, y1: f64) -> Rect {
    Rect::new(0.0, 0.0, x1, y1).unwrap()
}

#[test]
fn kinds_text_fonts_and_the_class_come_back() {
    let kinds = [Kind::Image, Kind::Graphic, Kind::HorLine, Kind::Unknown, Kind::Table];
    let mut all: Vec<Block> =
        kinds.iter().map(|&kind| Block::new(kind.name(), rect(9.0, 2.0)).with_kind(kind)).collect();
    all.push(Block::new("rule", rect(1.0, 9.0)).with_kind(Kind::VerLine).with_label("?"));
    all.push(Block::new("cells", rect(5.0, 5.0)).with_kind(Kind::Table).with_text("1 < 2"));
    all.push(
        Block::new("t", rect(5.0, 5.0)).with_text("Bari").with_label("heading").with_font_size(9.5).with_bold(true),
    );
    let page =
        Page::new("in", Some((600.0, 800.0)), all).unwrap().with_class("a & b").with_file("in").with_image("a.png");
    for write in WRITERS {
        assert_eq!(pages(write(&page)), std::slice::from_ref(&page));
    }
}

#[test]
fn page_xml_scales_fractions_and_has_no_negative_points() {
    let block = Block::new("b", Rect::new(-0.1, 0.25, 0.5004, 0.75).unwrap());
    let page = &pages(to_page_xml(&Page::new("p", Some((1.0, 1.0)), vec![block]).unwrap()))[0];
    assert_eq!((page.width(), &*blocks(page)[0]), (1000.0, "b 0 250 500 750 text |"));
}

#[test]
fn characters_that_xml_forbids_are_replaced() {
    let page = Page::new("p", None, vec![Block::new("b", rect(1.0, 1.0)).with_text("a\0\u{ffff}")]).unwrap();
    for write in WRITERS {
        assert_eq!(pages(write(&page))[0].blocks()[0].text(), "a\u{fffd}\u{fffd}");
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn any_ids_become_valid_and_any_labels_come_back(
        given in prop::collection::btree_map("[b1_ é]{0,3}|(BT|page|text)[1-3]", r#"([a<&"';:{}é\t\n ?]|\\u0041){0,5}"#, 0..8),
    ) {
        let all = given.iter().map(|(id, label)| Block::new(id, rect(1.0, 1.0)).with_label(label.as_str()));
        let page = [Page::new("p", None, all.collect()).unwrap()];
        for write in WRITERS {
            let xml = write(&page[0]);
            let back = pages(&xml);
            prop_assert_eq!(labels(&back), labels(&page));
            let (document, mut seen) = (roxmltree::Document::parse(&xml).unwrap(), HashSet::new());
            for id in document.descendants().filter_map(|node| node.attribute("ID").or(node.attribute("id"))) {
                let is_name = id.starts_with(|c: char| !c.is_numeric()) && id.bytes().all(|b| b.is_ascii_alphanumeric() || b == b'_');
                prop_assert!(is_name && seen.insert(id), "{id}");
            }
        }
    }
}
