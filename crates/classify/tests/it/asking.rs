//! What an example asks does not change what it is told.

use crate::{decide, load};

const COUNTED: &str = "concept f/1 : weighted counts {a {0, -20}}. f(X) = a :- w(X) > 5 with weight 2.";
const FACTS: &str = "r(u, v), w(v) = 9, w(t) = 1, s(page, v), s(page, t).";

#[test]
fn asking_of_a_counted_concept_does_not_change_one_that_reads_it() {
    let told = |heads: &str| decide(&format!("{COUNTED} g(X) :- r(X, Y), f(Y) = a. g(u) = ?{heads} :- {FACTS}"));
    for heads in ["", ", f(u) = ?", ", f(t) = ?", ", f(u) = ?, f(v) = ?, f(page) = ?"] {
        assert_eq!(told(heads)[0], "true 1.000", "with{heads}");
    }
    assert_eq!(told(", f(v) = ?")[1], told(", f(v) = ?, f(u) = ?")[1]);
}

#[test]
fn objects_compete_for_a_counted_value_whether_they_are_asked_of_or_not() {
    // `v` has e² against 1 for nobody and 1 for `t`. Of `u` and `page` the clauses know nothing.
    for heads in ["f(v) = ?", "f(v) = ?, f(t) = ?"] {
        assert_eq!(decide(&format!("{COUNTED} {heads} :- {FACTS}"))[0], "a 0.787");
    }
}

#[test]
fn a_stated_value_of_a_concept_is_read_in_place_of_the_decided_one() {
    let rules = "g(X) :- r(X, Y), f(Y) = big. f(X) = big :- w(X) > 5.";
    let told = decide(&format!("{rules} g(a) = ?, g(b) = ? :- r(a, b), r(b, a), w(b) = 9, f(b) = small, f(a) = big."));
    assert_eq!(told, ["false 0.000", "true 1.000"]);
}

#[test]
fn a_head_of_another_arity_is_refused() {
    let (classifier, _) = load("f(X) :- p(X).");
    let other = indubi_logic::Program::parse_facts("e: f(a, b) = ? :- p(a).").unwrap();
    let message = classifier.decide(&other.examples()[0]).unwrap_err().to_string();
    assert!(message.starts_with("in example `e`: `f` takes 1 argument"), "{message}");
}
