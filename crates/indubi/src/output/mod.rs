//! Saving pages into a folder without losing anything that is there.

mod journal;

use crate::input::InputFile;
use crate::parallel::in_order;
use crate::{Error, Inputs};
use indubi_formats::write_atomically;
use indubi_layout::Page;
use journal::{Journal, Marker, mark};
use rayon::prelude::*;
use std::fs::{self, File};
use std::path::{Path, PathBuf};

/// A folder in which to save the input files again, each under its path within its input.
///
/// Every file is written whole or not at all. The folder remembers what was written into it, and by default replaces
/// nothing else: no input, no foreign file, and no file that was edited since.
#[derive(Clone, Debug)]
pub struct OutputFolder {
    path: PathBuf,
    overwrite: bool,
    job: String,
    resume: bool,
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
}

impl OutputFolder {
    /// The folder at `path`, which is made when it is first needed.
    pub fn new(path: impl Into<PathBuf>) -> Self {
        Self { path: path.into(), overwrite: false, job: String::new(), resume: false }
    }

    /// Lets it replace any file, the inputs included.
    pub fn with_overwrite(self, overwrite: bool) -> Self {
        Self { overwrite, ..self }
    }

    /// Says what the saved files depend on beside their inputs, such as the text of the model. With `resume`, an input
    /// that an earlier run of the same job has saved, and that has not changed since, is passed over.
    pub fn with_job(self, job: impl Into<String>, resume: bool) -> Self {
        Self { job: format!("{:x}", xxhash_rust::xxh64::xxh64(job.into().as_bytes(), 0)), resume, ..self }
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
        let (run, inputs) = self.start(inputs)?;
        let whole = |file: &InputFile, report: &mut dyn FnMut(Event<R>)| {
            let done: Vec<_> = file.pages()?.into_par_iter().map(&work).collect();
            let (pages, results): (Vec<Page>, Vec<R>) = done.into_iter().collect::<Result<_, _>>()?;
            results.into_iter().map(Event::Page).for_each(&mut *report);
            if !pages.is_empty() {
                let written = file.source().relabel(&pages)?;
                written.notices().iter().cloned().map(Event::Notice).for_each(&mut *report);
                for (relative, bytes) in written.files() {
                    report(Event::Saved(run.save(relative, bytes)?));
                }
            }
            Ok(())
        };
        let large = |file: &InputFile, report: &mut dyn FnMut(Event<R>)| match file.source() {
            source if !source.path().is_file() => {
                Err(Error::unusable(source.path(), "a pipe cannot be read twice, as saving needs; give a file"))
            }
            source if source.is_large_table() => run.save_table(file, &work, report),
            _ => whole(file, report),
        };
        run.each_file(&inputs, &whole, large, &mut report)
    }

    /// Saves each page as an XML file with the text that `to_xml` gives it: `a.xml` under its own name, `a.png` as
    /// `a.png.xml`, and the pages of `a.pdf` as `a.pdf.0001.xml` onwards.
    pub fn convert(
        &self,
        inputs: &Inputs,
        to_xml: impl Fn(&Page) -> String + Sync,
        mut report: impl FnMut(Event<()>),
    ) -> Result<(), Error> {
        let (run, inputs) = self.start(inputs)?;
        let whole = |file: &InputFile, report: &mut dyn FnMut(Event<()>)| {
            let (pages, relative) = (file.pages()?, file.source().relative());
            for (page, number) in pages.iter().zip(1..) {
                let relative = match pages.len() {
                    1 if relative.extension().is_some_and(|extension| extension == "xml") => relative.to_owned(),
                    1 => relative.with_added_extension("xml"),
                    _ => relative.with_added_extension(format!("{number:04}.xml")),
                };
                report(Event::Page(()));
                report(Event::Saved(run.save(&relative, to_xml(page).as_bytes())?));
            }
            Ok(())
        };
        run.each_file(&inputs, &whole, whole, &mut report)
    }

    fn start(&self, inputs: &Inputs) -> Result<(Run<'_>, Inputs), Error> {
        let is_ours = fs::read_dir(&self.path).map_or(true, |mut entries| entries.next().is_none())
            || self.path.join(journal::NAME).exists();
        fs::create_dir_all(&self.path).map_err(Error::io(&self.path))?;
        let real = self.path.canonicalize().map_err(Error::io(&self.path))?;
        let mut own = inputs.clone();
        let mut protected = Vec::new();
        for input in inputs.paths().iter().filter_map(|input| input.canonicalize().ok()) {
            let is_within = real.starts_with(&input) && real != input;
            if is_within && !is_ours {
                let problem = "it lies within an input and holds other files; name a new folder, or one outside";
                return Err(Error::unusable(&self.path, problem));
            } else if is_within {
                own = own.passing_over(real.clone());
            } else if real == input && !self.overwrite {
                return Err(Error::unusable(&self.path, format!("it is the input itself; {REMEDY}")));
            } else {
                protected.push(input);
            }
        }
        protected.sort_unstable();
        Ok((Run { folder: self, journal: Journal::open(&self.path)?, protected }, own))
    }
}

const REMEDY: &str = "name another folder, or allow it with --overwrite";

struct Run<'a> {
    folder: &'a OutputFolder,
    journal: Journal,
    /// The real paths of the inputs, sorted.
    protected: Vec<PathBuf>,
}

impl Run<'_> {
    /// Has the threads do the small files, and `large` each of the others in its turn.
    fn each_file<R: Send>(
        &self,
        inputs: &Inputs,
        small: &(impl Fn(&InputFile, &mut dyn FnMut(Event<R>)) -> Result<(), Error> + Sync),
        large: impl Fn(&InputFile, &mut dyn FnMut(Event<R>)) -> Result<(), Error>,
        report: &mut dyn FnMut(Event<R>),
    ) -> Result<(), Error> {
        let attempt = |file: Result<InputFile, Error>| {
            let mut events = Vec::new();
            match file {
                Err(error) => events.push(Event::Failed(error)),
                Ok(file) if self.is_done(&file) => events.push(Event::Resumed(file.source().path().to_owned())),
                Ok(file) if file.is_streamed() => return (events, Some(file)),
                Ok(file) => {
                    let done = small(&file, &mut |event| events.push(event));
                    events.extend(done.and_then(|()| self.finish(&file)).err().map(Event::Failed));
                }
            }
            (events, None)
        };
        let mut found = false;
        for (events, left) in in_order(inputs.files(), InputFile::weight, attempt) {
            found |= !events.is_empty() || left.is_some();
            events.into_iter().for_each(&mut *report);
            if let Some(Err(error)) = left.map(|file| large(&file, report).and_then(|()| self.finish(&file))) {
                report(Event::Failed(error));
            }
        }
        if found { Ok(()) } else { Err(inputs.nothing_found()) }
    }

    /// Stands for this job done on this state of the file.
    fn done_mark(&self, file: &InputFile) -> Option<u64> {
        let state = file.source().path().metadata().ok()?;
        let changed = state.modified().ok()?.duration_since(std::time::UNIX_EPOCH).ok()?.as_nanos();
        mark(file.source().relative(), format!("{} {} {changed}", self.folder.job, state.len()).as_bytes()).ok()
    }

    fn is_done(&self, file: &InputFile) -> bool {
        let target = self.folder.path.join(file.source().relative());
        self.folder.resume
            && self.done_mark(file).is_some_and(|done| self.journal.has(done))
            && ["", "xml", "0001.xml"].iter().any(|suffix| target.with_added_extension(suffix).is_file())
    }

    fn finish(&self, file: &InputFile) -> Result<(), Error> {
        self.done_mark(file).map_or(Ok(()), |done| self.journal.add(done))
    }

    fn save(&self, relative: &Path, bytes: &[u8]) -> Result<PathBuf, Error> {
        let new = mark(relative, bytes).map_err(Error::io(relative))?;
        let (target, is_same) = self.target(relative, Some(new))?;
        // The mark goes first, so that no kill leaves a file of ours that looks foreign.
        self.journal.add(new)?;
        if !is_same {
            write_atomically(&target, |out| out.write_all(bytes))?;
        }
        Ok(target)
    }

    fn save_table<R: Send>(
        &self,
        file: &InputFile,
        work: &(impl Fn(Page) -> Result<(Page, R), Error> + Sync),
        report: &mut dyn FnMut(Event<R>),
    ) -> Result<(), Error> {
        let (source, mut fault) = (file.source(), None);
        let (target, _) = self.target(source.relative(), None)?;
        let pages = file.clone().map_pages(work).map_while(|done| {
            let (page, result) = done.map_err(|error| fault = Some(error)).ok()?;
            report(Event::Page(result));
            Some(page)
        });
        let written = write_atomically(&target, |out| {
            let mut out = Marker::new(source.relative(), out);
            source.relabel_table(pages, &mut out)?;
            self.journal.add(out.mark()).map_err(std::io::Error::other)
        });
        fault.map_or(written.map_err(Error::from), Err)?;
        report(Event::Saved(target));
        Ok(())
    }

    /// Where a file may be written, and whether the one with the mark `new` is there already.
    fn target(&self, relative: &Path, new: Option<u64>) -> Result<(PathBuf, bool), Error> {
        let target = self.folder.path.join(relative);
        let Ok(real) = target.canonicalize() else {
            target.parent().map_or(Ok(()), fs::create_dir_all).map_err(Error::io(&target))?;
            return Ok((target, false));
        };
        let is_input = real.ancestors().any(|path| self.protected.binary_search_by(|it| (**it).cmp(path)).is_ok());
        if !real.is_file() || (is_input && !self.folder.overwrite) {
            let what = if real.is_file() { "an input" } else { "no ordinary file" };
            return Err(Error::unusable(&target, format!("it is {what}, so it was left alone; {REMEDY}")));
        }
        let old = File::open(&target).and_then(|old| mark(relative, old)).map_err(Error::io(&target))?;
        if Some(old) != new && !self.journal.has(old) && !self.folder.overwrite {
            let problem = format!("it was edited, or not written by indubi, so it was left alone; {REMEDY}");
            return Err(Error::unusable(&target, problem));
        }
        Ok((target, Some(old) == new))
    }
}
