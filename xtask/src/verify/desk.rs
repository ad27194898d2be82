//! An empty folder outside the checkout, and running programs in it.

use anyhow::{Context, Result, ensure};
use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::ffi::{OsStr, OsString};
use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};
use tempfile::TempDir;
use walkdir::{DirEntry, WalkDir};

/// What to add to a program's environment.
pub type Variables = BTreeMap<&'static str, OsString>;

pub struct Desk {
    /// The command, once it is needed. By default it is the one under test.
    indubi: OnceCell<PathBuf>,
    folder: TempDir,
}

impl Desk {
    pub fn new() -> Result<Self> {
        Ok(Self { indubi: OnceCell::new(), folder: tempfile::tempdir()? })
    }

    pub fn with_indubi(self, indubi: PathBuf) -> Self {
        Self { indubi: indubi.into(), ..self }
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn write(&self, name: &str, text: &str) -> Result<()> {
        let path = self.path(name);
        path.parent().map(fs::create_dir_all).transpose()?;
        Ok(fs::write(path, text)?)
    }

    /// A program that runs in the folder.
    pub fn command(&self, program: impl AsRef<OsStr>) -> Command {
        let mut command = Command::new(program);
        command.current_dir(&self.folder);
        command
    }

    /// A shell that runs these lines in the folder, with the command on its path, and stops at the first failure.
    pub fn shell(&self, lines: &[String]) -> Result<Command> {
        let bin = self.path("bin");
        if !bin.exists() {
            fs::create_dir(&bin)?;
            symlink(super::indubi()?, bin.join("indubi"))?;
        }
        let mut shell = self.command("bash");
        shell.env("PATH", format!("{}:{}", bin.display(), env::var("PATH")?));
        shell.args(["-o", "pipefail", "-exc", &lines.join("\n")]);
        Ok(shell)
    }

    /// What the command prints, given these arguments, which are parted by spaces, and then these inputs.
    pub fn indubi(&self, arguments: &str, inputs: &[&Path]) -> Result<String> {
        let indubi = self.indubi.get().cloned().map_or_else(super::indubi, Ok)?;
        output(
            self.command(self.indubi.get_or_init(|| indubi))
                .args(arguments.split_whitespace())
                .args(inputs)
                .arg("--quiet"),
        )
    }
}

/// What a program prints, if it succeeds.
pub fn output(command: &mut Command) -> Result<String> {
    let output = command.output().with_context(|| format!("cannot run {}", command.get_program().display()))?;
    let [printed, errors] = [&output.stdout, &output.stderr].map(|bytes| String::from_utf8_lossy(bytes));
    let end: Vec<&str> = printed.lines().chain(errors.lines()).collect();
    ensure!(output.status.success(), "{command:?} failed:\n{}", end[end.len().saturating_sub(60)..].join("\n"));
    Ok(printed.into_owned())
}

/// Fails unless a program is installed.
pub fn require(program: &str, package: &str) -> Result<()> {
    let found = Command::new(program).arg("--version").output();
    found.map(drop).with_context(|| format!("{program} is needed; on Debian, run `apt-get install {package}`"))
}

/// A path in the folder of public data beside the checkout.
pub fn shared(path: &str) -> Result<PathBuf> {
    let found = crate::root().join("../shared").join(path).canonicalize();
    found.with_context(|| format!("../shared/{path} is missing; put the shared folder beside the checkout"))
}

/// What a folder holds, in order. It must hold something.
pub fn entries(folder: &Path) -> Result<Vec<PathBuf>> {
    let entries = fs::read_dir(folder).with_context(|| format!("cannot read {}", folder.display()))?;
    let mut paths = entries.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
    ensure!(!paths.is_empty(), "{} is empty", folder.display());
    paths.sort();
    Ok(paths)
}

/// The XML files in a folder, at any depth.
pub fn xml_files(folder: &Path) -> Result<Vec<PathBuf>> {
    let entries = WalkDir::new(folder).into_iter().collect::<Result<Vec<_>, _>>()?;
    Ok(entries.into_iter().map(DirEntry::into_path).filter(|it| it.extension().is_some_and(|it| it == "xml")).collect())
}
