//! Workloads that the criterion benchmarks and the table of `cargo xtask bench` share, each with its baseline.
//!
//! ```
//! let work = indubi_benches::Strict::on_pages(&indubi_samples::letters(5, 1), 2)?;
//! assert_eq!(work.by_matcher()?, work.by_vf2());
//! assert!(work.by_vf2().iter().any(|&count| count > 1));
//! # Ok::<(), anyhow::Error>(())
//! ```

mod flexible;
mod sketch;
mod strict;

pub use flexible::Flexible;
pub use strict::Strict;

use indubi::formats::TableWriter;
use indubi::layout::{Describer, Description, Page};
use indubi::logic::{Example, Program, Schema};
use std::io;

/// Pages as a block table.
pub fn block_table(pages: &[Page]) -> io::Result<Vec<u8>> {
    let mut table = TableWriter::new(Vec::new());
    pages.iter().try_for_each(|page| table.write(page))?;
    table.finish()
}

/// Each page as the 1997 paper describes it, and the domains of its descriptors.
pub fn described(pages: &[Page]) -> (Schema, Vec<Example>) {
    let (describer, mut program) = (Describer::new(Description::Paper), Program::default());
    describer.declare(&mut program);
    (program.schema().clone(), pages.iter().map(|page| describer.describe(page)).collect())
}
