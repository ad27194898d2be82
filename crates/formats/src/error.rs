use std::path::{Path, PathBuf};
use std::{fmt, io};

/// Why a file cannot be read or written. It displays as `file:line: cause; remedy`.
#[derive(Debug)]
pub struct Error(Box<Placed>);

#[derive(Debug)]
struct Placed {
    path: PathBuf,
    line: Option<u64>,
    part: Option<String>,
    cause: Cause,
    /// What the fault kept from being read, where some of the file was.
    left_out: Option<String>,
}

/// What is wrong with a file, and what to do about it.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Cause {
    /// The system refused to read it.
    #[error("cannot be read: {0}; check the path and its permissions")]
    Read(io::Error),
    /// The system refused to write it.
    #[error("cannot be written: {0}; check the folder, its permissions and the free space")]
    Write(io::Error),
    /// It is in none of the formats.
    #[error(
        "not in a known format; give a block table (with the columns page, x0, y0, x1 and y1), ALTO, PAGE, hOCR, \
         Tesseract TSV, COCO, Label Studio or Docling JSON, PDF, PNG, JPEG or TIFF"
    )]
    UnknownFormat,
    /// Its reader was left out of this build.
    #[error("this program was built without the reader for it; turn on the Cargo feature `{feature}`")]
    #[non_exhaustive]
    MissingFeature {
        /// The Cargo feature, of this crate or of `indubi`, that brings the reader in.
        feature: &'static str,
    },
    /// It is truncated, damaged or encrypted, or its text is in another encoding. The string has cause and remedy.
    #[error("cannot be decoded: {0}")]
    Undecodable(String),
    /// It is too large in some way.
    #[error("past the limit of {limit} {unit}; {remedy}")]
    #[non_exhaustive]
    Limit {
        /// The most that is allowed.
        limit: u64,
        /// What is counted.
        unit: &'static str,
        /// What to do.
        remedy: &'static str,
    },
    /// It breaks a rule of its format. The string has cause and remedy.
    #[error("{0}")]
    Invalid(String),
    /// A box or a page is impossible.
    #[error(transparent)]
    Layout(#[from] indubi_layout::Error),
}

impl Error {
    /// The file.
    pub fn path(&self) -> &Path {
        &self.0.path
    }

    /// The line, counted from 1, where one is at fault.
    pub fn line(&self) -> Option<u64> {
        self.0.line
    }

    /// What is wrong.
    pub fn cause(&self) -> &Cause {
        &self.0.cause
    }

    pub(crate) fn undecodable(cause_and_remedy: impl Into<String>) -> Self {
        Cause::Undecodable(cause_and_remedy.into()).into()
    }

    pub(crate) fn invalid(cause_and_remedy: impl Into<String>) -> Self {
        Cause::Invalid(cause_and_remedy.into()).into()
    }

    pub(crate) fn limit(limit: u64, unit: &'static str, remedy: &'static str) -> Self {
        Cause::Limit { limit, unit, remedy }.into()
    }

    /// A failed read, or our own error on its way through an `io::Read`.
    pub(crate) fn reading(error: io::Error) -> Self {
        error.downcast().unwrap_or_else(|error| Cause::Read(error).into())
    }

    /// A failed write, or our own error on its way through an `io::Result`.
    pub(crate) fn writing(error: io::Error) -> Self {
        error.downcast().unwrap_or_else(|error| Cause::Write(error).into())
    }

    /// Names the file, unless one is named already.
    pub(crate) fn in_file(mut self, path: &Path) -> Self {
        if self.0.path.as_os_str().is_empty() {
            self.0.path = path.to_owned();
        }
        self
    }

    /// Names the line, unless one is named already.
    pub(crate) fn on_line(mut self, line: u64) -> Self {
        self.0.line.get_or_insert(line);
        self
    }

    /// Names the line in place of one that was counted within a part of the file.
    pub(crate) fn at_line(mut self, line: u64) -> Self {
        self.0.line = Some(line);
        self
    }

    /// Names a frame's row in place of a line.
    pub(crate) fn on_row(mut self) -> Self {
        self.0.line.take().into_iter().fold(self, |error, row| error.in_part(format!("row {row}")))
    }

    pub(crate) fn leaving_out(mut self, what: String) -> Self {
        self.0.left_out = Some(what);
        self
    }

    /// Names a part of the file, such as `page 3`, where a line does not say enough.
    pub(crate) fn in_part(mut self, part: impl Into<String>) -> Self {
        self.0.part.get_or_insert_with(|| part.into());
        self
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Placed { path, line, part, cause, left_out } = &*self.0;
        write!(f, "{}", path.display())?;
        if let Some(line) = line {
            write!(f, ":{line}")?;
        }
        if let Some(part) = part {
            write!(f, ": {part}")?;
        }
        write!(f, ": {cause}")?;
        left_out.iter().try_for_each(|left_out| write!(f, ". {left_out}"))
    }
}

impl std::error::Error for Error {}

impl From<Cause> for Error {
    fn from(cause: Cause) -> Self {
        Self(Box::new(Placed { path: PathBuf::new(), line: None, part: None, cause, left_out: None }))
    }
}

impl From<indubi_layout::Error> for Error {
    fn from(error: indubi_layout::Error) -> Self {
        Cause::Layout(error).into()
    }
}

impl From<indubi_sheet::Error> for Error {
    fn from(error: indubi_sheet::Error) -> Self {
        match error {
            indubi_sheet::Error::Read(cause) => Self::reading(cause),
            indubi_sheet::Error::NotUtf8 => crate::text::not_in(encoding_rs::UTF_8),
            indubi_sheet::Error::RowTooLong => {
                Self::limit(indubi_sheet::MAX_ROW_MB as u64, "MB in a row", "look for a quote that is not closed")
            }
            other => Self::invalid(other.to_string()),
        }
    }
}

/// Lets `?` carry an error out of the closure of [`write_atomically`](crate::write_atomically), which unwraps it.
impl From<Error> for io::Error {
    fn from(error: Error) -> Self {
        let kind = match error.cause() {
            Cause::Read(inner) | Cause::Write(inner) => inner.kind(),
            _ => io::ErrorKind::InvalidData,
        };
        Self::new(kind, error)
    }
}

/// A value from a file as a message shows it: in backticks, short, and on one line.
pub(crate) fn quoted(value: &str) -> String {
    let shown: String = value.chars().take(60).map(|c| if c.is_control() { ' ' } else { c }).collect();
    format!("`{shown}{}`", if value.chars().nth(60).is_some() { "…" } else { "" })
}
