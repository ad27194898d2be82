//! The bounds on literals and variables hold however a clause comes about.

use crate::agreement::{DECLARED, jumble};
use crate::worlds::{bodies, covering, facts, learn, scenes};
use indubi_learn::Learner;
use indubi_logic::Program;
use rand::SeedableRng;

#[test]
fn no_clause_of_any_data_passes_them() {
    let (mut random, declared) = (rand_chacha::ChaCha8Rng::seed_from_u64(7), Program::parse_rules(DECLARED).unwrap());
    for round in 0..36 {
        let (arity, literals, variables) = (round % 3, 1 + round / 3 % 3, round / 9);
        let examples = jumble(&mut random, arity, 4);
        for learner in [covering(), Learner::default()] {
            let learner = learner.with_max_literals(literals).with_max_variables(variables);
            for clause in learner.learn(&declared, &examples).unwrap().program().clauses() {
                assert!(clause.body().len() <= literals, "{clause}");
                assert!(clause.variables().len() <= variables.max(arity), "{clause}");
            }
        }
    }
}

#[test]
fn the_literal_that_names_the_heads_variable_counts() {
    let seasons = facts(
        "t(a), t(b) :- season = summer, w(a) = 1, w(b) = 2.
         t(a) = false :- season = winter, w(a) = 1.5.",
    );
    assert_eq!(bodies(&learn(covering(), &seasons)), ["w(X) >= 1, season = summer"]);
    assert_eq!(bodies(&learn(covering().with_max_literals(1), &seasons)).len(), 2);
}

#[test]
fn an_earlier_clause_that_is_too_long_goes_unless_it_is_pinned() {
    let examples = scenes("good(X) :- on(Y, X), colour(Y) = red.", 40, 1);
    for learner in [covering(), Learner::default()] {
        let longest = |attributes: &str| {
            let start = Program::parse_rules(&format!("good(X) :- on(Y, X), colour(Y) = red with {attributes}."));
            let model = learner.clone().with_max_literals(1).learn(&start.unwrap(), &examples).unwrap().into_program();
            model.clauses().iter().map(|clause| clause.body().len()).max()
        };
        assert!(longest("weight 3, right 9, wrong 0") <= Some(1));
        assert_eq!(longest("weight 3, right 9, wrong 0, pinned"), Some(2));
    }
}
