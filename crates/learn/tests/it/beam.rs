//! The paper's P, N and M, on tables that are made to need them.

use crate::worlds::{bodies, covering};
use indubi_learn::{Criterion, Learner};
use indubi_logic::{Example, Program};
use rand::{RngExt, SeedableRng};

/// A head with the flags that are true of its object. The others are absent.
fn row(is_positive: bool, flags: &[impl AsRef<str>]) -> Example {
    let mut row = Example::new("row");
    let object = [row.object("it")];
    row.add_head("t", &object, Some(is_positive.into()));
    flags.iter().for_each(|flag| row.add_fact(flag.as_ref(), &object, true));
    row
}

/// Eight positives that have both `b` and `c` and the flags that `more` gives them, and twelve negatives with either.
fn both_of_two(more: impl Fn(usize) -> Vec<String>) -> Vec<Example> {
    let positive = |at: usize| row(true, &[more(at), vec!["b".into(), "c".into()]].concat());
    (0..8).map(positive).chain((0..12).map(|at| row(false, &[["b", "c"][at % 2]]))).collect()
}

/// Two decoys, under so many names each, that are better than `b` or `c` and each miss a positive.
fn with_decoys(copies: usize) -> Vec<Example> {
    let names = |decoy: &str| (0..copies).map(|copy| format!("{decoy}{copy}")).collect::<Vec<_>>();
    let mut rows = both_of_two(|at| match at {
        0 => names("early"),
        7 => names("late"),
        _ => [names("early"), names("late")].concat(),
    });
    rows.extend([row(false, &names("early")), row(false, &names("late"))]);
    rows
}

/// How many clauses are learned, under each of some random seeds.
fn clauses(learner: Learner, rows: &[Example]) -> Vec<usize> {
    let learn = |seed| learner.clone().with_seed(seed).learn(&Program::default(), rows).unwrap();
    (0..6).map(|seed| learn(seed).program().clauses().len()).collect()
}

#[test]
fn a_wider_beam_gets_past_decoys() {
    assert_eq!(clauses(covering().with_beam(1), &with_decoys(1)), [2; 6]);
    assert_eq!(clauses(covering().with_beam(3), &with_decoys(1)), [1; 6]);
}

#[test]
fn clauses_are_told_apart_by_what_they_cover() {
    // The two decoys have the same counts, and each takes a place. Their copies take none.
    assert!(clauses(covering().with_beam(2), &with_decoys(1)).contains(&2));
    assert_eq!(clauses(covering().with_beam(3), &with_decoys(4)), [1; 6]);
}

#[test]
fn the_search_goes_on_until_it_has_m_consistent_clauses() {
    // One literal is consistent for each pair of positives. It is set aside, and leaves the beam's one place to `b`.
    let rows = both_of_two(|at| vec![format!("pair{}", at / 2)]);
    let purist = covering().with_preference(vec![Criterion::FewestNegatives, Criterion::MostPositives]).with_beam(1);
    assert_eq!(clauses(purist.clone().with_consistent(1), &rows), [4; 6]);
    assert_eq!(clauses(purist.with_consistent(2), &rows), [1; 6]);
}

#[test]
fn n_counts_only_the_literals_that_the_seed_has() {
    let prices =
        Program::parse_rules("descriptor dear/1 : boolean cost 3. descriptor dearest/1 : boolean cost 9.").unwrap();
    let rows = [
        row(true, &["dearest", "dear"]),
        row(true, &["dearest", "dear"]),
        row(false, &["cheap", "cheaper"]),
        row(false, &["cheap"]),
    ];
    let learned = covering().with_offered(1).with_preference(Vec::new()).learn(&prices, &rows).unwrap();
    assert_eq!(bodies(learned.program()), ["dear(X)"]);
}

#[test]
fn n_keeps_out_a_dearer_literal_that_is_better() {
    let prices = Program::parse_rules("descriptor dear/1 : boolean cost 1.5.").unwrap();
    let rows = both_of_two(|_| vec!["dear".into()]);
    let found = |offered| bodies(covering().with_offered(offered).learn(&prices, &rows).unwrap().program());
    assert_eq!(found(3), ["dear(X)"]);
    assert_eq!(found(1), ["b(X), c(X)"]);
}

#[test]
fn a_decisive_column_among_hundreds_is_found_under_any_name() {
    for name in ["aa", "zz"] {
        let mut random = rand_chacha::ChaCha8Rng::seed_from_u64(1);
        let wide_row = |at: i32| {
            let mut row = row(at % 2 == 0, &[""; 0]);
            let object = [row.object("it")];
            (0..300).for_each(|column| row.add_fact(&format!("m{column}"), &object, random.random_range(0..50)));
            row.add_fact(name, &object, at % 2 * 10);
            row
        };
        let rows: Vec<Example> = (0..60).map(wide_row).collect();
        for learner in [covering(), covering().with_offered(5), Learner::default()] {
            assert_eq!(
                bodies(learner.learn(&Program::default(), &rows).unwrap().program()),
                [format!("{name}(X) <= 5")]
            );
        }
    }
}
