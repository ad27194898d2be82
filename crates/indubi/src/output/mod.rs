//! Saving results without losing anything that is there.

mod backup;
mod changes;
mod export;
mod file;
mod guard;
mod journal;
mod relabel;
mod run;

pub(crate) use backup::back_up;
pub use changes::{Changes, Tally};
pub use export::Export;
pub use file::{Extent, OutputFile, SavedFile};

use crate::input::{InputFile, Intake};
use crate::{Error, Inputs};
use guard::Guard;
use indubi_layout::Page;
use relabel::Relabeller;
use run::{Report, Run};
use std::path::{Path, PathBuf};

/// A folder in which to save the input files again, each under its path within its input.
///
/// Every file is written whole or not at all. The folder remembers what was written into it, and by default replaces
/// nothing else: no input, no foreign file, no file that was edited since, and none that came from another input.
#[derive(Clone, Debug)]
pub struct OutputFolder {
    path: PathBuf,
    overwrite: bool,
    keeps_labels: bool,
    /// A hash.
    job: u64,
    resume: bool,
    remedy: &'static str,
}

/// What happened while files were saved.
#[derive(Debug)]
#[non_exhaustive]
pub enum Event<R> {
    /// What the caller's work made of a page.
    Page(R),
    /// A file is in the folder now.
    Saved(PathBuf),
    /// An earlier run of the same job has saved this input, and it was not read again.
    Resumed(PathBuf),
    /// Something that the user should be told about a saved file.
    Notice(String),
    /// An input could not be read or saved. The others still are.
    Failed(Error),
    /// How the files that were just saved differ from their input in the labels and classes that it had.
    Changed(Changes),
}

impl OutputFolder {
    /// The folder at `path`, which is made when it is first needed.
    pub fn new(path: impl Into<PathBuf>) -> Self {
        let remedy = "name another folder, or allow it with --overwrite";
        Self { path: path.into(), overwrite: false, keeps_labels: false, job: 0, resume: false, remedy }
    }

    /// Sets what its errors advise when a file is left alone. By default they name the command's `--overwrite`.
    pub fn with_remedy(self, remedy: &'static str) -> Self {
        Self { remedy, ..self }
    }

    /// Lets it replace any file, the inputs included.
    pub fn with_overwrite(self, overwrite: bool) -> Self {
        Self { overwrite, ..self }
    }

    /// Keeps every label and class that an input has, so that [`relabel`](Self::relabel) only adds to them.
    pub fn with_kept_labels(self, keeps_labels: bool) -> Self {
        Self { keeps_labels, ..self }
    }

    /// Says what the saved files depend on beside their inputs, such as the text of the model. With `resume`, an input
    /// is passed over if it has not changed, and all its files are there and were last saved by the same job.
    pub fn with_job(self, job: impl Into<String>, resume: bool) -> Self {
        Self { job: xxhash_rust::xxh64::xxh64(job.into().as_bytes(), 0), resume, ..self }
    }

    /// Saves each input again with the labels that `work` gives its pages, as [`Source::relabel`] does. `report` hears
    /// of everything in the order of the input.
    ///
    /// [`Source::relabel`]: indubi_formats::Source::relabel
    pub fn relabel<R: Send>(
        &self,
        inputs: &Inputs,
        work: impl Fn(Page) -> Result<(Page, R), Error> + Sync,
        mut report: impl FnMut(Event<R>),
    ) -> Result<(), Error> {
        let (guard, inputs) = Guard::open(self, &inputs.verbatim())?;
        let relabeller = Relabeller { guard: &guard, notices: inputs.notices(), keeps_labels: self.keeps_labels, work };
        let save = |file: &InputFile, pages: Vec<Page>, report: Report<R>| relabeller.save(file, pages, report);
        let save_large =
            |file: &InputFile, intake: &mut Intake, report: Report<R>| relabeller.save_large(file, intake, report);
        Run { guard: &guard, inputs: &inputs, resumes: self.resume }.each_file(&save, save_large, &mut report)
    }

    /// Saves each page as an XML file with the text that `to_xml` gives it: `a.xml` under its own name, `a.png` as
    /// `a.png.xml`, and the pages of `a.pdf` as `a.pdf.0001.xml` onwards.
    pub fn convert(
        &self,
        inputs: &Inputs,
        to_xml: impl Fn(&Page) -> String + Sync,
        mut report: impl FnMut(Event<()>),
    ) -> Result<(), Error> {
        let (guard, inputs) = Guard::open(self, inputs)?;
        let save = |file: &InputFile, pages: Vec<Page>, report: Report<()>| {
            let (relative, origin) = (file.source().relative(), guard.origin(file, pages.len())?);
            let keeps_name = pages.len() == 1 && relative.extension().is_some_and(|extension| extension == "xml");
            for (page, number) in pages.iter().zip(1..) {
                let relative = if keeps_name { relative.to_owned() } else { page_file(relative, number, pages.len()) };
                report(Event::Page(()));
                report(guard.save(&relative, to_xml(page).as_bytes(), origin).map_or_else(Event::Failed, Event::Saved));
            }
            Ok(())
        };
        let save_large = |file: &InputFile, intake: &mut Intake, report: Report<()>| {
            save(file, intake.admit_all(file.pages()?), report)
        };
        Run { guard: &guard, inputs: &inputs, resumes: self.resume }.each_file(&save, save_large, &mut report)
    }
}

/// The XML file for page `number` of an input that has `count`.
fn page_file(input: &Path, number: usize, count: usize) -> PathBuf {
    input.with_added_extension(if count == 1 { "xml".to_owned() } else { format!("{number:04}.xml") })
}
