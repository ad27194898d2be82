//! From paths to pages and examples.

mod documents;
mod examples;
mod expected;
mod file;
mod intake;
mod naming;
mod pages;
mod partial;
mod spelling;
mod structure;
mod twins;
mod watcher;

pub(crate) use documents::{MayBePage, bound};
pub(crate) use file::{InputFile, home, page_weight};
pub(crate) use intake::Intake;
pub(crate) use twins::twin_sets;

use crate::{Data, Error, Labeller, Labels, Model, Notices};
use expected::Expected;
use file::SavedLabels;
use indubi_formats::{Reading, Source};
use indubi_layout::{Description, Page};
use indubi_logic::Program;
use indubi_relational::Task;
use indubi_sheet::{Frame, Recoding};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use watcher::Watcher;

/// Files and folders to read, and tables and pages in memory: pages in any format, or examples.
#[derive(Clone, Debug)]
pub struct Inputs {
    paths: Vec<PathBuf>,
    frames: Vec<Frame>,
    /// Pages that were read or made before.
    given: Vec<Arc<[Page]>>,
    class_from_folder: bool,
    on_scans: bool,
    has_partial_labels: bool,
    /// Whether the files are read in order to be saved again.
    is_to_be_saved: bool,
    reading: Reading,
    target: Option<String>,
    keys: Vec<String>,
    recoding: Recoding,
    model: Option<Arc<Expected>>,
    /// The model that learning starts from.
    start: Option<Arc<Program>>,
    notices: Notices,
    watcher: Option<Watcher>,
    /// A real path under which nothing is read.
    passed_over: Option<PathBuf>,
}

impl Inputs {
    /// These files, and all that lies under these folders.
    pub fn new(paths: impl IntoIterator<Item = impl Into<PathBuf>>) -> Self {
        Self {
            paths: paths.into_iter().map(Into::into).collect(),
            frames: Vec::new(),
            given: Vec::new(),
            class_from_folder: false,
            on_scans: false,
            has_partial_labels: false,
            is_to_be_saved: false,
            reading: Reading::default(),
            target: None,
            keys: Vec::new(),
            recoding: Recoding::default(),
            model: None,
            start: None,
            notices: Notices::default(),
            watcher: None,
            passed_over: None,
        }
    }

    /// Adds a table in memory, after the files. It is read as a CSV file of its name would be.
    pub fn with_frame(mut self, frame: Frame) -> Self {
        self.frames.push(frame);
        self
    }

    /// Adds pages that were read or made before, after the files and frames. They keep their blocks, their classes and
    /// what they know of their documents, so neither scans nor folders are looked at for them.
    pub fn with_pages(mut self, pages: impl Into<Arc<[Page]>>) -> Self {
        self.given.push(pages.into());
        self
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

    /// Sets how much of the pages' structure is read: documents, lines, links and reading order.
    pub fn with_reading(self, reading: Reading) -> Self {
        Self { reading, ..self }
    }

    /// Reads the input as a plain table, a row an example, whose column of this name is to be decided. Several files,
    /// or a folder of them, are read as tables that keys join to the one with that column.
    pub fn with_target(self, column: impl Into<String>) -> Self {
        Self { target: Some(column.into()), ..self }
    }

    /// Names a key of related tables, as in `orders.buyer=customers.id`. Those of other columns are still found.
    pub fn with_key(mut self, key: impl Into<String>) -> Self {
        self.keys.push(key.into());
        self
    }

    /// Takes a block without a label, and a page without a class, as not judged. By default they are "none of these".
    pub fn with_partial_labels(self, has_partial_labels: bool) -> Self {
        Self { has_partial_labels, ..self }
    }

    /// Renames and ignores labels, and ignores columns. These rules go before any that it has already.
    pub fn with_recoding(self, recoding: &Recoding) -> Self {
        Self { recoding: recoding.clone().and(&self.recoding), ..self }
    }

    /// Adds to `notices` whatever the user should be told of how the input is read.
    pub fn with_notices(self, notices: &Notices) -> Self {
        Self { notices: notices.clone(), ..self }
    }

    /// Tells `watcher` before each page how many have been read. If it breaks, the pages end in [`Error::Interrupted`].
    pub fn with_watcher(self, watcher: impl Fn(usize) -> ControlFlow<()> + Send + Sync + 'static) -> Self {
        Self { watcher: Some(Watcher(Arc::new(watcher))), ..self }
    }

    /// Reads the input as this model did its own: a task or a plain table with the same descriptors, and labels with
    /// its [recoding](Model::recoding) and in its spelling. Pages come with the documents and lines that the rules
    /// read, and get a notice if they lack something.
    pub fn for_model(self, model: &Model) -> Self {
        let recoding = self.recoding.and(&model.recoding().of_labels());
        let reading = structure::for_model(self.reading, model);
        let inputs = Self { model: Some(Expected::by(model).into()), recoding, reading, ..self };
        if inputs.binds_documents() { inputs.in_page_order() } else { inputs }
    }

    /// Reads the input for learning that [starts from](crate::Trainer::starting_from) this model: with its recoding, and
    /// a task's objects or a table's columns as the clauses that are kept expect them.
    pub fn starting_from(self, model: &Model) -> Self {
        let start = Some(model.program().clone().into());
        let reading = structure::for_rules(self.reading, model);
        Self { recoding: self.recoding.and(&model.recoding()), start, reading, ..self }
    }

    /// Reads pages with all that can be learned in this description: for the plain one, with their documents, lines,
    /// links and reading order. The files are then read in the natural order of their names, however they were given.
    pub fn for_description(mut self, description: Description) -> Self {
        if description.has_structure() {
            alphanumeric_sort::sort_path_slice(&mut self.paths);
        }
        Self { reading: structure::for_description(self.reading, description), ..self }
    }

    /// The same with `p2.xml` before `p10.xml`, where the shell has named them the other way round.
    pub(crate) fn in_page_order(self) -> Self {
        Self { paths: documents::in_page_order(self.paths), ..self }
    }

    /// How much of the pages' structure is read.
    pub fn reading(&self) -> &Reading {
        &self.reading
    }

    /// Whether each page is to know the pages near it in its document.
    pub(crate) fn binds_documents(&self) -> bool {
        self.reading.has_structure() && self.model.as_ref().is_none_or(|model| model.reads_documents)
    }

    /// How labels are renamed and what is ignored, for a model to [remember](Model::with_recoding).
    pub fn recoding(&self) -> &Recoding {
        &self.recoding
    }

    /// The same with the labels as the files have them, for saving those again.
    pub(crate) fn verbatim(&self) -> Self {
        let model = self.model.as_ref().map(|model| Expected::clone(model).without_spellings().into());
        Self { recoding: Recoding::default(), has_partial_labels: false, is_to_be_saved: true, model, ..self.clone() }
    }

    pub(crate) fn notices(&self) -> &Notices {
        &self.notices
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

    /// The model made ready for their pages. There is a warning for each column that it reads and the first pages lack.
    pub fn labeller(&self, model: &Model) -> Result<Labeller, Error> {
        let labeller = model.labeller()?;
        for column in model.check_pages(self.first_tables())? {
            self.notices.warn(format!("the rules use `{column}`, and the first pages have no such column"));
        }
        Ok(labeller)
    }

    /// Everything in them, to learn from or to test on. If any file cannot be read, the error names all that cannot.
    ///
    /// Pages come as from [`distinct`](Self::distinct).
    pub fn load(&self) -> Result<Data, Error> {
        if !self.are_pages() {
            let (examples, errors) = self.examples();
            return Error::unless(errors, examples.without_twins(&self.notices).into());
        }
        Ok(self.to_data(self.pages()?))
    }

    /// The same, but of the pages without answers only the sample that learning would take, so that memory does not
    /// grow with them.
    pub fn load_sampled(&self) -> Result<Data, Error> {
        // A pipe can be read only once.
        let can_be_read_again = self.paths.iter().all(|path| path.is_file() || path.is_dir());
        match (self.are_pages() && can_be_read_again).then(|| self.sampled_pages()).transpose()?.flatten() {
            Some(pages) => Ok(self.to_data(pages)),
            None => self.load(),
        }
    }

    fn to_data(&self, pages: Vec<Page>) -> Data {
        let pages = self.distinct(pages);
        let of_classes = partial::unfinished_classes(&pages).filter(|_| !self.class_from_folder);
        partial::unfinished_labels(&pages).into_iter().chain(of_classes).for_each(|warning| self.notices.warn(warning));
        Data::Pages(pages)
    }

    pub(crate) fn files(&self) -> impl Iterator<Item = Result<InputFile, Error>> + Send + use<> {
        let (inputs, mut saved) = (self.clone(), SavedLabels::default());
        let of_frame = |frame: &Frame| Ok(InputFile::new(Source::from_frame(frame.clone()), Vec::new(), self));
        let frames: Vec<_> = self.frames.iter().map(of_frame).collect();
        let files = indubi_formats::discover(&self.paths).filter_map(move |source| {
            let source = match source {
                Ok(source) => source,
                Err(error) => return Some(Err(error.into())),
            };
            let is_passed_over = |folder: &PathBuf| source.path().canonicalize().is_ok_and(|it| it.starts_with(folder));
            if source.path().ends_with(Labels::FILE_NAME) || inputs.passed_over.as_ref().is_some_and(is_passed_over) {
                return None;
            }
            let labels = saved.of(source.path(), &inputs).transpose()?;
            Some(labels.map(|labels| InputFile::new(source, labels, &inputs)))
        });
        files.chain(frames)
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
