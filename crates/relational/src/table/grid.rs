//! The cells of a plain table.

use super::cells::Cells;
use crate::Error;
use hashbrown::HashSet;
use indubi_sheet::{Header, Rows, column_name, is_totals};
use std::cmp::Reverse;
use std::path::Path;
use unicode_normalization::UnicodeNormalization;

/// How much of a file is searched for the header.
const HEAD_BYTES: usize = 1 << 20;
const MAX_COLUMNS: usize = 5_000;
const MAX_CELLS: usize = 20_000_000;

pub(super) struct Grid {
    pub separator: u8,
    /// The columns' names as [`words`], of which none but the empty one stands twice.
    pub names: Vec<String>,
    /// Without the space around each cell.
    pub columns: Vec<Cells>,
    /// The line on which each row starts.
    pub lines: Vec<usize>,
}

/// `Area (m²)` as `area_m2`.
pub(super) fn words(cell: &str) -> String {
    column_name(&cell.nfkc().collect::<String>())
}

/// The first row that names the most of `wanted`, split by the separator that gives it the most cells.
fn header(head: &str, wanted: &[&str]) -> Option<Header> {
    Header::candidates(head).max_by_key(|header| {
        let names: HashSet<String> = header.cells().map(words).collect();
        let named = wanted.iter().filter(|&&name| names.contains(name)).count();
        let width = header.cells().filter(|cell| !cell.is_empty()).count();
        // Without any wanted name, the first row of several cells is what the message should list.
        let (is_wide, width_if_named, earliness) =
            (width > 1, if named > 0 { width } else { 0 }, Reverse(header.line()));
        (is_wide, named, width_if_named, earliness, width)
    })
}

impl Grid {
    pub fn read(path: &Path, wanted: &[&str]) -> Result<Self, Error> {
        let bytes = crate::read::bytes(path)?;
        let head = encoding_rs::UTF_8.decode(&bytes[..bytes.len().min(HEAD_BYTES)]).0;
        let empty = || Error::invalid(path, "the table is empty; give it a header and some rows");
        let header = header(&head, wanted).ok_or_else(empty)?;
        let mut grid = Self::under(&header).map_err(|problem| Error::on_line(path, header.line() as usize, problem))?;
        let mut rows = Rows::new(&bytes[..], header).map_err(|fault| Error::on_line(path, 1, fault.to_string()))?;
        grid.fill(&mut rows).map_err(|problem| Error::on_line(path, rows.line() as usize, problem))?;
        Ok(grid)
    }

    fn under(header: &Header) -> Result<Self, String> {
        let names: Vec<String> = header.cells().map(words).collect();
        if names.len() > MAX_COLUMNS {
            return Err("a table may have 5,000 columns at most; remove some".to_owned());
        }
        let mut seen = HashSet::new();
        if let Some(name) = names.iter().find(|name| !name.is_empty() && !seen.insert(name.to_string())) {
            return Err(format!("two columns are called `{name}`; rename one"));
        }
        let columns = vec![Cells::default(); names.len()];
        Ok(Self { separator: header.separator(), names, columns, lines: Vec::new() })
    }

    fn fill(&mut self, rows: &mut Rows<&[u8]>) -> Result<(), String> {
        let (columns, named) =
            (self.names.len(), self.names.iter().rposition(|name| !name.is_empty()).map_or(0, |at| at + 1));
        while rows.advance().map_err(|fault| fault.to_string())? {
            // Either shows that the text was decoded wrongly, here or by an earlier program.
            if rows.cells().any(|cell| cell.contains(['\u{fffd}', '\0'])) {
                return Err(indubi_sheet::Error::NotUtf8.to_string());
            } else if rows.is_blank() || rows.cells().eq(rows.header().cells()) {
                continue;
            } else if rows.cells().len() < named {
                let cells = rows.cells().len();
                return Err(format!(
                    "the header has {columns} cells and this row {cells}; give it one for each column"
                ));
            } else if (self.lines.len() + 1) * columns > MAX_CELLS {
                return Err("a table may have 20 million cells at most; split it".to_owned());
            }
            self.columns.iter_mut().enumerate().for_each(|(column, cells)| cells.push(rows.cell(column)));
            self.lines.push(rows.line() as usize);
        }
        Ok(())
    }

    /// Removes a last row of totals, and gives its line.
    pub fn remove_totals(&mut self) -> Option<usize> {
        let last = self.lines.len().checked_sub(1)?;
        let cells = self.columns.iter().find(|cells| !cells.get(last).is_empty())?;
        let label = cells.get(last);
        if !is_totals(label) || cells.iter().take(last).any(|cell| cell == label) {
            return None;
        }
        self.columns.iter_mut().for_each(Cells::remove_last);
        self.lines.pop()
    }
}
