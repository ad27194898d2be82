//! The values that are made of one column.

use indubi_logic::Value;

/// A value for each row, or none for a gap.
#[derive(Clone, Debug)]
pub(super) enum Values {
    Truths(Vec<Option<bool>>),
    /// NaN for a gap.
    Numbers(Vec<f64>),
    /// For each row its position among `spelled`, which has a value for each spelling. A gap lies past their end.
    Categories {
        spelled: Vec<Value>,
        rows: Vec<u32>,
    },
}

impl Values {
    pub fn get(&self, row: usize) -> Option<Value> {
        match self {
            Self::Truths(rows) => rows[row].map(Value::from),
            Self::Numbers(rows) => Some(rows[row]).filter(|number| !number.is_nan()).map(Value::from),
            Self::Categories { spelled, rows } => spelled.get(rows[row] as usize).cloned(),
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = Option<Value>> {
        let rows = match self {
            Self::Truths(rows) => rows.len(),
            Self::Numbers(rows) => rows.len(),
            Self::Categories { rows, .. } => rows.len(),
        };
        (0..rows).map(|row| self.get(row))
    }
}
