//! The pages of the docs that have commands after `<!-- verify -->`. The command's own tests run the others.

use super::desk::{Desk, entries, output, require, shared};
use super::manual;
use anyhow::{Context, Result, ensure};
use std::fs;
use std::os::unix::fs::symlink;

/// Follows each such page from top to bottom, in a folder that has real PDFs in `papers`, and `../shared` beside it.
pub fn commands() -> Result<()> {
    let desk = &Desk::new()?;
    require("parallel", "parallel")?;
    require("swipl", "swi-prolog-nox")?;
    symlink(shared("")?, desk.path("shared"))?;

    let (mut pages, mut ran) = (entries(&crate::root().join("docs"))?, 0);
    pages.push(crate::root().join("README.md"));
    for page in pages.iter().filter(|page| page.extension().is_some_and(|it| it == "md")) {
        let (name, steps) = (page.strip_prefix(crate::root())?.display(), manual::steps(&fs::read_to_string(page)?));
        if steps.iter().any(|step| step.is_marked) {
            let lines: Vec<String> = steps.into_iter().flat_map(|step| step.lines).collect();
            let folder = tempfile::tempdir_in(desk.path(""))?;
            symlink(shared("data/layout/law-articles/pdf")?, folder.path().join("papers"))?;
            output(desk.shell(&lines)?.current_dir(&folder)).with_context(|| name.to_string())?;
            println!("  {name}: {} lines run", lines.len());
            ran += 1;
        }
    }
    ensure!(ran > 0, "no block in the docs is marked with <!-- verify -->");
    Ok(())
}
