//! What a folder holds, by the names alone, and where the scans of its pages are.

use crate::is_report;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::{fs, io};

/// Subfolders in which programs put the descriptions of the scans above or beside them.
const DESCRIPTION_FOLDERS: [&str; 6] = ["page", "alto", "hocr", "xml", "annotations", "labels"];

/// What a name promises.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Role {
    /// XML, hOCR, TSV or JSON, which may describe the scan of the same name.
    Description,
    Table,
    Image,
    Pdf,
    Facts,
    Folder,
}

impl Role {
    pub fn of(name: &OsStr) -> Option<Self> {
        let extension = Path::new(name).extension()?;
        let is_any = |known: &[&str]| known.iter().any(|known| extension.eq_ignore_ascii_case(known));
        match () {
            () if is_any(&["xml", "alto", "hocr", "html", "htm", "xhtml", "tsv", "json"]) => Some(Self::Description),
            () if is_any(&["png", "jpg", "jpeg", "tif", "tiff"]) => Some(Self::Image),
            () if is_any(&["csv"]) => Some(Self::Table),
            () if is_any(&["pdf"]) => Some(Self::Pdf),
            () if is_any(&["facts"]) => Some(Self::Facts),
            () => None,
        }
    }

    pub fn is_scan(self) -> bool {
        matches!(self, Self::Image | Self::Pdf)
    }
}

#[derive(Debug)]
pub(crate) struct Entry {
    pub name: Box<OsStr>,
    pub role: Role,
    pub is_link: bool,
}

/// A folder's entries that may hold pages, sorted by name.
#[derive(Debug)]
pub(crate) struct Listing {
    pub path: PathBuf,
    pub entries: Vec<Entry>,
    has_scans: bool,
}

impl Listing {
    fn read(path: &Path) -> io::Result<Self> {
        let mut entries = Vec::new();
        for entry in fs::read_dir(if path.as_os_str().is_empty() { Path::new(".") } else { path })? {
            let entry = entry?;
            let (name, mut kind) = (entry.file_name(), entry.file_type()?);
            // `~$` marks the lock file of an open spreadsheet.
            if name.as_encoded_bytes().starts_with(b".") || name.as_encoded_bytes().starts_with(b"~$") {
                continue;
            }
            let is_link = kind.is_symlink();
            if is_link {
                // A broken link stays, to be reported when it is read.
                kind = fs::metadata(entry.path()).map_or(kind, |target| target.file_type());
            }
            let role = if kind.is_dir() { Some(Role::Folder) } else { Role::of(&name) };
            // A report among the pages is none of them, and describes no scan of its name.
            if role == Some(Role::Description) && is_report(&entry.path()) {
                continue;
            }
            if let Some(role) = role.filter(|_| kind.is_dir() || kind.is_file() || kind.is_symlink()) {
                entries.push(Entry { name: name.into_boxed_os_str(), role, is_link });
            }
        }
        entries.sort_unstable_by(|a, b| a.name.cmp(&b.name));
        let has_scans = entries.iter().any(|entry| entry.role.is_scan());
        Ok(Self { path: path.to_owned(), entries, has_scans })
    }

    fn read_or_empty(path: &Path) -> Self {
        Self::read(path).unwrap_or_else(|_| Self { path: path.to_owned(), entries: Vec::new(), has_scans: false })
    }

    /// The positions of its entries, with `2` before `10`.
    pub fn in_natural_order(&self) -> Vec<usize> {
        let mut order: Vec<usize> = (0..self.entries.len()).collect();
        order.sort_by(|&a, &b| alphanumeric_sort::compare_os_str(&self.entries[a].name, &self.entries[b].name));
        order
    }

    /// The files of the page with this stem.
    pub fn with_stem(&self, wanted: &[u8]) -> impl Iterator<Item = &Entry> {
        let prefix = [wanted, b"."].concat();
        let first = self.entries.partition_point(|entry| entry.name.as_encoded_bytes() < &prefix[..]);
        let alike =
            self.entries[first..].iter().take_while(move |entry| entry.name.as_encoded_bytes().starts_with(&prefix));
        let length = wanted.len();
        alike.filter(move |entry| entry.role != Role::Folder && stem(&entry.name).len() == length)
    }

    fn scan(&self, name: &OsStr) -> Option<PathBuf> {
        let scans = self.with_stem(stem(name)).filter(|entry| entry.role.is_scan());
        scans
            .min_by_key(|entry| (*entry.name != *name, entry.role == Role::Pdf))
            .map(|entry| self.path.join(&*entry.name))
    }
}

/// A folder that is listed when first needed, and only once.
#[derive(Debug)]
pub(crate) struct Folder {
    path: PathBuf,
    own: OnceLock<Listing>,
    /// The other folders in which its scans may be.
    near: OnceLock<Vec<Listing>>,
}

impl Folder {
    pub fn new(path: &Path) -> Self {
        Self { path: path.to_owned(), own: OnceLock::new(), near: OnceLock::new() }
    }

    pub fn read(path: &Path) -> io::Result<Self> {
        Ok(Self { own: Listing::read(path)?.into(), ..Self::new(path) })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn listing(&self) -> &Listing {
        self.own.get_or_init(|| Listing::read_or_empty(&self.path))
    }

    /// The scan that is called `name` but for its extension: here, in `images`, or above a folder like `page`.
    pub fn scan(&self, name: &OsStr) -> Option<PathBuf> {
        let near = self.near.get_or_init(|| {
            let above = self.path.parent().filter(|_| self.path.file_name().is_some_and(is_description_folder));
            let places = [Some(self.path.join("images")), above.map(Path::to_owned), above.map(|up| up.join("images"))];
            places.iter().flatten().map(|place| Listing::read_or_empty(place)).filter(|near| near.has_scans).collect()
        });
        let own = Some(self.listing()).filter(|own| own.has_scans);
        own.into_iter().chain(near).find_map(|listing| listing.scan(name))
    }
}

pub(crate) fn is_description_folder(name: &OsStr) -> bool {
    DESCRIPTION_FOLDERS.iter().any(|known| name.eq_ignore_ascii_case(known))
}

/// The name of the page that a file is about: `a` for `a.png`, `a.alto.xml`, `a.png.xml` and `a.pdf.0001.xml`.
pub(crate) fn stem(name: &OsStr) -> &[u8] {
    let mut name = origin(name);
    while let Some(rest) = Path::new(name).file_stem().filter(|_| is_format_suffix(name)) {
        name = rest;
    }
    name.as_encoded_bytes()
}

/// What the files of one page have in common: `a` for `a.png`, `x/a.alto.xml` and `a.png.xml`, and `a#2` for `a.pdf#2`.
pub fn page_stem(name: &str) -> String {
    let name = name.rsplit(['/', '\\']).next().unwrap_or(name);
    let (file, page) = name.split_at(name.find('#').unwrap_or(name.len()));
    format!("{}{page}", String::from_utf8_lossy(stem(file.as_ref())))
}

fn is_format_suffix(name: &OsStr) -> bool {
    let tells_format =
        |suffix: &OsStr| ["page", "ocr", "docling"].iter().any(|known| suffix.eq_ignore_ascii_case(known));
    Role::of(name).is_some() || Path::new(name).extension().is_some_and(tells_format)
}

/// `a.pdf` for `a.pdf.xml` and `a.pdf.0001.xml`, the names under which its pages are saved; otherwise `name`.
pub(crate) fn origin(name: &OsStr) -> &OsStr {
    fn without(name: &OsStr, is_suffix: fn(&[u8]) -> bool) -> Option<&OsStr> {
        Path::new(name)
            .extension()
            .filter(|suffix| is_suffix(suffix.as_encoded_bytes()))
            .and(Path::new(name).file_stem())
    }
    let Some(rest) = without(name, |suffix| suffix == b"xml") else { return name };
    let rest = without(rest, |suffix| suffix.iter().all(u8::is_ascii_digit)).unwrap_or(rest);
    if Role::of(rest).is_some() { rest } else { name }
}
