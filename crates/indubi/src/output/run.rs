//! Takes each input file from being read to being saved, on all threads and in order.

use super::Event;
use super::guard::Guard;
use crate::input::{InputFile, Intake, MayBePage, bound};
use crate::parallel::in_order;
use crate::{Error, Inputs};
use indubi_layout::Page;
use std::path::PathBuf;

pub(super) type Report<'a, R> = &'a mut dyn FnMut(Event<R>);

/// An input file after it was looked at.
enum Found {
    Failed(Error),
    /// An earlier run has saved it. These of its files were edited since.
    Done {
        input: PathBuf,
        edited: Vec<PathBuf>,
        /// Those that it has, if the pages around it need them.
        pages: Vec<Page>,
    },
    Read {
        file: InputFile,
        pages: Vec<Page>,
    },
    /// The threads are to share its pages.
    Large(InputFile),
}

pub(super) struct Run<'a> {
    pub guard: &'a Guard<'a>,
    pub inputs: &'a Inputs,
    pub resumes: bool,
}

impl Run<'_> {
    /// Has the threads `save` the small files, and `save_large` each of the others in its turn.
    pub fn each_file<R: Send>(
        &self,
        save: &(impl Fn(&InputFile, Vec<Page>, Report<R>) -> Result<(), Error> + Sync),
        save_large: impl Fn(&InputFile, &mut Intake, Report<R>) -> Result<(), Error>,
        report: Report<R>,
    ) -> Result<(), Error> {
        let mut files = in_order(self.inputs.files(), InputFile::weigh, |file| self.look_at(file));
        let (mut intake, mut is_empty) = (Intake::new(self.inputs), true);
        loop {
            let mut large = None;
            let small = files.by_ref().map_while(|found| match found {
                Found::Large(file) => {
                    large = Some(file);
                    None
                }
                Found::Read { file, pages } => Some(Found::Read { file, pages: intake.admit_all(pages) }),
                Found::Done { input, edited, pages } => {
                    Some(Found::Done { input, edited, pages: intake.admit_all(pages) })
                }
                Found::Failed(error) => {
                    intake.miss();
                    Some(Found::Failed(error))
                }
            });
            let small = bound(small, self.inputs.binds_documents());
            for event in in_order(small, Found::weight, |found| found.events(save)).flatten() {
                is_empty = false;
                report(event);
            }
            let Some(file) = large else { break };
            is_empty = false;
            if let Err(error) = save_large(&file, &mut intake, report) {
                report(Event::Failed(error));
            }
        }
        intake.finish();
        if is_empty { Err(self.inputs.nothing_found()) } else { Ok(()) }
    }

    fn look_at(&self, file: Result<InputFile, Error>) -> Found {
        let file = match file {
            Ok(file) => file,
            Err(error) => return Found::Failed(error),
        };
        match self.resumes.then(|| self.guard.done(&file)).flatten() {
            Some(edited) => {
                let is_needed = self.inputs.binds_documents() && !file.is_streamed() && !file.is_pdf();
                let pages = is_needed.then(|| file.pages().ok()).flatten().unwrap_or_default();
                Found::Done { input: file.source().path().to_owned(), edited, pages }
            }
            None if file.is_streamed() => Found::Large(file),
            None => file.pages().map_or_else(Found::Failed, |pages| Found::Read { file, pages }),
        }
    }
}

impl MayBePage for Found {
    fn page(&self) -> Option<&Page> {
        match self {
            Self::Read { pages, .. } | Self::Done { pages, .. } if pages.len() == 1 => pages.first(),
            _ => None,
        }
    }

    fn map_page(self, change: impl FnOnce(Page) -> Page) -> Self {
        match self {
            Self::Read { file, mut pages } => Self::Read { file, pages: pages.pop().map(change).into_iter().collect() },
            other => other,
        }
    }
}

impl Found {
    fn weight(&self) -> u64 {
        match self {
            Self::Read { file, .. } => file.weight(),
            _ => InputFile::LIGHTEST,
        }
    }

    fn events<R>(self, save: impl Fn(&InputFile, Vec<Page>, Report<R>) -> Result<(), Error>) -> Vec<Event<R>> {
        let mut events = Vec::new();
        match self {
            Self::Failed(error) => events.push(Event::Failed(error)),
            Self::Done { input, edited, .. } => {
                let notice = |file: &PathBuf| format!("{}: it was edited since, and stays as it is", file.display());
                events.extend(edited.iter().map(notice).map(Event::Notice));
                events.push(Event::Resumed(input));
            }
            Self::Read { file, pages } if !pages.is_empty() => {
                let saved = save(&file, pages, &mut |event| events.push(event));
                events.extend(saved.err().map(Event::Failed));
            }
            Self::Read { .. } | Self::Large(_) => {}
        }
        events
    }
}
