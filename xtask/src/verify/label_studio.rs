//! What is written for Label Studio passes its validator, and what its converter writes is read.

use super::desk::{Desk, entries, output, shared};
use crate::root;
use anyhow::Result;

/// The cases that are full exports.
const CASES: [&str; 3] = ["label-studio-bare.json", "label-studio-emptied.json", "label-studio-pages.json"];

pub fn exports() -> Result<()> {
    let desk = &Desk::new()?;
    let mut exports =
        [entries(&root().join("fixtures/label-studio"))?, entries(&shared("data/formats/label-studio")?)?].concat();
    for case in CASES {
        exports.push(shared(&format!("cases/files/{case}"))?);
    }
    let mut script = super::package::environment()?.script("xtask/python/label_studio.py");
    print!("  {}", output(script.current_dir(desk.path("")).arg(super::indubi()?).args(exports))?);
    Ok(())
}
