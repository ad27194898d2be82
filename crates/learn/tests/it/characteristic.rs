//! Classes of generated cards: wholes with a `tint`, and parts with a `kind`, a `place` and a `size`.

use indubi_classify::Classifier;
use indubi_learn::{Error, Learner, StopReason};
use indubi_logic::{Example, Matching, Program, Strategy, Value};
use indubi_matching::{CompiledExample, Matcher, Pattern};
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use std::time::Duration;

const CLASSES: [&str; 3] = ["a", "b", "c"];

/// Each class has a tint and one part of its own, among parts drawn at random. Anything else is a reject.
fn card(class: &str, number: u64, shuffle: u64) -> Example {
    let random = &mut ChaCha8Rng::seed_from_u64(number);
    let mut near = |centre: i32, reach: i32| centre + random.random_range(-reach..=reach);
    let (tint, place, size) = match class {
        "a" => (20, 100, 40),
        "b" => (50, 500, 300),
        "c" => (50, 800, 120),
        "d" => (80, 800, 120),
        _ => (near(85, 10), near(300, 80), near(600, 200)),
    };
    let mut card = Example::new(format!("card{number}"));
    card.add_head("class", &[], Some(class.into()));
    card.add_fact("tint", &[], near(tint, 3));
    let mut parts = vec![(near(place, 8), near(size, 5))];
    parts.extend((0..4).map(|_| (near(500, 500), near(500, 500))));
    parts.shuffle(&mut ChaCha8Rng::seed_from_u64(shuffle));
    for (at, (place, size)) in parts.into_iter().enumerate() {
        let part = [card.object(&format!("p{at}"))];
        card.add_fact("kind", &part, "plain");
        card.add_fact("place", &part, place);
        card.add_fact("size", &part, f64::from(size) + 0.123_456);
    }
    card
}

pub fn cards(classes: &[&str], numbers: std::ops::Range<u64>) -> Vec<Example> {
    numbers.map(|number| card(classes[number as usize % classes.len()], number, 0)).collect()
}

fn learn(learner: Learner, cards: &[Example]) -> Program {
    learner.learn(&Program::default(), cards).unwrap().into_program()
}

/// Of 60 new cards, how many the model, saved and read again, gets right.
fn right(model: &Program, classes: &[&str]) -> usize {
    let classifier = Classifier::new(&Program::parse_rules(&model.to_string()).unwrap(), []).unwrap();
    let is_right = |card: &&Example| Some(classifier.decide(card).unwrap()[0].value()) == card.heads()[0].value();
    cards(classes, 1000..1060).iter().filter(is_right).count()
}

#[test]
fn six_of_a_class_suffice_with_or_without_rejects() {
    for train in [cards(&CLASSES, 0..18), cards(&["a", "b", "c", ""], 0..24)] {
        let model = learn(Learner::default(), &train);
        assert!(right(&model, &CLASSES) >= 57, "{model}");
        assert!(right(&model, &[""]) >= 45, "{model}");
    }
}

#[test]
fn a_single_class_is_told_from_what_was_never_seen() {
    let model = learn(Learner::default(), &cards(&["a"], 0..8));
    let (accepted, rejected) = (right(&model, &["a"]), right(&model, &[""]));
    assert!(accepted >= 40 && rejected >= 57, "{accepted} {rejected}");
}

#[test]
fn one_of_a_class_gives_a_model() {
    let right = right(&learn(Learner::default(), &cards(&["a", "b", "d"], 0..3)), &["a", "b", "d"]);
    assert!(right >= 40, "{right}");
}

#[test]
fn a_class_may_have_two_layouts() {
    let as_one = |card: Example| {
        let class = if card.heads()[0].value() == Some(&"b".into()) { "b" } else { "a_or_d" };
        let mut card = card.retain_heads(|_| false);
        card.add_head("class", &[], Some(class.into()));
        card
    };
    let [train, test] =
        [0..24, 100..160].map(|range| cards(&["a", "b", "d"], range).into_iter().map(as_one).collect::<Vec<_>>());
    let classifier = Classifier::new(&learn(Learner::default(), &train), []).unwrap();
    let wrong = test.iter().filter(|card| Some(classifier.decide(card).unwrap()[0].value()) != card.heads()[0].value());
    let wrong = wrong.count();
    assert!(wrong <= 4, "{wrong}");
}

#[test]
fn counts_are_those_of_all_examples_and_numbers_are_short() {
    // More than are sampled.
    let train = cards(&["a", "b", "c", ""], 0..400);
    let model = learn(Learner::default(), &train);
    let compiled: Vec<_> = train.iter().map(|card| CompiledExample::new(model.schema(), card).unwrap()).collect();
    for clause in model.clauses() {
        let pattern = Pattern::new(model.schema(), clause).unwrap();
        let covered = train.iter().zip(&compiled).filter(|it| Matcher::default().covers(&pattern, it.1, &[]).unwrap());
        let (own, others): (Vec<_>, Vec<_>) = covered.partition(|it| it.0.heads()[0].value() == Some(clause.value()));
        assert_eq!(clause.counts(), Some((own.len() as u32, others.len() as u32)));
        let mut ends =
            clause.body().iter().flat_map(|literal| literal.reference().values()).filter_map(Value::as_number);
        assert!(ends.all(|end| end.fract() == 0.0), "{clause}");
    }
    let biases = model.concept("class").unwrap().bias().iter().map(|(_, bias)| *bias);
    for number in model.clauses().iter().map(|clause| clause.weight().unwrap()).chain(biases) {
        assert_eq!(format!("{number:.1}").parse(), Ok(number));
    }
    let of = |class: &str| model.clauses().iter().filter(|clause| clause.value().text() == class).count();
    assert!(CLASSES.iter().all(|class| (1..=6).contains(&of(class))));
    assert!(right(&model, &["a", "b", "c", ""]) >= 57);
}

#[test]
fn neither_order_nor_threads_show() {
    let train = cards(&CLASSES, 0..30);
    let reordered: Vec<Example> = (0..30).rev().map(|number| card(CLASSES[number as usize % 3], number, 7)).collect();
    let on = |threads| rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
    let first = on(1).install(|| learn(Learner::default(), &train));
    assert_eq!(first.to_string(), on(3).install(|| learn(Learner::default(), &reordered)).to_string());
    assert_ne!(first, learn(Learner::default().with_seed(1), &train));
}

#[test]
fn limits_hold() {
    let train = cards(&CLASSES, 0..18);
    for cap in [0, 2, 4] {
        let learned = Learner::default().with_max_rules(cap).learn(&Program::default(), &train).unwrap();
        assert_eq!((learned.program().clauses().len(), learned.stop_reason()), (cap, StopReason::MaxRules));
    }
    for most in [1, 2, 3] {
        let model = learn(Learner::default().with_max_literals(most), &train);
        assert_eq!(model.clauses().iter().map(|clause| clause.body().len()).max(), Some(most));
    }
    let model = learn(Learner::default().with_max_variables(0), &train);
    assert!(!model.clauses().is_empty() && model.clauses().iter().all(|clause| clause.variables().is_empty()));
    let late = Learner::default().with_time_limit(Duration::ZERO).learn(&Program::default(), &train).unwrap();
    assert_eq!(late.stop_reason(), StopReason::TimeLimit);
    assert_eq!(right(late.program(), &[""]), 60);
}

#[test]
fn a_persons_clauses_and_declarations_are_kept() {
    let start = Program::parse_rules(
        "descriptor tint/0 : integer [0 .. 100] density {0: 1, 40: 2}.
         class = a :- tint < 30 with weight 2.5.
         class = b :- size(X) in [290 .. 310].
         class = unseen :- tint > 90.",
    )
    .unwrap();
    let model = Learner::default().with_max_rules(6).learn(&start, &cards(&CLASSES, 0..18)).unwrap().into_program();
    assert_eq!(model.clauses().len(), 6);
    assert_eq!(model.schema().get("tint"), start.schema().get("tint"));
    for given in start.clauses() {
        let kept = model.clauses().iter().find(|clause| clause.body() == given.body()).unwrap();
        assert!(kept.is_pinned() && kept.weight() > Some(0.0));
        assert!(given.weight().is_none_or(|weight| kept.weight() == Some(weight)));
    }
}

#[test]
fn relations_between_parts_are_left_to_the_search() {
    let related = |mut card: Example| {
        let [a, b, c] = ["p0", "p1", "p2"].map(|name| card.object(name));
        card.add_facts("next", [([a, b], true), ([b, c], true)]);
        card
    };
    let matching = |cards: &[Example]| learn(Learner::default(), cards).concept("class").unwrap().matching();
    let train = cards(&CLASSES, 0..18);
    assert_eq!(matching(&train), Matching::Heuristic);
    assert_eq!(matching(&train.into_iter().map(related).collect::<Vec<_>>()), Matching::Strict);
}

#[test]
fn it_is_chosen_by_name_or_by_default_and_stored_as_weighted() {
    let (train, named) = (cards(&CLASSES, 0..18), Learner::default().with_strategy(Strategy::Characteristic));
    let learned = named.learn(&Program::default(), &train).unwrap();
    let by_default = Learner::default().learn(&Program::default(), &train).unwrap();
    assert_eq!(learned.program(), by_default.program());
    assert_eq!(by_default.methods()[0].to_string(), "`class` by the characteristic strategy");
    assert_eq!(learned.program().concept("class").unwrap().strategy(), Strategy::Weighted);

    let objects = crate::worlds::scenes("big(X) :- size(X) >= 60.", 20, 1);
    assert_eq!(named.learn(&Program::default(), &objects).unwrap_err(), Error::NotCharacteristic("big".into()));
    let exact = Learner::default().learn(&Program::default(), &objects).unwrap();
    assert_eq!(exact.methods()[0].to_string(), "`big` by the weighted strategy, which found an exact theory");
}

#[test]
fn covering_clauses_get_a_threshold_that_most_strangers_miss() {
    let train = cards(&["a", "b", "c", ""], 0..24);
    let model = learn(Learner::default().with_strategy(Strategy::Covering), &train);
    let (classifier, threshold) = (Classifier::new(&model, []).unwrap(), model.concept("class").unwrap().threshold());
    let is_rejected = |card: &&Example| {
        let scores = classifier.scores(card, Matching::Exact, 0.0).unwrap();
        scores.iter().filter(|it| Some(it.value()) != card.heads()[0].value()).all(|it| it.score() < threshold)
    };
    assert!((13..24).contains(&train.iter().filter(is_rejected).count()));
}
