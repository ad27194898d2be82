//! Writing the block table, anew and over an old one.

use crate::support::*;
use crate::table::TABLE;
use indubi_formats::{TableWriter, text_cell};
use indubi_layout::{Block, Page, Rect};
use proptest::prelude::*;

fn written(pages: &[Page]) -> std::io::Result<Vec<u8>> {
    let mut table = TableWriter::new(Vec::new());
    pages.iter().try_for_each(|page| table.write(page))?;
    table.finish()
}

fn page(block: impl FnOnce(Block) -> Block) -> Page {
    Page::new("p", None, vec![block(Block::new("b", Rect::new(0.0, 0.0, 1.125, 1.0).unwrap()))])
        .unwrap()
        .with_file("in")
}

#[test]
fn changes_only_the_cells_that_differ() {
    assert_eq!(relabelled(TABLE, &["date", "", "?"]), TABLE);
    let expected = TABLE.replace(",date,", ",,").replace("image,,,", "image,,\"a,b\",").replace("?,red", "'=1,red");
    assert_eq!(relabelled(TABLE, &["", "a,b", "=1"]), expected);
}

#[test]
fn keeps_title_quotes_empty_rows_and_encoding() {
    let old = "Title\r\npage;x0;y0;x1;y1;text;label\r\n\r\np;0;0;1,50;1;\"a;\r\nb\";\"old\"\r\n;;\r\np;0;0;1;1\r\n\r\n";
    let new = old.replace("old", "è").replace("1;1\r", "1;1;;x\r");
    assert_eq!(relabelled(old, &["è", "x"]), new);
    assert_eq!(relabelled_bytes(&utf16(old, u16::to_le_bytes), &["è", "x"]).0, utf16(&new, u16::to_le_bytes));
}

#[test]
fn adds_a_column_only_if_it_is_needed() {
    let old = "page,x0,y0,x1,y1\np,0,0,1,1";
    assert_eq!(relabelled(old, &[""]), old);
    let saved = source(old).relabel(&[pages(old).remove(0).with_class("bill")]).unwrap();
    assert_eq!(saved.files().next().unwrap().1, b"page,x0,y0,x1,y1,page_class\np,0,0,1,1,bill");
}

#[test]
fn refuses_too_few_pages() {
    assert_starts(
        &source(TABLE).relabel(&pages(TABLE)[..1]).unwrap_err().to_string(),
        "in:3: its blocks are not those",
    );
}

#[test]
fn guards_formulas_and_nothing_else() {
    for formula in ["=1+1", "+A1", "-2+3", "@SUM(A1)", "\t1", " =1", "'=1"] {
        assert_eq!(text_cell(formula), format!("'{formula}"));
    }
    for plain in ["", "a=b", "-12.5", "'tis"] {
        assert_eq!(text_cell(plain), plain);
    }
}

#[test]
fn keeps_fonts_and_extras_or_says_that_it_cannot() {
    let rich = page(|block| block.with_font_size(9.5).with_bold(false).with_extra("ink".into(), "-0.5"));
    assert_eq!(pages(written(std::slice::from_ref(&rich)).unwrap()), std::slice::from_ref(&rich));
    let mut late = vec![page(|block| block); 50_000];
    late.push(rich);
    assert_starts(&written(&late).unwrap_err().to_string(), "p needs a column font_size");
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn any_text_comes_back(text in "[a=+@'\",;1é-]([a='\",;\r\n -]{0,5}[a'\",])?", label in "[b=\",;'-]{1,4}") {
        let page = page(|block| block.with_text(&*text).with_label("old"));
        let table = written(std::slice::from_ref(&page)).unwrap();
        prop_assert_eq!(&pages(&table)[0], &page);
        // Editing in place agrees with writing afresh.
        let edited = relabelled_bytes(&table, &[&label]).0;
        prop_assert_eq!(edited, written(&[page.with_labels(|_, _| label.as_str().into())]).unwrap());
    }
}
