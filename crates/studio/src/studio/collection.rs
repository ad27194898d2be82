//! The folder's pages, and the saving of what the user makes of them.

use super::task::{Task, opened};
use crate::Error;
use crate::least::{Least, lot};
use indubi::formats::{Reading, Source};
use indubi::layout::{Digest, Folio, Label, Page, Revision};
use indubi::{Inputs, Labels, Notices};
use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// The most pages without answers that are held from the start. The others are read when they are asked for.
const MOST_OPEN: usize = 5000;

/// Pages as the studio works on them: whatever nobody has judged yet is [`Label::Unjudged`].
pub(super) struct Collection {
    /// A real path.
    pub folder: PathBuf,
    /// Those that are held, in the order in which they were read.
    pub pages: Vec<Arc<Page>>,
    /// Of each, within the folder.
    pub names: Vec<String>,
    /// The others.
    pub shelved: Vec<Shelved>,
    /// Whether the pages' own files have classes, beside which a page without one is a reject.
    pub has_own_classes: bool,
    reading: Reading,
    by_name: HashMap<String, usize>,
}

/// A page that is not held.
pub(super) struct Shelved {
    pub name: String,
    file: PathBuf,
}

/// A new state for the page at a position.
#[derive(Clone)]
pub(super) struct Placed {
    pub at: usize,
    pub page: Arc<Page>,
}

impl Collection {
    /// `folder` is a real path.
    pub fn read(
        folder: PathBuf,
        reading: Reading,
        notices: &Notices,
        mut watch: impl FnMut(Result<(), Error>),
    ) -> Result<Self, Error> {
        let (mut held, mut sample, mut unanswered) = (Vec::new(), Least::new(MOST_OPEN), Vec::new());
        let mut has_own_classes = false;
        let mut add = |at: usize, page: Page| {
            let file = page.file().unwrap_or(&folder);
            if !is_within(file, &folder) {
                return Err(Error::unusable(file, "it links to a file outside the folder; copy that in to label it"));
            }
            let (is_recorded, has_class) = (page.has_revision(Revision::Labels), page.class().name().is_some());
            has_own_classes |= has_class && !is_recorded;
            if is_recorded || has_class || page.is_annotated() {
                held.push((at, page));
            } else {
                unanswered.push(Shelved { name: name_of(&page, &folder), file: file.to_owned() });
                sample.add(lot(&page), (at, page));
            }
            Ok(())
        };
        let inputs = Inputs::new([&folder]).with_reading(reading.clone()).with_notices(notices);
        for (at, page) in inputs.map_pages(&Ok).enumerate() {
            watch(page.map_err(Error::from).and_then(|page| add(at, page)));
        }
        held.extend(sample.into_items());
        if held.is_empty() {
            return Err(Error::unusable(&folder, "no page in it could be read, so there is nothing to label"));
        }
        held.sort_unstable_by_key(|(at, _)| *at);

        let (pages, names, by_name) = Default::default();
        let mut collection = Self { folder, pages, names, shelved: Vec::new(), has_own_classes, reading, by_name };
        held.into_iter().for_each(|(_, page)| _ = collection.hold(page));
        unanswered.retain(|page| !collection.by_name.contains_key(&page.name));
        collection.shelved = unanswered;
        Ok(collection)
    }

    /// How many pages it has, held or not.
    pub fn len(&self) -> usize {
        self.pages.len() + self.shelved.len()
    }

    pub fn reading(&self) -> &Reading {
        &self.reading
    }

    /// The position of a page that is held.
    pub fn position(&self, name: &str) -> Option<usize> {
        self.by_name.get(name).copied()
    }

    /// The position of any page, which is held from now on.
    pub fn fetch(&mut self, name: &str) -> Result<usize, Error> {
        if let Some(at) = self.position(name) {
            return Ok(at);
        }
        let unknown = || Error::unusable(&self.folder, format!("the studio has no page `{name}`; go to another"));
        let shelf = self.shelved.iter().position(|page| page.name == name).ok_or_else(unknown)?;
        let page = self.read_again(&self.shelved[shelf].file, name)?;
        self.shelved.remove(shelf);
        Ok(self.hold(self.bound(page)))
    }

    /// The page as its own file has it.
    pub fn original(&self, at: usize) -> Result<Page, Error> {
        self.read_again(self.pages[at].file().unwrap_or(&self.folder), &self.names[at])
    }

    /// These pages as they are saved now. Another studio may have the same folder open.
    pub fn current(&self, positions: impl IntoIterator<Item = usize>) -> Result<Vec<Placed>, Error> {
        let held = positions.into_iter().map(|at| Placed { at, page: self.pages[at].clone() });
        let mut current = Vec::new();
        for (home, pages) in self.by_home(held) {
            let saved = Labels::open(home)?;
            for Placed { at, page } in pages {
                current.push(Placed { at, page: opened(saved.apply(Arc::unwrap_or_clone(page))).into() });
            }
        }
        Ok(current)
    }

    /// Saves new states of some pages, and holds them in place of the old.
    pub fn save(&mut self, pages: impl IntoIterator<Item = Placed>) -> Result<(), Error> {
        for (home, pages) in self.by_home(pages) {
            Labels::open(home)?.revise(pages.iter().map(|it| &*it.page))?;
            for Placed { at, page } in pages {
                let is_adrift = page.folio().is_some() && !page.knows_its_document();
                self.pages[at] = if is_adrift { self.bound(Arc::unwrap_or_clone(page)).into() } else { page };
            }
        }
        Ok(())
    }

    /// The names in the folder's labels file that are of no page.
    pub fn strays(&self) -> Result<Vec<String>, Error> {
        let saved = Labels::open(&self.folder)?;
        Ok(saved.pages().filter(|name| self.position(name).is_none()).map(str::to_owned).collect())
    }

    /// All names that are not in the labels file.
    pub fn unrecorded(&self) -> impl Iterator<Item = &str> {
        let held = self.names.iter().zip(&self.pages).filter(|(_, page)| !page.has_revision(Revision::Labels));
        held.map(|(name, _)| name).chain(self.shelved.iter().map(|page| &page.name)).map(String::as_str)
    }

    /// Gives the labels that were saved under another name to the page at this position.
    pub fn adopt(&mut self, stray: &str, at: usize) -> Result<(), Error> {
        let mut saved = Labels::open(&self.folder)?;
        saved.transfer(stray, &self.pages[at])?;
        self.pages[at] = self.bound(opened(saved.apply(Page::clone(&self.pages[at])))).into();
        Ok(())
    }

    /// How often each name is given.
    pub fn counts(&self, task: Task) -> BTreeMap<&str, usize> {
        let mut counts = BTreeMap::new();
        for name in self.pages.iter().flat_map(|page| task.labels(page)).filter_map(Label::name) {
            *counts.entry(name).or_default() += 1;
        }
        counts
    }

    fn hold(&mut self, page: Page) -> usize {
        let (at, name) = (self.pages.len(), name_of(&page, &self.folder));
        self.pages.push(as_held(page, self.has_own_classes).into());
        self.by_name.insert(name.clone(), at);
        self.names.push(name);
        at
    }

    fn read_again(&self, file: &Path, name: &str) -> Result<Page, Error> {
        for page in Source::new(file).with_reading(self.reading.clone()).stream() {
            let page = page.map_err(indubi::Error::from)?;
            if name_of(&page, &self.folder) == name {
                return Ok(page);
            }
        }
        Err(Error::unusable(file, format!("it no longer has the page `{name}`; start the studio again")))
    }

    /// The page among the held ones that are near it in its document.
    fn bound(&self, page: Page) -> Page {
        let (Some(own), Some(folio)) = (Digest::of(&page), page.folio().cloned()) else { return page };
        let mut numbers = HashSet::from([folio.number()]);
        let mut is_near = |other: &Folio| {
            let is_in_reach = other.number().abs_diff(folio.number()) as usize <= Digest::REACH;
            other.document() == folio.document() && is_in_reach && numbers.insert(other.number())
        };
        let near = self.pages.iter().filter(|other| other.folio().is_some_and(&mut is_near));
        let near: Vec<Digest> = near.filter_map(|other| Digest::of(other)).collect();
        page.among(&own, &near)
    }

    fn by_home(&self, pages: impl IntoIterator<Item = Placed>) -> BTreeMap<PathBuf, Vec<Placed>> {
        let mut homes: BTreeMap<PathBuf, Vec<Placed>> = BTreeMap::new();
        for placed in pages {
            homes.entry(home(&self.folder, &placed.page).to_owned()).or_default().push(placed);
        }
        homes
    }
}

/// A page as it was read, with [`Label::Unjudged`] for whatever nobody has judged.
pub(super) fn as_held(page: Page, has_own_classes: bool) -> Page {
    let has_class = has_own_classes || page.has_revision(Revision::Labels);
    opened(if has_class { page } else { page.with_class(Label::Unjudged) })
}

/// Whether `path`, with all links followed, lies under the real path `folder`.
pub(super) fn is_within(path: &Path, folder: &Path) -> bool {
    path.canonicalize().is_ok_and(|real| real.starts_with(folder))
}

/// As the labels file has it.
fn name_of(page: &Page, folder: &Path) -> String {
    let file = page.file().unwrap_or(folder);
    let parts = file.strip_prefix(folder).unwrap_or(file).iter().map(|part| part.to_string_lossy());
    let relative = parts.collect::<Vec<_>>().join("/");
    match page.name().strip_prefix(&*file.to_string_lossy()) {
        Some(number) => format!("{relative}{number}"),
        None => format!("{relative}#{}", page.name()),
    }
}

/// The folder whose labels file has the last word on a page: a subfolder may have been labelled on its own.
fn home<'a>(folder: &'a Path, page: &'a Page) -> &'a Path {
    let mut between = page.file().into_iter().flat_map(Path::ancestors).skip(1).take_while(|above| *above != folder);
    between.find(|above| above.join(Labels::FILE_NAME).is_file()).unwrap_or(folder)
}
