//! From the scores of a concept's values to their probabilities and a choice. Learning takes the same steps as applying.

mod counts;

pub use counts::{Count, apply_counts};

/// Scores that differ by no more than this are level, and so are probabilities that differ by this share. In binary,
/// 0.1 + 0.2 is a little more than 0.3, and that must not decide. The Prolog export has the same number.
pub(crate) const TIE: f64 = 1e-9;

/// Whether one probability is greater than another by more than the error of arithmetic.
pub(crate) fn exceeds(probability: f64, other: f64) -> bool {
    probability > other * (1.0 + TIE)
}

/// Turns scores into probabilities.
pub fn softmax(scores: &mut [f64]) {
    let top = scores.iter().copied().fold(f64::MIN, f64::max);
    scores.iter_mut().for_each(|score| *score = (*score - top).exp());
    let scale = 1.0 / scores.iter().sum::<f64>();
    scores.iter_mut().for_each(|score| *score *= scale);
}

/// The position of the first value whose probability, times its factor, is the greatest.
pub fn choose(probabilities: &[f64], factors: &[f64]) -> usize {
    let mut merits = probabilities.iter().zip(factors).map(|(probability, factor)| probability * factor).enumerate();
    let first = merits.next().unwrap_or_default();
    merits.fold(first, |best, next| if exceeds(next.1, best.1) { next } else { best }).0
}
