//! Tests of reading order and of the writers. All pages are made up here.

mod conventions;
mod formats;
mod notes;
mod order;
mod properties;
mod roles;
mod support;
mod text;
