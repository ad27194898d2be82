//! Holds README.md and docs/ to the product: their commands work, print what is shown, and their links lead somewhere.
//!
//! Each page is followed from top to bottom in a folder that has only `fixtures`. A block of code is run if it calls
//! `indubi`, without its `cargo` and `git` lines. In a transcript, the commands are the lines after `$ `, and the other
//! lines are what they print, with `...` for any lines that are left out. A comment before a block changes that:
//!
//! - `<!-- verify -->`: it needs other tools or outside data, and is left to `cargo xtask verify`;
//! - `<!-- not run -->`: it is a synopsis, or it never ends;
//! - `<!-- file: NAME -->`: it is saved as that file.

use crate::support::{Desk, INDUBI};
use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

const LEFT_OUT: &str = "...";

#[derive(Debug, PartialEq)]
enum Step {
    Save { name: String, text: String },
    Run { script: String, shown: Vec<String> },
}

/// What the checks need of a page.
#[derive(Default)]
struct Outline {
    steps: Vec<Step>,
    anchors: Vec<String>,
    links: Vec<String>,
}

impl Outline {
    fn of(markdown: &str) -> Self {
        let (mut outline, mut marker, mut text) = (Self::default(), String::new(), String::new());
        for event in Parser::new_ext(markdown, Options::ENABLE_TABLES) {
            match event {
                Event::Html(comment) => marker = comment.trim().replace("<!-- ", "").replace(" -->", ""),
                Event::Start(Tag::Heading { .. } | Tag::CodeBlock(_)) => text.clear(),
                Event::Text(part) | Event::Code(part) => text += &part,
                Event::End(TagEnd::Heading(_)) => outline.anchors.push(anchor(&text)),
                Event::End(TagEnd::CodeBlock) => outline.steps.extend(steps(&std::mem::take(&mut marker), &text)),
                Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => {
                    outline.links.push(dest_url.into_string());
                }
                _ => {}
            }
        }
        outline
    }

    fn open(page: &Path) -> Self {
        Self::of(&fs::read_to_string(page).unwrap())
    }
}

/// The anchor that GitHub gives a heading.
fn anchor(heading: &str) -> String {
    heading.to_lowercase().replace(' ', "-").replace(|c: char| !c.is_alphanumeric() && !"-_".contains(c), "")
}

fn steps(marker: &str, code: &str) -> Vec<Step> {
    if let Some(name) = marker.strip_prefix("file: ") {
        return vec![Step::Save { name: name.into(), text: code.into() }];
    }
    if ["verify", "not run"].contains(&marker) {
        return Vec::new();
    }
    if let Some(transcript) = code.strip_prefix("$ ") {
        let turn = |turn: &str| {
            let mut lines = turn.lines().map(String::from);
            Step::Run { script: lines.next().unwrap_or_default(), shown: lines.collect() }
        };
        return transcript.split("\n$ ").map(turn).collect();
    }
    let runs_indubi = |line: &str| line.starts_with("indubi ") || line.contains("| indubi ");
    if !code.lines().any(runs_indubi) {
        return Vec::new();
    }
    let own: Vec<&str> = code.lines().filter(|line| !line.starts_with("cargo ") && !line.starts_with("git ")).collect();
    vec![Step::Run { script: own.join("\n"), shown: vec![LEFT_OUT.into()] }]
}

fn shows(shown: &[String], printed: &[&str]) -> bool {
    match shown {
        [] => printed.is_empty(),
        [first, rest @ ..] if first == LEFT_OUT => (0..=printed.len()).any(|skip| shows(rest, &printed[skip..])),
        [first, rest @ ..] => printed.first().is_some_and(|it| it.trim_end() == first) && shows(rest, &printed[1..]),
    }
}

/// Why a link on this page leads nowhere, if it does.
fn fault_of_link(page: &Path, link: &str) -> Option<&'static str> {
    let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
    let target = if file.is_empty() { page.to_owned() } else { page.with_file_name(file) };
    if !target.exists() {
        Some("there is no such file")
    } else if !anchor.is_empty() && !Outline::open(&target).anchors.iter().any(|it| it == anchor) {
        Some("there is no such heading")
    } else {
        None
    }
}

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").canonicalize().unwrap()
}

/// The pages under docs/.
fn docs() -> impl Iterator<Item = PathBuf> {
    let files = fs::read_dir(root().join("docs")).unwrap().map(|entry| entry.unwrap().path());
    files.filter(|file| file.extension().is_some_and(|it| it == "md"))
}

fn readme() -> PathBuf {
    root().join("README.md")
}

/// Runs a script of the page, which must succeed. Gives its results and messages together, as a terminal shows them.
fn run(desk: &Desk, page: &Path, script: &str) -> String {
    let path = format!("{}:{}", Path::new(INDUBI).parent().unwrap().display(), std::env::var("PATH").unwrap());
    let mut shell = Command::new("sh");
    shell.args(["-ec", &format!("exec 2>&1\n{script}")]).current_dir(desk.path("")).env("PATH", path);
    let output = shell.env("COLUMNS", "120").output().unwrap();
    let printed = String::from_utf8_lossy(&output.stdout).into_owned();
    let advice = "if it needs outside data or tools, put `<!-- verify -->` before its block";
    assert!(output.status.success(), "{}:\n{script}\n{printed}\n{advice}", page.display());
    printed
}

#[test]
fn markers_choose_the_blocks() {
    let page = "Run\n\n    cargo build\n    indubi a\n\n<!-- verify -->\n```sh\nindubi b\n```\n\
        ```\n$ indubi c\nout\n$ cat d\n```\n\n    f(X) :- g(X).\n\n<!-- file: e -->\n```\nindubi f\n```\n";
    let expected = [
        Step::Run { script: "indubi a".into(), shown: vec![LEFT_OUT.into()] },
        Step::Run { script: "indubi c".into(), shown: vec!["out".into()] },
        Step::Run { script: "cat d".into(), shown: Vec::new() },
        Step::Save { name: "e".into(), text: "indubi f\n".into() },
    ];
    assert_eq!(Outline::of(page).steps, expected);
}

#[test]
fn a_transcript_leaves_lines_out_only_where_it_says_so() {
    let fits = |shown: &str| shows(&shown.split(' ').map(String::from).collect::<Vec<_>>(), &["a", "b", "c"]);
    assert_eq!(["a b c", "a ... c", "... b ...", "a b c ..."].map(fits), [true; 4]);
    assert_eq!(["a b", "a c", "... b", "... c ... a", "a x ..."].map(fits), [false; 5]);
}

#[test]
fn the_commands_in_the_docs_work_and_print_what_is_shown() {
    let mut scripts = 0;
    for page in docs().chain([readme()]) {
        let desk = Desk::new();
        std::os::unix::fs::symlink(root().join("fixtures"), desk.path("fixtures")).unwrap();
        for step in Outline::open(&page).steps {
            match step {
                Step::Save { name, text } => _ = desk.put(&name, text),
                Step::Run { script, shown } => {
                    let printed = run(&desk, &page, &script);
                    let lines: Vec<&str> = printed.lines().collect();
                    assert!(shows(&shown, &lines), "{}: `{script}` now prints\n{printed}", page.display());
                    scripts += 1;
                }
            }
        }
    }
    assert!(scripts >= 20, "only {scripts} scripts were found");
}

#[test]
fn a_link_to_a_missing_file_or_heading_is_found() {
    let desk = Desk::new();
    desk.put("a.md", "# A\n").put("b.md", "## 1. The papers' `learn`, too\n\n```sh\n# comment\n```\n");
    let is_sound = |link| fault_of_link(&desk.path("a.md"), link).is_none();
    assert_eq!(["b.md", "#a", "b.md#1-the-papers-learn-too"].map(is_sound), [true; 3]);
    assert_eq!(["c.md", "#b", "b.md#a", "b.md#comment"].map(is_sound), [false; 4]);
}

#[test]
fn every_link_in_the_docs_leads_somewhere() {
    let mut faults = Vec::new();
    for page in docs().chain([readme()]) {
        for link in Outline::open(&page).links.iter().filter(|link| !link.contains("://")) {
            faults.extend(fault_of_link(&page, link).map(|fault| format!("{}: {link}: {fault}", page.display())));
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn the_readme_links_to_every_page() {
    let linked: Vec<PathBuf> = Outline::open(&readme()).links.iter().map(|link| root().join(link)).collect();
    assert_eq!(docs().find(|page| !linked.contains(page)), None);
}

#[test]
fn the_headline_figures_are_those_that_were_measured() {
    let read = |page: &str| fs::read_to_string(root().join(page)).unwrap();
    let (readme, measured) = (read("README.md"), read("docs/results.md") + &read("docs/speed.md"));
    let headline = readme.split("\n## ").find(|section| section.starts_with("Headline figures")).unwrap();
    let figures = |text: &str| -> Vec<String> {
        let runs = text.split(|c: char| !c.is_ascii_digit() && c != '.').map(|run| run.trim_matches('.'));
        runs.filter(|run| run.contains('.')).map(String::from).collect()
    };
    let (headline, measured) = (figures(headline), figures(&measured));
    assert!(!headline.is_empty());
    assert_eq!(headline.iter().find(|figure| !measured.contains(figure)), None);
}
