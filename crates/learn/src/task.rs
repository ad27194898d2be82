//! One concept to learn, and what a strategy makes of it.

use crate::clause::PartialClause;
use crate::data::Data;
use crate::request::{Fit, Request};
use crate::search::Limits;
use crate::watch::Watch;
use crate::{Clash, Error, Learner};
use indubi_logic::{Clause, Concept, Descriptor, MAX_VARIABLES, Schema, Value};
use indubi_matching::{Facts, Pattern};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use std::ops::Range;

/// In place of the value of a head that nobody has judged.
pub(crate) const UNJUDGED: u32 = u32::MAX;

pub(crate) struct Task<'a> {
    pub learner: &'a Learner,
    pub watch: &'a Watch,
    pub request: &'a Request,
    /// The concept's position in the schema.
    pub concept: usize,
    /// For each example that it learns from, the one that it is a variant of, or else itself. Any variants come last.
    pub origins: &'a [u32],
    /// Of each original example; none if all count alike.
    pub weights: &'a [f64],
    /// Its features are the strategy's to add.
    pub data: Data<'a>,
    /// The positions in the schema of the descriptors that its clauses may use, itself aside.
    pub language: Vec<usize>,
    /// The values of the heads and of the given clauses, in order.
    pub values: Vec<Value>,
    /// The position of each head's value, or [`UNJUDGED`] once [those](Self::take_in_unjudged) are heads too.
    pub truth: Vec<u32>,
    /// The clauses to start from.
    pub given: Vec<Clause>,
    /// The most clauses that it may have, if the user said.
    pub cap: Option<usize>,
}

/// How many heads were judged, and how many of those have a value.
pub(crate) struct Tally {
    pub right: usize,
    pub judged: usize,
}

pub(crate) struct Outcome {
    pub fit: Fit,
    pub clauses: Vec<Clause>,
    /// Declarations to replace the inferred ones.
    pub descriptors: Vec<Descriptor>,
    pub clashes: Vec<Clash>,
    pub is_capped: bool,
    /// Whether it is a theory without errors, found in place of weights.
    pub is_exact_theory: bool,
}

impl Outcome {
    pub fn new(fit: impl Into<Fit>, clauses: Vec<Clause>) -> Self {
        let (descriptors, clashes) = Default::default();
        Self { fit: fit.into(), clauses, descriptors, clashes, is_capped: false, is_exact_theory: false }
    }

    pub fn of_theory(concept: Concept, clauses: Vec<Clause>) -> Self {
        Self { is_exact_theory: true, ..Self::new(concept, clauses) }
    }

    /// Its clauses, compiled with its densities.
    pub fn patterns(&self, schema: &Schema) -> Result<Vec<Pattern>, Error> {
        let schema: Schema = schema.iter().chain(&self.descriptors).cloned().collect();
        Ok(self.clauses.iter().map(|clause| Pattern::new(&schema, clause)).collect::<Result<_, _>>()?)
    }
}

/// Whether a value is "none of these".
pub(crate) fn is_none(value: &Value) -> bool {
    value.is_none() || *value == Value::Bool(false)
}

impl Task<'_> {
    /// Makes the language the data's features, with up to so many bins for numbers.
    pub fn add_features(&mut self, bins: usize) {
        self.data.add_features(&self.language, bins);
    }

    /// Makes heads of those that are `?` too. The judged ones keep their order. Gives whether there are any.
    pub fn take_in_unjudged(&mut self) -> bool {
        let (mut judged, before) = (self.truth.iter().copied(), self.truth.len());
        let all = self.data.corpus.select_all_heads(self.concept, self.origins.len());
        self.truth = all.iter().map(|value| value.and_then(|_| judged.next()).unwrap_or(UNJUDGED)).collect();
        self.truth.len() > before
    }

    /// Whether any head of the concept is `?`.
    pub fn has_unjudged(&self) -> bool {
        self.examples().iter().flat_map(Facts::heads).any(|it| it.concept == Some(self.concept) && it.value.is_none())
    }

    /// Whether a descriptor is a concept of the examples.
    pub fn has_heads(&self, descriptor: usize) -> bool {
        self.examples().iter().flat_map(Facts::heads).any(|head| head.concept == Some(descriptor))
    }

    pub fn is_judged(&self, head: u32) -> bool {
        self.truth[head as usize] != UNJUDGED
    }

    /// The user's limits on a search, and otherwise these.
    pub fn limits(&self, defaults: Limits) -> Limits {
        let learner = self.learner;
        Limits {
            beam: learner.beam.unwrap_or(defaults.beam),
            offered: learner.offered.unwrap_or(defaults.offered),
            consistent: learner.consistent.unwrap_or(defaults.consistent),
            literals: learner.max_literals.unwrap_or(defaults.literals),
            variables: learner.max_variables.unwrap_or((defaults.variables + self.request.arity).min(MAX_VARIABLES)),
            lookahead: learner.lookahead.unwrap_or(defaults.lookahead),
            // Where neighbours are asked chosen things, the language has better ways to say that there is one.
            bare_links: self.data.asked_of_neighbours.is_none(),
            shares: defaults.shares.at_least(defaults.fewest_drawn / self.data.features.len() as f32),
            ..defaults
        }
    }

    /// A stream of random numbers for each purpose, so that work can be done in any order.
    pub fn random(&self, purpose: u64) -> ChaCha8Rng {
        let mut random = ChaCha8Rng::seed_from_u64(self.learner.seed);
        random.set_stream(purpose);
        random
    }

    pub fn report(&self, fraction: f64, clauses: usize) -> bool {
        self.watch.report(&self.request.name, fraction, clauses)
    }

    /// The examples that it learns from.
    pub fn examples(&self) -> &[Facts] {
        &self.data.corpus.examples()[..self.origins.len()]
    }

    pub fn heads(&self) -> Range<u32> {
        self.data.corpus.heads()
    }

    /// The position of a head's value.
    #[inline]
    pub fn value_of(&self, head: u32) -> usize {
        self.truth[head as usize] as usize
    }

    /// How many heads have each value.
    pub fn counts(&self) -> Vec<usize> {
        let mut counts = vec![0; self.values.len()];
        self.heads().for_each(|head| counts[self.value_of(head)] += 1);
        counts
    }

    pub fn is_boolean(&self) -> bool {
        self.values.contains(&true.into())
    }

    /// Whether its heads are the pairs of objects that lie near each other, of which few are true.
    pub fn is_about_near_pairs(&self) -> bool {
        self.request.arity == 2 && self.data.asked_of_neighbours.is_some()
    }

    pub fn has_variants(&self) -> bool {
        self.heads().next_back().is_some_and(|last| !self.is_original(last))
    }

    /// The example that a head's is a variant of, or else that itself.
    pub fn origin(&self, head: u32) -> u32 {
        self.origins[self.data.corpus.example_of(head) as usize]
    }

    /// How much a head counts by the user's weights.
    #[inline]
    pub fn weight(&self, head: u32) -> f64 {
        if self.weights.is_empty() { 1.0 } else { self.weights[self.origin(head) as usize] }
    }

    pub fn is_original(&self, head: u32) -> bool {
        self.origin(head) == self.data.corpus.example_of(head)
    }

    pub fn position(&self, value: &Value) -> usize {
        self.values.binary_search(value).unwrap_or_default()
    }

    /// With the value at this position in its head.
    pub fn to_clause(&self, clause: &PartialClause, value: usize) -> Result<Clause, Error> {
        Ok(clause.to_clause(&self.data, &self.request.name, &self.values[value])?)
    }

    /// The heads that a clause covers, in order.
    pub fn covered(&self, clause: &Clause) -> Result<Vec<u32>, Error> {
        Ok(self.data.corpus.covered_by(&Pattern::new(self.data.schema, clause)?))
    }

    /// The clause with its counts among the judged heads that it covers. One that a person wrote stays theirs by a pin.
    pub fn counted(&self, clause: Clause, covered: &[u32], is_kept: bool) -> Clause {
        let value = self.position(clause.value());
        let Tally { right, judged } = self.tally(covered, value);
        let clause = clause.with_counts(right as u32, (judged - right) as u32).with_pinned(is_kept);
        if 2 * right < judged { clause.with_base_rate(self.base_rate(value)) } else { clause }
    }

    /// Of some heads that come in order, variants aside.
    pub fn tally(&self, heads: &[u32], value: usize) -> Tally {
        let originals = &heads[..heads.partition_point(|&head| self.is_original(head))];
        Tally {
            right: originals.iter().filter(|&&head| self.value_of(head) == value).count(),
            judged: originals.iter().filter(|&&head| self.is_judged(head)).count(),
        }
    }

    /// The share by weight that has a value among some heads that come in order, variants and unjudged ones aside.
    pub fn precision(&self, heads: &[u32], value: usize) -> f64 {
        let originals = &heads[..heads.partition_point(|&head| self.is_original(head))];
        let (mut right, mut judged) = (0.0, 0.0);
        for &head in originals.iter().filter(|&&head| self.is_judged(head)) {
            judged += self.weight(head);
            right += self.weight(head) * f64::from(self.value_of(head) == value);
        }
        if right > 0.0 { right / judged } else { 0.0 }
    }

    /// The share of the judged heads that have a value, variants aside.
    fn base_rate(&self, value: usize) -> f64 {
        let Tally { right, judged } = self.tally(&self.heads().collect::<Vec<_>>(), value);
        right as f64 / judged as f64
    }

    /// As in "`label(b2) = date` in letter7".
    pub fn describe(&self, head: u32) -> String {
        let (example, value) = (self.data.corpus.facts_of(head), &self.values[self.value_of(head)]);
        let names: Vec<&str> = self.data.corpus.args_of(head).iter().map(|&it| example.object_name(it)).collect();
        let args = if names.is_empty() { String::new() } else { format!("({})", names.join(", ")) };
        format!("`{}{args} = {value}` in {}", &self.request.name, example.name())
    }

    /// The descriptors that some clauses use, with densities estimated from the examples.
    pub fn with_densities(&self, clauses: &[Clause]) -> Vec<Descriptor> {
        let is_used =
            |it: &Descriptor| clauses.iter().flat_map(Clause::body).any(|literal| literal.descriptor() == it.name());
        let used = self.data.schema.iter().enumerate().filter(|(_, descriptor)| is_used(descriptor));
        used.map(|(position, descriptor)| crate::density::estimated(descriptor, position, self.examples())).collect()
    }
}
