//! The README and the guide to labelling a collection, as typed, with real letters in place of the generated ones.

use super::desk::{Desk, entries, output, shared, xml_files};
use super::manual;
use anyhow::{Context, Result, ensure};
use std::fs;

/// As many as `indubi demo` labels.
const LABELLED: usize = 30;

pub fn guides() -> Result<()> {
    for page in ["README.md", "docs/label-a-collection.md"] {
        let desk = &Desk::new()?;
        let new = lay_out_as_demo(desk)?;
        let lines = script(&fs::read_to_string(crate::root().join(page))?);
        output(&mut desk.shell(&lines)?).context(page)?;

        let saved = xml_files(&desk.path("done"))?.len();
        ensure!(saved == new, "{page} saved {saved} of {new} letters");
        let model = fs::read_to_string(desk.path("letters.rules"))?;
        ensure!(model.contains("CustomZone#Dateline\" :-"), "{page} learned no rule for the date line:\n{model}");
        println!("  {page}: {} lines run, {saved} letters labelled", lines.len());
    }
    Ok(())
}

/// Copies the letters to the folders and names that `indubi demo demo` uses. Returns how many are new.
fn lay_out_as_demo(desk: &Desk) -> Result<usize> {
    let mut letters = xml_files(&shared("data/layout/araucania-letters/native")?)?;
    letters.sort();
    // The files are in order of their writer, and the labelled ones should show every hand.
    let step = (letters.len() / LABELLED).max(1);
    let labelled: Vec<_> = letters.iter().step_by(step).take(LABELLED).collect();
    let new = letters.iter().filter(|letter| !labelled.contains(letter));
    for (number, letter) in (1..).zip(labelled.iter().copied().chain(new)) {
        let folder = if number <= LABELLED { "labelled" } else { "new" };
        desk.write(&format!("demo/{folder}/letter{number:03}.xml"), &fs::read_to_string(letter)?)?;
    }
    Ok(entries(&desk.path("demo/new"))?.len())
}

/// The page's commands, but for the one that would write the generated letters.
fn script(markdown: &str) -> Vec<String> {
    let lines = manual::steps(markdown).into_iter().flat_map(|step| step.lines);
    lines.filter(|line| !line.starts_with("indubi demo ")).collect()
}
