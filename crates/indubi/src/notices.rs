//! What the user should be told of work that succeeded.

use indubi_formats::{Target, losses};
use indubi_layout::Page;
use std::collections::BTreeMap;
use std::fmt;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// Collects what was left out, guessed or found doubtful while [`Inputs`](crate::Inputs) were read or saved. Its clones
/// share one collection, and what holds for many pages is said once.
///
/// ```
/// let folder = tempfile::tempdir()?;
/// std::fs::write(folder.path().join("a.csv"), "page,x0,y0,x1,y1,label\np,0,0,9,9,NA\n")?;
/// let notices = indubi::Notices::default();
/// indubi::Inputs::new([folder.path()]).with_notices(&notices).load()?;
/// assert!(notices.take()[0].to_string().contains("a.csv: line 2: `NA`"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Notices(Arc<Mutex<BTreeMap<Notice, Occurrences>>>);

/// One thing to tell.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Notice {
    is_warning: bool,
    text: String,
}

#[derive(Debug, Default)]
struct Occurrences {
    pages: usize,
    /// The first place by name, which does not depend on the threads.
    example: String,
}

impl Notices {
    /// Those that have come since it was last called.
    pub fn take(&self) -> Vec<Notice> {
        let placed = |(notice, Occurrences { pages, example }): (Notice, Occurrences)| {
            let text = match pages {
                0 => notice.text,
                1 => format!("{example}: {}", notice.text),
                2 => format!("{example}, and 1 more page: {}", notice.text),
                _ => format!("{example}, and {} more pages: {}", pages - 1, notice.text),
            };
            Notice { text, ..notice }
        };
        std::mem::take(&mut *self.all()).into_iter().map(placed).collect()
    }

    /// Notes what a page loses when it is written in this format.
    pub fn add_losses(&self, page: &Page, target: Target) {
        for loss in losses(page, target) {
            self.note_of_page(page.name(), loss);
        }
    }

    pub(crate) fn warn(&self, text: impl Into<String>) {
        self.all().entry(Notice { is_warning: true, text: text.into() }).or_default();
    }

    pub(crate) fn note(&self, text: impl Into<String>) {
        self.all().entry(Notice { is_warning: false, text: text.into() }).or_default();
    }

    /// A note that may hold for any number of pages.
    pub(crate) fn note_of_page(&self, place: &str, text: &str) {
        self.count(Notice { is_warning: false, text: text.to_owned() }, place);
    }

    /// A warning that may hold for any number of pages.
    pub(crate) fn warn_of_page(&self, place: &str, text: &str) {
        self.count(Notice { is_warning: true, text: text.to_owned() }, place);
    }

    fn count(&self, notice: Notice, place: &str) {
        let mut all = self.all();
        let occurrences = all.entry(notice).or_default();
        if occurrences.pages == 0 || *place < *occurrences.example {
            place.clone_into(&mut occurrences.example);
        }
        occurrences.pages += 1;
    }

    fn all(&self) -> MutexGuard<'_, BTreeMap<Notice, Occurrences>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Notice {
    /// Whether the result may be other than the user expects. The rest only inform.
    pub fn is_warning(&self) -> bool {
        self.is_warning
    }
}

impl fmt::Display for Notice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}
