//! Documents in a stream of pages: which files make one, and what each page learns of those near it.

use indubi_layout::{Digest, Folio, Page};
use std::collections::{HashSet, VecDeque};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use xxhash_rust::xxh64::xxh64;

/// Numbers the files of one page each, folder by folder.
#[derive(Default)]
pub(super) struct Numbering {
    /// The folder of the last such file, after those above it that have had any.
    open: Vec<Volume>,
}

struct Volume {
    folder: PathBuf,
    name: Arc<str>,
    pages: u32,
}

impl Numbering {
    /// The page as the next of its folder, if it is all of a file and of no document yet.
    pub fn place(&mut self, page: Page) -> Page {
        let file = page.file().filter(|file| page.folio().is_none() && file.to_string_lossy() == page.name());
        let Some(folder) = file.and_then(Path::parent) else { return page };
        self.open.retain(|volume| folder.starts_with(&volume.folder));
        if self.open.last().is_none_or(|volume| volume.folder != folder) {
            let name = if folder.as_os_str().is_empty() { ".".into() } else { folder.to_string_lossy().into() };
            self.open.push(Volume { folder: folder.to_owned(), name, pages: 0 });
        }
        self.skip();
        self.open.last().into_iter().fold(page, |page, it| page.with_folio(Folio::assumed(it.name.clone(), it.pages)))
    }

    /// Counts a file that could not be read, so that left pages stay on the left.
    pub fn skip(&mut self) {
        self.open.last_mut().into_iter().for_each(|volume| volume.pages = volume.pages.saturating_add(1));
    }
}

/// Puts `p2.xml` before `p10.xml` among the files of one folder, if they come as the shell sorts them. Any other order
/// is the user's.
pub(super) fn in_page_order(mut paths: Vec<PathBuf>) -> Vec<PathBuf> {
    for files in paths.chunk_by_mut(|a, b| a.parent() == b.parent()).filter(|files| files.is_sorted()) {
        alphanumeric_sort::sort_path_slice(files);
    }
    paths
}

/// Notices when the pages of a document do not come together and in order.
#[derive(Default)]
pub(super) struct Sequence {
    /// The document and the number of the last page.
    last: Option<Folio>,
    /// The hashes of the names of all documents so far.
    begun: HashSet<u64>,
}

impl Sequence {
    /// Whether this page is the next of its document, or the first of a new one.
    pub fn goes_on_with(&mut self, folio: &Folio) -> bool {
        match self.last.replace(folio.clone()).filter(|last| last.document() == folio.document()) {
            Some(last) => last.number() <= folio.number(),
            None => self.begun.insert(xxh64(folio.document().as_bytes(), 0)),
        }
    }
}

/// Something in a stream that may be one page.
pub(crate) trait MayBePage: Sized {
    fn page(&self) -> Option<&Page>;
    fn map_page(self, change: impl FnOnce(Page) -> Page) -> Self;
}

impl<E> MayBePage for Result<Page, E> {
    fn page(&self) -> Option<&Page> {
        self.as_ref().ok()
    }

    fn map_page(self, change: impl FnOnce(Page) -> Page) -> Self {
        self.map(change)
    }
}

/// The same items, where each page of a document [knows](Page::among) those near it in the stream, if `is_wanted`.
/// It holds back no more than [`Digest::REACH`] items.
pub(crate) fn bound<T: MayBePage>(items: impl Iterator<Item = T>, is_wanted: bool) -> impl Iterator<Item = T> {
    let (mut items, mut window) = (items.fuse(), Window { held: VecDeque::new(), digests: VecDeque::new() });
    std::iter::from_fn(move || {
        if !is_wanted {
            return items.next();
        }
        while !window.is_ready()
            && let Some(item) = items.next()
        {
            window.push(item);
        }
        window.pop()
    })
}

struct Window<T> {
    held: VecDeque<T>,
    /// For the last items that were let go, and then for those that are held. `None` if one has nothing to learn.
    digests: VecDeque<Option<Digest>>,
}

impl<T: MayBePage> Window<T> {
    /// The position among the digests of the first item that is held.
    fn first(&self) -> usize {
        self.digests.len() - self.held.len()
    }

    fn is_ready(&self) -> bool {
        self.held.len() > Digest::REACH || self.digests.get(self.first()).is_some_and(Option::is_none)
    }

    fn push(&mut self, item: T) {
        self.digests.push_back(item.page().filter(|page| !page.knows_its_document()).and_then(Digest::of));
        self.held.push_back(item);
    }

    fn pop(&mut self) -> Option<T> {
        let (first, mut item) = (self.first(), self.held.pop_front()?);
        if let Some(own) = &self.digests[first] {
            item = item.map_page(|page| page.among(own, self.digests.iter().flatten()));
        }
        if first == Digest::REACH {
            self.digests.pop_front();
        }
        Some(item)
    }
}

#[cfg(test)]
mod tests {
    use super::bound;
    use indubi_layout::{Block, Describer, Description, Digest, Folio, Page, Rect, bind_documents};
    use std::cell::Cell;

    /// Two documents with missing pages, and loose pages between them.
    fn pages() -> Vec<Page> {
        let page = |at: u32| {
            let rect = |top: u32| Rect::new(0.0, top.into(), 300.0, f64::from(top + 10 + at % 7)).unwrap();
            let head = Block::new("head", rect(10))
                .with_text(format!("{at} {}", ["Annals", "Botany", "Index"][at as usize / 4 % 3]));
            let body = Block::new("body", rect(100 + at * 13 % 90))
                .with_text("text")
                .with_font_size((8 + at * at % 11).into());
            let page = Page::new(at.to_string(), Some((500.0, 500.0)), vec![head, body]).unwrap();
            match at {
                ..40 => page.with_folio(Folio::new("a", at + 1)),
                40..43 => page,
                _ => page.with_folio(Folio::new("b", at - 42)),
            }
        };
        (0..70).filter(|at| at % 9 != 5 && !(20..26).contains(at)).map(page).collect()
    }

    #[test]
    fn the_window_agrees_with_holding_every_page_and_reads_little_ahead() {
        let (describer, read) = (Describer::new(Description::Plain), Cell::new(0));
        let items = pages().into_iter().inspect(|_| read.set(read.get() + 1)).map(Ok::<Page, ()>);
        let mut expected = bind_documents(pages()).into_iter();
        for (done, page) in bound(items, true).flatten().enumerate() {
            assert!(read.get() <= done + 1 + Digest::REACH);
            let facts = describer.describe(&page).to_string();
            assert_eq!(facts, describer.describe(&expected.next().unwrap()).to_string());
            assert_eq!(facts.contains("counts_up_with_page(head) = false"), page.folio().is_none());
        }
        assert!(expected.next().is_none());
    }
}
