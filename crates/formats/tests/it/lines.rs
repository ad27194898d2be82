//! The lines within blocks, read and written back.

use crate::support::*;
use indubi_formats::{Lines, Target, losses};
use indubi_layout::{Block, Page};

pub const ALTO: &str = r#"<alto xmlns="http://www.loc.gov/standards/alto/ns-v4#">
<Styles><TextStyle ID="big" FONTSIZE="14"/></Styles>
<Tags>
  <OtherTag ID="BT1" LABEL="Main" DESCRIPTION="block type Main"/>
  <OtherTag ID="LT1" LABEL="Heading" DESCRIPTION="line type Heading"/>
</Tags>
<Layout><Page WIDTH="600" HEIGHT="800">
  <TextBlock ID="b" TAGREFS="BT1" STYLEREFS="big" HPOS="10" VPOS="10" WIDTH="90" HEIGHT="60">
    <Shape><Polygon POINTS="10 10 100 10 50 70"/></Shape>
    <TextLine ID="l1" TAGREFS="LT1" BASELINE="10 28 100 26">
      <Shape><Polygon POINTS="10 12 100 10 100 30 10 30"/></Shape><String CONTENT="Of ships"/></TextLine>
    <TextLine ID="l2" HPOS="10" VPOS="30" WIDTH="90" HEIGHT="20" BASELINE="48">
      <String CONTENT="and"/><SP/><String CONTENT="seal"/><HYP CONTENT="-"/></TextLine>
  </TextBlock>
</Page></Layout></alto>"#;

pub const PAGE: &str = r#"<PcGts xmlns="http://schema.primaresearch.org/PAGE/gts/pagecontent/2013-07-15">
<Metadata><Creator>Transkribus</Creator></Metadata>
<Page imageWidth="600" imageHeight="800">
  <TextRegion id="b" custom="structure {type:Main;}"><Coords points="10,10 100,10 50,70"/>
    <TextLine id="l2" custom="readingOrder {index:1;}"><Coords points="10,30 100,30 100,50 10,50"/>
      <Baseline points="10,48 100,48"/><Word id="w"><TextEquiv><Unicode>and seal-</Unicode></TextEquiv></Word></TextLine>
    <TextLine id="l1" custom="readingOrder {index:0;} structure {type:Heading;}"><Coords points="10,12 100,10 100,30 10,30"/>
      <Baseline points="10,28 100,26"/><TextEquiv><Unicode>Of ships</Unicode></TextEquiv></TextLine>
    <TextStyle fontSize="14"/>
  </TextRegion>
</Page></PcGts>"#;

pub const HOCR: &str = r#"<html><body><div class='ocr_page' title='bbox 0 0 600 800'>
<p class='ocr_par' id='b' title='bbox 10 10 100 70; poly 10 10 100 10 50 70; x_fsize 14'>
  <span class='ocr_header' id='l1' title='bbox 10 10 100 30; poly 10 12 100 10 100 30 10 30; baseline 10 28 100 26'>Of ships</span>
  <span class='ocr_line' id='l2' title='bbox 10 30 100 50; baseline 0 -2'><span class='ocrx_word'>and</span> seal-</span>
</p></div></body></html>"#;

fn label_all(page: Page) -> Page {
    page.with_labels(|_, _| "Verse".into())
}

#[test]
fn lines_without_an_index_follow_their_regions_text() {
    let ids = |region_text: &str| {
        let text = |text: &str| format!("<TextEquiv><Unicode>{text}</Unicode></TextEquiv>");
        let line = |(id, own)| format!(r#"<TextLine id="{id}"><Coords points="0,0 9,9"/>{}</TextLine>"#, text(own));
        let lines = [("a", "hum"), ("b", "hum"), ("c", "they")].map(line).concat();
        let region =
            format!(r#"<TextRegion id="r"><Coords points="0,0 9,9"/>{lines}{}</TextRegion>"#, text(region_text));
        let file = format!(r#"<PcGts><Page imageWidth="9" imageHeight="9">{region}</Page></PcGts>"#);
        whole_pages(&file)[0].lines().map(Block::id).collect::<String>()
    };
    assert_eq!(["hum\nthey\nhum", "they\nhum\nham", "they\nhum", ""].map(ids), ["acb", "cab", "abc", "abc"]);
}

#[test]
fn lines_have_their_boxes_text_fonts_outlines_and_baselines() {
    for file in [ALTO, PAGE, HOCR] {
        let page = whole_pages(file).remove(0);
        let shown = |line: &Block| {
            let (rect, size) = (line.rect(), line.font_size().unwrap());
            let (outline, baseline) = (points(line.outline()), points(line.baseline()));
            format!("{} {} {} {}|{size}|{outline}|{baseline}", line.id(), rect.y0(), rect.y1(), line.text())
        };
        assert_eq!(
            page.lines().map(shown).collect::<Vec<_>>(),
            ["l1 10 30 Of ships|14|10,12 100,10 100,30 10,30|10,28 100,26", "l2 30 50 and seal-|14||10,48 100,48"],
        );
        assert_eq!(points(page.blocks()[0].outline()), "10,10 100,10 50,70");
        assert_eq!(blocks(&page), blocks(&pages(file)[0]));
        assert_eq!(structured(file, Lines::Skipped).pages().unwrap()[0].lines().count(), 0);
        assert_eq!(
            losses(&page, Target::PageXml),
            ["the boxes of words are not written, only their text; keep the original"]
        );
    }
}

#[test]
fn a_lines_type_is_its_label_and_an_ocr_programs_guess_is_not() {
    for file in [ALTO, PAGE] {
        assert_eq!(nesting(&whole_pages(file)[0]), ["b Main [l1 Heading|Of ships] [l2 |and seal-]"]);
        assert_eq!(nesting(&structured(file, Lines::AsBlocks).pages().unwrap()[0]), ["l1 Heading", "l2 "]);
    }
    assert!(!whole_pages(HOCR)[0].has_line_labels());
}

#[test]
fn tesseracts_table_has_lines() {
    assert_eq!(nesting(&whole_pages(crate::ocr::TSV)[0]), ["par_1_1  [line_1_1_1 |\"Dear Sir]", "par_2_1 "]);
}

#[test]
fn frames_keep_their_lines_and_come_in_the_order_of_the_file() {
    let line = |(id, top): (&str, i32)| {
        format!("<span class='ocr_line' id='{id}' title='bbox 50 {top} 500 {}'>{id}</span>", top + 20)
    };
    let lines = [("last", 400), ("one", 100), ("two", 125)].map(line).concat();
    let page = whole_pages(format!("<html><div class='ocr_page'>{lines}</div></html>")).remove(0);
    assert_eq!(nesting(&page), ["b1  [one |one] [two |two]", "b2  [last |last]"]);
    assert_eq!(order(&page), ["b2", "b1"]);
}

#[test]
fn a_line_without_an_id_of_its_own_is_called_after_its_block() {
    for file in [ALTO, PAGE, HOCR] {
        for (first, second, ids) in
            [("", "", ["b_l1", "b_l2"]), ("x", "x", ["x", "b_l2"]), ("b", "b_l1", ["b_l1_", "b_l1"])]
        {
            let file = file.replace("l1", "@").replace("l2", second).replace('@', first);
            assert_eq!(whole_pages(&file)[0].lines().map(Block::id).collect::<Vec<_>>(), ids);
            let (saved, _) = resaved(&file, Lines::Kept, |page| page.with_line_labels(|at, _| ["a", "b"][at].into()));
            assert_eq!(whole_pages(saved)[0].lines().map(|line| line.label().as_str()).collect::<Vec<_>>(), ["a", "b"]);
        }
    }
}

#[test]
fn a_line_without_a_sound_box_is_left_out_and_its_page_is_read() {
    let pages = whole_pages(ALTO.replace(r#"WIDTH="90" HEIGHT="20""#, r#"WIDTH="-90" HEIGHT="20""#));
    assert_eq!(nesting(&pages[0]), ["b Main [l1 Heading|Of ships]"]);
    assert_eq!(notices_of(&pages), ["line 12: a line without points or a box is left out"]);
}

#[test]
fn lines_outside_all_regions_can_stand_in_place_of_blocks() {
    let file = ALTO.replace(r#"ID="b" TAGREFS="BT1""#, r#"ID="eSc_dummyblock_""#);
    assert!(whole_pages(&file)[0].blocks().is_empty());
    assert_eq!(nesting(&structured(&file, Lines::AsBlocks).pages().unwrap()[0]), ["l1 Heading", "l2 "]);
}

#[test]
fn alto_gets_line_types_as_escriptorium_keeps_them() {
    let (saved, _) = resaved(ALTO, Lines::Kept, |page| page.with_line_labels(|at, _| ["Main", "Heading"][at].into()));
    let tag = "\n  <OtherTag ID=\"LT2\" LABEL=\"Main\" DESCRIPTION=\"line type Main\"/>\n</Tags>";
    let expected = ALTO.replace("\n</Tags>", tag).replace(r#"TAGREFS="LT1""#, r#"TAGREFS="LT2""#);
    assert_eq!(saved, expected.replace(r#"BASELINE="48""#, r#"BASELINE="48" TAGREFS="LT1""#));
}

#[test]
fn page_gets_line_types_as_transkribus_keeps_them() {
    let (saved, _) = resaved(PAGE, Lines::Kept, |page| page.with_line_labels(|at, _| ["", "a:b"][at].into()));
    let expected = PAGE.replace(" structure {type:Heading;}", "");
    assert_eq!(saved, expected.replace("{index:1;}", r"{index:1;} structure {type:a\u003ab;}"));
}

#[test]
fn what_is_not_read_or_not_changed_stays() {
    for file in [ALTO, PAGE] {
        for lines in [Lines::Skipped, Lines::Kept, Lines::AsBlocks] {
            assert_eq!(resaved(file, lines, |page| page), (file.to_owned(), vec![]));
        }
        let saved = |lines| nesting(&whole_pages(resaved(file, lines, label_all).0)[0]);
        assert_eq!(saved(Lines::Skipped), ["b Verse [l1 Heading|Of ships] [l2 |and seal-]"]);
        assert_eq!(saved(Lines::AsBlocks), ["b Main [l1 Verse|Of ships] [l2 Verse|and seal-]"]);
    }
}

#[test]
fn a_line_that_is_not_judged_stays_so_when_only_blocks_are_read() {
    for file in [ALTO, PAGE] {
        let (unjudged, _) = resaved(file, Lines::Kept, |page| page.with_line_labels(|_, _| "?".into()));
        let (saved, _) = resaved(&unjudged, Lines::Skipped, label_all);
        assert_eq!(nesting(&whole_pages(saved)[0]), ["b Verse [l1 ?|Of ships] [l2 ?|and seal-]"]);
    }
}

#[test]
fn the_polygons_of_annotation_tools_are_outlines() {
    assert_eq!(points(whole_pages(crate::json::COCO)[1].blocks()[0].outline()), "1,2 9,2 5,8");
    assert_eq!(points(whole_pages(crate::json::STUDIO)[0].blocks()[1].outline()), "0,0 20,20 10,80");
}
