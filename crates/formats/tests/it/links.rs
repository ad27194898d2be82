//! Links in PAGE, Label Studio and ALTO, read and written back.

use crate::support::*;
use indubi_formats::Lines;
use indubi_layout::{Link, Page};

const RELATIONS: &str = r#"
  <Relations>
    <Relation id="link1" type="join"><SourceRegionRef regionRef="a"/><TargetRegionRef regionRef="b"/></Relation>
  </Relations>"#;

pub const PAGE: &str = r#"<PcGts xmlns="http://schema.primaresearch.org/PAGE/gts/pagecontent/2019-07-15">
<Page imageWidth="600" imageHeight="800">
  <Border><Coords points="0,0 9,9"/></Border>
  <Relations>
    <Relation id="link1" type="join"><SourceRegionRef regionRef="a"/><TargetRegionRef regionRef="b"/></Relation>
  </Relations>
  <TextRegion id="a"><Coords points="0,0 9,9"/></TextRegion>
  <TextRegion id="b"><Coords points="0,0 9,9"/><TextLine id="l"><Coords points="0,0 9,9"/></TextLine></TextRegion>
</Page></PcGts>"#;

pub const STUDIO: &str = r#"[{"data": {"image": "a.png"}, "annotations": [{"result": [
  {"id": "a", "type": "rectangle", "value": {"x": 1, "y": 1, "width": 1, "height": 1}},
  {"from_id": "a", "to_id": "b", "type": "relation", "direction": "right"},
  {"id": "b", "type": "rectangle", "value": {"x": 5, "y": 1, "width": 1, "height": 1}}]}]}]"#;

fn linking(links: &[(usize, usize)]) -> impl Fn(Page) -> Page {
    move |page| page.with_links(links.iter().map(|&(from, to)| Link::new(from, to)))
}

fn of_2013(page: &str) -> String {
    page.replace("2019-", "2013-").replace("SourceRegion", "Region").replace("TargetRegion", "Region")
}

#[test]
fn relations_are_links_only_where_structure_is_read() {
    for file in [PAGE, &of_2013(PAGE), STUDIO] {
        assert_eq!(links(&whole_pages(file)[0]), ["a>b"]);
        assert!(!pages(file)[0].has_links());
    }
    assert_eq!(saved(PAGE, &pages(PAGE)).0, PAGE);
}

#[test]
fn label_studios_direction_is_heeded() {
    assert_eq!(links(&whole_pages(STUDIO.replace("right", "left"))[0]), ["b>a"]);
    assert_eq!(links(&whole_pages(STUDIO.replace("right", "bi"))[0]), ["a>b", "b>a"]);
}

#[test]
fn a_relation_to_no_block_gets_a_notice_and_stays_in_the_file() {
    for end in ["gone", "l"] {
        let file = PAGE.replace(r#"regionRef="b""#, &format!(r#"regionRef="{end}""#));
        assert_starts(&notices_of(&whole_pages(&file)).concat(), "line 5: a relation does not join two blocks");
        assert_eq!(resaved(&file, Lines::Kept, linking(&[])).0, file);
    }
    let pages = whole_pages(STUDIO.replace(r#""to_id": "b""#, r#""to_id": "gone""#));
    assert_starts(&notices_of(&pages).concat(), "region `a`: a relation does not join two blocks");
}

#[test]
fn lines_in_place_of_blocks_have_links_and_leave_those_of_their_regions_alone() {
    let (file, _) = resaved(PAGE, Lines::AsBlocks, linking(&[(1, 0)]));
    assert_eq!(links(&structured(&file, Lines::AsBlocks).pages().unwrap()[0]), ["l>a"]);
    assert_eq!(links(&whole_pages(&file)[0]), ["a>b"]);
}

#[test]
fn page_gains_and_loses_relations_and_nothing_else() {
    let with = |file: &str, links| resaved(file, Lines::Skipped, linking(links)).0;
    let bare = PAGE.replace(RELATIONS, "");
    assert_eq!((with(PAGE, &[(0, 1)]), with(PAGE, &[])), (PAGE.to_owned(), bare.clone()));
    assert_eq!(with(&bare, &[(0, 1)]), PAGE.replace("join", "link"));
    assert_eq!(with(&of_2013(&bare), &[(0, 1)]), of_2013(PAGE).replace(r#"id="link1" type="join""#, r#"type="link""#));

    let new = r#"<Relation id="link2" type="link"><SourceRegionRef regionRef="b"/><TargetRegionRef regionRef="a"/></Relation>"#;
    assert_eq!(with(PAGE, &[(0, 1), (1, 0)]), PAGE.replace("</Relation>", &format!("</Relation>\n    {new}")));
    assert_eq!(with(PAGE, &[(1, 0)]), PAGE.replace(RELATIONS, &format!("\n  <Relations>\n    {new}\n  </Relations>")));
}

#[test]
fn a_link_to_a_region_without_an_id_is_not_written() {
    let file = PAGE.replace(RELATIONS, "").replace(r#" id="a""#, "");
    let (saved, notices) = resaved(&file, Lines::Skipped, linking(&[(0, 1)]));
    assert_eq!(saved, file);
    assert_starts(&notices.concat(), "in: a link is not written");
}

#[test]
fn label_studio_gets_links_as_a_prediction() {
    for (new, expected, count) in
        [(&[(1, 0)][..], &["b>a"][..], 2), (&[(0, 1), (1, 0)], &["a>b", "b>a"], 2), (&[], &[], 1)]
    {
        let (saved, _) = resaved(STUDIO, Lines::Skipped, linking(new));
        assert_eq!((links(&whole_pages(&saved)[0]), saved.matches("from_id").count()), (vec!["a>b".into()], count));
        assert_eq!(links(&whole_pages(saved.replace("annotations", "drafts"))[0]), expected);
    }
}

#[test]
fn alto_keeps_links_in_its_comment() {
    let block = |id| format!("<TextBlock ID='{id}' HPOS='0' VPOS='0' WIDTH='9' HEIGHT='9'/>");
    let file = format!("<alto><Layout><Page>{}{}</Page></Layout></alto>", block("a"), block("b"));
    let (linked, notices) = resaved(&file, Lines::Skipped, linking(&[(1, 0)]));
    assert_eq!(linked, format!("{file}\n<!-- indubi [{{\"links\":[[\"b\",\"a\"]]}}] -->"));
    assert_starts(&notices.concat(), "ALTO has no place for links");
    assert_eq!(links(&whole_pages(&linked)[0]), ["b>a"]);
    assert_eq!(saved(&linked, &pages(&linked)).0, linked);
    assert_eq!(resaved(&linked, Lines::Skipped, linking(&[])).0, file);
}
