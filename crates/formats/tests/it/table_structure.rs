//! The block table's columns `document`, `page_number`, `parent`, `links` and `order`.

use crate::support::*;
use indubi_formats::{Lines, Reading};
use indubi_layout::{Kind, Link, Page};
use proptest::prelude::*;

/// A table of rows without boxes, which each get the same.
fn table(columns: &str, rows: &[&str]) -> String {
    rows.iter().fold(format!("x0,y0,x1,y1,{columns}\n"), |table, row| format!("{table}0,0,9,1,{row}\n"))
}

fn own_columns(pages: &[Page]) -> Vec<&str> {
    pages[0].blocks()[0].extras().map(|(name, _)| name).collect()
}

pub const LETTER: &str = "page,block,x0,y0,x1,y1,text,label,parent,links,order,document,Page Number
p,l2,0,20,90,30,world,verse,body,,,d,3.0
p,body,0,10,90,30,,main,,note,2,d,3
p,note,0,40,90,50,see,margin,,,1,,
p,l1,0,10,90,20,hello,title,body,,,d,3
";

#[test]
fn the_five_columns_have_their_roles() {
    let pages = whole_pages(LETTER);
    assert_eq!(nesting(&pages[0]), ["body main [l1 title|hello] [l2 verse|world]", "note margin"]);
    assert_eq!((links(&pages[0]), order(&pages[0])), (vec!["body>note".into()], vec!["note", "body"]));
    assert_eq!(folios(&pages), ["d 3"]);
    assert!(own_columns(&pages).is_empty() && notices_of(&pages).is_empty());
}

#[test]
fn a_block_without_text_has_that_of_its_lines_whether_or_not_they_are_kept() {
    for lines in [Lines::Skipped, Lines::Kept] {
        let page = structured(LETTER, lines).pages().unwrap().remove(0);
        assert_eq!((page.blocks().len(), page.lines().count()), (2, if lines == Lines::Kept { 2 } else { 0 }));
        assert_eq!((page.blocks()[0].text(), page.blocks()[0].kind()), ("hello world", Kind::Text));
    }
}

#[test]
fn lines_in_place_of_blocks_take_their_place_in_the_order() {
    let page = structured(LETTER, Lines::AsBlocks).pages().unwrap().remove(0);
    assert_eq!(nesting(&page), ["l1 title", "l2 verse", "note margin"]);
    assert_eq!(order(&page), ["note", "l1", "l2"]);
}

#[test]
fn a_column_without_its_role_is_the_users_own() {
    assert_eq!(own_columns(&pages(LETTER)), ["document", "page_number", "parent"]);
    let pages = source(LETTER).with_reading(Reading::structured().with_own_column("order")).pages().unwrap();
    assert_eq!((own_columns(&pages), order(&pages[0])), (vec!["order"], vec![]));
}

#[test]
fn a_column_whose_cells_do_not_fit_is_the_users_own_and_says_so() {
    let cases: &[(&str, [&str; 3], &str)] = &[
        ("order", ["first", "second", "3"], "line 2, `first`: `order` does not give"),
        ("order", ["4711", "4711", "4711"], "line 3, `4711`: `order` does not give"),
        ("parent", ["Ann", "Bob", ""], "line 2, `Ann`: `parent` names no block"),
        ("links", ["http://example.org/1", "", ""], "line 2, `http://example.org/1`: `links` names no block"),
        ("links", ["2", "1", "1"], "line 2, `2`: `links` names no block"),
        ("document", ["deed", "deed", "will"], "line 4, `will`: `document` differs within pages"),
        ("page_number", ["1", "2", "3"], "line 3, `2`: `page_number` does not give"),
        ("page_number", ["xii", "xii", ""], "line 2, `xii`: `page_number` does not give"),
    ];
    for (column, cells, notice) in cases {
        let rows = [1, 2, 3].map(|id| format!("p,{id},{}", cells[id - 1]));
        let text = table(&format!("page,block,{column}"), &rows.each_ref().map(String::as_str));
        let read = whole_pages(&text);
        assert_eq!((&read, folios(&read)), (&pages(&text), vec!["-".into()]));
        assert_starts(&notices_of(&read).concat(), notice);
    }
}

#[test]
fn a_row_with_a_bad_parent_is_a_block() {
    for (rows, nested, notice) in [
        (["p,b1,", "p,b2,b9", "p,b3,b1"], &["b1  [b3 |]", "b2 "][..], "line 3, `b9`: a `parent` names no block"),
        (["p,b1,", "p,b2,b1", "p,b3,b2"], &["b1  [b2 |]", "b3 "], "line 4, `b2`: a `parent` names a line"),
        (["p,b1,b2", "p,b2,b1", "p,b3,b3"], &["b1 ", "b2 ", "b3 "], "line 2, `b2`: a `parent` names a line, or"),
    ] {
        let pages = whole_pages(table("page,block,parent", &rows));
        assert_eq!(nesting(&pages[0]), nested);
        assert_starts(&notices_of(&pages).concat(), notice);
    }
}

#[test]
fn a_link_to_no_block_is_left_out() {
    let pages = whole_pages(table("page,block,links,parent", &["p,b1,b9 b2,", "p,b2,b3,", "p,b3,,b1"]));
    assert_eq!(links(&pages[0]), ["b1>b2"]);
    assert_starts(&notices_of(&pages)[0], "line 2, `b9`: a link names no block");
    assert_starts(&notices_of(&pages)[1], "line 3, `b3`: a link starts or ends at a line");
}

#[test]
fn links_are_read_however_they_are_parted() {
    for cell in ["2 3", "\"2,3\"", "\"2, 3\"", "2;3", "2|3", "\"[2, 3]\"", "\"['2', '3']\"", "2.0 3.0"] {
        let pages = whole_pages(table("page,block,links", &[&format!("p,1,{cell}"), "p,2,NA", "p,3,[]"]));
        assert_eq!((links(&pages[0]), notices_of(&pages)), (vec!["1>2".into(), "1>3".into()], vec![]), "{cell}");
    }
    let pages = whole_pages(table("page,block,links", &["p,q 1,a 1; a 2", "p,a 1,a 2", "p,a 2,"]));
    assert_eq!(links(&pages[0]), ["q 1>a 1", "q 1>a 2", "a 1>a 2"]);
}

#[test]
fn a_spreadsheets_whole_numbers_are_read() {
    let pages = whole_pages("page;block;x0;y0;x1;y1;parent;page_number\np;1;0;0;9;9;;3,0\np;2;0;0;9;9;1,0;3\n");
    assert_eq!((nesting(&pages[0]), folios(&pages)), (vec!["1  [2 |]".into()], vec!["in 3".into()]));
}

#[test]
fn any_rising_numbers_give_the_order() {
    let pages = whole_pages(table("page,block,order", &["p,a,3", "p,b,2.5", "p,c,-1", "p,d,0", "p,e,x"]));
    assert_eq!(order(&pages[0]), ["d", "b", "a"]);
    assert_starts(&notices_of(&pages).concat(), "line 6, `x`: an `order` is not a number");
}

#[test]
fn pages_without_numbers_follow_their_names() {
    let pages = whole_pages(table("page,document", &["f10,a", "f2,a", "g,b", "loose,", "f01,a"]));
    assert_eq!(folios(&pages), ["a 3", "a 2", "b 1", "-", "a 1"]);
}

#[test]
fn page_numbers_alone_make_the_table_a_document_unless_they_repeat() {
    assert_eq!(folios(&whole_pages(table("page,page_number", &["a,7", "b,2"]))), ["in 7", "in 2"]);
    let pages = whole_pages(table("page,page_number", &["a,1", "b,2", "c,1"]));
    assert_eq!((folios(&pages), own_columns(&pages)), (vec!["-".into(); 3], vec!["page_number"]));
    assert_starts(&notices_of(&pages).concat(), "line 4, `1`: two pages have one `page_number`");
}

#[test]
fn a_page_without_a_number_of_its_own_is_loose() {
    let pages = whole_pages(table("page,document,page_number", &["a,d,1", "b,d,65", "c,d,1", "e,e,1", "f,d,iv"]));
    assert_eq!(folios(&pages), ["d 1", "d 65", "-", "e 1", "-"]);
    assert_starts(&notices_of(&pages)[0], "line 4, page `c`: two pages of a document have one");
    assert_starts(&notices_of(&pages)[1], "line 6, page `f`: a page has no whole number");
}

#[test]
fn a_table_too_large_to_hold_has_structure_too() {
    let filler = "x".repeat(1 << 16);
    let mut text = "page,block,x0,y0,x1,y1,parent,document,page_number,text\n".to_owned();
    for page in 1..=300 {
        let (number, parent) = if page == 300 { (1, "b9") } else { (page, "b1") };
        text += &format!("p{page},l1,0,0,1,1,{parent},d,{number},\np{page},b1,0,0,1,1,,d,{number},{filler}\n");
    }
    let source = structured(text, Lines::Kept);
    assert!(source.is_large_table());
    let pages: Vec<Page> = source.stream().map(Result::unwrap).collect();
    assert_eq!(
        (nesting(&pages[298]), folios(&pages[298..])),
        (vec!["b1  [l1 |]".into()], vec!["d 299".into(), "-".into()])
    );
    let parts: Vec<_> = pages.iter().flat_map(|page| page.provenance().notices()).map(|it| it.part()).collect();
    assert_eq!(parts, ["line 600, page `p300`", "line 600, `b9`"]);

    let mut saved = Vec::new();
    source.relabel_table(pages.into_iter().map(|page| page.with_line_labels(|_, _| "x".into())), &mut saved).unwrap();
    assert_eq!(nesting(&whole_pages(saved)[298]), ["b1  [l1 x|]"]);
}

#[test]
fn only_what_was_read_and_has_changed_is_written_back() {
    for lines in [Lines::Skipped, Lines::Kept, Lines::AsBlocks] {
        assert_eq!(resaved(LETTER, lines, |page| page).0, LETTER);
    }
    let (label_blocks, label_lines) =
        (|page: Page| page.with_labels(|_, _| "x".into()), |page: Page| page.with_line_labels(|_, _| "x".into()));
    let with_x = |old: &[&str]| old.iter().fold(LETTER.to_owned(), |table, label| table.replace(label, "x"));
    assert_eq!(resaved(LETTER, Lines::Skipped, label_blocks).0, with_x(&["main", "margin"]));
    assert_eq!(resaved(LETTER, Lines::Kept, label_lines).0, with_x(&["verse", "title"]));
    assert_eq!(resaved(LETTER, Lines::AsBlocks, label_blocks).0, with_x(&["verse", "title", "margin"]));
}

#[test]
fn links_are_written_back_beside_those_that_were_not_read() {
    let old = table("page,block,links", &["p,b1,\"b3,b2\"", "p,b2,b9 b1", "p,b3,"]);
    let links = [(0, 1), (0, 2), (1, 2), (2, 0)].map(|(from, to)| Link::new(from, to));
    let new = table("page,block,links", &["p,b1,\"b3,b2\"", "p,b2,b3 b9", "p,b3,b1"]);
    assert_eq!(resaved(&old, Lines::Skipped, |page| page.with_links(links)).0, new);
}

#[test]
fn a_table_gains_a_column_for_links_only_if_it_needs_one() {
    let source = structured(table("page,label,page_class", &["p,,", "p,,"]), Lines::Skipped);
    for (links, new) in [
        (vec![], table("page,label,page_class", &["p,,", "p,,"])),
        (vec![Link::new(0, 1)], table("page,label,page_class,links", &["p,,,b2", "p,,,"])),
    ] {
        let (pages, mut streamed) = ([source.pages().unwrap().remove(0).with_links(links)], Vec::new());
        source.relabel_table(&pages, &mut streamed).unwrap();
        assert_eq!(source.relabel(&pages).unwrap().files().next().unwrap().1, new.as_bytes());
        assert_eq!(streamed, new.as_bytes());
    }
}

#[test]
fn links_never_replace_the_users_own_column() {
    let source = structured(table("page,links", &["p,http://a", "p,http://b"]), Lines::Skipped);
    let pages = [source.pages().unwrap().remove(0).with_links([Link::new(0, 1)])];
    assert_starts(&source.relabel(&pages).unwrap_err().to_string(), "in:2: the page has links, and the table's column");
}

#[test]
fn a_table_with_lines_refuses_another_tables_pages() {
    let other = whole_pages(LETTER.replace("note", "gloss"));
    assert_starts(
        &structured(LETTER, Lines::Kept).relabel(&other).unwrap_err().to_string(),
        "in:4: its blocks are not",
    );
}

/// The text of a block with these lines, each given as `x0,y0,x1,y1,text,order`.
fn text_of(lines: &[&str]) -> String {
    let rows: String = lines.iter().map(|line| format!("p,b,{line},{}\n", line.replace(',', "_"))).collect();
    let text = format!("page,parent,x0,y0,x1,y1,text,order,block\np,,0,0,99,99,,,b\n{rows}");
    whole_pages(text)[0].blocks()[0].text().to_owned()
}

/// Each in the order in which it is read.
const LAYOUTS: &[&[&str]] = &[
    &["0,1,40,11,left,", "50,0,90,10,right,", "0,9,90,21,below,"],
    &["0,0,20,22,I,", "20,0,90,10,nitial,", "20,11,90,21,beside,", "0,24,90,34,below,"],
    &["50,1,90,11,אב,", "0,0,40,10,גד,", "0,12,90,22,הו,"],
    &["80,0,90,30,一,", "85,31,90,60,二,", "80,30,85,60,三,", "80,60,90,90,四,", "60,0,70,90,五,"],
    &["0,20,90,30,told,1", "0,0,90,10,so,2", "0,10,90,20,untold,"],
];

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn the_order_of_lines_is_not_that_of_their_rows(
        (layout, shuffled) in prop::sample::select(LAYOUTS).prop_flat_map(|it| (Just(it), Just(it.to_vec()).prop_shuffle())),
    ) {
        let words: Vec<&str> = layout.iter().filter_map(|line| line.split(',').nth(4)).collect();
        prop_assert_eq!(text_of(&shuffled), words.join(" "));
    }
}
