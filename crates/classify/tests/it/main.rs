//! Decisions and explanations, from rules and facts written in the language.

mod asking;
mod ledger;
mod recursion;
mod structure;

use indubi_classify::{Classifier, Error};
use indubi_logic::{Matching, Program};

fn load(text: &str) -> (Classifier, Program) {
    let program = Program::parse_rules(text).unwrap_or_else(|error| panic!("{}", error.render("test", text)));
    (Classifier::new(&program, program.examples()).unwrap(), program)
}

/// The value and score of each head of the first example.
fn decide(text: &str) -> Vec<String> {
    let (classifier, program) = load(text);
    let decisions = classifier.decide(&program.examples()[0]).unwrap();
    decisions.iter().map(|decision| format!("{} {:.3}", decision.value(), decision.score())).collect()
}

#[test]
fn precision_decides_between_covering_clauses_and_then_the_name() {
    let example = "f(o) = z :- p(o).";
    assert_eq!(
        decide(&format!("f(X) = a :- p(X) with right 3. f(X) = b :- p(X) with right 9. {example}")),
        ["b 1.000"]
    );
    let tied = format!("f(X) = b :- p(X). f(X) = a :- p(X). {example}");
    assert_eq!(decide(&tied), ["a 1.000"]);
    let (classifier, program) = load(&tied);
    assert!(classifier.explain(&program.examples()[0]).unwrap()[0].is_tie());
}

#[test]
fn a_boolean_concept_is_false_where_nothing_matches() {
    assert_eq!(decide("f(X) :- p(X). f(a) = ?, f(b) = ? :- p(a), q(b)."), ["true 1.000", "false 0.000"]);
}

#[test]
fn a_near_miss_gets_the_value_and_a_far_one_is_rejected() {
    let rules = "concept f/1 : covering exact threshold 0.9. descriptor w/1 : real [0 .. 100]. f(X) = a :- w(X) <= 50.";
    assert_eq!(decide(&format!("{rules} f(p) = ?, f(q) = ? :- w(p) = 53, w(q) = 70.")), ["a 0.940", "\"\" 0.600"]);
}

#[test]
fn weights_add_up_to_probabilities() {
    let clauses =
        "f(X) = a :- p(X) with weight 1. f(X) = a :- q(X) with weight 2. f(o) = ?, f(u) = ? :- p(o), q(o), p(u).";
    let with = |settings: &str| decide(&format!("concept f/1 : weighted {settings}. {clauses}"));
    assert_eq!(with("bias {\"\": 0, a: -2}"), ["a 0.731", "\"\" 0.731"]);
    assert_eq!(with("bias {\"\": 0, a: -2} favour {a: 1.5}"), ["a 0.731", "a 0.269"]);
    assert_eq!(with("bias {\"\": 0, a: -2} temperature 2 threshold 0.7"), ["\"\" 0.622", "\"\" 0.622"]);
    assert_eq!(with("bias {a: -2}"), ["a 1.000", "a 1.000"]);
    // Both would be `a` alone, but a second one is dear.
    assert_eq!(with("counts {a {0, -20}}"), ["a 0.844", "\"\" 0.886"]);
}

#[test]
fn concepts_are_decided_after_those_they_use_and_never_read_given_values() {
    let rules = "g(X) :- r(X, Y), f(Y) = big. f(X) = big :- w(X) > 5.";
    let facts = "r(a, b), r(b, a), w(a) = 1, w(b) = 9.";
    assert_eq!(
        decide(&format!("{rules} g(a) = ?, g(b) = ?, f(a) = big :- {facts}")),
        ["true 1.000", "false 0.000", "\"\" 0.000"]
    );
    for circle in ["f(X) = a :- g(X). g(X) :- f(X) = a.", "f(X) :- g(X) = false. g(X) :- f(X)."] {
        assert!(matches!(Classifier::new(&Program::parse_rules(circle).unwrap(), []), Err(Error::Cycle(_))));
    }
}

#[test]
fn a_second_pass_reads_the_first() {
    let rules = "f(X) = ask :- colon(X) with weight 3. f(X) = answer :- left(Y, X), f(Y) = ask with weight 3.";
    let example = "f(b) = ?, f(c) = ? :- colon(a), left(a, b), left(b, c).";
    assert_eq!(decide(&format!("{rules} {example}")), ["answer 1.000", "\"\" 0.000"]);
    assert_eq!(decide(&format!("concept f/1 : weighted. {rules} {example}")), ["answer 0.909", "\"\" 0.333"]);
}

#[test]
fn a_rule_scores_its_best_clause() {
    let (classifier, program) = load(
        "descriptor s/0 : nominal {p, q, r, t}. descriptor k/0 : boolean.
         [s = p] [k] v [s = q] ::> [f = a].  f = b :- k.  e: f = ?, g(o) :- s = r.",
    );
    let rows = classifier.scores(&program.examples()[0], Matching::Exact, 0.6).unwrap();
    assert_eq!(rows.iter().map(|row| (row.score(), row.clause())).collect::<Vec<_>>(), [(0.75, Some(1)), (0.0, None)]);
}

#[test]
fn explanations_give_bindings_the_runner_up_and_the_miss() {
    let (classifier, program) = load(
        "descriptor width/1 : real [0 .. 640].
         label(X) = date :- on_top(Y, X), width(X) in [30 .. 60], kind(Y) in {text, image}.
         label(X) = logo :- kind(X) = image, width(X) >= 100.
         label(b1) = ?, label(b2) = ? :- on_top(b1, b2), kind(b1) = image, width(b1) = 120, width(b2) = 63.",
    );
    let explanations = classifier.explain(&program.examples()[0]).unwrap();
    assert_eq!(explanations[1].nearest_miss().unwrap().literals()[1].distance(), Some(3.0));
    insta::assert_snapshot!(format!("{}\n{}", explanations[0], explanations[1]));
}
