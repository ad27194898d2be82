use crate::MAX_ROW_MB;
use crate::frame::MAX_ROWS;

/// Why a row cannot be read, or a column not be a frame's. The caller adds the file and the [line](crate::Rows::line).
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages say what each is")]
pub enum Error {
    #[error(transparent)]
    Read(#[from] std::io::Error),
    #[error("the text is not UTF-8; save the table as CSV in UTF-8")]
    NotUtf8,
    #[error("past the limit of {MAX_ROW_MB} MB in a row; look for a quote that is not closed")]
    RowTooLong,
    #[error("a quote is not closed at the end of its cell; close it, and double each quote inside a cell")]
    OpenQuote,
    #[error("the row has {cells} cells and the header {columns}; put quotes around cells that hold a separator")]
    #[non_exhaustive]
    TooManyCells { cells: usize, columns: usize },
    #[error("the file ends after {cells} of {columns} cells, so it is truncated; complete the row or remove it")]
    #[non_exhaustive]
    Truncated { cells: usize, columns: usize },
    #[error("past the limit of {MAX_ROWS} rows; split the table")]
    TooManyRows,
    #[error("column {column} has {cells} cells and the table {rows} rows; give it one for each row")]
    #[non_exhaustive]
    ColumnLength { column: String, cells: usize, rows: usize },
    #[error("row {row}: column {column} holds an infinity, or a date outside the years 1 to 9999; make it a gap")]
    #[non_exhaustive]
    OutOfRange { column: String, row: usize },
}
