use crate::worlds::{accuracy, scenes, with_mistakes};
use indubi_classify::Classifier;
use indubi_learn::{Error, Learner, StopReason};
use indubi_logic::{Example, Program, Strategy};
use rand::{RngExt, SeedableRng};
use std::ops::ControlFlow;
use std::time::Duration;

const RULES: &str = "t(X) = a :- size(X) < 30.  t(X) = b :- size(X) in [30 .. 70], colour(X) = red.
                     t(X) = c :- size(X) > 70, on(Y, X).";
const VALUES: [&str; 4] = ["", "a", "b", "c"];

fn noisy(share: f64) -> Vec<Example> {
    with_mistakes(&scenes(RULES, 80, 1), share, &VALUES)
}

fn learn(learner: Learner, start: &str, examples: &[Example]) -> Program {
    learner.learn(&Program::parse_rules(start).unwrap(), examples).unwrap().into_program()
}

#[test]
fn wrong_labels_are_outvoted() {
    let model = learn(Learner::default(), "", &noisy(0.15));
    assert_eq!(model.concepts()[0].strategy(), Strategy::Weighted);
    assert!(accuracy(&model, &scenes(RULES, 100, 2)) > 0.96, "{model}");
}

#[test]
fn scores_are_about_as_high_as_decisions_are_right() {
    let rules = "t(X) :- size(X) < 50.";
    let flipped = |seed| {
        let flip = |example: &Example| {
            let mut random = rand_chacha::ChaCha8Rng::seed_from_u64(example.to_string().len() as u64 + seed);
            let mut flipped = example.clone().retain_heads(|_| false);
            for head in example.heads() {
                flipped.add_head(
                    "t",
                    head.args(),
                    Some(((head.value() == Some(&true.into())) ^ random.random_bool(0.2)).into()),
                );
            }
            flipped
        };
        scenes(rules, 200, seed).iter().map(flip).collect::<Vec<_>>()
    };
    let (model, test) = (learn(Learner::default(), "", &flipped(1000)), flipped(2000));
    let classifier = Classifier::new(&model, []).unwrap();
    let scores: Vec<f64> = test.iter().flat_map(|it| classifier.decide(it).unwrap()).map(|it| it.score()).collect();
    let (confidence, accuracy) = (scores.iter().sum::<f64>() / scores.len() as f64, accuracy(&model, &test));
    assert!((confidence - accuracy).abs() < 0.06, "{confidence} against {accuracy}");
}

#[test]
fn a_rare_value_is_learned_though_folds_take_only_a_sample_of_many_heads() {
    let mut random = rand_chacha::ChaCha8Rng::seed_from_u64(1);
    let mut table = |mistakes: f64| {
        let mut table = Example::new("table");
        for at in 0..40_000 {
            let (row, size) = ([table.object(&format!("o{at}"))], random.random_range(0..100));
            let is_rare = at % 8000 == 0;
            let common = if (size < 50) ^ random.random_bool(mistakes) { "small" } else { "large" };
            table.add_head("t", &row, Some(if is_rare { "rare" } else { common }.into()));
            table.add_fact("size", &row, size);
            table.add_fact("marked", &row, is_rare);
        }
        [table]
    };
    let (train, test) = (table(0.1), table(0.0));
    let model = learn(Learner::default(), "", &train);
    crate::agreement::assert_counts(&model, &train);
    assert!(model.to_string().contains("t(X) = rare :-\n    marked(X)"), "{model}");
    assert!(accuracy(&model, &test) > 0.98, "{model}");
}

#[test]
fn the_cap_is_kept_and_spent_well() {
    let learned = Learner::default().with_max_rules(4).learn(&Program::default(), &noisy(0.05)).unwrap();
    assert_eq!((learned.program().clauses().len(), learned.stop_reason()), (4, StopReason::MaxRules));
    assert!(accuracy(learned.program(), &scenes(RULES, 100, 2)) > 0.93, "{}", learned.program());
}

#[test]
fn clauses_are_grouped_by_value_with_the_strongest_first() {
    let model = learn(Learner::default(), "", &noisy(0.05));
    let order = model.clauses().iter().map(|it| (it.value().is_none(), it.value(), -it.weight().unwrap()));
    assert!(order.is_sorted() && model.clauses().iter().all(|clause| clause.weight() > Some(0.0)), "{model}");
}

#[test]
fn what_a_person_wrote_or_pinned_survives_learning_again() {
    let start = "mine: t(X) = a :- colour(X) = green, size(X) >= 99.
                 held: t(X) = b :- colour(X) = blue with weight 0.25, right 1, wrong 1, pinned.
                 stale: t(X) = c :- size(X) < 5 with weight 3, right 9, wrong 0.";
    let names = |model: &Program| -> Vec<String> {
        model.clauses().iter().filter_map(|it| Some(it.name()?.to_string())).collect()
    };
    for strategy in [Strategy::Weighted, Strategy::Covering] {
        let learner = || Learner::default().with_strategy(strategy).with_max_rules(8);
        let once = learn(learner(), start, &noisy(0.02));
        let twice = learn(learner(), &once.to_string(), &noisy(0.02));
        assert_eq!([names(&once), names(&twice)], [["mine", "held"]; 2]);
        assert!(twice.clauses().iter().any(|clause| clause.weight() == Some(0.25)));
    }
    let too_few = Learner::default().with_max_rules(1).learn(&Program::parse_rules(start).unwrap(), &noisy(0.0));
    assert_eq!(too_few.unwrap_err(), Error::TooManyKept(2, 1));
}

/// Rows of objects with one key, whose ink is rather dark, and its value next to it, which nothing else marks.
fn rows(seed: u64) -> Vec<Example> {
    let mut random = rand_chacha::ChaCha8Rng::seed_from_u64(seed);
    let row = |number: usize| {
        let (mut row, key) = (Example::new(format!("row{number}")), random.random_range(0..5));
        let objects: Vec<_> = (0..6).map(|at| row.object(&format!("o{at}"))).collect();
        for (at, &object) in objects.iter().enumerate() {
            for ink in ["ink", "size", "slant", "width"] {
                row.add_fact(ink, &[object], random.random_range(0..100) + 35 * i32::from(at == key));
            }
            objects.get(at + 1).into_iter().for_each(|&next| row.add_fact("before", &[object, next], true));
            row.add_head(
                "t",
                &[object],
                Some(
                    if at == key {
                        "key"
                    } else if at == key + 1 {
                        "value"
                    } else {
                        ""
                    }
                    .into(),
                ),
            );
        }
        row
    };
    (0..120).map(row).collect()
}

#[test]
fn counts_and_the_labels_of_neighbours_are_used_where_they_tell() {
    let model =
        learn(Learner::default(), "concept t/1 : weighted uses {ink, size, slant, width, before, t}.", &rows(1));
    assert!(
        model.concepts()[0].counts().iter().any(|(value, steps)| value.text() == "key" && steps[0] > steps[1]),
        "{model}"
    );
    assert!(model.to_string().contains("t(Y) = key"), "{model}");
    assert!(accuracy(&model, &rows(2)) > 0.9, "{}", accuracy(&model, &rows(2)));

    let independent = learn(Learner::default(), "", &noisy(0.03));
    assert!(independent.concepts()[0].counts().is_empty(), "{independent}");
}

#[test]
fn stopping_gives_a_model_that_can_be_applied_and_says_why() {
    let examples = noisy(0.1);
    for strategy in [Strategy::Weighted, Strategy::Covering] {
        let learner = Learner::default().with_strategy(strategy);
        let late = learner.clone().with_time_limit(Duration::ZERO).learn(&Program::default(), &examples).unwrap();
        assert_eq!((late.stop_reason(), late.program().clauses().len()), (StopReason::TimeLimit, 0));
        let impatient = learner
            .with_watcher(|it| if it.clauses() < 9 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) });
        let stopped = impatient.learn(&Program::default(), &examples).unwrap();
        assert_eq!(stopped.stop_reason(), StopReason::Interrupted);
        assert!(accuracy(stopped.program(), &examples) > accuracy(late.program(), &examples));
    }
}

#[test]
fn counts_are_of_the_examples_and_not_of_their_variants() {
    let (examples, others) = (noisy(0.05), scenes(RULES, 80, 3));
    let families = examples.iter().zip(others.chunks(1));
    let model = Learner::default().learn_with_variants(&Program::default(), families).unwrap().into_program();
    crate::agreement::assert_counts(&model, &examples);
}

#[test]
fn a_heavy_clause_for_a_value_without_examples_has_its_way() {
    let model = learn(Learner::default(), "t(X) = d :- size(X) >= 98 with weight 30.", &noisy(0.02));
    let large = Program::parse_facts("t(o) = d :- size(o) = 99, colour(o) = green.").unwrap();
    assert_eq!(accuracy(&model, large.examples()), 1.0, "{model}");
}
