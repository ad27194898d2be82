//! The rows on the matcher.

use crate::bench::{Bench, shared};
use crate::ratio::{Target, times};
use anyhow::{Result, ensure};
use indubi::logic::Matching::{Exact, Heuristic};
use indubi::relational::Task;
use indubi_benches::{Flexible, Strict};

pub fn against_vf2(bench: &Bench) -> Result<()> {
    let compare = |on: &str, work: Strict| {
        let counts = work.by_matcher()?;
        ensure!(counts == work.by_vf2(), "vf2 counts other substitutions on {on}");
        let seconds = [bench.time(|| work.by_matcher())?, bench.time(|| Ok(work.by_vf2()))?];
        let each = seconds.map(|all| all / counts.len() as f64);
        times(&format!("Strict matching, {on}"), "the vf2 crate", each, Target::Faster(20.0));
        Ok(())
    };
    let clauses = bench.size(20, 4);
    compare("pages", Strict::on_pages(&bench.pages(100)?, clauses)?)?;
    let molecules = Task::read(shared("data/relational/mutagenesis/mutagenesis.b")?)?.into_program();
    compare("molecules", Strict::on_molecules(molecules.schema(), molecules.examples(), clauses)?)
}

pub fn flexibly(bench: &Bench) -> Result<()> {
    let each = |pairs: usize, ours: f64, theirs: f64| [ours, theirs].map(|all| all / pairs as f64);

    let pairs = bench.size(8, 1);
    let (work, mut tried) = (Flexible::new(pairs)?, Vec::new());
    let all = bench.time(|| Ok(std::mem::replace(&mut tried, work.by_trying_all())))?;
    let agrees = work.by_matcher(Exact).iter().zip(&tried).all(|(exact, tried)| (exact - tried).abs() <= 1e-9 * tried);
    ensure!(agrees, "exact matching misses the best substitution");
    let seconds = each(pairs, bench.time(|| Ok(work.by_matcher(Exact)))?, all);
    times("Exact matching, 5 variables on 30 blocks", "all substitutions", seconds, Target::Faster(100.0));

    let pairs = bench.size(200, 20);
    let work = Flexible::new(pairs)?;
    let is_below = work.by_matcher(Heuristic).iter().zip(work.by_matcher(Exact)).all(|(&rough, exact)| rough <= exact);
    ensure!(is_below, "the heuristic scores more than exact matching");
    let time = |matching| bench.time(|| Ok(work.by_matcher(matching)));
    let seconds = each(pairs, time(Heuristic)?, time(Exact)?);
    times("Heuristic matching, 5 variables on 30 blocks", "exact matching", seconds, Target::Faster(7.0));
    Ok(())
}
