//! The blocks and lines that a PDF's text falls into.

use crate::typesetting::{at, column, full, sized, source, texts, typeset};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

/// The first word of each block.
fn openings(content: &str) -> Vec<String> {
    texts(typeset(content).blocks()).iter().map(|text| text.split(' ').next().unwrap().to_owned()).collect()
}

fn stack(lines: &[String]) -> String {
    column(100.0, 100.0, &lines.iter().map(String::as_str).collect::<Vec<_>>())
}

#[test]
fn lines_are_kept_only_when_asked_and_change_no_block() {
    let content = "BT /Bold 14 Tf 100 730 Td (Title) Tj ET ".to_owned() + &column(100.0, 100.0, &["one two", "three"]);
    let (page, plain) = (typeset(&content), source(&content).pages().unwrap().remove(0));
    let lines: Vec<_> = page.lines().map(|line| (line.id(), line.text(), line.font_size(), line.bold())).collect();
    let expected = [
        ("b1_l1", "Title", Some(14.0), Some(true)),
        ("b2_l1", "one two", Some(10.0), Some(false)),
        ("b2_l2", "three", Some(10.0), Some(false)),
    ];
    assert_eq!(lines, expected);
    let last = page.blocks()[1].lines()[1].rect();
    assert_eq!([last.x0(), last.y0(), last.x1(), last.y1()], [100.0, 104.5, 125.0, 114.0]);
    let without_lines: Vec<_> = page.blocks().iter().map(|block| block.clone().with_lines(Vec::new())).collect();
    assert_eq!(without_lines, plain.blocks());
    assert!(page.reading_order().is_empty());
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 24, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn no_block_crosses_the_gutter_of_ragged_columns(
        lengths in prop::collection::vec(24..=30_usize, 90),
        gutter in 9.0..18.0,
        is_drawn_by_rows: bool,
    ) {
        let line = |at_line: usize| {
            let (side, row) = if is_drawn_by_rows { (at_line % 3, at_line / 3) } else { (at_line / 30, at_line % 30) };
            let text = ["aaa aa aaaaa ", "bbb bb bbbbb ", "ccc cc ccccc "][side].repeat(4);
            at(40.0 + side as f64 * (150.0 + gutter), 100.0 + 12.0 * row as f64, &text[row % 3..][..lengths[at_line]])
        };
        let page = typeset(&(0..90).map(line).collect::<String>());
        let columns_in = |text: &str| ['a', 'b', 'c'].into_iter().filter(|&letter| text.contains(letter)).count();
        prop_assert_eq!(texts(page.blocks()).into_iter().map(columns_in).collect::<Vec<_>>(), [1, 1, 1]);
    }
}

#[test]
fn paragraphs_are_told_by_an_indent_or_a_short_line() {
    let lines = [
        full("One", "and"),
        full("so", "ends."),
        full("Still", "ends."),
        full("   Two", "and"),
        full("so", "and"),
        "ends.".into(),
        full("Three", "and"),
        full("so", "and"),
    ];
    assert_eq!(openings(&stack(&lines)), ["One", "Two", "Three"]);
}

#[test]
fn hanging_entries_are_whole() {
    let lines = [
        full("Adams", "p."),
        full("   London", "1900"),
        full("Brown", "ed."),
        "   Paris 1901.".into(),
        full("Clark", "and"),
        full("   Others", "and"),
    ];
    assert_eq!(openings(&stack(&lines)), ["Adams", "Brown", "Clark"]);
}

#[test]
fn an_address_and_a_centred_title_are_whole() {
    assert_eq!(openings(&column(100.0, 100.0, &["Acme Tools Ltd.", "Unit 4", "12 Long Acre Road", "Leeds"])), ["Acme"]);
    let title = [full("On", "the"), format!("{:^60}", "Two Ends."), format!("{:^60}", "With Some Notes on Them")];
    assert_eq!(openings(&stack(&title)), ["On"]);
}

#[test]
fn each_item_of_a_list_is_a_block() {
    for [one, two] in [["•", "•"], ["1.", "2."], ["(a)", "(b)"], ["–", "–"]] {
        let item = |y: f64, marker| at(100.0, y, marker) + &column(130.0, y, &[&full("item", "on"), "12. May"]);
        assert_eq!(openings(&(item(100.0, one) + &item(124.0, two))), [one, two]);
    }
}

#[test]
fn each_note_is_a_block_with_its_number() {
    let body = stack(&[full("Body", "and"), full("so", "and"), full("so", "and")]);
    for (size, rise, indent) in [(5.0, 3.0, 5.0), (5.0, 3.0, 22.0), (8.0, 0.0, 22.0)] {
        let note =
            |y: f64, number| sized(size, 100.0, y - rise, number) + &sized(8.0, 100.0 + indent, y, &full("See", "it."));
        let content = [body.clone(), note(140.0, "11"), note(150.0, "12"), note(160.0, "13")].concat();
        assert_eq!(openings(&content), ["Body", "11", "12", "13"]);
    }
}

#[test]
fn a_running_head_and_a_page_number_are_apart_unless_they_are_set_as_one() {
    let body = stack(&[full("Body", "and"), full("so", "and"), full("so", "and")]);
    let with_head_at = |x: f64| openings(&(at(100.0, 70.0, "16") + &at(x, 70.0, "Annals") + &body));
    assert_eq!(with_head_at(126.0), ["16", "Annals", "Body"]);
    assert_eq!(with_head_at(120.0), ["16", "Body"]);
}

#[test]
fn a_stretched_line_is_one_line() {
    let page = typeset(&(at(100.0, 100.0, "few") + &at(140.0, 100.0, "long") + &at(185.0, 100.0, "words")));
    assert_eq!(page.lines().map(|line| line.text()).collect::<Vec<_>>(), ["few long words"]);
}

#[test]
fn a_double_spaced_paragraph_of_two_lines_is_whole() {
    let lines =
        [full("One", "and"), "Ends.".into(), full("Two", "and"), full("so", "and"), full("so", "and"), "on".into()];
    let placed = lines.iter().zip([100.0, 130.0, 260.0, 290.0, 320.0, 350.0]).map(|(line, y)| at(100.0, y, line));
    assert_eq!(openings(&placed.collect::<String>()), ["One", "Two"]);
}
