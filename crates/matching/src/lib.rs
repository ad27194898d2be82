//! Strict and flexible matching of clauses against examples.
//!
//! Strict matching is θ-subsumption under object identity. Flexible matching is that of Esposito, Malerba and
//! Semeraro (1991): a score from 0 to 1, which is 1 exactly when the match is strict. Examples and clauses are
//! compiled once against a schema, and a [`Matcher`] runs them over registers that it reuses.
//!
//! ```
//! use indubi_logic::{Matching, Program};
//! use indubi_matching::{CompiledExample, Matcher, Pattern};
//!
//! let program = Program::parse_rules(
//!     "descriptor width/1 : real [0 .. 100].
//!      label(X) = date :- on_top(Y, X), width(X) in [30 .. 60].
//!      letter: label(b2) = ? :- on_top(b1, b2), width(b2) = 63.",
//! )?;
//! let (clause, letter) = (&program.clauses()[0], &program.examples()[0]);
//! let schema = program.schema().infer([letter], clause.body())?;
//! let (pattern, example) = (Pattern::new(&schema, clause)?, CompiledExample::new(&schema, letter)?);
//! let head = letter.heads()[0].args();
//!
//! let mut matcher = Matcher::default();
//! assert!(!matcher.covers(&pattern, &example, head)?);
//! let score = matcher.score([&pattern], &example, head, Matching::Exact, 0.0);
//! assert!((score.value() - 0.94).abs() < 1e-12);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod bit_rows;
mod code;
mod error;
mod example;
mod flexible;
mod layers;
mod pattern;
mod plan;
mod relation;
mod small;
mod strict;

pub use error::{Error, GaveUp};
pub use example::CompiledExample;
pub use flexible::Score;
pub use pattern::Pattern;
pub use strict::Matcher;

/// What the clause search and the classifier share with the matcher. It is no part of the stable interface.
#[doc(hidden)]
pub mod raw {
    pub use crate::bit_rows::members;
    pub use crate::code::Test;
    pub use crate::pattern::Condition;
    pub use crate::plan::Query;
}
