//! The file in which a person's labels are kept beside a folder's pages.

mod block;
mod record;

use crate::Error;
use crate::text::read_text;
use indubi_formats::{Lines, Reading, write_atomically};
use indubi_layout::{Page, Revision};
use record::Record;
use serde::Deserialize;
use std::collections::BTreeMap;
use std::fs::File;
use std::path::{Component, Path, PathBuf};

/// It has classes and the labels of blocks, and is still written for a file that has nothing else.
const FIRST_FORMAT: u64 = 1;
/// It adds the labels of lines, links, blocks that replace a file's, and pages that are judged to have no labels. An
/// earlier indubi refuses it, and so cannot save it without them.
const FORMAT: u64 = 2;

/// By the path of the page's file under the folder, with `#` and the page's number or name if it has several.
type Records = BTreeMap<String, Record>;

/// Labels, classes, links and corrected blocks that are kept beside a folder's pages, so that the pages' own files stay untouched.
///
/// [`Inputs`](crate::Inputs) gives every page in or under the folder the labels recorded for it, in place of its own.
///
/// ```
/// use indubi::{Inputs, Labels};
///
/// let folder = tempfile::tempdir()?;
/// std::fs::write(folder.path().join("blocks.csv"), "page,x0,y0,x1,y1\np1,400,90,520,110\n")?;
/// let page = Inputs::new([folder.path()]).pages()?.remove(0).with_labels(|_, _| "date".into());
/// Labels::open(folder.path())?.record(&page)?;
/// assert_eq!(Inputs::new([folder.path()]).pages()?, [page]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Labels {
    folder: PathBuf,
    records: Records,
}

impl Labels {
    /// The name of the file in the folder.
    pub const FILE_NAME: &str = "indubi-labels.json";

    /// The labels of a folder; none, if it has no such file yet.
    pub fn open(folder: impl AsRef<Path>) -> Result<Self, Error> {
        let folder = std::path::absolute(&folder).map_err(Error::io(folder.as_ref()))?;
        let path = folder.join(Self::FILE_NAME);
        let records = if path.exists() { read(&path)? } else { Records::new() };
        Ok(Self { folder, records })
    }

    /// How many pages are recorded.
    pub fn len(&self) -> usize {
        self.records.len()
    }

    /// Whether no page is recorded.
    pub fn is_empty(&self) -> bool {
        self.records.is_empty()
    }

    /// Whether this page is recorded.
    pub fn contains(&self, page: &Page) -> bool {
        self.record_of(page).is_some()
    }

    /// The pages that are recorded: the path of each one's file under the folder, with `#` and the page's number or
    /// name if the file has several.
    pub fn pages(&self) -> impl Iterator<Item = &str> {
        self.records.keys().map(String::as_str)
    }

    /// Records the page's class and the labels of its blocks as they are now, and saves the file.
    ///
    /// What another process has recorded meanwhile is kept, and is seen from now on.
    pub fn record(&mut self, page: &Page) -> Result<(), Error> {
        let key = self.own_key(page)?;
        self.update(|records| {
            let record = records.remove(&key).map_or_else(|| Record::whole(page), |old| old.relabelled(page));
            records.insert(key, record);
        })
    }

    /// Replaces the records of these pages by all their [revisions](Revision), in one save. A page without
    /// [`Revision::Labels`] is forgotten. They should have been read with their lines and links.
    pub fn revise<'a>(&mut self, pages: impl IntoIterator<Item = &'a Page>) -> Result<(), Error> {
        let keyed = pages.into_iter().map(|page| Ok((self.own_key(page)?, page)));
        let keyed = keyed.collect::<Result<Vec<_>, Error>>()?;
        self.update(|records| {
            for (key, page) in keyed {
                match page.has_revision(Revision::Labels) {
                    true => records.insert(key, Record::whole(page)),
                    false => records.remove(&key),
                };
            }
        })
    }

    /// Removes the page's record, so that it has its own labels again, and saves the file.
    pub fn forget(&mut self, page: &Page) -> Result<(), Error> {
        let key = self.own_key(page)?;
        self.update(|records| drop(records.remove(&key)))
    }

    /// Gives the record of one of the [`pages`](Self::pages) to this page, as when its file was moved, and saves the
    /// file. A page that has a record keeps it.
    pub fn transfer(&mut self, from: &str, to: &Page) -> Result<(), Error> {
        let key = self.own_key(to)?;
        self.update(|records| {
            if !records.contains_key(&key)
                && let Some(record) = records.remove(from)
            {
                records.insert(key, record);
            }
        })
    }

    /// The page with all that is recorded of it. If its file's blocks have changed since, labels and links go to them
    /// by overlap.
    pub fn apply(&self, page: Page) -> Page {
        self.apply_as_read(page, &Reading::structured().with_lines(Lines::Kept))
    }

    /// The same with only those lines and links that this way of reading gives.
    pub(crate) fn apply_as_read(&self, page: Page, reading: &Reading) -> Page {
        match self.record_of(&page) {
            Some(record) => record.apply(page, reading),
            None => page,
        }
    }

    pub(crate) fn folder(&self) -> &Path {
        &self.folder
    }

    pub(crate) fn path(&self) -> PathBuf {
        self.folder.join(Self::FILE_NAME)
    }

    pub(crate) fn has_classes(&self) -> bool {
        self.records.values().any(|record| !matches!(&*record.class, "" | "?"))
    }

    /// Whether any page of this file has other blocks than the file does.
    pub(crate) fn replaces_blocks_of(&self, file: &Path) -> bool {
        let Some(relative) = self.relative(file) else { return false };
        let mut of_file =
            self.records.range(relative.clone()..).map_while(|(key, it)| Some((key.strip_prefix(&relative)?, it)));
        of_file.any(|(rest, record)| record.replaces_blocks && (rest.is_empty() || rest.starts_with('#')))
    }

    /// A warning if the files of some recorded pages are gone.
    pub(crate) fn strays(&self) -> Option<String> {
        // A file's name may have a `#` too.
        let has_file = |key: &str| {
            let mut files = key.match_indices('#').map(|(at, _)| &key[..at]).chain([key]);
            files.any(|file| self.folder.join(file).is_file())
        };
        let mut strays = self.pages().filter(|key| !has_file(key));
        let first = strays.next()?;
        let more = match strays.count() {
            0 => String::new(),
            count => format!(" and {count} more"),
        };
        Some(format!(
            "{}: it has labels for `{first}`{more}, but no such file is there, so they are not used; move the file back, \
             or let `indubi studio` find it",
            self.path().display()
        ))
    }

    fn record_of(&self, page: &Page) -> Option<&Record> {
        self.records.get(&self.key(page)?)
    }

    fn own_key(&self, page: &Page) -> Result<String, Error> {
        let outside = || format!("page `{}` is not from this folder; record it in its own", page.name());
        self.key(page).ok_or_else(|| Error::unusable(&self.folder, outside()))
    }

    /// Changes the records as the file has them now, and saves it.
    fn update(&mut self, change: impl FnOnce(&mut Records)) -> Result<(), Error> {
        // The file itself is replaced on saving, so it cannot carry the lock.
        let lock_path = self.folder.join(".indubi-labels.lock");
        let lock = File::options().create(true).append(true).open(&lock_path).map_err(Error::io(&lock_path))?;
        lock.lock().map_err(Error::io(&lock_path))?;
        let mut records = Self::open(&self.folder)?.records;
        change(&mut records);
        let format = if records.values().all(Record::has_only_labels) { FIRST_FORMAT } else { FORMAT };
        write_atomically(self.path(), |out| {
            // A page a line, so that the file diffs well.
            write!(out, "{{\"format\": {format}, \"pages\": {{")?;
            for (at, (key, page)) in records.iter().enumerate() {
                let (key, page) = (serde_json::to_string(key)?, serde_json::to_string(page)?);
                write!(out, "{}\n{key}: {page}", if at == 0 { "" } else { "," })?;
            }
            writeln!(out, "\n}}}}")
        })?;
        self.records = records;
        Ok(())
    }

    fn key(&self, page: &Page) -> Option<String> {
        let file = page.file()?;
        let relative = self.relative(file)?;
        Some(match page.name().strip_prefix(&*file.to_string_lossy()) {
            Some(number) if number.is_empty() || number.starts_with('#') => relative + number,
            _ => format!("{relative}#{}", page.name()),
        })
    }

    /// A file's path under the folder, with `/` on any system.
    fn relative(&self, file: &Path) -> Option<String> {
        let absolute = std::path::absolute(file).ok()?;
        let parts = absolute.strip_prefix(&self.folder).ok()?.components().map(|part| match part {
            Component::Normal(name) => Some(name.to_string_lossy()),
            _ => None,
        });
        Some(parts.collect::<Option<Vec<_>>>()?.join("/"))
    }
}

fn read(path: &Path) -> Result<Records, Error> {
    #[derive(Deserialize)]
    struct Saved {
        pages: Records,
    }
    #[derive(Deserialize)]
    struct Version {
        format: u64,
    }
    let text = read_text(path)?;
    let damaged = |cause: &dyn std::fmt::Display| {
        Error::unusable(path, format!("the saved labels are damaged: {cause}; mend the file, or move it away"))
    };
    let Version { format } = serde_json::from_str(&text).map_err(|cause| damaged(&cause))?;
    if !(FIRST_FORMAT..=FORMAT).contains(&format) {
        let problem = format!(
            "the file is in format {format}, and this version of indubi reads up to format {FORMAT}; \
             install a newer version to open it"
        );
        return Err(Error::unusable(path, problem));
    }
    let Saved { pages } = serde_json::from_str(&text).map_err(|cause| damaged(&cause))?;
    for (key, record) in &pages {
        record.check().map_err(|cause| damaged(&format!("on page `{key}`, {cause}")))?;
    }
    Ok(pages)
}
