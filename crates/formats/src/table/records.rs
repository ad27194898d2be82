//! The rows of a block table, from a file or from a frame.

use indubi_sheet::{Cells, Error, Frame, Rows, Series};
use std::io::Read;
use std::ops::Range;
use std::sync::{Arc, OnceLock};

#[allow(clippy::large_enum_variant, reason = "a table has one, which every cell is read through")]
pub(super) enum Records {
    File(Rows<Box<dyn Read + Send>>),
    Frame(FrameRows),
}

/// A place in a frame. Its clones share the columns.
#[derive(Clone)]
pub(super) struct FrameRows {
    columns: Arc<[FrameColumn]>,
    /// The row after its last.
    end: usize,
    /// The row after the current one.
    reached: usize,
}

struct FrameColumn {
    series: Arc<Series>,
    /// Those of a typed column, made when text is first asked of it, which it never is of the boxes.
    cells: OnceLock<Cells>,
}

impl FrameRows {
    pub fn new(frame: &Frame) -> Self {
        let column = |(_, series): (&str, &Arc<Series>)| FrameColumn { series: series.clone(), cells: OnceLock::new() };
        Self { columns: frame.columns().map(column).collect(), end: frame.rows(), reached: 0 }
    }

    /// How many rows it has, with any before its first.
    pub fn end(&self) -> usize {
        self.end
    }

    /// A place before the first of only these rows.
    pub fn part(&self, rows: Range<usize>) -> Self {
        Self { columns: self.columns.clone(), reached: rows.start, end: rows.end }
    }

    fn cell(&self, column: usize) -> &str {
        let FrameColumn { series, cells } = &self.columns[column];
        match &**series {
            Series::Texts(own) => own.get(self.reached - 1).trim(),
            typed => cells.get_or_init(|| typed.to_cells()).get(self.reached - 1),
        }
    }

    fn is_gap(&self, column: usize) -> bool {
        match &self.columns[column].series {
            series if series.is_numeric() => series.number(self.reached - 1).is_none(),
            _ => self.cell(column).is_empty(),
        }
    }
}

/// The cell of a column that is known to hold numbers.
pub(super) struct TypedNumber(pub Option<f64>);

impl Records {
    /// Moves to the next row, if there is one.
    pub fn advance(&mut self) -> Result<bool, Error> {
        match self {
            Self::File(rows) => rows.advance(),
            Self::Frame(frame) => {
                let has_next = frame.reached < frame.end;
                frame.reached += usize::from(has_next);
                Ok(has_next)
            }
        }
    }

    /// The line on which the current row starts. A frame's rows are its lines.
    pub fn line(&self) -> u64 {
        match self {
            Self::File(rows) => rows.line(),
            Self::Frame(frame) => frame.reached as u64,
        }
    }

    #[inline]
    pub fn cell(&self, column: usize) -> &str {
        match self {
            Self::File(rows) => rows.cell(column),
            Self::Frame(frame) => frame.cell(column),
        }
    }

    /// `None` where only the cell's text can tell.
    #[inline]
    pub fn number(&self, column: usize) -> Option<TypedNumber> {
        let Self::Frame(frame) = self else { return None };
        let series = &*frame.columns[column].series;
        matches!(series, Series::Integers(_) | Series::Numbers(_))
            .then(|| TypedNumber(series.number(frame.reached - 1)))
    }

    pub fn is_blank(&self) -> bool {
        match self {
            Self::File(rows) => rows.is_blank(),
            Self::Frame(frame) => (0..frame.columns.len()).all(|column| frame.is_gap(column)),
        }
    }

    /// The rows as a file has them.
    pub fn of_file(&self) -> Option<&Rows<Box<dyn Read + Send>>> {
        if let Self::File(rows) = self { Some(rows) } else { None }
    }

    /// The current row as it stands in the file. A frame's has no such text.
    pub fn raw(&self) -> &[u8] {
        self.of_file().map_or(&[], Rows::raw)
    }
}
