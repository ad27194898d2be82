//! The row that compares this build with the first release.

use crate::bench::{Bench, TRAINING_PAGES, output};
use crate::ratio::{Target, times};
use anyhow::{Context, Result, ensure};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

/// Version 0.1.
const COMMIT: &str = "652add4";

const APPLY: &str = "apply released.rules table.csv --format csv";

pub fn applying(bench: &Bench) -> Result<()> {
    let release = match &bench.options.release {
        Some(path) => path.canonicalize().with_context(|| format!("--release {}", path.display()))?,
        None => build()?,
    };
    // The release learns the model, so that both can read it.
    bench.save("table.csv", &bench.pages(TRAINING_PAGES)?)?;
    output(&mut bench.command(&release, "learn table.csv -o released.rules", 1))?;

    let pages = bench.size(10_000, 1_000);
    bench.save("table.csv", &bench.pages(pages)?)?;
    let apply = |side| if side == 0 { bench.indubi(APPLY, 1) } else { bench.command(&release, APPLY, 1) };
    ensure!(output(&mut apply(0))? == output(&mut apply(1))?, "the release decides otherwise by the same model");
    let seconds = bench.in_turns(|side| bench.process(apply(side)))?;
    times(&format!("`apply`, a block table of {pages} pages"), "release 0.1", seconds, Target::Faster(4.0));
    Ok(())
}

/// Builds the release's command from Git's history, unless an earlier run has.
fn build() -> Result<PathBuf> {
    let checkout = Path::new(env!("CARGO_MANIFEST_DIR")).join("..").canonicalize()?;
    let folder = checkout.join("target").join(format!("commit-{COMMIT}"));
    let program = folder.join("target/quick/indubi");
    if program.exists() {
        return Ok(program);
    }
    eprintln!("Building commit {COMMIT} in {}. That takes minutes, and --release spares them.", folder.display());
    fs::create_dir_all(&folder)?;
    let archive = folder.join("source.tar");
    output(Command::new("git").current_dir(&checkout).args(["archive", COMMIT, "--output"]).arg(&archive))?;
    output(Command::new("tar").current_dir(&folder).arg("-xf").arg(&archive))?;
    // In the profile of the command that it is compared with.
    let arguments = ["build", "--locked", "--profile", "quick", "--package", "indubi-cli", "--target-dir", "target"];
    output(Command::new(env!("CARGO")).current_dir(&folder).args(arguments))?;
    Ok(program)
}
