use crate::cli::Context;
use crate::console::{Console, Usage, counted};
use crate::options::{keep_apart, one_of, open_model};
use crate::saving::save;
use indubi::export::{Exporter, Format, Report, Role, Rows};
use indubi::{Event, Export, Inputs, OutputFolder};
use std::io;
use std::path::{Path, PathBuf, is_separator};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// Files and folders of pages
    #[arg(value_name = "INPUT", required = true)]
    inputs: Vec<PathBuf>,
    /// Decide the pages with this model first [default: use the labels that they have]
    #[arg(long, value_name = "MODEL")]
    model: Option<PathBuf>,
    /// The format to write
    #[arg(long, value_name = "FORMAT", ignore_case = true, value_parser = one_of(Format::ALL, Format::name))]
    to: Format,
    /// Write here, and not to standard output: one file, or a folder with a file for each document
    #[arg(short, long, value_name = "PATH")]
    output: Option<PathBuf>,
    /// Replace any file there without a backup, even one that you edited
    #[arg(long, requires = "output")]
    overwrite: bool,
    /// Leave out the blocks and lines with this label; may be repeated
    #[arg(long, value_name = "LABEL")]
    drop: Vec<String>,
    /// Treat a label as a heading, a footnote, a header and so on, as in 'reference=footnote'; may be repeated
    #[arg(long, value_name = "LABEL=ROLE", value_parser = given_role)]
    role: Vec<GivenRole>,
    /// What a row of the table stands for [default: document]
    #[arg(long, value_enum, ignore_case = true, value_name = "WHAT")]
    rows: Option<RowsArg>,
}

#[derive(Clone, Debug)]
struct GivenRole {
    label: String,
    role: Role,
}

#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum)]
enum RowsArg {
    Document,
    Page,
}

impl Args {
    pub fn run(self, context: &mut Context<'_>) -> anyhow::Result<()> {
        let console = context.console;
        let export = self.export(console)?;
        let progress = console.counter("Exported", self.output.is_none());
        let mut saved = 0;
        let tell = |event| match event {
            Event::Page(()) => progress.step("pages"),
            Event::Saved(_) => saved += 1,
            Event::Failed(error) => console.error(&error),
            _ => {}
        };
        let report = match self.output.as_deref() {
            None => export.write(context.out, tell)?,
            Some(folder) if is_folder(folder) => {
                let report = export.save(&OutputFolder::new(folder).with_overwrite(self.overwrite), tell)?;
                console.note(format_args!("Saved {} in {}.", counted(saved, "file"), folder.display()));
                report
            }
            Some(file) => self.save_file(&export, file, console, tell)?,
        };
        context.out.flush()?;
        console.end_progress();
        tell_report(&report, console);
        Ok(())
    }

    fn export(&self, console: &Console) -> anyhow::Result<Export> {
        let inputs = Inputs::new(&self.inputs).with_notices(console.notices());
        if !inputs.are_pages() {
            return Err(Usage("export writes pages, and the input holds examples; use convert".into()).into());
        } else if self.rows.is_some() && self.to != Format::Table {
            return Err(Usage("--rows is for --to table".into()).into());
        }
        if let Some(output) = &self.output {
            keep_apart(&inputs, output)?;
            self.model.iter().try_for_each(|model| keep_apart(&Inputs::new([model]), output))?;
        }
        let rows = if self.rows == Some(RowsArg::Page) { Rows::Page } else { Rows::Document };
        let exporter = self.drop.iter().fold(Exporter::new(self.to).with_rows(rows), Exporter::dropping);
        let exporter = self.role.iter().fold(exporter, |exporter, given| exporter.with_role(&given.label, given.role));
        let export = Export::new(inputs, exporter);
        Ok(match &self.model {
            Some(path) => export.with_model(&open_model(path, console)?)?,
            None => export,
        })
    }

    fn save_file(
        &self,
        export: &Export,
        path: &Path,
        console: &Console,
        tell: impl FnMut(Event<()>),
    ) -> Result<Report, indubi::Error> {
        let mut written = None;
        let saved = save(path, self.overwrite, console, |out| {
            let report = written.insert(export.write(out, tell)?);
            if report.pages() > 0 { Ok(()) } else { Err(io::ErrorKind::UnexpectedEof.into()) }
        });
        match written {
            // Each input has had its error, and no empty file is to be left.
            Some(report) if report.pages() == 0 => Ok(report),
            report => saved.map(|_| report.unwrap_or_default()),
        }
    }
}

/// Whether it is a folder, or is not there yet and is named like one.
fn is_folder(path: &Path) -> bool {
    let is_named_so = path.extension().is_none() || path.to_string_lossy().ends_with(is_separator);
    path.is_dir() || !path.exists() && is_named_so
}

fn tell_report(report: &Report, console: &Console) {
    report.warnings().iter().for_each(|warning| console.warn(warning));
    let left_out: Vec<String> = report.left_out().map(|(label, count)| format!("{count} `{label}`")).collect();
    if !left_out.is_empty() {
        console.note(format_args!("Left out of the text: {}. --role LABEL=body keeps one.", left_out.join(", ")));
    }
}

fn given_role(text: &str) -> Result<GivenRole, String> {
    let pair = text.rsplit_once('=').filter(|(label, _)| !label.trim().is_empty());
    let (label, role) = pair.ok_or("give a label and its role, as in 'reference=footnote'")?;
    let known = || Role::all().map(Role::name).collect::<Vec<_>>().join(", ");
    let role = Role::named(role).ok_or_else(|| format!("`{role}` is no role; give one of {}", known()))?;
    Ok(GivenRole { label: label.trim().to_owned(), role })
}
