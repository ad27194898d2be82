//! The folder's pages, and the labels that the user gives them.

use crate::Error;
use crate::least::{Least, lot};
use indubi::layout::{Label, Page};
use indubi::{Inputs, Labels};
use serde::Deserialize;
use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// The most pages without labels that are held and offered.
const MOST_OPEN: usize = 5000;

/// Pages as the studio works on them: whatever nobody has judged yet is [`Label::Unjudged`].
pub(super) struct Collection {
    /// A real path.
    pub folder: PathBuf,
    /// In the order of their lots, so that the first of them are a fair sample.
    pub pages: Vec<Arc<Page>>,
    /// With those that are not held.
    pub found: usize,
    /// For each page, whether the labels file has it.
    is_recorded: Vec<bool>,
}

/// A new label for a block or, without one, a new class. It holds only if the old one is as the browser saw it.
#[derive(Debug, Deserialize)]
pub(super) struct Change {
    pub block: Option<usize>,
    pub from: String,
    pub to: String,
}

impl Collection {
    pub fn read(folder: &Path, mut watch: impl FnMut(Result<(), Error>)) -> Result<Self, Error> {
        let real = folder.canonicalize().map_err(Error::io(folder))?;
        if !real.is_dir() {
            return Err(Error::unusable(folder, "the studio keeps its labels in a folder; give this file's folder"));
        }
        let (mut kept, mut open, mut found) = (Vec::new(), Least::new(MOST_OPEN), 0);
        let (mut saved, mut has_own_classes) = (HashMap::from([(real.clone(), Labels::open(&real)?)]), false);
        let mut add = |page: Page| {
            let file = page.file().unwrap_or(folder);
            if !is_within(file, &real) {
                return Err(Error::unusable(file, "it links to a file outside the folder; copy that in to label it"));
            }
            let is_recorded = match saved.entry(home(&real, &page).to_owned()) {
                Entry::Occupied(known) => known.get().contains(&page),
                Entry::Vacant(new) => {
                    let labels = Labels::open(new.key())?;
                    new.insert(labels).contains(&page)
                }
            };
            found += 1;
            has_own_classes |= !is_recorded && page.class().name().is_some();
            match is_recorded || page.is_labelled() {
                true => kept.push((page, is_recorded)),
                false => open.add(lot(&page), (page.with_labels(|_, _| Label::Unjudged), false)),
            }
            Ok(())
        };
        for page in Inputs::new([&real]).map_pages(&Ok) {
            watch(page.map_err(Error::from).and_then(&mut add));
        }
        kept.extend(open.into_items());
        if kept.is_empty() {
            return Err(Error::unusable(folder, "no page in it could be read, so there is nothing to label"));
        }
        kept.sort_by_cached_key(|(page, _)| lot(page));
        let (pages, is_recorded) = (kept.into_iter())
            .map(|(page, is_recorded)| match is_recorded || has_own_classes {
                true => (Arc::new(page), is_recorded),
                false => (Arc::new(page.with_class(Label::Unjudged)), false),
            })
            .unzip();
        Ok(Self { folder: real, pages, found, is_recorded })
    }

    /// The page's name within the folder.
    pub fn name(&self, at: usize) -> String {
        let page = &self.pages[at];
        let file = page.file().unwrap_or(&self.folder);
        let relative = file.strip_prefix(&self.folder).unwrap_or(file).to_string_lossy();
        match page.name().strip_prefix(&*file.to_string_lossy()) {
            Some(number) => format!("{relative}{number}"),
            None => format!("{relative}#{}", page.name()),
        }
    }

    /// Whether every block is judged.
    pub fn is_done(&self, at: usize) -> bool {
        let blocks = self.pages[at].blocks();
        (self.is_recorded[at] || !blocks.is_empty()) && blocks.iter().all(|block| *block.label() != Label::Unjudged)
    }

    /// Whether the user has begun it and not finished.
    pub fn is_draft(&self, at: usize) -> bool {
        self.is_recorded[at] && !self.is_done(at) && self.pages[at].is_labelled()
    }

    /// Whether it is learned from. A draft is not, so that the suggestions for it stay a fair test.
    pub fn teaches(&self, at: usize) -> bool {
        let page = &self.pages[at];
        !self.is_draft(at) && (page.is_labelled() || *page.class() != Label::Unjudged)
    }

    /// Makes the changes and saves them. Returns how many were left out because someone else came first.
    pub fn change(&mut self, at: usize, changes: &[Change]) -> Result<usize, Error> {
        // Another studio may have the same folder open.
        let mut saved = Labels::open(home(&self.folder, &self.pages[at]))?;
        let page = saved.apply(Page::clone(&self.pages[at]));
        let mut labels: Vec<Label> = page.blocks().iter().map(|block| block.label().clone()).collect();
        let (mut class, mut overtaken) = (page.class().clone(), 0);
        for Change { block, from, to } in changes {
            let to = Label::from(to.as_str());
            match block.map_or(Some(&mut class), |block| labels.get_mut(block)) {
                Some(label) if label.as_str() == from || *label == to => *label = to,
                _ => overtaken += 1,
            }
        }
        let page = page.with_class(class).with_labels(|at, _| labels[at].clone());
        saved.record(&page)?;
        (self.pages[at], self.is_recorded[at]) = (Arc::new(page), true);
        Ok(overtaken)
    }
}

/// Whether `path`, with all links followed, lies under the real path `folder`.
pub(super) fn is_within(path: &Path, folder: &Path) -> bool {
    path.canonicalize().is_ok_and(|real| real.starts_with(folder))
}

/// The folder whose labels file has the last word on a page: a subfolder may have been labelled on its own.
fn home<'a>(folder: &'a Path, page: &'a Page) -> &'a Path {
    let mut between = page.file().into_iter().flat_map(Path::ancestors).skip(1).take_while(|above| *above != folder);
    between.find(|above| above.join(Labels::FILE_NAME).is_file()).unwrap_or(folder)
}
