//! The library's errors as the package's exceptions, with the same messages.

use indubi::formats::Cause;
use pyo3::prelude::*;
use std::io;

pyo3::import_exception!(indubi._errors, Error);
pyo3::import_exception!(indubi._errors, InputError);
pyo3::import_exception!(indubi._errors, RulesError);
pyo3::import_exception!(indubi._errors, FileError);
pyo3::import_exception!(indubi._errors, NotFoundError);

/// How many of the inputs that cannot be used are named.
const SHOWN: usize = 20;

/// Why work failed. It can be made without the GIL, and `?` makes it of any error of the library's.
pub struct Failure(PyErr);

impl Failure {
    pub fn of_input(message: impl ToString) -> Self {
        Self(InputError::new_err(message.to_string()))
    }
}

impl<E: Into<indubi::Error>> From<E> for Failure {
    fn from(error: E) -> Self {
        let error = error.into();
        let (message, first) = match &error {
            indubi::Error::Several(all) if !all.is_empty() => (listed(all), &all[0]),
            _ => (error.to_string(), &error),
        };
        Self(match (first, system_error(first)) {
            (_, Some(cause)) if cause.kind() == io::ErrorKind::NotFound => NotFoundError::new_err(message),
            (_, Some(_)) => FileError::new_err(message),
            (indubi::Error::Language { .. }, _) => RulesError::new_err(message),
            _ => InputError::new_err(message),
        })
    }
}

impl From<Failure> for PyErr {
    fn from(failure: Failure) -> Self {
        failure.0
    }
}

fn listed(errors: &[indubi::Error]) -> String {
    let shown: Vec<String> = errors.iter().take(SHOWN).map(ToString::to_string).collect();
    format!("{} inputs cannot be used; mend them or leave them out:\n{}", errors.len(), shown.join("\n"))
}

/// What the system said, if it was the system that refused.
fn system_error(error: &indubi::Error) -> Option<&io::Error> {
    match error {
        indubi::Error::Io { cause, .. } => Some(cause),
        indubi::Error::Relational(indubi::relational::Error::Io { cause, .. }) => Some(cause),
        indubi::Error::Formats(error) => match error.cause() {
            Cause::Read(cause) | Cause::Write(cause) => Some(cause),
            _ => None,
        },
        _ => None,
    }
}
