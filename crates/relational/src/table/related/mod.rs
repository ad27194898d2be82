//! Several tables joined by keys. Each row of the one with the target is an example, with the rows that it leads to.

mod examples;
mod join;
mod keys;

use super::column::Column;
use super::grid::{Grid, words};
use super::{RELATED, Reader, Remarks, TableOptions};
use crate::Error;
use crate::language::{TARGET, TASK};
use examples::{Contents, Describer, are_pairs_distinct, ends};
use indubi_logic::{Concept, Descriptor, Program, Schema};
use indubi_sheet::DateOrder;
use join::Join;
use keys::{Key, Place};
use std::path::{Path, PathBuf};

const MAX_TABLES: usize = 100;
/// The most facts in all examples together. They take about a gigabyte.
const MAX_FACTS: usize = 20_000_000;

/// The starts of the settings that record the tables, the first of which has the target; the keys; and the tables
/// whose rows are relations.
const TABLE: &str = "table_";
const KEY: &str = "key_";
const RELATION: &str = "relation_";

/// One of the tables.
struct Source {
    path: PathBuf,
    /// That of its file, or the one by which a model knows it.
    name: String,
    grid: Grid,
}

pub(crate) struct Joined {
    pub program: Program,
    pub keys: Vec<String>,
    pub remarks: Remarks,
}

/// What is settled before the columns are read.
struct Plan<'a> {
    tables: Vec<Source>,
    keys: Vec<Key>,
    reader: Reader<'a>,
    /// The tables whose rows a model takes for relations.
    relations: Option<Vec<String>>,
    remarks: Remarks,
}

pub(crate) fn read(paths: &[PathBuf], target: &str, options: &TableOptions) -> Result<Joined, Error> {
    let (first, mut remarks) = (paths.first().map_or(Path::new(""), PathBuf::as_path), Remarks::default());
    let column = target.rsplit('.').next().unwrap_or(target);
    let mut tables = sources(paths, &[&words(target), &words(column)], options, &mut remarks)?;
    let place = target_place(target, &tables).map_err(|problem| Error::invalid(first, problem))?;
    tables[..=place.table].rotate_right(1);
    if let Some(twin) = tables[1..].iter().find(|table| table.grid.names == tables[0].grid.names) {
        let problem = "it has the same columns as another table; put their rows in one file";
        return Err(Error::invalid(&twin.path, problem));
    }
    let told =
        options.keys.iter().map(|text| Key::parse(text, &tables).map_err(|it| format!("in the key {text}: {it}")));
    let told: Vec<Key> = told.collect::<Result<_, _>>().map_err(|problem| Error::invalid(first, problem))?;
    let mut keys: Vec<Key> = told.into_iter().map(|key| key.oriented(&tables)).collect();
    let place = Place { table: 0, ..place };
    let is_free = |other: Place| {
        other != place
            && keys.iter().all(|key| key.child != other)
            && !options.recoding.ignores_column(other.name(&tables))
    };
    let mut found = keys::find(&tables, is_free);
    found.retain(|found| keys.iter().all(|told| (told.child, told.parent) != (found.parent, found.child)));
    keys.extend(found);
    keys.sort_by_key(|key| (key.child.table, key.child.column));
    keys.dedup();
    let reader = Reader::new(first, place.name(&tables), options);
    Plan { tables, keys, reader, relations: None, remarks }.read()
}

pub(crate) fn read_for(model: &Program, paths: &[PathBuf], options: &TableOptions) -> Result<Joined, Error> {
    let recorded = |prefix: &str| -> Vec<String> {
        (1..).map_while(|number| model.setting(&format!("{prefix}{number}"))).map(|value| value.text()).collect()
    };
    let (first, mut remarks) = (paths.first().map_or(Path::new(""), PathBuf::as_path), Remarks::default());
    let (reader, names, keys) = (Reader::for_model(first, model, options)?, recorded(TABLE), recorded(KEY));
    if names.is_empty() {
        return Err(Error::setting(&format!("{TABLE}1")));
    }
    let ends = keys.iter().flat_map(|key| key.split('=')).filter_map(|end| end.split_once('.'));
    let key_columns: Vec<&str> = ends.clone().map(|(_, column)| column).collect();
    let mut waiting = sources(paths, &key_columns, options, &mut remarks)?;
    let mut tables: Vec<Option<Source>> = names.iter().map(|name| take(&mut waiting, |it| it.name == *name)).collect();
    for (name, table) in names.iter().zip(&mut tables).filter(|(_, table)| table.is_none()) {
        // The file of new rows may be called otherwise, but it has the table's keys and the columns that are tested.
        let keyed = ends.clone().filter(|(table, _)| table == name).map(|(_, column)| column);
        let has_keys = |it: &Source| keyed.clone().all(|column| it.grid.names.iter().any(|own| own == column));
        let is_main = *name == names[0];
        let is_known = |own: &String| reader.model.has(&if is_main { own.clone() } else { descriptor_name(name, own) });
        *table = take(&mut waiting, |it| has_keys(it) && it.name.contains(name.as_str()))
            .or_else(|| take(&mut waiting, |it| has_keys(it) && it.grid.names.iter().any(is_known)))
            .or_else(|| take(&mut waiting, has_keys));
    }
    let named = |(name, table): (&String, Option<Source>)| {
        let problem = format!("the model needs the table {name} too; give all of {}", names.join(", "));
        table.map(|table| Source { name: name.clone(), ..table }).ok_or_else(|| Error::invalid(first, problem))
    };
    let tables: Vec<Source> = names.iter().zip(tables).map(named).collect::<Result<_, _>>()?;
    waiting.iter().for_each(|other| remarks.skipped.add(other.path.display(), "the model knows no such table"));
    let keys = keys.iter().map(|text| Key::parse(text, &tables).map_err(|problem| Error::invalid(first, problem)));
    Plan { keys: keys.collect::<Result<_, _>>()?, tables, reader, relations: Some(recorded(RELATION)), remarks }.read()
}

/// The only one that fits, if just one does.
fn take(tables: &mut Vec<Source>, fits: impl Fn(&Source) -> bool) -> Option<Source> {
    let [only] = (0..tables.len()).filter(|&at| fits(&tables[at])).collect::<Vec<_>>()[..] else { return None };
    Some(tables.remove(only))
}

/// By name. A header is the row that has most of the wanted columns.
fn sources(
    paths: &[PathBuf],
    wanted: &[&str],
    options: &TableOptions,
    remarks: &mut Remarks,
) -> Result<Vec<Source>, Error> {
    if let Some(path) = paths.get(MAX_TABLES) {
        return Err(Error::invalid(path, format!("{MAX_TABLES} tables can be joined at most; leave some out")));
    }
    let mut tables: Vec<Source> = Vec::new();
    for path in paths {
        let (name, mut grid) =
            (words(&path.file_stem().unwrap_or_default().to_string_lossy()), Grid::read(path, wanted, options)?);
        if name.is_empty() || tables.iter().any(|table| table.name == name) {
            return Err(Error::invalid(
                path,
                "a table is named after its file, and needs a name of its own; rename it",
            ));
        }
        grid.remove_totals()
            .into_iter()
            .for_each(|line| remarks.skipped.add(format!("line {line} of {name}"), "it holds totals"));
        tables.push(Source { path: path.clone(), name, grid });
    }
    tables.sort_by(|a, b| a.name.cmp(&b.name));
    Ok(tables)
}

/// The column that `COLUMN` or `TABLE.COLUMN` names.
fn target_place(target: &str, tables: &[Source]) -> Result<Place, String> {
    let name = words(target);
    let place_in = |(table, source): (usize, &Source)| {
        Some(Place { table, column: source.grid.names.iter().position(|it| *it == name)? })
    };
    match tables.iter().enumerate().filter_map(place_in).collect::<Vec<_>>()[..] {
        [only] => Ok(only),
        [] if target.contains('.') => Place::parse(target, tables),
        [] => Err(keys::position("column", &name, tables.iter().flat_map(|it| &it.grid.names).map(|it| &**it))
            .err()
            .unwrap_or_default()),
        [first, second, ..] => Err(format!(
            "several tables have a column `{name}`; say which, as {} or {}",
            first.text(tables),
            second.text(tables)
        )),
    }
}

/// A column of another table than the first is named after that, so that two called `amount` stay apart.
fn descriptor_name(table: &str, column: &str) -> String {
    if column.is_empty() { String::new() } else { format!("{table}_{column}") }
}

impl Plan<'_> {
    fn read(mut self) -> Result<Joined, Error> {
        self.require_rows()?;
        let join = Join::new(&self.keys, &self.tables)?;
        for link in join.links.iter().filter(|link| link.strays > 0) {
            let (child, parent) = (link.key.child.text(&self.tables), &self.tables[link.key.parent.table].name);
            self.remarks
                .skipped
                .add(format!("{} of the cells of {child}", link.strays), format!("they name no row of {parent}"));
        }
        let (main, target) = (&self.tables[0], self.reader.target.clone());
        let classes = self.reader.of(&main.path).classes(&Column::all(&main.grid), &mut self.remarks)?;
        let contents: Vec<Contents> =
            (0..self.tables.len()).map(|it| self.contents(it, &join)).collect::<Result<_, _>>()?;

        let (main, describer) = (&self.tables[0], Describer::new(&self.tables, &join, &contents));
        let target_descriptor = classes.iter().map(|it| it.descriptor.clone());
        let schema = self.schema(describer.descriptors().into_iter().chain(target_descriptor))?;
        self.limit_facts(&describer, &join)?;
        let rows = 0..main.grid.rows as u32;
        let class = |row: u32| classes.as_ref().and_then(|classes| classes.values.get(row as usize));
        let examples: Vec<_> = rows.map(|row| describer.example(row, &target, class(row))).collect();

        let mut program = self.declarations(&contents);
        let schema = schema.infer(&examples, []).map_err(|cause| Error::invalid(&main.path, cause.to_string()))?;
        schema.iter().for_each(|descriptor| program.declare(descriptor.clone()));
        examples.into_iter().for_each(|example| program.add_example(example));
        let keys = self.keys.iter().map(|key| key.text(&self.tables)).collect();
        Ok(Joined { program, keys, remarks: self.remarks })
    }

    /// No key can be found in a table without rows, but one that is known needs none.
    fn require_rows(&self) -> Result<(), Error> {
        let has_key = |at: usize| self.keys.iter().any(|key| key.child.table == at || key.parent.table == at);
        let lacks_rows = |&(at, table): &(usize, &Source)| table.grid.rows == 0 && (at == 0 || !has_key(at));
        match self.tables.iter().enumerate().find(lacks_rows) {
            Some((_, empty)) => Err(Error::invalid(&empty.path, "the table has no rows; add some")),
            None => Ok(()),
        }
    }

    /// Declares the descriptors, whose names must differ and include all that the model tests.
    fn schema(&self, descriptors: impl Iterator<Item = Descriptor>) -> Result<Schema, Error> {
        let (path, mut schema) = (&self.tables[0].path, Schema::default());
        for descriptor in descriptors {
            if schema.get(descriptor.name()).is_some() {
                let problem =
                    format!("`{}` would name two things in these tables; rename a column or a file", descriptor.name());
                return Err(Error::invalid(path, problem));
            }
            schema.declare(descriptor);
        }
        let is_lacking = |column: &&str| self.reader.is_for_model && schema.get(column).is_none();
        if let Some(lacking) = self.reader.model.tested_columns().find(is_lacking) {
            let problem = format!("the model tests `{lacking}`, and no table has that column; add it");
            return Err(Error::invalid(path, problem));
        }
        Ok(schema)
    }

    /// Counts the facts of the examples before any is made.
    fn limit_facts(&self, describer: &Describer, join: &Join) -> Result<(), Error> {
        let (main, mut facts) = (&self.tables[0], 0);
        for row in 0..main.grid.rows as u32 {
            facts += describer.facts(&join.reach(row));
            if facts > MAX_FACTS {
                let problem = "the rows that belong to its rows have more than 20 million cells in all; use fewer \
                               rows, or leave out a table whose rows belong to many";
                return Err(Error::invalid(&main.path, problem));
            }
        }
        Ok(())
    }

    /// What the columns of a table say, keys aside.
    fn contents(&mut self, table: usize, join: &Join) -> Result<Contents, Error> {
        let source = &self.tables[table];
        let is_key = |column: usize| {
            self.keys.iter().flat_map(|key| [key.child, key.parent]).any(|it| it == Place { table, column })
        };
        let is_ignored =
            |column: usize| table != 0 && self.reader.options.recoding.ignores_column(&source.grid.names[column]);
        let kept: Vec<usize> = (0..source.grid.names.len()).filter(|&at| !is_key(at) && !is_ignored(at)).collect();
        let names: Vec<String> = source
            .grid
            .names
            .iter()
            .map(|it| if table == 0 { it.clone() } else { descriptor_name(&source.name, it) })
            .collect();
        let all = Column::all(&source.grid).into_iter().zip(&names).enumerate().filter(|(at, _)| kept.contains(at));
        let columns: Vec<Column> = all.map(|(_, (column, name))| column.called(name)).collect();
        let (columns, row_names) = self.reader.of(&source.path).describe(&source.grid, &columns, &mut self.remarks)?;

        let named_by = self.keys.iter().find(|key| key.parent.table == table).map(|key| key.parent.cells(&self.tables));
        let is_relation = |ends: &[usize; 2]| match &self.relations {
            Some(recorded) => recorded.contains(&source.name),
            None => columns.len() < 2 || are_pairs_distinct(*ends, join),
        };
        let ends = ends(table, join).filter(is_relation);
        let names = named_by.or(row_names.map(Column::cells)).filter(|it| it.iter().all(|cell| !cell.is_empty()));
        Ok(Contents { columns, names: names.map(keys::plain_cells), ends })
    }

    /// The concept, and the settings by which other tables are read in the same way.
    fn declarations(&self, contents: &[Contents]) -> Program {
        let mut program = Program::default();
        program.declare_concept(Concept::new(&*self.reader.target, 1));
        program.set(TASK, RELATED);
        program.set(TARGET, &*self.reader.target);
        let mut record = |prefix: &str, texts: Vec<String>| {
            texts.iter().zip(1..).for_each(|(text, number)| program.set(format!("{prefix}{number}"), text.as_str()));
        };
        record(TABLE, self.tables.iter().map(|table| table.name.clone()).collect());
        record(KEY, self.keys.iter().map(|key| key.text(&self.tables)).collect());
        record(
            RELATION,
            self.tables.iter().zip(contents).filter(|it| it.1.ends.is_some()).map(|it| it.0.name.clone()).collect(),
        );
        for column in contents.iter().flat_map(|table| &table.columns) {
            column
                .date_order
                .iter()
                .for_each(|order| program.set(DateOrder::setting(column.descriptor.name()), order.name()));
        }
        program
    }
}
