//! Rows that are copies of each other, as after resampling. While one is held out, the other would give it away, and
//! the learner would trust what it had only learned by heart.

use super::weights::WeightedRow;
use indubi_relational::PlainTable;
use std::collections::{HashMap, HashSet};
use std::hash::{BuildHasher, RandomState};

/// A column with more different values than this is a measurement. Those with few, such as one for each category,
/// mostly depend on each other.
const FEW_VALUES: usize = 10;
/// Where the measurements allow so many times as many rows as there are, few rows are alike by chance.
const SPARSE: f64 = 4.0;

/// Each row once, with the weights of all its copies. `None` if rows may well be alike without being copies.
pub(super) fn merged(table: &PlainTable, rows: &[WeightedRow]) -> Option<Vec<WeightedRow>> {
    let (hasher, mut positions, mut distinct) = (RandomState::new(), HashMap::new(), Vec::new());
    for it in rows {
        let cells: Vec<_> = (0..table.columns()).map(|column| table.value(it.row, column)).collect();
        let position = *positions.entry(hasher.hash_one((cells, table.class(it.row)))).or_insert_with(|| {
            distinct.push(WeightedRow { weight: 0.0, ..*it });
            distinct.len() - 1
        });
        distinct[position].weight += it.weight;
    }
    is_sparse(table, &distinct).then_some(distinct)
}

fn is_sparse(table: &PlainTable, rows: &[WeightedRow]) -> bool {
    let values_in = |column: usize| rows.iter().map(|it| table.value(it.row, column)).collect::<HashSet<_>>().len();
    let mut possible_rows = 1.0;
    (0..table.columns()).map(values_in).filter(|&values| values > FEW_VALUES).any(|values| {
        possible_rows *= values as f64;
        possible_rows >= SPARSE * rows.len() as f64
    })
}
