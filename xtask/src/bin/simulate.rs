//! Plays a person in the studio, with answers from labelled sets, to see what its choice of pages is worth.

use anyhow::{Context, ensure};
use clap::Parser;
use indubi::layout::{Label, Page};
use indubi::{Data, Inputs, LABEL, Model, Trainer};
use indubi_studio::{Chooser, Merit};
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rayon::prelude::*;
use std::path::PathBuf;

/// After how many pages a model is tested.
const STAGES: [usize; 4] = [5, 10, 15, 20];

/// Compares the studio's choice of pages with a random one
#[derive(Parser)]
#[command(bin_name = "cargo xtask simulate")]
struct Options {
    /// Labelled pages, a file or folder a set
    #[arg(required = true, value_name = "SET")]
    sets: Vec<PathBuf>,
    /// How many splits of each set into pages to choose from and pages to test on
    #[arg(long, default_value_t = 5, value_parser = clap::value_parser!(u64).range(2..))]
    seeds: u64,
    /// The seed of the first split
    #[arg(long, default_value_t = 0)]
    first_seed: u64,
    /// Also try the product of doubt, rarity and novelty with these powers, as in 1,0,0
    #[arg(long, value_name = "D,R,N", value_parser = powers)]
    also: Vec<[f64; 3]>,
}

#[derive(Clone, Copy)]
enum Way {
    Random,
    Studio,
    Powers([f64; 3]),
}

/// The mean F1 of the labels, in percent, at each stage.
type Curve = [f64; STAGES.len()];

fn main() -> anyhow::Result<()> {
    let options = Options::parse();
    let read = |path: &PathBuf| {
        let pages = Inputs::new([path]).pages()?.into_iter().filter(Page::is_labelled);
        let pages: Vec<Page> = pages.map(|page| page.with_class(Label::Empty)).collect();
        ensure!(pages.len() >= 60, "{}: a set needs 60 pages with labels", path.display());
        Ok(pages)
    };
    let sets: Vec<Vec<Page>> = options.sets.iter().map(read).collect::<anyhow::Result<_>>()?;
    let seeds = options.first_seed..options.first_seed + options.seeds;
    let runs: Vec<_> = sets.iter().flat_map(|set| seeds.clone().map(move |seed| (set, seed))).collect();
    let curves = |way| runs.par_iter().map(|&(set, seed)| curve(set, seed, way)).collect::<anyhow::Result<Vec<_>>>();

    println!(
        "Mean F1 in percent after {STAGES:?} pages, and what 15 pages gain on 20 at random, with its standard error"
    );
    let random = curves(Way::Random)?;
    let others = options.also.iter().map(|&powers| (format!("powers {powers:?}"), Way::Powers(powers)));
    for (name, way) in [("random".into(), Way::Random), ("studio".into(), Way::Studio)].into_iter().chain(others) {
        let own = if matches!(way, Way::Random) { random.clone() } else { curves(way)? };
        println!("{name}");
        let by_set = own.chunks(options.seeds as usize).zip(random.chunks(options.seeds as usize));
        for (path, (own, random)) in options.sets.iter().zip(by_set) {
            println!("  {}  {}", row(own, random), path.display());
        }
        println!("  {}  all", row(&own, &random));
    }
    Ok(())
}

fn curve(set: &[Page], seed: u64, way: Way) -> anyhow::Result<Curve> {
    let mut pages: Vec<&Page> = set.iter().collect();
    pages.shuffle(&mut rand_chacha::ChaCha8Rng::seed_from_u64(seed));
    let (test, pool) = pages.split_at(pages.len() / 2);
    let (test, pool) = (Data::Pages(test.iter().copied().cloned().collect()), &pool[..pool.len().min(Chooser::MOST)]);
    let unanswered: Vec<Page> = pool.iter().map(|&page| page.clone().without_answers()).collect();
    let worth = |merit: Merit| match way {
        Way::Powers([d, r, n]) => merit.doubt.powf(d) * merit.rarity.powf(r) * merit.novelty.powf(n),
        _ => merit.total(),
    };
    let (mut chooser, mut is_open) = (Chooser::new(pool), vec![true; pool.len()]);
    let (mut done, mut curve, mut lagging) = (Vec::new(), Curve::default(), Vec::new());
    for count in 1..=STAGES[STAGES.len() - 1] {
        let at = match way {
            Way::Random => count - 1,
            _ => chooser.best(|at| is_open[at], worth).context("no page is left")?,
        };
        // The studio chooses at once, by the model that has not yet learned from the last page.
        chooser.hear(&lagging);
        chooser.see(pool[at]);
        is_open[at] = false;
        done.push(pool[at]);
        let stage = STAGES.iter().position(|&stage| stage == count);
        if stage.is_none() && matches!(way, Way::Random) {
            continue;
        }
        let rest = unanswered.iter().zip(&is_open).filter_map(|(page, &is_open)| is_open.then_some(page));
        let model = Trainer::default().learn_pages(done.iter().copied().chain(rest))?.into_model();
        lagging = Chooser::ask(&model, &model.labeller()?, &done, pool)?;
        if let Some(stage) = stage {
            curve[stage] = score(&model, &test)?;
        }
    }
    Ok(curve)
}

fn score(model: &Model, test: &Data) -> anyhow::Result<f64> {
    Ok(100.0 * model.test(test, 0.0)?.scores(LABEL).context("the test has no labels")?.confusion().macro_f1())
}

fn row(own: &[Curve], random: &[Curve]) -> String {
    let count = own.len() as f64;
    let means = (0..STAGES.len()).map(|at| format!("{:6.1}", own.iter().map(|curve| curve[at]).sum::<f64>() / count));
    let gains = own.iter().zip(random).map(|([.., fifteen, _], [.., twenty])| fifteen - twenty);
    let gain = gains.clone().sum::<f64>() / count;
    let error = (gains.map(|it| (it - gain).powi(2)).sum::<f64>() / (count - 1.0) / count).sqrt();
    format!("{}  {gain:+5.1} ± {error:.1}", means.collect::<String>())
}

fn powers(text: &str) -> Result<[f64; 3], &'static str> {
    let numbers: Option<Vec<f64>> = text.split(',').map(|it| it.parse().ok()).collect();
    numbers.and_then(|it| it.try_into().ok()).ok_or("give three numbers with commas between")
}
