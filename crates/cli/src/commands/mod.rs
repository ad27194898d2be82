//! A module for each command, with its arguments and what it prints.

pub mod apply;
pub mod check;
pub mod clauses;
pub mod convert;
pub mod demo;
pub mod evaluate;
pub mod explain;
pub mod export;
pub mod learn;
pub mod manual;
pub mod report;
pub mod scorecard;
pub mod scores;
mod sizes;
pub mod studio;
pub mod summary;
