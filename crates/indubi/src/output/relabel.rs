//! Saves one input file again, with new labels on its pages.

use super::changes::Given;
use super::guard::Guard;
use super::run::Report;
use super::{Changes, Event};
use crate::input::{InputFile, Intake, bound, page_weight};
use crate::parallel::in_order;
use crate::{Error, Notices};
use indubi_layout::Page;
use rayon::prelude::*;

pub(super) struct Relabeller<'a, W> {
    pub guard: &'a Guard<'a>,
    pub notices: &'a Notices,
    pub keeps_labels: bool,
    /// The caller's, which labels a page.
    pub work: W,
}

/// A page as it is to be saved.
struct Labelled<R> {
    page: Page,
    changes: Changes,
    /// What else the caller's work made of it.
    result: R,
}

impl<R: Send, W: Fn(Page) -> Result<(Page, R), Error> + Sync> Relabeller<'_, W> {
    /// Saves a file whose pages have all been read.
    pub fn save(&self, file: &InputFile, pages: Vec<Page>, report: Report<R>) -> Result<(), Error> {
        // In two steps, so that the error is the first page's at any number of threads.
        let labelled: Vec<_> = pages.into_par_iter().map(|page| self.label(page)).collect();
        let labelled = labelled.into_iter().collect::<Result<Vec<_>, _>>()?;
        let mut changes = Changes::default();
        let pages: Vec<Page> = labelled.into_iter().map(|it| it.report(&mut changes, report)).collect();

        let written = file.source().relabel(&pages)?;
        written.notices().iter().cloned().map(Event::Notice).for_each(&mut *report);
        written.caveats().iter().for_each(|it| self.notices.note_of_page(&file.source().path().to_string_lossy(), it));
        if let Some(target) = written.converted_to() {
            pages.iter().for_each(|page| self.notices.add_losses(page, target));
        }

        let origin = self.guard.origin(file, written.files().len())?;
        let mut has_saved = false;
        // One file that must be left alone does not hold up the others of its input.
        for (relative, bytes) in written.files() {
            let saved = self.guard.save(relative, bytes, origin);
            has_saved |= saved.is_ok();
            report(saved.map_or_else(Event::Failed, Event::Saved));
        }
        if has_saved {
            report(Event::Changed(changes));
        }
        Ok(())
    }

    /// Reads and saves a file that was too large to read ahead.
    pub fn save_large(&self, file: &InputFile, intake: &mut Intake, report: Report<R>) -> Result<(), Error> {
        let source = file.source();
        if !source.path().is_file() {
            Err(Error::unusable(source.path(), "a pipe cannot be read twice, as saving needs; give a file"))
        } else if source.is_large_table() && !file.has_revised_blocks() {
            self.save_streamed(file, intake, report)
        } else {
            self.save(file, intake.admit_all(file.pages()?), report)
        }
    }

    /// Saves a block table while its pages are still being read.
    fn save_streamed(&self, file: &InputFile, intake: &mut Intake, report: Report<R>) -> Result<(), Error> {
        let admitted = file.clone().stream().map(|page| page.map(|page| intake.admit(page)));
        let labelled = in_order(bound(admitted, file.binds_documents()), page_weight, |page| self.label(page?));
        let (mut changes, mut fault) = (Changes::default(), None);
        let pages = labelled.map_while(|labelled| match labelled {
            Ok(labelled) => Some(labelled.report(&mut changes, report)),
            Err(error) => {
                fault = Some(error);
                None
            }
        });
        let (source, origin) = (file.source(), self.guard.origin(file, 1)?);
        let saved = self.guard.save_stream(source.relative(), origin, |out| Ok(source.relabel_table(pages, out)?));
        // Saving fails too when the pages end early, but only the fault says why.
        if let Some(fault) = fault {
            return Err(fault);
        }
        report(Event::Saved(saved?));
        report(Event::Changed(changes));
        Ok(())
    }

    fn label(&self, page: Page) -> Result<Labelled<R>, Error> {
        let given = Given::of(&page);
        let (page, result) = (self.work)(page)?;
        let page = if self.keeps_labels { given.restore(page) } else { page };
        Ok(Labelled { changes: given.changes_to(&page), page, result })
    }
}

impl<R> Labelled<R> {
    fn report(self, changes: &mut Changes, report: Report<R>) -> Page {
        *changes += self.changes;
        report(Event::Page(self.result));
        self.page
    }
}
