//! The values of one column.

use super::grid::Grid;
use super::number::{number, shown_mark};
use hashbrown::{HashMap, HashSet};
use indubi_logic::{Domain, DomainKind, Value};
use unicode_normalization::UnicodeNormalization;

/// A column of a few different numbers and some words, such as 2, 4 and "more", holds categories.
const FEW_NUMBERS: usize = 10;

/// A row's position, and what is wrong with its cell.
type Fault = (usize, String);

pub(super) struct Column<'a> {
    pub name: &'a str,
    pub cells: Vec<Option<&'a str>>,
    /// The decimal mark that it shows, or else the rest of the table.
    pub mark: Option<char>,
    separator: u8,
}

fn truth(cell: &str) -> Option<bool> {
    ["false", "true"].iter().position(|word| cell.eq_ignore_ascii_case(word)).map(|at| at == 1)
}

/// What the spellings of one category have in common. Short codes such as `Aa` and `aa` differ by case alone.
fn folded(cell: &str) -> String {
    let cell: String = cell.nfkc().collect();
    let words = crate::prolog::join(cell.strip_suffix('.').unwrap_or(&cell).split_whitespace(), " ");
    let is_code = words.chars().count() <= 2 && !words.eq_ignore_ascii_case("no");
    if is_code { words } else { words.to_lowercase() }
}

impl<'a> Column<'a> {
    pub fn all(grid: &'a Grid) -> Vec<Self> {
        let column = |(at, name): (usize, &'a String)| {
            let cells = grid.column(at);
            Self { name, mark: shown_mark(cells.iter().flatten().copied()), cells, separator: grid.separator }
        };
        let mut columns: Vec<Self> = grid.names.iter().enumerate().map(column).collect();
        let marks: HashSet<char> = columns.iter().filter_map(|it| it.mark).collect();
        let common = marks.iter().next().copied().filter(|_| marks.len() == 1);
        columns.iter_mut().for_each(|column| column.mark = column.mark.or(common));
        columns
    }

    pub fn present(&self) -> impl Iterator<Item = &'a str> + Clone {
        self.cells.iter().flatten().copied()
    }

    pub fn distinct(&self) -> usize {
        self.present().collect::<HashSet<_>>().len()
    }

    pub fn kind(&self) -> DomainKind {
        let numbers = self.present().filter(|cell| number(cell, '.').or_else(|| number(cell, ',')).is_some());
        let numbers: Vec<&str> = numbers.collect();
        let is_mostly = 2 * numbers.len() > self.present().count();
        if self.present().all(|cell| truth(cell).is_some()) {
            DomainKind::Boolean
        } else if numbers.len() == self.present().count()
            || is_mostly && numbers.iter().collect::<HashSet<_>>().len() > FEW_NUMBERS
        {
            DomainKind::Integer
        } else {
            DomainKind::Nominal
        }
    }

    /// Whether it only tells the rows apart.
    pub fn is_names(&self) -> bool {
        let is_called_so = ["", "id", "unnamed_0"].contains(&self.name) || self.name.ends_with("_id");
        let is_text = self.cells.len() > FEW_NUMBERS && self.kind() == DomainKind::Nominal;
        (is_called_so || is_text) && self.distinct() == self.cells.len()
    }

    /// Its values as a domain of this kind has them. A category takes the domain's spelling, or else its commonest.
    pub fn values(&self, domain: &Domain) -> Result<Vec<Option<Value>>, Fault> {
        let spellings = if domain.is_numeric() { HashMap::new() } else { self.spellings(domain) };
        let value = |cell: &str| match domain.kind() {
            DomainKind::Boolean => truth(cell).map(Value::from).ok_or("is neither true nor false; correct it".into()),
            _ if domain.is_numeric() => self.number(cell).map(Value::from),
            _ => Ok(spellings[&folded(cell)].clone()),
        };
        let fault =
            |row, cell: &str, problem| (row, format!("`{}` in column {} {problem}", shortened(cell), self.name));
        let cells = self.cells.iter().enumerate();
        cells.map(|(row, cell)| cell.map(|cell| value(cell).map_err(|it| fault(row, cell, it))).transpose()).collect()
    }

    fn spellings(&self, domain: &Domain) -> HashMap<String, Value> {
        let mut counts = HashMap::<&str, usize>::new();
        self.present().for_each(|cell| *counts.entry(cell).or_default() += 1);
        let mut cells: Vec<(&str, usize)> = counts.into_iter().collect();
        cells.sort_unstable_by_key(|&(cell, count)| (count, std::cmp::Reverse(cell.len()), cell));
        let own = cells.into_iter().map(|(cell, _)| (folded(cell), Value::from(cell)));
        own.chain(domain.values().map(|value| (folded(&value.text()), value.clone()))).collect()
    }

    fn number(&self, cell: &str) -> Result<f64, String> {
        match (number(cell, '.'), number(cell, ',')) {
            (Some(a), Some(b)) if a != b => match self.mark {
                Some(mark) => Ok(if mark == '.' { a } else { b }),
                None if self.separator != b';' && cell.contains('.') => Ok(a),
                None => Err(format!(
                    "may be {a} or {b}; save numbers without thousands separators, or with a fourth decimal"
                )),
            },
            (a, b) => {
                a.or(b).ok_or("is no number, as the rest are; correct it, or empty the cell if it is missing".into())
            }
        }
    }
}

fn shortened(cell: &str) -> String {
    let end = cell.floor_char_boundary(40);
    format!("{}{}", cell[..end].escape_debug(), if end < cell.len() { "..." } else { "" })
}
