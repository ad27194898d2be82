use crate::support::{Desk, RULES, letter, table_of};

#[test]
fn a_given_model() {
    insta::assert_snapshot!(Desk::with_rules().transcript(&[
        "evaluate pages.csv --model m.rules",
        "evaluate pages.csv --model m.rules --format csv --quiet",
    ]));
}

#[test]
fn the_clauses_of_a_given_model() {
    let desk = Desk::with_rules();
    let lucky = "label(X) = \"=1+1\" :- kind(X) = text with weight 2, right 7, wrong 1.";
    desk.put("m.rules", format!("{RULES}{lucky}"));
    insta::assert_snapshot!(desk.transcript(&[
        "evaluate --model m.rules --clauses pages.csv",
        "evaluate --model m.rules --clauses pages.csv --format csv --quiet",
    ]));
    let json = desk.json("evaluate --model m.rules --clauses pages.csv");
    let expected = serde_json::json!({
        "concept": "label", "rule": "=1+1_1", "value": "=1+1", "body": "kind(X) = text",
        "learned_right": 7, "learned_wrong": 1, "right": 0, "wrong": 4, "mostly_wrong": true, "base_rate": 0.0,
        "led": 3, "led_right": 0,
    });
    assert_eq!((&json["by_clause"][3], &json["clauses"]), (&expected, &4.0.into()));
    for without_model in ["", "--folds 2"] {
        assert_eq!(desk.run(&format!("evaluate --clauses pages.csv {without_model}")).status, 2);
    }
}

#[test]
fn cross_validation_tests_every_block_once() {
    let (desk, blocks) = (Desk::with_letters(20), (0..20).map(|at| letter(at).blocks().len()).sum::<usize>());
    let json = desk.json("evaluate letters --folds 4");
    let label = &json["concepts"]["label"];
    assert_eq!((&json["folds"], &label["examples"]), (&4.into(), &blocks.into()));
    assert!(label["macro_f1"].as_f64().unwrap() > 0.7 && label["calibration_error"].is_f64(), "{label}");
    assert_eq!(json, desk.json("evaluate letters --folds 4 --threads 1"));
    let abstaining = desk.json("evaluate letters --folds 4 --min-score 1");
    assert!(abstaining["concepts"]["label"]["omissions"].as_u64() > label["omissions"].as_u64());
}

#[test]
fn a_test_set_gives_what_learning_and_then_testing_does() {
    let desk = Desk::with_letters(6);
    desk.put("test.csv", table_of((50..55).map(letter))).ok("learn letters -o m.rules --seed 3");
    let [direct, in_steps] =
        ["letters --test test.csv --seed 3", "test.csv --model m.rules"].map(|it| desk.json(&format!("evaluate {it}")));
    assert_eq!(direct["concepts"], in_steps["concepts"]);
}

#[test]
fn grouping_by_class_tests_only_labels() {
    let desk = Desk::new();
    desk.put("t.csv", table_of((0..9).map(|at| letter(at).with_class(["a", "b", "c"][at % 3]))));
    let json = desk.json("evaluate t.csv --group-by class");
    assert_eq!(json["folds"], 3);
    assert_eq!(json["concepts"].as_object().unwrap().keys().collect::<Vec<_>>(), ["label"]);
}

#[test]
fn twins_do_not_teach_each_others_answers() {
    let desk = Desk::with_letters(8);
    desk.ok("convert letters --to page -o twins");
    let alone = desk.json("evaluate letters --folds 2");
    assert_eq!(desk.json("evaluate letters twins --folds 2"), alone);
    assert!(
        desk.run("evaluate letters twins --folds 2 --quiet")
            .err
            .contains("and 7 more pages: the same page is there twice")
    );

    let outcome = desk.run("evaluate letters/00.xml letters/01.xml letters/02.xml --test twins");
    assert!(
        outcome.err.contains("3 of 8 test pages were also learned from") && outcome.out.contains("tested on 5 pages")
    );
    assert!(desk.ok("evaluate letters --test twins").contains("these figures mean nothing for new data"));
    desk.ok("learn letters -o m.rules");
    desk.ok("report m.rules letters twins -o r.html");
    assert!(desk.read("r.html").contains("\"pageCount\":8"));
}

#[test]
fn a_figure_that_means_nothing_says_so() {
    let desk = Desk::new();
    let caveats = |arguments: &str| desk.json(&format!("evaluate {arguments}"))["concepts"]["f"]["caveats"].to_string();
    desk.put("positive.facts", "f(a) :- g(a) = 1. f(b) :- g(b) = 2. f(c) :- g(c) = 3.");
    assert!(caveats("positive.facts").contains("All examples have the same value"));
    assert!(desk.ok("evaluate positive.facts").contains("commonest value, true, would score 100.0%."));
    assert!(desk.run("evaluate positive.facts --format csv").err.contains("these figures mean nothing"));

    desk.put("t.csv", format!("x,f\n{}", "1,a\n1,a\n1,b\n".repeat(4)));
    assert!(caveats("t.csv --target f --folds 2").contains("The model has no clause"));
    assert!(caveats("t.csv --target f --test t.csv").contains("has learned from what it is tested on"));
    desk.put("both.facts", "f(a) :- g(a) = 1. f(b) = false :- g(b) = 2.");
    assert!(
        desk.put("m.rules", "f(X) :- g(X) > 0.")
            .ok("evaluate both.facts --model m.rules")
            .contains("no more accurate than")
    );
    desk.put("m.rules", "f(X) :- g(X) < 2.");
    assert_eq!(caveats("both.facts --model m.rules"), "[]");
}

#[test]
fn macro_f1_is_also_given_without_the_rare_labels() {
    let desk = Desk::new();
    let rows: String = ["wide,90"; 5]
        .iter()
        .chain(&["seal,1"])
        .zip(1..)
        .map(|(row, at)| format!("p,100,100,0,{at},{row},99\n"))
        .collect();
    desk.put("t.csv", format!("page,page_width,page_height,x0,y0,label,x1,y1\n{rows}"));
    let printed = desk.put("m.rules", "label(X) = wide :- width(X) > 500.").ok("evaluate t.csv --model m.rules");
    assert!(
        printed.contains("Macro-F1 50.0. Accuracy") && printed.contains("Macro-F1 100.0 over the 1 of 2 values"),
        "{printed}"
    );
}
