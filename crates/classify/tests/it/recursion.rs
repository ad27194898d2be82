//! Yes-or-no concepts that read themselves run to their fixpoint.

use crate::{decide, load};
use rand::{RngExt, SeedableRng};
use std::collections::BTreeSet;

const BASE: &str = "ancestor(X, Y) :- parent(X, Y).";
const STEPS: [&str; 3] = [
    "ancestor(X, Z) :- parent(X, Y), ancestor(Y, Z).",
    "ancestor(X, Z) :- ancestor(X, Y), parent(Y, Z).",
    "ancestor(X, Z) :- ancestor(X, Y), ancestor(Y, Z).",
];

fn facts(pairs: impl IntoIterator<Item = (usize, usize)>) -> String {
    pairs.into_iter().map(|(a, b)| format!("parent(p{a}, p{b})")).collect::<Vec<_>>().join(", ")
}

fn chain(people: usize) -> String {
    facts((1..people).map(|child| (child - 1, child)))
}

fn truths(text: &str) -> Vec<bool> {
    decide(text).iter().map(|told| told.starts_with("true")).collect()
}

/// The pairs of different people with a path between them, by joining all pairs until none is new.
fn closure(edges: &BTreeSet<(usize, usize)>) -> BTreeSet<(usize, usize)> {
    let joined = edges.iter().flat_map(|&(a, b)| edges.iter().filter(move |it| it.0 == b).map(move |it| (a, it.1)));
    let more: BTreeSet<_> = joined.filter(|(a, b)| a != b).chain(edges.iter().copied()).collect();
    if more == *edges { more } else { closure(&more) }
}

#[test]
fn recursion_agrees_with_a_plain_transitive_closure() {
    let mut random = rand_chacha::ChaCha8Rng::seed_from_u64(5);
    for round in 0..90 {
        // Graphs with cycles, in examples of one word and of two.
        let people = if round % 10 == 0 { 80 } else { 9 };
        let mut pair = || (random.random_range(0..people), random.random_range(0..people));
        let edges: BTreeSet<_> = (0..people).map(|_| pair()).filter(|(a, b)| a != b).collect();
        let asked: Vec<_> = (0..12).map(|_| pair()).collect();
        let heads: Vec<String> = asked.iter().map(|(a, b)| format!("ancestor(p{a}, p{b}) = ?")).collect();
        let text = format!("{BASE} {} {} :- {}.", STEPS[round % 3], heads.join(", "), facts(edges.clone()));
        let paths = closure(&edges);
        assert_eq!(truths(&text), asked.iter().map(|pair| paths.contains(pair)).collect::<Vec<_>>(), "{text}");
    }
}

#[test]
fn a_long_chain_is_followed_without_listing_its_hundred_million_pairs() {
    for step in &STEPS[..2] {
        let heads = "ancestor(p0, p9999) = ?, ancestor(p9999, p0) = ?";
        assert_eq!(truths(&format!("{BASE} {step} {heads} :- {}.", chain(10_000))), [true, false]);
    }
}

#[test]
fn another_concept_reads_the_whole_closure_and_where_it_is_false() {
    let readers = "noble(X) :- ancestor(Y, X), king(Y). stranger(X) :- likes(X, Y), ancestor(Y, X) = false.";
    let heads = "noble(p7) = ?, noble(p1) = ?, stranger(p7) = ?, stranger(p1) = ?";
    let body = format!("{}, king(p2), likes(p7, p0), likes(p1, p6)", chain(8));
    assert_eq!(truths(&format!("{BASE} {} {readers} {heads} :- {body}.", STEPS[0])), [true, false, false, true]);
}

#[test]
fn a_relation_that_is_read_is_derived_without_trying_every_pair() {
    let rules = "grandparent(X, Z) :- parent(X, Y), parent(Y, Z). old(X) :- grandparent(X, Y).";
    assert_eq!(truths(&format!("{rules} old(p0) = ?, old(p1999) = ? :- {}.", chain(2001))), [true, false]);
}

#[test]
fn concepts_may_be_recursive_through_each_other() {
    let rules = "even(X) :- first(X). even(Y) :- parent(X, Y), odd(X). odd(Y) :- parent(X, Y), even(X).";
    let told = truths(&format!("{rules} even(p8) = ?, odd(p8) = ?, odd(p7) = ? :- first(p0), {}.", chain(9)));
    assert_eq!(told, [true, false, true]);
}

#[test]
fn stated_facts_start_and_stop_a_recursion() {
    let rule = "marked(Y) :- parent(X, Y), marked(X).";
    let body = format!("{}, marked(p1), marked(p5) = false", chain(8));
    assert_eq!(
        truths(&format!("{rule} marked(p1) = ?, marked(p4) = ?, marked(p6) = ? :- {body}.")),
        [false, true, false]
    );
}

#[test]
fn only_definite_clauses_are_recursive_and_the_others_have_a_second_pass() {
    let example = format!("f(p1) = ?, f(p2) = ? :- first(p0), {}.", chain(3));
    let valued = format!("f(X) = a :- first(X). f(Y) = a :- parent(X, Y), f(X) = a. {example}");
    assert_eq!(decide(&valued), ["a 1.000", "\"\" 0.000"]);

    let clauses = "f(X) :- first(X) with weight 3. f(Y) :- parent(X, Y), f(X) with weight 3.";
    let weighted = format!("concept f/1 : weighted bias {{false: 1, true: 0}}. {clauses} {example}");
    assert_eq!(truths(&weighted), [true, false]);
    assert_eq!(truths(&format!("{clauses} {example}")), [true, true]);
    assert_eq!([&weighted, &valued, clauses].map(|text| load(text).0.is_recursive("f")), [false, false, true]);
}

#[test]
fn the_explanation_names_the_last_step() {
    let (classifier, program) = load(&format!("{BASE} {} ancestor(p0, p4) = ? :- {}.", STEPS[0], chain(5)));
    let why = classifier.explain(&program.examples()[0]).unwrap()[0].to_string();
    assert!(why.contains("ok   parent(p0, p1) is true\n    ok   ancestor(p1, p4) is true"), "{why}");
}

#[test]
fn a_derivation_ends_in_the_examples_own_facts_even_over_cycles() {
    let mut random = rand_chacha::ChaCha8Rng::seed_from_u64(6);
    let mut longest = 0;
    for step in STEPS.iter().cycle().take(30) {
        let edges: BTreeSet<_> = (0..12).map(|_| (random.random_range(0..8), random.random_range(0..8))).collect();
        let heads: Vec<String> = (0..64).map(|at| format!("ancestor(p{}, p{}) = ?", at / 8, at % 8)).collect();
        let rules = format!("{BASE} {step}").replace(").", ") with may_coincide.");
        let program =
            indubi_logic::Program::parse_rules(&format!("{rules} {} :- {}.", heads.join(", "), facts(edges))).unwrap();
        let example = &program.examples()[0];
        for why in indubi_classify::Classifier::new(&program, [example]).unwrap().explain(example).unwrap() {
            let steps = why.derivation();
            assert_eq!(steps.first().map(|it| it.objects()), why.decision().clause().map(|_| why.objects()));
            // Each round of this proves at least one more step, unless some rest on each other.
            let mut proved = BTreeSet::new();
            for step in steps.iter().cycle().take(steps.len() * steps.len()) {
                let is_known =
                    |it: &indubi_classify::LiteralMatch| it.descriptor() == "parent" || proved.contains(it.objects());
                if step.premises().iter().all(|it| is_known(it) && it.seen().contains(it.wanted())) {
                    proved.insert(step.objects());
                }
            }
            assert_eq!(proved.len(), steps.len(), "{why}");
            longest = longest.max(steps.len());
        }
    }
    assert!(longest > 4);
}
