//! The paper's worked example, the counter-example to its theorem, and a scan of all cuts.

use indubi_discretize::Table;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn table(values: &[f64], signs: &str) -> Table {
    Table::new(values.iter().copied().zip(signs.chars().map(|sign| sign == '+')))
}

#[test]
fn the_worked_example_comes_out_to_six_decimals() {
    let table = table(&[0.5, 0.7, 0.9, 1.0, 1.5, 1.5, 1.5, 1.7, 2.5, 2.5], "+-----++-+");
    let shown: Vec<_> =
        table.candidates(1.5).map(|it| format!("[{}, {}] {:.6}", it.low(), it.high(), it.weighted_entropy())).collect();
    let paper = ["[0.7, 2.5] 1.836592", "[1.5, 2.5] 1.000000", "[0.5, 1.5] 2.157801", "[0.5, 1.7] 1.590723"];
    assert_eq!(shown[..4], paper);
    assert_eq!(shown[4..], ["[0.5, 2.5] 1.456426"]);
    assert_eq!(table.best(1.5).map(|best| (best.low(), best.high())), Some((1.5, 2.5)));
}

#[test]
fn the_span_mends_the_boundary_theorem() {
    let table = table(&[1.0, 1.0, 2.0, 5.0], "+-++");
    assert_eq!(table.candidates(1.0).next().unwrap().weighted_entropy(), 1.0);
    let best = table.best(1.0).unwrap();
    assert_eq!((best.low(), best.high()), (1.0, 5.0));
    assert!(best.weighted_entropy() < 0.459);
}

#[test]
fn a_seed_outside_the_positives_has_no_interval() {
    assert_eq!(table(&[1.0, 2.0, f64::NAN], "+-+").best(2.0), None);
    assert_eq!(Table::default().best(0.0), None);
}

/// The least E over every cut and the span, with the most positives at that E, straight from the definition.
fn scan(entries: &[(f64, bool)], seed: f64) -> (f64, usize) {
    let positives = || entries.iter().filter(|entry| entry.1).map(|entry| entry.0);
    let (least, greatest) = (positives().fold(f64::MAX, f64::min), positives().fold(f64::MIN, f64::max));
    let cuts = entries.iter().flat_map(|&(value, _)| [(least, value), (value, greatest)]);
    let scored = cuts.filter(|&(low, high)| low <= seed && seed <= high).map(|(low, high)| {
        let count = |sign| entries.iter().filter(|entry| entry.1 == sign && (low..=high).contains(&entry.0)).count();
        let (p, n) = (count(true) as f64, count(false) as f64);
        let entropy = [p, n].iter().filter(|&&k| k > 0.0).map(|k| -k / (p + n) * (k / (p + n)).log2()).sum::<f64>();
        (n / p * entropy, count(true))
    });
    scored.min_by(|a, b| if (a.0 - b.0).abs() < 1e-12 { b.1.cmp(&a.1) } else { a.0.total_cmp(&b.0) }).unwrap()
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 5000, rng_seed: RngSeed::Fixed(2), failure_persistence: None, ..Default::default() })]

    #[test]
    fn boundaries_and_the_span_agree_with_all_cuts(seed in 0..9u8, others in prop::collection::vec((0..9u8, any::<bool>()), 0..16)) {
        let entries: Vec<_> = others.into_iter().chain([(seed, true)]).map(|(value, sign)| (f64::from(value), sign)).collect();
        let best = Table::new(entries.iter().copied()).best(seed.into()).unwrap();
        let (entropy, positives) = scan(&entries, seed.into());
        prop_assert!((best.weighted_entropy() - entropy).abs() < 1e-12);
        prop_assert_eq!(best.positives(), positives as u64);
    }
}
