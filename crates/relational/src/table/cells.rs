//! The text of one column, and the values that are made of it.

use indubi_logic::Value;

/// The cells of a column in one buffer.
#[derive(Clone, Debug, Default)]
pub(super) struct Cells {
    text: String,
    /// A file has at most 1 GiB, and decoding at most triples that.
    ends: Vec<u32>,
}

impl Cells {
    pub fn push(&mut self, cell: &str) {
        self.text += cell;
        self.ends.push(self.text.len() as u32);
    }

    pub fn remove_last(&mut self) {
        self.ends.pop();
    }

    pub fn len(&self) -> usize {
        self.ends.len()
    }

    pub fn get(&self, row: usize) -> &str {
        let start = row.checked_sub(1).map_or(0, |before| self.ends[before]);
        &self.text[start as usize..self.ends[row] as usize]
    }

    pub fn iter(&self) -> impl Iterator<Item = &str> + Clone {
        (0..self.len()).map(|row| self.get(row))
    }
}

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
