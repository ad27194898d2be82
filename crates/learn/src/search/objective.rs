//! What makes a clause good.

use crate::clause::Size;
use std::cmp::Ordering;

pub(crate) trait Objective: Sync {
    /// Greater is better. It never falls as the negative mass does.
    type Merit: Copy + PartialOrd + Send + Sync;
    const NUMBERS: Numbers;
    /// Whether only a clause that covers no negative will do.
    const CONSISTENT: bool;

    fn mass(&self, head: u32) -> Mass;

    fn merit(&self, mass: Mass, size: Size) -> Self::Merit;

    /// Whether a clause of this mass will do.
    fn accepts(mass: Mass) -> bool {
        !Self::CONSISTENT || mass.is_consistent()
    }
}

/// The tests of a number that are offered.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Numbers {
    /// The interval that the 1997 paper picks.
    WeightedEntropy,
    /// The best lower and the best upper bound.
    Bounds,
    /// Those, and the widest interval without a negative, which neither bound alone may hint at.
    BoundsAndClearIntervals,
}

pub(crate) fn best_first<M: PartialOrd>(a: M, b: M) -> Ordering {
    b.partial_cmp(&a).unwrap_or(Ordering::Equal)
}

/// How much some heads count for a clause that covers them, and how much against it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(align(8))]
pub(crate) struct Mass {
    pub positive: f32,
    pub negative: f32,
}

impl Mass {
    /// That of one head that counts as one.
    #[inline]
    pub fn of_sign(is_positive: bool) -> Self {
        Self { positive: is_positive.into(), negative: (!is_positive).into() }
    }

    #[inline]
    pub fn is_consistent(self) -> bool {
        self.negative == 0.0
    }

    /// FOIL's gain, in nats, over a clause with this share of positives.
    #[inline]
    pub fn information_gain(self, prior: f32) -> f32 {
        if self.positive == 0.0 {
            return 0.0;
        }
        self.positive * (self.positive / (self.positive + self.negative) / prior).ln()
    }

    /// What a perfect test would leave of it.
    pub fn positive_part(self) -> Self {
        Self { negative: 0.0, ..self }
    }
}

impl std::ops::Add for Mass {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self { positive: self.positive + other.positive, negative: self.negative + other.negative }
    }
}

impl std::ops::AddAssign for Mass {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl std::iter::Sum for Mass {
    #[inline]
    fn sum<I: Iterator<Item = Self>>(masses: I) -> Self {
        masses.fold(Self::default(), |sum, mass| sum + mass)
    }
}
