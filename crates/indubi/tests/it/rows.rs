//! Weights and probabilities of the rows of a table.

use indubi::sheet::Series;
use indubi::{Data, Examples, Frame, Inputs, Model, Trainer, Weights};
use rand::{RngExt, SeedableRng};
use std::path::PathBuf;

const CLASSES: [&str; 3] = ["high", "low", "odd"];

#[derive(Clone, Copy)]
struct Row {
    x: f64,
    y: f64,
    colour: &'static str,
    class: &'static str,
}

/// The class goes by `x`, but one in five is drawn at random.
fn rows(count: usize, seed: u64) -> Vec<Row> {
    let mut random = rand_chacha::ChaCha8Rng::seed_from_u64(seed);
    let row = |_| {
        let (x, y) =
            (random.random_range(0..100).into(), if random.random_bool(0.1) { f64::NAN } else { random.random() });
        let class = CLASSES[if random.random_bool(0.2) { random.random_range(0..3) } else { usize::from(x < 50.0) }];
        Row { x, y, colour: ["red", "blue", "green", ""][random.random_range(0..4)], class }
    };
    (0..count).map(row).collect()
}

fn inputs(rows: &[Row]) -> Inputs {
    let columns = [
        ("x", Series::Numbers(rows.iter().map(|row| row.x).collect())),
        ("y", Series::Numbers(rows.iter().map(|row| row.y).collect())),
        ("colour", Series::Texts(rows.iter().map(|row| row.colour).collect())),
        ("kind", Series::Texts(rows.iter().map(|row| row.class).collect())),
    ];
    let frame =
        columns.into_iter().try_fold(Frame::new("t", rows.len()), |it, (name, series)| it.with_column(name, series));
    Inputs::new(Vec::<PathBuf>::new()).with_frame(frame.unwrap()).with_target("kind")
}

fn learn(rows: &[Row], weights: Weights) -> Result<Model, String> {
    let trained = Trainer::default().learn_weighted(&inputs(rows).load().unwrap(), &weights);
    trained.map(|it| it.into_model()).map_err(|error| error.to_string())
}

fn examples(rows: &[Row], model: &Model) -> Examples {
    let Data::Examples(examples) = inputs(rows).for_model(model).load().unwrap() else { panic!("it is a table") };
    examples
}

#[test]
fn rows_sifted_together_get_the_probabilities_that_each_gets_alone() {
    let written = [
        "kind(X) = high :- x(X) >= 70, colour(X) in {red, blue}. kind(X) = odd :- y_is_missing(X).",
        "kind(X) = high :- x(X) >= 70, y(X) <= 0.3. kind(X) = low :- x(X) <= 20. concept kind/1 : covering exact.",
        "big(X) :- x(X) >= 60. kind(X) = high :- big(X) with weight 2. concept kind/1 : weighted bias {low: 0, high: -1}.",
        "kind(X) = high :- x(X) >= 50 with weight 2. concept kind/1 : weighted bias {low: 0, high: -1} counts {high {1, -3, -3}}.",
    ];
    let parse = |rules| Model::parse(&format!("setting task = table. setting target = kind. {rules}")).unwrap();
    for (seed, model) in
        (0..).zip(written.map(parse).into_iter().chain([learn(&rows(300, 9), Weights::default()).unwrap()]))
    {
        let examples = examples(&rows(2500, seed), &model);
        let classifier = model.classifier(&examples).unwrap();
        let mut plain = Vec::new();
        for example in examples.iter() {
            let decision = classifier.decide(&example).unwrap().remove(0);
            let of = |class: &str| decision.probabilities().find(|it| it.0.text() == class).map_or(0.0, |it| it.1);
            plain.extend(CLASSES.map(of));
        }
        assert!(plain.chunks(3).any(|row| row != &plain[..3]));
        assert_eq!(model.probabilities(&examples, &CLASSES).unwrap(), plain, "{model}");
    }
}

#[test]
fn whole_weights_give_the_model_of_repeated_rows() {
    let coarse = |row: Row| Row { x: (row.x / 20.0).floor(), y: 0.0, ..row };
    whole_weights_are_repeats_of(&rows(150, 1));
    whole_weights_are_repeats_of(&Vec::from_iter(rows(150, 1).into_iter().map(coarse)));
}

fn whole_weights_are_repeats_of(all: &[Row]) {
    let times = |at: usize| at * 7 % 4;
    let repeated: Vec<Row> = all.iter().enumerate().flat_map(|(at, &row)| vec![row; times(at)]).rev().collect();
    let weighted = learn(all, Weights::default().with_rows((0..150).map(|at| times(at) as f64).collect()));
    assert_eq!(weighted.unwrap().to_string(), learn(&repeated, Weights::default()).unwrap().to_string());
}

#[test]
fn copies_of_measured_rows_add_nothing() {
    let [once, thrice] = [1, 3].map(|times| learn(&rows(150, 1).repeat(times), Weights::default()).unwrap());
    assert_eq!(once.to_string(), thrice.to_string());
}

#[test]
fn heavy_rows_outweigh_many_light_ones_that_say_the_opposite() {
    let flipped = |row: Row| Row { class: if row.x < 50.0 { "high" } else { "low" }, ..row };
    let all: Vec<Row> = rows(200, 2).into_iter().chain(rows(400, 3).into_iter().map(flipped)).collect();
    let probe = [Row { x: 90.0, ..all[0] }];
    let chance_of_high = |weights: Weights| {
        let model = learn(&all, weights).unwrap();
        model.probabilities(&examples(&probe, &model), &["high"]).unwrap()[0]
    };
    assert!(chance_of_high(Weights::default()) < 0.5);
    for scale in [1e-300, 1.0, 1e300] {
        let weights = (0..600).map(|at| scale * if at < 200 { 0.9 } else { 0.01 }).collect();
        assert!(chance_of_high(Weights::default().with_rows(weights)) > 0.6);
    }
}

#[test]
fn the_weight_of_a_class_moves_its_bias_alone() {
    let all = rows(300, 4);
    let [plain, leaning] = [1.0, 20.0].map(|weight| learn(&all, Weights::default().with_class("odd", weight)).unwrap());
    let lead = |model: &Model| {
        let concept = model.concepts().remove(0);
        let bias = |class: &str| concept.bias().iter().find(|(value, _)| value.text() == class).unwrap().1;
        bias("odd") - bias("low")
    };
    assert_eq!(plain.program().clauses(), leaning.program().clauses());
    assert!((lead(&leaning) - lead(&plain) - 20_f64.ln()).abs() < 0.11);
}

#[test]
fn weights_that_cannot_be_used_are_refused() {
    let refusal = |weights: Vec<f64>| learn(&rows(2, 1), Weights::default().with_rows(weights)).unwrap_err();
    assert_eq!(refusal(vec![1.0]), "there are 1 weights for 2 rows; give one for each");
    assert_eq!(refusal(vec![1.0, -2.0]), "a weight is -2; give finite numbers of 0 or more");
    assert_eq!(refusal(vec![1.0, f64::NAN]), "a weight is NaN; give finite numbers of 0 or more");
    assert_eq!(refusal(vec![0.0, 0.0]), "all weights are zero; give some rows a greater one");
}

#[test]
fn a_theory_without_errors_gets_odds_if_enough_rows_bear_it_out() {
    let exact = |row: Row| Row { class: CLASSES[usize::from(row.x < 50.0 || row.colour != "red")], ..row };
    let is_exact = |count: usize| {
        let all: Vec<Row> = rows(count, 5).into_iter().map(exact).collect();
        let trained = Trainer::default().learn_weighted(&inputs(&all).load().unwrap(), &Weights::default()).unwrap();
        let model = trained.model();
        let chances = model.probabilities(&examples(&all, model), &CLASSES[..2]).unwrap();
        assert!(chances.iter().all(|&chance| 0.0 < chance && chance < 1.0));
        trained.methods()[0].is_exact_theory()
    };
    assert!(is_exact(400) && !is_exact(60));
}

#[test]
fn a_model_with_another_model_s_clause_can_be_read_again() {
    let model = learn(&rows(300, 1), Weights::default()).unwrap();
    let foreign = Model::parse("kind(X) = odd :- depth(X) >= 3 with weight 2, right 4, wrong 1.").unwrap();
    let clauses = [model.program().clauses(), foreign.program().clauses()].concat();
    let read = Model::parse(&model.clone().with_clauses(clauses).to_string()).unwrap();
    let without_counts = read.program().clauses().iter().filter(|clause| clause.counts().is_none());
    assert_eq!((without_counts.count(), read.program().clauses().len()), (1, model.program().clauses().len() + 1));
}
