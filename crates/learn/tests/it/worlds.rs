//! Random scenes, labelled by planted rules.

use indubi_classify::Classifier;
use indubi_learn::Learner;
use indubi_logic::{Example, Program, Strategy};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

pub fn covering() -> Learner {
    Learner::default().with_strategy(Strategy::Covering)
}

pub fn facts(text: &str) -> Program {
    Program::parse_facts(text).unwrap()
}

pub fn learn(learner: Learner, facts: &Program) -> Program {
    learner.learn(facts, facts.examples()).unwrap().into_program()
}

/// Scenes of six coloured and sized objects on top of each other, with a head for each object, or pair, or scene.
pub fn scenes(rules: &str, count: usize, seed: u64) -> Vec<Example> {
    let (mut random, rules) = (ChaCha8Rng::seed_from_u64(seed), Program::parse_rules(rules).unwrap());
    let classifier = Classifier::new(&rules, []).unwrap();
    let scene = |number: usize| {
        let mut scene = Example::new(format!("scene{number}"));
        let objects: Vec<_> = (0..6).map(|at| scene.object(&format!("o{at}"))).collect();
        for (at, &object) in objects.iter().enumerate() {
            scene.add_fact("size", &[object], f64::from(random.random_range(0..1000)) / 10.0);
            scene.add_fact("colour", &[object], ["red", "green", "blue"][random.random_range(0..3)]);
            for &under in objects[at + 1..].iter().filter(|_| random.random_bool(0.35)) {
                scene.add_fact("on", &[object, under], true);
            }
        }
        let mut asked = scene.clone();
        for concept in classifier.concepts() {
            for tuple in 0..6_usize.pow(concept.arity() as u32) {
                let args: Vec<_> = (0..concept.arity() as u32).map(|at| objects[tuple / 6_usize.pow(at) % 6]).collect();
                asked.add_head(concept.name().clone(), &args, None);
            }
        }
        for (head, decision) in asked.heads().iter().zip(classifier.decide(&asked).unwrap()) {
            scene.add_head(head.descriptor().clone(), head.args(), Some(decision.value().clone()));
        }
        scene
    };
    (0..count).map(scene).collect()
}

/// The share of heads that a model decides as the examples do.
pub fn accuracy(model: &Program, examples: &[Example]) -> f64 {
    let classifier = Classifier::new(model, []).unwrap();
    let decided =
        examples.iter().flat_map(|example| classifier.decide(example).unwrap().into_iter().zip(example.heads()));
    let right: Vec<bool> = decided.map(|(decision, head)| Some(decision.value()) == head.value()).collect();
    right.iter().filter(|&&right| right).count() as f64 / right.len() as f64
}

/// The same examples, with a share of the values changed to another of these.
pub fn with_mistakes(examples: &[Example], share: f64, values: &[&str]) -> Vec<Example> {
    let mut random = ChaCha8Rng::seed_from_u64(9);
    let spoil = |example: &Example| {
        let mut spoilt = example.clone().retain_heads(|_| false);
        for head in example.heads() {
            let others: Vec<_> = values.iter().filter(|&&value| head.value() != Some(&value.into())).collect();
            let wrong = random.random_bool(share).then(|| (*others[random.random_range(0..others.len())]).into());
            spoilt.add_head(head.descriptor().clone(), head.args(), wrong.or(head.value().cloned()));
        }
        spoilt
    };
    examples.iter().map(spoil).collect()
}

pub fn bodies(model: &Program) -> Vec<String> {
    let body =
        |clause: &indubi_logic::Clause| clause.body().iter().map(|it| it.to_string()).collect::<Vec<_>>().join(", ");
    model.clauses().iter().map(body).collect()
}
