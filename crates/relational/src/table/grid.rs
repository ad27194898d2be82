//! The cells of a plain table.

use super::TableOptions;
use crate::Error;
use hashbrown::{HashMap, HashSet};
use indubi_sheet::{Cells, Frame, Header, Rows, Series, column_name, gap_descriptor, is_totals};
use std::cell::OnceCell;
use std::cmp::Reverse;
use std::path::Path;
use std::sync::Arc;
use unicode_normalization::UnicodeNormalization;

/// How much of a file is searched for the header.
const HEAD_BYTES: usize = 1 << 20;
const MAX_COLUMNS: usize = 5_000;
const MAX_CELLS: usize = 20_000_000;

pub(super) struct Grid {
    pub separator: u8,
    /// The columns' [names], of which none but the empty one stands twice.
    pub names: Vec<String>,
    pub columns: Vec<Stored>,
    pub rows: usize,
    /// In a file, the line on which each row starts.
    lines: Option<Vec<usize>>,
}

/// A column as its table has it.
#[derive(Default)]
pub(super) struct Stored {
    /// A frame's column, unless that is of text.
    pub typed: Option<Arc<Series>>,
    /// Without the space around each cell. A typed column is spelled out only if it serves as a key or a name.
    cells: OnceCell<Cells>,
}

impl Stored {
    fn of(series: &Arc<Series>) -> Self {
        match **series {
            Series::Texts(_) => series.to_cells().into(),
            _ => Self { typed: Some(series.clone()), cells: OnceCell::new() },
        }
    }

    pub fn cells(&self) -> &Cells {
        self.cells.get_or_init(|| self.typed.as_deref().map(Series::to_cells).unwrap_or_default())
    }
}

impl From<Cells> for Stored {
    fn from(cells: Cells) -> Self {
        Self { typed: None, cells: cells.into() }
    }
}

/// `Area (m²)` as `area_m2`.
pub(super) fn words(cell: &str) -> String {
    column_name(&cell.nfkc().collect::<String>())
}

/// Each column's [`words`]. Where two would share them, as `pH < 7` and `pH > 7` would, they keep their headers, and
/// so does one that is `wanted` under its header, in any letter case.
fn names(header: &Header, wanted: &[&str]) -> Result<Vec<String>, String> {
    if header.cells().len() > MAX_COLUMNS {
        return Err("a table may have 5,000 columns at most; remove some".to_owned());
    }
    let mut counts = HashMap::<String, usize>::new();
    header.cells().for_each(|cell| *counts.entry(words(cell)).or_default() += 1);
    let of_gaps = gap_descriptor("");
    let wanted: Vec<&str> = wanted.iter().map(|name| name.strip_suffix(&of_gaps).unwrap_or(name)).collect();
    let sought = sought_headers(header, &wanted);
    let name = |cell: &str| {
        let plain = words(cell);
        if plain.is_empty() {
            return plain;
        } else if wanted.contains(&cell) {
            return cell.to_owned();
        }
        match sought.get(&cell.to_lowercase()) {
            Some(&known) => known.to_owned(),
            None if counts[&plain] > 1 => cell.to_owned(),
            None => plain,
        }
    };
    let names: Vec<String> = header.cells().map(name).collect();
    match first_repeated(&names) {
        Some(name) => Err(format!("two columns are called `{name}`; rename one")),
        None => Ok(names),
    }
}

fn first_repeated(names: &[String]) -> Option<&String> {
    let mut seen = HashSet::new();
    names.iter().find(|name| !name.is_empty() && !seen.insert(*name))
}

/// By their lower case, the wanted names that are kept headers and that no cell spells exactly.
fn sought_headers<'a>(header: &Header, wanted: &[&'a str]) -> HashMap<String, &'a str> {
    // `A` and `a` differ by case alone, and neither stands for the other.
    let is_kept_header = |name: &str| name.to_lowercase() != words(name);
    let is_absent = |name: &str| header.cells().all(|cell| cell != name);
    let sought = wanted.iter().copied().filter(|name| is_kept_header(name) && is_absent(name));
    sought.map(|name| (name.to_lowercase(), name)).collect()
}

/// The first row that names the most of `wanted`, split by the separator that gives it the most cells.
fn header(head: &str, wanted: &[&str]) -> Option<Header> {
    Header::candidates(head).max_by_key(|header| {
        let names: HashSet<String> = header.cells().flat_map(|cell| [words(cell), cell.to_owned()]).collect();
        let named = wanted.iter().filter(|&&name| names.contains(name)).count();
        let width = header.cells().filter(|cell| !cell.is_empty()).count();
        // Without any wanted name, the first row of several cells is what the message should list.
        let (is_wide, width_if_named, earliness) =
            (width > 1, if named > 0 { width } else { 0 }, Reverse(header.line()));
        (is_wide, named, width_if_named, earliness, width)
    })
}

impl Grid {
    pub fn read(path: &Path, wanted: &[&str], options: &TableOptions) -> Result<Self, Error> {
        options.frame(path).map_or_else(|| Self::of_file(path, wanted), |frame| Self::of_frame(frame, wanted))
    }

    fn of_frame(frame: &Frame, wanted: &[&str]) -> Result<Self, Error> {
        let header = Header::of(frame.columns().map(|(header, _)| header));
        let names = names(&header, wanted).map_err(|problem| Error::invalid(Path::new(frame.name()), problem))?;
        let columns = frame.columns().map(|(_, series)| Stored::of(series)).collect();
        Ok(Self { separator: header.separator(), names, columns, rows: frame.rows(), lines: None })
    }

    fn of_file(path: &Path, wanted: &[&str]) -> Result<Self, Error> {
        let bytes = crate::read::bytes(path)?;
        let head = encoding_rs::UTF_8.decode(&bytes[..bytes.len().min(HEAD_BYTES)]).0;
        let empty = || Error::invalid(path, "the table is empty; give it a header and some rows");
        let header = header(&head, wanted).ok_or_else(empty)?;
        let names = names(&header, wanted).map_err(|problem| Error::on_line(path, header.line() as usize, problem))?;
        let mut rows = Rows::new(&bytes[..], header).map_err(|fault| Error::on_line(path, 1, fault.to_string()))?;
        Self::of_rows(names, &mut rows).map_err(|problem| Error::on_line(path, rows.line() as usize, problem))
    }

    fn of_rows(names: Vec<String>, rows: &mut Rows<&[u8]>) -> Result<Self, String> {
        let (columns, named) = (names.len(), names.iter().rposition(|name| !name.is_empty()).map_or(0, |at| at + 1));
        let (mut texts, mut lines) = (vec![Cells::default(); columns], Vec::new());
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
            } else if (lines.len() + 1) * columns > MAX_CELLS {
                return Err("a table may have 20 million cells at most; split it".to_owned());
            }
            texts.iter_mut().enumerate().for_each(|(column, cells)| cells.push(rows.cell(column)));
            lines.push(rows.line() as usize);
        }
        let columns = texts.into_iter().map(Stored::from).collect();
        Ok(Self { separator: rows.header().separator(), names, columns, rows: lines.len(), lines: Some(lines) })
    }

    /// Whether it was read from a file, and is no frame.
    pub fn is_file(&self) -> bool {
        self.lines.is_some()
    }

    /// An error at a row, which is known by its line in a file, and counted from 1 in a frame.
    pub fn fault(&self, path: &Path, row: usize, problem: String) -> Error {
        match &self.lines {
            Some(lines) => Error::on_line(path, lines[row], problem),
            None => Error::invalid(path, format!("row {}: {problem}", row + 1)),
        }
    }

    /// Removes a file's last row of totals, and gives its line.
    pub fn remove_totals(&mut self) -> Option<usize> {
        let (lines, last) = (self.lines.as_mut()?, self.rows.checked_sub(1)?);
        let cells = self.columns.iter().map(Stored::cells).find(|cells| !cells.get(last).is_empty())?;
        let label = cells.get(last);
        if !is_totals(label) || cells.iter().take(last).any(|cell| cell == label) {
            return None;
        }
        self.columns.iter_mut().filter_map(|column| column.cells.get_mut()).for_each(Cells::remove_last);
        self.rows = last;
        lines.pop()
    }
}
