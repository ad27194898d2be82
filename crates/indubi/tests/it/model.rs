use crate::support::{TABLE, TITLES, labels, letter, put};
use indubi::layout::{Block, Page, Rect};
use indubi::logic::Program;
use indubi::{Error, Examples, Inputs, Model, Trainer};
use std::fs;

fn learned(pages: usize) -> Model {
    Trainer::default().learn_pages(&(0..pages).map(letter).collect::<Vec<_>>()).unwrap().into_model()
}

/// The text under each fault, with its message.
fn faults(error: Error, text: &str) -> Vec<(String, String)> {
    let Error::Language { faults, .. } = error else { panic!("{error}") };
    faults.diagnostics().iter().map(|it| (text[it.span()].to_owned(), it.message().to_owned())).collect()
}

#[test]
fn only_an_untouched_learned_model_is_replaced_without_a_backup() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("m.rules");
    assert_eq!(learned(3).save(&path).unwrap(), None);
    assert_eq!(learned(4).save(&path).unwrap(), None);

    let edited = format!("% mine\n{}", fs::read_to_string(&path).unwrap());
    for (old, name) in [(&*edited, "m.rules.bak"), ("a shopping list", "m.rules.2.bak"), (&*edited, "m.rules.bak")] {
        fs::write(&path, old).unwrap();
        assert_eq!(learned(3).save(&path).unwrap(), Some(folder.path().join(name)));
        assert_eq!(fs::read_to_string(folder.path().join(name)).unwrap(), old);
        assert_eq!(Model::open(&path).unwrap().program(), learned(3).program());
    }
}

#[test]
fn a_written_model_keeps_its_comments() {
    let text = format!("% Why not.\n{TITLES}  % the end");
    assert_eq!(Model::parse(&text).unwrap().to_string(), text);
}

#[test]
fn a_model_opens_as_editors_save_it() {
    let folder = tempfile::tempdir().unwrap();
    let utf16: Vec<u8> = format!("\u{feff}{TITLES}\r\n").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [utf16, format!("\u{feff}{TITLES}").into_bytes()] {
        assert_eq!(Model::open(put(folder.path(), "m.rules", bytes)).unwrap().literals(), 1);
    }
    let latin1 = Model::open(put(folder.path(), "m.rules", b"% ok\n% caf\xe9\n")).unwrap_err();
    assert!(latin1.to_string().ends_with("line 2 is not valid UTF-8; save the file as UTF-8"));
}

#[test]
fn check_finds_near_misses_and_nothing_else() {
    for (text, near) in [
        ("label(X) = a :- widht(X) > 3, height(X) < 9.", "`width`"),
        ("descriptor colour/1 : nominal {red}. f(X) :- color(X) = red.", "`colour`"),
    ] {
        let found = faults(Model::parse(text).unwrap().check().unwrap_err(), text);
        assert!(found.len() == 1 && found[0].1.contains(near), "{found:?}");
    }
    for text in [
        "f(X) :- widht(X) > 3.",
        "label(X) = a :- ontop(X, Y), texture(Y) = rough.",
        "descriptor size1/1 : real. f(X) :- size1(X) > 1, size2(X) > 1.",
    ] {
        Model::parse(text).unwrap().check().unwrap();
    }
}

#[test]
fn a_descriptor_must_be_in_the_input_or_declared() {
    let folder = tempfile::tempdir().unwrap();
    let table = put(folder.path(), "t.csv", "page,x0,y0,x1,y1,colour\np,0,0,1,1,\nq,0,0,1,1,red\n");
    let pages = Inputs::new([table]).pages().unwrap();
    let check = |text: &str| Model::parse(text).unwrap().check_pages(&pages);

    assert!(check("label(X) = a :- colour(X) = red.").unwrap().is_empty());
    assert_eq!(check("descriptor ink/1 : nominal. label(X) = a :- ink(X) = red.").unwrap(), ["ink"]);
    let text = "label(X) = a :- width(X) > 1, color(X) = red.";
    let found = faults(check(text).unwrap_err(), text);
    assert!(found[0].0 == "color(X) = red" && found[0].1.contains("did you mean `colour`?"), "{found:?}");

    let examples = Examples::from(Program::parse_facts("f(a) = ? :- mass(a) = 3.").unwrap());
    let text = "f(X) :- mas(X) > 1.";
    assert!(faults(Model::parse(text).unwrap().classifier(&examples).unwrap_err(), text)[0].1.contains("`mass`"));
}

#[test]
fn labels_in_a_page_do_not_sway_its_decisions() {
    let (labeller, page) = (learned(8).labeller().unwrap(), letter(50));
    let wrong = page.clone().with_class("x").with_labels(|_, _| "date".into());
    assert_eq!(labeller.decide(&page).unwrap(), labeller.decide(&wrong).unwrap());
}

#[test]
fn what_a_model_does_not_decide_stays() {
    let source = indubi::formats::Source::from_bytes("t.csv", TABLE.as_bytes());
    let page = source.pages().unwrap().remove(0).with_class("old").with_labels(|_, _| "old".into());
    let label = |rules: &str| Model::parse(rules).unwrap().labeller().unwrap().label(page.clone()).unwrap();
    let by_labels = label(TITLES);
    assert_eq!((by_labels.class().as_str(), labels(&by_labels)), ("old", vec!["title", ""]));
    let by_class = label("class = poster :- width(X) >= 500.");
    assert_eq!((by_class.class().as_str(), labels(&by_class)), ("poster", vec!["old", "old"]));
}

#[test]
fn the_threshold_is_for_classes_where_there_are_any() {
    let thresholds = |text: &str| {
        let model = Model::parse(text).unwrap().with_threshold(0.7);
        model.concepts().iter().map(|concept| concept.threshold()).collect::<Vec<_>>()
    };
    assert_eq!(thresholds(TITLES), [0.7]);
    assert_eq!(thresholds(&format!("{TITLES} class = a :- width(X) > 1.")), [0.0, 0.7]);
}

#[test]
fn a_learned_model_that_is_cut_short_is_refused_or_still_decides_alike() {
    let (whole, page) = (learned(4), letter(9));
    let (text, decisions) = (whole.to_string(), whole.labeller().unwrap().decide(&page).unwrap());
    let (folder, mut refused) = (tempfile::tempdir().unwrap(), 0);
    for length in text.match_indices(['.', '\n']).map(|(at, _)| at + 1) {
        match Model::open(put(folder.path(), "m.rules", &text[..length])) {
            Ok(cut) => assert_eq!(cut.labeller().unwrap().decide(&page).unwrap(), decisions, "{}", &text[..length]),
            Err(error) => refused += usize::from(error.to_string().contains("the model is cut short")),
        }
    }
    assert!(refused > whole.program().clauses().len());
}

#[test]
fn a_learned_model_may_lose_its_checksum_and_lend_its_clauses() {
    let text = learned(4).to_string();
    let (without_checksum, clauses) =
        (text.split("% Checksum").next().unwrap(), text.split("% ---- Decl").next().unwrap());
    Model::parse(&format!("{without_checksum}label(X) = mine :- colour(X) = red.")).unwrap();
    Model::parse(&clauses.lines().filter(|line| !line.starts_with('%')).collect::<Vec<_>>().join("\n")).unwrap();
}

#[test]
fn values_that_no_page_can_have_are_warned_of() {
    let warnings = |body: &str| Model::parse(&format!("\nlabel(X) = a :- {body}.")).unwrap().warnings();
    for (body, meant) in [
        ("word(X) = \"Dear\"", "`dear`"),
        ("first_word(X) in {yours, \"dear sir\"}", "`dear`"),
        ("word(X) = \"dear sir\"", "`dear` and `sir`"),
        ("stem(X) = dear", "`dea`"),
        ("number_form(X) = \"12/1997\"", "`\"99/9999\"`"),
        ("kind(X) = txt", "`text`"),
    ] {
        let [warning] = &warnings(body)[..] else { panic!("{body}") };
        assert!(warning.starts_with("rules:2: ") && warning.ends_with(&format!("did you mean {meant}?")), "{warning}");
    }
    assert!(warnings("word(X) = dear, kind(X) = text, number_form(X) = \"9a\", colour(X) = \"Red\"").is_empty());
    assert!(learned(8).warnings().is_empty());
}

/// What some rules make of three blocks, one above another, of which only the first is wide.
fn labels_of_a_column(rules: &str) -> Vec<String> {
    let block = |(id, top, width): (&str, f64, f64)| Block::new(id, Rect::new(0.0, top, width, top + 50.0).unwrap());
    let blocks = [("a", 0.0, 500.0), ("b", 100.0, 50.0), ("c", 200.0, 50.0)].map(block);
    let page = Page::new("p", Some((1000.0, 1000.0)), blocks.into()).unwrap();
    let model = Model::parse(rules).unwrap();
    model.check().unwrap();
    let answers = model.labeller().unwrap().decide(&page).unwrap();
    answers.iter().map(|decision| decision.value().text()).collect()
}

#[test]
fn rules_for_pages_may_define_predicates_of_any_arity() {
    let pair = "pair(X,Y) :- just_above(X,Y), width(X) > 100. label(X) = a :- pair(Y,X).";
    assert_eq!(labels_of_a_column(pair), ["", "a", ""]);
    let none = "has_wide :- width(X) > 100. label(X) = a :- has_wide, top(X) > 150.";
    assert_eq!(labels_of_a_column(none), ["", "", "a"]);
    let recursive = "under(X) :- just_above(Y,X), width(Y) > 100. under(X) :- just_above(Y,X), under(Y).
                     label(X) = a :- under(X).";
    assert_eq!(labels_of_a_column(recursive), ["", "a", "a"]);
}

#[test]
fn results_are_serialised_with_their_probabilities() {
    let (model, page) = (learned(4), letter(9));
    let answers = model.labeller().unwrap().explain(&page).unwrap();
    let decision = &serde_json::to_value(&answers).unwrap()["blocks"][0]["decision"];
    assert_eq!(decision["value"], answers.blocks()[0].decision().value().text());
    assert_eq!(decision["probabilities"][decision["value"].as_str().unwrap()], decision["score"]);

    let blocks = page.blocks().len();
    let evaluation = serde_json::to_value(model.test(&vec![page].into(), 0.0).unwrap()).unwrap();
    assert_eq!(evaluation["scores"]["label"]["calibration"]["total"], blocks);
    assert_eq!(evaluation["folds"][0]["clauses"], model.program().clauses().len());
}
