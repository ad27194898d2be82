//! Puts parts together into clauses that cover no negative, and clauses into the smallest theory that it can find.

use super::alphabet::Price;
use super::belief::Excess;
use super::bits;
use super::cover::{Set, cheapest};
use super::parts::Parts;
use super::sample::Sample;
use super::tuning::{COMPOSING, SIZES};
use super::work::Work;
use hashbrown::HashSet;
use std::cmp::Ordering;

/// A greedy cover may have this many times the clauses of what it can be shortened to.
const GREEDY_SLACK: f32 = 1.5;
/// And on the sample it may be this many times as hard to believe, as its clauses explain fewer heads there.
const EXCESS_SLACK: f32 = 3.0;
/// The work of scoring and ranking a step.
const WORK_OF_STEP: usize = 6;
/// So many of the best steps are looked at for each place in the beam.
const REPEATS: usize = 4;

/// A clause, as a set of parts.
#[derive(Clone)]
pub(super) struct Conjunction {
    pub parts: Vec<usize>,
    pub price: Price,
    cover: Vec<u64>,
}

impl Conjunction {
    fn size(&self) -> f32 {
        SIZES.clause + self.price.size
    }
}

pub(super) struct Composer<'a, 'w> {
    pub parts: &'a Parts,
    pub sample: &'a Sample,
    /// No clause may reach its literals or its variables.
    pub ceiling: Price,
    pub most_clauses: usize,
    /// Whether a theory is [believed](super::belief) with more clauses that explain little.
    pub is_lenient: bool,
    /// About how many steps are tried on short clauses, if that is more than the least beam gives.
    pub breadth: usize,
    pub work: &'a mut Work<'w>,
}

/// A clause of the beam with one more part, before it is built.
struct Step {
    from: usize,
    part: usize,
    positives: usize,
    price: Price,
    merit: f32,
}

#[derive(Clone, Copy, PartialEq)]
enum Errors {
    Forbidden,
    Allowed,
}

impl Composer<'_, '_> {
    /// Clauses that may err, each of which explains more bits than it takes.
    pub fn near_misses(&mut self) -> Vec<Conjunction> {
        let (mut clauses, mut wanted) = (Vec::new(), bits::with_first(self.sample.positives()));
        while clauses.len() < COMPOSING.near_misses && !bits::is_empty(&wanted) {
            let seeds: Vec<usize> =
                bits::members(&wanted).step_by(bits::count(&wanted).div_ceil(COMPOSING.seeds)).collect();
            let found: Vec<Conjunction> =
                seeds.into_iter().filter_map(|it| self.search(it, &wanted, Errors::Allowed).pop()).collect();
            let merit = |it: &Conjunction| self.merit(&wanted, it);
            let best = found.into_iter().max_by(|a, b| merit(a).total_cmp(&merit(b)));
            let Some(best) = best.filter(|it| merit(it) > (1.0 - COMPOSING.price_of_bit) * it.price.bits) else {
                break;
            };
            wanted = bits::without(&wanted, &best.cover);
            clauses.push(best);
        }
        clauses
    }

    /// Clauses that make no error on the sample.
    pub fn theory(&mut self) -> Option<Vec<Conjunction>> {
        let mut pool = self.greedy_pool()?;
        let mut best = self.cheapest_of(&pool, f32::INFINITY)?;
        for _ in 0..COMPOSING.rounds {
            self.add_replacements(&best, &mut pool);
            match self.cheapest_of(&pool, best.iter().map(Conjunction::size).sum()) {
                Some(smaller) => best = smaller,
                None => break,
            }
        }
        (best.len() <= self.most_clauses).then_some(best)
    }

    /// The consistent clauses that were met in covering the positives greedily. `None` if that shows noise.
    fn greedy_pool(&mut self) -> Option<Vec<Conjunction>> {
        let sample = self.sample;
        let (mut pool, mut wanted) = (Vec::new(), bits::with_first(sample.positives()));
        if !(0..sample.positives()).all(|positive| self.is_separable(positive)) {
            return None;
        }
        let mut excess = Excess::new(sample.positives(), sample.negatives(), self.is_lenient);
        for _ in 0..(GREEDY_SLACK * self.most_clauses as f32).ceil() as usize {
            let (start, mut unseeded) = (pool.len(), wanted.clone());
            let stride = bits::count(&wanted).div_ceil(COMPOSING.seeds);
            for seed in bits::members(&wanted).step_by(stride) {
                if bits::contains(&unseeded, seed) {
                    let mut found = self.search(seed, &wanted, Errors::Forbidden);
                    // The beam may follow other positives until it has no room left to tell the seed apart.
                    found.extend(found.is_empty().then(|| self.cheapest_for_seed(seed)).flatten());
                    unseeded = bits::without(&unseeded, &found.last()?.cover);
                    pool.extend(found);
                }
            }
            let merit = |it: &Conjunction| self.merit(&wanted, it);
            let best = pool[start..].iter().max_by(|a, b| merit(a).total_cmp(&merit(b)))?;
            excess.add(best.price.bits, bits::count_common(&best.cover, &wanted) as f32);
            wanted = bits::without(&wanted, &best.cover);
            if excess.share_of_allowed() > EXCESS_SLACK || self.work.is_stopped() {
                return None;
            } else if bits::is_empty(&wanted) {
                return Some(pool);
            }
        }
        None
    }

    /// Whether all the parts that cover a positive leave out every negative between them.
    fn is_separable(&mut self, positive: usize) -> bool {
        let mut negatives = bits::with_first(self.sample.negatives());
        for cover in (0..self.parts.bodies.len()).map(|part| self.parts.cover(part)) {
            self.work.add(1);
            if bits::contains(cover, positive) {
                negatives.iter_mut().zip(&cover[self.sample.split()..]).for_each(|(left, word)| *left &= word);
                if bits::is_empty(&negatives) {
                    return true;
                }
            }
        }
        false
    }

    /// FOIL's gain in bits, less a price for the clause's own.
    fn merit(&self, wanted: &[u64], clause: &Conjunction) -> f32 {
        let (positives, negatives) =
            (bits::count_common(&clause.cover, wanted), bits::count(&clause.cover[self.sample.split()..]));
        self.merit_by(self.surprise(bits::count(wanted), self.sample.negatives()), positives, negatives, clause.price)
    }

    #[inline]
    fn merit_by(&self, prior: f32, positives: usize, negatives: usize, price: Price) -> f32 {
        let gain = prior - if negatives == 0 { 0.0 } else { self.surprise(positives, negatives) };
        self.sample.weight() * positives as f32 * gain - COMPOSING.price_of_bit * price.bits
    }

    fn surprise(&self, positives: usize, negatives: usize) -> f32 {
        ((positives + negatives) as f32 / positives as f32).log2()
    }

    fn fits(&self, price: Price) -> bool {
        price.literals < self.ceiling.literals && price.variables < self.ceiling.variables
    }

    /// Clauses that cover a seed, each better on the wanted positives than the one before.
    fn search(&mut self, seed: usize, wanted: &[u64], errors: Errors) -> Vec<Conjunction> {
        let (parts, split) = (self.parts, self.sample.split());
        let prior = self.surprise(bits::count(wanted), self.sample.negatives());
        let mut offered: Vec<usize> =
            (0..parts.bodies.len()).filter(|&it| bits::contains(parts.cover(it), seed)).collect();
        let (mut beam, mut found) = (vec![self.conjunction(Vec::new())], Vec::new());
        let mut to_beat = f32::NEG_INFINITY;
        // Near misses take little time, and are all that a search which was stopped has to show.
        while !beam.is_empty() && (errors == Errors::Allowed || !self.work.is_stopped()) {
            let (mut steps, mut is_useful) = (Vec::new(), vec![false; offered.len()]);
            for (from, clause) in beam.iter().enumerate() {
                let (own, admitted) = (bits::common(&clause.cover, wanted), &clause.cover[split..]);
                let before = bits::count(admitted);
                self.work.add(offered.len() * clause.cover.len());
                for (&part, is_useful) in offered.iter().zip(&mut is_useful) {
                    let (cover, price) = (parts.cover(part), clause.price + parts.bodies[part].price);
                    let positives = bits::count_common(&own, cover);
                    if !self.fits(price) || self.merit_by(prior, positives, 0, price) <= to_beat {
                        continue;
                    }
                    let negatives = bits::count_common(admitted, &cover[split..]);
                    let merit = self.merit_by(prior, positives, negatives, price);
                    *is_useful |= negatives < before;
                    if merit > to_beat && (negatives == 0 || errors == Errors::Allowed) {
                        to_beat = merit;
                        found.push(self.conjunction([&clause.parts[..], &[part]].concat()));
                    }
                    if 0 < negatives && negatives < before {
                        steps.push(Step { from, part, positives, price, merit });
                    }
                }
            }
            // A part that helps no clause of the beam cannot help one that has more parts.
            offered = offered.into_iter().zip(is_useful).filter_map(|(part, keep)| keep.then_some(part)).collect();
            steps.retain(|it| self.merit_by(prior, it.positives, 0, it.price) > to_beat);
            beam = self.next_beam(&beam, steps, offered.len());
        }
        // The early ones were only the best of the first few parts.
        found.split_off(found.len().saturating_sub(COMPOSING.beam))
    }

    /// The best steps, and as many of the shortest: two parts may tell the signs apart though neither gains alone.
    /// The fewer parts are offered, the more go on, so short clauses are searched whole.
    fn next_beam(&mut self, beam: &[Conjunction], mut steps: Vec<Step>, offered: usize) -> Vec<Conjunction> {
        let breadth = if beam.iter().all(|it| it.parts.len() < COMPOSING.thorough_parts) { self.breadth } else { 0 };
        let width = COMPOSING.beam.max(breadth / offered.max(1));
        let (mut next, mut covers) = (Vec::new(), HashSet::new());
        self.work.add(WORK_OF_STEP * steps.len());
        let best_first = |a: &Step, b: &Step| b.merit.total_cmp(&a.merit);
        let shortest_first = |a: &Step, b: &Step| a.price.size.total_cmp(&b.price.size).then(best_first(a, b));
        for order in [&best_first as &dyn Fn(&Step, &Step) -> Ordering, &shortest_first] {
            // Many steps give the same clause in another order.
            let looked_at = (REPEATS * width).min(steps.len());
            if looked_at < steps.len() {
                steps.select_nth_unstable_by(looked_at, order);
            }
            steps[..looked_at].sort_by(order);
            let clauses =
                steps[..looked_at].iter().map(|it| self.conjunction([&beam[it.from].parts[..], &[it.part]].concat()));
            next.extend(clauses.filter(|clause| covers.insert(clause.cover.clone())).take(width));
        }
        next
    }

    fn conjunction(&self, parts: Vec<usize>) -> Conjunction {
        let price = parts.iter().fold(Price::default(), |price, &part| price + self.parts.bodies[part].price);
        let cover =
            parts.iter().fold(self.sample.everything(), |all, &part| bits::common(&all, self.parts.cover(part)));
        Conjunction { parts, price, cover }
    }

    fn cheapest_of(&mut self, pool: &[Conjunction], to_beat: f32) -> Option<Vec<Conjunction>> {
        let set = |it: &Conjunction| Set { members: it.cover[..self.sample.split()].to_vec(), cost: it.size() };
        let (sets, positives) = (pool.iter().map(set).collect::<Vec<_>>(), bits::with_first(self.sample.positives()));
        let choice = cheapest(&sets, &positives, to_beat, COMPOSING.work_for_cover);
        self.work.add(choice.work);
        Some(choice.sets?.into_iter().map(|at| pool[at].clone()).collect())
    }

    /// Adds to the pool any cheaper clause that would do the work of one clause of a theory, or of two.
    fn add_replacements(&mut self, theory: &[Conjunction], pool: &mut Vec<Conjunction>) {
        for first in 0..theory.len() {
            for second in (first..theory.len()).take_while(|_| !self.work.is_stopped()).collect::<Vec<_>>() {
                let others = (0..theory.len()).filter(|&at| at != first && at != second);
                let all = bits::with_first(self.sample.positives());
                let wanted = others.fold(all, |left, at| bits::without(&left, &theory[at].cover));
                let to_beat = theory[first].price.size + if second == first { 0.0 } else { theory[second].size() };
                pool.extend(self.cheapest_covering(&wanted, to_beat));
            }
        }
    }

    fn cheapest_for_seed(&mut self, seed: usize) -> Option<Conjunction> {
        let mut only = vec![0; self.sample.split()];
        bits::insert(&mut only, seed);
        self.cheapest_covering(&only, f32::INFINITY)
    }

    /// The cheapest consistent clause that covers all of some positives.
    fn cheapest_covering(&mut self, wanted: &[u64], to_beat: f32) -> Option<Conjunction> {
        let (parts, negatives) = (self.parts, bits::with_first(self.sample.negatives()));
        let offered: Vec<usize> =
            (0..parts.bodies.len()).filter(|&it| bits::is_subset(wanted, parts.cover(it))).collect();
        let set = |&part: &usize| Set {
            members: bits::without(&negatives, &parts.cover(part)[self.sample.split()..]),
            cost: parts.bodies[part].price.size,
        };
        let choice =
            cheapest(&offered.iter().map(set).collect::<Vec<_>>(), &negatives, to_beat, COMPOSING.work_for_clause);
        self.work.add(parts.bodies.len() + choice.work);
        let clause = self.conjunction(choice.sets?.into_iter().map(|at| offered[at]).collect());
        self.fits(clause.price).then_some(clause)
    }
}
