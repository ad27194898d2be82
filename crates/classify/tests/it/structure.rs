//! Probabilities and explanations as a program reads them.

use crate::load;
use indubi_logic::{Reference, Value};

const MODEL: &str =
    "concept f/1 : weighted temperature 2 bias {\"\": 0, a: -1, b: -2} favour {b: 1.5} counts {a {0, -3}}.
    f(X) = a :- w(X) in [30 .. 60] with weight 4.
    f(X) = b :- r(Y, X), k(Y) = head with weight 2.
    f(o) = ?, f(u) = ? :- w(o) = 40, w(u) = 63, r(o, u), k(o) = head.";

#[test]
fn a_decision_has_the_probability_of_every_value() {
    let (classifier, program) =
        load("concept f/1 : weighted bias {\"\": 0, a: 0, b: 0}. f(X) = a :- p(X). f(o) = ? :- p(o).");
    let decision = classifier.decide(&program.examples()[0]).unwrap().remove(0);
    let all: Vec<String> = decision.probabilities().map(|(value, share)| format!("{value} {share:.3}")).collect();
    assert_eq!(all, ["\"\" 0.212", "a 0.576", "b 0.212"]);

    let (classifier, program) = load("f(X) :- p(X). f(o) = ? :- q(o).");
    let decision = classifier.decide(&program.examples()[0]).unwrap().remove(0);
    assert!(decision.probabilities().eq([(&false.into(), 1.0), (&true.into(), 0.0)]));
}

#[test]
fn the_points_give_the_choice_and_the_probabilities() {
    let (classifier, program) = load(MODEL);
    let explanations = classifier.explain(&program.examples()[0]).unwrap();
    for why in &explanations {
        let best = why.points().iter().max_by(|a, b| a.total().total_cmp(&b.total())).unwrap();
        assert_eq!(best.value(), why.decision().value());
        let odds: Vec<f64> = why.points().iter().map(|it| (it.total() - it.favour()).exp()).collect();
        for (own, (_, probability)) in odds.iter().zip(why.decision().probabilities()) {
            assert!((own / odds.iter().sum::<f64>() - probability).abs() < 1e-12);
        }
    }
    let [_, a, b] = explanations[1].points() else { panic!("there are three values") };
    assert!(a.counts() < -1.0, "`o` has taken the one `a`");
    assert_eq!((b.start(), b.votes(), b.counts(), b.favour(), b.total()), (-2.0, 2.0, 0.0, 1.5, 1.5));
}

#[test]
fn a_literal_gives_what_was_wanted_and_what_was_seen() {
    let (classifier, _) = load("f(X) = a :- w(X) in [30 .. 60], r(X, Y), k(Y) = head, z(Y) = 1.");
    let facts = indubi_logic::Program::parse_facts("f(u) = ? :- w(u) in [55 .. 63], r(u, o), k(o) = foot.").unwrap();
    let why = classifier.explain(&facts.examples()[0]).unwrap().remove(0);
    assert_eq!((why.concept(), why.objects()), ("f", &["u".into()][..]));
    let [width, relation, kind, absent] = why.nearest_miss().unwrap().literals() else { panic!("four literals") };
    let between = |low: i32, high: i32| Reference::Between(low.into(), high.into());
    assert_eq!((width.wanted(), width.seen()), (&between(30, 60), &[between(55, 63)][..]));
    assert_eq!((relation.descriptor(), relation.objects().join(" ")), ("r", "u o".to_owned()));
    assert_eq!(kind.seen(), [Value::from("foot").into()]);
    assert!(absent.seen().is_empty());
}
