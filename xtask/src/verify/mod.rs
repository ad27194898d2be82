//! The checks that need more than Rust, a file each.

pub mod browser;
pub mod desk;
mod docs;
mod formats;
mod install;
mod label_studio;
mod letters;
mod manual;
mod package;
mod prolog;

use anyhow::{Context, ensure};
use std::path::PathBuf;
use std::process::Command;

type Check = (&'static str, fn() -> anyhow::Result<()>);

const CHECKS: &[Check] = &[
    ("formats", formats::samples),
    ("written", formats::written_back),
    ("label-studio", label_studio::exports),
    ("prolog", prolog::learned_models),
    ("clauses", prolog::random_clauses),
    ("browser", browser::check),
    ("docs", docs::commands),
    ("letters", letters::guides),
    ("install", install::command),
    ("libraries", install::libraries),
    ("python", package::tests),
    ("cluster", package::cluster),
    ("wheel", package::installs),
];

#[derive(clap::Args)]
pub struct Options {
    /// The checks to run [default: all]
    #[arg(value_name = "CHECK", value_parser = CHECKS.iter().map(|check| check.0).collect::<Vec<_>>())]
    only: Vec<String>,
}

pub fn run(options: Options) -> anyhow::Result<()> {
    let mut failed = Vec::new();
    for &(name, check) in CHECKS.iter().filter(|it| options.only.is_empty() || options.only.contains(&it.0.into())) {
        match check() {
            Ok(()) => println!("{name}: passed"),
            Err(error) => {
                println!("{name}: FAILED: {error:#}");
                failed.push(name);
            }
        }
    }
    ensure!(failed.is_empty(), "these checks failed: {}", failed.join(", "));
    Ok(())
}

/// The command under test: the one that `INDUBI` names, or else this checkout's, built now.
fn indubi() -> anyhow::Result<PathBuf> {
    match std::env::var_os("INDUBI") {
        Some(path) => Ok(std::path::absolute(path)?),
        None => crate::heavy::indubi(),
    }
}

/// Runs a program at the top of the checkout.
fn succeed(command: &mut Command) -> anyhow::Result<()> {
    let program = command.get_program().display().to_string();
    let status = command.current_dir(crate::root()).status().with_context(|| format!("install {program} first"))?;
    ensure!(status.success(), "{program} ended with {status}");
    Ok(())
}
