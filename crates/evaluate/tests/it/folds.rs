use indubi_evaluate::{Error, folds, stratified_folds};
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};
use std::collections::BTreeMap;

fn names(count: usize, kinds: u32, seed: u64) -> Vec<String> {
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    (0..count).map(|_| (rng.next_u32() % kinds).to_string()).collect()
}

fn numbered(count: usize) -> Vec<String> {
    (0..count).map(|at| at.to_string()).collect()
}

/// The size of the largest of `k` folds less that of the smallest.
fn spread(folds: impl IntoIterator<Item = usize>, k: usize) -> usize {
    let mut sizes = vec![0; k];
    folds.into_iter().for_each(|fold| sizes[fold] += 1);
    sizes.iter().max().unwrap() - sizes.iter().min().unwrap()
}

#[test]
fn groups_stay_whole_in_balanced_folds() {
    for seed in 0..200 {
        let (groups, k) = (names(60, 2 + seed as u32 % 40, seed), 2 + seed as usize % 9);
        let fold = folds(&groups, k, seed).unwrap();
        let mut members: BTreeMap<&str, Vec<usize>> = BTreeMap::new();
        groups.iter().zip(&fold).for_each(|(group, &fold)| members.entry(group).or_default().push(fold));
        assert!(members.values().all(|folds| folds.iter().all(|&fold| fold == folds[0])));
        let k = k.min(members.len());
        assert!((0..k).all(|at| fold.contains(&at)));
        assert!(spread(fold, k) <= members.values().map(Vec::len).max().unwrap());
    }
}

#[test]
fn the_order_of_items_does_not_matter_and_the_seed_does() {
    let (mut groups, mut strata) = (names(90, 40, 1), names(90, 4, 2));
    let mut forwards = stratified_folds(&groups, &strata, 5, 7).unwrap();
    assert_ne!(forwards, stratified_folds(&groups, &strata, 5, 8).unwrap());
    groups.reverse();
    strata.reverse();
    forwards.reverse();
    assert_eq!(forwards, stratified_folds(&groups, &strata, 5, 7).unwrap());
}

#[test]
fn single_items_are_spread_to_within_one() {
    for seed in 0..200 {
        let (count, k) = (10 + seed as usize % 50, 2 + seed as usize % 9);
        let strata = names(count, 1 + seed as u32 % 11, seed);
        let fold = stratified_folds(&numbered(count), &strata, k, seed).unwrap();
        for stratum in &strata {
            assert!(spread((0..count).filter(|&at| &strata[at] == stratum).map(|at| fold[at]), k) <= 1);
        }
        assert!(spread(fold, k) <= 1);
    }
}

#[test]
fn groups_that_share_a_stratum_are_kept_apart() {
    let groups = ["a", "a", "b", "b", "c", "c", "d", "d"];
    let strata = ["x", "y", "x", "y", "z", "z", "z", "z"];
    for seed in 0..20 {
        let fold = stratified_folds(&groups, &strata, 2, seed).unwrap();
        assert!(fold[0] != fold[2] && fold[4] != fold[6]);
    }
}

#[test]
fn what_cannot_be_split_is_refused() {
    assert_eq!(folds(&["a", "a"], 10, 0), Err(Error::TooFewGroups(1)));
    assert_eq!(folds(&numbered(0), 10, 0), Err(Error::TooFewGroups(0)));
    assert_eq!(folds(&["a", "b"], 1, 0), Err(Error::TooFewFolds(1)));
    assert_eq!(stratified_folds(&["a", "b"], &["x"], 2, 0), Err(Error::Lengths(2, 1)));
    assert_eq!(spread(folds(&["a", "b"], usize::MAX, 0).unwrap(), 2), 0);
}
