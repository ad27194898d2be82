//! The best refinements of one clause: which literals of the seed are tried, and through which relations.

use super::bindings::Bindings;
use super::histogram::Histogram;
use super::values::Entries;
use super::{Mass, Node, Numbers, Objective, Search};
use crate::data::{Feature, Index, Relation};
use crate::rule::{Size, number};
use indubi_matching::raw::{Condition, Test};
use std::borrow::Cow;
use std::sync::atomic::Ordering;

/// The most of the seed's substitutions whose facts suggest literals.
const SEED_ROWS: usize = 64;
/// The most ways in which one descriptor is offered at a step.
const MOST_PATTERNS: usize = 32;

/// Conditions to add to a clause: a test, after the relations that lead to it.
pub(super) struct Offer<M> {
    pub merit: M,
    pub conditions: Vec<Condition>,
}

pub(super) struct Offers<'a, O: Objective> {
    pub search: &'a Search<'a, O>,
    pub node: &'a Node<O::Merit>,
    pub seed: u32,
    /// The entries that were tested.
    pub work: usize,
    pub histogram: Histogram,
    pub table: indubi_discretize::Table,
    /// The relations that were followed to get here.
    path: Vec<Condition>,
    /// That of the clause with the path.
    size: Size,
    best: Vec<Offer<O::Merit>>,
    /// The merit of the best clause that the search has found.
    to_beat: Option<O::Merit>,
    random: u64,
}

impl<'a, O: Objective> Offers<'a, O> {
    /// At most as many as the beam is wide, best first.
    pub fn of(
        search: &'a Search<O>,
        node: &'a Node<O::Merit>,
        seed: u32,
        to_beat: Option<O::Merit>,
        random: u64,
    ) -> Vec<Offer<O::Merit>> {
        let (histogram, table, path, best) = Default::default();
        let mut offers =
            Self { search, node, seed, work: 0, histogram, table, path, size: node.size, best, to_beat, random };
        offers.explore(&node.bindings, 0);
        if node.bindings.objects.is_empty() && search.limits.variables > 0 {
            offers.explore(&node.bindings.with_any_object(search.data), 0);
        }
        search.work.fetch_add(offers.work, Ordering::Relaxed);
        offers.best
    }

    /// Tries the literals that mention a variable from `focus` on.
    fn explore(&mut self, bindings: &Bindings, focus: usize) {
        let (data, limits, bound) = (self.search.data, &self.search.limits, bindings.objects.len());
        // The operator's table has an entry for every substitution.
        let thinned = |variable: usize| match O::NUMBERS {
            Numbers::Operator if self.path.is_empty() => Cow::Borrowed(bindings),
            _ => bindings.thinned(data, variable, if variable + 1 == bound { 1 } else { 2 }),
        };
        let views: Vec<Cow<Bindings>> =
            if bound == 0 { vec![Cow::Borrowed(bindings)] } else { (focus..bound).map(thinned).collect() };
        let masses = |view: &Cow<Bindings>| view.heads.iter().map(|&head| self.search.masses[head as usize]).collect();
        let weighed: Vec<(Vec<Mass>, _)> = views.iter().map(|view| (masses(view), view.rows_of(self.seed))).collect();
        let is_opening = self.node.rule.body.is_empty() && self.search.opening.is_some();
        let (mut offered, mut links, share) = (0, Vec::new(), limits.shares[usize::from(!self.path.is_empty())]);
        for feature in &data.features {
            let is_wanted = !is_opening || (self.search.opening == Some(feature.descriptor) && !self.path.is_empty());
            let mut wants = |this: &mut Self| {
                offered += 1;
                (offered <= limits.offered).then(|| is_wanted && (is_opening || this.draws(share)))
            };
            let Some(relation) = &feature.relation else {
                for variable in
                    (focus..if feature.arity == 0 { 1 } else { bound }).filter(|_| feature.scale.ends.len() > 1)
                {
                    if wants(self) == Some(true) {
                        let (args, view) = (&[variable as u8][..feature.arity], &views[variable - focus]);
                        let (entries, (masses, seed_rows)) =
                            (&*view.keys(data, args.first()), &weighed[variable - focus]);
                        let (heads, is_single, seed_rows) = (&view.heads[..], view.is_single, seed_rows.clone());
                        self.test(feature, args, &Entries { heads, entries, masses, is_single, seed_rows });
                    }
                }
                continue;
            };
            for args in self.patterns(bindings, focus, feature, relation) {
                let Some(is_tested) = wants(self) else { break };
                let mut known = args.iter().map(|&variable| usize::from(variable)).filter(|&variable| variable < bound);
                let rows = match (known.next(), known.next()) {
                    (Some(only), None) => &views[only - focus],
                    _ => bindings,
                };
                if is_tested {
                    self.test_facts(rows, feature, &args, &rows.join(data, feature, relation, &args));
                }
                if args.iter().any(|&variable| usize::from(variable) >= bound) {
                    links.push((rows, feature, relation, args));
                }
            }
        }
        if self.path.len() < limits.lookahead && self.size.literals + 2 <= limits.literals {
            for (rows, feature, relation, args) in links {
                if is_opening || self.draws(limits.shares[2]) {
                    self.follow(rows, feature, relation, &args);
                }
            }
        }
    }

    fn test_facts(&mut self, bindings: &Bindings, feature: &Feature, args: &[u8], pairs: &[(u32, u32)]) {
        let heads: Vec<u32> = pairs.iter().map(|pair| bindings.heads[pair.0 as usize]).collect();
        let entries: Vec<u32> = pairs.iter().map(|pair| pair.1).collect();
        let masses: Vec<Mass> = heads.iter().map(|&head| self.search.masses[head as usize]).collect();
        let seed_rows = heads.partition_point(|&it| it < self.seed)..heads.partition_point(|&it| it <= self.seed);
        let is_single = heads.is_sorted_by(|a, b| a < b);
        self.test(feature, args, &Entries { heads: &heads, entries: &entries, masses: &masses, is_single, seed_rows });
    }

    /// The arguments that the seed's facts of a descriptor have, with objects turned into variables.
    fn patterns(&self, bindings: &Bindings, focus: usize, feature: &Feature, relation: &Relation) -> Vec<Vec<u8>> {
        let (limits, bound) = (&self.search.limits, bindings.objects.len());
        if feature.arity == 0 {
            return vec![Vec::new(); usize::from(focus == 0)];
        }
        let most = if self.path.len() < limits.lookahead.max(1) { limits.variables.max(bound) } else { bound };
        let (mut patterns, mut seen, mut args) = (Vec::new(), Vec::new(), Vec::new());
        for row in bindings.rows_of(self.seed).take(SEED_ROWS) {
            let anchors =
                bindings.objects[focus..].iter().flat_map(|it| relation.indexes.iter().map(|index| (it[row], index)));
            for &fact in anchors.flat_map(|(object, index)| index.of(object)) {
                seen.clear();
                seen.extend(bindings.objects.iter().map(|column| column[row]));
                args.clear();
                args.extend(feature.args(relation, fact).iter().map(|&object| number(&mut seen, object)));
                if seen.len() <= most && patterns.len() < MOST_PATTERNS && !patterns.contains(&args) {
                    patterns.push(args.clone());
                }
            }
        }
        patterns
    }

    /// Looks for tests of the objects that a relation leads to.
    fn follow(&mut self, bindings: &Bindings, feature: &Feature, relation: &Relation, args: &[u8]) {
        let is_functional =
            |(&variable, index): (&u8, &Index)| usize::from(variable) < bindings.objects.len() && index.fan == 1;
        if self.search.limits.lookahead == 1 && !args.iter().zip(&relation.indexes).any(is_functional) {
            return;
        }
        let (pairs, seed_rows) =
            (bindings.join(self.search.data, feature, relation, args), bindings.rows_of(self.seed));
        let of_seed = pairs.iter().filter(|pair| seed_rows.contains(&(pair.0 as usize)));
        let mut codes: Vec<f64> = of_seed.map(|pair| feature.codes[pair.1 as usize]).filter(|&it| it >= 0.0).collect();
        codes.sort_unstable_by(f64::total_cmp);
        codes.dedup();
        let tests = match feature.is_ordered {
            true => vec![Test::range(feature.scale.ends[0].0, f64::INFINITY)],
            false => codes.into_iter().map(|code| Test::range(code, code)).collect(),
        };
        for test in tests {
            let kept = pairs.iter().filter(|pair| test.accepts(feature.codes[pair.1 as usize])).copied().collect();
            let reached = bindings.extended(feature, relation, args, kept);
            let before = self.size;
            self.size = self.size_with(feature, args);
            if self.is_hopeful(reached.mass(self.search.masses)) {
                self.path.push(feature.condition(args, test));
                self.explore(&reached, bindings.objects.len());
                self.path.pop();
            }
            self.size = before;
        }
    }

    /// Whether a perfect test of this mass would be among the best.
    fn is_hopeful(&self, mass: Mass) -> bool {
        let size = Size { literals: self.size.literals + 1, ..self.size };
        let merit = self.search.objective.merit(Mass { negative: 0.0, ..mass }, size);
        mass.positive >= self.search.limits.positive
            && self.to_beat.is_none_or(|best| merit > best)
            && self.is_among_best(merit)
    }

    /// Whether a literal is in the random share that is offered. SplitMix64, as a draw must cost next to nothing.
    fn draws(&mut self, share: f32) -> bool {
        self.random = self.random.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.random ^ (self.random >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        ((mixed >> 40) as f32) < share * (1 << 24) as f32
    }

    /// The size of the clause with one more literal, or with a second end to one that is there.
    pub fn size_with(&self, feature: &Feature, args: &[u8]) -> Size {
        match self.node.rule.narrowed(self.search.data, feature.descriptor, args) {
            Some(_) => Size { cost: self.size.cost + feature.cost / 2.0, ..self.size },
            None => Size { literals: self.size.literals + 1, cost: self.size.cost + feature.cost },
        }
    }

    /// Whether the clause with a literal of these arguments would need yet another, to mention a variable of its head.
    pub fn leaves_idle(&self, args: &[u8]) -> bool {
        let conditions = || self.node.rule.body.iter().chain(&self.path);
        let is_idle = |variable: &u8| !args.contains(variable) && conditions().all(|it| !it.args.contains(variable));
        self.node.rule.head.iter().any(is_idle)
    }

    fn is_among_best(&self, merit: O::Merit) -> bool {
        self.best.get(self.search.limits.beam - 1).is_none_or(|last| merit > last.merit)
    }

    /// Keeps a test if it is among the best. It must leave out a negative, or else bring in a variable.
    #[inline]
    pub fn offer(&mut self, merit: O::Merit, mass: Mass, condition: impl FnOnce() -> Condition) {
        if !self.is_among_best(merit) || mass.positive < self.search.limits.positive {
            return;
        }
        let (condition, known) = (condition(), self.node.bindings.objects.len());
        let is_link = self.path.is_empty() && condition.args.iter().any(|&variable| usize::from(variable) >= known);
        if is_link || mass.negative < self.node.mass.negative * 0.999_99 {
            let conditions = self.path.iter().cloned().chain([condition]).collect();
            self.best.truncate(self.search.limits.beam - 1);
            self.best.insert(self.best.partition_point(|offer| offer.merit >= merit), Offer { merit, conditions });
        }
    }
}
