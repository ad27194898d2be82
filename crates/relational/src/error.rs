use std::path::{Path, PathBuf};

/// Why a task could not be read, or a model not exported.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages say what the fields are")]
pub enum Error {
    #[error("{}: {cause}", path.display())]
    #[non_exhaustive]
    Io { path: PathBuf, cause: std::io::Error },
    #[error("{}:{line}:{column}: {problem}", path.display())]
    #[non_exhaustive]
    Syntax { path: PathBuf, line: usize, column: usize, problem: &'static str },
    #[error("{}:{line}: {problem}", path.display())]
    #[non_exhaustive]
    Row { path: PathBuf, line: usize, problem: String },
    #[error("{}: {problem}", path.display())]
    #[non_exhaustive]
    Invalid { path: PathBuf, problem: String },
    #[error(
        "the model's setting `{setting}` is missing or damaged; restore it, or learn the model from its task again"
    )]
    #[non_exhaustive]
    Setting { setting: String },
    #[error("the model cannot be exported: {cause}")]
    #[non_exhaustive]
    Model { cause: indubi_logic::Error },
    #[error("the model cannot be applied, so it cannot be exported: {cause}")]
    #[non_exhaustive]
    Inapplicable { cause: indubi_classify::Error },
}

impl Error {
    pub(crate) fn invalid(path: &Path, problem: impl Into<String>) -> Self {
        Self::Invalid { path: path.to_owned(), problem: problem.into() }
    }

    pub(crate) fn io(path: &Path) -> impl FnOnce(std::io::Error) -> Self {
        |cause| Self::Io { path: path.to_owned(), cause }
    }

    pub(crate) fn syntax(path: &Path) -> impl FnOnce(SyntaxError) -> Self {
        |SyntaxError { line, column, problem }| Self::Syntax { path: path.to_owned(), line, column, problem }
    }

    pub(crate) fn on_line(path: &Path, line: usize, problem: impl Into<String>) -> Self {
        Self::Row { path: path.to_owned(), line, problem: problem.into() }
    }

    pub(crate) fn setting(name: &str) -> Self {
        Self::Setting { setting: name.to_owned() }
    }
}

/// A place where a text is not Prolog.
#[derive(Debug)]
pub(crate) struct SyntaxError {
    line: usize,
    column: usize,
    problem: &'static str,
}

impl SyntaxError {
    pub(crate) fn at(text: &str, offset: usize, problem: &'static str) -> Self {
        let before = &text[..text.floor_char_boundary(offset)];
        let column = before.chars().rev().take_while(|&c| c != '\n').count() + 1;
        Self { line: before.matches('\n').count() + 1, column, problem }
    }
}
