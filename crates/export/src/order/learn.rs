//! Finds the conventions under which the training pages come out most nearly in their own order.

use super::conventions::{Choice, Columns, Place};
use super::direction::Direction;
use super::{Conventions, find, group_of, is_rule};
use crate::role::Roles;
use indubi_layout::{Block, Page};
use std::cmp::Reverse;
use std::collections::BTreeMap;

/// Only the commonest labels get a place of their own, as each costs several passes over the pages.
const MOST_LABELS: usize = 16;
/// So many blocks show a collection's conventions; more would only take longer.
const MOST_BLOCKS: usize = 6000;
/// A convention must improve two pages for each that it spoils, and so many more, since a single one may be a slip.
const LEAST_PAGES: usize = 2;
/// A second round lets a setting answer to those that were chosen after it.
const ROUNDS: usize = 2;

/// One setting with one value.
#[derive(Clone, Copy)]
enum Change<'a> {
    Direction(Direction),
    Columns(Columns),
    Place(&'a str, Place),
}

/// Conventions, with the blocks on each page that they put before the right one.
struct Trial {
    conventions: Conventions,
    right: Vec<usize>,
}

impl Conventions {
    /// Those of the pages that have a reading order, or `None` if there are no such pages.
    ///
    /// Starting from the default, each setting in turn takes the value under which most blocks are followed by the
    /// right one. The order and the names of the pages and their blocks make no difference.
    pub fn learn<'a>(pages: impl IntoIterator<Item = &'a Page>) -> Option<Self> {
        let pages = sample(pages);
        if pages.is_empty() {
            return None;
        }
        let mut settings: Vec<Vec<Change<'_>>> =
            vec![Columns::all().map(Change::Columns).collect(), Direction::all().map(Change::Direction).collect()];
        let places = |label| Place::all().map(|place| Change::Place(label, place)).collect();
        settings.extend(movable_groups(&pages).into_iter().map(places));

        let right = pages.iter().map(|page| right_successors(page, &Self::default())).collect();
        let mut best = Trial { conventions: Self::default(), right };
        for _ in 0..ROUNDS {
            let before = best.conventions.clone();
            for values in &settings {
                let trials = values.iter().map(|&change| best.with(change, &pages)).filter(|it| it.beats(&best));
                // Of values that do equally well, the first is the plainest.
                best = trials.min_by_key(|trial| Reverse(trial.total())).unwrap_or(best);
            }
            if best.conventions == before {
                break;
            }
        }
        Some(best.conventions)
    }
}

impl Trial {
    fn with(&self, change: Change<'_>, pages: &[&Page]) -> Self {
        let mut conventions = self.conventions.clone();
        match change {
            Change::Direction(direction) => conventions.direction = direction,
            Change::Columns(columns) => conventions.columns = columns,
            Change::Place(label, place) => _ = conventions.places.insert(label.to_owned(), place),
        }
        let is_touched = |page: &Page| match change {
            Change::Place(label, _) => page.blocks().iter().any(|block| group_of(block) == label),
            _ => conventions != self.conventions,
        };
        let score =
            |(page, &old): (&&Page, _)| if is_touched(page) { right_successors(page, &conventions) } else { old };
        Self { right: pages.iter().zip(&self.right).map(score).collect(), conventions }
    }

    fn total(&self) -> usize {
        self.right.iter().sum()
    }

    fn beats(&self, other: &Self) -> bool {
        let pages = || self.right.iter().zip(&other.right);
        let (better, worse) = (pages().filter(|(a, b)| a > b).count(), pages().filter(|(a, b)| a < b).count());
        self.total() > other.total() && better >= 2 * worse + LEAST_PAGES.min(self.right.len())
    }
}

/// How many blocks of the page's own order are followed by the same block in the one that is found.
fn right_successors(page: &Page, conventions: &Conventions) -> usize {
    let blocks = page.blocks();
    let mut places: Vec<u32> = blocks.iter().filter_map(|block| block.order()).collect();
    places.sort_unstable();
    places.dedup();
    let found =
        find(page, conventions, &Roles::default().of_page(page)).into_iter().filter_map(|at| blocks[at].order());
    let ranks: Vec<usize> = found.map(|place| places.partition_point(|&other| other < place)).collect();
    ranks.windows(2).filter(|pair| pair[0] + 1 == pair[1]).count()
}

/// The pages with an order, or as many as are enough, chosen by their content.
fn sample<'a>(pages: impl IntoIterator<Item = &'a Page>) -> Vec<&'a Page> {
    let has_order = |page: &&Page| page.blocks().iter().filter(|block| block.order().is_some()).count() > 1;
    let mut pages: Vec<&Page> = pages.into_iter().filter(has_order).collect();
    pages.sort_by_cached_key(|page| fingerprint(page));
    let mut blocks = 0;
    pages.retain(|page| {
        let has_room = blocks < MOST_BLOCKS;
        blocks += page.blocks().iter().filter(|block| !is_rule(block)).count();
        has_room
    });
    pages
}

/// A number that is as good as random, and the same for any order of the blocks.
fn fingerprint(page: &Page) -> u64 {
    let of_block = |block: &Block| {
        let rect = block.rect();
        let content =
            format!("{:?} {:?} {}", [rect.x0(), rect.y0(), rect.x1(), rect.y1()], block.order(), group_of(block));
        xxhash_rust::xxh64::xxh64(content.as_bytes(), 0)
    };
    page.blocks().iter().map(of_block).fold(0, u64::wrapping_add)
}

/// The commonest labels of ordered blocks. Those that take least room are first, so that an aside moves and the text
/// stays where it is.
fn movable_groups<'a>(pages: &[&'a Page]) -> Vec<&'a str> {
    #[derive(Default)]
    struct Extent {
        blocks: usize,
        area: u64,
    }
    let mut extents = BTreeMap::<&str, Extent>::new();
    for block in pages.iter().flat_map(|page| page.blocks()).filter(|it| it.order().is_some() && !is_rule(it)) {
        let extent = extents.entry(group_of(block)).or_default();
        extent.blocks += 1;
        extent.area = extent.area.saturating_add((block.rect().width() * block.rect().height()) as u64);
    }
    let mut groups: Vec<&str> = extents.keys().copied().collect();
    groups.sort_by_key(|group| Reverse(extents[group].blocks));
    groups.truncate(MOST_LABELS);
    groups.sort_by_key(|group| extents[group].area);
    groups
}
