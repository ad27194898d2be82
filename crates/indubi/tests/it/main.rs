//! Tests of the library through its public interface. All pages are generated or written here.

mod clause_scores;
mod collection;
mod evaluation;
mod format_1;
mod format_2;
mod in_memory;
mod inputs;
mod labels;
mod model;
mod output;
mod rows;
mod support;
mod trainer;
mod twins;
mod warnings;
