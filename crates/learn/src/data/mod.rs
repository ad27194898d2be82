//! The examples of one concept with its hypothesis language, laid out for the search.

mod bins;
mod feature;

pub(crate) use bins::{Bins, End};
pub(crate) use feature::Feature;

use indubi_facts::CodeSet;
use indubi_logic::Schema;
use indubi_matching::{Condition, Corpus};
use rayon::prelude::*;

pub(crate) struct Data<'a> {
    pub schema: &'a Schema,
    /// With the concept's heads selected.
    pub corpus: &'a mut Corpus,
    /// The hypothesis language, cheapest first.
    pub features: Vec<Feature>,
    /// The position in `features` of each descriptor of the schema.
    positions: Vec<usize>,
}

impl<'a> Data<'a> {
    /// Without any features yet.
    pub fn new(schema: &'a Schema, corpus: &'a mut Corpus) -> Self {
        Self { schema, corpus, features: Vec::new(), positions: vec![usize::MAX; schema.iter().len()] }
    }

    /// Adds some descriptors to the language, with up to so many bins for numbers.
    pub fn add_features(&mut self, descriptors: &[usize], bins: usize) {
        let feature = |&at: &usize| Feature::new(at, &self.schema[at], self.corpus.extension(at), bins);
        let features: Vec<Feature> = descriptors.par_iter().filter_map(feature).collect();
        self.features.extend(features);
        self.features.sort_by(|a, b| a.cost.total_cmp(&b.cost).then(a.arity.cmp(&b.arity)));
        for (position, feature) in self.features.iter().enumerate() {
            self.positions[feature.descriptor] = position;
        }
    }

    /// The feature that a condition of a learned clause tests.
    pub fn feature(&self, condition: &Condition) -> &Feature {
        &self.features[self.positions[condition.descriptor()]]
    }

    pub fn condition(&self, feature: &Feature, args: &[u8], accepted: CodeSet) -> Condition {
        Condition::new(self.schema, feature.descriptor, args, accepted)
    }
}
