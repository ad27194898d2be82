//! The search keeps its own substitutions, in histograms and under a cap. The matcher is its plain twin.

use crate::worlds::covering;
use indubi_learn::Learner;
use indubi_logic::{Example, Program, Reference};
use indubi_matching::{CompiledExample, Matcher, Pattern};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

pub const DECLARED: &str = "descriptor grade/1 : ordinal {low, mid, high}.
    descriptor shape/1 : tree {polygon {triangle, square}, round {circle, oval}}.";

/// Facts of every kind and heads of this arity, whose values follow no rule.
pub fn jumble(random: &mut ChaCha8Rng, arity: usize, objects: usize) -> Vec<Example> {
    let example = |number: usize| {
        let mut example = Example::new(format!("e{number}"));
        let all: Vec<_> = (0..objects).map(|at| example.object(&format!("o{at}"))).collect();
        let draw =
            |random: &mut ChaCha8Rng, arity| (0..arity).map(|_| *all.choose(random).unwrap()).collect::<Vec<_>>();
        example.add_fact("age", &[], random.random_range(0..4));
        for &object in &all {
            example.add_fact("grade", &[object], *["low", "mid", "high"].choose(random).unwrap());
            example.add_fact("shape", &[object], *["triangle", "square", "round", "oval"].choose(random).unwrap());
        }
        for _ in 0..objects {
            let (low, args) = (random.random_range(0..9), draw(random, 1));
            example.add_fact("weight", &args, Reference::Between(low.into(), (low + random.random_range(0..2)).into()));
            example.add_fact("tag", &draw(random, 1), *["p", "q", "r", "s"].choose(random).unwrap());
            example.add_fact("gap", &draw(random, 2), random.random::<f64>());
            example.add_fact("between", &draw(random, 3), random.random_bool(0.8));
        }
        // In a large example this has more paths than the search keeps.
        (0..objects * objects / 2).for_each(|_| example.add_fact("near", &draw(random, 2), true));
        for _ in 0..if arity == 0 { 1 } else { 3 } {
            example.add_head("t", &draw(random, arity), Some((*["", "a", "b"].choose(random).unwrap()).into()));
        }
        example
    };
    (0..14).map(example).collect()
}

pub fn assert_counts(model: &Program, examples: &[Example]) {
    let schema = model.schema().infer(examples, []).unwrap();
    let compiled: Vec<_> = examples.iter().map(|example| CompiledExample::new(&schema, example).unwrap()).collect();
    for clause in model.clauses() {
        let (pattern, mut counts) = (Pattern::new(&schema, clause).unwrap(), [0, 0]);
        for (example, compiled) in examples.iter().zip(&compiled) {
            for head in
                example.heads().iter().filter(|it| Matcher::default().covers(&pattern, compiled, it.args()).unwrap())
            {
                counts[usize::from(head.value() != Some(clause.value()))] += 1;
            }
        }
        assert_eq!(clause.counts(), Some(counts.into()), "{clause}");
    }
}

#[test]
fn every_clause_covers_what_the_matcher_says_and_the_model_reads_back() {
    let (mut random, declared) = (ChaCha8Rng::seed_from_u64(4), Program::parse_rules(DECLARED).unwrap());
    for round in 0..24 {
        let (arity, objects) = (round % 4, if round < 22 { 2 + round % 5 } else { 30 });
        let examples = jumble(&mut random, arity, objects);
        for learner in [covering(), Learner::default()] {
            let model = learner.with_seed(round as u64).learn(&declared, &examples).unwrap().into_program();
            assert_counts(&model, &examples);
            assert_eq!(Program::parse_rules(&model.to_string()).unwrap().clauses(), model.clauses());
        }
    }
}

#[test]
fn covering_clauses_make_no_error_and_each_positive_is_covered_or_reported() {
    let (mut random, declared) = (ChaCha8Rng::seed_from_u64(5), Program::parse_rules(DECLARED).unwrap());
    for round in 0..20 {
        let examples = jumble(&mut random, round % 3, 2 + round % 4);
        let learned = covering().with_matching(indubi_logic::Matching::Strict).learn(&declared, &examples).unwrap();
        assert!(learned.program().clauses().iter().all(|clause| clause.counts().unwrap().1 == 0));
        let heads = examples.iter().map(|example| example.heads().len()).sum::<usize>() as f64;
        let errors = ((1.0 - crate::worlds::accuracy(learned.program(), &examples)) * heads).round() as usize;
        assert_eq!(errors, learned.clashes().len(), "{}", learned.program());
    }
}
