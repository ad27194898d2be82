//! Prolog's syntax, and rules in the background.

use crate::{facts, read};
use proptest::prelude::*;
use std::collections::BTreeSet;

/// The values that `v(x, Value)` has in a background.
fn values(background: &str) -> Vec<String> {
    let background = format!(":- modeh(1, f(+t)). :- modeb(*, v(+t, #value)).\n{background}");
    let task = read(&[("t.b", &background), ("t.f", "f(x)."), ("t.n", "")]);
    facts(&task.program().examples()[0]).iter().map(|fact| fact["v(x)=".len()..].to_owned()).collect()
}

#[test]
fn constants_keep_their_identity() {
    let background = "v(x, 'it''s'). /* v(x, no). */ v(x, [a, b]). v(x, '[a,b]'). % v(x, no).\r\n\
        v(x, größe). v(x, 0x1f). v(x, '31'). v(x, \"text\"). v(x, 'a\\nb').";
    let expected = ["31", "\"text\"", "'31'", "'[a,b]'", "[a,b]", "a\nb", "größe", "it's"];
    assert_eq!(values(background), expected);
}

#[test]
fn rules_may_count_compare_and_negate() {
    let background = "n(1). n(2). n(3). n(4). odd(1). odd(3). atleast(X, Y) :- X >= Y.
        v(x, V) :- n(N), \\+ odd(N), atleast(N, 3), V is N * 10 + 2.
        v(x, N) :- n(N), (N < 2 ; N =:= 3).";
    assert_eq!(values(background), ["1", "3", "42"]);
}

#[test]
fn a_rule_without_an_end_is_given_up() {
    let background = ":- modeh(1, f(+t)). :- modeb(1, p(+t)). :- modeb(*, v(+t, -n)). p(x). v(x, 0). v(x, M) :- v(x, N), M is N + 1.";
    let task = read(&[("t.b", background), ("t.f", "f(x)."), ("t.n", "")]);
    assert!(task.skipped().to_string().starts_with("skipped v/2: its rules give more than 2 million facts"));
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 48, rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn recursion_and_links_reach_what_a_plain_search_does(edges in prop::collection::vec((0..8, 0..8), 0..14)) {
        let edges = [vec![(0, 1)], edges].concat();
        let mut reached = BTreeSet::from([1]);
        for _ in 0..8 {
            reached.extend(edges.iter().filter(|it| it.0 == 0 || reached.contains(&it.0)).map(|it| it.1).collect::<Vec<_>>());
        }
        let edges: String = edges.iter().map(|(a, b)| format!("e(n{a}, n{b}). ")).collect();
        let rules = "path(A, B) :- e(A, B). path(A, C) :- path(A, B), path(B, C). v(x, B) :- path(n0, B).";
        let names = |set: &BTreeSet<i32>| set.iter().map(|it| format!("n{it}")).collect::<Vec<_>>();
        prop_assert_eq!(values(&format!("{edges}{rules}")), names(&reached));

        let background = format!(":- modeh(1, f(+node)). :- modeb(*, e(+node, -node)). {edges}");
        let task = read(&[("t.b", &background), ("t.f", "f(n0)."), ("t.n", "")]);
        reached.insert(0);
        prop_assert_eq!(task.program().examples()[0].objects().map(|it| it.to_string()).collect::<Vec<_>>(), names(&reached));
    }

    #[test]
    fn no_text_causes_a_panic(text in "(:- |modeh\\(1,|modeb\\(1,|f\\(|p\\(|[+#-]t|[a-cX_0-9.,()\\[\\]|'\"%\\\\é ]|\\)\\. ){0,40}") {
        let folder = crate::folder(&[("t.b", &text), ("t.f", "f(a)."), ("t.n", "f(1).")]);
        if let Err(error) = indubi_relational::Task::read(folder.path()) {
            prop_assert!(error.to_string().contains("t.b"), "{}", error);
        }
    }
}
