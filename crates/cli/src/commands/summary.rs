//! What an input and a model hold, as `learn`, `evaluate` and `check` tell it.

use crate::cli::Format;
use crate::console::{Console, counted};
use crate::table::cells;
use indubi::layout::Target;
use indubi::logic::{Concept, Name, Value};
use indubi::{Data, Examples, Model};
use serde::Serialize;
use std::collections::BTreeMap;

/// How many values a warning names.
const VALUES_NAMED: usize = 10;

/// One value of one concept.
#[derive(Default, Serialize)]
pub struct Line {
    concept: String,
    value: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    examples: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    clauses: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    literals: Option<usize>,
}

/// A line for each value that the data has examples of or the model has clauses for.
pub fn lines(data: Option<&Data>, model: Option<&Model>) -> Vec<Line> {
    let mut counts: BTreeMap<(Name, Value), [usize; 3]> = BTreeMap::new();
    let is_decided = |concept: &str| model.is_none_or(|model| model.program().concept(concept).is_some());
    for (concept, values) in data.iter().flat_map(|data| data.counts()).filter(|(concept, _)| is_decided(concept)) {
        counts.extend(values.into_iter().map(|(value, count)| ((concept.clone(), value), [count, 0, 0])));
    }
    for clause in model.iter().flat_map(|model| model.program().clauses()) {
        let [_, clauses, literals] =
            counts.entry((clause.head().descriptor().clone(), clause.value().clone())).or_default();
        *clauses += 1;
        *literals += clause.body().len();
    }
    let line = |((concept, value), [examples, clauses, literals]): ((Name, Value), [usize; 3])| Line {
        concept: concept.to_string(),
        value: value.text(),
        examples: data.filter(|data| is_counted(data, &concept, &value)).map(|_| examples),
        clauses: model.map(|_| clauses),
        literals: model.map(|_| literals),
    };
    counts.into_iter().map(line).collect()
}

/// Pages state their links, and not which pairs have none.
fn is_counted(data: &Data, concept: &str, value: &Value) -> bool {
    !(matches!(data, Data::Pages(_)) && concept == Target::LINK.name() && *value == Value::Bool(false))
}

/// The lines under a header; nothing if there are none.
pub fn table(lines: &[Line], format: Format) -> Vec<Vec<String>> {
    const NAMES: [&str; 3] = ["examples", "clauses", "literals"];
    let numbers = |line: &Line| [line.examples, line.clauses, line.literals];
    let columns: Vec<usize> = (0..NAMES.len()).filter(|&at| lines.iter().any(|it| numbers(it)[at].is_some())).collect();
    let header = lines.first().map(|_| {
        let names = columns.iter().map(|&at| NAMES[at].to_owned());
        cells!["concept", "value"].into_iter().chain(names).collect()
    });
    let rows = lines.iter().map(|line| {
        let value = if format == Format::Table { shown(&line.value) } else { &line.value };
        let numbers = columns.iter().map(|&at| numbers(line)[at].map(|it| it.to_string()).unwrap_or_default());
        cells![line.concept, value].into_iter().chain(numbers).collect()
    });
    header.into_iter().chain(rows).collect()
}

/// Warns of the values that a model has examples of and no clause for, but for the one that it gives by default.
pub fn warn_of_values_without_clauses(lines: &[Line], model: &Model, console: &Console) {
    let is_default = |line: &Line| {
        let bias = model.program().concept(&line.concept).map(Concept::bias).unwrap_or_default();
        let highest = bias.iter().reduce(|best, next| if next.1 > best.1 { next } else { best });
        ["", "false"].contains(&&*line.value) || highest.is_some_and(|(value, _)| value.text() == line.value)
    };
    let bare = lines.iter().filter(|line| line.clauses == Some(0) && !is_default(line));
    let bare: Vec<&str> = bare.map(|line| &*line.value).collect();
    if !bare.is_empty() {
        let more = if bare.len() > VALUES_NAMED { ", and more" } else { "" };
        let (count, named) = (counted(bare.len(), "value"), bare[..bare.len().min(VALUES_NAMED)].join(", "));
        console.warn(format_args!(
            "{count} got no clause: {named}{more}; label more examples, or give a larger --max-rules"
        ));
    }
}

/// A value as people read it.
pub fn shown(value: &str) -> &str {
    if value.is_empty() { "(none)" } else { value }
}

pub fn unlabelled_pages(data: &Data) -> usize {
    match data {
        Data::Pages(pages) => pages.iter().filter(|page| !page.is_annotated()).count(),
        _ => 0,
    }
}

pub fn note_skipped(examples: &Examples, console: &Console) {
    if let Some(task) = examples.task().filter(|task| !task.skipped().is_empty()) {
        console.note(task.skipped());
    }
}

/// Says what of the input has no answers, or plays no part.
pub fn note_unused(data: &Data, console: &Console) {
    if let Data::Examples(examples) = data {
        note_skipped(examples, console);
    }
    let unlabelled = unlabelled_pages(data);
    if (1..data.len()).contains(&unlabelled) {
        console.note(format_args!("Pages without any label: {unlabelled} of {}.", data.len()));
    }
}
