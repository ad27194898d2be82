//! Whether the columns `document`, `page_number`, `parent`, `links` and `order` hold what their names say.
//!
//! Anyone's table may have a column of such a name. It is judged once, by all the rows that are held, so that every
//! page reads it alike. A column in which most cells fit has its role, and the other cells are then faults.

use super::header::{Column, STRUCTURE};
use super::ids::{loosely_parted, without_decimals};
use super::{Header, TableReader};
use crate::error::quoted;
use crate::raw::default_id;
use crate::{Error, Reading};
use hashbrown::{DefaultHashBuilder, HashMap, HashSet};
use indubi_layout::Provenance;
use std::hash::BuildHasher;

/// A cell, for a message.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Cell {
    line: u64,
    text: String,
}

/// How many of a column's cells fit its role.
#[derive(Default)]
struct Tally {
    fitting: usize,
    unfitting: usize,
    first_unfitting: Option<Cell>,
}

impl Tally {
    fn add_unfitting(&mut self, count: usize, cell: Cell) {
        self.unfitting += count;
        self.first_unfitting = self.first_unfitting.take().into_iter().chain([cell]).min();
    }

    /// The first cell that does not fit, if most don't.
    fn objection(&self) -> Option<Cell> {
        self.first_unfitting.clone().filter(|_| self.unfitting > self.fitting)
    }
}

/// What a page's rows say in a column that is about the whole page.
struct PageCells {
    first: Cell,
    count: usize,
    differing: Option<Cell>,
}

/// The cells of `parent` or `links` that have one shape.
struct References {
    first: Cell,
    count: usize,
}

/// What the rows show of the columns. Names are kept as their hashes.
#[derive(Default)]
struct Survey {
    hasher: DefaultHashBuilder,
    rows: usize,
    documents: HashMap<u64, PageCells>,
    page_numbers: HashMap<u64, PageCells>,
    id_shapes: HashSet<u64>,
    parents: HashMap<u64, References>,
    links: HashMap<u64, References>,
    /// How many cells of `links` are a single number.
    link_numbers: usize,
    places: HashSet<u64>,
    order: Tally,
}

impl TableReader {
    /// Gives the columns the roles that `reading` allows and their cells fit. A table `is_held` if its head is all of
    /// it, and `name` is that of its one document if it has page numbers alone.
    pub(crate) fn with_reading(mut self, reading: &Reading, is_held: bool, name: &str) -> Result<Self, Error> {
        self.reading = reading.clone();
        let mut trial = self.header.clone();
        STRUCTURE.into_iter().for_each(|column| trial.give_role(column, reading));
        if STRUCTURE.iter().all(|&column| trial.index(column).is_none()) {
            return Ok(self);
        }
        let survey = self.survey_roles(trial.clone(), is_held)?;
        let mut notices = Provenance::default();
        let mut has_documents = false;
        for column in STRUCTURE.into_iter().filter(|&column| trial.index(column).is_some()) {
            let objection = survey.objection(column, has_documents, &self);
            has_documents |= column == Column::Document && objection.is_none() && !survey.documents.is_empty();
            match objection {
                Some((cell, why)) => notices.add_notice(format!("line {}, {}", cell.line, quoted(&cell.text)), why),
                None => self.header.give_role(column, reading),
            }
        }
        let has_numbers = self.header.index(Column::PageNumber).is_some() && !survey.page_numbers.is_empty();
        self.binder = super::Binder::new(has_numbers, (has_numbers && !has_documents).then_some(name), notices);
        Ok(self)
    }

    /// A faulty row ends the survey. It is reported when the table is read.
    fn survey_roles(&self, header: Header, is_held: bool) -> Result<Survey, Error> {
        let mut table = Self { header, ..self.held()? };
        let mut survey = Survey::default();
        while table.next_block().unwrap_or(false) {
            let is_cut_off = !is_held && !matches!(table.rows.raw(), [.., b'\n' | b'\r']);
            if !is_cut_off {
                survey.add(&table);
            }
        }
        Ok(survey)
    }
}

impl Survey {
    fn add(&mut self, row: &TableReader) {
        self.rows += 1;
        let page = self.hasher.hash_one(row.page_name());
        let cell = |text: &str| Cell { line: row.rows.line(), text: text.to_owned() };
        let page_number = row.filled(Column::PageNumber).map(without_decimals);
        for (text, pages) in
            [(row.filled(Column::Document), &mut self.documents), (page_number, &mut self.page_numbers)]
        {
            let Some(text) = text else { continue };
            let cells = pages.entry(page).or_insert_with(|| PageCells { first: cell(text), count: 0, differing: None });
            cells.count += 1;
            if cells.first.text != text {
                cells.differing.get_or_insert_with(|| cell(text));
            }
        }

        if row.header.index(Column::Parent).or(row.header.index(Column::Links)).is_some() {
            let id = row.text(Column::Block);
            self.id_shapes.insert(if id.is_empty() { self.shape(&default_id(0)) } else { self.shape(id) });
        }
        let (parent, links) = (row.filled(Column::Parent), row.filled(Column::Links));
        if let Some(parent) = parent {
            let shape = self.shape(parent);
            self.parents.entry(shape).or_insert_with(|| References { first: cell(parent), count: 0 }).count += 1;
        }
        if let Some((links, id)) = links.and_then(|links| Some((links, loosely_parted(links).next()?))) {
            let shape = self.shape(id);
            self.links.entry(shape).or_insert_with(|| References { first: cell(links), count: 0 }).count += 1;
            self.link_numbers += usize::from(without_decimals(links).parse::<u64>().is_ok());
        }

        if let Some(text) = row.filled(Column::Order) {
            let place = |number: f64| self.hasher.hash_one((page, parent, number.to_bits()));
            match row.lenient_number(text) {
                Some(number) if number < 0.0 => {}
                Some(number) if self.places.insert(place(number)) => self.order.fitting += 1,
                // The cell that had this place first fits no better.
                Some(_) => self.order.add_unfitting(2, cell(text)),
                None => self.order.add_unfitting(1, cell(text)),
            }
        }
    }

    /// What an id has in common with its like: `b7` is meant as an id among `b1` and `b2`, though it may name no block.
    /// A bare number is like itself alone.
    fn shape(&self, id: &str) -> u64 {
        let word = loosely_parted(id).next().unwrap_or(id);
        match word.trim_end_matches(|c: char| c.is_ascii_digit() || c == '.') {
            "" => self.hasher.hash_one(without_decimals(word)),
            stem => self.hasher.hash_one(stem),
        }
    }

    /// A cell that shows why a column is the user's own, and what to tell the user.
    fn objection(&self, column: Column, has_documents: bool, table: &TableReader) -> Option<(Cell, &'static str)> {
        let because = |why| move |cell| (cell, why);
        match column {
            Column::Document => differing_within_pages(&self.documents).map(because(
                "`document` differs within pages, so it is read as a column of your own; if it names documents, give \
                 their pages different names",
            )),
            Column::PageNumber => {
                let unfitting = differing_within_pages(&self.page_numbers).or_else(|| self.no_page_number(table));
                let unfitting = unfitting.map(because(
                    "`page_number` does not give each page one whole number, so it is read as a column of your own",
                ));
                unfitting.or_else(|| {
                    self.repeated_page_number().filter(|_| !has_documents).map(because(
                        "two pages have one `page_number` and no `document` tells them apart, so it is read as a \
                         column of your own",
                    ))
                })
            }
            Column::Parent => self.no_id(&self.parents).map(because(
                "`parent` names no block in most cells, so it is read as a column of your own and not as a line's block",
            )),
            Column::Links => self.no_id(&self.links).or_else(|| self.count_of_links()).map(because(
                "`links` names no block in most cells, so it is read as a column of your own and not as links",
            )),
            _ => self.order.objection().map(because(
                "`order` does not give a page's blocks different numbers, so it is read as a column of your own and \
                 not as the reading order",
            )),
        }
    }

    fn no_page_number(&self, table: &TableReader) -> Option<Cell> {
        let mut tally = Tally::default();
        for PageCells { first, .. } in self.page_numbers.values() {
            match table.whole_number(&first.text) {
                Some(_) => tally.fitting += 1,
                None => tally.add_unfitting(1, first.clone()),
            }
        }
        tally.objection()
    }

    fn repeated_page_number(&self) -> Option<Cell> {
        let mut cells: Vec<&Cell> = self.page_numbers.values().map(|page| &page.first).collect();
        cells.sort();
        let mut seen = HashSet::new();
        cells.into_iter().find(|cell| !seen.insert(&cell.text)).cloned()
    }

    fn no_id(&self, references: &HashMap<u64, References>) -> Option<Cell> {
        let mut tally = Tally::default();
        for (shape, References { first, count }) in references {
            match self.id_shapes.contains(shape) {
                true => tally.fitting += count,
                false => tally.add_unfitting(*count, first.clone()),
            }
        }
        tally.objection()
    }

    /// Where ids are numbers, a count looks like one. But every block has a count, and some have no link.
    fn count_of_links(&self) -> Option<Cell> {
        self.links.values().map(|it| &it.first).min().filter(|_| self.link_numbers == self.rows).cloned()
    }
}

fn differing_within_pages(pages: &HashMap<u64, PageCells>) -> Option<Cell> {
    let mut tally = Tally::default();
    for page in pages.values().filter(|page| page.count > 1) {
        match &page.differing {
            Some(cell) => tally.add_unfitting(1, cell.clone()),
            None => tally.fitting += 1,
        }
    }
    tally.objection()
}
