//! Weighted set cover, by branch and bound. It chooses both the parts of a clause, which must between them leave out
//! every negative, and the clauses of a theory, which must cover every positive.

use super::bits;

pub(super) struct Set {
    pub members: Vec<u64>,
    pub cost: f32,
}

/// The sets that were chosen, and the work that it took.
pub(super) struct Choice {
    /// `None` if none was found under the cost to beat.
    pub sets: Option<Vec<usize>>,
    pub work: usize,
}

struct Search<'a> {
    sets: &'a [Set],
    chosen: Vec<usize>,
    best: Choice,
    to_beat: f32,
    most_work: usize,
}

/// The cheapest sets that have all of `wanted` between them, or the cheapest that were found with so much work.
pub(super) fn cheapest(sets: &[Set], wanted: &[u64], to_beat: f32, most_work: usize) -> Choice {
    let mut search = Search { sets, chosen: Vec::new(), best: Choice { sets: None, work: 0 }, to_beat, most_work };
    search.complete(wanted, 0.0, &(0..sets.len()).collect::<Vec<_>>());
    search.best
}

impl Search<'_> {
    fn complete(&mut self, wanted: &[u64], cost: f32, allowed: &[usize]) {
        if bits::is_empty(wanted) {
            (self.to_beat, self.best.sets) = (cost, Some(self.chosen.clone()));
            return;
        }
        self.best.work += allowed.len() * (1 + wanted.len());
        let gain = |set: usize| bits::count_common(&self.sets[set].members, wanted) as f32 / self.sets[set].cost;
        let affordable = allowed.iter().copied().filter(|&set| self.is_cheaper(cost + self.sets[set].cost));
        let mut useful: Vec<(usize, f32)> = affordable.map(|set| (set, gain(set))).filter(|it| it.1 > 0.0).collect();
        useful.sort_by(|a, b| b.1.total_cmp(&a.1));
        let Some(&(_, best_gain)) = useful.first() else { return };
        let least_total = cost + bits::count(wanted) as f32 / best_gain;

        let mut allowed: Vec<usize> = useful.into_iter().map(|(set, _)| set).collect();
        let member = self.hardest(wanted, &allowed);
        while let Some(at) = allowed.iter().position(|&set| bits::contains(&self.sets[set].members, member)) {
            let has_looked_enough = self.best.work > self.most_work;
            if !self.is_cheaper(least_total) || has_looked_enough && self.has_dived() {
                return;
            }
            // Every cover with this set is tried now, so the later branches do without it.
            let set = allowed.remove(at);
            if self.is_cheaper(cost + self.sets[set].cost) {
                self.chosen.push(set);
                self.complete(&bits::without(wanted, &self.sets[set].members), cost + self.sets[set].cost, &allowed);
                self.chosen.pop();
            }
        }
    }

    /// Sums of the same costs in another order differ in their last digits.
    fn is_cheaper(&self, cost: f32) -> bool {
        cost < self.to_beat - 1e-3
    }

    /// The first descent is the greedy cover, which is worth finishing whatever the work.
    fn has_dived(&self) -> bool {
        self.best.sets.is_some() || self.to_beat.is_finite() || self.best.work > 8 * self.most_work
    }

    /// A member that few sets have: one that the best sets leave for last.
    fn hardest(&self, wanted: &[u64], best_first: &[usize]) -> usize {
        let mut rare = wanted.to_vec();
        for &set in best_first {
            let members = &self.sets[set].members;
            if !bits::is_subset(&rare, members) {
                rare.iter_mut().zip(members).for_each(|(rare, word)| *rare &= !word);
            }
        }
        bits::members(&rare).next().unwrap_or_default()
    }
}

#[cfg(test)]
mod tests {
    use super::{Set, bits, cheapest};
    use rand::{RngExt, SeedableRng};
    use rand_chacha::ChaCha8Rng;

    #[test]
    fn it_agrees_with_trying_every_choice() {
        let (mut random, mut coverable) = (ChaCha8Rng::seed_from_u64(1), 0);
        for _ in 0..300 {
            let mut set = || {
                let members = vec![random.random::<u64>() & random.random::<u64>() & 0xfff];
                Set { members, cost: random.random_range(1..5) as f32 }
            };
            let sets: Vec<Set> = (0..10).map(|_| set()).collect();
            let wanted = bits::with_first(12);
            let cost_if_cover = |chosen: &[usize]| {
                let covers = chosen.iter().fold(0, |all, &at| all | sets[at].members[0]) == wanted[0];
                covers.then(|| chosen.iter().map(|&at| sets[at].cost).sum::<f32>())
            };
            let choices = (0..1 << sets.len()).map(|choice| bits::members(&[choice]).collect::<Vec<_>>());
            let expected = choices.filter_map(|chosen| cost_if_cover(&chosen)).reduce(f32::min);
            let found = cheapest(&sets, &wanted, f32::INFINITY, usize::MAX / 8).sets;
            assert_eq!(found.map(|chosen| cost_if_cover(&chosen).unwrap()), expected);
            coverable += usize::from(expected.is_some());
        }
        assert!((50..280).contains(&coverable), "{coverable}");
    }
}
