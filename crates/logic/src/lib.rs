//! The rule language of indubi: descriptors and their domains, ground examples, and clauses.
//!
//! ```
//! use indubi_logic::Program;
//!
//! let program = Program::parse_rules(
//!     "descriptor width/1 : real [0 .. 640].
//!      label(X) = date :- on_top(Y, X), width(X) in [30 .. 60].",
//! )?;
//! let clause = &program.clauses()[0];
//! assert_eq!(clause.variables().len(), 2);
//! assert_eq!(Program::parse_rules(&program.to_string())?, program);
//! # Ok::<(), indubi_logic::ParseError>(())
//! ```

mod clause;
mod concept;
mod diagnostic;
mod domain;
mod error;
mod example;
mod print;
mod program;
mod schema;
mod syntax;
mod value;

pub use clause::{Clause, Literal, MAX_LITERALS, MAX_VARIABLES};
pub use concept::{Concept, Matching, Strategy};
pub use diagnostic::{Diagnostic, ParseError, closest};
pub use domain::{Domain, DomainKind, Node};
pub use error::Error;
pub use example::{Example, Head, Object, Observed, Table};
pub use program::{FORMAT_VERSION, Program};
pub use schema::{Descriptor, Schema};
pub use syntax::{Mention, Part};
pub use value::{Name, Reference, Value};
