//! A table in memory, whose columns have types and so need no guessing.

use crate::{Cells, Date, Error};
use std::sync::Arc;

/// The most rows. Each has a number of 32 bits in what is made of it.
pub(crate) const MAX_ROWS: usize = 1_000_000_000;

/// Named columns of one length, as a data frame has them. It can stand wherever a CSV file can, and its clones share
/// the columns.
///
/// ```
/// use indubi_sheet::{Frame, Series};
///
/// let frame = Frame::new("harvest", 2)
///     .with_column("fruit", Series::Texts(["melon", "plum"].into_iter().collect()))?
///     .with_column("mass", Series::Numbers(vec![1200.5, f64::NAN]))?;
/// let (name, mass) = frame.columns().last().unwrap();
/// assert_eq!((name, mass.number(0), mass.number(1)), ("mass", Some(1200.5), None));
/// # Ok::<(), indubi_sheet::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Frame {
    name: String,
    rows: usize,
    headers: Vec<String>,
    columns: Vec<Arc<Series>>,
}

/// The values of one column.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Series {
    /// Truth values.
    Truths(Vec<Option<bool>>),
    /// Whole numbers, which stay exact as ids and keys.
    Integers(Vec<Option<i64>>),
    /// Numbers, with NaN for a gap.
    Numbers(Vec<f64>),
    /// Dates with their times of day, as seconds since the start of 1970.
    Times(Vec<Option<i64>>),
    /// Text, which is read as the cells of a file are. An empty one is a gap.
    Texts(Cells),
    /// Names that are taken as they are, whatever they look like.
    Categories(Categories),
}

/// A few names, and one of them or a gap for each row.
#[derive(Clone, Debug, PartialEq)]
pub struct Categories {
    names: Vec<String>,
    codes: Vec<u32>,
    is_ordered: bool,
}

impl Frame {
    /// So many rows without a column yet. Messages call it by its name.
    pub fn new(name: impl Into<String>, rows: usize) -> Self {
        Self { name: name.into(), rows, headers: Vec::new(), columns: Vec::new() }
    }

    /// Adds a column, which must have a value or a gap for each row.
    pub fn with_column(mut self, header: impl Into<String>, series: impl Into<Arc<Series>>) -> Result<Self, Error> {
        let (column, series, rows) = (header.into(), series.into(), self.rows);
        if rows > MAX_ROWS {
            return Err(Error::TooManyRows);
        } else if series.len() != rows {
            return Err(Error::ColumnLength { column, cells: series.len(), rows });
        } else if let Some(row) = series.first_out_of_range() {
            return Err(Error::OutOfRange { column, row: row + 1 });
        }
        self.headers.push(column);
        self.columns.push(series);
        Ok(self)
    }

    /// The same under another name.
    pub fn with_name(self, name: impl Into<String>) -> Self {
        Self { name: name.into(), ..self }
    }

    /// What it is called.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// How many rows it has.
    pub fn rows(&self) -> usize {
        self.rows
    }

    /// Each column after its header.
    pub fn columns(&self) -> impl ExactSizeIterator<Item = (&str, &Arc<Series>)> + Clone {
        self.headers.iter().map(String::as_str).zip(&self.columns)
    }
}

impl Series {
    /// How many rows it has.
    pub fn len(&self) -> usize {
        match self {
            Self::Truths(rows) => rows.len(),
            Self::Integers(rows) | Self::Times(rows) => rows.len(),
            Self::Numbers(rows) => rows.len(),
            Self::Texts(cells) => cells.len(),
            Self::Categories(categories) => categories.codes.len(),
        }
    }

    /// Whether it has none.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Whether it holds [numbers](Self::number) and no text.
    pub fn is_numeric(&self) -> bool {
        !matches!(self, Self::Texts(_) | Self::Categories(_))
    }

    /// A row's value as a number: 0 or 1 for a truth value, and a [date's number](Date::number) for a time. A gap, a
    /// text and a row that it lacks have none.
    #[inline]
    pub fn number(&self, row: usize) -> Option<f64> {
        match self {
            Self::Truths(rows) => rows.get(row)?.map(f64::from),
            Self::Integers(rows) => rows.get(row)?.map(|whole| whole as f64),
            Self::Numbers(rows) => rows.get(row).copied().filter(|number| !number.is_nan()),
            Self::Times(rows) => Date::at((*rows.get(row)?)?)?.number(crate::DateOrder::Evident),
            Self::Texts(_) | Self::Categories(_) => None,
        }
    }

    /// Its values as a file would spell them, without the space around them.
    pub fn to_cells(&self) -> Cells {
        fn spelled<T: std::fmt::Display>(values: impl Iterator<Item = Option<T>>) -> Cells {
            let mut cells = Cells::default();
            values.for_each(|value| cells.push_spelled(value));
            cells
        }
        match self {
            Self::Truths(rows) => spelled(rows.iter().copied()),
            Self::Integers(rows) => spelled(rows.iter().copied()),
            Self::Numbers(rows) => spelled((0..rows.len()).map(|row| self.number(row))),
            Self::Times(rows) => spelled(rows.iter().map(|seconds| Date::at((*seconds)?)?.spelled())),
            Self::Texts(cells) => cells.iter().map(str::trim).collect(),
            Self::Categories(categories) => categories.iter().map(|name| name.unwrap_or("").trim()).collect(),
        }
    }

    fn first_out_of_range(&self) -> Option<usize> {
        match self {
            Self::Numbers(rows) => rows.iter().position(|number| number.is_infinite()),
            Self::Times(rows) => rows.iter().position(|seconds| seconds.is_some_and(|it| Date::at(it).is_none())),
            _ => None,
        }
    }
}

impl Categories {
    /// Each code is the position of a row's name. Any other code is a gap.
    pub fn new(names: Vec<String>, codes: Vec<u32>) -> Self {
        Self { names, codes, is_ordered: false }
    }

    /// Says that the names are in order from least to greatest, so that a rule may have `size(X) >= medium`.
    pub fn with_order(self, is_ordered: bool) -> Self {
        Self { is_ordered, ..self }
    }

    /// The names, whether or not a row has them.
    pub fn names(&self) -> &[String] {
        &self.names
    }

    /// The code of each row.
    pub fn codes(&self) -> &[u32] {
        &self.codes
    }

    /// Whether the names have an order.
    pub fn is_ordered(&self) -> bool {
        self.is_ordered
    }

    /// The name of each row.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = Option<&str>> + Clone {
        self.codes.iter().map(|&code| self.names.get(code as usize).map(String::as_str))
    }
}
