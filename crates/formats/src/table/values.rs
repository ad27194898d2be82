//! The values in a row's cells. Where a cell is ambiguous, the rest of the table decides.

use super::TableReader;
use super::cell::{is_no_name, unguarded, unguarded_name};
use super::header::{BOX, Column, Extra, NAMES, spells};
use super::records::TypedNumber;
use crate::Error;
use crate::error::quoted;
use indubi_layout::Kind;
use indubi_sheet::{Number, is_gap, is_placeholder, na_is_a_code};
use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};

/// A column of more different words than this holds no codes.
const MOST_CODES: usize = 1000;

/// What the rows that are held show of the table's conventions.
#[derive(Default)]
pub(super) struct Conventions {
    decimal_mark: Option<char>,
    /// The columns in which `NA` is a category and no gap.
    coded: BTreeSet<usize>,
}

impl TableReader {
    #[inline]
    pub(super) fn cell(&self, column: Column) -> &str {
        self.header.index(column).map_or("", |index| self.rows.cell(index))
    }

    #[inline]
    pub(super) fn text(&self, column: Column) -> &str {
        unguarded(self.cell(column))
    }

    /// The label or the class as a label is spelled, unless the cell holds something that means nothing.
    pub(super) fn name(&self, column: Column) -> Option<&str> {
        let cell = self.cell(column);
        if is_no_name(cell) && !self.header.index(column).is_some_and(|index| self.is_code(index)) {
            return None;
        }
        // Only a guard can hide space, as the cell itself has none around it.
        Some(if cell.starts_with('\'') { unguarded_name(cell).trim() } else { cell })
    }

    /// The text of a cell, unless it is empty or stands for an empty one.
    pub(super) fn filled(&self, column: Column) -> Option<&str> {
        Some(self.cell(column)).filter(|cell| !cell.is_empty() && !is_no_name(cell)).map(unguarded_name)
    }

    /// The number in a cell that may hold something else.
    pub(super) fn lenient_number(&self, cell: &str) -> Option<f64> {
        self.any_number("", cell).ok().flatten()
    }

    pub(super) fn whole_number(&self, cell: &str) -> Option<u32> {
        self.lenient_number(cell).filter(|&number| f64::from(number as u32) == number).map(|number| number as u32)
    }

    /// The number in a column that holds nothing else.
    #[inline]
    pub(super) fn number(&self, column: Column) -> Result<Option<f64>, Error> {
        if let Some(TypedNumber(number)) = self.header.index(column).and_then(|index| self.rows.number(index)) {
            return Ok(number);
        }
        match self.cell(column) {
            "" => Ok(None),
            // Most boxes are in whole pixels, which no convention changes.
            cell => cell.parse::<i32>().map_or_else(|_| self.marked_number(column), |whole| Ok(Some(whole.into()))),
        }
    }

    #[inline(never)]
    fn marked_number(&self, column: Column) -> Result<Option<f64>, Error> {
        let (name, cell) = (NAMES[column as usize], self.cell(column));
        match self.any_number(name, cell)? {
            None if BOX.contains(&column) || !is_placeholder(cell) => Err(Error::invalid(format!(
                "{name} is {}, which is not a finite number; write it like 12.5",
                quoted(cell)
            ))),
            value => Ok(value),
        }
    }

    /// The cell in a column of the user's own, with a number spelled plainly; empty for a gap.
    pub(super) fn extra(&self, Extra { index, name }: &Extra) -> Result<Cow<'_, str>, Error> {
        let cell = self.rows.cell(*index);
        if self.rows.number(*index).is_some() {
            return Ok(cell.into());
        }
        Ok(match self.any_number(name, cell)? {
            Some(number) => number.to_string().into(),
            None if is_gap(cell) && !self.is_code(*index) => "".into(),
            None => unguarded(cell).into(),
        })
    }

    pub(super) fn kind(&self) -> Result<Option<Kind>, Error> {
        let cell = self.cell(Column::Kind);
        let named = |same: fn(&str, &str) -> bool| Kind::ALL.iter().copied().find(|kind| same(cell, kind.name()));
        match named(|cell, name| cell == name).or_else(|| named(spells)) {
            None if !is_placeholder(cell) => {
                let kinds: Vec<_> = Kind::ALL.iter().map(|kind| kind.name()).collect();
                Err(Error::invalid(format!("{} is not a kind; use one of {}", quoted(cell), kinds.join(", "))))
            }
            kind => Ok(kind),
        }
    }

    pub(super) fn bold(&self) -> Result<Option<bool>, Error> {
        let cell = self.cell(Column::Bold);
        let is_any = |words: [&str; 5]| words.iter().any(|word| cell.eq_ignore_ascii_case(word));
        match cell {
            "" => Ok(None),
            _ if is_any(["true", "yes", "y", "1", "1.0"]) => Ok(Some(true)),
            _ if is_any(["false", "no", "n", "0", "0.0"]) => Ok(Some(false)),
            _ if is_placeholder(cell) => Ok(None),
            _ => Err(Error::invalid(format!("bold is {}; write true or false, or leave it empty", quoted(cell)))),
        }
    }

    fn any_number(&self, name: &str, cell: &str) -> Result<Option<f64>, Error> {
        let Some(number) = Number::parse(cell) else { return Ok(None) };
        let mark = number.is_ambiguous().then(|| self.conventions().decimal_mark).flatten();
        let value = number.value(mark, self.header.sheet.separator());
        value.map(Some).map_err(|ambiguity| Error::invalid(format!("{name} is `{cell}`, which {ambiguity}")))
    }

    fn is_code(&self, index: usize) -> bool {
        self.rows.cell(index) == "NA" && self.conventions().coded.contains(&index)
    }

    fn conventions(&self) -> &Conventions {
        self.conventions.get_or_init(|| self.survey().unwrap_or_default())
    }

    /// The boxes have the first say on the decimal mark. No block's label is called `NA`, but a page's class may be.
    fn survey(&self) -> Option<Conventions> {
        let indexes = |columns: &[Column]| columns.iter().filter_map(|&it| self.header.index(it)).collect::<Vec<_>>();
        let extras = || self.header.extras.iter().map(|extra| extra.index);
        let (boxes, sizes) = (indexes(&BOX), indexes(&[Column::PageWidth, Column::PageHeight, Column::FontSize]));
        let may_be_coded = extras().chain(self.header.index(Column::PageClass));
        let mut words: BTreeMap<usize, BTreeSet<String>> = may_be_coded.map(|index| (index, BTreeSet::new())).collect();
        let (mut mark_of_boxes, mut other_marks) = (None, BTreeSet::new());

        let mut rows = self.held().ok()?.rows;
        while rows.advance().is_ok_and(|found| found) {
            let shown = |index: usize| Number::parse(rows.cell(index))?.decimal_mark();
            mark_of_boxes = mark_of_boxes.or_else(|| boxes.iter().copied().find_map(shown));
            other_marks.extend(sizes.iter().copied().chain(extras()).filter_map(shown));
            for (&index, words) in words.iter_mut().filter(|(_, words)| words.len() <= MOST_CODES) {
                words.extend(
                    Some(rows.cell(index)).filter(|&it| it != self.header.sheet.cell(index)).map(str::to_owned),
                );
            }
        }
        words.retain(|_, words| na_is_a_code(words.iter().map(String::as_str)));
        let decimal_mark = mark_of_boxes.or(other_marks.first().copied().filter(|_| other_marks.len() == 1));
        Some(Conventions { decimal_mark, coded: words.into_keys().collect() })
    }
}
