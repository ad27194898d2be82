//! A plain table: each row is an example with one object, and each column a descriptor of it.

mod column;
mod grid;
mod known;
mod options;
mod plain;
pub(crate) mod related;
mod target;
mod typed;
mod values;

pub use options::TableOptions;
pub use plain::PlainTable;

use crate::language::{TARGET, TASK};
use crate::prolog::join;
use crate::{Error, Skipped};
use column::{Column, Content};
use grid::{Grid, words};
use indubi_logic::{Concept, Descriptor, Domain, Program, closest};
use indubi_sheet::{DateOrder, gap_descriptor};
use known::Known;
use plain::Described;
use std::path::Path;
use target::Classes;
use values::Values;

/// The kind of task that is several tables.
pub(crate) const RELATED: &str = "tables";

/// Whether a model of a plain table reads the column that has this header, be it only for its gaps.
pub(crate) fn is_read_by(model: &Program, header: &str) -> bool {
    let (model, header) = (Known::new(model), header.trim());
    [header, &words(header)].iter().any(|name| model.has(name) || model.has(&gap_descriptor(name)))
}

/// What the user should be told of how a table was read.
#[derive(Default)]
pub(crate) struct Remarks {
    pub skipped: Skipped,
    pub notices: Vec<String>,
}

/// How a table is to be read.
pub(crate) struct Reader<'a> {
    path: &'a Path,
    target: String,
    /// It says what a column holds, whatever the cells look like.
    model: Known<'a>,
    /// Whether the model is to be applied, and so has the last word on which columns count.
    is_for_model: bool,
    options: &'a TableOptions,
}

impl<'a> Reader<'a> {
    pub fn new(path: &'a Path, target: &str, options: &'a TableOptions) -> Self {
        let model = options.kept.as_ref().map(Known::new).unwrap_or_default();
        Self { path, target: words(target), model, is_for_model: false, options }
    }

    pub fn for_model(path: &'a Path, model: &'a Program, options: &'a TableOptions) -> Result<Self, Error> {
        let target = model.setting(TARGET).ok_or_else(|| Error::setting(TARGET))?.text();
        Ok(Self { model: Known::new(model), is_for_model: true, ..Self::new(path, &target, options) })
    }

    /// The same for another file.
    fn of<'p>(&self, path: &'p Path) -> Reader<'p>
    where
        'a: 'p,
    {
        Reader { path, target: self.target.clone(), ..*self }
    }

    pub fn read(&self, remarks: &mut Remarks) -> Result<PlainTable, Error> {
        let target = &*self.target;
        let known = self.model.declared_names().chain(self.model.tested_columns());
        let mut grid = Grid::read(self.path, &known.chain([target]).collect::<Vec<_>>(), self.options)?;
        if let Some(line) = grid.remove_totals() {
            remarks.skipped.add(format!("line {line}"), "it holds totals");
        }
        let columns = Column::all(&grid);
        self.check(&grid, &columns).map_err(|problem| Error::invalid(self.path, problem))?;

        let classes = self.classes(&columns, remarks)?;
        let (described, names) = self.describe(&grid, &columns, remarks)?;
        if !self.is_for_model && described.is_empty() {
            let problem = format!("no column describes the rows; add some beside `{target}`\n{}", remarks.skipped);
            return Err(Error::invalid(self.path, problem.trim_end()));
        }
        let table = PlainTable {
            declarations: Program::default(),
            rows: grid.rows,
            target: target.into(),
            classes,
            columns: described,
            names: names.map(|names| names.cells().clone()),
        };
        Ok(PlainTable { declarations: self.declarations(&table)?, ..table })
    }

    fn declarations(&self, table: &PlainTable) -> Result<Program, Error> {
        let mut program = Program::default();
        let schema = table.inferred_schema().map_err(|cause| Error::invalid(self.path, cause.to_string()))?;
        schema.iter().for_each(|descriptor| program.declare(descriptor.clone()));
        program.declare_concept(Concept::new(&*self.target, 1));
        program.set(TASK, "table");
        program.set(TARGET, &*self.target);
        for Described { descriptor, date_order, .. } in &table.columns {
            date_order.iter().for_each(|order| program.set(DateOrder::setting(descriptor.name()), order.name()));
        }
        Ok(program)
    }

    /// Checks that the columns that are needed are there.
    fn check(&self, grid: &Grid, columns: &[Column]) -> Result<(), String> {
        let names = || columns.iter().map(|it| it.name).filter(|name| !name.is_empty());
        let needed = if self.is_for_model { self.model.tested_columns().collect() } else { vec![&*self.target] };
        match needed.into_iter().find(|&name| !names().any(|own| own == name || gap_descriptor(own) == name)) {
            Some(name) => Err(match closest(name, names()) {
                Some(near) => format!("there is no column `{name}`; did you mean `{near}`?"),
                None => format!("there is no column `{name}`; the header has {}", join(names().take(30), ", ")),
            }),
            // A part of a large frame may well be empty.
            None if grid.rows == 0 && (grid.is_file() || !self.is_for_model) => {
                Err("the table has no rows; add some".into())
            }
            None => Ok(()),
        }
    }

    /// The target column, which a table that is read for a model may lack.
    fn classes(&self, columns: &[Column], remarks: &mut Remarks) -> Result<Option<Described>, Error> {
        if columns.iter().filter(|column| words(column.name) == self.target).count() > 1 {
            return Err(Error::invalid(self.path, format!("two columns are called `{}`; rename one", self.target)));
        }
        let column = columns.iter().find(|column| column.name == self.target);
        let names: Vec<&str> = columns.iter().map(|column| column.name).filter(|&name| name != self.target).collect();
        let cells: Vec<&str> = column.iter().flat_map(|column| column.cells().iter()).collect();
        remarks.notices.extend(self.options.recoding.unmatched(&cells, &names));
        let Some(column) = column else { return Ok(None) };
        let known = if self.is_for_model { self.model.values(column.name) } else { Vec::new() };
        let classes = Classes::read(column, &self.options.recoding, &known);
        if !self.is_for_model {
            classes.check(column).map_err(|problem| Error::invalid(self.path, problem))?;
        }
        remarks.notices.extend(classes.notices);
        let descriptor = self.descriptor(column.name, classes.content.domain());
        Ok(Some(Described { descriptor, values: classes.values, date_order: None }))
    }

    /// The descriptors by name, and the column that names the rows.
    fn describe<'c>(
        &self,
        grid: &Grid,
        columns: &'c [Column],
        remarks: &mut Remarks,
    ) -> Result<(Vec<Described>, Option<&'c Column<'c>>), Error> {
        let (mut described, mut names) = (Vec::new(), None);
        for (column, number) in columns.iter().zip(1..).filter(|(column, _)| column.name != self.target) {
            if let Some(why) = self.unused(column) {
                names = names.or(Some(column).filter(|column| column.is_names()));
                if !column.name.is_empty() || !column.is_empty() {
                    let name = if column.name.is_empty() { number.to_string() } else { column.name.into() };
                    remarks.skipped.add(format!("column {name}"), why);
                }
                continue;
            }
            let content = self.content(column, &mut remarks.notices);
            let values = column.values(content, &self.model.values(column.name));
            let values = values.map_err(|fault| grid.fault(self.path, fault.row, fault.problem))?;
            described.extend(self.gaps(column, &values, columns));
            let ordinal = column.typed().filter(|_| content == Content::Categories).and_then(typed::ordinal_domain);
            let descriptor = self.descriptor(column.name, ordinal.unwrap_or_else(|| content.domain()));
            let date_order = column.date_order(content);
            described.push(Described { descriptor, values, date_order });
        }
        described.sort_by(|a, b| a.descriptor.name().cmp(b.descriptor.name()));
        Ok((described, names))
    }

    /// Why a column gives no descriptor.
    fn unused(&self, column: &Column) -> Option<&'static str> {
        let is_used = self.model.has(column.name) || self.model.has(&gap_descriptor(column.name));
        let are_dates = column.date_order(column.content).is_some();
        match () {
            () if self.is_for_model => (!is_used).then_some("the model does not use it"),
            () if self.options.recoding.ignores_column(column.name) => Some("it is to be ignored"),
            () if column.is_empty() => Some("it is empty"),
            () if column.is_names() && !are_dates => Some("it only tells the rows apart"),
            () => column.name.is_empty().then_some("it has no name"),
        }
    }

    /// What the model takes a column for, or else what it looks like.
    fn content(&self, column: &Column, notices: &mut Vec<String>) -> Content {
        if let Some(content) = self.model.content(column.name, column.content) {
            return content;
        }
        if matches!(column.content, Content::Dates(_)) && column.date_order(column.content).is_none() {
            notices.push(format!(
                "the dates in column {} are read as names without an order, as they do not show whether the day or the \
                 month comes first; write them like 2021-03-25",
                column.name
            ));
            return Content::Categories;
        }
        column.content
    }

    /// The descriptor that tells a column's gaps, if the model has it or, for learning, if there are any.
    fn gaps(&self, column: &Column, values: &Values, columns: &[Column]) -> Option<Described> {
        let name = gap_descriptor(column.name);
        let is_wanted = self.model.has(&name) || !self.is_for_model && values.iter().any(|value| value.is_none());
        (is_wanted && columns.iter().all(|column| column.name != name)).then(|| Described {
            descriptor: self.descriptor(&name, Content::Truth.domain()),
            values: Values::Truths(values.iter().map(|value| Some(value.is_none())).collect()),
            date_order: None,
        })
    }

    /// With the model's domain, or else the one that the column shows.
    fn descriptor(&self, name: &str, shown: Domain) -> Descriptor {
        Descriptor::new(name, 1, self.model.domain(name).cloned().unwrap_or(shown))
    }
}
