//! On-line discretisation: the interval around a seed's value that best separates positives from negatives.
//!
//! This is the operator of Malerba, Esposito, Semeraro and Caggese (1997), with one candidate added. Their theorem
//! that the best cut is a boundary fails at the ends of the table, so the span of the positives is tried as well.
//!
//! ```
//! use indubi_discretize::Table;
//!
//! let table = Table::new([(0.5, true), (0.7, false), (0.9, false), (1.5, true), (1.7, true), (2.5, false)]);
//! let best = table.best(1.5).expect("the seed is a positive");
//! assert_eq!((best.low(), best.high(), best.negatives()), (1.5, 1.7, 0));
//! ```

mod interval;
mod table;

pub use interval::Interval;
pub use table::Table;
