use indubi::layout::{Block, Page, Rect};
use indubi::{Model, Warning};

const DATE: &str = "label(X) = date :- top(X) < 300.\n";

/// A letter with a date, whose one line is a day, and a red signature.
fn page() -> Page {
    let block = |id: &str, label: &str| Block::new(id, Rect::new(0.0, 0.0, 9.0, 9.0).unwrap()).with_label(label);
    let date = block("a", "date").with_lines(vec![block("a1", "day")]);
    let signature = block("b", "signature").with_extra("ink".into(), "crimson");
    Page::new("p", None, vec![date, signature]).unwrap().with_class("letter")
}

fn assert_one(text: &str, warnings: &[Warning], marked: &str, ending: &str) {
    let [warning] = warnings else { panic!("{text}: {warnings:?}") };
    assert_eq!(&text[warning.span().unwrap()], marked, "{warning}");
    assert!(warning.message().ends_with(ending), "{warning}");
}

#[test]
fn a_condition_that_does_not_fit_its_descriptor_is_marked() {
    for (body, marked, ending) in [
        ("kind(X) in {image, txt}", "txt", "did you mean `text`?"),
        ("kind(X) = \"TEXT\"", "\"TEXT\"", "did you mean `text`?"),
        ("kind(X) = photo", "photo", "`ver_line`, `mixed` or `unknown`"),
        ("word(X) = \"Dear\"", "\"Dear\"", "did you mean `dear`?"),
        ("word(X) > 3", "word(X) > 3", "did you mean `words`?"),
        ("bold(X) = yes", "yes", "write `bold(X)` or `bold(X) = false`"),
        ("top(X)", "top(X)", "as in `top(X) > 1`"),
        ("just_above(X)", "just_above(X)", "takes 2 arguments; write `just_above(A, B)`"),
        ("blocks(X) > 3", "blocks(X) > 3", "takes no arguments; write `blocks`"),
        ("top(X) > 1200", "1200", "from 0 to 1000, so `top(X) > 1200` never holds"),
        ("top(X) < 1200", "1200", "always holds"),
        ("digits(X) in [120 .. 200]", "120", "never holds"),
        ("rank_from_top(X) = 0", "0", "is counted from 1, so `rank_from_top(X) = 0` never holds"),
        ("words(X) = 2.5", "2.5", "compare with `<` or `>`"),
    ] {
        let text = format!("label(X) = a :- {body}.");
        let model = Model::parse(&text).unwrap();
        assert_one(&text, &model.placed_warnings(), marked, ending);
        assert_eq!(model.placed_warnings()[0].is_fatal(), model.labeller().is_err(), "{text}");
    }
}

#[test]
fn a_misspelled_head_or_declaration_is_marked() {
    for (rule, marked, ending) in [
        ("lable(X) = date :- top(X) < 9.", "lable", "did you mean `label`?"),
        ("Label(X) = date :- top(X) < 9.", "Label", "did you mean `label`?"),
        ("clas = letter :- blocks > 3.", "clas", "did you mean `class`?"),
        ("line_lable(X) = day :- line_top(X) < 9.", "line_lable", "did you mean `line_label`?"),
        ("class(X) = letter :- top(X) < 9.", "class", "takes no arguments; write `class`"),
        ("class :- blocks > 3.", "class", "write `class = ` and a name"),
        ("class = 3 :- blocks > 3.", "3", "write \"3\" in quotes"),
        ("label(x) = date :- top(x) < 9.", "label", "start its variables with a capital"),
        ("label(X) = a :- just_above(Y, X), label(Y) = dat.", "dat", "did you mean `date`?"),
        ("concept lable/1 : weighted.", "lable", "did you mean `label`?"),
        ("concept label/1 : weighted bias {dtae: 1}.", "dtae", "did you mean `date`?"),
        ("concept label/1 : weighted uses {top, widht}.", "widht", "did you mean `width`?"),
        ("setting descripton = plain.", "descripton", "did you mean `description`?"),
        ("setting description = plain. date(X) :- top(X) < 9.", "date", "`line_label(X)` or `link(A, B)`"),
    ] {
        let text = format!("{DATE}{rule}");
        let model = Model::parse(&text).unwrap();
        assert_one(&text, &model.placed_warnings(), marked, ending);
        assert!(model.warnings()[0].starts_with("rules:2: "));
    }
}

#[test]
fn a_name_that_no_page_has_is_marked() {
    for (text, marked, ending) in [
        ("label(X) = dat :- top(X) < 9.", "dat", "did you mean `date`?"),
        ("label(X) = \"Date\" :- top(X) < 9.", "\"Date\"", "did you mean `date`?"),
        ("label(X) = sig :- top(X) < 9.", "sig", "did you mean `signature`?"),
        ("label(X) = stamp :- top(X) < 9.", "stamp", "if it is not new, write `date` or `signature`"),
        ("label(X) = date :- just_above(Y, X), label(Y) = signatur.", "signatur", "did you mean `signature`?"),
        ("class = leter :- blocks > 3.", "leter", "no page has the class `leter` yet; did you mean `letter`?"),
        ("line_label(L) = dya :- line_top(L) < 9.", "dya", "the line label `dya` yet; did you mean `day`?"),
        ("label(X) = date :- ink(X) = crimsn.", "crimsn", "did you mean `crimson`?"),
    ] {
        assert_one(text, &Model::parse(text).unwrap().warnings_on([&page()]), marked, ending);
    }
}

#[test]
fn a_label_that_is_added_to_learned_rules_is_held_against_theirs() {
    let text = "label(X) = date :- top(X) < 9 with right 5, wrong 0. label(X) = dat :- left(X) < 9.";
    assert_one(text, &Model::parse(text).unwrap().placed_warnings(), "dat", "did you mean `date`?");
}

#[test]
fn sound_rules_get_no_warning() {
    for text in [
        "label(X) = date :- top(X) >= 0, left(X) in [800 .. 2000], words(X) > 2.5, ink(X) = \"Crimson\".",
        "high(X) :- top(X) < 99. label(X) = date :- high(X). label(X) = \"\" :- bold(X) = false.",
        "link(A, B) :- just_left(A, B). class = letter :- blocks > 3.",
    ] {
        assert_eq!(Model::parse(text).unwrap().warnings_on([&page()]), []);
    }
    let first_rules = "label(X) = header :- top(X) < 9. label(X) = reader :- top(X) > 9.";
    assert_eq!(Model::parse(first_rules).unwrap().warnings_on([&page().without_answers()]), []);
    for of_tables in [
        "class(X) = tall :- height(X) > 1900, age(X) > 20.",
        "descriptor height/1 : real. label(X) = tall :- height(X) > 1900.",
    ] {
        assert_eq!(Model::parse(of_tables).unwrap().placed_warnings(), []);
    }
}
