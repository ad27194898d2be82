//! The fact store: one example, bound to a schema, in the form that matching, deciding and learning all read.
//!
//! A descriptor is known by its position in the schema, an object by its number, and a value by its [`code`].
//! Describers write into a [`Facts`] that they use again for the next example.
//!
//! ```
//! use indubi_facts::{Facts, Rows};
//! use indubi_logic::Program;
//!
//! let program = Program::parse_rules("descriptor width/1 : real. descriptor on_top/2 : boolean.")?;
//! let (schema, width, on_top) = (program.schema(), 0, 1);
//!
//! let mut facts = Facts::default();
//! facts.start(schema, "letter", ["logo", "date"]);
//! facts.write_column(width).copy_from_slice(&[120.0, 63.0]);
//! let mut rows = Rows::default();
//! rows.push([0, 1], indubi_facts::code::TRUE);
//! facts.write(schema, on_top, &rows);
//!
//! assert_eq!(facts.column(width), Some(&[120.0, 63.0][..]));
//! assert_eq!(facts.codes(on_top, 2, |position| [0, 1][position]), [indubi_facts::code::TRUE]);
//! # Ok::<(), indubi_logic::ParseError>(())
//! ```

mod adjacency;
mod bit_rows;
pub mod code;
mod code_set;
mod derived;
mod error;
mod example;
mod fingerprint;
mod heads;
mod inference;
mod names;
mod relation;
mod rows;
mod store;
mod write;

pub use adjacency::{Adjacency, Layer};
pub use bit_rows::{BitRows, Word, members, subset};
pub use code_set::{CodeSet, Uncertain};
pub use error::Error;
pub use fingerprint::Fingerprint;
pub use heads::Head;
pub use rows::Rows;
pub use store::Facts;
