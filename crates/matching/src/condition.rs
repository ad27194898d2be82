use indubi_facts::{CodeSet, Facts, subset};

/// A literal with its names turned into numbers.
#[derive(Clone, Debug, PartialEq)]
pub struct Condition {
    /// The descriptor's position in the schema.
    pub descriptor: usize,
    /// The variables, by number.
    pub args: Vec<u8>,
    /// The codes that it accepts.
    pub test: CodeSet,
    /// Whether the descriptor is boolean.
    pub boolean: bool,
}

impl Condition {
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
