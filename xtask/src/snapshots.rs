//! Reviews insta's snapshots without `cargo insta`.

use anyhow::{Context, Result, ensure};
use similar::TextDiff;
use std::fs;
use std::io::{self, BufRead, Write};
use std::path::{Path, PathBuf};
use std::process::Command;
use walkdir::WalkDir;

#[derive(clap::Args)]
pub struct Options {
    /// Test only this package; may be given again
    #[arg(short, long, value_name = "NAME")]
    package: Vec<String>,
    /// Accept every change without asking
    #[arg(long)]
    accept: bool,
}

pub fn run(options: Options) -> Result<()> {
    let root = crate::root();
    // Proposals of an earlier run may be out of date.
    proposals(root)?.iter().try_for_each(fs::remove_file)?;
    let mut tests = Command::new(env!("CARGO"));
    tests.current_dir(root).args(["test", "--tests", "--no-fail-fast", "--quiet"]);
    tests.args(options.package.is_empty().then_some("--workspace"));
    tests.args(options.package.iter().flat_map(|package| ["--package", package]));
    tests.envs([("INSTA_UPDATE", "new"), ("INSTA_FORCE_PASS", "1"), ("INSTA_OUTPUT", "none")]);
    let status = tests.status().context("cannot run cargo")?;

    let refused = review(root, options.accept, &mut io::stdin().lock(), &mut io::stdout())?;
    ensure!(status.success(), "tests failed for another reason than their snapshots; see above");
    ensure!(refused == 0, "{refused} of the changes were not accepted; mend the code, or run again with --accept");
    Ok(())
}

/// The new versions that insta has left beside its snapshots.
fn proposals(root: &Path) -> Result<Vec<PathBuf>> {
    let walk = WalkDir::new(root).sort_by_file_name().into_iter();
    let entries = walk.filter_entry(|entry| entry.file_name() != "target" && entry.file_name() != ".git");
    let paths = entries.map(|entry| Ok(entry?.into_path())).collect::<Result<Vec<_>>>()?;
    Ok(paths.into_iter().filter(|path| path.to_string_lossy().ends_with(".snap.new")).collect())
}

/// Shows each change, and makes it if the answer is yes. Returns how many were refused.
fn review(root: &Path, accept: bool, answers: &mut dyn BufRead, out: &mut dyn Write) -> Result<usize> {
    let (proposals, mut refused) = (proposals(root)?, 0);
    for proposal in &proposals {
        let path = proposal.with_extension("");
        let old = if path.exists() { fs::read_to_string(&path)? } else { String::new() };
        let new = without_line_number(&fs::read_to_string(proposal)?);
        let name = path.strip_prefix(root)?.display().to_string();
        write!(out, "{}", TextDiff::from_lines(&old, &new).unified_diff().header(&name, &name))?;
        let mut answer = String::new();
        if !accept {
            write!(out, "Accept? [y/N] ")?;
            out.flush()?;
            answers.read_line(&mut answer)?;
            writeln!(out)?;
        }
        if accept || answer.trim_start().starts_with(['y', 'Y']) {
            indubi::formats::write_atomically(&path, |file| file.write_all(new.as_bytes()))?;
        } else {
            refused += 1;
        }
        fs::remove_file(proposal)?;
    }
    writeln!(out, "Snapshots changed: {}. Accepted: {}.", proposals.len(), proposals.len() - refused)?;
    Ok(refused)
}

/// A proposal's header says on which line its assertion stands, which would change with every edit above it.
fn without_line_number(proposal: &str) -> String {
    let (header, rest) = proposal.split_at(proposal.find("\n---").unwrap_or(0));
    let lines: Vec<&str> = header.split('\n').filter(|line| !line.starts_with("assertion_line:")).collect();
    lines.join("\n") + rest
}

#[cfg(test)]
mod tests {
    use std::fs;

    #[test]
    fn only_what_is_accepted_changes() {
        let folder = tempfile::tempdir().unwrap();
        let at = |name: &str| folder.path().join(name);
        for name in ["a.snap", "b.snap", "c.snap"] {
            fs::write(at(name), "---\nsource: x\n---\nold\n").unwrap();
            fs::write(at(&format!("{name}.new")), "---\nsource: x\nassertion_line: 7\n---\nnew\n").unwrap();
        }
        let mut shown = Vec::new();
        // The third question meets the end of the input.
        assert_eq!(super::review(folder.path(), false, &mut &b"n\ny\n"[..], &mut shown).unwrap(), 2);
        assert_eq!(String::from_utf8(shown).unwrap().matches("-old\n+new\n").count(), 3);
        assert_eq!(fs::read_to_string(at("b.snap")).unwrap(), "---\nsource: x\n---\nnew\n");
        assert!(["a.snap", "c.snap"].iter().all(|name| fs::read_to_string(at(name)).unwrap().ends_with("old\n")));
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 3);
    }
}
