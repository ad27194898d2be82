//! Aleph tasks, Popper tasks, plain tables and related tables as examples for indubi, and its models as Prolog.
//!
//! ```
//! use indubi_relational::Task;
//!
//! let folder = tempfile::tempdir()?;
//! std::fs::write(folder.path().join("exs.pl"), "pos(heavy(t1)). neg(heavy(t2)).")?;
//! std::fs::write(folder.path().join("bk.pl"), "car(t1, c1). car(t2, c2). mass(c1, 9.5). mass(c2, 3.0).")?;
//!
//! let task = Task::read(folder.path())?;
//! let first = &task.program().examples()[0];
//! assert_eq!(first.to_string(), "\"heavy(t1)\": heavy(t1) :-\n    car(t1, c1),\n    mass(c1) = 9.5.");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod bias;
mod database;
mod datalog;
mod describe;
mod design;
mod error;
mod export;
mod heads;
mod language;
mod prolog;
mod read;
mod skipped;
mod table;
mod task;

pub use describe::{arguments, atom};
pub use error::Error;
pub use export::{complete_facts_to_prolog, facts_to_prolog, to_prolog};
pub use skipped::Skipped;
pub use table::{PlainTable, TableOptions};
pub use task::Task;
