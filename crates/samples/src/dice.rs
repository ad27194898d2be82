use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

/// The kinds of sample, so that one seed gives each of them other numbers.
#[derive(Clone, Copy)]
pub(crate) enum Series {
    Letters,
    Office,
    Forms,
    NoisyOffice,
}

/// Random choices from the raw ChaCha stream, which is fixed for good, unlike the distributions of `rand`.
pub(crate) struct Dice(ChaCha8Rng);

impl Dice {
    /// Each page has a stream of its own, and so can be made without those before it.
    pub fn new(series: Series, index: usize, seed: u64) -> Self {
        let mut key = [series as u8; 32];
        key[..8].copy_from_slice(&seed.to_le_bytes());
        let mut rng = ChaCha8Rng::from_seed(key);
        rng.set_stream(index as u64);
        Self(rng)
    }

    pub fn below(&mut self, bound: usize) -> usize {
        ((u64::from(self.0.next_u32()) * bound as u64) >> 32) as usize
    }

    /// Both ends are included.
    pub fn between(&mut self, low: i32, high: i32) -> i32 {
        low + self.below((high - low + 1) as usize) as i32
    }

    /// Up to `reach` either way, with small values the likelier.
    pub fn wobble(&mut self, reach: i32) -> i32 {
        self.between(0, reach) - self.between(0, reach)
    }

    pub fn chance(&mut self, percent: usize) -> bool {
        self.below(100) < percent
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}
