//! What a report says of each decision, held against `apply` and `explain`.

use crate::support::{Desk, table_of};
use serde_json::{Value, json};
use std::collections::HashMap;

fn report(desk: &Desk, arguments: &str) -> Value {
    desk.ok(&format!("report {arguments} -o report.html"));
    let html = desk.read("report.html");
    serde_json::from_str(html.split_once("id=\"data\">").unwrap().1.split_once("</script>").unwrap().0).unwrap()
}

fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}

/// The reasons that a report has for the decision in a row of `apply` or `explain`.
fn reasons_of<'a>(report: &'a Value, row: &Value) -> &'a Value {
    let page = list(&report["pages"]).iter().find(|page| page["name"] == row["source"]).unwrap();
    &list(&page["blocks"]).iter().find(|block| block["id"] == row["object"]).unwrap_or(page)["why"]
}

/// Checks a report's figures and marks. Gives what its scores were called, with "in part" if some rule matched so.
fn check(desk: &Desk, arguments: &str) -> Vec<String> {
    let (report, mut met) = (report(desk, arguments), Vec::new());
    for row in list(&desk.json(&format!("apply {arguments}"))) {
        let (why, score) = (reasons_of(&report, row), row["score"].as_f64().unwrap());
        assert_eq!((&why["value"], &why["score"]), (&row["value"], &row["score"]), "{arguments}");
        let figure = why["scoreWords"]["figure"].as_str().unwrap().trim_start_matches("over ").trim_end_matches('%');
        assert!((figure.parse::<f64>().unwrap() - 100.0 * score).abs() < 0.1, "{figure} for {score}");
        assert!(why["scoreWords"]["withheld"].is_null() || row["value"] == "");
        met.push(why["scoreWords"]["measure"].as_str().unwrap().to_owned());
    }
    let mut covers: HashMap<usize, usize> = HashMap::new();
    for row in list(&desk.json(&format!("explain {arguments}"))) {
        let why = reasons_of(&report, row);
        assert_eq!((&why["reason"], list(&why["fired"]).len()), (&row["reason"], list(&row["fired"]).len()));
        for (shown, told) in list(&why["fired"]).iter().zip(list(&row["fired"])) {
            let ticks: Vec<bool> = list(&shown["failures"]).iter().map(Value::is_null).collect();
            assert_eq!(ticks, list(&told["literals"]).iter().map(|it| it["score"] == 1.0).collect::<Vec<_>>());
            assert_eq!(shown["holds"], told["score"] == 1.0);
            *covers.entry(shown["rule"].as_u64().unwrap() as usize).or_default() += usize::from(told["score"] == 1.0);
            met.extend((shown["holds"] == false).then(|| "in part".to_owned()));
        }
    }
    for (at, rule) in list(&report["rules"]).iter().enumerate() {
        assert_eq!(rule["covers"], covers.get(&at).copied().unwrap_or(0), "{arguments}: {}", rule["name"]);
    }
    met.sort();
    met.dedup();
    met
}

#[test]
fn a_report_has_the_scores_of_apply_and_the_marks_of_explain() {
    let desk = Desk::new();
    desk.put("pages.csv", table_of((0..12).map(crate::support::letter)));
    let clauses = "
        label(X) = date :- has_date(X), top(X) <= 250 with weight 3, right 8, wrong 1.
        label(X) = body :- height(X) >= 200, width(X) >= 700 with weight 2, right 9, wrong 0.
        label(X) = signature :- top(X) >= 750, just_above(Y, X), words(Y) >= 20 with weight 4, right 5, wrong 2.";
    let weighted = r#"concept label/1 : weighted bias {"": 0.5, date: -1} favour {body: 1} counts {date {1, -2}}."#;
    desk.put("covering.rules", clauses).put("weighted.rules", format!("{clauses} {weighted}"));
    let cases = [
        ("weighted.rules", &["probability"][..]),
        ("weighted.rules --matching exact", &["in part", "probability"]),
        ("weighted.rules --threshold 0.9", &["best probability", "probability"]),
        ("covering.rules", &["match"]),
        ("covering.rules --matching exact", &["in part", "match"]),
        ("covering.rules --matching exact --threshold 0.9", &["best match", "match"]),
    ];
    for (model, expected) in cases {
        assert_eq!(check(&desk, &format!("{model} pages.csv")), expected, "{model}");
    }
}

#[test]
fn the_nearest_miss_of_a_mistake_is_for_the_given_label() {
    let desk = Desk::new();
    let rules = "
        label(X) = body :- top(X) <= 500 with weight 3.
        label(X) = heading :- top(X) <= 390 with weight 2.
        label(X) = stamp :- top(X) <= 399 with weight -1.
        label(X) = stamp :- top(X) <= 200 with weight 9.
        concept label/1 : weighted bias {body: 0, heading: 0, stamp: -2}.";
    let pages = ["stamp", "seal", "body", ""].map(|label| format!("of_{label},1000,1000,b,0,400,90,420,{label}\n"));
    desk.put("m.rules", rules);
    desk.put("pages.csv", format!("page,page_width,page_height,block,x0,y0,x1,y1,label\n{}", pages.concat()));
    let report = report(&desk, "m.rules pages.csv");
    let of = |label: &str| reasons_of(&report, &json!({"source": format!("of_{label}"), "object": "b"}));

    // The rule that counts against it is nearer, and is no miss.
    let (stamp, seal) = (of("stamp"), of("seal"));
    assert_eq!((&stamp["miss"]["rule"], &stamp["given"]["account"]["total"]), (&json!(3), &json!(-2.0)));
    assert_eq!(stamp["miss"]["failures"], json!(["its top is 40% down the page"]));
    assert!(seal["miss"].is_null() && seal["given"]["reason"].as_str().unwrap().contains("does not know"));
    for no_mistake in [of("body"), of("")] {
        assert_eq!((&no_mistake["given"], &no_mistake["miss"]["rule"]), (&Value::Null, &json!(1)));
    }
}
