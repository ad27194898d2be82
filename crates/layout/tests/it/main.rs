//! The pages in these tests are made up for them.

mod bound;
mod describe;
mod plain;
mod structure;
