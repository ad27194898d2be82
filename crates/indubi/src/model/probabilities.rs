//! The probability of each class in each row of a plain table.

use crate::{Error, Examples, Model};
use indubi_classify::{Classifier, Decision, Workspace};
use indubi_facts::Facts;
use indubi_relational::PlainTable;
use rayon::prelude::*;
use std::collections::HashMap;

/// The rows that are sifted together. Their columns and votes stay in a core's own cache.
const ROWS_AT_ONCE: usize = 1024;

/// What a thread needs to decide rows.
struct Sifter<'a> {
    table: &'a PlainTable,
    classifier: &'a Classifier,
    /// The position of each class, by its text.
    columns: &'a HashMap<&'a str, usize>,
    /// How many rows may share an example.
    rows_together: usize,
}

impl Model {
    /// For each row of a plain table, the probability of each of these classes, which are given by their text.
    ///
    /// A row's add up to less than 1 by what the model gives to other values, such as "none of these" where no covering
    /// clause holds.
    pub fn probabilities(&self, examples: &Examples, classes: &[&str]) -> Result<Vec<f64>, Error> {
        let table = examples.table().ok_or(Error::NotTable)?;
        if table.rows() == 0 || classes.is_empty() {
            return Ok(Vec::new());
        }
        let (classifier, columns) = (&self.classifier(examples)?, &classes.iter().copied().zip(0..).collect());
        let rows_together = if self.sees_rows_alone() { ROWS_AT_ONCE } else { 1 };
        let sifter = Sifter { table, classifier, columns, rows_together };
        let mut all = vec![0.0; table.rows() * classes.len()];
        let parts = all.par_chunks_mut(ROWS_AT_ONCE * classes.len()).enumerate();
        let fill = |memory: &mut (Facts, Workspace), (part, cells): (usize, &mut [f64])| {
            sifter.fill(part * ROWS_AT_ONCE, cells, classes.len(), memory)
        };
        // Through a list, so that the error is the first row's on any number of threads.
        let outcomes: Vec<Result<(), Error>> = parts.map_init(Default::default, fill).collect();
        outcomes.into_iter().collect::<Result<(), _>>().map(|()| all)
    }

    /// Whether rows in one example would not bear on each other.
    fn sees_rows_alone(&self) -> bool {
        self.program.clauses().iter().all(|clause| clause.variables().len() == 1)
            && self.concepts().iter().all(|concept| concept.arity() == 1 && concept.counts().is_empty())
    }
}

impl Sifter<'_> {
    /// Fills in the cells of the rows from `first` on, `width` to a row.
    fn fill(
        &self,
        first: usize,
        cells: &mut [f64],
        width: usize,
        memory: &mut (Facts, Workspace),
    ) -> Result<(), Error> {
        let (facts, work) = memory;
        for (start, cells) in (first..).step_by(self.rows_together).zip(cells.chunks_mut(self.rows_together * width)) {
            let rows = start..start + cells.len() / width;
            self.table.write_together(rows, self.classifier.schema(), facts).map_err(indubi_classify::Error::from)?;
            let decisions = self.classifier.decide_facts(facts, work)?;
            let columns = decisions.first().map(|decision| self.columns_of(decision)).unwrap_or_default();
            for (decision, own) in decisions.iter().zip(cells.chunks_mut(width)) {
                for ((_, probability), column) in decision.probabilities().zip(&columns) {
                    column.iter().for_each(|&column| own[column] += probability);
                }
            }
        }
        Ok(())
    }

    /// Where each of the concept's values is among the classes. It is the same for every decision.
    fn columns_of(&self, decision: &Decision) -> Vec<Option<usize>> {
        decision.probabilities().map(|(value, _)| self.columns.get(&*value.text()).copied()).collect()
    }
}
