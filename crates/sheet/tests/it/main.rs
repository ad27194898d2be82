//! Tests of the reader of sheets. All input is written here.

mod cells;
mod dates;
mod recoding;
mod rows;
mod twin;
