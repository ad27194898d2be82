//! Inputs that hold pages.

use super::spelling::NameSpellings;
use super::twins::without_twins;
use super::watcher::watched;
use super::{InputFile, Inputs, Intake, bound, page_weight};
use crate::Error;
use crate::parallel::in_order;
use crate::sample::Sample;
use indubi_layout::{Label, Page};

/// How many spellings a notice lists.
const LISTED: usize = 10;

type Pages = Box<dyn Iterator<Item = Result<Page, Error>> + Send>;

/// A page with its place in the input.
struct Placed {
    place: usize,
    page: Page,
}

impl std::borrow::Borrow<Page> for Placed {
    fn borrow(&self) -> &Page {
        &self.page
    }
}

impl Inputs {
    /// All their pages, in order. If any file cannot be read, the error names all that cannot.
    pub fn pages(&self) -> Result<Vec<Page>, Error> {
        let (mut pages, mut errors) = (Vec::new(), Vec::new());
        for page in self.admitted(|_| false) {
            page.map_or_else(|error| errors.push(error), |page| pages.push(page));
        }
        tracing::debug!(pages = pages.len(), errors = errors.len(), "read the input");
        Error::unless(errors, pages)
    }

    /// The pages with answers, and a sample of the others. `None` if some that were passed over are rejects after all.
    pub(super) fn sampled_pages(&self) -> Result<Option<Vec<Page>>, Error> {
        let (mut pages, mut errors, mut sample) = (Vec::new(), Vec::new(), Sample::new());
        let (mut unanswered, mut without_class) = (0, 0);
        for (place, page) in self.admitted(InputFile::is_streamed).enumerate() {
            match page {
                Ok(page) if page.is_annotated() || page.class().name().is_some() => pages.push(Placed { place, page }),
                Ok(page) => {
                    unanswered += 1;
                    without_class += usize::from(*page.class() == Label::Empty);
                    sample.offer(Placed { place, page });
                }
                Err(error) => errors.push(error),
            }
        }
        let (sample, has_classes) = (sample.into_pages(), pages.iter().any(|it| it.page.class().name().is_some()));
        if sample.len() < unanswered && has_classes && without_class > 0 {
            return Ok(None);
        } else if sample.len() < unanswered {
            self.notices.note(format!("Of {unanswered} pages without labels, a sample of {} is kept.", sample.len()));
        }
        pages.extend(sample);
        pages.sort_unstable_by_key(|it| it.place);
        Error::unless(errors, Some(pages.into_iter().map(|it| it.page).collect()))
    }

    /// What `work` makes of each page, in order. It runs on all threads, holds only a few pages at a time, and goes on
    /// past a file that cannot be read.
    pub fn map_pages<'a, R: Send + 'a>(
        &'a self,
        work: &'a (impl Fn(Page) -> Result<R, Error> + Sync),
    ) -> impl Iterator<Item = Result<R, Error>> + 'a {
        in_order(self.admitted(InputFile::is_streamed), page_weight, move |page| work(page?))
    }

    /// Some of their pages with one spelling for each label, and with each page once, in whatever formats it is there.
    pub fn distinct(&self, mut pages: Vec<Page>) -> Vec<Page> {
        let spellings = NameSpellings::of_pages(&pages);
        let others = spellings.others(&pages);
        if !others.is_empty() {
            let more = if others.len() > LISTED { ", and more" } else { "" };
            let listed = others[..others.len().min(LISTED)].join(", ");
            self.notices
                .warn(format!("the files spell some labels in several ways, which count as one: {listed}{more}"));
            pages = pages.into_iter().map(|page| spellings.respell(page)).collect();
        }
        without_twins(pages, &self.notices)
    }

    /// The first pages of the block tables among the first files, and the first that were given: enough to see their
    /// columns.
    pub fn first_tables(&self) -> impl Iterator<Item = Page> + use<> {
        // A pipe can be read only once.
        let can_be_read_again = |file: &InputFile| file.source().is_frame() || file.source().path().is_file();
        let tables = self.files().take(1000).flatten().filter(move |file| file.is_table() && can_be_read_again(file));
        let pages = tables.flat_map(|file| file.source().stream().take(1000).flatten());
        pages.chain(self.given_pages().take(1000)).take(10_000)
    }

    fn given_pages(&self) -> impl Iterator<Item = Page> + Send + use<> {
        self.given.clone().into_iter().flat_map(|pages| (0..pages.len()).map(move |at| pages[at].clone()))
    }

    /// Each page as it has passed the intake. Small files are read on all threads, and the others as their turn comes.
    fn admitted(&self, is_streamed: fn(&InputFile) -> bool) -> impl Iterator<Item = Result<Page, Error>> + Send {
        let read = move |file: Result<InputFile, Error>| -> Pages {
            match file {
                Ok(file) if is_streamed(&file) => Box::new(std::iter::once(file).flat_map(InputFile::stream)),
                file => match file.and_then(|file| file.pages()) {
                    Ok(pages) => Box::new(pages.into_iter().map(Ok)),
                    Err(error) => Box::new(std::iter::once(Err(error))),
                },
            }
        };
        let mut pages = in_order(self.files(), InputFile::weigh, read).flatten().fuse();
        // A part of a large frame may well be empty, whereas a folder without pages is a mistake.
        let needs_pages = !self.paths.is_empty() || self.frames.is_empty() && self.given.is_empty();
        let (mut intake, mut is_first, mut given) =
            (Some(Intake::new(self)), needs_pages, self.given_pages().peekable());
        let admitted = std::iter::from_fn(move || match (pages.next(), std::mem::take(&mut is_first)) {
            (Some(page), _) => {
                intake.as_mut().map(|intake| page.inspect_err(|_| intake.miss()).map(|page| intake.admit(page)))
            }
            (None, _) if given.peek().is_some() => Some(Ok(intake.as_mut()?.admit_given(given.next()?))),
            (None, true) => intake.take().map(|_| Err(self.nothing_found())),
            (None, false) => {
                intake.take()?.finish();
                None
            }
        });
        bound(watched(admitted, self.watcher.as_ref()), self.binds_documents())
    }
}
