use crate::support::{Desk, letter, table_of};

#[test]
fn a_given_model() {
    insta::assert_snapshot!(Desk::with_rules().transcript(&[
        "evaluate pages.csv --model m.rules",
        "evaluate pages.csv --model m.rules --format csv --quiet",
    ]));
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
