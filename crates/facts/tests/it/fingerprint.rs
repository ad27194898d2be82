use crate::stored;
use indubi_facts::Facts;
use std::collections::BTreeSet;

#[test]
fn names_and_the_order_of_facts_and_heads_do_not_show() {
    let (_, examples) = stored(
        "one: t(a) = x, t(b) = y, u(a) :- w(a) = 1, w(b) = 2, on(a, b), on(b, a), tag(a) = p, tag(a) in {q, r}.
         two: u(c), t(d) = y, t(c) = x :- tag(c) in {q, r}, tag(c) = p, on(d, c), on(c, d), w(d) = 2, w(c) = 1.",
    );
    assert_eq!(examples[0].fingerprint(), examples[1].fingerprint());
}

#[test]
fn the_numbers_of_objects_only_break_ties() {
    let order = |objects: &str| {
        let example = |number: usize| format!("{objects} :- w(a) = {number}, w(b) = 5, on(a, b).");
        let (_, examples) = stored(&(0..20).map(example).collect::<Vec<_>>().join("\n"));
        let mut order: Vec<usize> = (0..20).collect();
        order.sort_by_key(|&at| examples[at].fingerprint());
        order
    };
    assert_eq!(order("t(a), t(b)"), order("t(b), t(a)"));
    let (_, shapes) = stored("t :- on(a, b), on(b, c).  t :- on(a, b), on(a, c).");
    assert_ne!(shapes[0].fingerprint(), shapes[1].fingerprint());
}

#[test]
fn any_other_difference_does() {
    let (_, examples) = stored(
        "t(a) = x :- w(a) = 1, w(b) = 2, on(a, b).
         t(a) = y :- w(a) = 1, w(b) = 2, on(a, b).
         t(a) = ? :- w(a) = 1, w(b) = 2, on(a, b).
         u(a) = x :- w(a) = 1, w(b) = 2, on(a, b).
         t(a) = x :- w(a) = 2, w(b) = 1, on(a, b).
         t(a) = x :- w(a) = 1, h(b) = 2, on(a, b).
         t(a) = x :- w(a) = 1, w(b) = 2, on(b, a).
         t(a) = x :- w(a) = 1, w(b) = 2, on(a, b) = false.
         t(a) = x :- w(a) = 1, w(b) in [2 .. 4], on(a, b).
         t(a) = x :- w(a) = 1, w(b) in {2, 4}, on(a, b).
         t(a) = x :- w(a) = 1, w(b) = 2, on(a, b), z = 0.",
    );
    assert_eq!(examples.iter().map(Facts::fingerprint).collect::<BTreeSet<_>>().len(), examples.len());
}
