use crate::support::{Desk, PAGES, RULES};

#[test]
fn bad_files_are_named_with_place_and_cause() {
    let desk = Desk::with_rules();
    desk.put("bad/box.csv", PAGES.replace("700,200,900", "900,200,700"))
        .put("bad/good.csv", PAGES)
        .put("bad/nan.csv", PAGES.replace("570", "NaN"))
        .put("bad/twice.csv", PAGES.replace("b3", "b2"))
        .put("bare.csv", "page,x0,y0,x1,y1\np,0,0,1,1\n")
        .put("empty/notes.txt", "")
        .put("broken.facts", "e: f(a) :- g(a) = .\nd: f(a) :- g(a b).\n");
    insta::assert_snapshot!(desk.transcript(&[
        "learn bad -o m.rules",
        "learn bare.csv -o m.rules",
        "learn empty -o m.rules",
        "learn broken.facts -o m.rules",
        "learn pages.csv -o m.rules --concept lable",
        "learn pages.csv -o nowhere/m.rules",
        "apply m.rules empty",
        "evaluate bare.csv",
    ]));
    assert_eq!(desk.read("m.rules"), RULES);
}

#[test]
fn bad_rules_are_shown_in_place() {
    let desk = Desk::with_rules();
    desk.put("typo.rules", "label(X) = date :-\n    widht(X) > 3, height(X) < 9.\n")
        .put("other.rules", "heavy(X) :- mass(X) > 3.\n")
        .put("newer.rules", "format 2.\nsomething new.\n")
        .put("f.facts", "heavy(a) = ? :- weight(a) = 4.\n");
    insta::assert_snapshot!(desk.transcript(&[
        "check typo.rules",
        "apply typo.rules pages.csv",
        "match other.rules f.facts",
        "apply other.rules pages.csv",
        "apply m.rules f.facts",
        "apply pages.csv m.rules",
        "check newer.rules",
    ]));
}

#[test]
fn wrong_usage_exits_with_2_and_touches_nothing() {
    let desk = Desk::with_rules();
    for arguments in [
        "",
        "learn pages.csv",
        "learn pages.csv -o pages.csv",
        "learn . -o ./pages.csv",
        "learn pages.csv -o .",
        "learn pages.csv -o x --max-rules 0",
        "learn pages.csv -o x --time-limit NaN",
        "learn pages.csv -o x --strategy best",
        "apply m.rules pages.csv --threads 0",
        "apply m.rules pages.csv --min-score 80",
        "apply m.rules pages.csv --resume",
        "evaluate pages.csv --folds 1",
        "evaluate pages.csv --model m.rules --strategy covering",
        "convert pages.csv --to csv -o pages.csv",
        "convert pages.csv --to page",
        "convert m.rules --to csv",
        "convert m.rules --to prolog -o m.rules",
    ] {
        let outcome = desk.run(arguments);
        assert!(outcome.status == 2 && outcome.out.is_empty() && !outcome.err.is_empty(), "{arguments}\n{outcome}");
    }
    assert_eq!((desk.read("pages.csv"), desk.read("m.rules")), (PAGES.into(), RULES.into()));
}
