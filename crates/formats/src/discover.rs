use crate::folder::{Folder, Role, is_description_folder, origin, stem};
use crate::{Error, Source, is_report};
use std::cell::OnceCell;
use std::collections::{HashMap, HashSet};
use std::ffi::OsStr;
use std::fs;
use std::hash::{BuildHasher, Hash, RandomState};
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// The files that may hold pages among `inputs`, in the order given and, within a folder, in the natural order of
/// their names: `2` before `10`.
///
/// Folders are walked as the iterator advances. Each file comes once, however often it is named or linked. In a folder,
/// hidden files and unknown extensions are passed over, and so is a scan or PDF that another file describes. Whether
/// a file is foreign shows only when it is read, and it then has no pages. A [report](is_report) is passed over even
/// if it is named, as a shell names it with the rest of its folder.
pub fn discover(inputs: &[PathBuf]) -> impl Iterator<Item = Result<Source, Error>> + Send + use<> {
    Walk {
        inputs: Vec::from(inputs).into_iter(),
        is_alone: inputs.len() == 1,
        input_name: PathBuf::new(),
        levels: Vec::new(),
        last_folder: None,
        seen: Fingerprints::default(),
        taken: Fingerprints::default(),
        clashes: HashMap::new(),
    }
}

struct Walk {
    inputs: std::vec::IntoIter<PathBuf>,
    is_alone: bool,
    /// The name of the current input's folder, which tells its files from others of the same relative path.
    input_name: PathBuf,
    /// The open folders, outermost first.
    levels: Vec<Level>,
    /// The folder of the last file that was named outright. The shell names many of one folder.
    last_folder: Option<Arc<Folder>>,
    /// Real paths.
    seen: Fingerprints,
    /// Relative paths.
    taken: Fingerprints,
    /// How often a relative path has clashed even under its folder's name.
    clashes: HashMap<PathBuf, usize>,
}

struct Level {
    folder: Arc<Folder>,
    real: PathBuf,
    relative: PathBuf,
    /// The positions of the entries that are still to come.
    to_come: std::vec::IntoIter<usize>,
    /// Its subfolders of descriptions, such as Transkribus's `page`.
    annexes: OnceCell<Vec<Arc<Folder>>>,
    /// The real folder and the stem of each scan that a file here names.
    named: OnceCell<Fingerprints>,
}

/// A set that keeps 64-bit hashes, a tenth of the memory of the paths that they stand for.
#[derive(Default)]
struct Fingerprints(HashSet<u64>, RandomState);

impl Fingerprints {
    fn insert(&mut self, value: impl Hash) -> bool {
        self.0.insert(self.1.hash_one(value))
    }

    fn contains(&self, value: impl Hash) -> bool {
        self.0.contains(&self.1.hash_one(value))
    }
}

impl Iterator for Walk {
    type Item = Result<Source, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            let found = match self.levels.is_empty() {
                true => self.inputs.next().map(|input| self.start(&input))?,
                false => self.step(),
            };
            if let Some(found) = found.transpose() {
                return Some(found);
            }
        }
    }
}

impl Walk {
    fn start(&mut self, input: &Path) -> Result<Option<Source>, Error> {
        let is_folder = fs::metadata(input).map_err(|error| Error::reading(error).in_file(input))?.is_dir();
        // A pipe has no real path.
        let real = fs::canonicalize(input).unwrap_or_else(|_| input.to_owned());
        let folder_name = if is_folder { real.file_name() } else { real.parent().and_then(Path::file_name) };
        self.input_name = folder_name.unwrap_or(OsStr::new("input")).into();
        if !self.seen.insert(real.as_os_str()) || is_report(input) {
            return Ok(None);
        } else if is_folder {
            return self.enter(input, real, PathBuf::new());
        }
        let parent = input.parent().unwrap_or(input);
        self.last_folder.take_if(|folder| folder.path() != parent);
        let folder = self.last_folder.get_or_insert_with(|| Arc::new(Folder::new(parent))).clone();
        let relative = self.unique(input.file_name().unwrap_or_default().into());
        Ok(Some(Source::named(input.to_owned(), relative, folder)))
    }

    fn enter(&mut self, path: &Path, real: PathBuf, relative: PathBuf) -> Result<Option<Source>, Error> {
        let folder = Arc::new(Folder::read(path).map_err(|error| Error::reading(error).in_file(path))?);
        let to_come = folder.listing().in_natural_order().into_iter();
        self.levels.push(Level { folder, real, relative, to_come, annexes: OnceCell::new(), named: OnceCell::new() });
        Ok(None)
    }

    /// Looks at the next entry of the innermost folder.
    fn step(&mut self) -> Result<Option<Source>, Error> {
        let Some(level) = self.levels.last_mut() else { return Ok(None) };
        let folder = level.folder.clone();
        let Some(entry) = level.to_come.next().map(|at| &folder.listing().entries[at]) else {
            self.levels.pop();
            return Ok(None);
        };
        let [path, mut real, relative] = [folder.path(), &level.real, &level.relative].map(|at| at.join(&*entry.name));
        if entry.is_link {
            real = fs::canonicalize(&path).map_err(|error| Error::reading(error).in_file(&path))?;
        }
        if entry.role.is_scan() && self.is_described(&entry.name) || !self.seen.insert(real.as_os_str()) {
            Ok(None)
        } else if entry.role == Role::Folder {
            self.enter(&path, real, relative)
        } else {
            Ok(Some(Source::met(path, self.unique(relative), folder)))
        }
    }

    /// Whether a scan in the innermost folder is the page of another file. Files are opened only if names do not tell.
    fn is_described(&self, name: &OsStr) -> bool {
        let Some(level) = self.levels.last() else { return false };
        level.paired_folders().any(|folder| has_stem(folder, name, |role| role == Role::Description))
            || self.levels.iter().rev().any(|outer| outer.named().contains((&level.real, stem(name))))
    }

    /// `relative`, under the name of its input's folder if it is taken.
    fn unique(&mut self, relative: PathBuf) -> PathBuf {
        // One folder cannot hold a name twice, but `a.hocr` is saved under a name that `a.hocr.xml` has already.
        let name = relative.file_name().unwrap_or_default();
        if self.is_alone && origin(name) == name && relative.extension().is_some_and(|suffix| suffix == "xml") {
            return relative;
        }
        let mut take = |path: &Path| {
            let name = origin(path.file_name().unwrap_or_default());
            self.taken.insert(path.with_file_name(name).as_os_str().to_ascii_lowercase())
        };
        if take(&relative) {
            return relative;
        }
        let first = self.input_name.join(&relative);
        let mut candidate = first.clone();
        while !take(&candidate) {
            let clashes = self.clashes.entry(first.clone()).and_modify(|clashes| *clashes += 1).or_insert(2);
            candidate = Path::new(&format!("{}-{clashes}", self.input_name.display())).join(&relative);
        }
        candidate
    }
}

impl Level {
    fn annexes(&self) -> &[Arc<Folder>] {
        self.annexes.get_or_init(|| {
            let entries = self.folder.listing().entries.iter();
            let annexes = entries.filter(|entry| entry.role == Role::Folder && is_description_folder(&entry.name));
            annexes.map(|entry| Arc::new(Folder::new(&self.folder.path().join(&*entry.name)))).collect()
        })
    }

    /// The folders in which a file with a scan's stem is taken to describe it, unread.
    fn paired_folders(&self) -> impl Iterator<Item = &Arc<Folder>> {
        let is_format = |name: &OsStr| ["page", "alto", "hocr"].iter().any(|format| name.eq_ignore_ascii_case(format));
        let annexes = self.annexes().iter().filter(move |annex| annex.path().file_name().is_some_and(is_format));
        std::iter::once(&self.folder).chain(annexes)
    }

    fn named(&self) -> &Fingerprints {
        self.named.get_or_init(|| {
            let (mut named, mut real) = (Fingerprints::default(), HashMap::new());
            for folder in std::iter::once(&self.folder).chain(self.annexes()) {
                let may_pair = self.paired_folders().any(|paired| Arc::ptr_eq(paired, folder));
                let unpaired = folder.listing().entries.iter().filter(|entry| match entry.role {
                    Role::Description => !(may_pair && has_stem(&self.folder, &entry.name, Role::is_scan)),
                    role => role == Role::Table,
                });
                let sources =
                    unpaired.map(|entry| Source::met(folder.path().join(&*entry.name), PathBuf::new(), folder.clone()));
                for scan in sources.flat_map(Source::scans) {
                    let (Some(parent), Some(name)) = (scan.parent(), scan.file_name()) else { continue };
                    if let Ok(parent) = real.entry(parent.to_owned()).or_insert_with(|| fs::canonicalize(parent)) {
                        named.insert((&*parent, stem(name)));
                    }
                }
            }
            named
        })
    }
}

fn has_stem(folder: &Folder, name: &OsStr, wanted: impl Fn(Role) -> bool) -> bool {
    folder.listing().with_stem(stem(name)).any(|entry| wanted(entry.role))
}
