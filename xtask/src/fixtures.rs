//! The generated files in fixtures/.

use anyhow::{Context, Result};
use indubi::formats::{TableWriter, write_atomically};
use indubi::layout::Page;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Options {
    /// Write them into this folder instead
    #[arg(long, value_name = "FOLDER")]
    out: Option<PathBuf>,
}

/// The letters of the 1997 experiment.
pub fn letters() -> Vec<Page> {
    indubi_samples::letters(30, 1997)
}

/// The training and test pages of the 1991 experiment.
pub fn office() -> (Vec<Page>, Vec<Page>) {
    indubi_samples::office(1991)
}

pub fn run(options: Options) -> Result<()> {
    let folder = options.out.unwrap_or_else(|| crate::root().join("fixtures"));
    std::fs::create_dir_all(&folder).with_context(|| format!("cannot make {}", folder.display()))?;
    let (train, test) = office();
    for (name, pages) in [("letters.csv", letters()), ("office-train.csv", train), ("office-test.csv", test)] {
        let path = folder.join(name);
        let written = write_atomically(&path, |out| {
            let mut table = TableWriter::new(out);
            pages.iter().try_for_each(|page| table.write(page))?;
            table.finish().map(drop)
        });
        written.with_context(|| format!("cannot write {}", path.display()))?;
        eprintln!("{}: {} pages", path.display(), pages.len());
    }
    Ok(())
}
