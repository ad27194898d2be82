//! Parsing, matching, discretising and learning, on generated data: `cargo bench -p indubi-benches`.

use anyhow::Result;
use criterion::{BenchmarkId, Criterion, Throughput};
use indubi::Trainer;
use indubi::formats::{Source, to_alto};
use indubi::learn::Learner;
use indubi::logic::{Matching, Program, Strategy};
use indubi_benches::{Flexible, Strict, block_table, described};
use indubi_discretize::Table;
use indubi_samples::letters;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use std::hint::black_box;

fn main() -> Result<()> {
    let mut criterion = Criterion::default().sample_size(10).configure_from_args();
    [parsing, matching, discretising, learning].iter().try_for_each(|group| group(&mut criterion))?;
    criterion.final_summary();
    Ok(())
}

fn parsing(criterion: &mut Criterion) -> Result<()> {
    let (mut group, pages) = (criterion.benchmark_group("parsing"), letters(30, 1997));
    let facts: String = described(&pages).1.iter().map(|example| format!("{example}\n")).collect();
    group.throughput(Throughput::Bytes(facts.len() as u64));
    group.bench_function("facts", |b| b.iter(|| Program::parse_facts(black_box(&facts)).unwrap()));
    for (name, bytes) in [("blocks.csv", block_table(&pages)?), ("alto.xml", to_alto(&pages[0]).into_bytes())] {
        group.throughput(Throughput::Bytes(bytes.len() as u64));
        let source = Source::from_bytes(name, bytes);
        group.bench_function(name, |b| b.iter(|| source.pages().unwrap()));
    }
    Ok(())
}

fn matching(criterion: &mut Criterion) -> Result<()> {
    let mut group = criterion.benchmark_group("matching");
    let (strict, flexible) = (Strict::on_pages(&letters(30, 1997), 10)?, Flexible::new(4)?);
    group.bench_function("strict/indubi", |b| b.iter(|| strict.by_matcher().unwrap()));
    group.bench_function("strict/vf2", |b| b.iter(|| strict.by_vf2()));
    group.bench_function("flexible/all", |b| b.iter(|| flexible.by_trying_all()));
    for matching in [Matching::Exact, Matching::Heuristic] {
        group.bench_function(format!("flexible/{}", matching.name()), |b| b.iter(|| flexible.by_matcher(matching)));
    }
    Ok(())
}

fn discretising(criterion: &mut Criterion) -> Result<()> {
    let (mut group, mut rng) = (criterion.benchmark_group("discretising"), ChaCha8Rng::seed_from_u64(0));
    for size in [100, 1_000, 10_000] {
        // Positives gather around the seed at 0.5, and one sign in ten is wrong.
        let entry = |_| {
            let value: f64 = rng.random();
            (value, (0.4..0.6).contains(&value) != rng.random_bool(0.1))
        };
        let entries: Vec<_> = (1..size).map(entry).chain([(0.5, true)]).collect();
        group.bench_function(BenchmarkId::from_parameter(size), |b| {
            b.iter(|| Table::new(black_box(&entries).iter().copied()).best(0.5).unwrap())
        });
    }
    Ok(())
}

fn learning(criterion: &mut Criterion) -> Result<()> {
    let (mut group, pages) = (criterion.benchmark_group("learning"), letters(30, 1997));
    for strategy in [Strategy::Covering, Strategy::Weighted] {
        let trainer = Trainer::new(Learner::default().with_strategy(strategy));
        group.bench_function(strategy.name(), |b| b.iter(|| trainer.learn_pages(&pages).unwrap()));
    }
    Ok(())
}
