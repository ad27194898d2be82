//! The experiment of 1997: does a description with numbers label blocks better than one with symbols alone?

use super::{Extent, row, table};
use anyhow::{Context, Result, ensure};
use indubi::evaluate::{Confusion, wilcoxon};
use indubi::layout::{Description, Label, Page};
use indubi::learn::Learner;
use indubi::logic::{Matching, Strategy};
use indubi::{Data, Grouping, LABEL, Trainer};
use std::io::Write;
use std::time::Instant;

const FOLDS: usize = 10;

/// Each measure, with the paper's figures: symbolic, mixed, the p-value between those two, and FOIL 6.2 on mixed.
const MEASURES: [(&str, [&str; 4]); 5] = [
    ("Errors", ["3.6", "2.9", "0.3114", "2.8"]),
    ("Omissions", ["2.1", "2.6", "0.7353", "1.3"]),
    ("Commissions", ["1.5", "0.3", "0.0277", "1.5"]),
    ("Clauses", ["28.0", "11.5", "", "11.0"]),
    ("Learning time, ms", ["20:24", "19:17", "", ""]),
];

/// Each measure on each fold.
type Figures = [Vec<f64>; MEASURES.len()];

pub fn run(out: &mut dyn Write, mut pages: Vec<Page>, source: &str, seed: u64, extent: Extent) -> Result<()> {
    pages.retain(Page::is_labelled);
    ensure!(pages.len() > 1, "the {source} have labelled blocks on {} of them; label at least two", pages.len());
    let pages: Vec<Page> = pages.into_iter().map(|page| page.with_class(Label::Unjudged)).collect();
    let folds = Data::from(pages.clone()).folds(FOLDS, Grouping::Page, seed)?;
    let blocks: usize = pages.iter().map(|page| page.blocks().len()).sum();
    let count = folds.iter().flatten().max().map_or(0, |last| last + 1);
    writeln!(out, "# 1997: symbolic against mixed descriptions\n")?;
    writeln!(out, "{} {source}, with {blocks} blocks. The paper had 30 real letters, with 364.", pages.len())?;
    writeln!(out, "Covering strategy and strict matching; means of {count} folds; Wilcoxon signed-rank p-values.\n")?;

    let default = Learner::default().with_seed(seed);
    let covering = default.clone().with_strategy(Strategy::Covering);
    let measure = |learner: &Learner, description| {
        cross_validate(&Trainer::new(learner.clone()).with_description(description), &pages, &folds, count)
    };
    let strict = covering.clone().with_matching(Matching::Strict);
    let (symbolic, mixed) = (measure(&strict, Description::Symbolic)?, measure(&strict, Description::Paper)?);
    let mean = |figures: &Vec<f64>| format!("{:.1}", figures.iter().sum::<f64>() / count as f64);
    let mut rows = vec![row("", ["Symbolic", "Mixed", "p", "Paper: symbolic", "mixed", "p", "FOIL 6.2"])];
    for (((name, paper), symbolic), mixed) in MEASURES.iter().zip(&symbolic).zip(&mixed) {
        let ours = [mean(symbolic), mean(mixed), format!("{:.4}", wilcoxon(symbolic, mixed)?.p_value())];
        rows.push(row(name, ours.into_iter().chain(paper.map(String::from))));
    }
    table(out, &rows)?;
    writeln!(out, "The paper's times are as it prints them, without a unit.\n")?;
    if extent == Extent::Brief {
        return Ok(());
    }

    writeln!(out, "Beyond the paper, on the same folds:\n")?;
    let mut rows = vec![row("", MEASURES.map(|measure| measure.0))];
    for (name, learner, description) in [
        ("Mixed, flexible matching", &covering.with_matching(Matching::Exact), Description::Paper),
        ("indubi's defaults", &default, Description::default()),
    ] {
        rows.push(row(name, measure(learner, description)?.iter().map(mean)));
    }
    Ok(table(out, &rows)?)
}

/// One fold after another, so that each is timed alone.
fn cross_validate(trainer: &Trainer, pages: &[Page], folds: &[Option<usize>], count: usize) -> Result<Figures> {
    let mut figures = Figures::default();
    for fold in 0..count {
        let part = |tested: bool| pages.iter().zip(folds).filter(move |it| (*it.1 == Some(fold)) == tested);
        let start = Instant::now();
        let model = trainer.learn_pages(part(false).map(|it| it.0))?.into_model();
        let time = start.elapsed();
        let evaluation = model.test(&part(true).map(|it| it.0.clone()).collect::<Vec<_>>().into(), 0.0)?;
        let confusion: &Confusion = evaluation.scores(LABEL).context("a fold has no labels")?.confusion();
        let counts =
            [confusion.errors(), confusion.omissions(), confusion.commissions(), model.program().clauses().len()];
        let measured = counts.map(|count| count as f64).into_iter().chain([1000.0 * time.as_secs_f64()]);
        figures.iter_mut().zip(measured).for_each(|(figures, figure)| figures.push(figure));
    }
    Ok(figures)
}
