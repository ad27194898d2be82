//! Numbers as a person would write them.

/// The number with the fewest digits in the middle half of a gap, and of those the nearest to its middle.
pub(crate) fn in_gap(under: f64, over: f64) -> Option<f64> {
    let (middle, reach) = (under / 2.0 + over / 2.0, over / 4.0 - under / 4.0);
    let coarsest = under.abs().max(over.abs()).log10().ceil().clamp(-22.0, 22.0) as i32;
    let rounded = ((coarsest - 16).max(-22)..=coarsest).rev().map(|power| to_power(middle, power));
    rounded.chain([middle]).find(|&cut| (cut - middle).abs() <= reach && under < cut && cut < over)
}

/// Rounded to so many significant digits.
pub(crate) fn significant(number: f64, digits: i32) -> f64 {
    let power = number.abs().log10().floor().clamp(-99.0, 99.0) as i32 + 1 - digits;
    if power.abs() <= 22 { to_power(number, power) } else { number }
}

/// Rounded to a multiple of a power of ten. Those up to the 22nd are exact, so the result prints short.
pub(crate) fn to_power(number: f64, power: i32) -> f64 {
    let unit = (0..power.abs()).fold(1.0, |unit, _| unit * 10.0);
    0.0 + if power < 0 { (number * unit).round() / unit } else { (number / unit).round() * unit }
}

#[cfg(test)]
mod tests {
    use super::{in_gap, significant};

    #[test]
    fn cuts_are_short_and_inside_their_gap() {
        assert_eq!(in_gap(55.0, 350.0), Some(200.0));
        assert_eq!(in_gap(0.1, 0.2), Some(0.15));
        assert_eq!(in_gap(-3.0, 4.0), Some(0.0));
        assert_eq!(in_gap(f64::MIN, f64::MAX), Some(0.0));
        assert_eq!(in_gap(1.0, 1.0_f64.next_up()), None);
        assert!(in_gap(1e-300, 3e-300).is_some_and(|cut| 1e-300 < cut && cut < 3e-300));
        assert_eq!([significant(0.012345, 2), significant(-1299.0, 2), significant(0.0, 2)], [0.012, -1300.0, 0.0]);
    }
}
