//! The class of each row.

use super::column::{Column, Content, categories, is_empty, truth, unguarded};
use super::values::Values;
use indubi_logic::Value;
use indubi_sheet::{Number, Recoded, Recoding, Series, na_is_a_code};
use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};

/// A target with more different numbers than this is a measurement.
const MAX_NUMBERED_CLASSES: usize = 30;

pub(super) struct Classes {
    pub values: Values,
    pub content: Content,
    /// What the user should be told of the cells that may be a gap or a class.
    pub notices: Vec<String>,
}

impl Classes {
    /// `known` are the classes of the model that the table is read for, if any.
    pub fn read(column: &Column, recoding: &Recoding, known: &[Value]) -> Self {
        if let Some(Series::Categories(categories)) = column.typed().filter(|_| recoding.clone().of_labels().is_empty())
        {
            let values = super::typed::spelled(categories, known);
            return Self { values, content: Content::Categories, notices: Vec::new() };
        }
        let keeps_na = known.contains(&"NA".into())
            || na_is_a_code(column.cells().iter())
            || known.is_empty() && column.present().collect::<BTreeSet<_>>().len() == 1;
        let is_class = |cell: &str| !is_empty(cell) || keeps_na && cell == "NA" || recoding.spells_out(cell);
        let recoded = |cell| match is_class(cell).then(|| recoding.label(unguarded(cell))) {
            Some(Recoded::Kept) => Some(unguarded(cell).into()),
            Some(Recoded::Renamed(name)) => Some(name.into()),
            _ => None,
        };
        let names: Vec<Option<Cow<str>>> = column.cells().iter().map(recoded).collect();
        let names = names.iter().map(Option::as_deref);

        let mut unclear = BTreeMap::<&str, usize>::new();
        for cell in column.cells().iter().filter(|&cell| is_empty(cell) && !["", "?"].contains(&cell)) {
            *unclear.entry(cell).or_default() += 1;
        }
        unclear.retain(|&cell, _| !recoding.spells_out(cell) && !known.contains(&cell.into()));
        let notice = |(cell, rows): (&str, usize)| {
            let start = format!("`{cell}` in column {} ({rows} of {} rows) is read as", column.name, names.len());
            match is_class(cell) {
                true => format!("{start} a class; if it means that a row has none, add --ignore {cell}"),
                false => format!("{start} no class; if it is one, add --rename {cell}={cell}"),
            }
        };
        let is_truth = known.iter().all(|value| matches!(value, Value::Bool(_)))
            && names.clone().flatten().all(|name| truth(name).is_some());
        let (content, values) = match is_truth {
            true => (Content::Truth, Values::Truths(names.clone().map(|name| name.and_then(truth)).collect())),
            false => (Content::Categories, categories(names.clone(), known)),
        };
        Self { values, content, notices: unclear.into_iter().map(notice).collect() }
    }

    /// Checks that they can be learned.
    pub fn check(&self, column: &Column) -> Result<(), String> {
        let (are_categories, column) = (matches!(column.typed(), Some(Series::Categories(_))), column.name);
        let distinct: BTreeSet<Value> = self.values.iter().flatten().collect();
        let numbers = distinct.iter().filter(|class| Number::parse_amount(&class.text()).is_some()).count();
        if distinct.is_empty() {
            Err(format!("no row has a value in column {column}; give each example its class"))
        } else if numbers > MAX_NUMBERED_CLASSES && !are_categories {
            Err(format!(
                "column {column} has {numbers} different numbers; rules decide classes, so group them into a few"
            ))
        } else {
            Ok(())
        }
    }
}
