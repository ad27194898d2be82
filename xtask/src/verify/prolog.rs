//! SWI-Prolog loads exported models without a warning, and decides as indubi does.

use super::desk::{Desk, output, require, shared};
use anyhow::{Context, Result, ensure};
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::process::Command;

/// Pages under ../shared/data/layout, each with the options that both strategies get.
const PAGES: [(&str, &str); 3] = [
    ("araucania-letters/native", ""),
    ("ocrd-books/blocks.csv", "--concept label"),
    // An export does not express the flexible matching of classes.
    ("ajmc-commentaries/blocks.csv", "--matching strict"),
];

/// The background files of the tasks under ../shared/data/relational.
const TASKS: [&str; 8] = [
    "mutagenesis/mutagenesis.b",
    "carcinogenesis/carcinogenesis.b",
    "krk/krk.b",
    "aids/aids.b",
    "trains1/bk.pl",
    "trains3/bk.pl",
    "zendo1/bk.pl",
    "zendo3/bk.pl",
];

/// Tasks under ../shared with exact theories: games, and a mode that a clause must heed.
const THEORIES: [&str; 4] = [
    "data/relational/popper/iggp-buttons-next/bk.pl",
    "data/relational/popper/iggp-rps-next-score/bk.pl",
    "data/relational/popper/zendo3/bk.pl",
    "cases/prolog/export-modes/t.b",
];

/// The arguments of ../shared/cases/generate.py for recursive tasks.
const GENERATED: [&str; 2] = ["ancestor", "reachable"];

/// Enough of Aleph to load a background, whose own warnings don't count; and the two ways to ask for all decisions.
const HARNESS: &str = r"
:- op(200, fy, #).
modeh(_, _). modeb(_, _). determination(_, _). set(_, _).
:- multifile message_hook/3.
:- dynamic quiet/0.
message_hook(_, warning, _) :- quiet.
background(File) :- assertz(quiet), consult(File), retractall(quiet).
show(Source, Example, Head) :-
    findall(V-S, indubi_decide(Example, Head, V, S), [Value-Score]),
    Head =.. [Concept|Arguments],
    atomic_list_concat(Arguments, ' ', Objects),
    format('~w\t~w\t~w\t~w\t~12f~n', [Source, Objects, Concept, Value, Score]).
pages :- forall((indubi_head(Example, Head, _), indubi_concept(Head, _, _)), show(Example, Example, Head)).
task :- forall(case(Source, Head), show(Source, _, Head)).
";

/// The value and score for each source, object and concept.
type Decisions = BTreeMap<[String; 3], (String, f64)>;

pub fn learned_models() -> Result<()> {
    let desk = &Desk::new()?;
    require("swipl", "swi-prolog-nox")?;
    desk.write("harness.pl", HARNESS)?;
    desk.indubi("demo demo", &[])?;
    compare(desk, "generated letters", &desk.path("demo/labelled"), "", None)?;
    for (name, options) in PAGES {
        compare(desk, name, &shared(&format!("data/layout/{name}"))?, options, None)?;
    }
    for (name, background) in TASKS.iter().zip(backgrounds()?) {
        compare(desk, name, &background, "", Some(&background))?;
    }
    for name in THEORIES {
        compare(desk, name, &shared(name)?, "", Some(&shared(name)?))?;
    }
    for name in GENERATED {
        output(desk.command("python3").arg(shared("cases/generate.py")?).args([name, "40", name]))?;
        compare(desk, name, &desk.path(name), "", Some(&desk.path(name).join("bk.pl")))?;
    }
    Ok(())
}

/// The tests that `cargo test` ignores: generated background rules, random clauses on generated and on real tasks, and recursion, second passes
/// and counts on random graphs.
pub fn random_clauses() -> Result<()> {
    require("swipl", "swi-prolog-nox")?;
    let mut tests = Command::new(env!("CARGO"));
    tests.current_dir(crate::root()).args(["test", "-p", "indubi-relational", "--test", "it", "--", "--ignored"]);
    let printed = output(tests.env("INDUBI_TASKS", std::env::join_paths(backgrounds()?)?))?;
    let passed: Vec<&str> = printed.lines().filter(|line| line.ends_with("... ok")).collect();
    ensure!(!passed.is_empty(), "no test ran:\n{printed}");
    passed.iter().for_each(|line| println!("  {line}"));
    Ok(())
}

fn backgrounds() -> Result<Vec<PathBuf>> {
    TASKS.iter().map(|task| shared(&format!("data/relational/{task}"))).collect()
}

/// Learns from the input with each strategy, and compares every decision on it.
fn compare(desk: &Desk, name: &str, input: &Path, options: &str, background: Option<&Path>) -> Result<()> {
    for strategy in ["weighted", "covering"] {
        // Nor does it express how covering models recover omissions.
        let strict = if strategy == "covering" && !options.contains("strict") { "--matching strict" } else { "" };
        desk.indubi(&format!("learn -o model.rules --strategy {strategy} {options} {strict}"), &[input])?;
        desk.indubi("convert model.rules --to prolog -o model.pl", &[])?;
        if background.is_none() {
            // Only a model asks for lines.
            let has_lines = std::fs::read_to_string(desk.path("model.rules"))?.contains("line_label(");
            let model = if has_lines { "--model model.rules" } else { "" };
            desk.indubi(&format!("convert --to prolog -o data.pl {model}"), &[input])?;
        }
        let table = desk.indubi("apply model.rules --format csv", &[input])?;
        let ours = decisions(csv::Reader::from_reader(table.as_bytes()))?;
        let theirs = by_prolog(desk, &ours, background).with_context(|| format!("{name}, {strategy}"))?;
        for (head, (value, score)) in &ours {
            let other = theirs.get(head);
            let agrees = other.is_some_and(|other| other.0 == *value && (other.1 - score).abs() < 1e-5);
            ensure!(
                agrees,
                "{name}, {strategy}: for {head:?}, `apply` says {value:?} at {score}, and Prolog {other:?}"
            );
        }
        let values: BTreeSet<_> = ours.values().map(|decision| &decision.0).collect();
        ensure!(values.len() > 1, "{name}, {strategy}: the model says the same of everything, which tests nothing");
        println!("  {name}, {strategy}: {} decisions agree", ours.len());
    }
    Ok(())
}

fn by_prolog(desk: &Desk, asked: &Decisions, background: Option<&Path>) -> Result<Decisions> {
    if let Some(file) = background {
        let cases: String = asked.keys().map(|[atom, ..]| format!("case({atom:?}, {atom}).\n")).collect();
        desk.write("data.pl", &format!(":- background({file:?}).\n{cases}"))?;
    }
    let goal = format!("set_stream(user_output, encoding(utf8)), {}", background.map_or("pages", |_| "task"));
    let arguments = ["-q", "-f", "none", "-g", &goal, "-t", "halt", "harness.pl", "data.pl", "model.pl"];
    let run = desk.command("swipl").args(arguments).output()?;
    ensure!(run.status.success() && run.stderr.is_empty(), "swipl says:\n{}", String::from_utf8_lossy(&run.stderr));
    decisions(csv::ReaderBuilder::new().has_headers(false).delimiter(b'\t').quoting(false).from_reader(&*run.stdout))
}

fn decisions(mut table: csv::Reader<&[u8]>) -> Result<Decisions> {
    let decision = |row: csv::Result<csv::StringRecord>| {
        let row = row?;
        ensure!(row.len() >= 5, "{row:?} is no decision");
        Ok(([0, 1, 2].map(|at| row[at].to_owned()), (row[3].to_owned(), row[4].parse()?)))
    };
    table.records().map(decision).collect()
}
