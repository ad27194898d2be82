//! The tasks in a file, whichever way it was exported.

use super::{list, minimal};
use crate::Error;
use crate::json::{self, Object};
use crate::text::line_at;
use serde_json::value::RawValue;
use serde_json::{Value, json};
use std::collections::HashSet;
use std::ops::Range;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Form {
    /// A task with its annotations and predictions.
    Full,
    /// A record of JSON-MIN: one annotation, flattened.
    Minimal,
    /// One annotation that holds its task, as a target storage saves it.
    Annotation,
}

pub(super) struct Export<'a> {
    text: &'a str,
    records: Vec<&'a RawValue>,
    pub form: Form,
}

pub(super) struct Task<'a> {
    /// As the file has it.
    pub raw: &'a RawValue,
    /// Its place in the file, from 1.
    pub number: usize,
    /// In the full form.
    pub value: Value,
    /// Whether an earlier record is another person's annotation of the same task.
    pub is_repeat: bool,
}

impl<'a> Export<'a> {
    /// None if the file is something else.
    pub fn open(text: &'a str) -> Result<Option<Self>, Error> {
        let records: Vec<&RawValue> = match text.trim_start().starts_with('[') {
            true => json::parse(text, "JSON")?,
            false => vec![json::parse(text, "JSON")?],
        };
        let form = records.iter().find_map(|record| Form::of(&serde_json::from_str(record.get()).ok()?));
        Ok(form.map(|form| Self { text, records, form }))
    }

    /// What `work` makes of each task, one parsed at a time. Errors get their place.
    pub fn map<T>(&self, mut work: impl FnMut(Task<'a>) -> Result<T, Error>) -> Result<Vec<T>, Error> {
        let mut ids = HashSet::new();
        let mut task = |raw: &'a RawValue, number| {
            let value = self.form.full_task(raw)?;
            let is_repeat = self.form != Form::Full && !value["id"].is_null() && !ids.insert(value["id"].to_string());
            work(Task { raw, number, value, is_repeat })
        };
        let placed = |error: Error, raw, number| {
            error.in_part(format!("task {number}")).at_line(line_at(self.text, self.span(raw).start))
        };
        self.records
            .iter()
            .zip(1..)
            .map(|(raw, number)| task(raw, number).map_err(|it| placed(it, raw, number)))
            .collect()
    }

    pub fn has_one_task(&self) -> bool {
        self.records.len() == 1
    }

    /// Where a value that was borrowed from the file is in it.
    pub fn span(&self, value: &RawValue) -> Range<usize> {
        let start = value.get().as_ptr().addr() - self.text.as_ptr().addr();
        start..start + value.get().len()
    }
}

impl Form {
    fn of(record: &Object) -> Option<Self> {
        let has = |key| record.contains_key(key);
        if has("data") && (has("annotations") || has("completions") || has("predictions")) {
            Some(Self::Full)
        } else if has("result") && record.get("task").is_some_and(|task| task.get().starts_with('{')) {
            Some(Self::Annotation)
        } else {
            minimal::is_record(record).then_some(Self::Minimal)
        }
    }

    fn full_task(self, raw: &RawValue) -> Result<Value, Error> {
        if self == Self::Minimal {
            return minimal::task(json::parse(raw.get(), "Label Studio JSON-MIN")?);
        }
        let mut record: Value = json::parse(raw.get(), "JSON")?;
        let Some(task) = record.as_object_mut().filter(|_| self == Self::Annotation).and_then(|it| it.remove("task"))
        else {
            return Ok(record);
        };
        Ok(json!({ "id": task["id"], "data": task["data"], "annotations": [record] }))
    }
}

impl Task<'_> {
    /// The ground truth, or else the last annotation that was not skipped. One that a person has emptied counts.
    pub fn annotation(&self) -> Option<&Value> {
        let is_skipped = |annotation: &Value| annotation["was_cancelled"] == true || annotation["skipped"] == true;
        let all = ["completions", "annotations"].into_iter().flat_map(|key| list(&self.value[key]));
        all.filter(|it| it["result"].is_array() && !is_skipped(it)).max_by_key(|it| it["ground_truth"] == true)
    }

    /// The results of its annotation, or else of its last prediction.
    pub fn results(&self) -> &[Value] {
        let prediction = || list(&self.value["predictions"]).iter().rfind(|it| !list(&it["result"]).is_empty());
        self.annotation().or_else(prediction).map_or(&[], |set| list(&set["result"]))
    }
}
