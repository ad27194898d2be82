//! The Python package: it installs in every way, passes its tests, and works on a cluster.

use super::desk::{Desk, output, require};
use super::install::{main_job, shared_build};
use crate::python::{Python, in_profile};
use crate::root;
use anyhow::{Context, Result, ensure};
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::OnceLock;

/// It must work with nothing else installed.
const FIRST_USE: &str = "
import indubi
indubi.learn('demo/labelled').save('letters.rules')
rows = indubi.Model.load('letters.rules').apply('demo/new')
assert 'receiver' in rows['value']
";

/// The environment that the checks run in.
pub fn environment() -> Result<Python> {
    Python::with_requirements("verify/python", "xtask/python/requirements.txt")
}

/// Built from the working tree, once in a run.
fn wheel() -> Result<&'static Path> {
    static WHEEL: OnceLock<PathBuf> = OnceLock::new();
    match WHEEL.get() {
        Some(wheel) => Ok(wheel),
        None => environment()?.build_wheel("dev", shared_build()?).map(|wheel| &**WHEEL.get_or_init(|| wheel)),
    }
}

fn installed() -> Result<Python> {
    let python = environment()?;
    python.install(wheel()?).map(|()| python)
}

pub fn tests() -> Result<()> {
    let printed = output(Command::new(installed()?.program("pytest")).arg("--quiet").current_dir(root()))?;
    let summary = printed.lines().last().unwrap_or_default();
    ensure!(!summary.contains("skipped"), "some tests were skipped: {summary}");
    println!("  {summary}");
    Ok(())
}

pub fn cluster() -> Result<()> {
    require("java", "default-jre-headless")?;
    let desk = Desk::new()?;
    print!("{}", output(installed()?.script("xtask/python/cluster.py").current_dir(desk.path("")))?);
    Ok(())
}

/// Installs the working tree's wheel, and the last commit from a Git URL, each into an empty environment.
pub fn installs() -> Result<()> {
    let (desk, wheel) = (Desk::new()?, wheel()?);
    ensure!(wheel.to_string_lossy().contains("-abi3-"), "{} serves only one Python", wheel.display());
    let python = Python::at(desk.path("wheel"))?;
    python.install(wheel)?;
    first_use(&python)?;
    println!("  installed from a wheel of the checkout, it learns and applies, and its command serves the studio");

    let python = Python::at(desk.path("git"))?;
    let url = format!("git+file://{}", root().display());
    output(in_profile(python.pip("install").arg(url), "dev").envs(shared_build()?))?;
    first_use(&python)?;
    println!("  installed from a Git URL, it does the same");
    Ok(())
}

fn first_use(python: &Python) -> Result<()> {
    let user = main_job(python.program("indubi"))?;
    output(user.command(python.program("python")).args(["-c", FIRST_USE]))?;
    let mut studio = user.command(python.program("indubi"));
    let mut studio = studio.args(["studio", "demo/new", "--quiet"]).stdout(Stdio::piped()).spawn()?;
    let page = studio.stdout.take().context("the studio has no output").and_then(first_page);
    studio.kill()?;
    studio.wait()?;
    ensure!(page?.contains("<html"), "the studio serves no page");
    Ok(())
}

/// What is served at the address that the studio prints.
fn first_page(printed: impl Read) -> Result<String> {
    let line = BufReader::new(printed).lines().next().context("the studio printed no address")??;
    let address = line.split_whitespace().find_map(|word| word.strip_prefix("http://"));
    let (host, path) = address.and_then(|it| it.split_once('/')).with_context(|| format!("`{line}` has no address"))?;
    let (mut server, mut page) = (TcpStream::connect(host)?, String::new());
    write!(server, "GET /{} HTTP/1.0\r\nHost: {host}\r\n\r\n", path.split('#').next().unwrap_or_default())?;
    server.read_to_string(&mut page)?;
    Ok(page)
}
