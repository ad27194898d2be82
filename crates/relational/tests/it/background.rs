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

/// What is skipped of a background that defines `v/2`, beside facts that are used.
fn skipped(rules: &str) -> String {
    let background =
        format!(":- modeh(1, f(+t)), modeb(1, p(+t)), modeb(*, v(+t, #value)).\np(x). n(1). n(2).\n{rules}");
    let folder = crate::folder(&[("t.b", &background), ("t.f", "f(x)."), ("t.n", "f(y).")]);
    let task = indubi_relational::Task::read(folder.path()).unwrap();
    task.skipped().to_string().replace(folder.path().join("t.b").to_str().unwrap(), "t.b")
}

#[test]
fn a_test_sees_only_what_the_goals_before_it_have_bound() {
    let cases: [(&str, &[&str]); 8] = [
        ("v(x, V) :- n(V), \\+ s(V, Y), n(Y).", &["3"]),
        ("v(x, V) :- n(V), n(Y), \\+ s(V, Y).", &["1", "2", "3"]),
        ("v(x, V) :- n(V), ( Y = 2 ; true ), V == Y.", &["2"]),
        ("v(x, V) :- n(V), ( Y = 2 ; true ), V \\= Y.", &["1", "3"]),
        ("v(x, V) :- dif(V, Y), s(Y, 2), n(V).", &["1", "3"]),
        ("v(x, V) :- n(N), ( var(N), V = a ; N = 1, var(Y), Y = Z, Z = b, V = Y ).", &["b"]),
        ("v(x, V) :- var(V), n(V). v(x, V) :- nonvar(V), n(V).", &["1", "2", "3"]),
        ("v(X, V) :- X \\= y, X = x, s(V, V).", &["1", "2"]),
    ];
    for (rule, expected) in cases {
        assert_eq!(values(&format!("n(1). n(2). n(3). s(1, 1). s(2, 2).\n{rule}")), expected, "{rule}");
    }
}

#[test]
fn arithmetic_is_prologs() {
    let cases = [("-7 // 2", "-3"), ("-7 div 2", "-4"), ("-7 mod 2", "1"), ("-7 rem 2", "-1"), ("6 / 2", "3")];
    for (expression, expected) in
        cases.into_iter().chain([("floor(pi * 100)", "314"), ("2 ** 10", "1024"), ("1_000 + 16'f", "1015")])
    {
        assert_eq!(values(&format!("v(x, V) :- V is {expression}.")), [expected], "{expression}");
    }
    assert_eq!(values("v(x, yes) :- 9007199254740993 > 9007199254740992."), ["yes"]);
}

#[test]
fn the_syntax_is_swi_prologs() {
    let cases = [
        ":- op(700, xfx, likes). x likes a. v(X, V) :- X likes V.",
        ":- module(m, [op(200, xf, ok), op(900, fy, [sure])]). sure a ok. v(x, a) :- sure(ok(a)).",
        "v(x, V) :- ( V = a | fail ).",
        "user:v(x, a). other:v(x, b).",
        "v(x, a). w(L) :- findall(Y, u(Y) ; u(Y), L). u(a :- b, [c ; d | e]). u(_{k: 1}). u(1r3, 1.0Inf, 12345678901234567890123).",
    ];
    cases.iter().for_each(|background| assert_eq!(values(background), ["a"], "{background}"));
}

#[test]
fn what_cannot_be_evaluated_as_prolog_would_is_skipped_with_its_reason() {
    let rules = [
        "v(x, V) :- V \\= 1, n(V).",
        "v(x, V) :- N > 1, n(N), V = N.",
        "v(x, V) :- w(N), V = N. w(N) :- \\+ p(N), n(N).",
        "v(x, V) :- dif(N, 1), \\+ n(N), n(N), V = N.",
        "v(x, V) :- p(N), V is N + 1.",
        "v(x, V) :- n(N), V is 1 / (N - 1).",
        "v(x, V) :- V is 2 ** 70.",
        "v(x, V) :- V is cpu_time.",
        "v(x, 1). v(x, V) :- n(N), V #<==> N.",
        "v(x, 1). :- assertz(v(x, 2)).",
        "v(x, 1). :- if(current_op(_, _, _)). v(x, 2). :- endif.",
        "v(x, 1). v(x, V) => V = 2.",
        "v(x, 1). 7. long-leaf-shape(x, a).\nlong-leaf-shape(y, b).",
    ];
    insta::assert_snapshot!(rules.map(|rules| format!("{rules}\n{}\n", skipped(rules))).join("\n"));
}

#[test]
fn a_limit_is_named_though_the_types_were_inferred_first() {
    let task =
        read(&[("bk.pl", "p(x). v(x, 0). v(x, M) :- v(x, N), M is N + 1."), ("exs.pl", "pos(f(x)). neg(f(y)).")]);
    assert!(task.skipped().to_string().starts_with("skipped v/2: its rules give more than 2 million facts"));
}
