//! The text of one column.

use std::fmt::{Display, Write};

/// The cells of a column in one buffer.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Cells {
    text: String,
    ends: Vec<usize>,
}

impl Cells {
    /// With room for so many cells of so many bytes in all.
    pub fn with_capacity(cells: usize, bytes: usize) -> Self {
        Self { text: String::with_capacity(bytes), ends: Vec::with_capacity(cells) }
    }

    /// Adds a value's text at the end, or an empty cell for none.
    pub(crate) fn push_spelled(&mut self, value: Option<impl Display>) {
        // Writing to a string cannot fail.
        value.into_iter().for_each(|value| _ = write!(self.text, "{value}"));
        self.ends.push(self.text.len());
    }

    /// Adds a cell at the end.
    pub fn push(&mut self, cell: &str) {
        self.text += cell;
        self.ends.push(self.text.len());
    }

    /// Adds all the cells of another at the end.
    pub fn append(&mut self, other: &Self) {
        self.ends.extend(other.ends.iter().map(|end| self.text.len() + end));
        self.text += &other.text;
    }

    /// Removes the last cell, if there is one.
    pub fn remove_last(&mut self) {
        self.ends.pop();
        self.text.truncate(self.ends.last().copied().unwrap_or(0));
    }

    /// How many there are.
    pub fn len(&self) -> usize {
        self.ends.len()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.ends.is_empty()
    }

    /// The cell of a row, counted from 0.
    ///
    /// # Panics
    /// If there is no such row.
    #[inline]
    pub fn get(&self, row: usize) -> &str {
        let start = row.checked_sub(1).map_or(0, |before| self.ends[before]);
        &self.text[start..self.ends[row]]
    }

    /// Each in turn.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = &str> + Clone {
        (0..self.len()).map(|row| self.get(row))
    }
}

impl<S: AsRef<str>> FromIterator<S> for Cells {
    fn from_iter<I: IntoIterator<Item = S>>(all: I) -> Self {
        let all = all.into_iter();
        let mut cells = Self::with_capacity(all.size_hint().0, 0);
        all.for_each(|cell| cells.push(cell.as_ref()));
        cells
    }
}
