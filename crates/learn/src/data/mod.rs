//! The examples of one concept, laid out for the search.

mod feature;
mod scale;

pub(crate) use feature::{Feature, Index, Relation};
pub(crate) use scale::Scale;

use indubi_logic::{Object, Schema};
use indubi_matching::CompiledExample;
use rayon::prelude::*;
use std::sync::atomic::AtomicBool;

/// A head with a known value. Heads are known by their number, in order of example and objects.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Head<'a> {
    pub example: u32,
    pub args: &'a [Object],
}

pub(crate) struct Data<'a> {
    pub schema: &'a Schema,
    pub examples: Vec<CompiledExample>,
    /// The number of each example's first object, and last the count of all.
    pub offsets: Vec<u32>,
    pub most_objects: usize,
    pub heads: Vec<Head<'a>>,
    /// The hypothesis language, cheapest first.
    pub features: Vec<Feature>,
    /// Whether the matcher ever met its budget.
    pub gave_up: AtomicBool,
    /// The position in `features` of each descriptor of the schema.
    positions: Vec<usize>,
}

impl<'a> Data<'a> {
    /// Without any features yet.
    pub fn new(schema: &'a Schema, examples: Vec<CompiledExample>, heads: Vec<Head<'a>>) -> Self {
        let mut offsets = vec![0];
        examples.iter().for_each(|example| offsets.push(offsets[offsets.len() - 1] + example.objects() as u32));
        let most_objects = examples.iter().map(CompiledExample::objects).max().unwrap_or(0);
        Self {
            most_objects,
            schema,
            examples,
            offsets,
            heads,
            features: Vec::new(),
            gave_up: false.into(),
            positions: Vec::new(),
        }
    }

    /// Adds the descriptors that `wanted` accepts by name to the language, with up to so many levels for numbers.
    pub fn add_features(&mut self, levels: usize, wanted: impl Fn(&str) -> bool) {
        let chosen: Vec<_> = self.schema.iter().enumerate().filter(|(_, it)| wanted(it.name())).collect();
        let built = chosen.into_par_iter().map(|it| Feature::new(it, &self.examples, &self.offsets, levels));
        let built: Vec<Option<Feature>> = built.collect();
        self.features.extend(built.into_iter().flatten());
        self.features.sort_by(|a, b| a.cost.total_cmp(&b.cost).then(a.arity.cmp(&b.arity)));
        self.positions = vec![usize::MAX; self.schema.iter().len()];
        self.features.iter().enumerate().for_each(|(at, feature)| self.positions[feature.descriptor] = at);
    }

    /// The feature of a descriptor that is in the language.
    pub fn feature(&self, descriptor: usize) -> &Feature {
        &self.features[self.positions[descriptor]]
    }

    pub fn example_of(&self, head: u32) -> &CompiledExample {
        &self.examples[self.heads[head as usize].example as usize]
    }

    pub fn all_heads(&self) -> std::ops::Range<u32> {
        0..self.heads.len() as u32
    }
}
