//! Tests of the language, written in the language.

mod errors;
mod round_trip;
mod syntax;
