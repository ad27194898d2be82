//! The rows on `learn`.

use crate::bench::{Bench, output, shared};
use crate::ratio::{Target, peaks, times};
use anyhow::Result;
use std::process::{Command, Stdio};

const SETS: [&str; 4] = ["araucania-letters", "ajmc-commentaries", "ocrd-books", "sroie-receipts"];

/// Saves the yardstick's first split of a table, and prints the least seconds of its baseline's fit.
const FIT: &str = "
import sys, time, pathlib, baselines, splits
table, saved, clock, runs = sys.argv[1:]
time.perf_counter = getattr(time, clock)
train, test, _ = splits.label_split(splits.read_pages(pathlib.Path(table)), 30, 0)
splits.write_pages(pathlib.Path(saved), train)
print(min(baselines.label_blocks(train, test[:1])[1] for _ in range(int(runs))))
";

pub fn against_lightgbm(bench: &Bench) -> Result<()> {
    let tables = if bench.real.is_empty() {
        let sets = SETS.iter().take(bench.size(SETS.len(), 1));
        sets.map(|set| shared(&format!("data/layout/{set}/blocks.csv"))).collect::<Result<_>>()?
    } else {
        bench.save("real.csv", &bench.pages(bench.real.len())?)?;
        vec![bench.path("real.csv")]
    };
    let (mut fit, mut default, mut covering) = (0.0, 0.0, 0.0);
    for table in &tables {
        let mut python = Command::new(shared("yardstick/python")?);
        python.args(["-c", FIT]).arg(table).arg(bench.path("split.csv"));
        python.arg(if bench.options.cpu { "process_time" } else { "perf_counter" }).arg(bench.size(2, 1).to_string());
        fit += output(&mut python)?.trim().parse::<f64>()?;
        default += bench.process(bench.indubi("learn split.csv -o learned.rules", 1))?;
        covering += bench.process(bench.indubi("learn split.csv -o learned.rules --strategy covering", 1))?;
    }
    let mean = |ours: f64| [ours, fit].map(|sum| sum / tables.len() as f64);
    times("`learn`, 30 pages", "LightGBM's fit", mean(default), Target::Faster(5.0));
    times("`learn --strategy covering`, 30 pages", "LightGBM's fit", mean(covering), Target::Faster(20.0));
    Ok(())
}

pub fn on_two_threads(bench: &Bench) -> Result<()> {
    bench.model()?;
    for (name, arguments, pages) in [
        ("learn", "learn some.csv -o learned.rules", bench.size(300, 60)),
        ("apply", "apply model.rules some.csv --format csv", bench.size(10_000, 1_000)),
    ] {
        bench.save("some.csv", &bench.pages(pages)?)?;
        // Processor time cannot show what a second thread gains.
        let time = |threads| bench.time_by(false, || output(bench.indubi(arguments, threads).stdout(Stdio::null())));
        let both = bench.in_turns(|side| time([2, 1][side]))?;
        times(&format!("`{name}`, {pages} pages, two threads"), "one thread", both, Target::Faster(1.7));
    }
    Ok(())
}

pub fn on_more_pages(bench: &Bench) -> Result<()> {
    let (pages, files) = (bench.size(300, 30), ["many.csv", "few.csv"]);
    bench.save(files[0], &bench.pages(10 * pages)?)?;
    bench.save(files[1], &bench.pages(pages)?)?;
    let mut megabytes = [0.0; 2];
    let seconds = bench.in_turns(|side| {
        let learn = bench.indubi(&format!("learn {} -o learned.rules", files[side]), 1);
        let run = bench.watch(&learn, Stdio::null())?;
        megabytes[side] = run.megabytes.max(megabytes[side]);
        Ok(run.seconds)
    })?;
    let (work, against) = (format!("`learn`, {} pages", 10 * pages), format!("{pages} pages"));
    times(&work, &against, seconds, Target::AtMost(12.0));
    peaks(&work, &against, megabytes, 1000.0);
    Ok(())
}
