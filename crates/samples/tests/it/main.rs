//! Tests of the public interface.

mod forms;
mod letters;
mod office;
mod pages;

use indubi_layout::{Block, Page};

/// The blocks of `pages` with this label.
fn labelled<'a>(pages: &'a [Page], label: &str) -> Vec<&'a Block> {
    pages.iter().flat_map(Page::blocks).filter(|block| block.label().as_str() == label).collect()
}
