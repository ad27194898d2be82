//! From paths to pages and examples.

mod file;

pub(crate) use file::{InputFile, home};

use crate::parallel::in_order;
use crate::text::read_text;
use crate::{Data, Error, Examples, Labels, Model};
use file::SavedLabels;
use indubi_layout::Page;
use indubi_logic::Program;
use indubi_relational::Task;
use rayon::prelude::*;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// Files and folders to read: pages in any format, or examples.
#[derive(Clone, Debug)]
pub struct Inputs {
    paths: Vec<PathBuf>,
    class_from_folder: bool,
    on_scans: bool,
    target: Option<String>,
    /// A model learned from a task or a table, which says how others are read.
    reader: Option<Arc<Program>>,
    /// A real path under which nothing is read.
    passed_over: Option<PathBuf>,
}

impl Inputs {
    /// These files, and all that lies under these folders.
    pub fn new(paths: impl IntoIterator<Item = impl Into<PathBuf>>) -> Self {
        let paths = paths.into_iter().map(Into::into).collect();
        Self { paths, class_from_folder: false, on_scans: false, target: None, reader: None, passed_over: None }
    }

    /// Gives each page the name of its file's folder as its class. A folder called `none`, `reject` or `rejects` holds
    /// pages of no class. Subfolders like Transkribus's `page` count as the folder above them.
    pub fn with_class_from_folder(self, class_from_folder: bool) -> Self {
        Self { class_from_folder, ..self }
    }

    /// Replaces each page's blocks by those found on its scan, which take their labels by overlap. Rules learned from
    /// such pages suit scans that have no ground truth.
    pub fn with_scans(self, on_scans: bool) -> Self {
        Self { on_scans, ..self }
    }

    /// Reads the input as a plain table, a row an example, whose column of this name is to be decided.
    pub fn with_target(self, column: impl Into<String>) -> Self {
        Self { target: Some(column.into()), ..self }
    }

    /// Reads a task or a plain table with the descriptors that this model was learned with, if it came from one.
    pub fn for_model(self, model: &Model) -> Self {
        Self { reader: Task::is_source_of(model.program()).then(|| model.program().clone().into()), ..self }
    }

    pub(crate) fn passing_over(self, folder: PathBuf) -> Self {
        Self { passed_over: Some(folder), ..self }
    }

    /// The files and folders.
    pub fn paths(&self) -> &[PathBuf] {
        &self.paths
    }

    /// Whether they hold pages and not examples, as the first file shows.
    pub fn are_pages(&self) -> bool {
        !self.is_task() && !self.starts_with_facts()
    }

    fn starts_with_facts(&self) -> bool {
        self.files().flatten().next().is_some_and(|file| file.source().is_facts())
    }

    fn is_task(&self) -> bool {
        self.paths.iter().any(Task::recognises)
            || ((self.target.is_some() || self.reader.is_some()) && !self.starts_with_facts())
    }

    fn task(&self) -> Result<Task, Error> {
        let path = self.paths.first().map_or(Path::new(""), PathBuf::as_path);
        // A shell may name several files of one task.
        let is_popper = |file: &Path| file.extension().is_some_and(|extension| extension == "pl");
        let is_part = |other: &PathBuf| {
            Task::recognises(other)
                && other.parent() == path.parent()
                && (other.file_stem() == path.file_stem() || (is_popper(other) && is_popper(path)))
        };
        if let Some(other) = self.paths.iter().skip(1).find(|other| !is_part(other)) {
            return Err(Error::unusable(other, "a task or a plain table is read alone; give one input at a time"));
        }
        if path.is_dir() && (self.target.is_some() || !Task::recognises(path)) {
            let why = match self.reader {
                Some(_) => "the model was learned from a task or a plain table, and this folder is neither",
                None => "a target column is for a plain table, and this is a folder",
            };
            return Err(Error::unusable(path, format!("{why}; give the task or the CSV file")));
        }
        Ok(match (&self.reader, &self.target) {
            (Some(model), _) => Task::read_for(model, path),
            (None, Some(column)) => Task::read_table(path, column),
            (None, None) => Task::read(path),
        }?)
    }

    /// Whether `path` is one of the files that would be read.
    pub fn includes(&self, path: impl AsRef<Path>) -> bool {
        let Ok(real) = path.as_ref().canonicalize() else { return false };
        let is_same = |other: &Path| other.canonicalize().is_ok_and(|other| other == real);
        let is_above = |input: &PathBuf| input.canonicalize().is_ok_and(|input| real.starts_with(input));
        let has_its_name = |file: &InputFile| file.source().path().file_name() == real.file_name();
        let is_task_file = |input: &PathBuf| {
            let folder = if input.is_dir() { input.clone() } else { input.with_file_name(".") };
            let is_prolog = real.extension().is_some_and(|it| ["b", "f", "n", "pl"].iter().any(|known| it == *known));
            is_prolog && Task::recognises(input) && folder.canonicalize().is_ok_and(|folder| real.starts_with(folder))
        };
        self.paths.iter().any(|input| is_same(input) || is_task_file(input))
            || (self.paths.iter().any(is_above)
                && self.files().flatten().filter(has_its_name).any(|file| is_same(file.source().path())))
    }

    /// Everything in them. If any file cannot be read, the error names all that cannot.
    pub fn load(&self) -> Result<Data, Error> {
        if self.are_pages() {
            return self.pages().map(Data::Pages);
        }
        let (examples, errors) = self.examples();
        Error::unless(errors, examples.into())
    }

    /// All their pages, in order. If any file cannot be read, the error names all that cannot.
    pub fn pages(&self) -> Result<Vec<Page>, Error> {
        let (mut pages, mut errors) = (Vec::new(), Vec::new());
        for read in in_order(self.files(), InputFile::weight, |file| file?.pages()) {
            read.map_or_else(|error| errors.push(error), |read| pages.extend(read));
        }
        if pages.is_empty() && errors.is_empty() {
            errors.push(self.nothing_found());
        }
        tracing::debug!(pages = pages.len(), errors = errors.len(), "read the input");
        Error::unless(errors, pages)
    }

    /// The examples of the files that can be read, and an error for each of the others.
    pub fn examples(&self) -> (Examples, Vec<Error>) {
        if self.is_task() {
            return self
                .task()
                .map_or_else(|error| (Examples::default(), vec![error]), |task| (task.into(), Vec::new()));
        }
        let mut files: Vec<_> = self.files().collect();
        files.sort_by_cached_key(|file| file.as_ref().ok().map(|file| file.source().path().to_owned()));
        let programs: Vec<_> = files.into_par_iter().map(|file| facts(&file?)).collect();
        let (mut examples, mut errors) = (Examples::default(), Vec::new());
        for read in programs {
            errors.extend(read.and_then(|read| read.map_or(Ok(()), |(path, it)| examples.append(&path, it))).err());
        }
        if examples.as_slice().is_empty() && errors.is_empty() {
            errors.push(self.nothing_found());
        }
        (examples, errors)
    }

    /// What `work` makes of each page, in order. It runs on all threads, holds only a few pages at a time, and goes on
    /// past a file that cannot be read.
    pub fn map_pages<'a, R: Send + 'a>(
        &'a self,
        work: &'a (impl Fn(Page) -> Result<R, Error> + Sync),
    ) -> impl Iterator<Item = Result<R, Error>> + 'a {
        type Results<'a, R> = Box<dyn Iterator<Item = Result<R, Error>> + 'a>;
        let small = move |file: Result<InputFile, Error>| match file {
            Ok(file) if file.is_streamed() => (Vec::new(), Some(file)),
            file => match file.and_then(|file| file.pages()) {
                Ok(pages) => (pages.into_par_iter().map(work).collect(), None),
                Err(error) => (vec![Err(error)], None),
            },
        };
        let results = in_order(self.files(), InputFile::weight, small).flat_map(move |(results, large)| match large {
            Some(file) => Box::new(file.map_pages(work)) as Results<'a, R>,
            None => Box::new(results.into_iter()),
        });
        let mut results = results.peekable();
        let nothing = results.peek().is_none().then(|| Err(self.nothing_found()));
        results.chain(nothing)
    }

    /// The first pages of the block tables among the first files: enough to see their columns.
    pub fn first_tables(&self) -> impl Iterator<Item = Page> + use<> {
        // A pipe can be read only once.
        let tables = self.files().take(1000).flatten().filter(|file| file.is_table() && file.source().path().is_file());
        tables.flat_map(|file| file.source().stream().take(1000).flatten()).take(10_000)
    }

    pub(crate) fn files(&self) -> impl Iterator<Item = Result<InputFile, Error>> + Send + use<> {
        let (inputs, mut saved) = (self.clone(), SavedLabels::default());
        indubi_formats::discover(&self.paths).filter_map(move |source| {
            let source = match source {
                Ok(source) => source,
                Err(error) => return Some(Err(error.into())),
            };
            let is_passed_over = |folder: &PathBuf| source.path().canonicalize().is_ok_and(|it| it.starts_with(folder));
            if source.path().ends_with(Labels::FILE_NAME) || inputs.passed_over.as_ref().is_some_and(is_passed_over) {
                return None;
            }
            let labels = saved.of(source.path()).transpose()?;
            Some(labels.map(|labels| InputFile::new(source, labels, inputs.class_from_folder, inputs.on_scans)))
        })
    }

    pub(crate) fn nothing_found(&self) -> Error {
        let others = if self.paths.len() > 1 { ", nor in the other inputs" } else { "" };
        let problem = format!(
            "there are no pages or examples here{others}; give a block table, ALTO, PAGE, hOCR, Tesseract TSV, COCO, \
             Label Studio or Docling JSON, PDFs, scans, `.facts` files, or an Aleph or Popper task"
        );
        Error::unusable(self.paths.first().map_or(Path::new(""), PathBuf::as_path), problem)
    }
}

/// What a `.facts` file holds, or nothing for a file that holds neither examples nor pages.
fn facts(file: &InputFile) -> Result<Option<(PathBuf, Program)>, Error> {
    let path = file.source().path();
    if !file.source().is_facts() {
        let mixed = || Error::unusable(path, "it holds pages, and other inputs hold examples; give one kind at a time");
        return if file.source().pages()?.is_empty() { Ok(None) } else { Err(mixed()) };
    }
    let text = read_text(path)?;
    let program =
        Program::parse_facts(&text).map_err(|faults| Error::language(faults, &path.to_string_lossy(), &text))?;
    Ok(Some((path.to_owned(), program)))
}
