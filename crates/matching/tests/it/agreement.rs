//! Seeded property tests on random clauses and examples.

use crate::{Case, plain};
use indubi_logic::{Example, Matching, Object, Program};
use indubi_matching::{CompiledExample, Matcher, Tuples};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

const DECLARATIONS: &str = "descriptor n/1 : integer [0 .. 4]. descriptor s/1 : nominal {a, b, c}.
    descriptor r/2 : boolean. descriptor k/2 : nominal {a, b, c}. descriptor t/3 : boolean. descriptor z/0 : real [0 .. 4].
    descriptor d/2 : integer [0 .. 40].";

fn literal(rng: &mut ChaCha8Rng, names: &[&str], in_rule: bool, has_sets: bool) -> String {
    let [x, y, w] = [(); 3].map(|()| *names.choose(rng).unwrap());
    let symbol = *["= a", "= a", "= b", "= c", "in {a, c}"][..4 + usize::from(has_sets)].choose(rng).unwrap();
    let relation = if in_rule { *["=", "<", "<=", ">", ">="].choose(rng).unwrap() } else { "=" };
    let number = rng.random_range(0..5);
    match rng.random_range(0..14) {
        0..2 => format!("n({x}) {relation} {number}"),
        2..4 => format!("s({x}) {symbol}"),
        4..8 => format!("r({x}, {y}) = {}", rng.random_bool(0.8)),
        8..10 => format!("k({x}, {y}) {symbol}"),
        10 => format!("t({x}, {y}, {w})"),
        11..13 => format!("d({x}, {y}) {relation} {}", rng.random_range(0..40)),
        _ => format!("z {relation} {number}"),
    }
}

/// Programs of two clauses and an example, with heads of no, one and two arguments.
pub fn programs() -> impl Iterator<Item = Program> {
    let mut rng = ChaCha8Rng::seed_from_u64(3);
    let texts = std::iter::repeat_with(move || {
        let heads = [
            ("", ""),
            ("(X)", "(a)"),
            ("(X)", "(b)"),
            ("(X, Y)", "(a, b)"),
            ("(X, X)", "(a, a)"),
            ("(X, Y)", "(a, a)"),
        ];
        let (head, ground) = *heads.choose(&mut rng).unwrap();
        let objects = &["a", "b", "c", "d", "e"][..rng.random_range(2..6)];
        let is_uncertain = rng.random_bool(0.3);
        let mut body = |names: &[&str], sizes: std::ops::Range<usize>, in_rule| {
            let literals =
                (0..rng.random_range(sizes)).map(|_| literal(&mut rng, names, in_rule, in_rule || is_uncertain));
            literals.collect::<Vec<_>>().join(", ")
        };
        let (first, second) = (body(&["X", "Y", "Z", "W"], 1..5, true), body(&["X", "Y", "Z"], 1..4, true));
        let facts = body(objects, 5..90, false);
        let with = if rng.random_bool(0.3) { " with may_coincide" } else { "" };
        format!("{DECLARATIONS} f{head} :- {first}{with}. f{head} :- {second}. f{ground} :- n(a) = 1, {facts}.")
    });
    texts.filter_map(|text| Program::parse_rules(&text).ok()).take(1500)
}

/// The same facts about the same objects, after so many objects that nothing is said of.
fn padded(example: &Example, idle: u32) -> Example {
    let mut padded = Example::new("padded");
    let names = (0..idle).map(|at| format!("idle{at}")).chain(example.objects().map(|name| name.to_string()));
    names.for_each(|name| _ = padded.object(&name));
    for table in example.tables() {
        table.facts().for_each(|(args, value)| padded.add_fact(table.descriptor(), &moved(args, idle), value.clone()));
    }
    padded
}

fn moved(objects: &[Object], by: u32) -> Vec<Object> {
    objects.iter().map(|object| Object::new(object.index() + by)).collect()
}

#[test]
fn strict_matching_agrees_with_brute_force() {
    let (mut matcher, mut covered) = (Matcher::default(), 0);
    // Examples of one word, of one that is full or nearly, and of two.
    for (program, idle) in programs().zip([0, 59, 62].into_iter().cycle()) {
        let (case, example) = (Case::of(&program), &program.examples()[0]);
        let compiled = CompiledExample::new(&case.schema, &padded(example, idle)).unwrap();
        let head = moved(&case.head, idle);
        for (clause, pattern) in program.clauses().iter().zip(&case.rule) {
            let solutions = |head: &[Object]| -> Vec<_> {
                let all = plain::substitutions(clause, example, head).into_iter();
                all.filter(|it| plain::holds(clause, example, it)).map(|it| moved(&it, idle)).collect()
            };
            let expected = solutions(&case.head);
            let mut found = matcher.substitutions(pattern, &compiled, &head, usize::MAX).unwrap();
            found.sort();
            assert_eq!(found, expected, "{program}");
            assert_eq!(matcher.count(pattern, &compiled, &head), Ok(expected.len() as u64));
            assert_eq!(matcher.covers(pattern, &compiled, &head), Ok(!expected.is_empty()));
            covered += usize::from(!expected.is_empty());

            let objects = (0..example.objects().len() as u32).map(|object| [Object::new(object)]);
            let asked: Vec<Vec<Object>> = objects.clone().map(|head| moved(&head, idle)).collect();
            let (mut heads, mut found) = (Tuples::default(), Vec::new());
            heads.refill(1, asked.iter().rev().map(Vec::as_slice));
            matcher.for_each_covered(pattern, &compiled, &heads, |position| found.push(position)).unwrap();
            let expected = objects.enumerate().filter(|(_, head)| !solutions(head).is_empty());
            assert_eq!(found, expected.map(|(position, _)| position).collect::<Vec<_>>(), "{program}");
        }
    }
    assert!((600..2400).contains(&covered), "both outcomes must be common, but {covered} of 3000 match");
}

#[test]
fn flexible_matching_agrees_with_brute_force() {
    for program in programs() {
        let case = Case::of(&program);
        let (mut best, mut best_with_musts) = (0.0_f64, 0.0_f64);
        for (clause, pattern) in program.clauses().iter().zip(&case.rule) {
            for substitution in plain::substitutions(clause, &program.examples()[0], &case.head) {
                let scores = pattern.literal_scores(&case.example, &substitution);
                best = best.max(scores.iter().product());
                if pattern.must_relations().iter().all(|&literal| scores[literal] == 1.0) {
                    best_with_musts = best_with_musts.max(scores.iter().product());
                }
            }
        }
        let [strict, exact, heuristic] =
            [Matching::Strict, Matching::Exact, Matching::Heuristic].map(|it| case.score(it, 0.0).value());
        assert!((exact - best).abs() < 1e-12, "{exact} against {best} on {program}");
        assert!((heuristic - best_with_musts).abs() < 1e-12, "{program}");
        assert!(heuristic <= exact + 1e-15);
        assert_eq!((exact == 1.0, heuristic == 1.0), (strict == 1.0, strict == 1.0), "{program}");
        let expected = if best < 0.55 { 0.0 } else { best };
        assert!((case.score(Matching::Exact, 0.55).value() - expected).abs() < 1e-12);
    }
}

/// A clause has at most four variables, so four objects of which nothing is said serve it as well as hundreds.
#[test]
fn exact_matching_of_a_large_example_agrees_with_that_of_a_small_one() {
    let (mut matcher, mut cut_short) = (Matcher::with_budget(20_000), 0);
    for program in programs().take(500) {
        let case = Case::of(&program);
        for cutoff in [0.0, 0.3] {
            let [small, large] = [4, 250].map(|idle| {
                let facts = CompiledExample::new(&case.schema, &padded(&program.examples()[0], idle)).unwrap();
                matcher.score(&case.rule, &facts, &moved(&case.head, idle), Matching::Exact, cutoff)
            });
            let shortfall = small.value() - large.value();
            assert!(shortfall > -1e-12 && (shortfall < 1e-12 || large.is_cut_short()), "{large:?} on {program}");
            cut_short += usize::from(large.is_cut_short());
        }
    }
    // Literals of three variables and uncertain facts give no bounds.
    assert!(cut_short < 200, "{cut_short} of 1000 searches met their budget");
}
