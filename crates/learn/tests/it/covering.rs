use crate::worlds::{accuracy, bodies, covering, facts, learn, scenes};
use indubi_classify::Classifier;
use indubi_learn::{Criterion, Error, Learner, SeedChoice, StopReason};
use indubi_logic::{Matching, Program};

/// Both strategies find a planted theory of so many literals, which decides new scenes as it does.
fn recovers(rules: &str, literals: usize) {
    let (train, test) = (scenes(rules, 150, 1), scenes(rules, 100, 2));
    for learner in [covering().with_matching(Matching::Strict), Learner::default()] {
        let model = learner.learn(&Program::default(), &train).unwrap().into_program();
        assert_eq!(accuracy(&model, &train), 1.0, "{model}");
        assert!(accuracy(&model, &test) >= 0.98, "{model}");
        assert_eq!(model.clauses().iter().map(|clause| clause.body().len()).sum::<usize>(), literals, "{model}");
    }
}

#[test]
fn two_related_objects() {
    recovers("good(X) :- on(Y, X), colour(Y) = red, colour(X) = blue.", 3);
}

#[test]
fn three_related_objects() {
    recovers("good(X) :- on(X, Y), on(Y, Z), colour(Z) = green.", 3);
}

#[test]
fn an_interval_on_an_object_other_than_the_heads() {
    recovers("good(X) :- on(X, Y), size(Y) in [30 .. 60].", 2);
}

#[test]
fn a_head_of_two_arguments() {
    recovers("bridge(X, Z) :- on(X, Y), on(Y, Z).", 2);
}

#[test]
fn a_head_without_arguments() {
    recovers("stable :- on(X, Y), colour(X) = red, colour(Y) = red.", 3);
}

#[test]
fn clauses_that_are_ranked_on_a_sample_of_many_heads_still_make_no_error() {
    // The second clause is for about one head in a hundred.
    let rules =
        "good(X) :- on(Y, X), colour(Y) = red, size(X) >= 40.  good(X) :- size(X) in [20 .. 22], colour(X) = blue.";
    let examples = scenes(rules, 1000, 1);
    let model = covering().learn(&Program::default(), &examples).unwrap().into_program();
    assert_eq!(accuracy(&model, &examples), 1.0, "{model}");
    assert!(accuracy(&model, &scenes(rules, 300, 2)) > 0.99 && model.clauses().len() <= 4, "{model}");
}

#[test]
fn a_concept_may_use_another_which_is_learned_first() {
    let rules = "big(X) :- size(X) >= 60.  a_base(X) :- on(Y, X), big(Y).";
    let language = Program::parse_rules("concept a_base/1 : covering uses {on, big}.").unwrap();
    let model = covering().learn(&language, &scenes(rules, 60, 1)).unwrap().into_program();
    assert_eq!(bodies(&model), ["size(X) >= 59.9", "on(Y, X), big(Y)"]);
}

#[test]
fn concepts_in_a_circle_and_unknown_names_are_refused() {
    let examples = scenes("big(X) :- size(X) >= 60.  base(X) :- on(Y, X).", 5, 1);
    let error = |text: &str| covering().learn(&Program::parse_rules(text).unwrap(), &examples).unwrap_err().to_string();
    assert!(error("concept big/1 : covering uses {base}. concept base/1 : covering uses {big}.").contains("circle"));
    assert!(error("concept big/1 : covering uses {color}.").contains("did you mean `colour`?"));
    assert_eq!(covering().learn(&Program::default(), []).unwrap_err(), Error::NoExamples);
}

#[test]
fn a_contradiction_is_reported_by_name_and_learning_goes_on() {
    let facts = facts(
        "one: t(a) = yes :- w(a) = 1.  two: t(b) = no :- w(b) = 1.
         three: t(c) = yes :- w(c) = 9.  four: t(d) = no :- w(d) = 5.",
    );
    let learned = covering().learn(&facts, facts.examples()).unwrap();
    let clashes: Vec<String> = learned.clashes().iter().map(ToString::to_string).collect();
    assert_eq!(clashes[1], "no clause tells `t(a) = yes` in one from `t(b) = no` in two");
    assert_eq!(bodies(learned.program()), ["w(X) in [3 .. 7]", "w(X) >= 7"]);
}

const PRICED: &str = "t(a), t(b), t(c) = false :-
    dear(a) = 1, dear(b) = 1, dear(c) = 9, cheap(a) = p, cheap(b) = q, cheap(c) = r.";

#[test]
fn costs_the_preference_and_n_decide_between_clauses() {
    let priced = facts(&format!(
        "descriptor dear/1 : integer [0 .. 9] cost 5. descriptor cheap/1 : ordinal {{p, r, q}}. {PRICED}"
    ));
    assert_eq!(bodies(&learn(covering(), &priced)), ["dear(X) <= 5"]);
    for thrifty in [covering().with_preference(vec![Criterion::LeastCost]), covering().with_offered(1)] {
        let mut found = bodies(&learn(thrifty, &priced));
        found.sort();
        assert_eq!(found, ["cheap(X) <= p", "cheap(X) >= q"]);
    }
}

#[test]
fn trees_are_climbed_and_uncertain_values_held_whole() {
    let shapes = facts(
        "descriptor shape/1 : tree {polygon {triangle, square}, round {circle, oval}}.
         t(a), t(b), t(c), t(d) = false, t(e) = false :-
             shape(a) = triangle, shape(b) = square, shape(c) = polygon, shape(d) = circle, shape(e) in {square, oval}.",
    );
    assert_eq!(bodies(&learn(covering(), &shapes)), ["shape(X) = polygon"]);
}

#[test]
fn a_seed_that_needs_more_lookahead_than_the_beam_has_is_still_covered() {
    let chain = |name: &str, value: bool, end: &str| {
        let links: Vec<String> = (0..7).map(|at| format!("next(n{at}, n{})", at + 1)).collect();
        format!("{name}: t(n0) = {value} :- {}, mark(n7) = {end}.", links.join(", "))
    };
    let chains = facts(&[chain("good", true, "x"), chain("bad", false, "y")].join("\n"));
    assert_eq!(accuracy(&learn(covering(), &chains), chains.examples()), 1.0);
    let bounded = covering().with_max_variables(4).learn(&chains, chains.examples()).unwrap();
    assert!(bounded.clashes()[0].to_string().contains("within the bounds"));
}

#[test]
fn a_cap_keeps_the_best_clause_of_each_value() {
    let rules = "t(X) = a :- size(X) <= 10.  t(X) = a :- size(X) >= 60.  t(X) = b :- size(X) in [20 .. 22].";
    let learned = covering().with_max_rules(2).learn(&Program::default(), &scenes(rules, 80, 1)).unwrap();
    assert_eq!(learned.stop_reason(), StopReason::MaxRules);
    let found = bodies(learned.program());
    assert!(found.len() == 2 && found[0].starts_with("size(X) >=") && found[1].starts_with("size(X) in"), "{found:?}");
}

#[test]
fn seeds_by_distance_find_the_theory_too() {
    let examples = scenes("good(X) :- on(Y, X), colour(Y) = red.", 40, 1);
    let model = covering().with_seed_choice(SeedChoice::Distance).learn(&Program::default(), &examples).unwrap();
    assert_eq!(bodies(model.program()), ["on(Y, X), colour(Y) = red"]);
}

#[test]
fn an_omission_is_recovered_by_flexible_matching() {
    let train = facts(
        "t(a) = x, t(b) = y, t(c) = z :- ink(a) = red, ink(b) = red, ink(c) = blue, w(a) = 10, w(b) = 90, w(c) = 10.",
    );
    let without_width = facts("t(d) = ? :- ink(d) = red.");
    let decide =
        |learner| Classifier::new(&learn(learner, &train), []).unwrap().decide(&without_width.examples()[0]).unwrap();
    assert!(decide(covering().with_matching(Matching::Strict))[0].value().is_none());
    let recovered = &decide(covering())[0];
    assert!(!recovered.value().is_none() && recovered.score() < 1.0);
}
