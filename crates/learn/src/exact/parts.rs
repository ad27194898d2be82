//! Finds the parts that clauses are made of: literals that hang together by variables other than the head's.
//!
//! Where variables may coincide, a clause covers a head exactly if each of its parts does. So each part is matched
//! once, and a clause is an intersection of bits. Parts are found a literal deeper at a time: all of them while the
//! work allows, and after that those that extend the most promising.

use super::alphabet::{Alphabet, Arguments, Price, Test};
use super::bits;
use super::sample::Sample;
use super::sorts::Sort;
use super::tuning::{MINING, SIZES};
use super::work::Work;
use hashbrown::{HashMap, HashSet};
use indubi_matching::{Condition, Corpus, Substitutions};
use std::rc::Rc;

/// The work of building a row, against that of looking at one.
const WORK_OF_ROW: usize = 6;
/// That of making a literal and filing its cover.
const WORK_OF_LITERAL: usize = 40;

/// A literal, with those before it.
pub(super) struct Body {
    earlier: Option<Rc<Body>>,
    condition: Condition,
    pub price: Price,
    depth: usize,
}

impl Body {
    /// Its variables are the head's, and then its own in order of appearance.
    pub fn conditions(&self) -> Vec<&Condition> {
        let bodies = std::iter::successors(Some(self), |body| body.earlier.as_deref());
        let mut conditions: Vec<&Condition> = bodies.map(|body| &body.condition).collect();
        conditions.reverse();
        conditions
    }
}

/// The cheapest part that is known for each cover.
pub(super) struct Parts {
    pub bodies: Vec<Rc<Body>>,
    words: usize,
    covers: Vec<u64>,
    by_cover: HashMap<Box<[u64]>, usize>,
}

impl Parts {
    #[inline]
    pub fn cover(&self, part: usize) -> &[u64] {
        &self.covers[part * self.words..][..self.words]
    }

    /// Gives whether it is new, or cheaper than the one that it replaces.
    fn offer(&mut self, body: &Rc<Body>, cover: &[u64]) -> bool {
        match self.by_cover.get(cover) {
            Some(&known) if body.price.size < self.bodies[known].price.size => self.bodies[known] = body.clone(),
            None if self.bodies.len() < MINING.most_parts => {
                self.by_cover.insert(cover.into(), self.bodies.len());
                self.bodies.push(body.clone());
                self.covers.extend_from_slice(cover);
            }
            _ => return false,
        }
        true
    }
}

/// A part that may be extended.
struct Waiting {
    body: Rc<Body>,
    negatives: usize,
    promise: f32,
}

/// A part as it is being extended. The empty one has no body.
struct Stem {
    body: Option<Rc<Body>>,
    negatives: usize,
    variables: Vec<Sort>,
    rows: Substitutions,
}

pub(super) struct Miner<'a> {
    corpus: &'a Corpus,
    alphabet: &'a Alphabet<'a>,
    sample: &'a Sample,
    /// No part may reach any of these.
    ceiling: Price,
    pub parts: Parts,
    /// By depth.
    waiting: Vec<Vec<Waiting>>,
    /// The fingerprints of the substitutions that were extended. Many bodies say the same in other words.
    extended: HashSet<u64>,
    /// For each object of the sample's examples, the set of properties that it has.
    properties: Vec<u64>,
    has_news: bool,
}

impl<'a> Miner<'a> {
    pub fn new(corpus: &'a Corpus, alphabet: &'a Alphabet<'a>, sample: &'a Sample, ceiling: Price) -> Self {
        let (bodies, covers, by_cover, extended, properties) = Default::default();
        let parts = Parts { bodies, words: sample.words(), covers, by_cover };
        let waiting = (0..MINING.deepest).map(|_| Vec::new()).collect();
        Self { corpus, alphabet, sample, ceiling, parts, waiting, extended, properties, has_news: false }
    }

    /// Leaves out the parts of this size or more from now on.
    pub fn keep_under(&mut self, size: f32) {
        self.ceiling.size = self.ceiling.size.min(size);
    }

    /// Finds parts of this depth, from 1 on, with up to half of the work that is left. Gives whether any is new.
    pub fn deepen(&mut self, depth: usize, work: &mut Work) -> bool {
        self.has_news = false;
        let (head, root) = (self.alphabet.head().to_vec(), Substitutions::new(self.corpus, self.sample.heads()));
        if depth == 1 {
            let stem = Stem { body: None, negatives: self.sample.negatives(), variables: head, rows: root };
            let head_tests = self.alphabet.head_tests(self.sample);
            for test in self.alphabet.properties.iter().chain(&head_tests).chain(&self.alphabet.relations) {
                self.try_test(&stem, test, work);
            }
            return self.has_news;
        }
        let mut waiting = std::mem::take(&mut self.waiting[depth - 1]);
        if depth == 2 && !waiting.is_empty() {
            self.find_properties(work);
        }
        most_promising_first(&mut waiting);
        let enough = work.done() + work.left() / 2;
        for next in waiting {
            if work.done() >= enough || work.is_stopped() {
                break;
            }
            if let Some(stem) = self.stem(next, &root, work) {
                (head.len()..stem.variables.len()).for_each(|variable| self.try_properties(&stem, variable, work));
                self.alphabet.relations.iter().for_each(|test| self.try_test(&stem, test, work));
            }
        }
        self.has_news
    }

    fn find_properties(&mut self, work: &mut Work) {
        let (corpus, words) = (self.corpus, self.alphabet.properties.len().div_ceil(64));
        let mut examples: Vec<u32> = self.sample.heads().iter().map(|&head| corpus.example_of(head)).collect();
        examples.sort_unstable();
        examples.dedup();
        self.properties = vec![0; words * examples.last().map_or(0, |&last| corpus.objects_of(last).end as usize)];
        for (at, test) in self.alphabet.properties.iter().enumerate().take_while(|_| !work.is_stopped()) {
            let extension = corpus.extension(test.descriptor());
            for object in examples.iter().flat_map(|&example| corpus.objects_of(example)) {
                extension.for_each_about(object, |entry, _| {
                    if test.condition.accepted().accepts(extension.codes()[entry as usize]) {
                        bits::insert(&mut self.properties[words * object as usize..], at);
                    }
                });
            }
        }
    }

    /// `None` if extending it can give nothing new.
    fn stem(&mut self, waiting: Waiting, root: &Substitutions, work: &mut Work) -> Option<Stem> {
        if waiting.body.price.size + 1.0 >= self.ceiling.size
            || waiting.body.price.literals + 1 >= self.ceiling.literals
        {
            return None;
        }
        let most_rows = MINING.rows_a_head * self.sample.heads().len();
        let (mut rows, mut variables) = (None::<Substitutions>, self.alphabet.head().to_vec());
        for condition in waiting.body.conditions() {
            let so_far = rows.as_ref().unwrap_or(root);
            let extended = so_far.extended(self.corpus, condition, most_rows);
            work.add(WORK_OF_ROW * (so_far.rows() + extended.as_ref().map_or(most_rows, Substitutions::rows)));
            rows = Some(extended?);
            self.alphabet.sorts.extend(&mut variables, condition.descriptor(), condition.args());
        }
        let rows = rows?;
        let is_copy = |own: usize| (0..own).any(|it| variables[it] == variables[own] && rows.always_coincide(own, it));
        let has_copy = (self.alphabet.head().len()..variables.len()).any(is_copy);
        let is_new = !has_copy && self.extended.insert(rows.fingerprint());
        is_new.then_some(Stem { body: Some(waiting.body), negatives: waiting.negatives, variables, rows })
    }

    /// Tries a test on each list of variables that links it to the stem.
    fn try_test(&mut self, stem: &Stem, test: &Test, work: &mut Work) {
        let in_head = self.alphabet.head().len();
        let focus = if stem.body.is_some() { in_head } else { 0 };
        let room = (self.ceiling.variables - 1).saturating_sub(stem.variables.len() - in_head);
        let mut cover = vec![0; self.sample.words()];
        for args in self.alphabet.argument_lists(test.descriptor(), &stem.variables, focus, room) {
            if work.is_stopped() {
                return;
            }
            let condition = test.of(&args);
            cover.fill(0);
            let note = |place| bits::insert(&mut cover, self.sample.member(place));
            work.add(WORK_OF_LITERAL + stem.rows.for_each_passing(self.corpus, &condition, note));
            self.add(stem, test, &args, &cover);
        }
    }

    /// Tries all properties of one variable in one pass.
    fn try_properties(&mut self, stem: &Stem, variable: usize, work: &mut Work) {
        let (tests, words) = (&self.alphabet.properties, self.sample.words());
        let is_of_its_sort = |test: &Test| self.alphabet.sorts.of(test.descriptor())[0] == stem.variables[variable];
        let own: Vec<usize> = (0..tests.len()).filter(|&at| is_of_its_sort(&tests[at])).collect();
        if own.is_empty() {
            return;
        }
        let (mut covers, mut found) = (vec![0; tests.len() * words], vec![0_u64; tests.len().div_ceil(64)]);
        for (place, objects) in stem.rows.objects_of(variable) {
            found.fill(0);
            for object in objects {
                let of_object = &self.properties[found.len() * object as usize..];
                found.iter_mut().zip(of_object).for_each(|(found, word)| *found |= word);
            }
            let member = self.sample.member(place);
            bits::members(&found).for_each(|test| bits::insert(&mut covers[test * words..], member));
        }
        work.add(stem.rows.rows() * found.len() + bits::count(&covers) / 2 + own.len() * WORK_OF_LITERAL);
        for at in own {
            self.add(stem, &tests[at], &Arguments::from_slice(&[variable as u8]), &covers[at * words..][..words]);
        }
    }

    /// Files the stem with one more literal: as a part if it leaves out more negatives, and to be extended in turn.
    fn add(&mut self, stem: &Stem, test: &Test, args: &[u8], cover: &[u64]) {
        let (positives, negatives) = cover.split_at(self.sample.split());
        let (positives, negatives) = (bits::count(positives), bits::count(negatives));
        let variables = args.iter().filter(|&&variable| usize::from(variable) >= stem.variables.len()).count();
        let own = Price { size: test.price.size + SIZES.variable * variables as f32, variables, ..test.price };
        let (before, depth) = stem.body.as_ref().map_or_else(Default::default, |body| (body.price, body.depth));
        let (price, depth) = (before + own, depth + test.depth);
        if positives == 0 || price.size >= self.ceiling.size {
            return;
        }
        let body = Rc::new(Body { earlier: stem.body.clone(), condition: test.of(args), price, depth });
        if negatives < stem.negatives {
            self.has_news |= self.parts.offer(&body, cover);
        }
        if price.variables > 0 && negatives > 0 && depth < MINING.deepest {
            let (promise, waiting) = (self.promise(positives, negatives, price), &mut self.waiting[depth]);
            waiting.push(Waiting { body, negatives, promise });
            if waiting.len() >= 2 * MINING.most_waiting {
                most_promising_first(waiting);
            }
        }
    }

    /// FOIL's gain, with the mere number of positives and the fewest variables to tell apart parts that have none.
    fn promise(&self, positives: usize, negatives: usize, price: Price) -> f32 {
        let precision = |positives: usize, negatives: usize| positives as f32 / (positives + negatives) as f32;
        let lift = precision(positives, negatives) / precision(self.sample.positives(), self.sample.negatives());
        positives as f32 * (lift.log2().max(0.0) + 0.1) / price.variables as f32
    }
}

fn most_promising_first(waiting: &mut Vec<Waiting>) {
    waiting.sort_by(|a, b| b.promise.total_cmp(&a.promise));
    waiting.truncate(MINING.most_waiting);
}
