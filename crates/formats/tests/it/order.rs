//! The order that files give their blocks and their pages.

use crate::support::*;
use crate::{json, ocr};

/// The order in a PAGE file with the regions `a` to `d`, and a table `t` with the cell `cell`.
fn page_order(stated: &str, indexes: [&str; 4]) -> String {
    let region = |id, index: &str, inside: &str| {
        let custom = if index.is_empty() { String::new() } else { format!("readingOrder {{index:{index};}}") };
        format!("<TextRegion id='{id}' custom='{custom}'><Coords points='0,0 9,9'/>{inside}</TextRegion>")
    };
    let [a, b, c, d] = indexes;
    let regions = [region("a", a, &region("b", b, "")), region("c", c, ""), region("d", d, "")].concat();
    let table = format!("<TableRegion id='t'>{}</TableRegion>", region("cell", "", ""));
    order(&whole_pages(format!("<PcGts><Page>{stated}{regions}{table}</Page></PcGts>"))[0]).join(" ")
}

#[test]
fn pages_groups_are_followed_by_their_indexes() {
    let stated = "<ReadingOrder><OrderedGroup id='g'>
        <UnorderedGroupIndexed id='u' index='10'><RegionRef regionRef='cell'/><RegionRef regionRef='gone'/>
          <OrderedGroup id='o' regionRef='a'><RegionRefIndexed index='0' regionRef='b'/></OrderedGroup>
        </UnorderedGroupIndexed>
        <RegionRefIndexed index='9' regionRef='d'/><RegionRefIndexed index='11' regionRef='d'/>
      </OrderedGroup></ReadingOrder>";
    assert_eq!(page_order(stated, ["0", "1", "2", "3"]), "d t a b");
}

#[test]
fn transkribuss_indexes_count_within_each_region() {
    assert_eq!(page_order("", ["10", "0", "2", ""]), "c a b");
    assert_eq!(page_order("", [""; 4]), "");
}

/// The order in an ALTO file with the blocks `a` to `d`, of which `both` holds the last two. Each has a line.
fn alto_order(stated: &str, next: &[(&str, &str)]) -> String {
    let block =
        |id| format!("<TextBlock ID='{id}' HPOS='0' VPOS='0' WIDTH='9' HEIGHT='9'><TextLine ID='{id}1'/></TextBlock>");
    let blocks =
        format!("{}{}<ComposedBlock ID='both'>{}{}</ComposedBlock>", block("a"), block("b"), block("c"), block("d"));
    let chain = |blocks: String, (id, next): &(&str, &str)| {
        blocks.replace(&format!("ID='{id}'"), &format!("ID='{id}' IDNEXT='{next}'"))
    };
    let blocks = next.iter().fold(blocks, chain);
    order(&whole_pages(format!("<alto>{stated}<Layout><Page>{blocks}</Page></Layout></alto>"))[0]).join(" ")
}

#[test]
fn altos_list_may_name_blocks_their_lines_or_what_holds_them() {
    let stated = "<ReadingOrder><OrderedGroup ID='g'><ElementRef ID='r' REF='b1 both'/>
        <UnorderedGroup ID='u'><ElementRef ID='s' REF='a'/></UnorderedGroup></OrderedGroup></ReadingOrder>";
    assert_eq!(alto_order(stated, &[("a", "b")]), "b c d a");
}

#[test]
fn altos_chains_are_followed_from_their_starts() {
    assert_eq!(alto_order("", &[]), "");
    assert_eq!(alto_order("", &[("a", "c"), ("d", "a")]), "d a c");
    assert_eq!(alto_order("", &[("both", "a"), ("b", "elsewhere")]), "b c d a");
    assert_eq!(alto_order("", &[("a", "b"), ("b", "a")]), "a b");
}

#[test]
fn an_ocr_programs_blocks_come_in_its_order() {
    assert_eq!(order(&whole_pages(ocr::HOCR)[0]), ["p1", "p1_2", "photo", "note"]);
    assert_eq!(order(&whole_pages(ocr::TSV)[0]), ["par_1_1", "par_2_1"]);
    assert!(order(&pages(ocr::HOCR)[0]).is_empty() && order(&pages(ocr::TSV)[0]).is_empty());
}

pub const DOCLING: &str = r##"{"schema_name": "DoclingDocument", "pages": {"3": {"size": {"width": 70, "height": 100}}},
 "body": {"children": [{"$ref": "#/texts/2"}, {"$ref": "#/pictures/0"}, {"$ref": "#/groups/0"}]},
 "groups": [{"self_ref": "#/groups/0", "children": [{"$ref": "#/texts/0"}, {"$ref": "#/groups/0"}]}],
 "texts": [
  {"self_ref": "#/texts/0", "prov": [{"page_no": 3, "bbox": {"l": 0, "t": 0, "r": 9, "b": 9}}]},
  {"self_ref": "#/texts/1", "prov": [{"page_no": 3, "bbox": {"l": 0, "t": 0, "r": 9, "b": 9}}]},
  {"self_ref": "#/texts/2", "content_layer": "furniture", "prov": [{"page_no": 3, "bbox": {"l": 0, "t": 0, "r": 9, "b": 9}}]}],
 "pictures": [{"self_ref": "#/pictures/0", "captions": [{"$ref": "#/texts/1"}],
   "prov": [{"page_no": 3, "bbox": {"l": 0, "t": 0, "r": 9, "b": 9}}]}]}"##;

#[test]
fn doclings_body_is_the_order_and_a_caption_links_to_its_picture() {
    let page = whole_pages(DOCLING).remove(0);
    assert_eq!(order(&page), ["pictures_0", "texts_1", "texts_0"]);
    assert_eq!(links(&page), ["texts_1>pictures_0"]);
}

#[test]
fn a_file_of_several_pages_is_a_document_unless_it_is_a_collection() {
    assert_eq!(folios(&whole_pages(ocr::TSV)), ["in 1", "in 2"]);
    assert_eq!(folios(&whole_pages(json::DOCLING)), ["in 2", "in 10"]);
    for file in [json::COCO, json::STUDIO] {
        assert_eq!(folios(&whole_pages(file)), ["-", "-"]);
    }
    assert_eq!(folios(&pages(json::DOCLING)), ["-", "-"]);

    let region = r#"{"item_index": 1, "value": {"x": 1, "y": 1, "width": 1, "height": 1}}"#;
    let tasks = format!(
        r#"[{{"data": {{}}, "annotations": []}}, {{"data": {{}}, "annotations": [{{"result": [{region}]}}]}}]"#
    );
    assert_eq!(folios(&whole_pages(tasks)), ["-", "in#task2 1", "in#task2 2"]);
}
