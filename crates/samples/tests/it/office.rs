use indubi_layout::Page;
use indubi_samples::{noisy_office, office};
use std::collections::{BTreeMap, BTreeSet};

#[test]
fn nine_classes_of_eight_pages_are_on_both_sides() {
    let (train, test) = office(0);
    assert_eq!((train.len(), test.len()), (50, 22));
    let mut counts: BTreeMap<&str, (usize, usize)> = BTreeMap::new();
    train.iter().for_each(|page| counts.entry(page.class().as_str()).or_default().0 += 1);
    test.iter().for_each(|page| counts.entry(page.class().as_str()).or_default().1 += 1);
    assert_eq!((counts.len(), counts[""]), (9, (6, 2)));
    assert!(counts.values().all(|count| [(6, 2), (5, 3)].contains(count)));
}

#[test]
fn pages_have_names_of_their_own_and_no_block_labels() {
    let (train, test) = office(1);
    let pages = [train, test].concat();
    assert_eq!(pages.iter().map(Page::name).collect::<BTreeSet<_>>().len(), 72);
    assert!(!pages.iter().any(Page::is_labelled));
}

#[test]
fn noise_changes_the_blocks_of_a_fixed_layout() {
    // A clean index of this magazine always has eight blocks.
    let pages = (0..5).flat_map(|seed| office(seed).0).filter(|page| page.class().as_str() == "gardens_index");
    let counts: Vec<usize> = pages.map(|page| page.blocks().len()).collect();
    assert!(counts.iter().any(|&count| count < 8) && counts.iter().any(|&count| count > 8));
}

#[test]
fn more_noise_spoils_more_pages() {
    let spoiled = |noise_percent| {
        let pages = noisy_office(450, noise_percent, 0);
        let indexes = pages.iter().filter(|page| page.class().as_str() == "gardens_index");
        indexes.filter(|page| page.blocks().len() != 8).count()
    };
    assert_eq!(spoiled(0), 0);
    assert!(0 < spoiled(25) && spoiled(25) < spoiled(200));
}
