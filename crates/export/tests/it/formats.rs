use crate::support::{block, column, export, page, write};
use indubi_export::{Exporter, Format, Rows};
use indubi_layout::{Folio, Link, Page};

fn book() -> [Page; 2] {
    let first = [
        ("title", "Bees"),
        ("heading", "Wax"),
        ("paragraph", "Young bees1 make it from ho-"),
        ("footnote", "1 Of a week."),
        ("signature-mark", "A2"),
    ];
    let second = [
        ("page-number", "2"),
        ("paragraph", "ney & warmth."),
        ("list", "• white • yellow"),
        ("verse", "Hum,\nhum."),
        ("formula", "w < h"),
        ("code", "melt:\n  stir"),
        ("caption", "A comb"),
        ("picture", ""),
        ("dateline", "Kent, in May."),
    ];
    [column(1, &first), column(2, &second)]
}

#[test]
fn a_book_in_each_format() {
    let all = [Format::Markdown, Format::Text, Format::Tei].map(|format| export(format, book()));
    insta::assert_snapshot!(all.join("\n========\n\n"));
}

#[test]
fn several_documents_are_one_corpus() {
    let other = column(1, &[]).with_folio(Folio::new("<other>", 1));
    let xml = export(Format::Tei, book().into_iter().chain([other]));
    let tree = roxmltree::Document::parse(&xml).unwrap();
    assert!(tree.root_element().has_tag_name(("http://www.tei-c.org/ns/1.0", "teiCorpus")));
    let titles: Vec<_> = tree.descendants().filter(|it| it.has_tag_name("title")).filter_map(|it| it.text()).collect();
    assert_eq!(titles, ["Documents", "book", "<other>"]);
}

#[test]
fn json_has_every_block_as_it_was_read() {
    let page = page([block("ho- ney", [0, 20, 90, 80]), block("7", [0, 0, 9, 9]).with_label("page-number")]);
    let expected = serde_json::json!({"source": "page", "width": 1000.0, "height": 1400.0, "blocks": [
        {"id": "7", "label": "page-number", "text": "7", "box": [0.0, 0.0, 9.0, 9.0], "kind": "text", "role": "page_number"},
        {"id": "ho- ney", "label": "", "text": "ho- ney", "box": [0.0, 20.0, 90.0, 80.0], "kind": "text", "role": "body"},
    ]});
    assert_eq!(serde_json::from_str::<serde_json::Value>(&export(Format::Json, [page])).unwrap(), expected);
}

#[test]
fn a_table_has_columns_for_labels_and_keys_and_no_formulas() {
    let first = column(1, &[("question", "Sum:"), ("answer", "=1+1")]).with_links([Link::new(0, 1)]);
    let pages = || [first.clone(), column(2, &[("answer", "yes"), ("@document", "x"), ("", "Thanks")])];
    let by_document = "document,'@document,answer,question,unlabelled,Sum:\nbook,x,\"'=1+1\nyes\",Sum:,Thanks,'=1+1\n";
    assert_eq!(export(Format::Table, pages()), by_document);
    let by_page = write(&Exporter::new(Format::Table).with_rows(Rows::Page).dropping("answer"), pages());
    assert_eq!(
        by_page,
        "document,page_number,source,'@document,question,unlabelled\nbook,1,p1,,Sum:,\nbook,2,p2,x,,Thanks\n"
    );
}
