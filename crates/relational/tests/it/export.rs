//! What exports look like. `swipl.rs` runs them.

use crate::{MOLECULES, PIECES, model, read};
use indubi_logic::Program;
use indubi_relational::to_prolog;

#[test]
fn a_theory_is_in_the_tasks_own_predicates() {
    let rules = r#"toxic(M) :- atm(M, X), atm_element(X) = "O", link(X, Y) = 2, atm_charge(Y) < 0 with right 4, wrong 1.
        toxic(M) :- soluble(M) = false, assay_ames(M) in {p, n}, some_ring(M)."#;
    insta::assert_snapshot!(to_prolog(&model(&read(&MOLECULES), rules)).unwrap());
}

#[test]
fn a_link_followed_backwards_stays_in_the_example() {
    let rules = "good(S) :- piece(S, P), on(Q, P), at_1_plus_at_2(Q) in [1 .. 4].";
    insta::assert_snapshot!(to_prolog(&model(&read(&PIECES), rules)).unwrap());
}

#[test]
fn what_is_not_expressed_stands_at_the_top() {
    let rules = "label(X) = date :- width(X) > 3. concept label/1 : weighted exact counts {date {1, -2}}.";
    let program = to_prolog(&Program::parse_rules(rules).unwrap()).unwrap();
    let top = program.split("\n\n").next().unwrap();
    for limit in ["uncertain values", "the flexible matching of label"] {
        assert!(top.contains(&format!("% Not expressed: {limit}")), "{top}");
    }
    assert!(!top.contains("counts") && program.contains("count(1, [1.0, -2.0])"), "{program}");

    let rules = "toxic(M) :- soluble(M). concept toxic/1 : weighted counts {true {1}}.";
    let program = to_prolog(&model(&read(&MOLECULES), rules)).unwrap();
    assert!(program.contains("% Not expressed: the expected counts of the values of toxic"), "{program}");
}

#[test]
fn a_model_that_cannot_be_applied_is_not_exported() {
    let circle = Program::parse_rules("f(X) :- g(X) = false. g(X) :- f(X).").unwrap();
    let message = to_prolog(&circle).unwrap_err().to_string();
    assert!(message.contains("the concepts f, g depend on each other"), "{message}");
}
