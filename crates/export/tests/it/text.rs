use crate::support::{block, column, markdown, page, typed};
use indubi_layout::{Folio, Kind, Label};

const UNFINISHED: &str = "The swarm hung in the pear tree until the";

#[test]
fn hyphens_go_unless_the_text_speaks_for_them() {
    let cases: [(&[&str], &str); 10] = [
        (&["hon-", "ey"], "honey"),
        (&["Ho⸗", "nig und Wa¬", "Be, wa\u{ad}", "x\u{ad}en"], "Honig und WaBe, waxen"),
        (&["HON-", "EY"], "HONEY"),
        (&["Anglo-", "Saxon"], "Anglo-Saxon"),
        (&["a bee-line is a bee-", "line"], "a bee-line is a bee-line"),
        (&["self-help and rule, or self-", "rule"], "self-help and rule, or self-rule"),
        (&["pre-", "and post-war"], "pre- and post-war"),
        (&["example.org/bee-", "keeping"], "example.org/bee-keeping"),
        (&["蜜蜂在花", "间飞舞"], "蜜蜂在花间飞舞"),
        (&["꿀벌이", "난다"], "꿀벌이 난다"),
    ];
    for (lines, joined) in cases {
        assert_eq!(markdown([page([typed(100, lines)])]), [joined]);
        assert_eq!(markdown([column(1, &[("", &lines.join(" "))])]), [joined], "without lines");
    }
    assert_eq!(markdown([page([typed(100, &["pages 12-", "14 -", "no more"])])]), ["pages 12-14 - no more"]);
}

#[test]
fn a_paragraph_goes_on_past_furniture_figures_and_plates() {
    let pages = [
        column(1, &[("paragraph", UNFINISHED), ("catch-word", "Keeper")]),
        column(2, &[("figure", ""), ("caption", "A hive")]),
        column(3, &[("header", "Bees"), ("paragraph", "Keeper came."), ("paragraph", "He took it.")]),
    ];
    assert_eq!(markdown(pages), [&format!("{UNFINISHED} Keeper came."), "<!-- figure -->", "*A hive*", "He took it."]);
}

#[test]
fn a_paragraph_goes_on_in_the_next_column() {
    let page = page([block("Keeper came.", [520, 100, 900, 900]), block(UNFINISHED, [100, 100, 480, 900])]);
    assert_eq!(markdown([page]), [format!("{UNFINISHED} Keeper came.")]);
}

#[test]
fn a_missing_page_a_heading_or_another_document_ends_it() {
    let (first, rest) = (|| column(1, &[("", UNFINISHED)]), |number| column(number, &[("", "keeper came.")]));
    assert_eq!(markdown([rest(2), first()]), [format!("{UNFINISHED} keeper came.")]);
    assert_eq!(markdown([first(), rest(3)]), [UNFINISHED, "keeper came."]);
    assert_eq!(markdown([first(), rest(2).with_folio(Folio::new("other", 2))]), [UNFINISHED, "---", "keeper came."]);
    assert_eq!(markdown([first(), column(2, &[("heading", "Wax"), ("", "melts.")])]), [UNFINISHED, "## Wax", "melts."]);
}

#[test]
fn the_printed_numbers_show_that_pages_are_missing() {
    let is_joined = |printed: &str| {
        let first = column(1, &[("page number", "— 13 —"), ("", UNFINISHED)]);
        markdown([first, column(2, &[("page number", printed), ("", "keeper came.")])]).len() == 1
    };
    assert_eq!(["14", "15", "— 17 —", "l4", "4"].map(is_joined), [true, true, false, true, true]);
}

#[test]
fn each_of_two_texts_on_a_page_goes_on_in_its_own_kind() {
    let pages = [
        column(1, &[("source", "Sing of the bees, whose ho-"), ("gloss", "That is, of their vir-")]),
        column(2, &[("source", "ney is sweet."), ("gloss", "tue.")]),
    ];
    assert_eq!(markdown(pages), ["Sing of the bees, whose honey is sweet.", "That is, of their virtue."]);
}

#[test]
fn lines_show_the_paragraphs_and_headings_within_a_block() {
    let lines = [
        "Of wax",
        "  Wax is made by young bees.",
        "It is white when it is fresh",
        "and then darkens as it ages.",
        "  Combs are built from above",
        "and hang.",
    ];
    let label = |at, _: &_| Label::from(if at == 0 { "HeadingLine" } else { "DefaultLine" });
    let first = "Wax is made by young bees. It is white when it is fresh and then darkens as it ages.";
    let page = page([typed(100, &lines).with_label("MainZone")]).with_line_labels(label);
    assert_eq!(markdown([page]), ["## Of wax", first, "Combs are built from above and hang."]);
}

#[test]
fn a_drop_capital_joins_the_line_that_it_stands_beside() {
    let initial = |text, top| block(text, [100, top, 135, top + 40]).with_label("DropCapitalZone");
    let text = typed(100, &["    ees fly out", "    by day.", "    asps do", "    so too."]);
    assert_eq!(
        markdown([page([text, initial("W", 144), initial("B", 100)])]),
        ["Bees fly out by day.", "Wasps do so too."]
    );
}

#[test]
fn headings_get_levels_from_labels_numbers_and_type() {
    let numbered = column(1, &[("title", "Bees"), ("heading", "2 Wax"), ("heading", "2.1 Combs"), ("h4", "Cells")]);
    assert_eq!(markdown([numbered]), ["# Bees", "## 2 Wax", "### 2.1 Combs", "#### Cells"]);
    let set = |top, text, size| typed(top, &[text]).with_font_size(size);
    let blocks = [
        set(100, "Wax", 16.0),
        set(200, "Combs", 10.0).with_bold(true),
        set(300, UNFINISHED, 10.0),
        set(400, "Honey", 16.0),
    ];
    assert_eq!(markdown([page(blocks)]), ["## Wax", "### Combs", UNFINISHED, "## Honey"]);
}

#[test]
fn a_heading_in_the_texts_own_type_is_told_by_its_capitals_or_its_number() {
    let set = |top, text| typed(top, &[text]).with_font_size(10.0);
    let blocks = [
        set(100, "OF WAX AND ITS"),
        set(130, "MAKERS"),
        set(200, "II. Combs"),
        set(300, "2.1. Cells"),
        set(400, "3. Smoke the hive"),
        set(500, "DO NOT DISTURB."),
    ];
    let expected =
        ["## OF WAX AND ITS MAKERS", "## II. Combs", "### 2.1. Cells", "3\\. Smoke the hive", "DO NOT DISTURB."];
    assert_eq!(markdown([page(blocks)]), expected);
}

#[test]
fn a_sentence_that_leads_in_to_a_quotation_in_smaller_type_is_no_heading() {
    let lead = "In the spring of that year, the keeper of the hives wrote to us:";
    let quotation = typed(300, &["We have had no honey, and want no more of it."; 4]).with_font_size(8.0);
    let blocks = [typed(100, &["Summary:"]).with_font_size(10.0), typed(200, &[lead]).with_font_size(10.0), quotation];
    assert_eq!(markdown([page(blocks)])[..2], ["## Summary:", lead]);
}

#[test]
fn a_web_address_is_whole_again() {
    assert_eq!(
        markdown([page([typed(100, &["at https://", "example.org/", "bees"])])]),
        ["at https://example.org/bees"]
    );
}

#[test]
fn lists_are_parted_into_items() {
    let lines = page([typed(100, &["1. Smoke the", "   hive.", "2. Lift the lid."]).with_label("list")]);
    assert_eq!(markdown([lines]), ["1. Smoke the hive.", "2. Lift the lid."]);
    let joined = column(1, &[("list", "• veil • gloves"), ("List-item", "a) smoker"), ("list_item", "brush")]);
    assert_eq!(markdown([joined]), ["- veil", "- gloves", "- a) smoker", "- brush"]);
}

#[test]
fn a_tables_lines_are_put_into_rows_and_columns() {
    let cells = vec![
        block("Hive", [100, 100, 160, 120]),
        block("Yield", [300, 100, 360, 120]),
        block("By the", [100, 140, 170, 160]),
        block("wall", [100, 162, 150, 182]),
        block("12", [340, 140, 360, 160]),
        block("9", [350, 200, 360, 220]),
    ];
    let table = block("table", [90, 90, 400, 230]).with_kind(Kind::Table).with_lines(cells);
    assert_eq!(markdown([page([table])]), ["| Hive | Yield |", "|---|---|", "| By the wall | 12 |", "|  | 9 |"]);
}
