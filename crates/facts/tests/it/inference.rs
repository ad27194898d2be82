//! Inferring domains from the store gives what inferring them from the examples gives.

use indubi_facts::Facts;
use indubi_logic::Program;
use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;

const DECLARED: &str = "descriptor colour/1 : nominal. descriptor link/2 : nominal. descriptor mood/0 : nominal.
    descriptor size/1 : integer. descriptor sort/1 : nominal. descriptor tall/1 : boolean.";
const HEADS: &[&str] = &["sort(a) = x", "sort(a) = y", "sort(a) = ?", "sort(a) = \"\""];
const FACTS: &[&str] = &[
    "colour(a) = red",
    "colour(b) = blue",
    "colour(b) in {green, red}",
    "link(a, b) = weak",
    "link(b, a) = strong",
    "mood = calm",
    "size(a) = -3",
    "size(b) = 2.5",
    "size(b) = 40",
    "size(a) in [4 .. 8]",
    "tall(b)",
];

#[test]
fn stored_examples_give_the_same_schema_and_the_same_codes() {
    let mut random = ChaCha8Rng::seed_from_u64(7);
    let declared = Program::parse_rules(DECLARED).unwrap().schema().clone();
    for _ in 0..200 {
        let example = |_| {
            let body: Vec<&str> = FACTS.sample(&mut random, 3).copied().collect();
            format!("{} :- tall(a), {}.\n", HEADS.choose(&mut random).unwrap(), body.join(", "))
        };
        let program = Program::parse_facts(&(0..3).map(example).collect::<String>()).unwrap();
        let plain = declared.infer(program.examples(), []).unwrap();

        let mut stored: Vec<Facts> = program.examples().iter().map(|it| Facts::new(&declared, it).unwrap()).collect();
        let mut observed = declared.clone();
        stored.iter().for_each(|facts| facts.observe(&mut observed).unwrap());
        assert_eq!(observed.infer([], []).unwrap(), plain);
        for (facts, example) in stored.iter_mut().zip(program.examples()) {
            facts.recode(&plain);
            assert_eq!(facts.fingerprint(), Facts::new(&plain, example).unwrap().fingerprint(), "{example}");
        }
    }
}
