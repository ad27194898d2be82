//! Finds clauses for what the ensemble still gets wrong.

use super::ensemble::{Body, Ensemble, Member};
use super::plan::Plan;
use crate::rule::Size;
use crate::search::{Bindings, Mass, Numbers, Objective, Search};
use crate::task::Task;
use rand::RngExt;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;

/// A clause of less merit would change no decision.
const LEAST_GAIN: f32 = 0.06;
/// A clause that is right less often is no reason for its value to a reader, and mostly explains away a wrong label.
const LEAST_PRECISION: f64 = 0.25;

/// √(W⁺ + s) − √(W⁻ + s), the root of the fall in a boosting loss, less a price for each literal.
struct Gain {
    smoothing: f32,
    price: f32,
}

impl Objective for Gain {
    type Merit = f32;
    const NUMBERS: Numbers = Numbers::Bounds;
    const CONSISTENT: bool = false;

    #[inline]
    fn merit(&self, mass: Mass, size: Size) -> f32 {
        let lead = (mass.positive + self.smoothing).sqrt() - (mass.negative + self.smoothing).sqrt();
        lead - self.price * size.cost
    }
}

pub(super) struct Grower<'a> {
    pub task: &'a Task<'a>,
    pub plan: &'a Plan,
    pub opening: Option<usize>,
}

impl Grower<'_> {
    /// Adds about so many clauses, or fewer if it finds no more. `purpose` picks its random numbers.
    pub fn grow(&self, ensemble: &mut Ensemble, clauses: usize, purpose: u64) {
        let (mut added, mut idle_rounds) = (0, 0);
        for round in 0.. {
            if added >= clauses || idle_rounds == 3 || !self.plan.report(self.task) {
                break;
            }
            let new = self.round(ensemble, (purpose << 20) + round);
            (added, idle_rounds) = (added + new.max(1), if new == 0 { idle_rounds + 1 } else { 0 });
            self.plan.count(new);
        }
        ensemble.refit(2);
    }

    /// Seeks a clause for each value and refits. Gives how many were added.
    fn round(&self, ensemble: &mut Ensemble, purpose: u64) -> usize {
        let seek = |value: usize| self.seek(ensemble, value, self.task.random((purpose << 20) + value as u64));
        let found: Vec<Option<Member>> = (0..ensemble.values()).into_par_iter().map(seek).collect();
        let mut added = 0;
        for member in found.into_iter().flatten() {
            if ensemble.add(member) {
                (0..2).for_each(|_| ensemble.step(ensemble.members.len() - 1));
                added += 1;
            }
        }
        ensemble.refit(1);
        added
    }

    /// The clause for a value that a seed drawn by its error leads to, if it is worth having.
    fn seek(&self, ensemble: &Ensemble, value: usize, mut random: ChaCha8Rng) -> Option<Member> {
        let mass = |head: usize| {
            let (probability, importance) = (ensemble.probability(head, value), ensemble.importance[head]);
            let is_positive = f64::from(ensemble.truth[head] as usize == value);
            let (positive, negative) = (is_positive * (1.0 - probability), (1.0 - is_positive) * probability);
            Mass { positive: (importance * positive) as f32, negative: (importance * negative) as f32 }
        };
        let mut masses: Vec<Mass> = (0..ensemble.truth.len()).map(mass).collect();
        let total = masses.iter().fold(Mass::default(), |sum, &mass| sum + mass);
        let caution = self.plan.caution.max(1.0 + 8.0 * ensemble.noise) as f32;
        let gain = || Gain { smoothing: 0.12 * caution, price: 0.033 * caution };
        if gain().merit(Mass { negative: 0.0, ..total }, Size { literals: 1, cost: 1.0 }) <= LEAST_GAIN {
            return None;
        }
        let search = |masses, heads| Search {
            opening: self.opening,
            ..Search::new(self.task, gain(), self.plan.limits, masses, heads)
        };
        // A few heads are enough to find a clause, and more settle its bounds.
        let many = sample(self.task.data.all_heads(), &mut masses, total, 300.0, &mut random);
        let mut coarse = masses.clone();
        let few = sample(many.iter().copied(), &mut coarse, total, 80.0, &mut random);
        let seed = *few.choose_weighted(&mut random, |&head| coarse[head as usize].positive).ok()?;
        let rule = search(&coarse, &few).run(seed, random.random())?;
        let node = search(&masses, &many).polished(rule, seed).filter(|node| node.merit > LEAST_GAIN)?;
        let covered = Bindings::of(&self.task.data, &node.rule, self.task.data.all_heads()).covered().collect();
        let member = Member::new(Body::Found(node.rule), value, covered);
        let (right, wrong) = ensemble.record(&member);
        (right >= LEAST_PRECISION * (right + wrong)).then_some(member)
    }
}

/// Up to about `rows` heads of each sign. The heavy ones stay as they are, and a light one that is drawn takes on the
/// mass of those that are not.
fn sample(
    heads: impl Iterator<Item = u32>,
    masses: &mut [Mass],
    total: Mass,
    rows: f32,
    random: &mut ChaCha8Rng,
) -> Vec<u32> {
    let units = [total.positive / rows, total.negative / rows];
    let mut owed = units.map(|unit| unit * random.random::<f32>());
    let is_drawn = |&head: &u32| {
        let mass = &mut masses[head as usize];
        let (sign, own) = if mass.positive > 0.0 { (0, &mut mass.positive) } else { (1, &mut mass.negative) };
        owed[sign] += own.min(units[sign]);
        let is_drawn = owed[sign] > units[sign];
        if is_drawn {
            (owed[sign], *own) = (owed[sign] - units[sign], own.max(units[sign]));
        }
        is_drawn
    };
    heads.filter(is_drawn).collect()
}
