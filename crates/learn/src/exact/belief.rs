//! Tells a theory from noise that was learned by heart, by the length of their descriptions.

use super::tuning::{Allowance, BELIEF};

/// Adds up the bits by which clauses are longer than what they save in listing the positives among the heads.
pub(super) struct Excess {
    /// Those that no clause has covered yet.
    positives: f32,
    negatives: f32,
    bits: f32,
    allowed: f32,
}

impl Excess {
    pub fn new(positives: usize, negatives: usize, is_lenient: bool) -> Self {
        let (positives, negatives) = (positives as f32, negatives as f32);
        let Allowance { heads, bits_a_head: [least, most], share } =
            if is_lenient { BELIEF.lenient } else { BELIEF.strict };
        let bits_a_head = ((positives + negatives) / positives).log2().clamp(least, most);
        Self {
            positives,
            negatives,
            bits: 0.0,
            allowed: heads * bits_a_head + share * bits_of_list(positives, negatives),
        }
    }

    /// Counts a clause of so many bits, which covers so many positives that those before it did not.
    pub fn add(&mut self, bits: f32, covered: f32) {
        let left = (self.positives - covered).max(0.0);
        let saved = bits_of_list(self.positives, self.negatives) - bits_of_list(left, self.negatives);
        (self.positives, self.bits) = (left, self.bits + (bits - saved).max(0.0));
    }

    /// Over 1, the theory is not believed.
    pub fn share_of_allowed(&self) -> f32 {
        self.bits / self.allowed
    }
}

fn bits_of_list(positives: f32, negatives: f32) -> f32 {
    let of_sign = |heads: f32| if heads > 0.0 { heads * ((positives + negatives) / heads).log2() } else { 0.0 };
    of_sign(positives) + of_sign(negatives)
}
