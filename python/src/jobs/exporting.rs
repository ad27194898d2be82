use super::reading::require_pages;
use crate::errors::{Failure, InputError};
use crate::inputs::{OnError, Sources};
use crate::model::Model;
use crate::options::Options;
use crate::work::{Runner, Watch};
use indubi::export::{Exporter, Format, Role, Rows};
use indubi::{Event, Export, Extent, OutputFile};
use pyo3::prelude::*;
use pyo3::types::PyDict;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

struct Exporting {
    exporter: Exporter,
    model: Option<Model>,
    output: Option<PathBuf>,
    on_error: OnError,
}

impl Exporting {
    fn of(options: &Options<'_>) -> PyResult<Self> {
        let format = options.choice("to", Format::ALL, Format::name)?.unwrap_or(Format::Markdown);
        let rows = options.named("rows", &[("document", Rows::Document), ("page", Rows::Page)])?;
        let exporter = rows.into_iter().fold(Exporter::new(format), Exporter::with_rows);
        let mut exporter = options.texts("drop")?.into_iter().fold(exporter, Exporter::dropping);
        for (label, role) in options.entries("role")? {
            let known = || Role::all().map(Role::name).collect::<Vec<_>>().join(", ");
            let unknown = || InputError::new_err(format!("`{role}` is no role; give one of {}", known()));
            exporter = exporter.with_role(label, Role::named(&role).ok_or_else(unknown)?);
        }
        let (model, output) = (options.get("model", "a model")?, options.get("output", "a path")?);
        Ok(Self { exporter, model, output, on_error: OnError::of(options)? })
    }

    /// The text, unless it went into a file.
    fn run(&self, sources: &Sources, watch: &Watch) -> Result<Option<String>, Failure> {
        let inputs = sources.inputs(watch, "Exporting pages");
        require_pages(&inputs)?;
        if let Some(output) = self.output.as_ref().filter(|output| inputs.includes(output)) {
            return Err(Failure::of_input(format!(
                "{} is an input, and would be lost; name another output",
                output.display()
            )));
        }
        let export = Export::new(inputs, self.exporter.clone());
        let export = self.model.iter().try_fold(export, |export, model| export.with_model(&model.0))?;
        let Some(output) = &self.output else {
            let mut text = Vec::new();
            self.write(&export, &mut text, watch)?.map_err(Failure::of_input)?;
            return Ok(Some(String::from_utf8_lossy(&text).into_owned()));
        };
        self.save(&export, output, watch).map(|()| None)
    }

    /// After a failure or an interruption, the file stays as it was.
    fn save(&self, export: &Export, output: &Path, watch: &Watch) -> Result<(), Failure> {
        let mut failure = None;
        let saved = OutputFile::new(output).save(|out| {
            let written = self.write(export, out, watch).map_err(|own| failure = Some(own)).ok();
            written.filter(|_| watch.go_on().is_continue()).unwrap_or_else(|| Err(io::ErrorKind::Interrupted.into()))
        });
        let saved = failure.map_or_else(|| Ok(saved?), Err)?;
        if let Some(backup) = saved.backup() {
            watch.warn(format_args!(
                "{} was not as indubi wrote it, so it is kept as {}",
                output.display(),
                backup.display()
            ));
        } else if saved.path() != output {
            watch.warn(format_args!("some input could not be used, so the rest is in {}", saved.path().display()));
        }
        Ok(())
    }

    /// The outer error is of the input, and the inner one of the output.
    fn write(&self, export: &Export, out: &mut dyn Write, watch: &Watch) -> Result<io::Result<Extent>, Failure> {
        let (mut extent, mut failure) = (Extent::Whole, None);
        let report = export.write(out, |event| {
            let Event::Failed(error) = event else { return };
            extent = Extent::Partial;
            if let Err(own) = self.on_error.screen::<()>(Err(error), watch) {
                failure.get_or_insert(own);
                watch.abandon();
            }
        });
        report.iter().flat_map(|report| report.warnings()).for_each(|warning| watch.warn(warning));
        failure.map_or(Ok(report.map(|_| extent)), Err)
    }
}

#[pyfunction]
pub fn export(py: Python<'_>, sources: Sources, options: Bound<'_, PyDict>) -> PyResult<Option<String>> {
    let (exporting, runner) = Options::read(options, |it| Ok((Exporting::of(it)?, Runner::of(it)?)))?;
    runner.run(py, move |watch| exporting.run(&sources, watch))
}
