use crate::Error;
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};
use std::cmp::Reverse;
use std::collections::BTreeMap;

/// Gives each item a fold, counted from 0. `groups` names each item's group, and a group is never split.
///
/// There are `k` folds, or as many as groups if that is fewer, and none is empty. Their sizes differ by no more than
/// the largest group. A group's fold does not depend on the order of the items.
pub fn folds(groups: &[impl AsRef<str>], k: usize, seed: u64) -> Result<Vec<usize>, Error> {
    stratified_folds(groups, &vec![""; groups.len()], k, seed)
}

/// Like [`folds`], and spreads each stratum over the folds. `strata` names each item's stratum, usually its class.
///
/// Where each item is a group of its own, two folds differ by at most one item, in all and in each stratum. Larger
/// groups may mix strata, and are spread as evenly as a greedy choice allows.
pub fn stratified_folds(
    groups: &[impl AsRef<str>],
    strata: &[impl AsRef<str>],
    k: usize,
    seed: u64,
) -> Result<Vec<usize>, Error> {
    if groups.len() != strata.len() {
        return Err(Error::Lengths(groups.len(), strata.len()));
    }
    if k < 2 {
        return Err(Error::TooFewFolds(k));
    }
    let mut by_name: BTreeMap<&str, Items> = BTreeMap::new();
    for (group, stratum) in groups.iter().zip(strata) {
        by_name.entry(group.as_ref()).or_default().add(stratum.as_ref(), 1);
    }
    if by_name.len() < 2 {
        return Err(Error::TooFewGroups(by_name.len()));
    }

    // Lots are drawn in order of name, so the order of the items cannot matter. Large groups go first, which leaves
    // the small ones to level the folds.
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    let mut queue: Vec<_> = by_name.iter().map(|(&name, group)| (name, group, rng.next_u64())).collect();
    queue.sort_by_key(|&(_, group, lot)| (Reverse(group.size), group.strata.keys().next(), lot));

    let mut folds = vec![Items::default(); k.min(queue.len())];
    let mut fold_of = BTreeMap::new();
    for (name, group, _) in queue {
        let best = (0..folds.len()).min_by_key(|&at| (folds[at].crowding(group), folds[at].size)).unwrap_or(0);
        for (stratum, &count) in &group.strata {
            folds[best].add(stratum, count);
        }
        fold_of.insert(name, best);
    }
    Ok(groups.iter().map(|group| fold_of[group.as_ref()]).collect())
}

/// The items of a group or a fold, counted by stratum.
#[derive(Clone, Default)]
struct Items<'a> {
    size: u64,
    strata: BTreeMap<&'a str, u64>,
}

impl<'a> Items<'a> {
    fn add(&mut self, stratum: &'a str, count: u64) {
        self.size += count;
        *self.strata.entry(stratum).or_default() += count;
    }

    /// The pairs of items, one from each side, that share a stratum. The fold with the fewest is the one where
    /// `group` adds least to the variance of the strata's counts.
    fn crowding(&self, group: &Self) -> u64 {
        group.strata.iter().map(|(stratum, count)| count * self.strata.get(stratum).unwrap_or(&0)).sum()
    }
}
