//! How much the rows and the classes of a table count.
//!
//! A weight that a whole class shares changes only its prior, so it goes into the bias once the clauses are learned.
//! The learner is given the rest: how the rows of one class differ.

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
    /// Against the other rows of its class, whose mean is 1.
    pub weight: f64,
}

pub(super) struct Weighing {
    pub rows: Vec<WeightedRow>,
    /// The logarithm of each class's mean weight.
    shifts: BTreeMap<Value, f64>,
}

impl Weights {
    /// Gives each row a weight. A row of weight 0 is left out.
    ///
    /// Whole numbers that add up to at most 50,000 say how often each row occurred, and give the very model that
    /// repeating the rows would. Of any others, only the ratios matter.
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
        let of_row = |row: usize| self.of_rows.as_ref().map_or(1.0, |weights| weights[row]);
        let of_class = |class: &Value| self.of_classes.get(&class.text()).copied().unwrap_or(1.0);
        let own = || (0..table.rows()).map(of_row);
        let are_repeats = own().all(|weight| weight.fract() == 0.0) && own().sum::<f64>() <= MOST_REPEATED_ROWS;
        // Dividing by the greatest keeps the sums finite.
        let greatest = own().fold(0.0, f64::max);

        let mut by_class = BTreeMap::<Option<Value>, Vec<WeightedRow>>::new();
        for row in (0..table.rows()).filter(|&row| of_row(row) / greatest > 0.0) {
            let (weight, times) = if are_repeats { (1.0, of_row(row) as usize) } else { (of_row(row) / greatest, 1) };
            by_class
                .entry(table.class(row))
                .or_default()
                .extend(std::iter::repeat_n(WeightedRow { row, weight }, times));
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
