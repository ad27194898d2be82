use crate::Case;
use indubi_logic::Matching;
use indubi_matching::Matcher;

fn covers(text: &str) -> bool {
    Case::parse(text).score(Matching::Strict, 0.0).value() == 1.0
}

#[test]
fn negation_needs_its_fact() {
    assert!(covers("f(X) :- g(X) = false. f(a) :- g(a) = false."));
    assert!(!covers("f(X) :- g(X) = false. f(a) :- g(b)."));
}

#[test]
fn parts_compete_for_objects() {
    assert!(!covers("f(X) :- r(X, Y), g(Y), r(X, Z), h(Z). f(a) :- r(a, b), r(a, c), g(b), h(b)."));
}

#[test]
fn all_of_an_uncertain_value_must_satisfy() {
    let tree = "descriptor s/1 : tree {angular {wedge, box}, curved {ring, egg}}.";
    assert!(covers(&format!("{tree} f(X) :- s(X) = angular. f(a) :- s(a) = box.")));
    assert!(covers(&format!("{tree} f(X) :- s(X) in {{wedge, box}}. f(a) :- s(a) = angular.")));
    assert!(!covers(&format!("{tree} f(X) :- s(X) = box. f(a) :- s(a) = angular.")));
    assert!(covers("f(X) :- n(X) in {1, 2, 3}. f(a) :- n(a) in [1 .. 3]."));
    assert!(!covers("descriptor n/1 : real. f(X) :- n(X) in {1, 2, 3}. f(a) :- n(a) in [1 .. 3]."));
}

#[test]
fn a_rule_may_name_a_symbol_that_an_open_domain_lacks() {
    assert!(covers("descriptor s/1 : nominal {p} open. f(X) :- s(X) = q. f(a) :- s(a) = q."));
    assert!(!covers("descriptor s/1 : nominal {p} open. f(X) :- s(X) = q. f(a) :- s(a) = other."));
}

#[test]
fn examples_may_have_any_number_of_objects() {
    let links: Vec<_> = (1..500).map(|n| format!("r(o0, o{n}), r(o{n}, o{})", n * 7 % 500)).collect();
    let case = Case::parse(&format!("f(X) :- r(X, Y), r(Y, Z), r(X, Z). f(o0) :- {}.", links.join(", ")));
    // Each o(n) but o250 leads to another object than itself.
    assert_eq!(Matcher::default().count(&case.rule[0], &case.example, &case.head), Ok(498));
}

#[test]
fn a_part_that_fails_refutes_without_a_long_search() {
    let links: Vec<_> = (1..200).map(|n| format!("r(o0, o{n}), g(o{n}), h(o{n})")).collect();
    let rule = "f(X) :- r(X, A), g(A), h(A), r(X, B), g(B), h(B), r(X, C), g(C), h(C), r(X, D), rare(D).";
    let case = Case::parse(&format!("{rule} f(o0) :- {}.", links.join(", ")));
    assert_eq!(Matcher::with_budget(1000).covers(&case.rule[0], &case.example, &case.head), Ok(false));
}

#[test]
fn giving_up_is_not_a_miss() {
    let edges: Vec<_> = (0..12).flat_map(|a| (0..12).map(move |b| format!("r(o{a}, o{b})"))).collect();
    let case = Case::parse(&format!(
        "f(A) :- r(A, B), r(B, C), r(C, D), r(D, E), q(A, E) = false. f(o0) :- {}.",
        edges.join(", ")
    ));
    let mut matcher = Matcher::with_budget(50);
    assert!(matcher.covers(&case.rule[0], &case.example, &case.head).is_err());
    for matching in [Matching::Strict, Matching::Exact, Matching::Heuristic] {
        assert!(matcher.score(&case.rule, &case.example, &case.head, matching, 0.0).is_cut_short());
        assert!(!case.score(matching, 0.0).is_cut_short());
    }
    assert_eq!(matcher.score(&case.rule, &case.example, &case.head, Matching::Exact, 0.0).value(), 0.5);
}
