//! The sums of a decision by weighted clauses, as a reader sees them.

use crate::{decide, load};
use indubi_classify::Explanation;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use std::collections::BTreeSet;

fn explain(text: &str) -> Vec<Explanation> {
    let (classifier, program) = load(text);
    classifier.explain(&program.examples()[0]).unwrap()
}

/// A model with any of the things that bear on a decision, and an example of five objects.
fn random_model(random: &mut ChaCha8Rng) -> String {
    let units_in_one = *[10.0, 10.0, 100.0].choose(random).unwrap();
    let number = |random: &mut ChaCha8Rng, low: f64, high: f64| {
        (random.random_range(low..high) * units_in_one).round() / units_in_one
    };
    let [none, a, b, c, favour] = [(); 5].map(|()| number(random, -0.5, 0.5));
    let settings = [
        (*["exact", "heuristic sharpness 8"].choose(random).unwrap()).to_owned(),
        format!("temperature {}", number(random, 0.3, 2.0)),
        format!("threshold {}", number(random, 0.2, 0.6)),
        format!("favour {{c: {}, b: {favour}}}", number(random, 0.0, 2.0)),
        format!("counts {{a {{{}, -2}}, b {{0.5, 0, -1}}}}", number(random, 0.0, 2.0)),
    ];
    let settings: Vec<String> = settings.into_iter().filter(|_| random.random_bool(0.35)).collect();
    let of_none = if random.random_bool(0.8) { format!("\"\": {none}, ") } else { String::new() };
    let mut text = format!(
        "descriptor w/1 : real [0 .. 100]. concept f/1 : weighted {} bias {{{of_none}a: {a}, b: {b}, c: {c}}}.\n",
        settings.join(" ")
    );
    for _ in 0..random.random_range(1..8) {
        let (value, low) = (["a", "b", "c"].choose(random).unwrap(), random.random_range(0..80));
        let second_pass = if random.random_bool(0.2) { ", r(Y, X), f(Y) = a" } else { "" };
        let weight = number(random, -0.5, 2.0);
        text += &format!("f(X) = {value} :- w(X) in [{low} .. {}]{second_pass} with weight {weight}.\n", low + 20);
    }
    let heads = (0..5).map(|at| format!("f(o{at}) = ?"));
    let facts = (0..5).map(|at| format!("w(o{at}) = {}, r(o{at}, o{})", random.random_range(0..100), (at + 1) % 5));
    text + &format!("{} :- {}.", Vec::from_iter(heads).join(", "), Vec::from_iter(facts).join(", "))
}

/// A sum as it was printed, in units of its last decimal.
#[derive(Debug)]
struct Printed {
    role: String,
    value: String,
    total: i64,
    terms: Vec<(i64, String)>,
}

fn read_sums(text: &str, decimals: usize) -> Vec<Printed> {
    let units = |figure: &str| {
        assert_eq!(figure.split_once('.').unwrap().1.len(), decimals, "{text}");
        figure.replace('.', "").parse().unwrap()
    };
    let mut sums = Vec::new();
    for line in text.lines().map(str::trim) {
        if let Some((role, rest)) = line.strip_suffix(" points").and_then(|it| it.split_once(": ")) {
            let (value, total) = rest.split_once(", ").unwrap();
            sums.push(Printed { role: role.into(), value: value.into(), total: units(total), terms: Vec::new() });
        } else if line.starts_with(['+', '-']) {
            let (points, source) = line.split_once("  ").unwrap();
            sums.last_mut().unwrap().terms.push((units(points), source.into()));
        }
    }
    sums
}

fn check_sums(why: &Explanation, text: &str) {
    let (ledger, name) = (why.ledger().unwrap(), |text: String| if text.is_empty() { "none".into() } else { text });
    let sums = read_sums(text, ledger.decimals());
    let [first, second] = &sums[..] else { panic!("there are two sums in {text}") };
    assert!(first.total >= second.total, "{text}");
    assert_eq!(first.total == second.total, text.contains("a tie") || text.contains("lead is less"), "{text}");
    match &*first.role {
        "chosen" => assert_eq!(first.value, name(why.decision().value().text())),
        _ => assert!(why.decision().value().is_none() && text.contains("under the threshold"), "{text}"),
    }
    // They are the two greatest of the exact totals, whatever their probabilities.
    let mut exact: Vec<f64> = why.points().iter().map(|points| points.total()).collect();
    exact.sort_by(|a, b| b.total_cmp(a));
    for (sum, exact) in sums.iter().zip(exact) {
        assert_eq!(sum.terms.iter().map(|(points, _)| points).sum::<i64>(), sum.total, "{text}");
        assert!((exact * 10_f64.powi(ledger.decimals() as i32) - sum.total as f64).abs() < 0.501, "{text}");
        // A term is off by half a unit at most, and so are the total and the three that may round to nothing.
        let remainder = sum.terms.iter().find(|(_, source)| source == "rounding").map_or(0, |(points, _)| *points);
        assert!(2 * remainder.unsigned_abs() as usize <= sum.terms.len() + 3, "{text}");
    }
}

#[test]
fn the_printed_numbers_add_up_and_the_chosen_total_is_never_the_lower() {
    let mut unseen = BTreeSet::from([
        "a tie",
        "Favour puts",
        "counts put",
        "its rules give",
        "the default",
        "faint matches put",
        "against its rivals",
        "lead is less",
        "withheld:",
        "temperature",
        "  rounding",
        "  faint matches",
    ]);
    let random = &mut ChaCha8Rng::seed_from_u64(13);
    for _ in 0..1500 {
        for why in explain(&random_model(random)) {
            let text = why.to_string();
            check_sums(&why, &text);
            check_sums(&why, &why.abridged(1).to_string());
            assert!(!text.contains("cut short"), "{text}");
            unseen.retain(|words| !text.contains(words));
        }
    }
    assert!(unseen.is_empty(), "no model gave {unseen:?}");
}

#[test]
fn each_way_to_win_is_stated() {
    let clauses = "descriptor w/1 : real [0 .. 100]. f(X) = text :- w(X) >= 50 with weight 1.5.";
    let cases = [
        ("bias {\"\": 0, text: -1}", 60),
        ("bias {\"\": 0, text: -1}", 45),
        ("bias {\"\": 0, text: -1.5}", 60),
        ("temperature 1.3 bias {\"\": 0, text: -1, note: -1.25} favour {note: 1.9}", 60),
        ("bias {\"\": 0, text: -1} counts {text {-2}}", 60),
        ("threshold 0.9 bias {\"\": 0, text: -1}", 60),
        ("exact sharpness 8 bias {\"\": 0, text: 0}", 37),
        ("bias {text: 0}", 60),
    ];
    let shown = cases.map(|(settings, width)| {
        let why = explain(&format!("concept f/1 : weighted {settings}. {clauses} f(o) = ? :- w(o) = {width}."));
        format!("% {settings}\n{}\n", why[0])
    });
    insta::assert_snapshot!(shown.join("\n"));
}

#[test]
fn a_tie_goes_by_name_whichever_sum_is_greater_in_binary() {
    for (split, whole) in [("a", "b"), ("b", "a")] {
        let model = format!(
            "concept f/1 : weighted threshold 0.5 bias {{a: 0, b: 0}}. f(X) = {whole} :- p(X) with weight 3.3.
             f(X) = {split} :- p(X) with weight 1.1. f(X) = {split} :- p(X) with weight 2.2. f(o) = ? :- p(o)."
        );
        assert_eq!(decide(&model), ["a 0.500"]);
        assert!(explain(&model)[0].is_tie());
    }
}

#[test]
fn a_covering_runner_up_is_scored_as_the_winner_was() {
    // Exact matching would forgive `b` its first literal, and give it the higher score.
    let why = explain(
        "concept f/0 : covering heuristic. descriptor w/1 : real [0 .. 100]. descriptor k/1 : nominal {p, q, r, s}.
         f = a :- k(X) = p, w(X) <= 30. f = b :- k(X) = q, w(X) >= 40. f = ? :- k(o) = p, w(o) = 50.",
    );
    let decision = why[0].decision();
    assert!(decision.value().text() == "a" && decision.score() < 0.75, "{}", why[0]);
    assert!(why[0].runner_up().is_none_or(|(_, score)| score <= decision.score()), "{}", why[0]);
}

#[test]
fn a_nearest_miss_adds_only_what_was_counted() {
    // Exact matching forgives the symbol, and the heuristic that decides does not.
    let why = explain(
        "concept f/0 : weighted heuristic sharpness 1 bias {a: 1, b: 0}. descriptor k/1 : nominal {p, q, r, s}.
         descriptor w/1 : real [0 .. 100]. f = b :- k(X) = q, w(X) >= 40 with weight 1. f = ? :- k(o) = p, w(o) = 50.",
    );
    let miss = why[0].nearest_miss().unwrap();
    assert!(miss.score() > 0.5, "{}", why[0]);
    assert_eq!((miss.points(), why[0].ledger().unwrap().runner_up().unwrap().total()), (Some(0.0), 0.0));
}
