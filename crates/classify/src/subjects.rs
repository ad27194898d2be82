//! Which tuples a concept is decided for. What an example asks must not change what it is told, so where tuples bear
//! on each other, or on another concept, they do not depend on its heads.

use crate::Error;
use crate::stage::Stage;
use indubi_facts::Facts;
use indubi_logic::{Object, Schema};
use indubi_matching::Tuples;

/// The most tuples for which a concept is decided just because it is read.
const MAX_TUPLES: usize = 1_000_000;

impl Stage {
    /// Just the tuples of the example's heads.
    pub(crate) fn asked(&self, facts: &Facts, schema: &Schema, asked: &mut Tuples) -> Result<(), Error> {
        for (_, head) in self.heads(facts) {
            let arity = schema[self.descriptor].check_arity(head.args.len());
            arity.map_err(|cause| cause.in_example_named(facts.name()))?;
        }
        asked.refill(self.concept.arity(), self.heads(facts).map(|(_, head)| head.args));
        Ok(())
    }

    /// Adds to the tuples that are asked those that their answers depend on, or that another concept reads.
    pub(crate) fn add_unasked(&self, facts: &Facts, is_read: bool, subjects: &mut Tuples) -> Result<(), Error> {
        let is_settled = if subjects.is_empty() { !is_read } else { facts.are_heads_complete() };
        let has_counts = self.is_weighted() && !self.concept.counts().is_empty();
        if is_settled {
            Ok(())
        } else if is_read || (self.reads_itself() && !has_counts) {
            self.all_tuples(facts.name(), facts.objects(), subjects)
        } else {
            if has_counts {
                subjects.extend_objects(self.described_objects(facts));
            }
            Ok(())
        }
    }

    pub(crate) fn all_tuples(&self, example: &str, objects: usize, tuples: &mut Tuples) -> Result<(), Error> {
        let arity = self.concept.arity();
        if objects.checked_pow(arity as u32).is_none_or(|count| count > MAX_TUPLES) {
            return Err(Error::TooManyTuples(self.concept.name().clone(), example.into()));
        }
        tuples.refill_with_all(arity, objects);
        Ok(())
    }

    /// The objects with a fact that some clause tests of its head. These compete for a counted value, and objects of
    /// another sort, such as the page that blocks are part of, do not.
    fn described_objects(&self, facts: &Facts) -> Vec<Object> {
        let mut tested = Vec::new();
        for clause in self.clauses.iter().map(|clause| clause.pattern.query()) {
            for condition in clause.conditions() {
                let of_head = (0..condition.args().len()).filter(|&at| clause.head().contains(&condition.args()[at]));
                tested.extend(of_head.map(|position| (condition.descriptor(), position)));
            }
        }
        tested.sort_unstable();
        tested.dedup();
        let mut objects = Vec::new();
        for (descriptor, position) in tested {
            facts.for_each(descriptor, |args, _| objects.extend(args.get(position).copied().map(Object::new)));
        }
        objects
    }
}
