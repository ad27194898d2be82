//! A plain table as it is kept: in columns, from which each row's example is made when it is needed.

use super::values::Values;
use crate::prolog::Atom;
use indubi_facts::Facts;
use indubi_facts::code::ABSENT;
use indubi_logic::{Descriptor, Example, Name, Object, Program, Schema, Value};
use indubi_sheet::{Cells, DateOrder};
use std::ops::Range;

/// The one object of a row's example.
const ROW: [Object; 1] = [Object::new(0)];

/// The rows of a plain table. Each is an example with one object and one head.
///
/// Rows are counted from 0, and a method panics on a row or a column that the table lacks.
#[derive(Clone, Debug)]
pub struct PlainTable {
    pub(super) declarations: Program,
    pub(super) rows: usize,
    pub(super) target: Name,
    /// `None` if the table lacks the target column.
    pub(super) classes: Option<Described>,
    /// By name.
    pub(super) columns: Vec<Described>,
    /// The column that names the rows.
    pub(super) names: Option<Cells>,
}

/// A descriptor with its value in each row.
#[derive(Clone, Debug)]
pub(super) struct Described {
    pub descriptor: Descriptor,
    pub values: Values,
    pub date_order: Option<DateOrder>,
}

impl PlainTable {
    /// The concept, the descriptors, and the settings that a model must keep; but no examples.
    pub fn declarations(&self) -> &Program {
        &self.declarations
    }

    /// How many rows it has.
    pub fn rows(&self) -> usize {
        self.rows
    }

    /// The concept that its heads are of.
    pub fn target(&self) -> &Name {
        &self.target
    }

    /// A row's value in the target column, if it has one.
    pub fn class(&self, row: usize) -> Option<Value> {
        self.classes.as_ref()?.values.get(row)
    }

    /// How many descriptors it has, the target aside.
    pub fn columns(&self) -> usize {
        self.columns.len()
    }

    /// A row's value of the descriptor at this position, unless it has a gap there.
    pub fn value(&self, row: usize, column: usize) -> Option<Value> {
        self.columns[column].values.get(row)
    }

    /// A row as an example.
    pub fn example(&self, row: usize) -> Example {
        let object = self.object_name(row);
        let mut example = Example::new(self.example_name(&object));
        example.object(&object);
        for Described { descriptor, values, .. } in &self.columns {
            example.add_facts(descriptor.name(), values.get(row).map(|value| (ROW, value)));
        }
        example.add_head(self.target.clone(), &ROW, self.class(row));
        example
    }

    /// Replaces what the store holds by what [`Facts::new`] makes of a row's [example](Self::example).
    pub fn write(&self, row: usize, schema: &Schema, facts: &mut Facts) -> Result<(), indubi_facts::Error> {
        let object = self.object_name(row);
        facts.start(schema, &self.example_name(&object), [&object]);
        facts.add_head(schema.position(&self.target), &ROW, self.class(row));
        for Described { descriptor, values, .. } in &self.columns {
            let Some((position, value)) = schema.position(descriptor.name()).zip(values.get(row)) else { continue };
            facts.write_column(position)[0] = self.encode(row, &schema[position], &value, facts)?;
        }
        Ok(())
    }

    /// The same for many rows as one example, with a nameless object and a `?` head for each. Clauses of one variable
    /// then sift them all at once. Any others would take the rows for each other's neighbours.
    pub fn write_together(
        &self,
        rows: Range<usize>,
        schema: &Schema,
        facts: &mut Facts,
    ) -> Result<(), indubi_facts::Error> {
        facts.start(schema, &self.target, rows.clone().map(|_| ""));
        let concept = schema.position(&self.target);
        (0..rows.len() as u32).for_each(|object| facts.add_head(concept, &[Object::new(object)], None));
        for Described { descriptor, values, .. } in &self.columns {
            let Some(position) = schema.position(descriptor.name()) else { continue };
            if let Some(numbers) = as_own_codes(values, &schema[position]) {
                // Adding 0 turns -0 into 0.
                let code = |number: f64| if number.is_nan() { ABSENT } else { number + 0.0 };
                facts
                    .write_column(position)
                    .iter_mut()
                    .zip(&numbers[rows.clone()])
                    .for_each(|(cell, &it)| *cell = code(it));
                continue;
            }
            let code = |row: usize| match values.get(row) {
                Some(value) => self.encode(row, &schema[position], &value, facts),
                None => Ok(ABSENT),
            };
            let codes: Vec<f64> = rows.clone().map(code).collect::<Result<_, _>>()?;
            facts.write_column(position).copy_from_slice(&codes);
        }
        Ok(())
    }

    #[inline]
    fn encode(
        &self,
        row: usize,
        descriptor: &Descriptor,
        value: &Value,
        facts: &mut Facts,
    ) -> Result<f64, indubi_logic::Error> {
        let code = descriptor.check_arity(1).and_then(|()| facts.encode_value(descriptor, value));
        code.map_err(|cause| cause.in_example_named(&self.example_name(&self.object_name(row))))
    }

    /// The descriptors, with the values of the rows in those domains that no model has declared.
    pub(super) fn inferred_schema(&self) -> Result<Schema, indubi_logic::Error> {
        let all = || self.columns.iter().chain(&self.classes);
        let mut schema: Schema = all().map(|column| column.descriptor.clone()).collect();
        for (position, column) in all().enumerate() {
            if let Some(numbers) = as_own_codes(&column.values, &column.descriptor) {
                telling_numbers(numbers).try_for_each(|number| schema.observe_value(position, &number.into()))?;
                continue;
            }
            for (row, value) in column.values.iter().enumerate() {
                let Some(value) = value.filter(|value| !value.is_none()) else { continue };
                let in_row = |cause: indubi_logic::Error| cause.in_example(&self.example(row));
                schema.observe_value(position, &value).map_err(in_row)?;
            }
        }
        schema.infer([], [])
    }

    fn object_name(&self, row: usize) -> String {
        row_name(self.names.as_ref(), row)
    }

    fn example_name(&self, object: &str) -> String {
        format!("{}({object})", Atom(&self.target))
    }
}

/// A column's numbers, if its descriptor takes any number, so that none needs a check of its own.
fn as_own_codes<'a>(values: &'a Values, descriptor: &Descriptor) -> Option<&'a [f64]> {
    let Values::Numbers(numbers) = values else { return None };
    let domain = descriptor.domain();
    (descriptor.arity() == 1 && domain.is_numeric() && domain.is_open()).then_some(numbers)
}

/// Those from which a domain infers as much as from all: the least, the greatest, and one that is not whole.
fn telling_numbers(numbers: &[f64]) -> impl Iterator<Item = f64> {
    let ends = numbers.iter().fold([f64::NAN; 2], |[least, greatest], &it| [least.min(it), greatest.max(it)]);
    let fraction = numbers.iter().copied().find(|&number| !number.is_nan() && number != number as i64 as f64);
    ends.into_iter().chain(fraction).filter(|number| !number.is_nan())
}

/// A row's cell in the column that names the rows, or else its number.
pub(super) fn row_name(names: Option<&Cells>, row: usize) -> String {
    match names.map(|names| names.get(row)) {
        None => (row + 1).to_string(),
        Some(number) if number.bytes().all(|byte| byte.is_ascii_digit()) => number.to_owned(),
        Some(name) => Atom(name).to_string(),
    }
}
