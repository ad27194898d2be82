//! The point of the 1991 paper: rules that describe whole layouts fail under noise, unless they are matched flexibly.

use super::{row, table};
use anyhow::{Context, Result};
use indubi::Model;
use indubi::classify::{Decision, Workspace};
use indubi::logic::Matching;
use indubi_facts::Facts;
use indubi_samples::noisy_office;
use std::io::Write;
use std::time::{Duration, Instant};

const RULES: &str = include_str!("layouts.rules");

/// In percent of the noise of the experiment on 22 pages.
const NOISE_LEVELS: [u16; 5] = [0, 50, 100, 200, 400];

/// Forty of each class, which keeps the standard error of an accuracy under three points.
const TEST_PAGES: usize = 360;
/// Twenty of each class. The threshold is all that is fitted to them.
const TUNING_PAGES: usize = 180;
/// They differ, so that no threshold is tested on the pages that it was chosen on.
const TEST_SEED: u64 = 1991;
const TUNING_SEED: u64 = 1990;

/// A described page and its true class, which is empty for a reject.
struct Case {
    facts: Facts,
    class: String,
}

/// How one way of matching did on the test pages of one level of noise.
struct Outcome {
    threshold: f64,
    /// For each page.
    classes: Vec<String>,
    time: Duration,
}

struct Level {
    true_classes: Vec<String>,
    strict: Outcome,
    exact: Outcome,
    heuristic: Outcome,
}

pub fn run(out: &mut dyn Write) -> Result<()> {
    writeln!(out, "# 1991: rules of whole layouts under more and more noise\n")?;
    writeln!(out, "A rule of five blocks for each of eight classes, written from pages without noise.")?;
    writeln!(out, "Each level has {TEST_PAGES} generated pages to test on, of which a ninth are rejects.")?;
    writeln!(out, "Thresholds are chosen on {TUNING_PAGES} other pages with the same noise.\n")?;

    let model = Model::parse(RULES)?;
    let levels = NOISE_LEVELS.iter().map(|&noise| measure(&model, noise)).collect::<Result<Vec<_>>>()?;
    let line = |name: &str, cell: fn(&Level) -> String| row(name, levels.iter().map(cell));
    let rows = [
        row("Noise", NOISE_LEVELS.map(|noise| format!("{noise}%"))),
        line("Right, strict", |level| agreement(&level.strict.classes, &level.true_classes)),
        line("Right, exact", |level| agreement(&level.exact.classes, &level.true_classes)),
        line("Right, heuristic", |level| agreement(&level.heuristic.classes, &level.true_classes)),
        line("Exact and heuristic agree", |level| agreement(&level.exact.classes, &level.heuristic.classes)),
        line("Threshold, exact", |level| format!("{:.3}", level.exact.threshold)),
        line("Threshold, heuristic", |level| format!("{:.3}", level.heuristic.threshold)),
        line("Time a page, strict, ms", |level| level.strict.milliseconds_a_page()),
        line("Time a page, exact, ms", |level| level.exact.milliseconds_a_page()),
        line("Time a page, heuristic, ms", |level| level.heuristic.milliseconds_a_page()),
    ];
    Ok(table(out, &rows)?)
}

fn measure(model: &Model, noise: u16) -> Result<Level> {
    let labeller = model.labeller()?;
    let cases = |count, seed| -> Result<Vec<Case>> {
        let mut cases = Vec::new();
        for page in noisy_office(count, noise, seed) {
            let facts = Facts::new(labeller.classifier().schema(), &labeller.describe(&page))?;
            cases.push(Case { facts, class: page.class().as_str().to_owned() });
        }
        Ok(cases)
    };
    let (mut tuning, mut test) = (cases(TUNING_PAGES, TUNING_SEED)?, cases(TEST_PAGES, TEST_SEED)?);
    Ok(Level {
        strict: Outcome::of(model, Matching::Strict, &mut tuning, &mut test)?,
        exact: Outcome::of(model, Matching::Exact, &mut tuning, &mut test)?,
        heuristic: Outcome::of(model, Matching::Heuristic, &mut tuning, &mut test)?,
        true_classes: test.into_iter().map(|case| case.class).collect(),
    })
}

impl Outcome {
    fn of(model: &Model, matching: Matching, tuning: &mut [Case], test: &mut [Case]) -> Result<Self> {
        let model = model.clone().with_matching(matching);
        let (without_threshold, _) = decide(&model.clone().with_threshold(0.0), tuning)?;
        let threshold = best_threshold(tuning, &without_threshold);
        let (decisions, time) = decide(&model.with_threshold(threshold), test)?;
        Ok(Self { threshold, classes: decisions.iter().map(|decision| decision.value().text()).collect(), time })
    }

    fn milliseconds_a_page(&self) -> String {
        format!("{:.3}", 1000.0 * self.time.as_secs_f64() / self.classes.len() as f64)
    }
}

/// The class of each page, and the time that deciding them took.
fn decide(model: &Model, cases: &mut [Case]) -> Result<(Vec<Decision>, Duration)> {
    let (labeller, mut work) = (model.labeller()?, Workspace::default());
    let class = |case: &mut Case| {
        labeller.classifier().decide_facts(&mut case.facts, &mut work)?.pop().context("the rules decide no class")
    };
    let start = Instant::now();
    let decisions = cases.iter_mut().map(class).collect::<Result<_>>()?;
    Ok((decisions, start.elapsed()))
}

/// The threshold that gets the most cases right, given their decisions without one. Of equals, it is the lowest.
fn best_threshold(cases: &[Case], decisions: &[Decision]) -> f64 {
    let errors = |threshold: &f64| {
        let is_wrong = |(case, decision): &(&Case, &Decision)| match decision.score() < *threshold {
            true => !case.class.is_empty(),
            false => decision.value().text() != case.class,
        };
        cases.iter().zip(decisions).filter(is_wrong).count()
    };
    let mut scores: Vec<f64> = decisions.iter().map(Decision::score).chain([0.0, 1.0]).collect();
    scores.sort_by(f64::total_cmp);
    scores.dedup();
    // Midway between two scores, a threshold leaves the most room for new pages.
    let midpoints = scores.windows(2).map(|pair| pair[0].midpoint(pair[1]));
    midpoints.min_by_key(errors).expect("0 and 1 have a midpoint")
}

/// The share of pages to which two lists give the same class.
fn agreement(classes: &[String], others: &[String]) -> String {
    let same = classes.iter().zip(others).filter(|(class, other)| class == other).count();
    format!("{:.1}%", 100.0 * same as f64 / classes.len() as f64)
}
