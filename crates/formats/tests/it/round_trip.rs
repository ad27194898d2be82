//! Pages with lines, outlines, links and a reading order come back from each format that is written.

use crate::support::*;
use indubi_formats::{TableWriter, Target, losses, to_alto, to_page_xml};
use indubi_layout::{Block, Folio, Kind, Link, Page, Point, Rect};
use proptest::prelude::*;
use proptest::sample::{select, subsequence};

const LABELS: &[&str] = &["", "?", "heading", "a: <b>", "NA"];

/// A box with a label, and a triangle for its outline or none.
fn shape() -> impl Strategy<Value = (Rect, &'static str, Vec<Point>)> {
    (0..300_u16, 0..300_u16, 1..99_u16, 1..99_u16, select(LABELS), any::<bool>()).prop_map(
        |(x, y, width, height, label, has_outline)| {
            let [x0, y0, x1, y1] = [x, y, x + width, y + height].map(f64::from);
            let triangle = [Point::new(x0, y0), Point::new(x1, y0), Point::new(x0, y1)];
            (Rect::new(x0, y0, x1, y1).unwrap(), label, if has_outline { triangle.to_vec() } else { Vec::new() })
        },
    )
}

fn page() -> impl Strategy<Value = Page> {
    let block = (shape(), select(&[Kind::Text, Kind::Table][..]), prop::collection::vec(shape(), 0..4));
    let ids = select(&["b", "", "a b", "=", "x,"][..]);
    let order = subsequence(vec![0, 1, 2, 3], 0..=4).prop_shuffle();
    let links = prop::collection::vec((0..4_usize, 0..4_usize), 0..3);
    (prop::collection::vec(block, 4), ids, order, links).prop_map(|(blocks, stem, order, links)| {
        let blocks = blocks.into_iter().zip(1..).map(|(((rect, label, outline), kind, lines), number)| {
            let lines = lines.into_iter().zip(1..).map(|((rect, label, outline), place)| {
                let line = Block::new(format!("{stem}{number}0{place}"), rect).with_text(format!("w{place}"));
                line.with_label(label).with_baseline(outline.iter().copied().take(2).collect()).with_outline(outline)
            });
            let lines: Vec<Block> = lines.collect();
            let text = lines.iter().map(Block::text).collect::<Vec<_>>().join(" ");
            let block = Block::new(format!("{stem}{number}"), rect).with_kind(kind).with_label(label);
            block.with_text(text).with_outline(outline).with_lines(lines)
        });
        let page = Page::new("p", Some((400.0, 400.0)), blocks.collect()).unwrap();
        page.with_reading_order(order).with_links(links.into_iter().map(|(from, to)| Link::new(from, to)))
    })
}

/// All but the ids, which XML may respell, and the polygons unless they are wanted.
fn shown(page: &Page, has_polygons: bool) -> String {
    let own = |it: &Block| {
        let polygons = has_polygons.then(|| (points(it.outline()), points(it.baseline())));
        format!("{:?}", (it.rect(), it.kind(), it.text(), it.label(), polygons))
    };
    let blocks = page.blocks().iter().map(|block| (own(block), block.lines().iter().map(own).collect::<Vec<_>>()));
    format!("{:?}", (blocks.collect::<Vec<_>>(), page.links(), page.reading_order()))
}

/// The table of these pages, and the columns that it has no room for.
fn table(pages: &[Page]) -> (String, Vec<&'static str>) {
    let (mut table, mut left_out) = (TableWriter::new(Vec::new()), Vec::new());
    pages.iter().for_each(|page| table.write(page).unwrap());
    (String::from_utf8(table.finish_with(|column| left_out.push(column)).unwrap()).unwrap(), left_out)
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn structure_comes_back(page in page()) {
        for xml in [to_page_xml(&page), to_alto(&page)] {
            let back = whole_pages(&xml);
            prop_assert_eq!(shown(&back[0], true), shown(&page, true), "{}", xml);
            prop_assert!(notices_of(&back).is_empty() && losses(&back[0], Target::PageXml).is_empty());
        }
        let page = [page.with_folio(Folio::new("NA", 7))];
        let (csv, back) = (table(&page).0, whole_pages(table(&page).0));
        prop_assert_eq!(shown(&back[0], false), shown(&page[0], false), "{}", csv);
        prop_assert_eq!((nesting(&back[0]), folios(&back)), (nesting(&page[0]), folios(&page)));
    }
}

fn plain(name: &str) -> Page {
    Page::new(name, None, vec![Block::new("b", Rect::new(0.0, 0.0, 9.0, 9.0).unwrap())]).unwrap()
}

#[test]
fn a_table_has_the_columns_of_structure_that_some_page_needs() {
    let further = |pages: &[Page]| {
        let (table, left_out) = table(pages);
        (table.lines().next().unwrap().split_once(",label").unwrap().1.to_owned(), left_out)
    };
    let ordered = plain("o").with_reading_order([0]);
    assert_eq!(further(&[plain("p"), ordered.clone()]), (",order".into(), vec![]));

    // The header of a long table is written before its last pages are seen.
    let long = |first: Page| [vec![first; 50_000], vec![ordered.clone()]].concat();
    assert_eq!(further(&long(plain("p"))), ("".into(), vec!["order"]));
    let bound = plain("p").with_folio(Folio::new("d", 1));
    assert_eq!(further(&long(bound)), (",document,page_number,links,order".into(), vec![]));

    let own = pages("page,x0,y0,x1,y1,order\np,0,0,9,9,first\n").remove(0);
    assert_eq!(further(&[own, ordered.clone()]), (",order".into(), vec!["order"]));
}

#[test]
fn alto_keeps_a_text_that_no_line_has() {
    let rect = Rect::new(0.0, 0.0, 9.0, 9.0).unwrap();
    let with_line = |text| {
        let block = Block::new("b", rect).with_text("whole").with_lines(vec![Block::new("l", rect).with_text(text)]);
        Page::new("p", None, vec![block]).unwrap()
    };
    assert_eq!(pages(to_alto(&with_line("")))[0].blocks()[0].text(), "whole");
    assert!(losses(&with_line(""), Target::Alto).is_empty());
    assert_starts(losses(&with_line("part"), Target::Alto)[0], "ALTO has text in lines only");
}

#[test]
fn outlines_and_baselines_are_scaled_like_boxes() {
    let in_inches = crate::lines::ALTO
        .replace("<Styles>", "<Description><MeasurementUnit>inch1200</MeasurementUnit></Description><Styles>");
    let back = whole_pages(to_page_xml(&whole_pages(in_inches)[0])).remove(0);
    assert_eq!(points(back.blocks()[0].outline()), "3,3 25,3 13,18");
    assert_eq!(points(back.blocks()[0].lines()[1].baseline()), "3,12 25,12");
}
