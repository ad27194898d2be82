//! The rules that the user writes or pins.

use super::notes;
use crate::Error;
use indubi::Model;
use indubi::formats::write_atomically;
use indubi::layout::Page;
use serde::{Deserialize, Serialize};
use std::path::Path;
use std::sync::Arc;

const FILE_NAME: &str = "indubi-pinned.rules";

#[derive(Deserialize)]
pub(super) struct Edit {
    /// The text that the user started from.
    from: String,
    to: String,
}

/// What became of an [`Edit`].
#[derive(Default, Serialize)]
pub(super) struct Outcome {
    #[serde(skip)]
    pub is_saved: bool,
    faults: Vec<Fault>,
    /// The text on disk, if it is not the one that the user started from.
    #[serde(skip_serializing_if = "Option::is_none")]
    newer: Option<String>,
}

#[derive(Clone, Serialize)]
pub(super) struct Fault {
    message: String,
    /// In UTF-16 units, as the browser counts.
    #[serde(skip_serializing_if = "Option::is_none")]
    span: Option<[usize; 2]>,
}

/// The saved rules, ready to learn from.
#[derive(Default)]
pub(super) struct Pinned {
    /// `None` if there is no rule that can be used.
    pub model: Option<Model>,
    pub faults: Vec<Fault>,
}

impl Pinned {
    /// `pages` are all that the studio holds.
    pub fn read(folder: &Path, pages: &[Arc<Page>]) -> Result<Self, Error> {
        let text = text(folder)?;
        Ok(match checked(&text, pages) {
            Ok(model) => {
                Self { model: Some(model).filter(|it| !it.program().clauses().is_empty()), faults: Vec::new() }
            }
            Err(error) => Self { model: None, faults: faults(error, &text) },
        })
    }
}

pub(super) fn text(folder: &Path) -> Result<String, Error> {
    Ok(notes::read(folder, &folder.join(FILE_NAME))?.unwrap_or_default())
}

/// Replaces the user's rules, unless the new ones have faults.
pub(super) fn replace(folder: &Path, edit: &Edit, pages: &[Arc<Page>]) -> Result<Outcome, Error> {
    let saved = text(folder)?;
    if saved != edit.from {
        return Ok(Outcome { newer: Some(saved), ..Outcome::default() });
    }
    if let Err(error) = checked(&edit.to, pages) {
        return Ok(Outcome { faults: faults(error, &edit.to), ..Outcome::default() });
    }
    write_atomically(folder.join(FILE_NAME), |out| out.write_all(edit.to.as_bytes())).map_err(indubi::Error::from)?;
    Ok(Outcome { is_saved: true, ..Outcome::default() })
}

fn checked(text: &str, pages: &[Arc<Page>]) -> Result<Model, indubi::Error> {
    let pages = || pages.iter().map(AsRef::as_ref);
    let model = Model::parse(text)?.with_description_for(pages());
    model.check_pages(pages())?;
    if !model.program().clauses().is_empty() {
        model.labeller()?;
    }
    Ok(model)
}

fn faults(error: indubi::Error, text: &str) -> Vec<Fault> {
    let units = |at: usize| text[..text.floor_char_boundary(at)].encode_utf16().count();
    match error {
        indubi::Error::Language { faults, .. } => (faults.diagnostics().iter())
            .map(|it| Fault { message: it.message().into(), span: Some([it.span().start, it.span().end].map(units)) })
            .collect(),
        other => vec![Fault { message: other.to_string(), span: None }],
    }
}
