//! Learning again from a model.

use crate::characteristic::cards;
use crate::worlds::{covering, facts, learn};
use indubi_classify::Classifier;
use indubi_learn::Learner;
use indubi_logic::{Concept, Matching, Program};

fn again(learner: Learner, model: &str, examples: std::ops::Range<u64>) -> Program {
    let examples = cards(&["a", "b", "c", ""], examples);
    learner.learn(&Program::parse_rules(model).unwrap(), &examples).unwrap().into_program()
}

fn class(model: &Program) -> &Concept {
    model.concept("class").unwrap()
}

#[test]
fn a_fitted_threshold_is_fitted_anew_and_an_edited_one_stays() {
    let first = again(covering(), "", 0..24);
    let fresh = again(covering(), "", 100..140);
    assert_ne!(class(&first).threshold(), class(&fresh).threshold());
    let mut declarations = first.clone();
    declarations.take_clauses();
    assert_eq!(class(&again(covering(), &declarations.to_string(), 100..140)), class(&fresh));
    assert_eq!(class(&again(Learner::default(), &first.to_string(), 0..24)).threshold(), 0.0);

    declarations.declare_concept(class(&first).clone().with_threshold(0.123));
    for learner in [covering(), Learner::default()] {
        let once = again(learner.clone(), &declarations.to_string(), 0..24);
        assert_eq!(class(&again(learner, &once.to_string(), 100..140)).threshold(), 0.123);
    }
}

#[test]
fn a_matching_that_was_asked_for_stays_unless_the_learner_has_another() {
    let matching = |learner: Learner, model: &Program| class(&again(learner, &model.to_string(), 0..24)).matching();
    let strict = again(covering().with_matching(Matching::Strict), "", 0..24);
    assert_eq!(matching(covering(), &strict), Matching::Strict);
    assert_eq!(matching(covering().with_matching(Matching::Heuristic), &strict), Matching::Heuristic);
    assert_eq!(matching(Learner::default(), &again(covering(), "", 0..24)), Matching::Heuristic);
}

#[test]
fn a_concept_that_is_not_learned_again_scores_as_it_did() {
    let start = "descriptor w/1 : integer [0 .. 100] open.  descriptor ink/1 : nominal {red, blue, grey} open.
                 concept old/1 : covering exact threshold 0.1.
                 old(X) = a :- w(X) <= 20, ink(X) = red with right 3, wrong 0.";
    let train = facts(&format!(
        "{start} new(a) = x, new(b) = y, new(c) = z :-
             ink(a) = green, ink(b) = green, ink(c) = pink, w(a) = 5, w(b) = 900, w(c) = 5."
    ));
    let asked = facts("old(a) = ?, old(b) = ? :- w(a) = 45, ink(a) = green, ink(b) = red.");
    let scores = |model: &Program| -> Vec<String> {
        let classifier = Classifier::new(&Program::parse_rules(&model.to_string()).unwrap(), []).unwrap();
        classifier.decide(&asked.examples()[0]).unwrap().iter().map(|it| format!("{:.9}", it.score())).collect()
    };
    let model = learn(covering(), &train);
    assert!(model.to_string().contains("ink(X) = pink"), "{model}");
    assert_eq!(scores(&model), scores(&Program::parse_rules(start).unwrap()));
}
