//! One HTML file of pages or rows, decisions and rules.

mod pages;
mod rows;
mod shortlist;
mod survey;
mod tally;
mod verdict;

use crate::Error;
use crate::document::{Parts, document, web};
use indubi::{Inputs, Model};
use serde_json::Value;
use std::path::Path;

/// Hears of each page or example that is decided, and of each input that is passed over.
type Watch<'a> = &'a mut dyn FnMut(Result<(), Error>);

/// What a model makes of some pages, rows or other examples, as one HTML file that needs no other.
///
/// All count in the scores. It shows an example of each kind of mistake, each value and each rule, and beside those
/// the ones with the most mistakes and then the most doubt.
#[derive(Clone, Debug)]
pub struct Report<'a> {
    model: &'a Model,
    title: String,
    shown: Option<usize>,
}

impl<'a> Report<'a> {
    /// How many pages are shown, unless [`with_pages`](Self::with_pages) says otherwise.
    pub const DEFAULT_PAGES: usize = 60;
    /// The same for rows and other examples, which take far less room.
    const DEFAULT_ROWS: usize = 500;

    /// A report on this model.
    pub fn new(model: &'a Model) -> Self {
        Self { model, title: String::new(), shown: None }
    }

    /// Sets its heading.
    pub fn with_title(self, title: impl Into<String>) -> Self {
        Self { title: title.into(), ..self }
    }

    /// Sets the most pages, rows or examples to show. One always is.
    pub fn with_pages(self, pages: usize) -> Self {
        Self { shown: Some(pages.max(1)), ..self }
    }

    /// The file's text. `watch` hears of each page or example that is decided, and of each input that is passed over,
    /// such as a damaged scan.
    pub fn html(&self, inputs: &Inputs, mut watch: impl FnMut(Result<(), Error>)) -> Result<String, Error> {
        let inputs = inputs.clone().for_model(self.model);
        let mut data = match inputs.are_pages() {
            true => pages::data(self.model, &inputs, self.shown.unwrap_or(Self::DEFAULT_PAGES), &mut watch)?,
            false => rows::data(self.model, &inputs, self.shown.unwrap_or(Self::DEFAULT_ROWS), &mut watch)?,
        };
        data["title"] = self.title.as_str().into();
        Ok(with_data(&data))
    }
}

fn nothing_read(inputs: &Inputs, unit: &str) -> Error {
    let first = inputs.paths().first().map_or(Path::new(""), AsRef::as_ref);
    Error::unusable(first, format!("no {unit} could be read, so there is nothing to report; mend the input"))
}

fn with_data(data: &Value) -> String {
    // In JSON a `<` stands only within strings, and without one no text can end the element.
    let data = data.to_string().replace('<', "\\u003c");
    let body = &format!("{}<script type=\"application/json\" id=\"data\">{data}</script>", web!("report.html"));
    let script = web!(
        "place.mjs",
        "findings.mjs",
        "links.mjs",
        "thumbnails.mjs",
        "inspector.mjs",
        "overview.mjs",
        "pageview.mjs",
        "rowview.mjs",
        "ruleview.mjs",
        "scores.mjs",
        "report.mjs"
    );
    document(Parts { sources: "img-src data:", body, style: web!("report.css"), script })
}
