use indubi_layout::{Block, Definition, Describer, Description, Kind, Page, Rect, variants_wanted};
use indubi_logic::{Example, Program};
use rand::SeedableRng;
use rand::seq::IndexedRandom;

pub fn block(id: &str, [x0, y0, x1, y1]: [f64; 4], scale: f64, text: &str, label: &str) -> Block {
    Block::new(id, Rect::new(x0 * scale, y0 * scale, x1 * scale, y1 * scale).unwrap()).with_text(text).with_label(label)
}

pub fn letter(name: &str, scale: f64) -> Page {
    let blocks = vec![
        block("body", [50.0, 300.0, 450.0, 800.0], scale, "Dear Ann, the parcel came.", ""),
        block("date", [300.0, 100.0, 450.0, 120.0], scale, "Posted 03/05/97", "date"),
        block("logo", [50.0, 90.0, 150.0, 190.0], scale, "", "?").with_kind(Kind::Graphic),
    ];
    Page::new(name, Some((500.0 * scale, 1000.0 * scale)), blocks).unwrap()
}

/// The values of a descriptor, from the top of the page down.
pub fn values(example: &Example, descriptor: &str) -> Vec<String> {
    let tables = example.tables().iter().filter(|table| &**table.descriptor() == descriptor);
    tables.flat_map(|table| table.values()).flat_map(|value| value.values()).map(|value| value.text()).collect()
}

fn with_text(text: &str) -> Example {
    let page = Page::new("p", None, vec![block("b", [0.0, 0.0, 9.0, 9.0], 1.0, text, "")]).unwrap();
    Describer::new(Description::Full).describe(&page)
}

#[test]
fn the_papers_descriptions_of_a_letter() {
    let described =
        [Description::Paper, Description::Symbolic].map(|it| Describer::new(it).describe(&letter("a", 1.0)));
    insta::assert_snapshot!(format!("{}\n\n{}", described[0], described[1]));
}

#[test]
fn gaps_and_ranks_are_measured_in_thousandths() {
    let example = Describer::new(Description::Full).describe(&letter("a", 1.0));
    assert_eq!(values(&example, "gap_below"), ["110", "180", "1000"]);
    assert_eq!(values(&example, "gap_left"), ["1000", "300", "1000"]);
    assert_eq!(values(&example, "blocks_above"), ["0", "0", "2"]);
    assert_eq!(values(&example, "rank_from_largest"), ["2", "3", "1"]);
    assert_eq!(values(&example, "lines").len(), 2, "the logo has no text, and so no lines");
    assert_eq!(values(&example, "number_form"), ["99/99/99"]);
}

#[test]
fn neither_the_unit_nor_the_order_of_blocks_shows() {
    let describer = Describer::new(Description::Full);
    let (page, larger) = (letter("a", 1.0), letter("a", 4.17));
    let reversed = larger.blocks().iter().rev().cloned().collect();
    let reversed = Page::new("a", Some((larger.width(), larger.height())), reversed).unwrap();
    let facts = |page: &Page| describer.describe(page).retain_heads(|_| false);
    assert_eq!(facts(&page), facts(&reversed));
}

#[test]
fn every_kind_has_its_own_name() {
    for &kind in Kind::ALL {
        let page = Page::new("p", None, vec![block("b", [0.0, 0.0, 0.0, 0.0], 1.0, "", "").with_kind(kind)]).unwrap();
        assert_eq!(values(&Describer::new(Description::Full).describe(&page), "kind"), [kind.name()]);
    }
}

#[test]
fn words_are_found_in_any_script() {
    assert_eq!(values(&with_text("Ὁ ΛΌΓΟΣ, señor 12"), "word"), ["señor", "λόγος", "ὁ"]);
    assert_eq!(values(&with_text("हिन्दी भाषा"), "first_word"), ["हिन्दी"]);
    assert_eq!(values(&with_text("請求書"), "word"), ["求書", "請求"]);
}

#[test]
fn dates_and_numbers_are_told_from_their_like() {
    for (text, date, number) in [
        ("on 3.5.97", true, false),
        ("12-Mar-18", true, false),
        ("Enero de 1860", true, false),
        ("2018-03-12", true, true),
        ("12.50", false, true),
        ("— 136 —", false, true),
        ("03-5162 8340", false, true),
        ("1.2/34", false, true),
    ] {
        let example = with_text(text);
        assert_eq!(values(&example, "has_date"), [date.to_string()], "{text}");
        assert_eq!(values(&example, "is_number"), [number.to_string()], "{text}");
    }
}

#[test]
fn training_keeps_only_telling_words() {
    let pages: Vec<Page> = (0..8).map(|at| letter(&at.to_string(), 1.0)).collect();
    let example = Describer::for_training(Description::Full, &pages).describe(&with_extra_word(&pages[0]));
    assert!(values(&example, "word").contains(&"posted".to_owned()));
    assert!(!values(&example, "word").contains(&"zebra".to_owned()));
}

fn with_extra_word(page: &Page) -> Page {
    let blocks = page.blocks().iter().map(|block| block.clone().with_text(format!("{} zebra", block.text())));
    Page::new("z", None, blocks.collect()).unwrap()
}

#[test]
fn a_model_gets_only_what_it_reads() {
    let model = Program::parse_rules("label(X) = a :- on_top(Y, X), word(X) = dear, ink(Y) = \"1\".").unwrap();
    let inked = letter("a", 1.0).blocks().iter().map(|it| it.clone().with_extra("ink".into(), "1")).collect();
    let example =
        Describer::for_model(&model).unwrap().describe(&Page::new("a", Some((500.0, 1000.0)), inked).unwrap());
    let names: Vec<&str> = example.tables().iter().map(|table| &**table.descriptor()).collect();
    assert_eq!(names, ["on_top", "word", "ink"]);
    assert_eq!(values(&example, "word"), ["dear"]);
    assert!(example.to_string().contains("ink(logo) = \"1\""));
}

#[test]
fn an_unknown_description_is_refused_by_name() {
    let model = Program::parse_rules("setting description = sketch.").unwrap();
    assert!(Describer::for_model(&model).unwrap_err().to_string().contains("sketch"));
}

#[test]
fn variants_differ_from_the_page_and_not_with_its_unit() {
    let describer = Describer::new(Description::Paper);
    let variants = |scale| letter("a", scale).variants(3).iter().map(|it| describer.describe(it)).collect::<Vec<_>>();
    assert_eq!(variants(1.0), variants(4.17));
    assert!(variants(1.0).iter().all(|variant| values(variant, "width") != ["200", "300", "800"]));
    assert_eq!([1, 100, 2000].map(|pages| variants_wanted(&vec![letter("a", 1.0); pages])), [8, 4, 0]);
}

#[test]
fn the_docs_define_every_descriptor_and_no_other() {
    let docs = std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/descriptors.md")).unwrap();
    let rows = docs.lines().take_while(|line| !line.starts_with("## Your own")).filter(|line| line.starts_with("| `"));
    let row = |it: &Definition| format!("| `{}{}` | {} |", it.name(), ["", "(X)", "(A, B)"][it.arity()], it.meaning());
    let only_full = Description::Full.definitions().filter(|it| !Description::Plain.defines(it.name()));
    let defined: Vec<String> = Description::Plain.definitions().chain(only_full).map(row).collect();
    assert_eq!(rows.collect::<Vec<_>>(), defined);
}

/// A page whose blocks have these cells in the user's column `x`.
fn with_column(cells: &[&str]) -> Page {
    let block = |(at, cell): (usize, &&str)| {
        Block::new(format!("b{at}"), Rect::new(0.0, 0.0, 1.0, 1.0).unwrap())
            .with_extra("x".into(), *cell)
            .with_label("l")
    };
    Page::new("p", None, cells.iter().enumerate().map(block).collect()).unwrap()
}

fn own_facts(describer: &Describer, page: &Page) -> String {
    let facts = describer.describe(page).to_string();
    let own = facts.lines().map(str::trim).filter(|line| line.starts_with("x(") || line.starts_with("x_is_missing("));
    own.collect::<Vec<_>>().join(" ").trim_end_matches(['.', ',']).to_owned()
}

#[test]
fn a_users_column_has_numbers_dates_and_gaps_as_a_plain_table_does() {
    let learned = |cells: &[&str]| {
        let page = with_column(cells);
        own_facts(&Describer::for_training(Description::Paper, [&page]), &page)
    };
    assert_eq!(learned(&["7", "-"]), "x(b0) = 7, x_is_missing(b0) = false, x_is_missing(b1)");
    assert_eq!(learned(&["25/03/2021", "01/04/2021"]), "x(b0) = 20210325, x(b1) = 20210401");
    assert_eq!(learned(&["Red", "red", "red", "-"]), "x(b0) = red, x(b1) = red, x(b2) = red, x(b3) = \"-\"");
}

#[test]
fn a_model_says_what_a_users_column_holds() {
    let read = |rules: &str, cells: &[&str]| {
        let model = indubi_logic::Program::parse_rules(rules).unwrap();
        own_facts(&Describer::for_model(&model).unwrap(), &with_column(cells))
    };
    assert_eq!(
        read("setting dates_in_x = month_first. label(X) = l :- x(X) > 0.", &["03/04/2021"]),
        "x(b0) = 20210304"
    );
    assert_eq!(read("label(X) = l :- x(X) = \"2021-03-04\".", &["2021-03-04"]), "x(b0) = \"2021-03-04\"");
    assert_eq!(read("label(X) = l :- x(X) = red.", &["RED"]), "x(b0) = red");
    assert_eq!(read("label(X) = l :- x_is_missing(X).", &["1", ""]), "x_is_missing(b0) = false, x_is_missing(b1)");
}

#[test]
fn a_models_words_are_found_wherever_tokenising_all_the_text_finds_them() {
    let pieces =
        ["a", "An", "dear", "DEAR", "ly", "ß", "é", "É", "東京", "\u{212a}", "7", "/", " ", " ", "-", "«", "\u{a0}"];
    let mut random = rand_chacha::ChaCha8Rng::seed_from_u64(4);
    for round in 0..300 {
        let text: String = (0..round % 90).map(|_| *pieces.choose(&mut random).unwrap()).collect();
        let page = Page::new("p", None, vec![block("b", [0.0, 0.0, 9.0, 9.0], 1.0, &text, "")]).unwrap();
        for descriptor in ["word", "stem"] {
            let wanted: Vec<String> = values(&with_text(&text), descriptor).into_iter().step_by(2).collect();
            let listed: String = wanted.iter().map(|token| format!(", \"{token}\"")).collect();
            let model = Program::parse_rules(&format!("label(X) = a :- {descriptor}(X) in {{zz{listed}}}.")).unwrap();
            assert_eq!(values(&Describer::for_model(&model).unwrap().describe(&page), descriptor), wanted, "{text}");
        }
    }
}
