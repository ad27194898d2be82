//! A report's data about the rows of a plain table, or the heads of other examples.

use super::survey::Survey;
use super::verdict::{Case, Verdict, compared};
use super::{Watch, nothing_read};
use crate::{Error, view};
use indubi::classify::{self, Classifier, Coverage, Explanation, Workspace};
use indubi::facts::Facts;
use indubi::logic::{Example, Observed};
use indubi::relational::{PlainTable, Task};
use indubi::{Examples, Inputs, Model, Wording};
use rayon::prelude::*;
use serde_json::{Value, json};
use std::collections::{BTreeMap, BTreeSet};

/// How many examples are decided at once, before they are counted.
const BATCH: usize = 1024;

/// A head, by its own position and its example's.
#[derive(Clone, Copy)]
struct Row {
    example: usize,
    head: usize,
}

/// Examples, with the rules made ready for them.
struct Decider<'a> {
    model: &'a Model,
    examples: &'a Examples,
    classifier: &'a Classifier,
}

/// The counts of all rows, at most `room` of them in full, and the rules.
pub(super) fn data(model: &Model, inputs: &Inputs, room: usize, watch: Watch<'_>) -> Result<Value, Error> {
    let (examples, errors) = inputs.examples();
    let mut unread = errors.len();
    errors.into_iter().for_each(|error| watch(Err(error.into())));
    let count = examples.iter().len();
    if count == 0 {
        return Err(nothing_read(inputs, "row or example"));
    }
    let decider = Decider { model, examples: &examples, classifier: &model.classifier(&examples)? };
    let mut survey = Survey::new(model, room);
    for start in (0..count).step_by(BATCH) {
        let batch = (start..count.min(start + BATCH)).into_par_iter();
        for cases in batch.map(|example| decider.cases(example)).collect::<Vec<_>>() {
            unread += usize::from(cases.is_err());
            watch(cases.map_err(Error::from).map(|cases| cases.into_iter().for_each(|case| survey.add(case))));
        }
    }
    if survey.cases == 0 {
        return Err(nothing_read(inputs, "row or example"));
    }
    let table = examples.task().and_then(Task::table);
    let columns = table.map_or_else(Vec::new, columns);
    let mut data = json!({
        "unit": if table.is_some() { "row" } else { "example" },
        "rowCount": survey.cases,
        "unread": unread,
        "columns": columns,
        "skipped": examples.task().map(|task| task.skipped().to_string()).unwrap_or_default(),
        "concepts": survey.concepts().map(|concept| survey.tally(concept)).collect::<Value>(),
        "covered": survey.covered,
        "rules": view::example_rules(model),
    });
    data["rows"] = decider.in_full(&survey.into_shown(), &columns)?;
    Ok(data)
}

/// A table that is read for a model has only the columns that the model uses.
fn columns(table: &PlainTable) -> Vec<&str> {
    let names = table.declarations().schema().iter().map(|descriptor| descriptor.name());
    names.filter(|name| *name != table.target()).map(|name| &**name).collect()
}

impl<'a> Decider<'a> {
    /// One for each head of this example that the model decides.
    fn cases(&self, position: usize) -> Result<Vec<Case<'a, Row>>, indubi::Error> {
        let Some(example) = self.examples.get(position) else { return Ok(Vec::new()) };
        let mut facts = Facts::new(self.classifier.schema(), &example).map_err(classify::Error::from)?;
        let case = |coverage: &Coverage| {
            let row = Row { example: position, head: coverage.decision().head() };
            let head = &example.heads()[row.head];
            let concept = self.classifier.concepts().find(|concept| concept.name() == head.descriptor())?;
            let verdicts = vec![Verdict::new(self.model, concept.name(), head.value(), coverage)];
            Some(Case { item: row, verdicts, blocks: 0, lot: position as u64 })
        };
        Ok(self.classifier.cover_facts(&mut facts, &mut Workspace::default())?.iter().filter_map(case).collect())
    }

    /// The rows with their reasons and their cells. An example is explained once, however many of them it has.
    fn in_full(&self, rows: &[Row], columns: &[&str]) -> Result<Value, indubi::Error> {
        let positions: BTreeSet<usize> = rows.iter().map(|row| row.example).collect();
        let explain = |position: usize| Some((position, self.classifier.explain(&*self.examples.get(position)?)));
        let explained = positions.into_par_iter().filter_map(explain).map(|(position, all)| Ok((position, all?)));
        let reasons = explained.collect::<Result<BTreeMap<usize, Vec<Explanation>>, classify::Error>>()?;
        let shown = |row: &Row| {
            let why = reasons.get(&row.example)?.iter().find(|why| why.decision().head() == row.head)?;
            Some(self.row(&*self.examples.get(row.example)?, why, columns))
        };
        Ok(rows.iter().filter_map(shown).collect())
    }

    fn row(&self, example: &Example, why: &Explanation, columns: &[&str]) -> Value {
        let head = &example.heads()[why.decision().head()];
        let (source, arguments) = self.examples.names(example, head);
        let name = match self.examples.task().map(Task::table) {
            Some(Some(_)) => arguments.join(" "),
            // A task's source is the head itself.
            Some(None) => source.into_owned(),
            None => [&*source].into_iter().chain(arguments).collect::<Vec<_>>().join(" "),
        };
        let wording = Wording::of_rows(self.model.program());
        json!({
            "name": name,
            "concept": &**head.descriptor(),
            "value": compared(why.decision().value()),
            "truth": head.value().map(compared),
            "why": view::example_reasons(self.model, why),
            "cells": columns.iter().map(|column| cell(example, column, &wording)).collect::<Value>(),
        })
    }
}

/// A row's value in a column, which is empty for a gap.
fn cell(row: &Example, column: &str, wording: &Wording) -> String {
    let facts = row.tables().iter().filter(|table| &**table.descriptor() == column);
    facts.flat_map(|table| table.values()).flat_map(Observed::values).map(|value| wording.cell(column, value)).collect()
}
