//! The plain description, and hybrids.

use crate::describe::{block, letter, values};
use indubi_layout::{Describer, Description, Label, Page, hybrids};
use indubi_logic::{Example, Program};

fn plainly(page: &Page) -> Example {
    Describer::new(Description::Plain).describe(page)
}

#[test]
fn texts_are_known_by_how_they_open_and_look() {
    for [text, opening, case, looks] in [
        ["• Buy milk today", "bullet", "sentence", "phrase"],
        ["-5", "sign", "", "number"],
        ["(b) the second item", "enumerator", "lower", "phrase"],
        ["iv. Closing Remarks", "enumerator", "lower", "phrase"],
        ["12. AGENDA", "enumerator", "upper", "phrase"],
        ["4.3.1 Results of the Survey", "section_number", "title", "phrase"],
        ["1997. A year", "number", "sentence", "phrase"],
        ["Figure 3", "word_and_number", "title", "phrase"],
        ["Name:", "capital", "title", "prompt"],
        ["Überschrift", "capital", "title", "word"],
        ["住所：", "letter", "", "prompt"],
        ["and so it goes on for more than eight words", "letter", "lower", "prose"],
    ] {
        let example = plainly(&Page::new("p", None, vec![block("b", [0.0, 0.0, 9.0, 9.0], 1.0, text, "")]).unwrap());
        let seen = ["opening", "letter_case", "looks_like"].map(|name| values(&example, name).concat());
        assert_eq!(seen, [opening, case, looks], "{text}");
    }
}

#[test]
fn space_reaches_to_the_neighbour_or_the_edge_and_is_never_negative() {
    let example = plainly(&letter("a", 1.0));
    assert_eq!(values(&example, "space_below"), ["110", "180", "200"]);
    assert_eq!(values(&example, "space_left"), ["100", "300", "100"]);
    assert_eq!(values(&example, "blocks_left"), ["0", "1", "0"]);
    assert_eq!(values(&example, "aligned_left"), ["1", "0", "1"]);
    let overlapping = [[0.0, 0.0, 50.0, 20.0], [0.0, 18.0, 50.0, 40.0]].iter().zip(["a", "b"]);
    let blocks = overlapping.map(|(&edges, id)| block(id, edges, 1.0, "", "")).collect();
    assert_eq!(values(&plainly(&Page::new("p", Some((100.0, 100.0)), blocks).unwrap()), "space_above"), ["0", "0"]);
}

#[test]
fn labels_are_learned_from_fewer_descriptors_than_in_full_and_each_has_a_cost() {
    let declared = |description| {
        let mut program = Program::default();
        Describer::for_training(description, [&letter("a", 1.0)]).declare(&mut program);
        program
    };
    let [plain, full] = [Description::Plain, Description::Full].map(declared);
    let language = |program: &Program| program.concept("label").unwrap().uses().unwrap().len();
    assert_eq!([language(&plain), language(&full)], [56, 75]);
    let cost = |program: &Program, name: &str| program.schema().get(name).unwrap().cost();
    assert_eq!(["top", "digits", "aspect"].map(|name| cost(&plain, name)), [1.0, 1.5, 2.0]);
    assert_eq!(cost(&full, "aspect"), 1.0);
}

#[test]
fn a_users_column_gives_way_only_to_a_description_that_has_its_name() {
    let own = block("b", [0.0, 0.0, 9.0, 9.0], 1.0, "", "").with_extra("place".into(), "attic");
    let page = Page::new("p", None, vec![own]).unwrap();
    assert_eq!(values(&plainly(&page), "column_place"), ["attic"]);
    let both = Describer::new(Description::Full).with_columns_of([&page]).and_those_of(Description::Plain);
    assert_eq!(values(&both.describe(&page), "place"), ["attic"]);
    assert_eq!(values(&both.describe(&page), "aligned_left"), ["0"]);
}

#[test]
fn hybrids_have_no_answers_and_take_texts_only_from_blocks_of_the_same_label() {
    let page = |title: &str, note: &str| {
        let title = block("title", [10.0, 5.0, 90.0, 15.0], 1.0, title, "title");
        let blocks = vec![title, block("note", [10.0, 80.0, 40.0, 85.0], 1.0, note, "note")];
        Page::new("p", Some((100.0, 100.0)), blocks).unwrap().with_class("memo")
    };
    let made = hybrids(&[&page("Alpha", "one"), &page("Beta", "two")], 200);
    assert_eq!(made.len(), 100);
    assert!(made.iter().all(|page| !page.is_annotated()));
    assert!(made.iter().all(|page| *page.class() == Label::Unjudged));
    let mut crosses: Vec<Vec<&str>> = made.iter().map(|it| it.blocks().iter().map(|it| it.text()).collect()).collect();
    crosses.retain(|texts| texts.len() == 2);
    crosses.sort();
    crosses.dedup();
    assert_eq!(crosses, [["Alpha", "one"], ["Alpha", "two"], ["Beta", "one"], ["Beta", "two"]]);
    assert!(hybrids(&[], 200).is_empty());
}
