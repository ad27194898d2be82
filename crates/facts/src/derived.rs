//! Facts that rules conclude. They can be replaced and taken back, and never override what the example states.

use crate::store::Storage;
use crate::{Facts, Rows, code};
use indubi_logic::Schema;

/// A concept whose table has been replaced.
#[derive(Clone, Debug)]
pub(crate) struct Derived {
    descriptor: usize,
    /// What the example itself states of it.
    stated: Storage,
    /// Where its last conclusions are, which the next overwrite.
    concluded: Storage,
}

impl Facts {
    /// Makes these the conclusions about the concept at this position of the schema, in place of any earlier ones.
    /// A tuple of which the example states a value keeps it.
    ///
    /// # Panics
    /// As [`write`](Self::write) does.
    pub fn derive(&mut self, schema: &Schema, concept: usize, rows: &Rows) {
        self.retract(concept);
        let stated = self.table(concept);
        let at = self.derived.iter().position(|it| it.descriptor == concept).unwrap_or_else(|| {
            self.derived.push(Derived { descriptor: concept, stated, concluded: Storage::Empty });
            self.derived.len() - 1
        });
        let merged = (stated != Storage::Empty).then(|| self.with_stated(concept, rows));
        let concluded = self.store(&schema[concept], merged.as_ref().unwrap_or(rows), self.derived[at].concluded);
        self.derived[at].concluded = concluded;
        self.set_table(concept, concluded);
    }

    /// The same for a yes-or-no concept, from its true facts alone: every other tuple is false, without being listed.
    pub fn derive_closed_world(&mut self, schema: &Schema, concept: usize, true_rows: &Rows) {
        match schema[concept].arity() {
            0 if true_rows.is_empty() => self.derive(schema, concept, &Rows::of([[]], code::FALSE)),
            1 => {
                let mut all = Rows::of((0..self.objects as u32).map(|object| [object]), code::FALSE);
                true_rows.args.iter().for_each(|&object| all.codes[object as usize] = code::TRUE);
                self.derive(schema, concept, &all);
            }
            _ => self.derive(schema, concept, true_rows),
        }
        if let Storage::Relation(number) = self.table(concept) {
            self.relations[number as usize].is_closed_world = true;
        }
    }

    /// Takes back the conclusions about a concept, and leaves what the example states.
    pub fn retract(&mut self, concept: usize) {
        if let Some(derived) = self.derived.iter().find(|it| it.descriptor == concept) {
            self.set_table(concept, derived.stated);
        }
    }

    fn has_fact(&self, descriptor: usize, args: &[u32]) -> bool {
        self.codes(descriptor, args.len(), |at| args[at]).iter().any(|&code| !code::is_absent(code))
    }

    /// The concept's present facts, and the rows about other tuples.
    fn with_stated(&self, concept: usize, rows: &Rows) -> Rows {
        let mut merged = Rows::default();
        self.for_each(concept, |args, code| merged.push(args.iter().copied(), code));
        for (args, code) in rows.iter().filter(|(args, _)| !self.has_fact(concept, args)) {
            merged.push(args.iter().copied(), code);
        }
        merged
    }
}

impl Rows {
    /// These tuples, all with one code.
    fn of<const ARITY: usize>(tuples: impl IntoIterator<Item = [u32; ARITY]>, code: f64) -> Self {
        let mut rows = Self::default();
        tuples.into_iter().for_each(|args| rows.push(args, code));
        rows
    }
}
