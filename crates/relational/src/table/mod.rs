//! A plain table: each row is an example with one object, and each column a descriptor of it.

mod column;
mod grid;
mod number;

use crate::language::{TARGET, TASK};
use crate::prolog::{Atom, join};
use crate::task::assemble;
use crate::{Error, Skipped};
use column::Column;
use grid::{Grid, words};
use indubi_logic::{Concept, Descriptor, Domain, DomainKind, Example, Program, closest};
use std::path::Path;

/// A target with more different numbers than this is a measurement.
const MAX_NUMBERED_CLASSES: usize = 30;

pub(crate) fn read_for(model: &Program, path: &Path) -> Result<(Program, Skipped), Error> {
    read(path, &model.setting(TARGET).ok_or_else(|| Error::setting(TARGET))?.text(), Some(model))
}

pub(crate) fn read(path: &Path, target: &str, model: Option<&Program>) -> Result<(Program, Skipped), Error> {
    let (target, mut skipped) = (&*words(target), Skipped::default());
    let known = model.into_iter().flat_map(|model| model.schema().iter()).map(|it| &**it.name());
    let mut grid = Grid::read(path, &known.chain([target]).collect::<Vec<_>>())?;
    if let Some(line) = grid.remove_totals() {
        skipped.add(format!("line {line}"), "it holds totals");
    }
    let columns = Column::all(&grid);
    check(&columns, target, model).map_err(|problem| Error::invalid(path, problem))?;

    let declared = |name: &str| model.and_then(|model| model.schema().get(name));
    let is_label = |it: &&Column| it.name != target && declared(it.name).is_none() && it.is_names();
    let names = columns.iter().find(is_label).map(|it| &it.cells);
    let mut examples: Vec<Example> =
        (0..grid.lines.len()).map(|row| example(target, row, names.and_then(|it| it[row]))).collect();
    let (row, mut descriptors, mut classes) = ([indubi_logic::Object::new(0)], Vec::new(), Vec::new());
    let mut columns: Vec<(usize, &Column)> = columns.iter().enumerate().collect();
    columns.sort_by_key(|it| it.1.name);
    for (at, column) in columns {
        if let Some(why) = unused(column, target, model) {
            if !column.name.is_empty() || column.present().next().is_some() {
                let name = if column.name.is_empty() { (at + 1).to_string() } else { column.name.into() };
                skipped.add(format!("column {name}"), why);
            }
            continue;
        }
        let kind = match column.kind() {
            DomainKind::Integer if column.name == target => DomainKind::Nominal,
            kind => kind,
        };
        let domain = declared(column.name).map_or(Domain::unknown(kind), |it| it.domain().clone());
        let values = column.values(&domain).map_err(|(row, problem)| Error::on_line(path, grid.lines[row], problem))?;
        descriptors.push(Descriptor::new(column.name, 1, domain));
        if column.name == target {
            classes = values;
            continue;
        }
        for (example, value) in examples.iter_mut().zip(values) {
            example.add_facts(column.name, value.map(|value| (row, value)));
        }
    }
    if model.is_none() && descriptors.len() < 2 {
        let problem = format!("no column describes the rows; add some beside `{target}`\n{skipped}");
        return Err(Error::invalid(path, problem.trim_end()));
    }
    classes.resize(examples.len(), None);
    examples.iter_mut().zip(classes).for_each(|(example, class)| example.add_head(target, &row, class));
    let mut program = assemble(Concept::new(target, 1), descriptors.into_iter(), examples, path)?;
    program.set(TASK, "table");
    program.set(TARGET, target);
    Ok((program, skipped))
}

fn example(target: &str, row: usize, name: Option<&str>) -> Example {
    let is_number = |name: &str| name.bytes().all(|byte| byte.is_ascii_digit());
    let name = name.map_or((row + 1).to_string(), |it| if is_number(it) { it.into() } else { Atom(it).to_string() });
    let mut example = Example::new(format!("{}({name})", Atom(target)));
    example.object(&name);
    example
}

/// Why a column gives no descriptor.
fn unused(column: &Column, target: &str, model: Option<&Program>) -> Option<&'static str> {
    let is_read =
        |model: &Program| model.schema().get(column.name).is_some() || tested(model).any(|it| it == column.name);
    match model {
        _ if column.name == target => None,
        Some(model) => (!is_read(model)).then_some("the model does not use it"),
        None if column.present().next().is_none() => Some("it is empty"),
        None if column.is_names() => Some("it only tells the rows apart"),
        None => column.name.is_empty().then_some("it has no name"),
    }
}

fn tested(model: &Program) -> impl Iterator<Item = &str> {
    model.clauses().iter().flat_map(|clause| clause.body()).map(|literal| &**literal.descriptor())
}

/// Checks that the columns that are needed are there.
fn check(columns: &[Column], target: &str, model: Option<&Program>) -> Result<(), String> {
    let find = |name: &str| {
        columns.iter().find(|it| it.name == name && !name.is_empty()).ok_or_else(|| {
            let names = || columns.iter().map(|it| it.name).filter(|name| !name.is_empty());
            match closest(name, names()) {
                Some(near) => format!("there is no column `{name}`; did you mean `{near}`?"),
                None => format!("there is no column `{name}`; the header has {}", join(names().take(30), ", ")),
            }
        })
    };
    if let Some(model) = model {
        let is_concept = |name: &str| model.clauses().iter().any(|it| &**it.head().descriptor() == name);
        tested(model).filter(|name| !is_concept(name)).try_for_each(|name| find(name).map(|_| ()))?;
    } else {
        let column = find(target)?;
        if column.present().next().is_none() && !column.cells.is_empty() {
            return Err(format!("no row has a value in column {target}; give each example its class"));
        }
        if column.kind() == DomainKind::Integer && column.distinct() > MAX_NUMBERED_CLASSES {
            let count = column.distinct();
            return Err(format!(
                "column {target} has {count} different numbers; rules decide classes, so group them into a few"
            ));
        }
    }
    if columns.iter().all(|it| it.cells.is_empty()) { Err("the table has no rows; add some".into()) } else { Ok(()) }
}
