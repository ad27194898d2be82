use indubi_facts::{CodeSet, Facts, subset};
use indubi_logic::{DomainKind, Schema};
use std::sync::Arc;

/// A literal with its names turned into numbers.
#[derive(Clone, Debug, PartialEq)]
pub struct Condition {
    pub(crate) descriptor: usize,
    pub(crate) args: Arc<[u8]>,
    pub(crate) test: CodeSet,
    /// Whether the descriptor is boolean.
    pub(crate) boolean: bool,
}

impl Condition {
    /// That the descriptor at this position of the schema has one of the `accepted` codes for these variables.
    ///
    /// # Panics
    /// If the schema has no such position.
    pub fn new(schema: &Schema, descriptor: usize, args: &[u8], accepted: CodeSet) -> Self {
        let boolean = schema[descriptor].domain().kind() == DomainKind::Boolean;
        Self { descriptor, args: args.into(), test: accepted, boolean }
    }

    /// The same of other variables.
    pub fn with_args(&self, args: impl IntoIterator<Item = u8>) -> Self {
        Self { args: args.into_iter().collect(), test: self.test.clone(), ..*self }
    }

    /// The same with other codes.
    pub fn accepting(&self, accepted: CodeSet) -> Self {
        Self { args: self.args.clone(), test: accepted, ..*self }
    }

    /// The descriptor's position in the schema.
    #[inline]
    pub fn descriptor(&self) -> usize {
        self.descriptor
    }

    /// The variables, by number.
    #[inline]
    pub fn args(&self) -> &[u8] {
        &self.args
    }

    /// The codes that it accepts.
    #[inline]
    pub fn accepted(&self) -> &CodeSet {
        &self.test
    }

    /// A bit for each of its variables.
    pub fn variables(&self) -> u64 {
        self.args.iter().fold(0, |mask, variable| mask | 1 << variable)
    }

    /// The codes that its arguments have, with each variable standing for its object in `binding`.
    #[inline]
    pub(crate) fn codes<'a>(&self, facts: &'a Facts, binding: &[u32]) -> &'a [f64] {
        facts.codes(self.descriptor, self.args.len(), |at| binding[usize::from(self.args[at])])
    }

    #[inline]
    pub(crate) fn holds(&self, facts: &Facts, binding: &[u32]) -> bool {
        self.codes(facts, binding).iter().any(|&code| facts.passes(&self.test, code))
    }

    /// Of some objects from `64 * word` on, a bit each, those for which it holds. It has at most one variable.
    #[inline]
    pub(crate) fn select(&self, facts: &Facts, word: usize, among: u64) -> u64 {
        match self.args.len() {
            0 if self.holds(facts, &[]) => among,
            0 => 0,
            1 => facts.select(self.descriptor, &self.test, word, among),
            _ => subset(among, |bit| self.holds(facts, &[64 * word as u32 + bit])),
        }
    }
}
