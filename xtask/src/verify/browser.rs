//! The studio and the report in headless Chromium. The steps are in `xtask/browser`, and need Node.js 20 or later.

use super::{indubi, succeed};
use anyhow::Context;
use std::process::Command;

pub fn check() -> anyhow::Result<()> {
    let files = ["guards", "report", "studio"].map(|name| format!("xtask/browser/{name}.test.mjs"));
    succeed(node()?.args(["--test", "--test-concurrency=1", "--test-reporter=spec"]).args(files))
}

pub fn screenshot() -> anyhow::Result<()> {
    succeed(node()?.args(["xtask/browser/screenshot.mjs", "docs/studio.png"]))
}

fn node() -> anyhow::Result<Command> {
    let chromium = std::env::var_os("CHROMIUM").unwrap_or("chromium".into());
    succeed(Command::new(chromium).arg("--version")).context("put chromium on the path, or name it in CHROMIUM")?;
    let mut node = Command::new("node");
    node.env("INDUBI", indubi()?);
    Ok(node)
}
