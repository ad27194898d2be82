//! Tests of the command, run as a user runs it. All input is generated or written here.

mod apply;
mod bad_input;
mod convert;
#[cfg(unix)]
mod docs;
mod documents;
mod evaluate;
mod export;
mod figures;
mod help;
mod labels;
mod learn;
mod lines_and_links;
mod lost_work;
mod reasons;
mod released;
mod rendering;
mod report;
mod support;
mod tasks;
mod wording;
