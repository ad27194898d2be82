//! Builds the benchmarks' table and the command, and runs the table.

use anyhow::{Context, Result, ensure};
use std::ffi::OsString;
use std::process::Command;

#[derive(clap::Args)]
#[command(disable_help_flag = true)]
pub struct Options {
    /// Options and rows, which `--help` lists
    #[arg(allow_hyphen_values = true, trailing_var_arg = true)]
    arguments: Vec<OsString>,
}

pub fn run(options: Options) -> Result<()> {
    let build = ["build", "--profile", "quick", "--package", "indubi-benches", "--package", "indubi-cli"];
    let built =
        Command::new(env!("CARGO")).current_dir(crate::root()).args(build).status().context("cannot run cargo")?;
    ensure!(built.success(), "the build failed; see above");
    let table = std::env::current_exe()?.with_file_name("../quick/table");
    let status = Command::new(table).args(options.arguments).status().context("cannot run the table")?;
    ensure!(status.success(), "the table is not complete");
    Ok(())
}
