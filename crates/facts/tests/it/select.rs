//! `select` tests a word of objects at once. Its plain twin reads the example as it was built.

use indubi_facts::{CodeSet, Facts};
use indubi_logic::{Example, Program, Reference};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

/// The numbers that a fact may have.
type Possible = std::ops::RangeInclusive<i32>;

#[test]
fn it_agrees_with_asking_of_each_object() {
    let schema = Program::parse_rules("descriptor n/1 : integer [0 .. 9].").unwrap().schema().clone();
    let (mut random, mut selected) = (ChaCha8Rng::seed_from_u64(1), 0);
    for round in 0..400 {
        // A column or a relation, with or without uncertain values, in up to three words.
        let (most_facts, most_width) = (1 + round % 2, round / 2 % 2);
        let (mut example, mut facts_of) = (Example::new("e"), Vec::<Vec<Possible>>::new());
        for at in 0..random.random_range(1..150) {
            let (object, mut own) = (example.object(&format!("o{at}")), Vec::new());
            for _ in 0..random.random_range(0..=most_facts) {
                let low = random.random_range(0..9);
                let high = low + random.random_range(0..=most_width);
                example.add_fact("n", &[object], Reference::Between(low.into(), high.into()));
                own.push(low..=high);
            }
            facts_of.push(own);
        }
        let facts = Facts::new(&schema, &example).unwrap();

        let low = random.random_range(0..9);
        let range: Vec<f64> = (low..=random.random_range(low..10)).map(f64::from).collect();
        let scattered: Vec<f64> = (0..10).filter(|_| random.random_bool(0.5)).map(f64::from).collect();
        let sets = [CodeSet::range(range[0], range[range.len() - 1]), CodeSet::among(&scattered)];
        for (accepted, numbers) in sets.iter().zip([range, scattered]) {
            let passes = |fact: &Possible| fact.clone().all(|number| numbers.contains(&number.into()));
            for (word, objects) in facts_of.chunks(64).enumerate() {
                let among = random.random::<u64>() >> (64 - objects.len());
                let passing: u64 = (0..).zip(objects).map(|(bit, own)| u64::from(own.iter().any(passes)) << bit).sum();
                assert_eq!(facts.select(0, accepted, word, among), among & passing, "{accepted:?} on {example}");
                selected += (among & passing).count_ones();
            }
        }
    }
    assert!(selected > 1000, "{selected}");
}
