//! The relational tasks, with default options on one thread.

use crate::bench::{Bench, output, shared};
use crate::ratio::{duration, yes_or_no};
use anyhow::{Context, Result};
use serde_json::Value;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Stdio;

struct Case {
    /// Under ../shared/data/relational.
    path: &'static str,
    /// In percent.
    least_accuracy: Option<f64>,
    /// Accuracy and clauses are means over so many seeds.
    seeds: usize,
    guide: &'static str,
}

/// The path that stands for mutagenesis as a table each of molecules, atoms and bonds.
const TABLES: &str = "mutagenesis as tables";
/// The path that stands for its Aleph files on folds that each seed draws, as those of the tables are.
const DRAWN: &str = "mutagenesis, drawn folds";

/// The slow ones come last.
const CASES: [Case; 11] = [
    Case { path: "zendo1", least_accuracy: Some(99.0), seeds: 1, guide: "`learn` in 0.1 s" },
    Case { path: "zendo3", least_accuracy: Some(96.5), seeds: 1, guide: "`learn` in 0.72 s" },
    Case { path: "krk/krk.b", least_accuracy: Some(99.6), seeds: 1, guide: "" },
    Case { path: "mutagenesis/mutagenesis.b", least_accuracy: Some(87.0), seeds: 10, guide: "12 clauses" },
    Case { path: DRAWN, least_accuracy: None, seeds: 10, guide: "" },
    Case { path: TABLES, least_accuracy: None, seeds: 10, guide: "as on drawn folds" },
    Case { path: "trains1", least_accuracy: Some(100.0), seeds: 1, guide: "`learn` in 0.2 s" },
    Case { path: "trains3", least_accuracy: Some(100.0), seeds: 1, guide: "`learn` in 0.2 s" },
    Case { path: "carcinogenesis/carcinogenesis.b", least_accuracy: Some(60.0), seeds: 1, guide: "" },
    Case { path: "popper/noisy-alzheimer_amine", least_accuracy: None, seeds: 1, guide: "" },
    Case { path: "aids/aids.b", least_accuracy: None, seeds: 1, guide: "`evaluate` in 10 s and 500 MB" },
];

pub fn table(bench: &Bench) -> Result<()> {
    println!("\n| Task | Folds | Seeds | Accuracy | Target | Met | Clauses | `learn` | `evaluate` | Memory | Guide |");
    println!("|---|--:|--:|--:|--:|---|--:|--:|--:|--:|---|");
    CASES.iter().take(bench.size(CASES.len(), 4)).try_for_each(|case| row(bench, case))
}

fn row(bench: &Bench, case: &Case) -> Result<()> {
    let (input, options) = match case.path {
        TABLES => (as_tables(&shared("data/relational/mutagenesis")?, bench.path("tables"))?, " --target active"),
        DRAWN => (shared("data/relational/mutagenesis/mutagenesis.b")?, ""),
        path => (shared(&format!("data/relational/{path}"))?, ""),
    };
    let learning = bench.watch(bench.indubi(&format!("learn -o task.rules{options}"), 1).arg(&input), Stdio::null())?;
    let folds = if case.path == DRAWN { " --folds 10" } else { "" };
    let evaluate = |seed: usize| bench.indubi(&format!("evaluate --format json --seed {seed}{options}{folds}"), 1);
    let evaluating = bench.watch(evaluate(0).arg(&input), Stdio::piped())?;
    let mut reports: Vec<Value> = vec![serde_json::from_str(&evaluating.output)?];
    for seed in 1..bench.size(case.seeds, 1) {
        reports.push(serde_json::from_str(&output(evaluate(seed).arg(&input))?)?);
    }
    let mean = |figure: fn(&Value) -> Option<f64>| {
        Some(reports.iter().map(figure).sum::<Option<f64>>()? / reports.len() as f64)
    };
    let accuracy = mean(|report| report["concepts"].as_object()?.values().next()?["accuracy"].as_f64());
    let accuracy = 100.0 * accuracy.context("no accuracy is reported")?;
    let clauses = mean(|report| report["clauses"].as_f64()).context("no size is reported")?;
    let cells = [
        case.path.trim_start_matches("popper/").split('/').next().unwrap_or_default().to_owned(),
        reports[0]["folds"].to_string(),
        reports.len().to_string(),
        format!("{accuracy:.2}%"),
        case.least_accuracy.map_or(String::new(), |least| format!("{least}%")),
        case.least_accuracy.map_or("", |least| yes_or_no(accuracy + 1e-9 >= least)).to_owned(),
        format!("{clauses:.1}"),
        duration(learning.seconds),
        duration(evaluating.seconds),
        format!("{:.0} MB", evaluating.megabytes),
    ];
    println!("| {} | {} |", cells.join(" | "), case.guide);
    Ok(())
}

/// Writes the facts of mutagenesis into a folder as three tables, and gives that.
fn as_tables(task: &Path, folder: PathBuf) -> Result<PathBuf> {
    let rows = |file: &str, predicate: &str| -> Result<Vec<String>> {
        let text = fs::read_to_string(task.join(file))?.replace(' ', "");
        let arguments =
            |line: &str| Some(line.strip_prefix(predicate)?.strip_prefix('(')?.split_once(')')?.0.to_owned());
        Ok(text.lines().filter_map(arguments).collect())
    };
    let (lumos, logps) = (rows("lumo.pl", "lumo")?, rows("logp.pl", "logp")?);
    let mut molecules = Vec::new();
    for (file, class) in [("mutagenesis.f", "yes"), ("mutagenesis.n", "no")] {
        for name in rows(file, "active")? {
            let number =
                |rows: &[String]| rows.iter().find_map(|row| Some(row.strip_prefix(&format!("{name},"))?.to_owned()));
            let (lumo, logp) =
                number(&lumos).zip(number(&logps)).with_context(|| format!("{name} has no lumo or logp"))?;
            molecules.push(format!("{name},{lumo},{logp},{class}"));
        }
    }
    fs::create_dir_all(&folder)?;
    let save = |name: &str, header: &str, rows: Vec<String>| {
        fs::write(folder.join(name), format!("{header}\n{}\n", rows.join("\n")))
    };
    save("molecules.csv", "molecule,lumo,logp,active", molecules)?;
    save("atoms.csv", "molecule,atom,element,type,charge", rows("atom_bond.pl", "atm")?)?;
    save("bonds.csv", "molecule,atom1,atom2,type", rows("atom_bond.pl", "bond")?)?;
    Ok(folder)
}
