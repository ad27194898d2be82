//! `indubi._indubi`: the library as the Python package calls it. Arguments come in, the GIL is let go, and results
//! and errors go out. What is done with them is all in the crate `indubi`.

mod errors;
mod inputs;
mod jobs;
mod model;
mod options;
mod pages;
mod rule;
mod table;
mod work;

use pyo3::prelude::*;

/// The compiled part of indubi. Its names are private to the package.
#[pymodule]
mod _indubi {
    use super::*;

    #[pymodule_export]
    use super::{
        inputs::Sources,
        jobs::{apply, evaluate, explain, export, fit, label, learn, probabilities, read, test},
        model::Model,
        pages::Pages,
        rule::Rule,
        table::{ArrowTable, Column, Table},
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    /// `Mass (g)` as `mass_g`.
    #[pyfunction]
    fn column_name(header: &str) -> String {
        indubi::sheet::column_name(header)
    }

    /// Runs the command, which may end the process.
    #[pyfunction]
    fn main(py: Python<'_>, arguments: Vec<std::ffi::OsString>) -> u8 {
        py.detach(|| indubi_cli::main(arguments))
    }
}
