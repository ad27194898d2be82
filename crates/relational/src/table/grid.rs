//! The cells of a CSV file, whatever its separator and whatever title stands above them.

use crate::Error;
use csv::StringRecord;
use std::path::Path;
use unicode_normalization::UnicodeNormalization;

/// How many rows are looked at to find the separator and the header.
const SAMPLE: usize = 200;
const MAX_COLUMNS: usize = 5_000;
const MAX_CELLS: usize = 20_000_000;

pub(super) struct Grid {
    pub separator: u8,
    /// The columns' names as [`words`], of which none but the empty one stands twice.
    pub names: Vec<String>,
    rows: Vec<StringRecord>,
    /// The line on which each row starts.
    pub lines: Vec<usize>,
}

/// `Petal Length (cm)` as `petal_length_cm`.
pub(super) fn words(cell: &str) -> String {
    let cell: String = cell.nfkc().collect();
    let words = cell.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    crate::prolog::join(words, "_").to_lowercase()
}

/// The rows that hold anything. Reading from a string, the only errors are those that `flexible` allows.
fn records(text: &str, separator: u8) -> impl Iterator<Item = StringRecord> {
    let mut builder = csv::ReaderBuilder::new();
    builder.delimiter(separator).has_headers(false).flexible(true).trim(csv::Trim::All);
    builder.from_reader(text.as_bytes()).into_records().flatten().filter(|row| row.iter().any(|cell| !cell.is_empty()))
}

fn filled(row: &StringRecord) -> usize {
    row.iter().filter(|cell| !cell.is_empty()).count()
}

impl Grid {
    /// The header is the first row that names the most of `wanted`, in the layout that gives it the most cells.
    pub fn read(path: &Path, wanted: &[&str]) -> Result<Self, Error> {
        let text = crate::read::text(path)?.replace("\r\n", "\n").replace('\r', "\n");
        let refuse = |line: usize, problem: &str| Err(Error::on_line(path, line, problem));
        let line_at = |offset: usize| text[..offset].matches('\n').count() + 1;
        if let Some(offset) = text.find(['\u{fffd}', '\0']) {
            return refuse(line_at(offset), "the text is not UTF-8; save the table as CSV in UTF-8");
        }
        let candidates = [b',', b';', b'\t', b'|'].into_iter().flat_map(|separator| {
            records(&text, separator).take(SAMPLE).enumerate().map(move |(at, row)| {
                let names: hashbrown::HashSet<String> = row.iter().map(words).collect();
                let named = wanted.iter().filter(|&&name| names.contains(name)).count();
                // Without any wanted name, the first row of several cells is what the message should list.
                let (width, is_wide) = (filled(&row), filled(&row) > 1);
                let rank = (is_wide, named, if named > 0 { width } else { 0 }, std::cmp::Reverse(at), width);
                (rank, separator, at)
            })
        });
        let Some((_, separator, title)) = candidates.max() else {
            return Err(Error::invalid(path, "the table is empty; give it a header and some rows"));
        };
        // A row's position is where the last one ended, which may be before some empty lines.
        let line_of = |row: &StringRecord| {
            let gap = |at: u64| text.bytes().skip(at as usize).take_while(|&byte| byte == b'\n').count();
            row.position().map_or(1, |at| at.line() as usize + gap(at.byte()))
        };
        let mut rest = records(&text, separator).skip(title);
        let header = rest.next().unwrap_or_default();
        let mut grid =
            Self { separator, names: header.iter().map(words).collect(), rows: Vec::new(), lines: Vec::new() };
        if header.len() > MAX_COLUMNS {
            return refuse(line_of(&header), "a table may have 5,000 columns at most; remove some");
        }
        let mut seen = hashbrown::HashSet::new();
        if let Some(name) = grid.names.iter().find(|name| !name.is_empty() && !seen.insert(name.to_string())) {
            return refuse(line_of(&header), &format!("two columns are called `{name}`; rename one"));
        }
        let named = grid.names.iter().rposition(|name| !name.is_empty()).map_or(0, |last| last + 1);
        for row in rest.filter(|row| *row != header) {
            let (line, cells) = (line_of(&row), row.len());
            if cells < named || row.iter().skip(header.len()).any(|cell| !cell.is_empty()) {
                let remedy = "give each row a cell for each column, and quote cells that hold a separator or a quote";
                return refuse(line, &format!("the header has {} cells and this row {cells}; {remedy}", header.len()));
            }
            if (grid.rows.len() + 1) * header.len() > MAX_CELLS {
                return refuse(line, "a table may have 20 million cells at most; split it");
            }
            grid.rows.push(row);
            grid.lines.push(line);
        }
        if let Some((row, &line)) = grid.rows.last().zip(grid.lines.last())
            && row.position().is_some_and(|at| is_left_open(&text[at.byte() as usize..], separator))
        {
            return refuse(line, "a quote is not closed; close it, and double each quote inside a cell");
        }
        Ok(grid)
    }

    /// Removes a last row of totals, and gives its line.
    pub fn remove_totals(&mut self) -> Option<usize> {
        let (last, others) = self.rows.split_last()?;
        let (at, label) = last.iter().enumerate().find(|it| !it.1.is_empty())?;
        let is_totals = ["total", "totals", "grand_total", "sum"].contains(&&*words(label));
        if !is_totals || others.iter().any(|row| row.get(at) == Some(label)) {
            return None;
        }
        self.rows.pop().and(self.lines.pop())
    }

    /// The cells of a column, with `None` for those that are missing.
    pub fn column(&self, at: usize) -> Vec<Option<&str>> {
        const MISSING: [&str; 9] = ["", "?", "NA", "N/A", "n/a", "#N/A", "NaN", "nan", "NULL"];
        self.rows.iter().map(|row| row.get(at).filter(|cell| !MISSING.contains(cell) && *cell != "null")).collect()
    }
}

/// Whether the last row ends inside quotes, and so would swallow anything written after it.
fn is_left_open(tail: &str, separator: u8) -> bool {
    records(&format!("{tail}\nend"), separator).last().is_none_or(|row| row.get(0) != Some("end") || row.len() > 1)
}
