use indubi_logic::{Name, ParseError};
use std::io;
use std::path::{Path, PathBuf};

/// Why something could not be read, learned, applied or saved. Each message gives the cause and a remedy.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A text in the rule language has faults. It displays each with its line and a caret.
    #[error("{shown}")]
    #[non_exhaustive]
    Language {
        /// The faults, by their bytes in the text.
        faults: ParseError,
        /// The faults with their file and lines.
        shown: String,
    },
    /// The system refused to read or write a file.
    #[error("{}: {cause}; check the path and its permissions", path.display())]
    #[non_exhaustive]
    Io {
        /// The file.
        path: PathBuf,
        /// What the system said.
        cause: io::Error,
    },
    /// A file or folder cannot serve as it is.
    #[error("{}: {problem}", path.display())]
    #[non_exhaustive]
    Unusable {
        /// The file or folder.
        path: PathBuf,
        /// The cause and the remedy.
        problem: String,
    },
    /// Several inputs are at fault.
    #[error("{}", .0.iter().map(Error::to_string).collect::<Vec<_>>().join("\n"))]
    Several(Vec<Error>),
    /// No page has a label or a class, and no example has a value.
    #[error(
        "nothing in the input has a label or a class, so there is nothing to learn from or to test on; label some \
         pages first, or give the heads of some examples a value"
    )]
    NoLabels,
    /// A concept was asked for, and the input has examples only of others.
    #[error("the input has no examples of `{concept}`; it has examples of {}", listed(.known))]
    #[non_exhaustive]
    UnknownConcept {
        /// The concept that was asked for.
        concept: Name,
        /// The concepts that the input has examples of.
        known: Vec<Name>,
    },
    /// The model is about other concepts than the input.
    #[error("the model decides {}, but the input is about {}; give a model that was made for it", listed(.decided), listed(.asked))]
    #[non_exhaustive]
    OtherConcepts {
        /// The model's concepts.
        decided: Vec<Name>,
        /// The input's concepts.
        asked: Vec<Name>,
    },
    /// The items were to be grouped by a folder or a class, which only pages have.
    #[error("only pages have folders and classes to group by; leave the grouping out")]
    NotPages,
    /// The pages were to be grouped by their classes, and have none.
    #[error("no page has a class to group by; add --class-from-folder, or use --group-by folder")]
    NoClasses,
    /// Something that only the rows of a plain table have was asked of other data.
    #[error("only the rows of a plain table have weights and a table of probabilities; give one")]
    NotTable,
    /// The weights of a table's rows cannot be used.
    #[error("{problem}")]
    #[non_exhaustive]
    Weights {
        /// The cause and the remedy.
        problem: String,
    },
    /// A [watcher](crate::Inputs::with_watcher) has stopped the reading.
    #[error("the reading was interrupted")]
    Interrupted,
    /// A page file cannot be read or written.
    #[error(transparent)]
    Formats(#[from] indubi_formats::Error),
    /// An Aleph or Popper task, or a plain table, cannot be read.
    #[error(transparent)]
    Relational(#[from] indubi_relational::Error),
    /// Pages cannot be described as the model asks.
    #[error(transparent)]
    Layout(#[from] indubi_layout::Error),
    /// The rules cannot be applied.
    #[error(transparent)]
    Classify(#[from] indubi_classify::Error),
    /// The learner refused the examples or its options.
    #[error(transparent)]
    Learn(#[from] indubi_learn::Error),
    /// The items cannot be split into folds.
    #[error(transparent)]
    Evaluate(#[from] indubi_evaluate::Error),
}

impl Error {
    pub(crate) fn language(faults: ParseError, file: &str, text: &str) -> Self {
        Self::Language { shown: faults.render(file, text), faults }
    }

    pub(crate) fn io(path: &Path) -> impl FnOnce(io::Error) -> Self {
        |cause| Self::Io { path: path.to_owned(), cause }
    }

    pub(crate) fn unusable(path: &Path, problem: impl Into<String>) -> Self {
        Self::Unusable { path: path.to_owned(), problem: problem.into() }
    }

    /// The value, unless there are errors.
    pub(crate) fn unless<T>(mut errors: Vec<Self>, value: T) -> Result<T, Self> {
        match errors.len() {
            0 => Ok(value),
            1 => Err(errors.remove(0)),
            _ => Err(Self::Several(errors)),
        }
    }
}

fn listed(names: &[Name]) -> String {
    let quoted: Vec<String> = names.iter().map(|name| format!("`{name}`")).collect();
    if quoted.is_empty() { "nothing".to_owned() } else { quoted.join(" and ") }
}
