//! The counts of each clause on new data.

use indubi::logic::Program;
use indubi::{ClauseScore, Data, Model};

/// A row of five objects. The last is not judged.
const ROW: &str = "f(a) = ask, f(b) = reply, f(c) = ask, f(d) = \"\", f(e) = ? :-
    w(a) = 10, w(b) = 52, w(c) = 20, w(d) = 25, w(e) = 10, left(a, b), left(b, c), left(c, d), left(d, e).";

fn test(rules: &str, min_score: f64) -> Vec<ClauseScore> {
    let data = Data::from(Program::parse_facts(ROW).unwrap());
    let model = Model::parse(&format!("descriptor w/1 : real [0 .. 100]. {rules}")).unwrap();
    model.test_clauses(&data, min_score).unwrap()
}

/// Right and wrong, then led and right.
fn counts(rules: &str, min_score: f64) -> Vec<[usize; 4]> {
    test(rules, min_score).iter().map(|it| [it.right(), it.wrong(), it.led(), it.led_right()]).collect()
}

#[test]
fn a_covering_clause_covers_heads_that_a_more_precise_one_decides() {
    let rules = "f(X) = ask :- w(X) <= 30 with right 9, wrong 0. f(X) = reply :- w(X) >= 15 with right 5, wrong 5.";
    assert_eq!(counts(rules, 0.0), [[2, 1, 3, 2], [1, 2, 1, 1]]);
    let marks: Vec<_> = test(rules, 0.0).iter().map(|it| (it.is_mostly_wrong(), it.base_rate())).collect();
    assert_eq!(marks, [(false, Some(0.5)), (true, Some(0.25))]);
}

#[test]
fn the_heaviest_weighted_clause_leads_unless_the_score_is_too_low() {
    let rules =
        "concept f/1 : weighted. f(X) = ask :- w(X) <= 30 with weight 1. f(X) = ask :- w(X) <= 15 with weight 3.
        f(X) = reply :- w(X) <= 30 with weight -1.";
    assert_eq!(counts(rules, 0.0), [[2, 1, 2, 1], [1, 0, 1, 1], [0, 3, 0, 0]]);
    assert_eq!(counts(rules, 0.9)[..2], [[2, 1, 0, 0], [1, 0, 1, 1]]);
    assert!(!test(rules, 0.0)[2].is_mostly_wrong());
}

#[test]
fn a_flexible_clause_leads_a_near_miss_without_covering_it() {
    for concept in ["covering exact threshold 0.9", "weighted exact sharpness 8 bias {\"\": 2, reply: 0}"] {
        let rules = format!("concept f/1 : {concept}. f(X) = reply :- w(X) in [54 .. 60] with weight 4.");
        assert_eq!(counts(&rules, 0.0), [[0, 0, 1, 1]], "{concept}");
    }
}

#[test]
fn a_second_pass_clause_reads_the_first_pass_and_not_the_truth() {
    // The first pass misses that `c` asks, so `d` is not covered.
    let rules = "f(X) = ask :- w(X) <= 15 with weight 2. f(X) = reply :- left(Y, X), f(Y) = ask with weight 2.";
    for concept in ["", "concept f/1 : weighted."] {
        assert_eq!(counts(&format!("{concept} {rules}"), 0.0), [[1, 0, 1, 1], [1, 0, 1, 1]], "{concept}");
    }
}

#[test]
fn a_concept_without_answers_has_no_counts() {
    let scores = test("f(X) = ask :- narrow(X). narrow(X) :- w(X) <= 30.", 0.0);
    let all: Vec<_> = scores.iter().map(|it| (it.name(), it.right(), it.wrong(), it.base_rate())).collect();
    assert_eq!(all, [("ask_1", 2, 1, Some(0.5)), ("narrow_1", 0, 0, None)]);
}
