//! Finds clauses for what the ensemble still gets wrong.

use super::ensemble::{Body, Ensemble, Member};
use super::plan::Plan;
use crate::knob;
use crate::rule::Size;
use crate::search::{Bindings, Mass, Objective, Search};
use crate::task::Task;
use rand::RngExt;
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;

/// (√(W⁺ + s) − √(W⁻ + s))², the fall in a boosting loss, less a price for each literal.
pub(super) struct Gain {
    pub smoothing: f32,
    pub price: f32,
}

impl Objective for Gain {
    type Merit = f32;
    const INTERVALS: bool = false;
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
        let found: Vec<Vec<Member>> = (0..ensemble.values()).into_par_iter().map(seek).collect();
        let mut added = 0;
        for member in found.into_iter().flatten() {
            if ensemble.add(member) {
                (0..2).for_each(|_| ensemble.step(ensemble.members.len() - 1));
                added += 1;
            }
        }
        ensemble.refit(knob("sweeps", 1.0) as usize);
        added
    }

    fn seek(&self, ensemble: &Ensemble, value: usize, mut random: ChaCha8Rng) -> Vec<Member> {
        let (data, watch) = (&self.task.data, self.task.watch);
        let bag = knob("bag", 0.8);
        let kept: Vec<bool> = (0..self.plan.groups).map(|_| random.random::<f64>() < bag).collect();
        let mass = |head: usize| {
            let (probability, importance) = (
                ensemble.probability(head, value),
                ensemble.importance[head] * f64::from(kept[self.plan.group[head] as usize]),
            );
            match ensemble.truth[head] as usize == value {
                true => Mass { positive: (importance * (1.0 - probability)) as f32, negative: 0.0 },
                false => Mass { positive: 0.0, negative: (importance * probability) as f32 },
            }
        };
        let masses: Vec<Mass> = (0..ensemble.truth.len()).map(mass).collect();
        let total = masses.iter().fold(Mass::default(), |sum, &mass| sum + mass);
        let objective = || Gain { smoothing: knob("smooth", 0.25) as f32, price: knob("price", 0.015) as f32 };
        let least = knob("least", 0.06) as f32;
        if objective().merit(Mass { negative: 0.0, ..total }, Size { literals: 1, cost: 1.0 }) <= least {
            return Vec::new();
        }
        let (heads, sampled) = sample(&masses, total, knob("rows", 150.0) as f32, &mut random);
        let search = Search {
            data,
            objective: objective(),
            masses: &sampled,
            heads: &heads,
            limits: self.plan.limits,
            opening: self.opening,
            watch,
        };
        let all: Vec<u32> = data.all_heads().filter(|&head| masses[head as usize] != Mass::default()).collect();
        let whole = Search { masses: &masses, heads: &all, objective: objective(), ..search };
        let mut found = Vec::new();
        for _ in 0..knob("seeds", 1.0) as usize {
            let mut left =
                random.random::<f32>() * heads.iter().map(|&head| sampled[head as usize].positive).sum::<f32>();
            let positives = || heads.iter().copied().filter(|&head| sampled[head as usize].positive > 0.0);
            let is_drawn = |&head: &u32| {
                left -= sampled[head as usize].positive;
                left <= 0.0
            };
            let Some(seed) = positives().find(is_drawn).or_else(|| positives().next()) else { continue };
            let node = search.run(seed, random.random()).and_then(|rule| whole.polished(rule, seed));
            found.extend(node.filter(|node| node.merit > least));
        }
        found.sort_by(|a, b| b.merit.total_cmp(&a.merit));
        found.truncate(knob("take", 1.0) as usize);
        let member = |node: crate::search::Node<f32>| {
            let covered = Bindings::of(data, &node.rule, data.all_heads()).covered().collect();
            Member { body: Body::Found(node.rule).into(), value, covered, weight: 0.0, is_kept: false, is_fixed: false }
        };
        found.into_iter().map(member).collect()
    }
}

/// Up to about `rows` heads of each sign. The heavy ones stay as they are, and light ones stand in for each other.
fn sample(masses: &[Mass], total: Mass, rows: f32, random: &mut ChaCha8Rng) -> (Vec<u32>, Vec<Mass>) {
    let units = [total.positive / rows, total.negative / rows];
    let (mut owed, mut heads) = ([random.random::<f32>(), random.random::<f32>()], Vec::new());
    let mut sampled = masses.to_vec();
    for (head, mass) in (0..).zip(&mut sampled) {
        let (sign, own) = if mass.positive > 0.0 { (0, &mut mass.positive) } else { (1, &mut mass.negative) };
        if *own > 0.0 {
            owed[sign] += (*own / units[sign]).min(1.0);
            if owed[sign] >= 1.0 {
                (owed[sign], *own) = (owed[sign] - 1.0, own.max(units[sign]));
                heads.push(head);
            }
        }
    }
    (heads, sampled)
}
