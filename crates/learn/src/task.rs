//! One concept to learn, and what a strategy makes of it.

use crate::data::{Data, Head};
use crate::request::{Fit, Request};
use crate::search::Limits;
use crate::watch::Watch;
use crate::{Clash, Error, Learner};
use indubi_logic::{Clause, Descriptor, Example, Schema, Value};
use indubi_matching::{CompiledExample, Matcher, Pattern};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use std::sync::atomic::Ordering;

pub(crate) struct Task<'a> {
    pub learner: &'a Learner,
    pub watch: &'a Watch,
    pub request: &'a Request,
    /// In the order of the data's. Any variants come last.
    pub examples: &'a [&'a Example],
    /// For each example, the one that it is a variant of, or else itself.
    pub origins: &'a [u32],
    /// Its features are the strategy's to add.
    pub data: Data<'a>,
    /// The descriptors that its clauses may use, itself aside.
    pub language: Vec<&'a Descriptor>,
    /// The values of the heads and of the given clauses, in order.
    pub values: Vec<Value>,
    /// The position of each head's value.
    pub truth: Vec<u32>,
    /// The clauses to start from.
    pub given: Vec<Clause>,
    /// The most clauses that it may have, if the user said.
    pub cap: Option<usize>,
}

pub(crate) struct Outcome {
    pub fit: Fit,
    pub clauses: Vec<Clause>,
    /// Declarations to replace the inferred ones.
    pub descriptors: Vec<Descriptor>,
    pub clashes: Vec<Clash>,
    pub is_capped: bool,
}

impl Outcome {
    pub fn new(fit: impl Into<Fit>, clauses: Vec<Clause>) -> Self {
        Self { fit: fit.into(), clauses, descriptors: Vec::new(), clashes: Vec::new(), is_capped: false }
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

/// The judged heads of a concept with their values, in an order that the input's does not show in.
pub(crate) fn judged<'a>(concept: &str, examples: &[&'a Example]) -> Vec<(Head<'a>, &'a Value)> {
    let mut judged = Vec::new();
    for (example, heads) in (0..).zip(examples.iter().map(|example| example.heads())) {
        let (start, own) = (judged.len(), heads.iter().filter(|head| &**head.descriptor() == concept));
        judged.extend(own.filter_map(|head| Some((Head { example, args: head.args() }, head.value()?))));
        judged[start..].sort_unstable_by_key(|(head, value)| (head.args, *value));
    }
    judged
}

impl Task<'_> {
    /// Makes the language the data's features, with up to so many levels for numbers.
    pub fn add_features(&mut self, levels: usize) {
        let names: hashbrown::HashSet<&str> = self.language.iter().map(|it| &**it.name()).collect();
        self.data.add_features(levels, |name| names.contains(name));
    }

    /// The user's limits on a search, and otherwise these.
    pub fn limits(&self, defaults: Limits) -> Limits {
        let learner = self.learner;
        Limits {
            beam: learner.beam.unwrap_or(defaults.beam),
            offered: learner.offered.unwrap_or(defaults.offered),
            consistent: learner.consistent.unwrap_or(defaults.consistent),
            literals: learner.max_literals.unwrap_or(defaults.literals),
            variables: learner.max_variables.unwrap_or((defaults.variables + self.request.arity).min(64)),
            lookahead: learner.lookahead.unwrap_or(defaults.lookahead),
            shares: defaults.shares.map(|share| share.max(defaults.fewest_drawn / self.data.features.len() as f32)),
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

    pub fn has_variants(&self) -> bool {
        self.data.all_heads().last().is_some_and(|last| !self.is_original(last))
    }

    pub fn is_original(&self, head: u32) -> bool {
        let example = self.data.heads[head as usize].example;
        self.origins[example as usize] == example
    }

    pub fn position(&self, value: &Value) -> usize {
        self.values.binary_search(value).unwrap_or_default()
    }

    /// The heads that a clause covers, in order.
    pub fn covered(&self, clause: &Clause) -> Result<Vec<u32>, Error> {
        let (pattern, mut matcher) = (Pattern::new(self.data.schema, clause)?, Matcher::default());
        let covers = |&head: &u32| {
            let outcome = matcher.covers(&pattern, self.data.example_of(head), self.data.heads[head as usize].args);
            self.data.gave_up.fetch_or(outcome.is_err(), Ordering::Relaxed);
            outcome == Ok(true)
        };
        Ok(self.data.all_heads().filter(covers).collect())
    }

    /// The clause with its counts among the heads that it covers. One that a person wrote stays theirs by a pin.
    pub fn counted(&self, clause: Clause, covered: &[u32], is_kept: bool) -> Clause {
        let value = self.position(clause.value()) as u32;
        let covered = &covered[..covered.partition_point(|&head| self.is_original(head))];
        let right = covered.iter().filter(|&&head| self.truth[head as usize] == value).count();
        clause.with_counts(right as u32, (covered.len() - right) as u32).with_pinned(is_kept)
    }

    /// As in "`label(b2) = date` in letter7".
    pub fn describe(&self, head: u32) -> String {
        let Head { example, args } = self.data.heads[head as usize];
        let (example, value) = (self.examples[example as usize], &self.values[self.truth[head as usize] as usize]);
        let names: Vec<&str> = args.iter().map(|&object| &**example.object_name(object)).collect();
        let args = if names.is_empty() { String::new() } else { format!("({})", names.join(", ")) };
        format!("`{}{args} = {value}` in {}", &self.request.name, example.name())
    }

    /// The descriptors that some clauses use, with densities estimated from the examples.
    pub fn with_densities(&self, clauses: &[Clause]) -> Vec<Descriptor> {
        let (schema, examples): (&Schema, &[CompiledExample]) = (self.data.schema, &self.data.examples);
        let is_used =
            |it: &Descriptor| clauses.iter().flat_map(Clause::body).any(|literal| literal.descriptor() == it.name());
        let used = schema.iter().enumerate().filter(|(_, descriptor)| is_used(descriptor));
        used.map(|(position, descriptor)| crate::density::estimated(descriptor, position, examples)).collect()
    }
}
