//! Which pages or rows a report shows: an example of all that it counts, and beside those the worst.

use super::verdict::{Case, Verdict};
use crate::least::Least;
use indubi::CLASS;
use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

/// No further page is shown, or searched for the pictures of rules, after so many blocks.
const MOST_BLOCKS: usize = 20_000;
/// How many of its surest pages stand for a class in the overview.
const TYPICAL: usize = 3;

/// Something that a reader may ask to see an example of.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
enum Sight<'a> {
    Cell { concept: &'a str, truth: String, value: String },
    Value { concept: &'a str, value: String },
    Rule(usize),
}

/// The least is the worst.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    mistakes: Reverse<usize>,
    /// That of the least certain decision, whose bits sort as it does.
    certainty: u64,
    lot: u64,
}

/// The least is the surest.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Sureness {
    certainty: Reverse<u64>,
    lot: u64,
}

struct Candidate<'a, T> {
    /// Its place in the input.
    number: usize,
    item: T,
    blocks: usize,
    sights: BTreeSet<Sight<'a>>,
    /// Whether an empty class is a truth shows only at the end. So there is a rank without mistakes of class, too.
    rank: Rank,
    rank_without_class: Rank,
}

type Shared<'a, T> = Rc<Candidate<'a, T>>;

/// The worst case of a sight, and how many cases have it.
struct Exemplar<'a, T> {
    worst: Shared<'a, T>,
    cases: usize,
}

/// What a case would show that no chosen one does. Confused cells go first, the commoner before the rarer.
#[derive(Default, PartialEq, Eq, PartialOrd, Ord)]
struct Gain {
    of_confused_cells: usize,
    values: usize,
    others: usize,
}

/// It holds a bounded number of cases, which does not depend on their order.
pub(super) struct Shortlist<'a, T> {
    room: usize,
    seen: usize,
    worst: Least<Rank, Shared<'a, T>>,
    worst_without_class: Least<Rank, Shared<'a, T>>,
    exemplars: BTreeMap<Sight<'a>, Exemplar<'a, T>>,
    /// By class.
    typical: BTreeMap<String, Least<Sureness, Shared<'a, T>>>,
}

impl<'a, T: Clone> Shortlist<'a, T> {
    pub fn new(room: usize) -> Self {
        let (worst, worst_without_class) = (Least::new(room), Least::new(room));
        Self { room, seen: 0, worst, worst_without_class, exemplars: BTreeMap::new(), typical: BTreeMap::new() }
    }

    pub fn add(&mut self, Case { item, verdicts, blocks, lot }: Case<'a, T>) {
        let class = verdicts.iter().find(|verdict| verdict.concept == CLASS);
        let mistakes = verdicts.iter().filter(|verdict| verdict.is_mistake()).count();
        let certainty = verdicts.iter().map(|verdict| verdict.certainty).fold(1.0, f64::min).to_bits();
        let rank = Rank { mistakes: Reverse(mistakes), certainty, lot };
        let of_class = usize::from(class.is_some_and(Verdict::is_mistake));
        let rank_without_class = Rank { mistakes: Reverse(mistakes - of_class), ..rank };
        let sights = verdicts.iter().flat_map(Sight::all_of).collect();
        let case = Rc::new(Candidate { number: self.seen, item, blocks, sights, rank, rank_without_class });
        self.seen += 1;

        for sight in &case.sights {
            let first = || Exemplar { worst: case.clone(), cases: 0 };
            let exemplar = self.exemplars.entry(sight.clone()).or_insert_with(first);
            exemplar.cases += 1;
            if rank_without_class < exemplar.worst.rank_without_class {
                exemplar.worst = case.clone();
            }
        }
        if let Some(class) = class {
            let typical = self.typical.entry(class.value.clone()).or_insert_with(|| Least::new(TYPICAL));
            typical.add(Sureness { certainty: Reverse(class.certainty.to_bits()), lot }, case.clone());
        }
        self.worst.add(rank, case.clone());
        self.worst_without_class.add(rank_without_class, case);
    }

    /// The cases to show, from the worst on. `has_classes` says whether the input gives classes.
    pub fn choose(mut self, has_classes: bool) -> Vec<T> {
        let rank = |case: &Shared<'a, T>| if has_classes { case.rank } else { case.rank_without_class };
        let worst: Vec<_> = if has_classes { self.worst } else { self.worst_without_class }.into_items().collect();
        let mut typical = Vec::new();
        if !has_classes {
            self.exemplars.retain(|sight, _| !matches!(sight, Sight::Cell { concept: CLASS, .. }));
            typical = in_turns(self.typical.into_values().map(|class| class.into_items().collect()).collect());
        }
        let examples = examples(&self.exemplars, &worst, self.room);
        let mut numbers = BTreeSet::new();
        let by_need = examples.into_iter().chain(in_turns(vec![typical, worst]));
        let distinct = by_need.filter(|case| numbers.insert(case.number)).take(self.room);
        let mut chosen = within_limit(distinct, |case| case.blocks);
        chosen.sort_by_key(rank);
        chosen.iter().map(|case| case.item.clone()).collect()
    }
}

/// The worst case, and then always the one that adds most, until all is shown or the room is full.
fn examples<'a, T>(
    exemplars: &BTreeMap<Sight<'a>, Exemplar<'a, T>>,
    worst: &[Shared<'a, T>],
    room: usize,
) -> Vec<Shared<'a, T>> {
    let mut unseen: BTreeMap<&Sight<'a>, usize> = exemplars.iter().map(|(sight, it)| (sight, it.cases)).collect();
    let pool = exemplars.values().map(|it| &it.worst).chain(worst);
    let pool: BTreeMap<usize, &Shared<'a, T>> = pool.map(|case| (case.number, case)).collect();
    let (mut chosen, mut next) = (Vec::new(), worst.first());
    while let Some(case) = next.filter(|_| chosen.len() < room) {
        case.sights.iter().for_each(|sight| _ = unseen.remove(sight));
        chosen.push(case.clone());
        let best = pool.values().copied().max_by_key(|case| (Gain::of(&case.sights, &unseen), Reverse(case.rank)));
        next = best.filter(|_| !unseen.is_empty());
    }
    chosen
}

impl<'a> Sight<'a> {
    fn all_of(verdict: &Verdict<'a>) -> impl Iterator<Item = Self> {
        let Verdict { concept, truth, value, rules, .. } = verdict;
        let cell = truth.clone().map(|truth| Self::Cell { concept, truth, value: value.clone() });
        let value = Self::Value { concept, value: value.clone() };
        cell.into_iter().chain([value]).chain(rules.iter().copied().map(Self::Rule))
    }
}

impl Gain {
    fn of<'a>(sights: &BTreeSet<Sight<'a>>, unseen: &BTreeMap<&Sight<'a>, usize>) -> Self {
        let mut gain = Self::default();
        for sight in sights {
            match (sight, unseen.get(sight)) {
                (_, None) => {}
                (Sight::Cell { truth, value, .. }, Some(cases)) if truth != value => gain.of_confused_cells += cases,
                (Sight::Value { .. }, _) => gain.values += 1,
                _ => gain.others += 1,
            }
        }
        gain
    }
}

/// The first of each list, then the second of each, and so on.
fn in_turns<T>(lists: Vec<Vec<T>>) -> Vec<T> {
    let mut all: Vec<(usize, T)> = lists.into_iter().flat_map(|list| list.into_iter().enumerate()).collect();
    all.sort_by_key(|(turn, _)| *turn);
    all.into_iter().map(|(_, item)| item).collect()
}

/// The first items, up to the one with which they reach [`MOST_BLOCKS`].
pub(super) fn within_limit<T>(items: impl Iterator<Item = T>, blocks: impl Fn(&T) -> usize) -> Vec<T> {
    let mut total = 0;
    let has_room = |item: &T| {
        let before = total;
        total += blocks(item);
        before < MOST_BLOCKS
    };
    items.take_while(has_room).collect()
}
