//! What a job reads, and the options that say how.

use crate::errors::{Failure, InputError};
use crate::options::Options;
use crate::pages::Pages;
use crate::table::Table;
use crate::work::Watch;
use indubi::formats::{Lines, Reading};
use indubi::layout::Page;
use indubi::{Data, Frame, Inputs, Recoding};
use pyo3::prelude::*;
use std::path::PathBuf;
use std::sync::Arc;

/// Files and folders, frames, and pages that were read before.
#[pyclass(frozen, from_py_object, module = "indubi._indubi")]
#[derive(Clone)]
pub struct Sources {
    paths: Vec<PathBuf>,
    frames: Vec<Frame>,
    pages: Vec<Arc<[Page]>>,
}

#[pymethods]
impl Sources {
    #[new]
    fn new(paths: Vec<PathBuf>, tables: Vec<PyRef<'_, Table>>, pages: Vec<PyRef<'_, Pages>>) -> Self {
        let frames = tables.iter().map(|table| table.frame().clone()).collect();
        Self { paths, frames, pages: pages.iter().map(|pages| pages.all().clone()).collect() }
    }
}

impl Sources {
    /// They report each page that is read under `doing`, and stop when the job is abandoned.
    pub fn inputs(&self, watch: &Watch, doing: &'static str) -> Inputs {
        _ = watch.report("Reading", 0, None);
        let inputs = Inputs::new(&self.paths).with_reading(Reading::structured()).with_notices(watch.notices());
        let inputs = self.frames.iter().cloned().fold(inputs, Inputs::with_frame);
        let (inputs, watch) = (self.pages.iter().cloned().fold(inputs, Inputs::with_pages), watch.clone());
        inputs.with_watcher(move |pages| watch.report(doing, pages + 1, None))
    }
}

/// The column that a table is to decide, and the keys that join others to it.
pub struct Tables {
    target: Option<String>,
    keys: Vec<String>,
}

impl Tables {
    pub fn of(options: &Options<'_>) -> PyResult<Self> {
        Ok(Self { target: options.text("target")?, keys: options.texts("key")? })
    }

    pub fn add_to(&self, inputs: Inputs) -> Inputs {
        self.keys.iter().fold(self.target.iter().fold(inputs, Inputs::with_target), Inputs::with_key)
    }
}

/// Where the true answers come from, and what is made of them.
pub struct Truth {
    class_from_folder: bool,
    on_scans: bool,
    is_of_lines: bool,
    partial_labels: bool,
    recoding: Recoding,
}

impl Truth {
    pub fn of(options: &Options<'_>, sources: &Sources) -> PyResult<Self> {
        let rename = options.entries("rename")?;
        let recoding = rename.iter().fold(Recoding::default(), |all, (pattern, name)| all.renaming(pattern, name));
        let recoding = options.texts("ignore")?.iter().fold(recoding, |all, pattern| all.ignoring(pattern));
        let truth = Self {
            class_from_folder: options.flag("class_from_folder")?,
            on_scans: options.flag("on_scans")?,
            is_of_lines: options.named("unit", &[("block", false), ("line", true)])?.unwrap_or(false),
            partial_labels: options.flag("partial_labels")?,
            recoding: options
                .texts("ignore_column")?
                .iter()
                .fold(recoding, |all, pattern| all.ignoring_column(pattern)),
        };
        if truth.class_from_folder && !sources.frames.is_empty() {
            return Err(InputError::new_err("class_from_folder is for files; give the frame a column page_class"));
        } else if (truth.class_from_folder || truth.on_scans) && !sources.pages.is_empty() {
            return Err(InputError::new_err(
                "these pages are read already; give class_from_folder and on_scans to read()",
            ));
        }
        Ok(truth)
    }

    pub fn add_to(&self, inputs: Inputs) -> Result<Inputs, Failure> {
        Ok(self.add_without_recoding(inputs)?.with_recoding(&self.recoding))
    }

    /// For input that a model recodes, which has learned with these options.
    pub fn add_without_recoding(&self, inputs: Inputs) -> Result<Inputs, Failure> {
        if (self.class_from_folder || self.on_scans || self.is_of_lines || self.partial_labels) && !inputs.are_pages() {
            let options = "class_from_folder, on_scans, unit and partial_labels";
            return Err(Failure::of_input(format!("{options} are for pages, and the input holds examples")));
        }
        let reading = inputs.reading().clone();
        let inputs = inputs.with_reading(if self.is_of_lines { reading.with_lines(Lines::AsBlocks) } else { reading });
        let inputs = inputs.with_class_from_folder(self.class_from_folder).with_scans(self.on_scans);
        Ok(inputs.with_partial_labels(self.partial_labels))
    }
}

/// What becomes of a file that cannot be read.
#[derive(Clone, Copy)]
pub enum OnError {
    Raise,
    Warn,
}

impl OnError {
    pub fn of(options: &Options<'_>) -> PyResult<Self> {
        Ok(options.named("on_error", &[("raise", Self::Raise), ("warn", Self::Warn)])?.unwrap_or(Self::Raise))
    }

    /// The value, or none if its error is passed over.
    pub fn screen<T>(self, result: Result<T, indubi::Error>, watch: &Watch) -> Result<Option<T>, Failure> {
        match (result, self) {
            (Ok(value), _) => Ok(Some(value)),
            (Err(error), Self::Raise) => Err(error.into()),
            (Err(error), Self::Warn) => {
                watch.warn(error);
                Ok(None)
            }
        }
    }
}

/// Reads input to learn from or to test on.
pub fn labelled(inputs: &Inputs, watch: &Watch) -> Result<Data, Failure> {
    let data = inputs.load_sampled()?;
    if let Data::Examples(examples) = &data {
        note_skipped(examples, watch);
    }
    Ok(data)
}

pub fn note_skipped(examples: &indubi::Examples, watch: &Watch) {
    examples.task().iter().filter(|task| !task.skipped().is_empty()).for_each(|task| watch.note(task.skipped()));
}
