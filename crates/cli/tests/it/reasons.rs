use crate::support::Desk;
use serde_json::json;

const SHAPES: &str = "
descriptor size/1 : ordinal {small, medium, large}.
descriptor kind/1 : nominal {text, image, hor_line}.
[on_top(x1, x2)] [size(x2) = small..medium] ::> [class = three].
[kind(x1) = image, hor_line] ::> [class = two].
";

const FACTS: &str = "
near: class = ? :- on_top(a, b), size(a) = small, size(b) = large, kind(a) = text, kind(b) = text.
hit: class = two :- on_top(a, b), size(b) = small, kind(a) = text, kind(b) = image.
";

#[test]
fn match_scores_examples_by_rules() {
    let desk = Desk::with_rules();
    desk.put("s.rules", SHAPES).put("s.facts", FACTS);
    insta::assert_snapshot!(desk.transcript(&[
        "match s.rules s.facts",
        "match s.rules s.facts --format csv",
        "match s.rules s.facts --matching strict",
        "match s.rules s.facts --cutoff 0.7",
        "match s.rules s.facts --budget 1 --format csv",
        "match m.rules pages.csv",
        "apply s.rules s.facts",
    ]));
}

#[test]
fn explain_says_why() {
    insta::assert_snapshot!(Desk::with_rules().transcript(&[
        "explain m.rules pages.csv",
        "explain m.rules pages.csv --page two --block b1 --format csv",
        "explain m.rules pages.csv --page three",
    ]));
}

#[test]
fn explain_abridges_many_clauses_unless_asked_for_one_decision() {
    let desk = Desk::with_rules();
    let clauses = (1..=5).map(|it| format!("label(X) = wide :- width(X) >= {it}00 with weight {it}.\n"));
    desk.put("w.rules", clauses.collect::<String>() + "concept label/1 : weighted.");
    let [brief, full] = ["", "--block b2"].map(|only| desk.ok(&format!("explain w.rules pages.csv --page two {only}")));
    let (_, of_b2) = brief.split_once("label(b2)").unwrap();
    assert!(
        of_b2.contains("+3.0  wide_3, with X = b2") && of_b2.contains("+2.0  wide_2\n      +1.0  wide_1\n"),
        "{brief}"
    );
    assert_eq!(full.matches(", with X = b2").count(), 5);
}

#[test]
fn the_json_has_the_sums_of_a_value_that_wins_by_favour() {
    let desk = Desk::with_rules();
    desk.put(
        "f.rules",
        "label(X) = body :- width(X) >= 500 with weight 3.
         concept label/1 : weighted temperature 2 bias {body: -1, note: -2} favour {note: 2.5}.",
    );
    let ledger = &desk.json("explain f.rules pages.csv --page two --block b2")[0]["ledger"];
    let of_note = json!([{"kind": "start", "points": -1.0}, {"kind": "favour", "points": 2.5}]);
    let of_body =
        json!([{"kind": "start", "points": -0.5}, {"kind": "clause", "clause": 0, "name": "body_1", "points": 1.5}]);
    assert_eq!(ledger["leader"], json!({"value": "note", "terms": of_note, "total": 1.5}));
    assert_eq!(ledger["runner_up"], json!({"value": "body", "terms": of_body, "total": 1.0}));
    assert_eq!(ledger["won_by"], "favour");
}

#[test]
fn explain_as_json() {
    let all = Desk::with_rules().json("explain m.rules pages.csv --source two --object b1");
    let miss = &all[0]["nearest_miss"];
    assert_eq!((&miss["rule"], &miss["bindings"]["Y"]), (&"date_1".into(), &"b2".into()));
    assert_eq!((&miss["literals"][0]["holds"], &miss["literals"][0]["distance"]), (&false.into(), &30.0.into()));
}

#[test]
fn check_summarises() {
    let desk = Desk::with_rules();
    desk.put("s.facts", FACTS);
    insta::assert_snapshot!(desk.transcript(&["check m.rules", "check pages.csv", "check s.facts --format csv"]));
    let json = desk.json("check m.rules");
    assert_eq!((&json["clauses"], &json["literals"]), (&3.into(), &5.into()));
}
