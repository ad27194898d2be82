//! The expected values are those of `scipy.stats.wilcoxon(a, b)` in SciPy 1.17.1.

use indubi_evaluate::{Error, wilcoxon};

#[track_caller]
fn check(differences: &[i32], statistic: f64, p_value: f64) {
    let a: Vec<f64> = differences.iter().map(|&difference| f64::from(difference + 5)).collect();
    let b = vec![5.0; a.len()];
    let test = wilcoxon(&a, &b).unwrap();
    assert_eq!(test.statistic(), statistic);
    assert!((test.p_value() / p_value - 1.0).abs() < 1e-10, "{} is not {p_value}", test.p_value());
    assert_eq!(wilcoxon(&b, &a), Ok(test));
}

/// 1 to `count`, with each third number negative.
fn distinct(count: i32) -> Vec<i32> {
    (1..=count).map(|at| if at % 3 == 0 { -at } else { at }).collect()
}

/// Numbers from -4 to 6, with zeros and many ties.
fn tied(count: i32) -> Vec<i32> {
    (1..=count).map(|at| at * 7 % 11 - 4).collect()
}

#[test]
fn distinct_differences_are_exact_up_to_fifty() {
    check(&[3], 0.0, 1.0);
    check(&[1, 2, -3], 3.0, 1.0);
    check(&[1, 2, 3, 4, 5, 6], 0.0, 0.03125);
    check(&distinct(10), 18.0, 0.375);
    check(&distinct(14), 30.0, 0.172607421875);
    check(&distinct(50), 408.0, 0.02616696817119646);
    check(&distinct(51), 459.0, 0.055852182035584695);
    check(&distinct(1000), 166833.0, 6.785281088711351e-20);
}

#[test]
fn ties_are_exact_up_to_thirteen() {
    check(&[1, -1], 1.5, 1.0);
    check(&[2, 2, 2, 2, 2], 0.0, 0.0625);
    check(&[1, 1, -1, 2, 2, 3, -3, 4, 4, 4], 8.5, 0.05859375);
    check(&[vec![1], distinct(12)].concat(), 34.0, 0.4443359375);
    check(&[vec![1], distinct(13)].concat(), 34.0, 0.24537722677371787);
}

#[test]
fn zeros_are_dropped_but_count_towards_the_limit() {
    check(&[0, 0, 4], 0.0, 1.0);
    check(&[1, 0, 2, -1, 0, 3, 1, 0, -2, 2], 7.0, 0.328125);
    check(&[vec![0], distinct(12)].concat(), 30.0, 0.5185546875);
    check(&[vec![0], distinct(13)].concat(), 30.0, 0.2787073832496024);
    check(&tied(13), 25.0, 0.294921875);
    check(&tied(14), 25.0, 0.15057858112290795);
    check(&tied(60), 483.5, 0.015931553492604805);
    check(&tied(2000), 528983.0, 7.17095283854105e-41);
}

#[test]
fn equal_samples_show_no_difference() {
    check(&[0; 10], 0.0, 1.0);
    // SciPy divides by zero here.
    check(&[0; 100], 0.0, 1.0);
}

#[test]
fn what_cannot_be_paired_is_refused() {
    assert_eq!(wilcoxon(&[1.0], &[]), Err(Error::Lengths(1, 0)));
    assert_eq!(wilcoxon(&[], &[]), Err(Error::NoPairs));
    assert_eq!(wilcoxon(&[1.0, f64::NAN], &[2.0, 3.0]), Err(Error::NotFinite(1)));
}
