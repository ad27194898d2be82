//! Tables as spreadsheets and people save them. The block table and plain tables are both read through this crate.
//!
//! ```
//! use indubi_sheet::{Header, Number, Rows};
//!
//! let file = "Harvest of 2021\n\nFruit;Mass (g)\r\nmelon;1.200,5\r\n";
//! let header = Header::candidates(file).find(|header| header.names().any(|name| name == "mass_g")).unwrap();
//! let mut rows = Rows::new(file.as_bytes(), header)?;
//! assert!(rows.advance()? && rows.cell(0) == "Fruit");
//! assert!(rows.advance()? && rows.line() == 4);
//! assert_eq!(Number::parse(rows.cell(1)).unwrap().value(None, b';'), Ok(1200.5));
//! # Ok::<(), indubi_sheet::Error>(())
//! ```

mod cells;
mod date;
mod error;
mod frame;
mod gap;
mod header;
mod number;
mod recoding;
mod rows;
mod spelling;
mod split;

pub use cells::Cells;
pub use date::{Date, DateOrder, first_date_from, last_date_until};
pub use error::Error;
pub use frame::{Categories, Frame, Series};
pub use gap::{gap_descriptor, is_gap, is_placeholder, is_totals, na_is_a_code};
pub use header::{Header, column_name};
pub use number::{AmbiguousNumber, Number};
pub use recoding::{Recoded, Recoding};
pub use rows::{MAX_ROW_MB, Rows};
pub use spelling::{Spellings, is_same_name};
