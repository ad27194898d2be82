//! Strict and flexible matching of clauses against examples.
//!
//! Strict matching is θ-subsumption, under object identity unless a clause says that its variables may coincide.
//! Flexible matching is that of Esposito, Malerba and
//! Semeraro (1991): a score from 0 to 1, which is 1 exactly when the match is strict. Examples and clauses are
//! compiled once against a schema, and a [`Matcher`] runs them over registers that it reuses. A search,
//! which adds one literal at a time, keeps its [`Bindings`] on a whole [`Corpus`] instead.
//!
//! ```
//! use indubi_logic::{Matching, Program};
//! use indubi_matching::{Facts, Matcher, Pattern};
//!
//! let program = Program::parse_rules(
//!     "descriptor width/1 : real [0 .. 100].
//!      label(X) = date :- on_top(Y, X), width(X) in [30 .. 60].
//!      letter: label(b2) = ? :- on_top(b1, b2), width(b2) = 63.",
//! )?;
//! let (clause, letter) = (&program.clauses()[0], &program.examples()[0]);
//! let schema = program.schema().infer([letter], clause.body())?;
//! let (pattern, example) = (Pattern::new(&schema, clause)?, Facts::new(&schema, letter)?);
//! let head = letter.heads()[0].args();
//!
//! let mut matcher = Matcher::default();
//! assert!(!matcher.covers(&pattern, &example, head)?);
//! let score = matcher.score([&pattern], &example, head, Matching::Exact, 0.0);
//! assert!((score.value() - 0.94).abs() < 1e-12);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod condition;
mod corpus;
mod error;
mod flexible;
mod pattern;
mod plan;
mod small;
mod strict;
mod tuples;

pub use condition::Condition;
pub use corpus::{Bindings, Corpus, Extension, Readings, Substitutions};
pub use error::GaveUp;
pub use flexible::{Score, Scorer};
pub use indubi_facts::{Error, Facts};
pub use pattern::Pattern;
pub use plan::Query;
pub use strict::Matcher;
pub use tuples::Tuples;

/// Another name for [`Facts`].
pub type CompiledExample = Facts;
