//! Runs the commands that README.md and docs/ show.
//!
//! Each page is one shell script in an empty folder, made of its code blocks that run `indubi`, without their `cargo`
//! and `git` lines. A comment on the line before a block changes that:
//!
//! - `<!-- verify -->`: it needs other tools or outside data, and is left to `cargo xtask verify`;
//! - `<!-- not run -->`: it is a synopsis, or it never ends;
//! - `<!-- file: NAME -->`: it is saved as that file.

use crate::support::{Desk, INDUBI};
use std::path::Path;
use std::process::Command;

/// Each fenced or indented block, with the last line of text before it.
fn blocks(markdown: &str) -> Vec<(&str, Vec<&str>)> {
    let (mut blocks, mut before, mut lines) = (Vec::new(), "", markdown.lines().peekable());
    while let Some(line) = lines.next() {
        if line.starts_with("```") {
            blocks
                .push((std::mem::take(&mut before), lines.by_ref().take_while(|it| !it.starts_with("```")).collect()));
        } else if line.starts_with("    ") {
            let rest = std::iter::from_fn(|| lines.next_if(|it| it.starts_with("    ") || it.is_empty()));
            let block = [line].into_iter().chain(rest).map(|it| it.get(4..).unwrap_or(""));
            blocks.push((std::mem::take(&mut before), block.collect()));
        } else if !line.is_empty() {
            before = line;
        }
    }
    blocks
}

fn script(markdown: &str) -> String {
    let mut script = String::new();
    for (before, lines) in blocks(markdown) {
        let marker = before.strip_prefix("<!-- ").and_then(|it| it.strip_suffix(" -->")).unwrap_or("");
        // In a transcript, only the lines after a prompt are commands.
        let prompted: Vec<&str> = lines.iter().filter_map(|line| line.strip_prefix("$ ")).collect();
        let commands = if prompted.is_empty() { &lines } else { &prompted };
        let runs_indubi = |line: &&str| line.starts_with("indubi ") || line.contains(" indubi ") && line.contains('|');
        if let Some(name) = marker.strip_prefix("file: ") {
            script += &format!(
                "mkdir -p \"$(dirname {name})\"\ncat > {name} <<'END_OF_FILE'\n{}\nEND_OF_FILE\n",
                lines.join("\n")
            );
        } else if !["verify", "not run"].contains(&marker) && commands.iter().any(runs_indubi) {
            let own = commands.iter().filter(|line| !line.starts_with("cargo ") && !line.starts_with("git "));
            script.extend(own.map(|line| format!("{line}\n")));
        }
    }
    script
}

#[test]
fn markers_choose_the_blocks() {
    let page = "Run\n\n    cargo build\n    indubi a\n\n<!-- verify -->\n```sh\nindubi b\n```\n```\n$ indubi c\nout\n```\n\n    f(X) :- g(X).\n";
    assert_eq!(script(page), "indubi a\n\nindubi c\n");
}

#[test]
fn the_commands_in_the_docs_work() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let docs = std::fs::read_dir(root.join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let path = format!("{}:{}", Path::new(INDUBI).parent().unwrap().display(), std::env::var("PATH").unwrap());
    let mut commands = 0;
    for page in docs.filter(|page| page.extension().is_some_and(|it| it == "md")).chain([root.join("README.md")]) {
        let (desk, script) = (Desk::new(), script(&std::fs::read_to_string(&page).unwrap()));
        let output =
            Command::new("sh").args(["-exc", &script]).current_dir(desk.path("")).env("PATH", &path).output().unwrap();
        let advice = "if it needs outside data or tools, put `<!-- verify -->` before its block";
        assert!(output.status.success(), "{}:\n{}\n{advice}", page.display(), String::from_utf8_lossy(&output.stderr));
        commands += script.lines().filter(|line| line.starts_with("indubi ")).count();
    }
    assert!(commands >= 20, "only {commands} commands were found");
}
