use std::io;
use std::path::{Path, PathBuf};

/// Why a report cannot be made or the studio cannot go on. Each message gives the cause and a remedy.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// Pages, labels or rules cannot be read, learned from or saved.
    #[error(transparent)]
    Indubi(#[from] indubi::Error),
    /// A file or folder cannot serve as it is.
    #[error("{}: {problem}", path.display())]
    #[non_exhaustive]
    Unusable {
        /// The file or folder.
        path: PathBuf,
        /// The cause and the remedy.
        problem: String,
    },
    /// The server cannot start.
    #[error("the studio cannot be served on port {port}: {cause}; name another port, or 0 for any free one")]
    #[non_exhaustive]
    Serve {
        /// The port that was asked for.
        port: u16,
        /// What the system said.
        cause: io::Error,
    },
}

impl Error {
    pub(crate) fn unusable(path: &Path, problem: impl Into<String>) -> Self {
        Self::Unusable { path: path.to_owned(), problem: problem.into() }
    }

    pub(crate) fn io(path: &Path) -> impl FnOnce(io::Error) -> Self {
        move |cause| Self::unusable(path, format!("{cause}; check the path and its permissions"))
    }
}
