use indubi_evaluate::Calibration;

fn of(decisions: &[(f64, bool)]) -> Calibration {
    let mut calibration = Calibration::new();
    decisions.iter().for_each(|&(probability, right)| calibration.add(probability, right));
    calibration
}

#[test]
fn gaps_cancel_within_a_bin_and_not_across_bins() {
    // The top bin holds 0.9 and 1, and is 0.9 short of 1.9. The bin below is 0.11 over, and the third 0.75 over.
    let calibration = of(&[(0.9, true), (1.0, false), (0.89, true), (0.25, true)]);
    assert!((calibration.expected_error() - (0.9 + 0.11 + 0.75) / 4.0).abs() < 1e-12);
    assert_eq!(of(&[(0.5, true), (0.5, false)]).expected_error(), 0.0);
    assert_eq!(of(&[]).expected_error(), 0.0);
}

#[test]
fn the_order_of_merging_does_not_change_a_bit() {
    let decisions: Vec<_> = (0..500).map(|at| (f64::from(at * 37 % 101) / 101.0, at % 3 == 0)).collect();
    let mut merged = Calibration::new();
    decisions.chunks(7).rev().for_each(|chunk| merged.merge(&of(chunk)));
    assert_eq!(merged, of(&decisions));
    assert_eq!(merged.total(), 500);
}

#[test]
fn a_score_that_is_no_probability_is_clamped() {
    assert_eq!(of(&[(7.0, false), (-1.0, true), (f64::NAN, true)]), of(&[(1.0, false), (0.0, true), (0.0, true)]));
}
