//! How much the rows and the classes of a table count.
//!
//! A weight that a whole class shares changes only its prior, so it goes into the bias once the clauses are learned.
//! The learner is given the rest: how the rows of one class differ.

use super::copies::merged;
use crate::Error;
use indubi_logic::{Name, Program, Strategy, Value};
use indubi_relational::PlainTable;
use std::collections::BTreeMap;

/// Whole weights are taken for repeats as long as that makes no more rows than this, which take about a second.
const MOST_REPEATED_ROWS: f64 = 50_000.0;

/// How much the rows of a plain table count, for [`Trainer::learn_weighted`](crate::Trainer::learn_weighted).
#[derive(Clone, Debug, Default)]
pub struct Weights {
    of_rows: Option<Vec<f64>>,
    of_classes: BTreeMap<String, f64>,
}

/// A row that is learned from.
#[derive(Clone, Copy)]
pub(super) struct WeightedRow {
    pub row: usize,
    pub weight: f64,
}

pub(super) struct Weighing {
    /// The weights of each class have a mean of 1.
    pub rows: Vec<WeightedRow>,
    /// The logarithm of each class's mean weight.
    shifts: BTreeMap<Value, f64>,
}

impl Weights {
    /// Gives each row a weight. A row of weight 0 is left out.
    ///
    /// Whole numbers that add up to at most 50,000 give the very model that repeating the rows would. Of any others,
    /// only the ratios matter.
    pub fn with_rows(self, weights: Vec<f64>) -> Self {
        Self { of_rows: Some(weights), ..self }
    }

    /// Multiplies the weights of the rows of a class, which is given by its text.
    pub fn with_class(mut self, class: impl Into<String>, weight: f64) -> Self {
        self.of_classes.insert(class.into(), weight);
        self
    }

    pub(super) fn weigh(&self, table: &PlainTable) -> Result<Weighing, Error> {
        self.check(table.rows()).map_err(|problem| Error::Weights { problem })?;
        let of_class = |class: &Value| self.of_classes.get(&class.text()).copied().unwrap_or(1.0);
        let mut by_class = BTreeMap::<Option<Value>, Vec<WeightedRow>>::new();
        for it in self.rows(table) {
            by_class.entry(table.class(it.row)).or_default().push(it);
        }
        by_class.retain(|class, _| class.as_ref().is_none_or(|class| of_class(class) > 0.0));
        if by_class.is_empty() {
            return Err(Error::Weights { problem: "all weights are zero; give some rows a greater one".into() });
        }
        let (mut all, mut shifts) = (Vec::new(), BTreeMap::new());
        for (class, rows) in by_class {
            let mean = mean_weight(&rows);
            all.extend(rows.into_iter().map(|it| WeightedRow { weight: it.weight / mean, ..it }));
            shifts.extend(class.map(|class| (class.clone(), mean.ln() + of_class(&class).ln())));
        }
        Ok(Weighing { rows: all, shifts })
    }

    /// Whole weights and repeated rows must come to the same. So copies become weights, or else weights copies.
    fn rows(&self, table: &PlainTable) -> Vec<WeightedRow> {
        let weighted = |row: usize| WeightedRow { row, weight: self.of_rows.as_ref().map_or(1.0, |all| all[row]) };
        let rows: Vec<WeightedRow> = (0..table.rows()).map(weighted).filter(|it| it.weight > 0.0).collect();
        let total: f64 = rows.iter().map(|it| it.weight).sum();
        let are_whole = total <= MOST_REPEATED_ROWS && rows.iter().all(|it| it.weight.fract() == 0.0);
        // Whole ones are small, and must stay exact.
        let rows = if are_whole { rows } else { against_greatest(rows) };
        match merged(table, &rows) {
            Some(distinct) => distinct,
            None if are_whole => repeated(&rows),
            None => rows,
        }
    }

    fn check(&self, rows: usize) -> Result<(), String> {
        let mut all = self.of_rows.iter().flatten().chain(self.of_classes.values());
        if let Some(given) = self.of_rows.as_ref().map(Vec::len).filter(|&given| given != rows) {
            Err(format!("there are {given} weights for {rows} rows; give one for each"))
        } else if let Some(weight) = all.find(|weight| !(weight.is_finite() && **weight >= 0.0)) {
            Err(format!("a weight is {weight}; give finite numbers of 0 or more"))
        } else {
            Ok(())
        }
    }
}

/// They are added in order of size, so that the order of the rows leaves no trace in the last digit.
fn mean_weight(rows: &[WeightedRow]) -> f64 {
    let mut weights: Vec<f64> = rows.iter().map(|row| row.weight).collect();
    weights.sort_by(f64::total_cmp);
    weights.iter().sum::<f64>() / weights.len() as f64
}

impl Weighing {
    /// Moves each class's bias by its weight. Covering clauses have none.
    pub fn shift_bias(&self, target: &Name, model: &mut Program) {
        let Some(concept) = model.concept(target).filter(|it| it.strategy() == Strategy::Weighted) else { return };
        let shifted = |(value, bias): &(Value, f64)| bias + self.shifts.get(value).copied().unwrap_or(0.0);
        let highest = concept.bias().iter().map(shifted).fold(f64::MIN, f64::max);
        // In tenths, as learned numbers are. Adding 0 turns -0 into 0.
        let rounded =
            |entry: &(Value, f64)| (entry.0.clone(), (10.0 * (shifted(entry) - highest)).round() / 10.0 + 0.0);
        model.declare_concept(concept.clone().with_bias(concept.bias().iter().map(rounded).collect()));
    }
}

/// Dividing by the greatest weight keeps all sums finite. A row whose weight then vanishes is left out.
fn against_greatest(mut rows: Vec<WeightedRow>) -> Vec<WeightedRow> {
    let greatest = rows.iter().map(|it| it.weight).fold(0.0, f64::max);
    rows.iter_mut().for_each(|it| it.weight /= greatest);
    rows.retain(|it| it.weight > 0.0);
    rows
}

/// Each row as many times as its whole weight says.
fn repeated(rows: &[WeightedRow]) -> Vec<WeightedRow> {
    rows.iter().flat_map(|it| std::iter::repeat_n(WeightedRow { weight: 1.0, ..*it }, it.weight as usize)).collect()
}
