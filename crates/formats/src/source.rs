use crate::folder::{Folder, Role, stem};
use crate::format::Format;
use crate::raw::RawPage;
use crate::table::{Named, Stream, TableReader};
use crate::{Cause, Error, Reading};
use indubi_layout::{Folio, Page};
use indubi_sheet::Frame;
use std::ffi::OsStr;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// The most bytes that are read at once. A larger block table streams.
const HOLD: u64 = 16 << 20;

type Pages = Box<dyn Iterator<Item = Result<Page, Error>> + Send>;

/// A file that may hold pages. It is not opened until they are asked for.
#[derive(Clone, Debug)]
pub struct Source {
    path: PathBuf,
    relative: PathBuf,
    origin: Origin,
    reading: Reading,
}

#[derive(Clone, Debug)]
enum Origin {
    Named(Arc<Folder>),
    Met(Arc<Folder>),
    Memory(Arc<[u8]>),
    Frame(Frame),
}

/// A file whose format is known.
pub(crate) enum Opened {
    Table { table: Box<TableReader>, is_held: bool },
    Whole { format: Format, bytes: Vec<u8> },
}

impl Source {
    /// The file at `path`.
    pub fn new(path: impl Into<PathBuf>) -> Self {
        let path = path.into();
        let folder = Arc::new(Folder::new(path.parent().unwrap_or(&path)));
        let relative = path.file_name().unwrap_or_default().into();
        Self::named(path, relative, folder)
    }

    /// A file that is in memory already. `name` stands for it in pages and errors; nothing is read from disk.
    pub fn from_bytes(name: impl Into<PathBuf>, bytes: impl Into<Arc<[u8]>>) -> Self {
        Self { origin: Origin::Memory(bytes.into()), ..Self::new(name) }
    }

    /// A block table that is in memory with its types. Its name stands for it in pages and errors.
    pub fn from_frame(frame: Frame) -> Self {
        let named = Self::new(frame.name());
        Self { origin: Origin::Frame(frame), ..named }
    }

    /// Whether it was made [from a frame](Self::from_frame).
    pub fn is_frame(&self) -> bool {
        matches!(self.origin, Origin::Frame(_))
    }

    pub(crate) fn named(path: PathBuf, relative: PathBuf, folder: Arc<Folder>) -> Self {
        Self { path, relative, origin: Origin::Named(folder), reading: Reading::default() }
    }

    pub(crate) fn met(path: PathBuf, relative: PathBuf, folder: Arc<Folder>) -> Self {
        Self { path, relative, origin: Origin::Met(folder), reading: Reading::default() }
    }

    /// Sets how much of its structure is read.
    pub fn with_reading(self, reading: Reading) -> Self {
        Self { reading, ..self }
    }

    pub(crate) fn reading(&self) -> &Reading {
        &self.reading
    }

    /// Where it is.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Its path under the input that it was found in, or its name if it was the input.
    ///
    /// No two sources of one [`discover`](crate::discover) share it: the later goes under its input folder's name.
    pub fn relative(&self) -> &Path {
        &self.relative
    }

    /// Whether it is a `.facts` file, which holds examples and not pages, and is the caller's to read.
    pub fn is_facts(&self) -> bool {
        !self.is_frame() && self.role() == Some(Role::Facts)
    }

    /// Whether it is a block table too large to hold, for [`stream`](Self::stream) and
    /// [`relabel_table`](Self::relabel_table). Only a file over 16 MB is opened to find out.
    pub fn is_large_table(&self) -> bool {
        let size = match &self.origin {
            Origin::Memory(bytes) => bytes.len() as u64,
            Origin::Frame(_) => 0,
            _ => self.path.metadata().map_or(0, |file| file.len()),
        };
        size >= HOLD && matches!(self.open(), Ok(Opened::Table { .. }))
    }

    /// All its pages; none for a foreign file that was met in a folder. A table's rows may come in any order.
    pub fn pages(&self) -> Result<Vec<Page>, Error> {
        let pages = self.open().and_then(|opened| self.read(opened));
        pages.map_err(|error| self.placed(error))
    }

    fn placed(&self, error: Error) -> Error {
        if self.is_frame() { error.on_row() } else { error }.in_file(&self.path)
    }

    /// Its pages one by one, up to the first error.
    ///
    /// A block table over 16 MB is read as the iterator advances, and must keep each page's rows together. Its
    /// error says how much of it is left out.
    pub fn stream(&self) -> impl Iterator<Item = Result<Page, Error>> + Send + use<> {
        let pages = self.open().and_then(|opened| -> Result<Pages, Error> {
            Ok(match opened {
                Opened::Table { table, is_held: false } => Box::new(self.clone().streamed(Stream::new(*table))),
                Opened::Table { table, is_held: true } => {
                    let source = self.clone();
                    Box::new(table.whole(true)?.map(move |page| source.table_page(page)))
                }
                opened => Box::new(self.read(opened)?.into_iter().map(Ok)),
            })
        });
        pages.unwrap_or_else(|error| Box::new(std::iter::once(Err(self.placed(error)))))
    }

    fn streamed(self, stream: Stream) -> impl Iterator<Item = Result<Page, Error>> + Send {
        let (mut open, mut pages_read) = (Some(stream), 0);
        std::iter::from_fn(move || {
            let named = open.as_mut()?.next_page().transpose()?;
            match named.and_then(|named| self.table_page(named)) {
                Ok(page) => {
                    pages_read += 1;
                    Some(Ok(page))
                }
                Err(error) => Some(Err(open.take()?.abandon(error, pages_read).in_file(&self.path))),
            }
        })
    }

    /// The scans and PDFs that it describes. Any error will come again when it is read for its pages.
    pub(crate) fn scans(self) -> impl Iterator<Item = PathBuf> {
        self.stream().filter_map(|page| page.ok()?.image().map(Path::to_owned))
    }

    pub(crate) fn open(&self) -> Result<Opened, Error> {
        if let Origin::Frame(frame) = &self.origin {
            return self.opened_table(TableReader::of_frame(frame)?, true);
        }
        let (mut bytes, size, rest) = self.first_bytes().map_err(Error::reading)?;
        let format = Format::of(&bytes)?;
        if let Format::Table(header) = format {
            let is_held = (bytes.len() as u64) < HOLD;
            return self.opened_table(TableReader::new(*header, bytes, rest)?, is_held);
        }
        let limit = format.limit() << 20;
        if !matches!(format, Format::Foreign | Format::Unknown) {
            if size <= limit {
                rest.take(limit).read_to_end(&mut bytes).map_err(Error::reading)?;
            }
            if size.max(bytes.len() as u64) > limit {
                return Err(Error::limit(
                    format.limit(),
                    "MB for a file in this format",
                    "split it into smaller files",
                ));
            }
        }
        Ok(Opened::Whole { format, bytes })
    }

    fn opened_table(&self, table: TableReader, is_held: bool) -> Result<Opened, Error> {
        let table = table.with_reading(&self.reading.for_table(), is_held, &self.path.to_string_lossy())?;
        Ok(Opened::Table { table: Box::new(table), is_held })
    }

    /// Up to [`HOLD`] bytes, the size if it is known, and the rest.
    fn first_bytes(&self) -> io::Result<(Vec<u8>, u64, Box<dyn Read + Send>)> {
        let (mut rest, size): (Box<dyn Read + Send>, _) = match &self.origin {
            Origin::Memory(bytes) => (Box::new(io::Cursor::new(bytes.clone())), bytes.len() as u64),
            _ => {
                let file = File::open(&self.path)?;
                let size = file.metadata()?.len();
                (Box::new(file), size)
            }
        };
        // A pipe has a size of 0. Any other small file takes a single read.
        let mut bytes = vec![0; size.min(HOLD) as usize];
        rest.read_exact(&mut bytes)?;
        if size == 0 {
            rest.by_ref().take(HOLD).read_to_end(&mut bytes)?;
        }
        let rest = if (bytes.len() as u64) < HOLD { Box::new(io::empty()) } else { rest };
        Ok((bytes, size, rest))
    }

    fn read(&self, opened: Opened) -> Result<Vec<Page>, Error> {
        let (format, bytes) = match opened {
            Opened::Table { table, is_held } => {
                return table.whole(is_held)?.map(|page| self.table_page(page)).collect();
            }
            Opened::Whole { format, bytes } => (format, bytes),
        };
        let Some(raw_pages) = format.read(&bytes, &self.reading)? else { return self.foreign(&format) };
        let is_single = raw_pages.len() == 1;
        let is_document = matches!(format, Format::Pdf) || !is_single && !matches!(format, Format::Json);
        let path = self.path.to_string_lossy();
        let document: Option<Arc<str>> = is_document.then(|| path.as_ref().into());
        let pages = raw_pages.into_iter().zip(1..).map(|(mut raw, number)| {
            let stated = raw.folio.take().map(|it| Folio::new(format!("{path}{}", it.document()), it.number()));
            let counted = document.clone().map(|document| Folio::new(document, number));
            raw.folio = stated.or(counted).filter(|_| self.reading.has_structure());
            let image = match format {
                Format::Scan | Format::Pdf => Some(self.path.clone()),
                _ => self.scan(raw.image.as_deref(), self.path.file_name().filter(|_| is_single)),
            };
            match is_single {
                true => self.page(path.to_string(), raw, image),
                false => {
                    self.page(format!("{path}#{number}"), raw, image).map_err(|e| e.in_part(format!("page {number}")))
                }
            }
        });
        pages.collect()
    }

    /// What a file in none of the formats gives.
    fn foreign(&self, format: &Format) -> Result<Vec<Page>, Error> {
        let is_any = |known: &[&str]| {
            known.iter().any(|known| self.path.extension().is_some_and(|own| own.eq_ignore_ascii_case(known)))
        };
        let may_be_foreign = is_any(&["csv", "tsv", "html", "htm", "xhtml", "facts"])
            || is_any(&["xml", "json"]) && !matches!(format, Format::Unknown);
        let (Origin::Met(folder), true) = (&self.origin, may_be_foreign) else {
            return Err(Cause::UnknownFormat.into());
        };
        // The scans of this name were passed over in favour of this file, which was only their metadata.
        let name = self.path.file_name().unwrap_or_default();
        let alike =
            |wanted: fn(Role) -> bool| folder.listing().with_stem(stem(name)).filter(move |entry| wanted(entry.role));
        let mut pages = Vec::new();
        if alike(|role| role == Role::Description).map(|entry| &*entry.name).eq([name]) {
            for scan in alike(Role::is_scan) {
                let scan = Self::named(folder.path().join(&*scan.name), PathBuf::new(), folder.clone());
                pages.extend(scan.with_reading(self.reading.clone()).pages()?);
            }
        }
        Ok(pages)
    }

    fn table_page(&self, Named { name, raw }: Named) -> Result<Page, Error> {
        let file =
            name.rsplit_once('#').filter(|(_, number)| number.parse::<u32>().is_ok()).map_or(&*name, |(file, _)| file);
        let image = self.scan(raw.image.as_deref(), Some(base_name(file)));
        self.page(name, raw, image).map_err(|error| error.in_file(&self.path))
    }

    fn page(&self, name: String, raw: RawPage, image: Option<PathBuf>) -> Result<Page, Error> {
        let page = Page::new(name, raw.size, raw.blocks)?.with_class(raw.class);
        let page = page.with_file(&self.path).with_provenance(raw.provenance);
        let page = raw.folio.into_iter().fold(page, Page::with_folio);
        let page = self.reading.in_its_unit(page);
        Ok(match image {
            Some(image) => page.with_image(image),
            None => page,
        })
    }

    /// A page's scan or PDF: the one that the file names, or else one that lies near it and is called like `namesake`.
    fn scan(&self, named: Option<&str>, namesake: Option<&OsStr>) -> Option<PathBuf> {
        let named = named.map(str::trim).filter(|named| !named.is_empty());
        let said = named.map(|named| self.path.with_file_name(named.replace('\\', "/")));
        let (Origin::Named(folder) | Origin::Met(folder)) = &self.origin else { return said };
        let near = named.map(base_name).into_iter().chain(namesake).find_map(|name| folder.scan(name));
        match near {
            Some(_) if named.is_some_and(|named| named.contains('/')) => said.filter(|said| said.is_file()).or(near),
            _ => near.or(said),
        }
    }

    fn role(&self) -> Option<Role> {
        Role::of(self.path.file_name()?)
    }
}

/// The last part of a path from any system, or of a URL.
fn base_name(path: &str) -> &OsStr {
    OsStr::new(path.rsplit(['/', '\\']).next().unwrap_or(path))
}
