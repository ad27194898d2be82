//! The project's chores, a file each. Run them with `cargo xtask`.

mod experiment;
mod fixtures;
mod heavy;
mod python;
mod snapshots;
mod verify;

use clap::Parser;
use std::path::Path;

/// The project's chores.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Chore {
    /// Measures indubi beside its peers
    Bench(heavy::Forwarded),
    /// Measures the Python package beside its peers
    BenchPython(heavy::Forwarded),
    /// Repeats the experiments of the 1997 and 1991 papers
    Experiment(experiment::Options),
    /// Generates the files in fixtures/ again
    Fixtures(fixtures::Options),
    /// Runs the tests, and shows each snapshot that changed for review
    Snapshots(snapshots::Options),
    /// Draws the picture of the studio in docs/ again
    Screenshot,
    /// Compares the studio's choice of pages with a random one
    Simulate(heavy::Forwarded),
    /// Runs the checks that need more than Rust
    Verify(verify::Options),
}

fn main() -> anyhow::Result<()> {
    match Chore::parse() {
        Chore::Bench(arguments) => heavy::bench(arguments),
        Chore::BenchPython(arguments) => heavy::bench_python(arguments),
        Chore::Experiment(options) => experiment::run(options),
        Chore::Fixtures(options) => fixtures::run(options),
        Chore::Snapshots(options) => snapshots::run(options),
        Chore::Screenshot => verify::browser::screenshot(),
        Chore::Simulate(arguments) => heavy::simulate(arguments),
        Chore::Verify(options) => verify::run(options),
    }
}

/// The top of the checkout.
fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("xtask is a folder of the checkout")
}
