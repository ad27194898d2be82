//! Learns from structures built in Rust, with no page or file in sight: which towers of blocks fall over?
//!
//!     cargo run -p indubi --example towers

use indubi::learn::Learner;
use indubi::logic::{Example, Strategy};
use indubi::{Examples, Trainer};

/// A block: its material and its weight in kilograms.
type Block = (&'static str, f64);

/// The secret to be found: a tower falls if a block of more than 5 kg rests directly on a glass one.
fn falls(tower: &[Block]) -> bool {
    tower.windows(2).any(|pair| pair[0].0 == "glass" && pair[1].1 > 5.0)
}

/// A tower, given from the bottom up, as facts. Without an `answer`, its head is one to decide.
fn describe(name: &str, tower: &[Block], answer: Option<bool>) -> Example {
    let mut example = Example::new(name);
    let whole = example.object("tower");
    example.add_head("falls", &[whole], answer.map(Into::into));
    let mut below = None;
    for (level, &(material, weight)) in tower.iter().enumerate() {
        let block = example.object(&format!("block{level}"));
        example.add_fact("has", &[whole, block], true);
        example.add_fact("material", &[block], material);
        example.add_fact("weight", &[block], weight);
        if let Some(below) = below.replace(block) {
            example.add_fact("on", &[block, below], true);
        }
    }
    example
}

fn main() -> Result<(), indubi::Error> {
    let mut state = 1_u32;
    let mut roll = |sides: u32| {
        state = state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        (state >> 16) % sides
    };
    let towers = (0..200).map(|number| {
        let block = |_| (["glass", "steel", "wood"][roll(3) as usize], f64::from(1 + roll(100)) / 10.0);
        let tower: Vec<Block> = (0..4).map(block).collect();
        describe(&format!("tower{number}"), &tower, Some(falls(&tower)))
    });
    let trainer = Trainer::new(Learner::default().with_strategy(Strategy::Covering));
    let model = trainer.learn(&towers.collect::<Vec<_>>().into())?.into_model();
    model.program().clauses().iter().for_each(|clause| println!("{clause}\n"));

    let towers: [&[Block]; 2] =
        [&[("wood", 2.0), ("glass", 1.0), ("steel", 8.5)], &[("steel", 9.0), ("glass", 1.0), ("wood", 2.0)]];
    let new = Examples::from(towers.map(|tower| describe("new", tower, None)).to_vec());
    let classifier = model.classifier(&new)?;
    for (example, tower) in new.as_slice().iter().zip(towers) {
        let why = classifier.explain(example)?.remove(0);
        println!("{why}\n");
        assert_eq!(why.decision().value(), &falls(tower).into());
    }
    Ok(())
}

#[test]
fn finds_the_secret() {
    main().unwrap();
}
