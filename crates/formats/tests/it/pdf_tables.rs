//! Ruled tables in a PDF, and rules that make none.

use crate::typesetting::{at, column, full, rule, texts, typeset};
use indubi_layout::{Block, Kind};

/// Cells 100 points apart.
fn row(y: f64, cells: &[&str]) -> String {
    cells.iter().zip(0..).map(|(cell, number)| at(105.0 + 100.0 * f64::from(number), y, cell)).collect()
}

fn across(heights: &[f64]) -> String {
    heights.iter().map(|&y| rule(100.0, y, 400.0, y)).collect()
}

fn down(places: &[f64], top: f64, bottom: f64) -> String {
    places.iter().map(|&x| rule(x, top, x, bottom)).collect()
}

fn tables(content: &str) -> Vec<String> {
    let page = typeset(content);
    let tables = page.blocks().iter().filter(|block| block.kind() == Kind::Table);
    tables.map(|table| table.lines().iter().map(Block::text).collect::<Vec<_>>().join("|")).collect()
}

/// A table of 60 points in height, with a rule above, below and under its heads.
fn open_table(y: f64) -> String {
    let rows = row(y + 13.0, &["Name", "Size", "Cost"])
        + &row(y + 35.0, &["oak", "1", "2"])
        + &row(y + 50.0, &["elm", "3", "4"]);
    across(&[y, y + 20.0, y + 60.0]) + &rows
}

const OPEN_TABLE: &str = "Name|Size|Cost|oak|1|2|elm|3|4";

#[test]
fn a_grid_is_one_block_read_cell_by_cell() {
    let rules = across(&[100.0, 120.0, 150.0, 170.0, 190.0]) + &down(&[100.0, 200.0, 300.0, 400.0], 100.0, 190.0);
    let rows = [
        row(113.0, &["Name", "Use", "Where"]),
        row(132.0, &["English", "ships and", "south"]),
        row(144.0, &["oak", "barrels"]),
        row(163.0, &["a name to the rule", "", "north"]),
        row(183.0, &["elm", "wheels", "west"]),
    ];
    let content = rules + &rows.concat() + &at(100.0, 205.0, "Table 1");
    assert_eq!(
        tables(&content),
        ["Name|Use|Where|English|oak|ships and|barrels|south|a name to the rule|north|elm|wheels|west"]
    );
    let page = typeset(&content);
    assert_eq!(page.blocks().iter().map(Block::kind).collect::<Vec<_>>(), [Kind::Table, Kind::Text]);
    assert!(page.blocks()[0].text().starts_with("Name Use Where English oak ships and barrels south"));
}

#[test]
fn a_rule_parts_cells_that_are_only_a_space_apart() {
    let rules = across(&[100.0, 120.0, 140.0]) + &down(&[100.0, 117.5, 400.0], 100.0, 140.0);
    assert_eq!(tables(&(rules + &row(113.0, &["ab cd"]) + &row(133.0, &["ef gh"]))), ["ab|cd|ef|gh"]);
}

#[test]
fn rules_across_are_enough_even_on_a_turned_page() {
    assert_eq!(tables(&open_table(100.0)), [OPEN_TABLE]);
    let turned = format!("0 1 -1 0 800 0 cm {}", open_table(300.0));
    assert_eq!((tables(&turned), typeset(&turned).blocks().len()), (vec![OPEN_TABLE.to_owned()], 1));
}

#[test]
fn text_between_rules_of_the_same_width_stays_outside() {
    let letterhead = column(100.0, 45.0, &["Acme", "Unit 4", "Leeds"]) + &row(85.0, &["Date", "", "Number"]);
    let content =
        [across(&[30.0, 700.0]), letterhead, open_table(100.0), at(100.0, 190.0, "Table 2"), open_table(200.0)];
    assert_eq!(tables(&content.concat()), [OPEN_TABLE, OPEN_TABLE]);
}

#[test]
fn frames_and_the_rules_of_a_page_are_no_table() {
    let columns = column(105.0, 135.0, &["the text of the left one"; 20])
        + &column(255.0, 135.0, &["and of the right one too"; 20]);
    let head = row(113.0, &["Annals", "", "16"]);
    let frame = |bottom| across(&[100.0, bottom]) + &down(&[100.0, 400.0], 100.0, bottom);
    let pages = [
        frame(140.0) + &column(100.0, 115.0, &[&full("A", "boxed"), "paragraph"]),
        frame(370.0) + &columns,
        frame(370.0) + &across(&[120.0]) + &down(&[250.0], 120.0, 370.0) + &head + &columns,
        across(&[100.0, 120.0, 370.0, 390.0]) + &head + &columns + &row(383.0, &["1 A note", "", "2 Another"]),
        frame(370.0) + &across(&[200.0, 300.0]) + &down(&[200.0, 300.0], 100.0, 370.0) + &at(210.0, 250.0, "A chart"),
    ];
    for content in pages {
        assert_eq!(tables(&content), [""; 0], "{content}");
        assert!(!texts(typeset(&content).blocks()).is_empty());
    }
}
