//! What a teacher adds, and what makes a model short.

use crate::worlds::{accuracy, scenes, with_mistakes};
use indubi_facts::Facts;
use indubi_learn::{Learner, TrainingSet};
use indubi_logic::{Example, Program};
use rand::{RngExt, SeedableRng};

/// Objects whose value shows in each of six measures, through noise.
fn objects(seed: u64, is_judged: bool) -> Example {
    let (mut random, mut example) = (rand_chacha::ChaCha8Rng::seed_from_u64(seed), Example::new(format!("e{seed}")));
    for at in 0..6 {
        let (object, value) = ([example.object(&format!("o{at}"))], random.random_range(0..3));
        for measure in 0..6 {
            let shift = if measure % 3 == value { 55 } else { 0 };
            example.add_fact(&format!("m{measure}"), &object, shift + random.random_range(0..100));
        }
        example.add_head("t", &object, is_judged.then(|| ["a", "b", "c"][value].into()));
    }
    example
}

#[test]
fn unjudged_examples_make_a_short_model_more_accurate() {
    let test: Vec<Example> = (9000..9200).map(|seed| objects(seed, true)).collect();
    let gain = |first: u64| {
        let examples: Vec<Example> = (0..150).map(|at| objects(first + at, at < 8)).collect();
        let learn = |examples: &[Example]| Learner::default().learn(&Program::default(), examples).unwrap();
        accuracy(learn(&examples).program(), &test) - accuracy(learn(&examples[..8]).program(), &test)
    };
    let mean = (0..5).map(|round| gain(1000 * round)).sum::<f64>() / 5.0;
    assert!(mean > 0.015, "{mean}");
}

#[test]
fn objects_may_have_several_numbers_of_one_descriptor() {
    let example = |seed: u64| {
        let (mut random, mut example) =
            (rand_chacha::ChaCha8Rng::seed_from_u64(seed), Example::new(format!("e{seed}")));
        let (object, sizes) = ([example.object("o")], [(); 3].map(|()| random.random_range(0..20)));
        sizes.iter().for_each(|&size| example.add_fact("size", &object, size));
        example.add_head("t", &object, Some(if sizes.iter().any(|&size| size >= 16) { "a" } else { "b" }.into()));
        example
    };
    let clean: Vec<Example> = (0..200).map(example).collect();
    let learned = Learner::default().learn(&Program::default(), &with_mistakes(&clean, 0.1, &["a", "b"])).unwrap();
    assert!(accuracy(learned.program(), &clean) > 0.95, "{}", learned.program());
}

#[test]
fn a_clause_that_is_mostly_wrong_is_shown_against_its_base_rate() {
    let start = Program::parse_rules("t(X) :- size(X) >= 50.").unwrap();
    let model = Learner::default().learn(&start, &scenes("t(X) :- size(X) >= 90.", 60, 1)).unwrap().into_program();
    for clause in model.clauses() {
        let (right, wrong) = clause.counts().unwrap();
        assert_eq!(clause.to_string().contains("against a base rate of"), wrong > right, "{model}");
    }
    let mine = model.clauses().iter().find(|clause| clause.is_pinned()).unwrap();
    let (right, wrong) = mine.counts().unwrap();
    assert!(
        mine.to_string().contains(&format!("% right in {:.0}%,", 100.0 * f64::from(right) / f64::from(right + wrong)))
    );
    assert_eq!(Program::parse_rules(&model.to_string()).unwrap().clauses(), model.clauses());
}

#[test]
fn no_clause_is_a_near_copy() {
    let examples = with_mistakes(&scenes("t(X) = a :- size(X) < 40.", 150, 1), 0.1, &["", "a"]);
    let model = Learner::default().learn(&Program::default(), &examples).unwrap().into_program();
    let by_size_alone =
        model.clauses().iter().filter(|it| matches!(it.body(), [only] if &**only.descriptor() == "size"));
    let mut values: Vec<String> = by_size_alone.map(|clause| clause.value().text()).collect();
    let clauses = values.len();
    values.dedup();
    assert!(clauses > 0 && values.len() == clauses, "{model}");
}

#[test]
fn a_test_that_says_nothing_is_only_for_tasks_that_have_no_other_way() {
    // Only the example tells, and a clause must mention its object.
    let example = |at: usize| {
        let value = if at.is_multiple_of(2) != at.is_multiple_of(7) { "a" } else { "b" };
        format!("t(o) = {value} :- odd = {}, wet(o) = {}.", at % 2, at.is_multiple_of(3))
    };
    let facts = Program::parse_facts(&(0..90).map(example).collect::<Vec<_>>().join("\n")).unwrap();
    let of_task = Learner::default().learn(&facts, facts.examples()).unwrap().into_program();
    assert!(accuracy(&of_task, facts.examples()) > 0.8, "{of_task}");
    let families = facts.examples().iter().map(|example| (example, std::slice::from_ref(example)));
    let like_pages = Learner::default().learn_with_variants(&facts, families).unwrap().into_program().to_string();
    assert!(of_task.to_string().contains("wet(X) in") && !like_pages.contains("wet(X) in"), "{like_pages}");
}

#[test]
fn neighbours_are_asked_only_what_is_allowed() {
    let examples = with_mistakes(&scenes("t(X) = a :- on(Y, X), size(Y) >= 50.", 100, 1), 0.03, &["", "a"]);
    let mut program = Program::default();
    program.schema().infer(&examples, []).unwrap().iter().for_each(|it| program.declare(it.clone()));
    let asks_size = |asked: &str| {
        let mut set = TrainingSet::new(&program).unwrap().with_asked_of_neighbours([asked]);
        examples.iter().for_each(|it| set.add(Facts::new(set.schema(), it).unwrap(), Vec::new()));
        Learner::default().learn_from(set).unwrap().program().to_string().contains("size(Y)")
    };
    assert!(asks_size("size") && !asks_size("colour"));
}
