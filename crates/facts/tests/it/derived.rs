use crate::stored;
use indubi_facts::code::{FALSE, TRUE};
use indubi_facts::{Facts, Rows};

fn rows<const ARITY: usize>(facts: &[([u32; ARITY], f64)]) -> Rows {
    let mut rows = Rows::default();
    facts.iter().for_each(|&(args, code)| rows.push(args, code));
    rows
}

fn listed<const ARITY: usize>(facts: &Facts, descriptor: usize) -> Vec<([u32; ARITY], f64)> {
    let mut all = Vec::new();
    facts.for_each(descriptor, |args, code| all.push((args.try_into().unwrap(), code)));
    all
}

#[test]
fn conclusions_replace_earlier_ones_never_override_what_is_stated_and_can_be_taken_back() {
    let (schema, mut examples) = stored("t(a), t(b), t(c) :- w(a) = 7.");
    let (facts, w) = (&mut examples[0], schema.position("w").unwrap());
    let before = facts.fingerprint();
    facts.derive(&schema, w, &rows(&[([0], 1.0), ([1], 2.0)]));
    assert_eq!(listed(facts, w), [([0], 7.0), ([1], 2.0)]);
    facts.derive(&schema, w, &rows(&[([2], 3.0)]));
    assert_eq!(listed(facts, w), [([0], 7.0), ([2], 3.0)]);
    facts.retract(w);
    assert_eq!((listed(facts, w), facts.fingerprint()), (vec![([0], 7.0)], before));
}

#[test]
fn the_indexes_of_a_relation_follow_it() {
    let (schema, mut examples) = stored("t(a), t(b), t(c) :- on(a, b).");
    let (facts, on) = (&mut examples[0], schema.position("on").unwrap());
    let on_something = |facts: &Facts| {
        let (adjacency, bit_rows) = (facts.adjacency().unwrap(), facts.bit_rows(on, 0).unwrap());
        let by_rows: u64 = (0..3).map(|object| u64::from(bit_rows.word(object, 0) != 0) << object).sum();
        [by_rows, adjacency.related(adjacency.layer(on, (TRUE, TRUE)).unwrap().starts[0])]
    };
    assert_eq!(on_something(facts), [0b001; 2]);
    facts.derive(&schema, on, &rows(&[([2, 0], TRUE)]));
    assert_eq!(on_something(facts), [0b101; 2]);
    facts.derive(&schema, on, &rows(&[([1, 0], TRUE)]));
    assert_eq!(on_something(facts), [0b011; 2]);
    facts.retract(on);
    assert_eq!(on_something(facts), [0b001; 2]);
}

#[test]
fn in_a_closed_world_what_is_not_derived_is_false() {
    let (schema, mut examples) = stored("near(a, b), tall(a) :- w(a) = 1, w(b) = 2.");
    let (facts, [near, tall]) = (&mut examples[0], ["near", "tall"].map(|name| schema.position(name).unwrap()));
    facts.derive_closed_world(&schema, near, &rows(&[([0, 1], TRUE)]));
    facts.derive_closed_world(&schema, tall, &rows(&[([1], TRUE)]));
    let of_pair = |facts: &Facts, pair: [u32; 2]| facts.codes(near, 2, |at| pair[at]).to_vec();
    assert_eq!([of_pair(facts, [0, 1]), of_pair(facts, [1, 0])], [[TRUE], [FALSE]]);
    assert_eq!(facts.column(tall), Some(&[FALSE, TRUE][..]));
    facts.derive(&schema, near, &rows(&[([0, 1], TRUE)]));
    assert!(of_pair(facts, [1, 0]).is_empty());
}
