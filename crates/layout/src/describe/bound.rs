//! Writes a page straight into the fact store, to be decided or learned from.

use super::scene::{Scene, Subjects};
use super::spec::{Measure, Pair, Rounding};
use super::{Column, Describer};
use crate::{Block, Page, Question, Target};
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
            targets: self.description.targets().iter().map(|&it| (it, schema.position(it.name()))).collect(),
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
        self.describer.scope.iter_mut().for_each(|scope| scope.pairs &= is_wanted(Target::LINK));
        self
    }

    /// Replaces what the store holds by this page, with a head `?` for each of its questions. Gives those, in order.
    pub fn write(&self, page: &Page, facts: &mut Facts) -> Result<Vec<Question>, Error> {
        self.write_with(page, |_| None, facts)
    }

    /// The same, where the heads of the targets that `is_answered` picks have the page's own [answers](Page::truth).
    pub fn write_answered(
        &self,
        page: &Page,
        is_answered: impl Fn(Target) -> bool,
        facts: &mut Facts,
    ) -> Result<Vec<Question>, Error> {
        let truth = page.truth();
        self.write_with(page, |question| is_answered(question.target()).then(|| truth.to(question))?, facts)
    }

    /// The describer that was bound.
    pub fn describer(&self) -> &Describer {
        &self.describer
    }

    fn write_with(
        &self,
        page: &Page,
        answer: impl Fn(Question) -> Option<Value>,
        facts: &mut Facts,
    ) -> Result<Vec<Question>, Error> {
        let (schema, scene) = (&self.schema, self.describer.scene(page));
        let page_object = self.has_page_object.then(|| scene.name_of_page());
        facts.start(schema, page.name(), scene.objects().map(Block::id).chain(page_object.as_deref()));
        let (mut questions, mut objects) = (Vec::with_capacity(1 + facts.objects()), Vec::new());
        scene.questions().for_each(|question| {
            if let Some(&(_, concept)) = self.targets.iter().find(|(target, _)| *target == question.target()) {
                scene.objects_of(question, &mut objects);
                facts.add_head(concept, &objects, answer(question));
                questions.push(question);
            }
        });
        facts.complete_heads();

        let rows = &mut Rows::default();
        for (column, place) in self.describer.columns.iter().zip(&self.places) {
            let Some(place) = place else { continue };
            let written = Writer { column, place, schema, facts, rows }.write(&scene);
            written.map_err(|cause| cause.in_example_named(page.name()))?;
        }
        // The user's cells may hold anything, so they take the way on which every value is checked.
        let extras = self.describer.extras_of(page);
        if !extras.is_empty() {
            let mut example = scene.empty_example();
            extras.describe(&mut example, &scene.objects().collect::<Vec<_>>());
            facts.write_example(schema, &example)?;
        }
        Ok(questions)
    }
}

impl Writer<'_> {
    fn write(&mut self, scene: &Scene) -> Written {
        let Some(subjects) = scene.subjects_of(self.column.definition) else { return Ok(()) };
        let Subjects { scaled, first } = subjects;
        self.rows.clear();
        match self.column.definition.measure {
            Measure::Real(measure) => return self.write_numbers(first, &measure(scaled), Rounding::Tenths),
            Measure::Whole(measure) => return self.write_numbers(first, &measure(scaled), Rounding::Whole),
            Measure::Flag(measure) => self.push_each(subjects, |block| measure(scaled, block).map(usize::from))?,
            Measure::Nominal(_, measure) | Measure::Ordinal(_, measure) => {
                self.push_each(subjects, |block| measure(scaled, block))?;
            }
            Measure::Tokens(tokenise) => {
                for token in self.column.tokens(scaled, tokenise) {
                    self.push_value([first + token.block], &token.value)?;
                }
            }
            Measure::Page(measure) | Measure::PageCount(measure) => {
                let number = measure(scaled);
                if number.is_finite() {
                    self.push_value([], &Rounding::Tenths.of(number).into())?;
                }
            }
            Measure::PageSymbol(_, measure) => measure(scaled).map_or(Ok(()), |value| self.push_listed([], value))?,
            Measure::Relation(_, measure) => {
                self.push_pairs(measure(scaled).into_iter().map(|pair| subjects.renumbered(pair)))?;
            }
            Measure::PairNumber(measure) => {
                for pair in &scene.candidates {
                    self.push_value([pair.from, pair.to], &Rounding::Signed.of(measure(pair)).into())?;
                }
            }
            Measure::PairSymbol(_, measure) => {
                self.push_pairs(
                    scene.candidates.iter().map(|it| Pair { blocks: [it.from, it.to], value: measure(it) }),
                )?;
            }
            Measure::InBlock => self.push_pairs(subjects.in_blocks())?,
            Measure::PartOf => {
                let page = self.facts.objects() as u32 - 1;
                self.push_pairs(subjects.numbered().map(|(_, block)| Pair::holds([page, block])))?;
            }
        }
        self.store_rows()
    }

    /// The numbers are those of the objects from `first` on.
    fn write_numbers(&mut self, first: u32, numbers: &[f64], rounding: Rounding) -> Written {
        let (descriptor, domain) = (self.descriptor(), self.descriptor().domain());
        let takes_any_number = descriptor.arity() == 1 && domain.is_numeric() && domain.is_open();
        if takes_any_number && numbers.iter().any(|number| number.is_finite()) {
            let cells = &mut self.facts.write_column(self.place.position)[first as usize..];
            for (cell, &number) in cells.iter_mut().zip(numbers) {
                *cell = if number.is_finite() { rounding.of(number) } else { code::ABSENT };
            }
            return Ok(());
        }
        for (object, &number) in (first..).zip(numbers).filter(|(_, number)| number.is_finite()) {
            self.push_value([object], &rounding.of(number).into())?;
        }
        self.store_rows()
    }

    /// `value` gives a subject's position among the column's values, if it has one.
    fn push_each(&mut self, subjects: Subjects, value: impl Fn(usize) -> Option<usize>) -> Written {
        let mut known = subjects.numbered().filter_map(|(block, object)| Some((object, value(block)?)));
        known.try_for_each(|(object, value)| self.push_listed([object], value))
    }

    fn push_pairs(&mut self, mut pairs: impl Iterator<Item = Pair>) -> Written {
        pairs.try_for_each(|pair| self.push_listed(pair.blocks, pair.value))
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
