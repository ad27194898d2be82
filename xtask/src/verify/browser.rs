//! The studio and the report in headless Chromium and Firefox. The steps are in `xtask/browser`, and need Node.js 20
//! or later.

use super::{indubi, succeed};
use anyhow::{Context, ensure};
use std::path::PathBuf;
use std::process::Command;

/// The values of the variable `BROWSER`.
const BROWSERS: [&str; 2] = ["chromium", "firefox"];
const STEPS: &str = "xtask/browser";
/// Where the library that drives the browsers is pinned and installed.
const TOOLS: &str = ".ci/web";

pub fn check() -> anyhow::Result<()> {
    let files = test_files()?;
    let mut failed = Vec::new();
    for browser in BROWSERS {
        println!("In {browser}:");
        let mut tests = node(browser)?;
        tests.args(["--test", "--test-concurrency=1", "--test-reporter=spec"]).args(&files);
        if succeed(&mut tests).is_err() {
            failed.push(browser);
        }
    }
    ensure!(failed.is_empty(), "tests failed in {}", failed.join(" and "));
    Ok(())
}

pub fn screenshot() -> anyhow::Result<()> {
    succeed(node("chromium")?.arg(format!("{STEPS}/screenshot.mjs")).arg("docs/studio.png"))
}

fn test_files() -> anyhow::Result<Vec<PathBuf>> {
    let entries = std::fs::read_dir(crate::root().join(STEPS))?;
    let mut files = entries.map(|entry| Ok(entry?.path())).collect::<anyhow::Result<Vec<_>>>()?;
    files.retain(|path| path.to_string_lossy().ends_with(".test.mjs"));
    files.sort();
    ensure!(!files.is_empty(), "{STEPS} holds no tests");
    Ok(files)
}

/// Node.js, set up for a browser that has been seen to start.
fn node(browser: &str) -> anyhow::Result<Command> {
    if !crate::root().join(TOOLS).join("node_modules/puppeteer-core").exists() {
        succeed(Command::new("npm").args(["ci", "--prefix", TOOLS, "--no-audit", "--no-fund"]))?;
    }
    let trial = format!("import {{ Browser }} from './{STEPS}/browser.mjs'; await new Browser().close();");
    succeed(Command::new("node").env("BROWSER", browser).args(["--input-type=module", "--eval", &trial]))
        .with_context(|| format!("{browser} does not start; install it, or name it in {}", browser.to_uppercase()))?;
    let mut node = Command::new("node");
    node.env("BROWSER", browser).env("INDUBI", indubi()?);
    Ok(node)
}
