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

/// Rounder numbers near one, the roundest first: with one significant digit, with a 5 after that, with two, and so on.
pub(crate) fn round_numbers_near(number: f64) -> impl Iterator<Item = f64> {
    /// A number with more digits is no rounder to a reader than any other.
    const MOST_DIGITS: i32 = 4;
    let magnitude = number.abs().log10().floor().clamp(-18.0, 18.0) as i32;
    let with_digits = move |digits: i32| {
        let power = magnitude + 1 - digits;
        [to_power(number, power), to_power(to_power(2.0 * number, power) / 2.0, power - 1)]
    };
    (1..=MOST_DIGITS).flat_map(with_digits).take_while(move |&rounded| rounded != number)
}

/// Rounded to a multiple of a power of ten. Those up to the 22nd are exact, so the result prints short.
pub(crate) fn to_power(number: f64, power: i32) -> f64 {
    let unit = (0..power.abs()).fold(1.0, |unit, _| unit * 10.0);
    0.0 + if power < 0 { (number * unit).round() / unit } else { (number / unit).round() * unit }
}

#[cfg(test)]
mod tests {
    use super::{in_gap, round_numbers_near, significant};

    #[test]
    fn round_numbers_come_roundest_first() {
        assert!(round_numbers_near(263.8).eq([300.0, 250.0, 260.0, 265.0, 264.0, 264.0]));
        assert!(round_numbers_near(-0.034).eq([-0.03, -0.035]));
        assert_eq!(round_numbers_near(40.0).chain(round_numbers_near(0.0)).count(), 0);
    }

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
