//! The tests that literals can make, and the variables that they can be given.

use super::sample::Sample;
use super::sorts::{Sort, Sorts};
use super::tuning::{BELIEF, LITERALS, SIZES};
use crate::data::{End, Feature};
use crate::task::Task;
use indubi_facts::CodeSet;
use indubi_facts::code::{FALSE, TRUE};
use indubi_logic::DomainKind;
use indubi_matching::Condition;
use smallvec::SmallVec;
use std::collections::BTreeSet;
use std::ops::Add;

pub(super) type Arguments = SmallVec<[u8; 8]>;

/// What some literals cost.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Price {
    /// To a reader: see [`SIZES`].
    pub size: f32,
    /// To write down, among all that the language could say in their place.
    pub bits: f32,
    pub literals: usize,
    /// Those that are not the head's.
    pub variables: usize,
}

impl Add for Price {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            size: self.size + other.size,
            bits: self.bits + other.bits,
            literals: self.literals + other.literals,
            variables: self.variables + other.variables,
        }
    }
}

/// A literal without its variables.
#[derive(Clone)]
pub(super) struct Test {
    /// Of the first variables in turn.
    pub condition: Condition,
    pub price: Price,
    /// How much deeper it takes a part. Negations and bounds hold of so many objects that they come a level late.
    pub depth: usize,
}

impl Test {
    pub fn descriptor(&self) -> usize {
        self.condition.descriptor()
    }

    pub fn of(&self, args: &[u8]) -> Condition {
        self.condition.with_args(args.iter().copied())
    }
}

pub(super) struct Alphabet<'a> {
    task: &'a Task<'a>,
    pub sorts: Sorts,
    /// The tests of one object.
    pub properties: Vec<Test>,
    pub relations: Vec<Test>,
    /// Those that every object of a sort passes, by which a clause can mention a variable that it does not care about.
    pub tautologies: Vec<Test>,
}

impl<'a> Alphabet<'a> {
    pub fn new(task: &'a Task<'a>) -> Self {
        let (properties, relations, tautologies) = Default::default();
        let mut alphabet = Self { task, sorts: Sorts::new(task), properties, relations, tautologies };
        for feature in alphabet.features() {
            for test in alphabet.tests_of(feature) {
                match feature.arity {
                    1 if alphabet.is_tautology(feature, &test) => alphabet.tautologies.push(test),
                    1 => alphabet.properties.push(test),
                    _ => alphabet.relations.push(test),
                }
            }
        }
        alphabet
    }

    /// The sorts of the head's variables.
    pub fn head(&self) -> &[Sort] {
        self.sorts.of(self.task.concept)
    }

    /// Whether some number has many values, and is no mere count or step.
    pub fn has_measurements(&self) -> bool {
        let is_count = |feature: &Feature| {
            let span = feature.bins.greatest(feature.bins.absent() - 1) - feature.bins.least(0);
            feature.kind == DomainKind::Integer && span <= LITERALS.span_of_counts
        };
        self.features().any(|feature| has_many_values(feature) && !is_count(feature))
    }

    /// Whether it has relations and no measurements, as puzzles and games do. Their examples are seldom wrong, and
    /// often chosen one by one to show a concept.
    pub fn is_of_structures(&self) -> bool {
        !self.relations.is_empty() && !self.has_measurements()
    }

    /// How many clauses a theory may have however few its heads are.
    pub fn fewest_clauses(&self) -> usize {
        if self.relations.is_empty() { 0 } else { BELIEF.fewest_clauses }
    }

    /// About how many bits it takes to write down literals of this size.
    pub fn bits_of_size(&self, size: f32) -> f32 {
        size * (((self.task.data.features.len() + 1) as f32).log2() + BELIEF.bits_of_value)
    }

    /// The further tests of the head's own objects. There are few of those objects, so more can be tried on them.
    pub fn head_tests(&self, sample: &Sample) -> Vec<Test> {
        let mut tests = Vec::new();
        for feature in
            self.features().filter(|it| it.is_column && self.head().contains(&self.sorts.of(it.descriptor)[0]))
        {
            if has_many_values(feature) {
                tests.extend(self.bounds_between_signs(feature, sample));
            } else if !feature.is_ordered && feature.kind != DomainKind::Boolean {
                tests.extend(self.sets_of_symbols(feature));
            }
        }
        tests
    }

    /// Each way to give a descriptor known variables of the right sorts and up to `room` new ones, where at least one
    /// is known and not before `focus`.
    pub fn argument_lists(&self, descriptor: usize, known: &[Sort], focus: usize, room: usize) -> Vec<Arguments> {
        let new_in = |args: &Arguments| args.iter().filter(|&&it| usize::from(it) >= known.len()).count();
        let mut lists = vec![Arguments::new()];
        for sort in self.sorts.of(descriptor) {
            let longer = |args: &Arguments| {
                let new = (new_in(args) < room).then(|| known.len() + new_in(args));
                let variables = (0..known.len()).filter(|&variable| known[variable] == *sort).chain(new);
                variables.map(|variable| args.iter().copied().chain([variable as u8]).collect()).collect::<Vec<_>>()
            };
            lists = lists.iter().flat_map(longer).collect();
            if lists.len() > LITERALS.most_argument_lists {
                // Those that use a known variable twice say least.
                lists.sort_by_key(|args| args.len() - args.iter().collect::<BTreeSet<_>>().len());
                lists.truncate(LITERALS.most_argument_lists);
            }
        }
        lists.retain(|args| args.iter().any(|&variable| (focus..known.len()).contains(&variable.into())));
        lists
    }

    /// The test that a yes-or-no descriptor is true.
    pub fn affirming(&self, descriptor: usize) -> Test {
        self.test(descriptor, CodeSet::range(TRUE, TRUE), 0.0, 1)
    }

    fn features(&self) -> impl Iterator<Item = &'a Feature> + use<'a> {
        self.task.data.features.iter().filter(|feature| feature.arity > 0 && feature.is_certain())
    }

    /// One of so many that are alike, and larger by `extra` than a plain literal.
    fn test(&self, descriptor: usize, accepted: CodeSet, extra: f32, alike: usize) -> Test {
        let (data, arity) = (&self.task.data, self.sorts.of(descriptor).len());
        let args: Vec<u8> = (0..arity as u8).collect();
        // It takes about a bit to name a variable.
        let bits = ((data.features.len() + 1) as f32 * alike as f32).log2() + arity as f32;
        Test {
            condition: Condition::new(data.schema, descriptor, &args, accepted),
            price: Price { size: 1.0 + extra, bits, literals: 1, variables: 0 },
            depth: if extra > 0.0 { 2 } else { 1 },
        }
    }

    fn tests_of(&self, feature: &Feature) -> Vec<Test> {
        let codes = seen_codes(feature);
        let exactly = |code: f64, extra, alike| self.test(feature.descriptor, CodeSet::range(code, code), extra, alike);
        if feature.kind == DomainKind::Boolean {
            // A concept that was learned before is false wherever nothing derives it, of objects of any sort.
            let is_stated = self.task.request.uses.is_none() || !self.task.has_heads(feature.descriptor);
            let truths = codes.into_iter().filter(|&code| code != FALSE || is_stated);
            return truths.map(|code| exactly(code, if code == FALSE { SIZES.negation } else { 0.0 }, 1)).collect();
        }
        if has_many_values(feature) || codes.len() > LITERALS.most_symbols {
            return Vec::new();
        }
        let mut tests: Vec<Test> = codes.iter().map(|&code| exactly(code, 0.0, codes.len())).collect();
        if feature.is_ordered {
            for &code in codes.iter().take(codes.len() - 1).skip(1) {
                tests.extend([End::Lower, End::Upper].map(|end| self.bound(feature, end, code, 2 * codes.len())));
            }
        }
        tests
    }

    fn bound(&self, feature: &Feature, end: End, code: f64, alike: usize) -> Test {
        self.test(
            feature.descriptor,
            end.moved(&CodeSet::range(f64::NEG_INFINITY, f64::INFINITY), code),
            SIZES.bound,
            alike,
        )
    }

    /// A bound at each value of a positive that has a negative's next to it. Any other could move there without loss.
    fn bounds_between_signs(&self, feature: &Feature, sample: &Sample) -> Vec<Test> {
        let (corpus, sort) = (&*self.task.data.corpus, self.sorts.of(feature.descriptor)[0]);
        let codes = corpus.extension(feature.descriptor).codes();
        let mut signed = Vec::new();
        for (place, &head) in sample.heads().iter().enumerate() {
            let first = corpus.objects_of(corpus.example_of(head)).start;
            let objects = corpus.args_of(head).iter().zip(self.head()).filter(|(_, own)| **own == sort);
            let values = objects.map(|(object, _)| codes[(first + object.index()) as usize]);
            signed.extend(values.filter(|code| !code.is_nan()).map(|code| (code, place < sample.positives())));
        }
        signed.sort_by(|a, b| a.0.total_cmp(&b.0));
        let runs: Vec<&[(f64, bool)]> = signed.chunk_by(|a, b| a.0 == b.0).collect();
        let has = |run: &[(f64, bool)], sign: bool| run.iter().any(|&(_, own)| own == sign);
        let mut tests = Vec::new();
        for pair in runs.windows(2) {
            for (end, inside, outside) in [(End::Upper, pair[0], pair[1]), (End::Lower, pair[1], pair[0])] {
                if has(inside, true) && has(outside, false) {
                    tests.push(self.bound(feature, end, inside[0].0, 2 * runs.len()));
                }
            }
        }
        tests
    }

    /// Each set of several symbols if they are few, and else all but each one.
    fn sets_of_symbols(&self, feature: &Feature) -> Vec<Test> {
        let codes = seen_codes(feature);
        let of = |is_in: &dyn Fn(usize) -> bool| {
            let members: Vec<f64> = (0..codes.len()).filter(|&at| is_in(at)).map(|at| codes[at]).collect();
            let named = members.len().min(codes.len() - members.len()).max(1);
            let (extra, alike) =
                (SIZES.symbol * (members.len() as f32 - 1.0), codes.len().pow(named as u32).min(1 << 10));
            (1 < members.len()).then(|| self.test(feature.descriptor, CodeSet::among(&members), extra, alike))
        };
        match codes.len() {
            count if count <= LITERALS.symbols_in_sets => {
                (1..(1_usize << count) - 1).filter_map(|set| of(&|at| set >> at & 1 == 1)).collect()
            }
            count if count <= LITERALS.most_symbols => (0..count).filter_map(|left| of(&|at| at != left)).collect(),
            _ => Vec::new(),
        }
    }

    fn is_tautology(&self, feature: &Feature, test: &Test) -> bool {
        let codes = self.task.data.corpus.extension(feature.descriptor).codes();
        let passing = codes.iter().filter(|&&code| test.condition.accepted().accepts(code)).count();
        feature.is_function && passing == self.sorts.size(self.sorts.of(feature.descriptor)[0])
    }
}

fn has_many_values(feature: &Feature) -> bool {
    feature.is_ordered && !(feature.bins.is_exact() && feature.bins.absent() <= LITERALS.few_numbers)
}

/// The least code of each bin that has an entry, in order.
fn seen_codes(feature: &Feature) -> Vec<f64> {
    let mut is_seen = vec![false; usize::from(feature.bins.absent()) + 1];
    feature.bins_at(End::Lower).iter().for_each(|&bin| is_seen[usize::from(bin)] = true);
    (0..feature.bins.absent()).filter(|&bin| is_seen[usize::from(bin)]).map(|bin| feature.bins.least(bin)).collect()
}
