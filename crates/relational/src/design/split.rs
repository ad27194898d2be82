//! Splits one predicate into descriptors of as few arguments as lose nothing.

use super::roles::Reading;
use super::{Designer, outputs};
use crate::bias::Place;
use crate::database::Id;
use crate::language::{Cell, Meaning, Pattern};
use hashbrown::HashMap;
use std::collections::BTreeSet;

/// The most descriptors' names that the categories of one predicate may give.
const MAX_PIVOTS: usize = 500;

fn project(row: &[Id], columns: &[usize]) -> Vec<Id> {
    columns.iter().map(|&at| row[at]).collect()
}

impl Reading<'_> {
    fn columns(&self, accept: impl Fn(&Cell) -> bool) -> Vec<usize> {
        (0..self.pattern.cells.len()).filter(|&at| accept(&self.pattern.cells[at])).collect()
    }

    /// Whether the rows that agree in these columns are the same.
    fn is_key(&self, columns: &[usize]) -> bool {
        let mut seen = HashMap::with_capacity(self.relation.len);
        self.relation.rows().all(|row| *seen.entry(project(row, columns)).or_insert(row) == row)
    }

    /// A pattern with these columns as arguments, those as the head's objects, and no value.
    fn view(&self, arguments: &[usize], implied: &[usize]) -> Pattern {
        let cell = |(at, cell): (usize, &Cell)| match (cell, cell.type_name()) {
            (_, Some(name)) if arguments.contains(&at) => Cell::Object(name.into()),
            (_, Some(name)) if implied.contains(&at) => Cell::Head(name.into()),
            (Cell::Fixed(_), _) => cell.clone(),
            _ => Cell::Ignored,
        };
        Pattern { cells: self.pattern.cells.iter().enumerate().map(cell).collect(), ..self.pattern.clone() }
    }
}

impl Designer<'_> {
    /// Declares the descriptors of a reading, and gives the number of literals that say what one of its own says.
    pub(super) fn split(&mut self, reading: &Reading) -> usize {
        let cells = &reading.pattern.cells;
        let objects = reading.columns(|cell| cell.type_name().is_some());
        let is_implied = |name: &str| self.language.sole(name).is_some() && self.context.is_none();
        let is_sole = |at: &usize| cells[*at].type_name().is_some_and(is_implied);
        let (sole, others): (Vec<usize>, Vec<usize>) = objects.iter().copied().partition(is_sole);
        let values = reading.columns(Cell::is_value);
        let stem = self.stem(reading);

        // An example has one molecule, so only the literal that leads from it to an atom need mention it.
        let starts_at_head = !others.is_empty() && others.iter().all(|&at| matches!(cells[at], Cell::Output(_)));
        let is_link = starts_at_head && others.len() == 1;
        let needs_entry = starts_at_head && !is_link && !self.has_entry(reading, sole[0], others[0]);
        if is_link || needs_entry {
            let name = if is_link { stem.clone() } else { format!("{stem}_from") };
            self.declare_relation(&name, reading.view(&[&sole[..], &others[..1]].concat(), &[]), false);
        }
        let view = if others.is_empty() { reading.view(&sole, &[]) } else { reading.view(&others, &sole) };
        if !values.is_empty() {
            self.declare_values(reading, &stem, view, &objects, is_link);
        } else if !is_link {
            self.declare_relation(&stem, view, outputs(&reading.pattern).next().is_none());
        }
        if let [Cell::Object(_), Cell::Output(end)] | [Cell::Output(end), Cell::Object(_)] = &cells[..]
            && !self.roles.is_described(end)
            && !self.is_also_valued(reading)
        {
            let owner = reading.columns(|cell| matches!(cell, Cell::Object(_)));
            self.declare_if_sometimes_false(&format!("some_{stem}"), reading, owner[0]);
        }
        let constants = values.iter().filter(|&&at| matches!(reading.mode.places[at], Place::Constant(_))).count();
        usize::from(is_link) + usize::from(needs_entry) + constants.max(usize::from(!is_link))
    }

    fn is_also_valued(&self, reading: &Reading) -> bool {
        let mut siblings = self.readings.iter().filter(|it| std::ptr::eq(it.relation, reading.relation));
        siblings.any(|it| it.pattern.value().is_some())
    }

    /// The predicate's name, with what tells this reading from its others.
    fn stem(&self, reading: &Reading) -> String {
        let Pattern { predicate, cells } = &reading.pattern;
        let siblings = self.readings.iter().filter(|it| std::ptr::eq(it.relation, reading.relation));
        let differs = |at: usize| {
            let own = cells[at].type_name()?;
            siblings.clone().any(|it| it.pattern.cells[at].type_name().is_some_and(|name| name != own)).then_some(own)
        };
        let mut stem = predicate.clone();
        if let Some(name) = (0..cells.len()).find_map(differs) {
            stem = format!("{stem}_{name}");
        }
        for cell in cells {
            if let Cell::Fixed(constant) = cell {
                stem = format!("{stem}_{}", constant.name());
            }
        }
        let may_be_twin = cells.len() == 2 || self.roles.is_joined(reading.mode);
        let is_twin = may_be_twin && reading.pattern.value().is_none() && self.is_also_valued(reading);
        if is_twin { format!("{stem}_is") } else { stem }
    }

    /// Whether a simpler reading already leads from the head to every object in this column.
    fn has_entry(&self, reading: &Reading, from: usize, to: usize) -> bool {
        let ends = [&reading.pattern.cells[from], &reading.pattern.cells[to]];
        self.readings.iter().any(|other| {
            let is_plain = other.columns(|cell| !cell.is_value()).len() == 2;
            let columns = ends.map(|end| other.pattern.cells.iter().position(|cell| cell == end));
            let (true, [Some(a), Some(b)]) = (is_plain, columns) else { return false };
            let pairs: hashbrown::HashSet<(Id, Id)> = other.relation.rows().map(|row| (row[a], row[b])).collect();
            reading.relation.rows().all(|row| pairs.contains(&(row[from], row[to])))
        })
    }

    fn declare_relation(&mut self, name: &str, pattern: Pattern, is_test: bool) {
        if self.language.meanings.values().any(|known| known.patterns() == [&pattern]) {
            return;
        }
        let closed = is_test && self.language.may_close(&pattern.arguments().collect::<Vec<_>>());
        self.declare(name, if closed { Meaning::Closed(pattern) } else { Meaning::Facts(pattern) });
    }

    /// Lets a clause say that an object has no ring, or no load, if some have none.
    fn declare_if_sometimes_false(&mut self, name: &str, reading: &Reading, owner: usize) {
        let owners: hashbrown::HashSet<Id> = reading.relation.rows().map(|row| row[owner]).collect();
        if owners.len() < self.roles.census(reading.mode.places[owner].type_name()).constants.len() {
            self.declare(name, Meaning::Closed(reading.view(&[owner], &[])));
        }
    }

    /// A descriptor for each value. Where the same objects have several rows, categories move into the name, so
    /// that the values of one row stay together: `assay(d1, salmonella, p)` gives `assay_salmonella(d1) = p`.
    fn declare_values(&mut self, reading: &Reading, stem: &str, view: Pattern, objects: &[usize], has_link: bool) {
        let cells = &reading.pattern.cells;
        let (mut values, mut pivots) = (reading.columns(Cell::is_value), Vec::new());
        let mut groups = BTreeSet::from([(stem.to_owned(), Vec::new())]);
        let fixed = reading.columns(|cell| matches!(cell, Cell::Fixed(_)));
        while values.len() > 1 && !reading.is_key(&[objects, &fixed, &pivots].concat()) {
            let next = values.iter().position(|&at| cells[at] == Cell::Category);
            let wider = next.map(|next| self.groups(reading, stem, &[&pivots[..], &[values[next]]].concat()));
            let Some((next, wider)) = next.zip(wider).filter(|it| it.1.len() <= MAX_PIVOTS) else {
                let why = "the same objects have several rows, and each value is tested without the rest of its row";
                self.skipped.add(format!("the rows of {}", reading.mode.indicator()), why);
                break;
            };
            pivots.push(values.remove(next));
            groups = wider;
        }
        let type_of = |at: usize| reading.mode.places[at].type_name();
        for ((stem, constants), (&at, ordinal)) in
            groups.iter().flat_map(|it| values.iter().zip(1..).map(move |at| (it, at)))
        {
            let mut pattern = view.clone();
            pattern.cells[at] = cells[at].clone();
            for (&pivot, &id) in pivots.iter().zip(constants) {
                pattern.cells[pivot] = Cell::Fixed(self.database.constants[id].clone());
            }
            let name = match values.iter().filter(|&&other| type_of(other) == type_of(at)).count() {
                _ if values.len() == 1 && (!has_link || !pivots.is_empty()) => stem.clone(),
                1 => format!("{stem}_{}", type_of(at).strip_prefix(&format!("{stem}_")).unwrap_or(type_of(at))),
                _ => format!("{stem}_{ordinal}"),
            };
            if let Some(name) = self.declare(&name, Meaning::Facts(pattern.clone()))
                && let ([object], Cell::Number) = (&pattern.arguments().collect::<Vec<_>>()[..], &cells[at])
            {
                let numbers = self.numbers.entry((object.to_string(), type_of(at).into())).or_default();
                numbers.push((name, pattern.clone()));
            }
        }
    }

    /// The combinations of constants in these columns, each with a name.
    fn groups(&self, reading: &Reading, stem: &str, columns: &[usize]) -> BTreeSet<(String, Vec<Id>)> {
        let combinations: BTreeSet<Vec<Id>> = reading.relation.rows().map(|row| project(row, columns)).collect();
        let name =
            |ids: &[Id]| ids.iter().fold(stem.to_owned(), |name, &id| name + "_" + &self.database.constants[id].name());
        combinations.into_iter().map(|ids| (name(&ids), ids)).collect()
    }
}
