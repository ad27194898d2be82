use crate::support::{Desk, letter, table_of};
use indubi::formats::to_alto;

#[test]
fn the_model_does_not_depend_on_threads_or_the_order_of_files() {
    let desk = Desk::with_letters(10);
    let backwards: Vec<_> = (0..10).rev().map(|at| format!("letters/{at:02}.xml")).collect();
    for strategy in ["weighted", "covering"] {
        desk.ok(&format!("learn letters -o a.rules --threads 1 --strategy {strategy}"));
        desk.ok(&format!("learn {} -o b.rules --threads 3 --strategy {strategy}", backwards.join(" ")));
        assert_eq!(desk.read("a.rules"), desk.read("b.rules"));
        assert!(desk.read("a.rules").contains(&format!("concept label/1 : {strategy}")));
    }
}

#[test]
fn options_reach_the_model() {
    let desk = Desk::with_letters(10);
    let json = desk.json("learn letters -o m.rules --max-rules 4 --max-literals 1 --description paper --threshold 0,5");
    let checked = desk.json("check m.rules");
    assert!((1..=4).contains(&json["clauses"].as_u64().unwrap()) && json["literals"] == json["clauses"], "{json}");
    assert_eq!((&checked["clauses"], &checked["concepts"][0]["threshold"]), (&json["clauses"], &0.5.into()));
    assert!(desk.read("m.rules").contains("setting description = paper."));
}

#[test]
fn an_edited_model_is_backed_up_and_its_rules_can_be_kept() {
    let desk = Desk::with_letters(5);
    desk.ok("learn letters -o m.rules");
    assert_eq!(desk.run("learn letters -o m.rules --seed 1 --quiet").err, "");
    let edited = desk.read("m.rules") + "mine: label(X) = logo :- kind(X) = image.\n";
    let outcome = desk.put("m.rules", &edited).run("learn letters --from m.rules -o m.rules --quiet");
    assert_eq!(outcome.err, "warning: m.rules was edited or not a learned model, so it is kept as m.rules.bak\n");
    assert_eq!(desk.read("m.rules.bak"), edited);
    assert!(desk.read("m.rules").contains("mine: label(X) = logo"));
}

#[test]
fn slips_in_the_rules_to_start_from_are_each_told_once() {
    let desk = Desk::with_letters(3);
    desk.put("m.rules", "label(X) = dat :- top(X) < 300.\nlable(X) = logo :- kind(X) = image.");
    let head = "warning: m.rules:2: pages have no `lable` to decide; did you mean `label`?\n";
    let label = "warning: m.rules:1: no page has the label `dat` yet; did you mean `date`?\n";
    assert_eq!(desk.run("check m.rules --quiet").err, head);
    assert_eq!(desk.run("learn letters --from m.rules -o n.rules --quiet").err, format!("{head}{label}"));
}

#[test]
fn classes_from_folders() {
    let (desk, (train, test)) = (Desk::new(), indubi_samples::office(1));
    for page in &train {
        let folder = page.class().name().unwrap_or("rejects");
        desk.put(&format!("post/{folder}/{}.xml", page.name()), to_alto(&page.clone().with_class("")));
    }
    desk.put("test.csv", table_of(test)).ok("learn post --class-from-folder -o m.rules");
    let json = desk.json("evaluate test.csv --model m.rules");
    assert!(json["concepts"]["class"]["accuracy"].as_f64().unwrap() > 0.6, "{json}");
    assert_eq!(desk.ok("apply m.rules test.csv --format csv").lines().count(), 1 + 22);
}

#[test]
fn contradictions_and_pages_without_labels_are_told() {
    let desk = Desk::with_letters(3);
    desk.put("f.facts", "ann: f(a) :- g(a) = 1.\nbob: f(a) = false :- g(a) = 1.\ncy: f(a) :- g(a) = 5.");
    let outcome = desk.run("learn f.facts -o f.rules --strategy covering");
    assert!(outcome.status == 0 && outcome.err.contains("ann") && outcome.err.contains("bob"), "{outcome}");
    desk.put("letters/bare.xml", to_alto(&letter(9).with_labels(|_, _| "".into())));
    assert!(desk.run("learn letters -o m.rules").err.contains("Pages without any label: 1 of 4."));
}

#[test]
fn of_many_pages_without_labels_a_sample_is_kept_whatever_their_order() {
    let desk = Desk::with_letters(4);
    let rest = || (100..600).map(|at| letter(at).with_labels(|_, _| "".into()));
    desk.put("rest.csv", table_of(rest())).put("backwards.csv", table_of(rest().rev()));
    let outcome = desk.run("learn letters rest.csv -o a.rules");
    assert!(outcome.err.contains("Of 500 pages without labels, a sample of 400 is kept."), "{outcome}");
    desk.ok("learn backwards.csv letters -o b.rules");
    desk.ok("learn letters -o alone.rules");
    assert_eq!(desk.read("a.rules"), desk.read("b.rules"));
    assert_ne!(desk.read("a.rules"), desk.read("alone.rules"));
}

#[test]
fn rejects_are_all_read_though_they_have_no_answers() {
    let bare = |at: usize| letter(at).with_labels(|_, _| "".into());
    let pages = (0..450).map(|at| bare(at).with_class(if at < 6 { "letter" } else { "" }));
    let json = Desk::new().put("post.csv", table_of(pages)).json("learn post.csv -o m.rules");
    assert_eq!((&json["values"][0]["value"], &json["values"][0]["examples"]), (&"".into(), &444.into()));
}

#[test]
fn sizes_are_cross_validated_under_each_cap() {
    let desk = Desk::with_letters(6);
    let json = desk.json("learn letters -o m.rules --sizes=1,12");
    let [small, large] = [0, 1].map(|at| &json["sizes"][at]);
    assert_eq!([&small["max_rules"], &small["clauses"]], [&serde_json::json!(1), &1.0.into()]);
    assert!(small["macro_f1"].as_f64().unwrap() + 0.3 < large["macro_f1"].as_f64().unwrap(), "{json}");
    let alone = desk.json("evaluate letters --folds 5 --max-rules 12");
    assert_eq!(large["accuracy"], alone["concepts"]["label"]["accuracy"]);
}

#[test]
fn labels_that_the_cap_leaves_without_a_clause_are_named() {
    let desk = Desk::with_letters(6);
    let outcome = desk.run("learn letters -o m.rules --max-rules 2 --quiet");
    // Two values have a clause, and one is the default.
    assert!(outcome.err.starts_with("warning: 3 values got no clause: "), "{outcome}");
    let named = outcome.err.split([':', ';']).nth(2).unwrap().split(',');
    assert!(named.into_iter().all(|label| !desk.read("m.rules").contains(&format!("label(X) = {} :-", label.trim()))));
    assert_eq!(desk.run("learn letters -o m.rules --quiet").err, "");
}
