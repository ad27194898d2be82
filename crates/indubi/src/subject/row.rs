//! One decision as a row of a table.

use crate::Model;
use indubi_layout::{Block, Question};
use serde::Serialize;
use std::borrow::Cow;

/// A decision, or a rule's score, under the names that people know things by.
#[derive(Clone, Debug, Serialize)]
pub struct Row<'a> {
    /// The page or the example.
    pub source: Cow<'a, str>,
    /// The id of a block or a line, the two of a link, or a head's arguments. A page's class has none.
    pub object: Cow<'a, str>,
    /// What was asked.
    pub concept: &'a str,
    /// The answer, which is empty for "none of these".
    pub value: String,
    /// As [`Decision::score`](indubi_classify::Decision::score) gives it.
    pub score: f64,
    /// The name of the clause that weighed most, if any did.
    pub rule: &'a str,
    /// Whether matching met its budget of steps.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub cut_short: bool,
    /// If it was [asked for](crate::Subject::with_content).
    #[serde(flatten)]
    pub content: Option<Content>,
    #[serde(skip)]
    pub(super) question: Option<Question>,
    #[serde(skip)]
    pub(super) clause: Option<usize>,
}

/// What a row is about, as it stands on the page. That of a page's class is empty.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Content {
    /// A link has the texts of both its ends.
    pub text: String,
    /// From `x0` to `y1`. A link has the box around both its ends.
    #[serde(rename = "box")]
    pub edges: Option<[f64; 4]>,
}

impl Row<'_> {
    /// The columns of a table of rows.
    pub const HEADER: [&'static str; 6] = ["source", "object", "concept", "value", "score", "rule"];

    /// The cell of the column `rule`, which also says if matching was cut short.
    pub fn shown_rule(&self) -> Cow<'_, str> {
        match self.cut_short {
            true => format!("{} (cut short)", self.rule).trim_start().to_owned().into(),
            false => self.rule.into(),
        }
    }

    /// The [certainty](Model::certainty) of its decision, which this model made.
    pub fn certainty(&self, model: &Model) -> f64 {
        model.certainty_of(self.concept, self.clause, self.score)
    }
}

impl Content {
    /// Its columns. The text comes last, as it is the widest.
    pub const HEADER: [&'static str; 5] = ["x0", "y0", "x1", "y1", "text"];

    pub(super) fn of<'a>(blocks: impl Iterator<Item = &'a Block>) -> Self {
        let blocks: Vec<&Block> = blocks.collect();
        let rect = blocks.iter().map(|block| block.rect()).reduce(|a, b| a.union(&b));
        Self {
            text: blocks.iter().map(|block| block.text()).collect::<Vec<_>>().join(" → "),
            edges: rect.map(|rect| [rect.x0(), rect.y0(), rect.x1(), rect.y1()]),
        }
    }
}
