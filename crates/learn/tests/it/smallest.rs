//! The smallest exact theory, with its variables read as in Prolog.

use indubi_classify::Classifier;
use indubi_learn::{Learned, Learner};
use indubi_logic::{Example, Program, Value};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

const MARKS: [&str; 6] = ["red", "big", "soft", "round", "old", "wet"];

fn learn(program: &Program) -> Learned {
    Learner::default().with_smallest_theory(true).learn(program, program.examples()).unwrap()
}

fn decisions(model: &Program, example: &Example) -> Vec<Value> {
    Classifier::new(model, [example]).unwrap().decide(example).unwrap().iter().map(|it| it.value().clone()).collect()
}

fn errors(model: &Program, examples: &[Example]) -> usize {
    let of = |example: &Example| {
        example
            .heads()
            .iter()
            .zip(decisions(model, example))
            .filter(|(head, value)| head.value() != Some(value))
            .count()
    };
    examples.iter().map(of).sum()
}

/// The facts, with each head's value as the rules decide it.
fn labelled(rules: &str, facts: &str) -> Program {
    let (rules, mut program) = (Program::parse_rules(rules).unwrap(), Program::parse_facts(facts).unwrap());
    for example in program.take_examples() {
        let mut values = decisions(&rules, &example).into_iter();
        program.add_example(example.with_head_values(|_| values.next()));
    }
    program
}

/// Boxes of one to three things, each with some marks.
fn boxes(count: usize, random: &mut ChaCha8Rng) -> String {
    let thing = |at: usize, random: &mut ChaCha8Rng| {
        let marks: String =
            MARKS.iter().filter(|_| random.random_bool(0.4)).map(|it| format!(", {it}(t{at})")).collect();
        format!("has(b, t{at}){marks}")
    };
    let mut things = || (0..random.random_range(1..4)).map(|at| thing(at, random)).collect::<Vec<_>>().join(", ");
    (0..count).map(|_| format!("good(b) = ? :- {}.\n", things())).collect()
}

fn bodies(learned: &Learned) -> Vec<usize> {
    let mut lengths: Vec<usize> = learned.program().clauses().iter().map(|clause| clause.body().len()).collect();
    lengths.sort_unstable();
    lengths
}

#[test]
fn two_variables_may_be_one_object_only_where_that_was_asked_for() {
    let (rule, random) =
        ("good(B) :- has(B, X), red(X), has(B, Y), big(Y) with may_coincide.", &mut ChaCha8Rng::seed_from_u64(1));
    let program = labelled(rule, &boxes(200, random));
    let learned = learn(&program);
    assert_eq!(bodies(&learned), [4]);
    assert!(learned.program().to_string().contains("wrong 0, may_coincide.") && learned.methods()[0].is_exact_theory());
    assert_eq!(errors(learned.program(), labelled(rule, &boxes(200, random)).examples()), 0);

    let under_identity = Learner::default().learn(&program, program.examples()).unwrap();
    assert!(under_identity.program().clauses().iter().all(|clause| !clause.may_coincide()));
}

#[test]
fn object_identity_is_kept_where_it_gives_the_theory() {
    let program =
        labelled("good(B) :- has(B, X), red(X), has(B, Y), red(Y).", &boxes(150, &mut ChaCha8Rng::seed_from_u64(2)));
    let learned = learn(&program);
    assert_eq!((bodies(&learned), errors(learned.program(), program.examples())), (vec![4], 0));
}

#[test]
fn a_planted_theory_is_found_again_or_bettered() {
    let random = &mut ChaCha8Rng::seed_from_u64(3);
    for clauses in [1, 2, 2, 3, 3, 4] {
        let mut clause = || {
            let marks: Vec<&&str> = MARKS.sample(random, 4).collect();
            let (second, link) = *[("X", ""), ("Y", "has(B, Y), ")].choose(random).unwrap();
            let tests =
                format!("{}(X), {}(X), {link}{}({second}), {}({second})", marks[0], marks[1], marks[2], marks[3]);
            format!("good(B) :- has(B, X), {tests} with may_coincide.\n")
        };
        let rules: String = (0..clauses).map(|_| clause()).collect();
        let program = labelled(&rules, &boxes(600, random));
        let (learned, planted) = (learn(&program), Program::parse_rules(&rules).unwrap());
        let literals: usize = planted.clauses().iter().map(|clause| clause.body().len()).sum();
        assert_eq!(errors(learned.program(), program.examples()), 0, "{rules}");
        assert!(bodies(&learned).len() <= clauses && bodies(&learned).iter().sum::<usize>() <= literals, "{rules}");
    }
}

#[test]
fn a_few_wrong_labels_bring_weights_and_do_not_hide_the_theory() {
    let rule = "good(B) :- has(B, X), red(X), old(X), has(B, Y), big(Y), wet(Y) with may_coincide.";
    let random = &mut ChaCha8Rng::seed_from_u64(4);
    let mut program = labelled(rule, &boxes(600, random));
    for (at, example) in program.take_examples().into_iter().enumerate() {
        let is_true = example.heads()[0].value() == Some(&true.into());
        program.add_example(example.with_head_values(|_| Some((is_true != (at % 25 == 0)).into())));
    }
    let learned = learn(&program);
    assert!(!learned.methods()[0].is_exact_theory());
    assert!(errors(learned.program(), labelled(rule, &boxes(300, random)).examples()) <= 3, "{}", learned.program());
}

/// Rows with a number, and six categories of four symbols.
fn rows(count: usize, random: &mut ChaCha8Rng) -> String {
    let mut row = || {
        let symbols: String = (0..6).map(|at| format!(", c{at}(r) = s{}", random.random_range(0..4))).collect();
        format!("kind(r) = ? :- mass(r) = {}{symbols}.\n", random.random_range(0..1000))
    };
    (0..count).map(|_| row()).collect()
}

#[test]
fn a_value_whose_rule_would_be_long_becomes_the_default() {
    let rules =
        "kind(X) = odd :- c0(X) = s0, c1(X) in {s1, s2}, mass(X) >= 300. kind(X) = odd :- c2(X) = s3, c3(X) = s0.
        kind(X) = odd :- c4(X) = s1, c5(X) = s1. concept kind/1 : weighted bias {odd: -0.5, usual: 0}.";
    let random = &mut ChaCha8Rng::seed_from_u64(5);
    let learned = learn(&labelled(rules, &rows(1500, random)));
    assert!(learned.methods()[0].is_exact_theory());
    assert_eq!(bodies(&learned), [2, 2, 3], "{}", learned.program());
    assert!(errors(learned.program(), labelled(rules, &rows(500, random)).examples()) <= 1);
}

#[test]
fn random_labels_are_not_learned_by_heart() {
    let random = &mut ChaCha8Rng::seed_from_u64(6);
    for share in [0.05, 0.5] {
        let mut program = Program::parse_facts(&rows(120, random)).unwrap();
        for example in program.take_examples() {
            let value = if random.random_bool(share) { "odd" } else { "usual" };
            program.add_example(example.with_head_values(|_| Some(value.into())));
        }
        assert!(!learn(&program).methods()[0].is_exact_theory());
    }
}

/// One example of 30 nodes with two random relations, which asks about half of the pairs.
fn graph(random: &mut ChaCha8Rng) -> String {
    let pairs = (0..30).flat_map(|a| (0..30).map(move |b| (a, b)));
    let heads: Vec<String> =
        pairs.filter(|_| random.random_bool(0.5)).map(|(a, b)| format!("way(n{a}, n{b}) = ?")).collect();
    let mut edge = |name, from| format!("{name}(n{from}, n{})", random.random_range(0..30));
    let edges: Vec<String> = (0..26).flat_map(|from| [edge("road", from), edge("rail", from)]).collect();
    format!("concept way/2 : uses {{road, rail, way}}.\n{} :- {}.", heads.join(", "), edges.join(", "))
}

#[test]
fn reachability_is_learned_over_cycles() {
    let rules = "way(X, Y) :- road(X, Y) with may_coincide. way(X, Y) :- road(X, Z), way(Z, Y) with may_coincide.";
    let random = &mut ChaCha8Rng::seed_from_u64(7);
    let (learned, new) = (learn(&labelled(rules, &graph(random))), labelled(rules, &graph(random)));
    let is_cycle = |head: &indubi_logic::Head| head.args()[0] == head.args()[1] && head.value() == Some(&true.into());
    assert!(new.examples()[0].heads().iter().any(is_cycle));
    assert_eq!((bodies(&learned), errors(learned.program(), new.examples())), (vec![1, 2], 0));
}

/// Numbers up to `last`, with a head of each concept for those from 5 on.
fn numbers(last: usize, concepts: &[&str]) -> String {
    let heads = concepts.iter().flat_map(|name| (5..=last).map(move |at| format!("{name}(n{at}) = ?")));
    let steps: String = (0..last).map(|at| format!(", next(n{at}, n{})", at + 1)).collect();
    format!("{} :- zero(n0){steps}.", heads.collect::<Vec<_>>().join(", "))
}

#[test]
fn a_step_of_two_is_learned_though_its_base_is_no_example() {
    let rules = "even(X) :- zero(X). even(X) :- next(Y, X), next(Z, Y), even(Z).";
    let learned =
        learn(&labelled(rules, &format!("concept even/1 : uses {{zero, next, even}}. {}", numbers(20, &["even"]))));
    assert_eq!(
        (bodies(&learned), errors(learned.program(), labelled(rules, &numbers(90, &["even"])).examples())),
        (vec![1, 3], 0)
    );
}

#[test]
fn concepts_that_may_only_read_each_other_are_learned_together() {
    let rules = "even(X) :- zero(X). even(X) :- next(Y, X), odd(Y). odd(X) :- next(Y, X), even(Y).";
    let uses = "concept even/1 : uses {zero, next, odd}. concept odd/1 : uses {zero, next, even}.";
    let learned = learn(&labelled(rules, &format!("{uses} {}", numbers(24, &["even", "odd"]))));
    let new = labelled(rules, &numbers(70, &["even", "odd"]));
    assert_eq!(
        (bodies(&learned), errors(learned.program(), new.examples())),
        (vec![1, 2, 2], 0),
        "{}",
        learned.program()
    );
}

#[test]
fn the_order_of_the_examples_does_not_matter() {
    let rules =
        "good(B) :- has(B, X), red(X), old(X). good(B) :- has(B, X), big(X), has(B, Y), wet(Y) with may_coincide.";
    let program = labelled(rules, &boxes(500, &mut ChaCha8Rng::seed_from_u64(8)));
    let backwards = Learner::default().with_smallest_theory(true).learn(&program, program.examples().iter().rev());
    assert_eq!(backwards.unwrap().program().to_string(), learn(&program).program().to_string());
}
