//! Writes a page straight into the fact store, to be decided or learned from.

use super::scaled::ScaledPage;
use super::spec::{Measure, Rounding};
use super::{Column, Describer};
use crate::{Page, Question, Target};
use indubi_facts::{Error, Facts, Rows, code};
use indubi_logic::{Descriptor, Schema, Value};

/// A [`Describer`] that knows where a schema has each descriptor. It writes what [`Facts::new`] makes of
/// [`Describer::describe`], without the example in between.
#[derive(Clone, Debug)]
pub struct BoundDescriber {
    describer: Describer,
    schema: Schema,
    /// For each of the describer's columns, if the schema has it.
    places: Vec<Option<Place>>,
    /// The targets that get heads, each with its position in the schema.
    targets: Vec<(Target, Option<usize>)>,
    has_page_object: bool,
}

/// A descriptor as the schema has it.
#[derive(Clone, Debug)]
struct Place {
    position: usize,
    /// For each of the column's values: its code, if that is the same in every example.
    codes: Vec<Option<f64>>,
}

/// One column on its way into the store.
struct Writer<'a> {
    column: &'a Column,
    place: &'a Place,
    schema: &'a Schema,
    facts: &'a mut Facts,
    rows: &'a mut Rows,
}

type Written = Result<(), indubi_logic::Error>;

impl Describer {
    /// Makes it write facts of this schema. Descriptors that the schema lacks are left out.
    pub fn bind(&self, schema: &Schema) -> BoundDescriber {
        let place = |column: &Column| {
            let position = schema.position(column.definition.name)?;
            let codes = column.values.iter().map(|value| code::of(&schema[position], value)).collect();
            Some(Place { position, codes })
        };
        BoundDescriber {
            places: self.columns.iter().map(place).collect(),
            targets: Target::ALL.iter().map(|&target| (target, schema.position(target.name()))).collect(),
            has_page_object: self.columns.iter().any(|column| matches!(column.definition.measure, Measure::PartOf)),
            describer: self.clone(),
            schema: schema.clone(),
        }
    }
}

impl BoundDescriber {
    /// Writes heads only for the targets that `is_wanted` picks.
    pub fn with_targets(mut self, is_wanted: impl Fn(Target) -> bool) -> Self {
        self.targets.retain(|&(target, _)| is_wanted(target));
        self
    }

    /// Replaces what the store holds by this page, with a head `?` for each of its [questions](Page::questions).
    pub fn write(&self, page: &Page, facts: &mut Facts) -> Result<(), Error> {
        self.write_with(page, page.questions().map(|question| (question, None)), facts)
    }

    /// The same, where the heads have the page's own [answers](Page::answers).
    pub fn write_answered(&self, page: &Page, facts: &mut Facts) -> Result<(), Error> {
        self.write_with(page, page.answers(), facts)
    }

    fn write_with<'a>(
        &self,
        page: &Page,
        answers: impl Iterator<Item = (Question, Option<&'a str>)>,
        facts: &mut Facts,
    ) -> Result<(), Error> {
        let (schema, scaled) = (&self.schema, ScaledPage::new(page));
        let page_object = self.has_page_object.then(|| scaled.name_of_page());
        facts.start(schema, page.name(), scaled.blocks.iter().map(|block| block.id()).chain(page_object.as_deref()));
        for (question, answer) in answers {
            if let Some(&(_, concept)) = self.targets.iter().find(|(target, _)| *target == question.target()) {
                facts.add_head(concept, scaled.object_of(question).as_slice(), answer.map(Value::from));
            }
        }
        facts.complete_heads();

        let rows = &mut Rows::default();
        for (column, place) in self.describer.columns.iter().zip(&self.places) {
            let Some(place) = place else { continue };
            let written = Writer { column, place, schema, facts, rows }.write(&scaled);
            written.map_err(|cause| cause.in_example_named(page.name()))?;
        }
        // The user's cells may hold anything, so they take the way on which every value is checked.
        let extras = self.describer.extras_of(page);
        if !extras.is_empty() {
            let mut example = scaled.empty_example(page.name());
            extras.describe(&mut example, &scaled.blocks);
            facts.write_example(schema, &example)?;
        }
        Ok(())
    }
}

impl Writer<'_> {
    fn write(&mut self, scaled: &ScaledPage) -> Written {
        let blocks = 0..scaled.blocks.len() as u32;
        self.rows.clear();
        match self.column.definition.measure {
            Measure::Real(measure) => return self.write_numbers(&measure(scaled), Rounding::Tenths),
            Measure::Whole(measure) => return self.write_numbers(&measure(scaled), Rounding::Whole),
            Measure::Flag(measure) => {
                self.push_each(blocks, |block| measure(scaled, block).map(usize::from))?;
            }
            Measure::Nominal(_, measure) | Measure::Ordinal(_, measure) => {
                self.push_each(blocks, |block| measure(scaled, block))?;
            }
            Measure::Tokens(tokenise) => {
                for token in self.column.tokens(scaled, tokenise) {
                    self.push_value([token.block], &token.value)?;
                }
            }
            Measure::Page(measure) => {
                let number = measure(scaled);
                if number.is_finite() {
                    self.push_value([], &Rounding::Tenths.of(number).into())?;
                }
            }
            Measure::Relation(_, measure) => {
                measure(scaled).into_iter().try_for_each(|pair| self.push_listed(pair.blocks, pair.value))?;
            }
            Measure::PartOf => {
                let page = blocks.end;
                blocks.into_iter().try_for_each(|block| self.push_listed([page, block], true.into()))?;
            }
        }
        self.store_rows()
    }

    fn write_numbers(&mut self, numbers: &[f64], rounding: Rounding) -> Written {
        let (descriptor, domain) = (self.descriptor(), self.descriptor().domain());
        let takes_any_number = descriptor.arity() == 1 && domain.is_numeric() && domain.is_open();
        if takes_any_number && numbers.iter().any(|number| number.is_finite()) {
            for (cell, &number) in self.facts.write_column(self.place.position).iter_mut().zip(numbers) {
                *cell = if number.is_finite() { rounding.of(number) } else { code::ABSENT };
            }
            return Ok(());
        }
        for (block, &number) in (0..).zip(numbers).filter(|(_, number)| number.is_finite()) {
            self.push_value([block], &rounding.of(number).into())?;
        }
        self.store_rows()
    }

    /// `value` gives a block's position among the column's values, if it has one.
    fn push_each(&mut self, blocks: std::ops::Range<u32>, value: impl Fn(usize) -> Option<usize>) -> Written {
        let mut known = blocks.filter_map(|block| Some((block, value(block as usize)?)));
        known.try_for_each(|(block, value)| self.push_listed([block], value))
    }

    /// Adds a fact whose value is at this position among the column's.
    fn push_listed<const ARITY: usize>(&mut self, args: [u32; ARITY], value: usize) -> Written {
        match self.place.codes[value] {
            Some(code) => self.rows.push(args, code),
            None => self.push_value(args, &self.column.values[value])?,
        }
        Ok(())
    }

    fn push_value<const ARITY: usize>(&mut self, args: [u32; ARITY], value: &Value) -> Written {
        self.rows.push(args, self.facts.encode_value(&self.schema[self.place.position], value)?);
        Ok(())
    }

    fn store_rows(&mut self) -> Written {
        if !self.rows.is_empty() {
            self.descriptor().check_arity(self.column.definition.arity())?;
            self.facts.write(self.schema, self.place.position, self.rows);
        }
        Ok(())
    }

    fn descriptor(&self) -> &Descriptor {
        &self.schema[self.place.position]
    }
}
