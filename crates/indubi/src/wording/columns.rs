//! The words for a column of the user's own, of which only the name is known.

use super::amounts::accepted;
use super::cast::IT;
use super::{either, quoted};
use indubi_logic::{Reference, Value};
use indubi_sheet::gap_descriptor;

/// A date is the number that its digits spell, as 20210305 does, with the time of day as six decimals.
const DATE_DIGITS: usize = 8;
const TIME_DIGITS: usize = 6;

pub(super) struct Column<'a> {
    name: &'a str,
    /// What the objects are called whose cell it is.
    owners: &'a [String],
    has_dates: bool,
}

impl<'a> Column<'a> {
    pub fn new(name: &'a str, owners: &'a [String], has_dates: bool) -> Self {
        Self { name, owners, has_dates }
    }

    pub fn states(&self, values: &Reference) -> String {
        match (self.name.strip_suffix(&gap_descriptor("")), values) {
            (Some(column), Reference::Is(Value::Bool(true))) => self.says(column, "missing"),
            (Some(column), Reference::Is(Value::Bool(false))) => self.says(column, "filled in"),
            _ if self.has_dates => self.says(self.name, &dates(values)),
            _ => self.says(self.name, &accepted(values, cell)),
        }
    }

    /// What was `seen`, where these values were wanted.
    pub fn fails(&self, wanted: &Reference, seen: &[Reference]) -> String {
        match seen {
            [] if *wanted == true.into() => self.says(self.name, "not true"),
            [] => self.says(self.name, "missing"),
            _ => seen.iter().map(|values| self.states(values)).collect::<Vec<_>>().join(", and "),
        }
    }

    fn says(&self, column: &str, values: &str) -> String {
        match self.owners {
            [] => format!("{column} is {values}"),
            [owner] if owner == IT => format!("{column} is {values}"),
            owners => format!("{column} is {values} for {}", owners.join(" and ")),
        }
    }
}

fn cell(value: &Value) -> String {
    match value {
        _ if value.is_none() => "none".to_owned(),
        Value::Symbol(text) => quoted(text),
        _ => value.to_string(),
    }
}

fn dates(values: &Reference) -> String {
    match values {
        Reference::Between(first, last) => format!("from {} to {}", date(first), date(last)),
        Reference::Below(end) => format!("before {}", date(end)),
        Reference::AtMost(end) => format!("{} or earlier", date(end)),
        Reference::Above(end) => format!("after {}", date(end)),
        Reference::AtLeast(end) => format!("{} or later", date(end)),
        listed => either(listed.values().map(date)),
    }
}

pub(super) fn date(value: &Value) -> String {
    let Some(number) = value.as_number().filter(|number| (0.0..1e8).contains(number)) else { return cell(value) };
    let digits = format!("{number:0width$.TIME_DIGITS$}", width = DATE_DIGITS + 1 + TIME_DIGITS);
    let (day, time) = (&digits[..DATE_DIGITS], &digits[digits.len() - TIME_DIGITS..]);
    let day = format!("{}-{}-{}", &day[..4], &day[4..6], &day[6..]);
    if number.fract() == 0.0 { day } else { format!("{day} {}:{}:{}", &time[..2], &time[2..4], &time[4..]) }
}
