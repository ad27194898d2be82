//! Tells the JSON formats apart.

use crate::raw::RawPage;
use crate::{Error, Reading, coco, docling, label_studio};
use serde::Deserialize;
use serde_json::error::Category;
use serde_json::value::RawValue;
use std::collections::BTreeMap;
use std::fmt;

/// An object whose values are not parsed yet. Each is a slice of the file.
pub(crate) type Object<'a> = BTreeMap<String, &'a RawValue>;

/// The pages of a JSON file, or none if it is foreign.
pub(crate) fn read(text: &str, reading: &Reading) -> Result<Option<Vec<RawPage>>, Error> {
    if text.trim_start().starts_with('{') {
        let object: Object = parse(text, "JSON")?;
        if object.get("schema_name").is_some_and(|name| name.get() == r#""DoclingDocument""#) {
            return docling::read(text, reading).map(Some);
        } else if object.contains_key("images")
            && ["annotations", "categories"].iter().any(|&key| object.contains_key(key))
        {
            return coco::read(text, reading).map(Some);
        }
    }
    label_studio::read(text, reading)
}

/// Parses `text` as part of a file in `format`.
pub(crate) fn parse<'a, T: Deserialize<'a>>(text: &'a str, format: &str) -> Result<T, Error> {
    serde_json::from_str(text).map_err(|error| {
        let message = error.to_string();
        let cause = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
        let cause: String = cause.chars().take(200).collect();
        let column = error.column();
        let described = match error.classify() {
            _ if cause == "recursion limit exceeded" => {
                Error::limit(128, "nested values", "no page needs so many, so check what wrote the file")
            }
            Category::Eof => Error::undecodable("the JSON ends too soon, so the file is truncated; export it again"),
            Category::Data => {
                Error::invalid(format!("not valid {format} ({cause} at column {column}); export it again"))
            }
            _ => Error::undecodable(format!(
                "the JSON is broken ({cause} at column {column}); mend it or export it again"
            )),
        };
        described.on_line(error.line() as u64)
    })
}

/// An id, which some programs write as a number and some as a string.
#[derive(Clone, Debug, Deserialize, PartialEq, Eq, Hash)]
#[serde(try_from = "serde_json::Value")]
pub(crate) struct Id(pub String);

impl TryFrom<serde_json::Value> for Id {
    type Error = &'static str;

    fn try_from(value: serde_json::Value) -> Result<Self, Self::Error> {
        match value {
            serde_json::Value::String(id) => Ok(Self(id)),
            serde_json::Value::Number(id) => Ok(Self(id.to_string().trim_end_matches(".0").to_owned())),
            _ => Err("an id is neither a number nor a string"),
        }
    }
}

impl fmt::Display for Id {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&crate::error::quoted(&self.0))
    }
}
