//! Keeps the names of pages apart. A page that is called after its file has its own; one from a table may not.

use indubi_layout::Page;
use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};

pub(super) struct Naming {
    inputs: HashSet<PathBuf>,
    /// One file holds no name twice.
    is_one_file: bool,
    /// The names in the tables so far as hashes, since a million names would take more memory than everything else.
    taken: HashSet<u64>,
    hasher: RandomState,
}

impl Naming {
    pub fn new(inputs: &[PathBuf], frames: usize) -> Self {
        let is_one_file = inputs.len() + frames == 1 && !inputs.iter().any(|input| input.is_dir());
        Self {
            inputs: inputs.iter().cloned().collect(),
            is_one_file,
            taken: HashSet::new(),
            hasher: RandomState::new(),
        }
    }

    /// Whether another page has this one's name: one of an earlier table, or one in a file of that name.
    pub fn is_taken(&mut self, page: &Page) -> bool {
        !self.is_one_file
            && !is_called_after_file(page)
            && (!self.taken.insert(self.hasher.hash_one(page.name())) || self.is_input_file(page))
    }

    /// `convert` names a table's pages after their files. A scan that the table describes is not read itself.
    fn is_input_file(&self, page: &Page) -> bool {
        let file = Path::new(page.name().rsplit_once('#').map_or(page.name(), |(file, _)| file));
        let is_its_scan = || page.image().is_some_and(|scan| scan.file_name() == file.file_name());
        file.ancestors().any(|above| self.inputs.contains(above)) && file.is_file() && !is_its_scan()
    }
}

pub(super) fn is_called_after_file(page: &Page) -> bool {
    let rest = page.file().and_then(|file| page.name().strip_prefix(&*file.to_string_lossy()));
    page.file().is_none() || rest.is_some_and(|rest| rest.is_empty() || rest.starts_with('#'))
}

/// The page as `table.csv#name`.
pub(super) fn qualified(page: Page) -> Page {
    let name = format!("{}#{}", page.file().unwrap_or(Path::new("")).display(), page.name());
    page.with_name(name)
}
