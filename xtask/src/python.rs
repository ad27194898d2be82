//! Python environments under `target`, with this checkout's package in them.

use crate::root;
use crate::verify::desk::{Variables, entries, output, require};
use anyhow::Result;
use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

/// A virtual environment.
pub struct Python(PathBuf);

impl Python {
    /// The one in this folder, which is made when it is first needed.
    pub fn at(folder: PathBuf) -> Result<Self> {
        require("python3", "python3-venv")?;
        if !folder.join("bin/pip").exists() {
            output(Command::new("python3").args(["-m", "venv"]).arg(&folder))?;
        }
        Ok(Self(folder))
    }

    /// The one of this name under `target`, with the packages that a file of the checkout lists.
    pub fn with_requirements(name: &str, requirements: &str) -> Result<Self> {
        let python = Self::at(root().join("target").join(name))?;
        output(python.pip("install").arg("-r").arg(root().join(requirements)))?;
        Ok(python)
    }

    /// One of its programs, such as `python` or `indubi`.
    pub fn program(&self, name: &str) -> PathBuf {
        self.0.join("bin").join(name)
    }

    pub fn pip(&self, verb: &str) -> Command {
        let mut pip = Command::new(self.program("pip"));
        pip.args([verb, "--quiet", "--disable-pip-version-check"]);
        pip
    }

    /// Builds the checkout's wheel in a Cargo profile. `variables` may set up the build.
    pub fn build_wheel(&self, profile: &str, variables: Variables) -> Result<PathBuf> {
        let folder = self.0.join("wheels");
        if folder.exists() {
            fs::remove_dir_all(&folder)?;
        }
        output(in_profile(self.pip("wheel").arg(root()).arg("--wheel-dir").arg(&folder), profile).envs(variables))?;
        Ok(entries(&folder)?.remove(0))
    }

    /// Puts a wheel in place of any earlier one.
    pub fn install(&self, wheel: &Path) -> Result<()> {
        output(self.pip("install").args(["--force-reinstall", "--no-index"]).arg(wheel)).map(drop)
    }

    /// A script of the checkout, which may import those in xtask/python.
    pub fn script(&self, path: impl AsRef<OsStr>) -> Command {
        let mut python = Command::new(self.program("python"));
        python.env("PYTHONPATH", root().join("xtask/python")).arg(root().join(path.as_ref()));
        python
    }
}

/// Has pip build in another Cargo profile than `release`.
pub fn in_profile<'a>(pip: &'a mut Command, profile: &str) -> &'a mut Command {
    pip.env("MATURIN_PEP517_ARGS", format!("--profile {profile}"))
}
