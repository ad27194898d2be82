//! What one column holds, and its values.

use super::grid::{Grid, Stored};
use super::typed;
use super::values::Values;
use hashbrown::{HashMap, HashSet};
use indubi_logic::{Domain, DomainKind, Value};
use indubi_sheet::{Cells, Date, DateOrder, Number, Series, Spellings, is_gap, is_placeholder, na_is_a_code};
use std::cell::OnceCell;

/// A column of a few different numbers and some words, such as 2, 4 and "more", holds categories.
const FEW_NUMBERS: usize = 10;
/// Where so many of the cells are dates, the others are slips. Half would not do: `2011-12` may be a season.
const MOSTLY_DATES: f64 = 0.9;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Content {
    Truth,
    Numbers,
    /// With the order that a model has learned, or that another column shows.
    Dates(Option<DateOrder>),
    Categories,
}

impl Content {
    pub fn domain(self) -> Domain {
        Domain::unknown(match self {
            Self::Truth => DomainKind::Boolean,
            Self::Numbers | Self::Dates(_) => DomainKind::Integer,
            Self::Categories => DomainKind::Nominal,
        })
    }
}

/// What is wrong with the cell of a row.
pub(super) struct Fault {
    pub row: usize,
    pub problem: String,
}

pub(super) struct Column<'a> {
    pub name: &'a str,
    stored: &'a Stored,
    /// As the cells show it.
    pub content: Content,
    /// The decimal mark that it shows, or else the rest of the table.
    decimal_mark: Option<char>,
    separator: u8,
    /// The date in each cell that has one, read when it is first needed.
    dates: OnceCell<Vec<Option<Date>>>,
}

pub(super) fn truth(cell: &str) -> Option<bool> {
    ["false", "true"].iter().position(|word| cell.eq_ignore_ascii_case(word)).map(|at| at == 1)
}

/// Whether a cell is a gap among categories.
pub(super) fn is_empty(cell: &str) -> bool {
    is_gap(cell) || cell == "?"
}

/// A category that would be read as a gap may have an apostrophe in front.
pub(super) fn unguarded(cell: &str) -> &str {
    cell.strip_prefix('\'').filter(|name| !name.is_empty() && is_empty(name)).unwrap_or(cell)
}

impl<'a> Column<'a> {
    /// Where a column does not show its decimal mark or its order of dates, the others may.
    pub fn all(grid: &'a Grid) -> Vec<Self> {
        let column = |(name, stored): (&'a String, &'a Stored)| {
            let (dates, separator) = (OnceCell::new(), grid.separator);
            if let Some(series) = &stored.typed {
                return Self { name, content: typed::content(series), stored, decimal_mark: None, separator, dates };
            }
            let cells = stored.cells();
            let decimal_mark = Number::decimal_mark_of(cells.iter().filter_map(Number::parse_amount));
            let content = content(cells, || dates.get_or_init(|| dates_in(cells)).iter().flatten().count());
            Self { name, content, stored, decimal_mark, separator, dates }
        };
        let mut columns: Vec<Self> = grid.names.iter().zip(&grid.columns).map(column).collect();
        let common_mark = only(columns.iter().filter_map(|column| column.decimal_mark));
        let orders = columns.iter().filter_map(|column| column.date_order(column.content));
        let common_order = only(orders.filter(|&order| order != DateOrder::Evident));
        for column in &mut columns {
            column.decimal_mark = column.decimal_mark.or(common_mark);
            if let Content::Dates(order) = &mut column.content {
                *order = common_order;
            }
        }
        columns
    }

    pub fn called(self, name: &'a str) -> Self {
        Self { name, ..self }
    }

    pub fn cells(&self) -> &'a Cells {
        self.stored.cells()
    }

    /// Its values, if it is a frame's and not of text.
    pub fn typed(&self) -> Option<&'a Series> {
        self.stored.typed.as_deref()
    }

    /// Whether it has nothing but gaps.
    pub fn is_empty(&self) -> bool {
        self.typed().map_or_else(|| self.present().next().is_none(), typed::is_empty)
    }

    pub fn present(&self) -> impl Iterator<Item = &'a str> + Clone {
        self.cells().iter().filter(|cell| !is_empty(cell))
    }

    /// Whether every row has another name, id or day in it.
    pub fn is_names(&self) -> bool {
        let is_called_so = ["", "id", "unnamed_0"].contains(&self.name) || self.name.ends_with("_id");
        let is_called_so = is_called_so && !self.typed().is_some_and(typed::has_fractions);
        let is_text = matches!(self.content, Content::Categories | Content::Dates(_))
            && self.typed().is_none()
            && self.cells().len() > FEW_NUMBERS;
        (is_called_so || is_text) && self.present().collect::<HashSet<_>>().len() == self.cells().len()
    }

    /// The order in which it is read as dates, if that is its content and the order is clear.
    pub fn date_order(&self, content: Content) -> Option<DateOrder> {
        let Content::Dates(known) = content else { return None };
        if self.typed().is_some_and(Series::is_numeric) {
            return Some(DateOrder::Evident);
        }
        DateOrder::of(&self.dates().iter().flatten().copied().collect::<Vec<_>>(), known)
    }

    fn dates(&self) -> &[Option<Date>] {
        self.dates.get_or_init(|| dates_in(self.cells()))
    }

    /// Its values as this content has them. A category takes its spelling from `known`, or else is spelled as most often.
    pub fn values(&self, content: Content, known: &[Value]) -> Result<Values, Fault> {
        if let Some(values) = self.typed().and_then(|series| typed::values(series, content, known)) {
            return Ok(values);
        }
        match content {
            Content::Truth => {
                let read = |row| Ok(Some(truth(self.cells().get(row)).ok_or("is neither true nor false; correct it")?));
                self.each(None, read).map(Values::Truths)
            }
            Content::Numbers => self.each(f64::NAN, |row| self.number(self.cells().get(row))).map(Values::Numbers),
            Content::Dates(_) => {
                let order = self.date_order(content).unwrap_or(DateOrder::Evident);
                self.each(f64::NAN, |row| date_number(self.dates()[row], order)).map(Values::Numbers)
            }
            Content::Categories => {
                // A model that does not know `NA` has learned it as a gap.
                let is_known = known.contains(&"NA".into());
                let keeps_na = is_known || known.is_empty() && na_is_a_code(self.cells().iter());
                let is_category = |cell: &&str| !is_empty(cell) || keeps_na && *cell == "NA";
                Ok(categories(self.cells().iter().map(|cell| Some(cell).filter(is_category).map(unguarded)), known))
            }
        }
    }

    /// What `value` makes of each row, or `gap` where it has none.
    fn each<T: Copy>(&self, gap: T, value: impl Fn(usize) -> Result<T, String>) -> Result<Vec<T>, Fault> {
        let read = |(row, cell): (usize, &str)| {
            let fault =
                |problem| Fault { row, problem: format!("`{}` in column {} {problem}", shortened(cell), self.name) };
            if is_placeholder(cell) { Ok(gap) } else { value(row).map_err(fault) }
        };
        self.cells().iter().enumerate().map(read).collect()
    }

    fn number(&self, cell: &str) -> Result<f64, String> {
        let number = Number::parse_amount(cell)
            .ok_or("is no number, as the rest are; correct it, or empty the cell if it is missing")?;
        number.value(self.decimal_mark, self.separator).map_err(|ambiguity| ambiguity.to_string())
    }
}

/// One value for all the spellings of each name.
pub(super) fn categories<'a>(names: impl Iterator<Item = Option<&'a str>> + Clone, known: &[Value]) -> Values {
    let spellings = Spellings::commonest(names.clone().flatten()).with_known(known.iter().map(Value::text));
    let known: HashMap<String, &Value> = known.iter().map(|value| (value.text(), value)).collect();
    let (mut spelled, mut positions) = (Vec::new(), HashMap::<&str, u32>::new());
    let mut position_of = |name| {
        *positions.entry(name).or_insert_with(|| {
            let usual = spellings.get(name);
            spelled.push(known.get(usual).map_or_else(|| usual.into(), |&value| value.clone()));
            spelled.len() as u32 - 1
        })
    };
    let rows = names.map(|name| name.map_or(u32::MAX, &mut position_of)).collect();
    Values::Categories { spelled, rows }
}

fn dates_in(cells: &Cells) -> Vec<Option<Date>> {
    cells.iter().map(Date::parse).collect()
}

fn content(cells: &Cells, count_dates: impl FnOnce() -> usize) -> Content {
    let filled: Vec<&str> = cells.iter().filter(|cell| !is_placeholder(cell)).collect();
    if filled.is_empty() {
        return Content::Categories;
    } else if filled.iter().all(|cell| truth(cell).is_some()) {
        return Content::Truth;
    }
    let numbers: Vec<&str> = filled.iter().copied().filter(|cell| Number::parse_amount(cell).is_some()).collect();
    let is_mostly_numbers =
        || 2 * numbers.len() > filled.len() && numbers.iter().collect::<HashSet<_>>().len() > FEW_NUMBERS;
    if numbers.len() == filled.len() || is_mostly_numbers() {
        return Content::Numbers;
    }
    if count_dates() as f64 >= MOSTLY_DATES * filled.len() as f64 { Content::Dates(None) } else { Content::Categories }
}

fn date_number(date: Option<Date>, order: DateOrder) -> Result<f64, String> {
    let date = date.ok_or("is no date, as the rest are; correct it, or empty the cell if it is missing")?;
    let unclear =
        "may have its day or its month first, and the column does not show which; write dates like 2021-03-25";
    Ok(date.number(order).ok_or(unclear)?)
}

/// The one value that all of these are, if there are any.
fn only<T: Copy + PartialEq>(mut items: impl Iterator<Item = T>) -> Option<T> {
    items.next().filter(|&first| items.all(|item| item == first))
}

fn shortened(cell: &str) -> String {
    let end = cell.floor_char_boundary(40);
    format!("{}{}", cell[..end].escape_debug(), if end < cell.len() { "..." } else { "" })
}
