//! Learning from a plain table, whose rows go straight into the fact store.

use super::weights::{WeightedRow, Weights};
use super::{Trained, Trainer};
use crate::data::head_counts;
use crate::{Data, Error, Examples, Model};
use indubi_facts::Facts;
use indubi_learn::TrainingSet;
use indubi_relational::PlainTable;
use rayon::prelude::*;

/// So many rows are written in parallel, before they move into the training set.
const ROWS_AT_ONCE: usize = 4096;

impl Trainer {
    /// Learns from a plain table whose rows or classes count differently. The counts of a clause stay those of rows.
    /// In a table of measurements, the copies of a row are one row with all their weight.
    ///
    /// It learns [for probabilities](indubi_learn::Learner::with_probabilities), since weights act through those.
    pub fn learn_weighted(&self, data: &Data, weights: &Weights) -> Result<Trained, Error> {
        let Data::Examples(examples) = data else { return Err(Error::NotTable) };
        let table = examples.table().ok_or(Error::NotTable)?;
        self.check(data)?;
        let weighing = weights.weigh(table)?;
        let trainer = Self { learner: self.learner.clone().with_probabilities(true), ..self.clone() };
        let trained = trainer.learn_rows(examples, table, &weighing.rows)?;
        let mut program = trained.model.program().clone();
        weighing.shift_bias(table.target(), &mut program);
        Ok(Trained { model: Model::learned(program, trained.stop_reason.is_early()), ..trained })
    }

    pub(super) fn learn_rows(
        &self,
        examples: &Examples,
        table: &PlainTable,
        rows: &[WeightedRow],
    ) -> Result<Trained, Error> {
        let classes = rows.iter().map(|it| (table.target(), table.class(it.row)));
        let mut concepts = head_counts(classes).into_keys().collect();
        self.choose(&mut concepts)?;
        let program = self.program_for(examples, &concepts);
        let mut set = TrainingSet::new(&program)?;
        for batch in rows.chunks(ROWS_AT_ONCE) {
            let write = |scratch: &mut Facts, it: &WeightedRow| {
                table.write(it.row, set.schema(), scratch).map(|()| scratch.clone())
            };
            let written: Vec<_> = batch.par_iter().map_init(Facts::default, write).collect();
            for (facts, row) in written.into_iter().zip(batch) {
                set.add_weighted(facts.map_err(indubi_learn::Error::from)?, row.weight);
            }
        }
        Ok(self.trained(self.learner_for(&program, examples.task()).learn_from(set)?, &concepts))
    }
}
