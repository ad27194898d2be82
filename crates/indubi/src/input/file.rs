//! One input file, and what is laid over its pages: saved labels, a class from its folder, the blocks of its scan.

use crate::parallel::{SHARE, in_order};
use crate::{Error, Inputs, Labels};
use indubi_formats::{Lines, Reading, Source};
use indubi_layout::{Block, Label, Page, bind_documents};
use rayon::iter::Either;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::UNIX_EPOCH;

/// The bytes of a block without its text.
const BLOCK_WEIGHT: u64 = 200;

#[derive(Clone, Debug)]
pub(crate) struct InputFile {
    source: Source,
    reading: Reading,
    size: u64,
    /// From the outermost folder inwards, so that the nearest has the last word.
    labels: Vec<Arc<Labels>>,
    class_from_folder: bool,
    on_scans: bool,
    binds_documents: bool,
}

impl InputFile {
    /// The least weight of a file, which bounds their number in a batch.
    pub const LIGHTEST: u64 = SHARE / 256;

    pub fn new(source: Source, labels: Vec<Arc<Labels>>, inputs: &Inputs) -> Self {
        let size = match source.is_frame() {
            // Its size is unknown, and may be enough for all threads.
            true => SHARE,
            false => source.path().metadata().map_or(0, |file| if file.is_file() { file.len() } else { u64::MAX }),
        };
        let (class_from_folder, on_scans) = (inputs.class_from_folder, inputs.on_scans);
        let mut reading = inputs.reading.clone();
        // Such a file is written anew when it is saved, and must not lose what the rules had no use for.
        if inputs.is_to_be_saved && replace_blocks(&labels, &source) && reading.lines() != Lines::AsBlocks {
            reading = reading.with_structure().with_lines(Lines::Kept);
        }
        let source = source.with_reading(reading.clone());
        Self { source, reading, size, labels, class_from_folder, on_scans, binds_documents: inputs.binds_documents() }
    }

    /// Whether a person has corrected the blocks of any of its pages.
    pub fn has_revised_blocks(&self) -> bool {
        replace_blocks(&self.labels, &self.source)
    }

    pub fn source(&self) -> &Source {
        &self.source
    }

    /// Whether each page is to know the pages near it in its document.
    pub fn binds_documents(&self) -> bool {
        self.binds_documents
    }

    /// Whether its name says that it may be a block table.
    pub fn is_table(&self) -> bool {
        let extension = self.source.path().extension().unwrap_or_default();
        self.source.is_frame() || ["csv", "tsv", "txt"].iter().any(|known| extension.eq_ignore_ascii_case(known))
    }

    /// Whether its name says that it is a PDF, and so a document by itself.
    pub fn is_pdf(&self) -> bool {
        self.source.path().extension().is_some_and(|extension| extension.eq_ignore_ascii_case("pdf"))
    }

    /// Whether the threads should share its pages, and not take a file each. A pipe counts as endless.
    pub fn is_streamed(&self) -> bool {
        self.size == u64::MAX
            || (self.size > SHARE / 4 && self.is_table())
            || (self.size > 8 * SHARE && self.source.is_large_table())
    }

    /// Its share of a batch. A large scan gives few blocks, and several of them must fit in one.
    pub fn weight(&self) -> u64 {
        self.size.clamp(Self::LIGHTEST, SHARE / 4)
    }

    /// The same for a file that may not have been found.
    pub fn weigh(file: &Result<Self, Error>) -> u64 {
        file.as_ref().map_or(Self::LIGHTEST, Self::weight)
    }

    /// The sizes and times of the files that its pages are made from, which change when they do.
    pub fn state(&self) -> Option<String> {
        let state = |path: &Path| {
            let file = path.metadata().ok()?;
            Some(format!("{} {} ", file.len(), file.modified().ok()?.duration_since(UNIX_EPOCH).ok()?.as_nanos()))
        };
        [state(self.source.path())].into_iter().chain(self.labels.iter().map(|it| state(&it.path()))).collect()
    }

    pub fn pages(&self) -> Result<Vec<Page>, Error> {
        self.refuse_facts()?;
        let pages = self.finish(self.source.pages()?)?;
        Ok(if self.binds_documents { bind_documents(pages) } else { pages })
    }

    /// Its pages in order, up to the first fault in the file.
    pub fn stream(self) -> impl Iterator<Item = Result<Page, Error>> + Send {
        let refusal = self.refuse_facts().err();
        let pages = refusal.is_none().then(|| self.source.stream()).into_iter().flatten();
        let (on_scans, may_hold) = (self.on_scans, self.binds_documents && self.size != u64::MAX);
        let may_hold = may_hold && !self.source.is_large_table();
        let finish = move |page: Result<Page, _>| Ok(self.finish(vec![page?])?.remove(0));
        // Only cutting up scans is work enough to hand a page to another thread.
        let finished = if on_scans {
            Either::Left(in_order(pages, page_weight, finish))
        } else {
            Either::Right(pages.map(finish))
        };
        let mut finished = finished.chain(refusal.map(Err)).peekable();
        if !(may_hold && finished.peek().is_some_and(|page| page.as_ref().is_ok_and(|it| it.folio().is_some()))) {
            return Either::Left(finished);
        }
        // A table that can be held may have the pages of its documents in any order.
        let (mut pages, mut faults) = (Vec::new(), Vec::new());
        finished.for_each(|page| page.map_or_else(|fault| faults.push(fault), |page| pages.push(page)));
        Either::Right(bind_documents(pages).into_iter().map(Ok).chain(faults.into_iter().map(Err)))
    }

    fn refuse_facts(&self) -> Result<(), Error> {
        let problem = "it holds examples, and other inputs hold pages; give one kind at a time";
        if self.source.is_facts() { Err(Error::unusable(self.source.path(), problem)) } else { Ok(()) }
    }

    fn finish(&self, pages: Vec<Page>) -> Result<Vec<Page>, Error> {
        // Where classes come from the studio alone, a page that nobody has opened is not thereby a reject.
        let awaits_classes =
            self.labels.iter().any(|it| it.has_classes()) && pages.iter().all(|page| page.class().name().is_none());
        let unjudged = |page: Page| if awaits_classes { page.with_class(Label::Unjudged) } else { page };
        let pages: Vec<Page> = pages.into_iter().map(|page| self.labelled(unjudged(page))).collect();
        if !self.on_scans {
            return Ok(pages);
        }
        let in_place = |(found, given): (Page, &Page)| given.folio().cloned().into_iter().fold(found, Page::with_folio);
        Ok(indubi_formats::on_scans(&pages)?.into_iter().zip(&pages).map(in_place).collect())
    }

    fn labelled(&self, page: Page) -> Page {
        let mut page = self.labels.iter().fold(page, |page, labels| labels.apply_as_read(page, &self.reading));
        if self.class_from_folder && !self.source.is_frame() {
            let home = home(self.source.path());
            let name = home.file_name().unwrap_or_default().to_string_lossy();
            let is_reject = ["none", "reject", "rejects"].iter().any(|known| name.eq_ignore_ascii_case(known));
            page = page.with_class(if is_reject { Label::Empty } else { Label::from(&*name) });
        }
        page
    }
}

fn replace_blocks(labels: &[Arc<Labels>], source: &Source) -> bool {
    labels.iter().any(|labels| labels.replaces_blocks_of(source.path()))
}

/// A page's share of a batch: about the bytes that it takes.
pub(crate) fn page_weight<E>(page: &Result<Page, E>) -> u64 {
    let block = |block: &Block| BLOCK_WEIGHT + block.text().len() as u64;
    BLOCK_WEIGHT + page.iter().flat_map(|page| page.blocks().iter().chain(page.lines())).map(block).sum::<u64>()
}

/// The folder that a file belongs to: its own, or the one above if that is only named after a format.
pub(crate) fn home(file: &Path) -> PathBuf {
    let mut folder = std::path::absolute(file).unwrap_or_else(|_| file.to_owned());
    folder.pop();
    if folder.file_name().is_none() {
        folder = folder.canonicalize().unwrap_or(folder);
    }
    let name = folder.file_name().unwrap_or_default();
    if ["page", "alto", "hocr", "xml"].iter().any(|format| name.eq_ignore_ascii_case(format)) {
        folder.pop();
    }
    folder
}

/// The labels files above the folder that was last asked about.
#[derive(Default)]
pub(super) struct SavedLabels {
    folder: Option<PathBuf>,
    /// Each folder from the root down, with its labels. Those of a damaged file are `None`.
    levels: Vec<(PathBuf, Option<Arc<Labels>>)>,
}

impl SavedLabels {
    /// The labels that may be about `file`. A damaged labels file is an error once; after that, the files under it
    /// give `None`, since they cannot be read as the user left them.
    pub fn of(&mut self, file: &Path, inputs: &Inputs) -> Result<Option<Vec<Arc<Labels>>>, Error> {
        let mut first_error = None;
        if self.folder.as_deref() != file.parent() {
            self.folder = file.parent().map(Path::to_owned);
            let absolute = std::path::absolute(file).map_err(Error::io(file))?;
            // Above a `..`, the folders of a path no longer hold the file.
            let mut above: Vec<&Path> = absolute.ancestors().filter_map(|path| path.parent()).collect();
            above.truncate(absolute.ancestors().take_while(|path| path.file_name().is_some()).count());
            above.reverse();
            let kept = self.levels.iter().zip(&above).take_while(|(level, folder)| level.0 == **folder).count();
            self.levels.truncate(kept);
            for &folder in &above[kept..] {
                let labels = Labels::open(folder).map_err(|error| first_error.get_or_insert(error)).ok();
                labels.iter().for_each(|labels| warn_of_strays(labels, inputs));
                self.levels.push((folder.to_owned(), labels.map(Arc::new)));
            }
        }
        let labels = self.levels.iter().map(|level| &level.1);
        let labels = labels.filter(|labels| labels.as_ref().is_none_or(|labels| !labels.is_empty())).cloned().collect();
        first_error.map_or(Ok(labels), Err)
    }
}

/// Only where all of the folder is read, since a run on one file is not about the others.
fn warn_of_strays(labels: &Labels, inputs: &Inputs) {
    let holds_it = |input: &PathBuf| std::path::absolute(input).is_ok_and(|input| labels.folder().starts_with(input));
    if !labels.is_empty() && inputs.paths.iter().any(holds_it) {
        labels.strays().into_iter().for_each(|warning| inputs.notices.warn(warning));
    }
}
