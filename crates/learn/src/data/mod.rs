//! The examples of one concept with its hypothesis language, laid out for the search.

mod bins;
mod feature;

pub(crate) use bins::{Bins, End};
pub(crate) use feature::Feature;

use indubi_facts::CodeSet;
use indubi_logic::{Name, Schema};
use indubi_matching::{Condition, Corpus};
use rayon::prelude::*;

pub(crate) struct Data<'a> {
    pub schema: &'a Schema,
    /// With the concept's heads selected.
    pub corpus: &'a mut Corpus,
    /// That of the concept.
    arity: usize,
    /// The hypothesis language, cheapest first.
    pub features: Vec<Feature>,
    /// The position in `features` of each descriptor of the schema.
    positions: Vec<usize>,
    /// What may be asked of an object that is not in the head; `None` for everything.
    pub asked_of_neighbours: Option<&'a [Name]>,
}

impl<'a> Data<'a> {
    /// Without any features yet.
    pub fn new(
        schema: &'a Schema,
        corpus: &'a mut Corpus,
        arity: usize,
        asked_of_neighbours: Option<&'a [Name]>,
    ) -> Self {
        Self {
            schema,
            corpus,
            arity,
            features: Vec::new(),
            positions: vec![usize::MAX; schema.iter().len()],
            asked_of_neighbours,
        }
    }

    /// Adds some descriptors to the language, with up to so many bins for numbers.
    pub fn add_features(&mut self, descriptors: &[usize], bins: usize) {
        let feature = |&at: &usize| Feature::new(at, &self.schema[at], self.corpus.extension(at), bins);
        let features: Vec<Feature> = descriptors.par_iter().filter_map(feature).collect();
        self.features.extend(features);
        self.features.sort_by(|a, b| a.cost.total_cmp(&b.cost).then(a.arity.cmp(&b.arity)));
        for (position, feature) in self.features.iter_mut().enumerate() {
            self.positions[feature.descriptor] = position;
            let name = self.schema[feature.descriptor].name();
            let may_be_of_head = feature.arity == 1 || feature.arity == 2 && self.arity == 2;
            feature.is_for_head_only = may_be_of_head && self.asked_of_neighbours.is_some_and(|it| !it.contains(name));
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
