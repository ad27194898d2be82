//! Only what the examples say decides the model.

use crate::agreement::jumble;
use crate::characteristic::cards;
use crate::worlds::covering;
use indubi_learn::Learner;
use indubi_logic::{Example, Program};
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

/// Learns from the families in three orders, under new names and on several numbers of threads.
fn assert_one_model(learner: &Learner, mut families: Vec<(Example, Vec<Example>)>) {
    let mut random = ChaCha8Rng::seed_from_u64(6);
    let models = [1, 2, 5].map(|threads| {
        families.shuffle(&mut random);
        for (example, variants) in &mut families {
            variants.shuffle(&mut random);
            for example in variants.iter_mut().chain([example]) {
                *example = example.clone().with_name(format!("e{}", random.random::<u32>()));
            }
        }
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        let families = families.iter().map(|(example, variants)| (example, &variants[..]));
        let learned = pool.install(|| learner.learn_with_variants(&Program::default(), families)).unwrap();
        assert!(learned.program().clauses().len() > 1);
        learned.program().to_string()
    });
    assert_eq!([&models[1], &models[2]], [&models[0]; 2]);
}

fn alone(examples: Vec<Example>) -> Vec<(Example, Vec<Example>)> {
    examples.into_iter().map(|example| (example, Vec::new())).collect()
}

#[test]
fn neither_threads_nor_the_order_or_names_of_examples_show() {
    for learner in [covering(), Learner::default()] {
        assert_one_model(&learner, alone(jumble(&mut ChaCha8Rng::seed_from_u64(6), 1, 16)));
        assert_one_model(&learner, alone(cards(&["a", "b", "c", ""], 0..32)));
    }
}

#[test]
fn nor_do_those_of_variants() {
    let mut random = ChaCha8Rng::seed_from_u64(7);
    let examples = jumble(&mut random, 1, 6);
    let family = |example: Example| (example, jumble(&mut random, 1, 6)[..3].to_vec());
    // Each example comes twice, with other variants.
    assert_one_model(&Learner::default(), [examples.clone(), examples].concat().into_iter().map(family).collect());
}
