//! The experiment of 1991: strict, exact and heuristic matching of the same learned rules on noisy pages.

use super::{Extent, row, table};
use anyhow::{Context, Result};
use indubi::classify::RuleScore;
use indubi::layout::{Description, Page};
use indubi::learn::Learner;
use indubi::logic::{Example, Matching, Strategy};
use indubi::{CLASS, Data, Model, Trainer};
use std::io::Write;
use std::time::{Duration, Instant};

/// As in the paper, exact matching drops a branch under this score.
const CUTOFF: f64 = 0.3;
/// A time is the least of so many runs.
const RUNS: usize = 20;
/// Each way of matching, with the paper's seconds for its 22 pages and 8 rules.
const MATCHINGS: [(Matching, &str); 3] =
    [(Matching::Strict, ""), (Matching::Exact, "928"), (Matching::Heuristic, "133")];

pub fn run(out: &mut dyn Write, seed: u64, extent: Extent) -> Result<()> {
    let (train, mut test) = crate::fixtures::office();
    test.sort_by_key(|page| (page.class().name().is_none(), page.class().as_str().to_owned()));
    writeln!(out, "# 1991: learned rules on 22 noisy pages\n")?;
    writeln!(out, "Generated, noisy pages of four kinds of letter, four of magazine index, and rejects:")?;
    writeln!(out, "{} to learn from and {} to test on, as the paper had of real ones.", train.len(), test.len())?;
    writeln!(out, "Covering strategy and symbolic description. Each way of matching learns its own threshold.\n")?;

    let default = Learner::default().with_seed(seed);
    let mut rows = vec![row("", ["Right", "Omissions", "Commissions", "Clauses", "Matching time, ms", "Paper, s"])];
    let mut measure = |name: &str, trainer: Trainer, paper: &str| -> Result<(Model, Vec<Vec<RuleScore>>)> {
        let model = trainer.learn_pages(&train)?.into_model();
        let (scores, time) = score(&model, &test)?;
        let evaluation = model.test(&Data::from(test.clone()), 0.0)?;
        let confusion = evaluation.scores(CLASS).context("the pages have classes")?.confusion();
        let right = format!("{} of {}", confusion.total() - confusion.errors(), confusion.total());
        let counts = [confusion.omissions(), confusion.commissions(), model.program().clauses().len()];
        let times = [format!("{:.2}", 1000.0 * time.as_secs_f64()), paper.to_owned()];
        rows.push(row(name, [right].into_iter().chain(counts.map(|count| count.to_string())).chain(times)));
        Ok((model, scores))
    };
    for (matching, paper) in MATCHINGS {
        let learner = default.clone().with_strategy(Strategy::Covering).with_matching(matching);
        let (model, scores) =
            measure(matching.name(), Trainer::new(learner).with_description(Description::Symbolic), paper)?;
        if extent == Extent::All {
            writeln!(out, "## Scores by {} matching\n", matching.name())?;
            score_table(out, &model, &test, &scores)?;
        }
    }
    // These see the text as well.
    measure("indubi's defaults", Trainer::new(default), "")?;
    writeln!(out, "## Accuracy and time\n")?;
    table(out, &rows)?;
    Ok(writeln!(out, "The paper gives no accuracy. It found the same classes by exact and by heuristic matching.")?)
}

/// Each rule's score on each page, and the time that they all take.
fn score(model: &Model, pages: &[Page]) -> Result<(Vec<Vec<RuleScore>>, Duration)> {
    let labeller = model.labeller()?;
    let matching = model.program().concept(CLASS).context("the model has classes")?.matching();
    let cutoff = if matching == Matching::Exact { CUTOFF } else { 0.0 };
    let examples: Vec<Example> = pages.iter().map(|page| labeller.describe(page)).collect();
    let (mut scores, mut least) = (Vec::new(), Duration::MAX);
    for _ in 0..RUNS {
        let start = Instant::now();
        let of_page = |example| labeller.classifier().scores(example, matching, cutoff);
        scores = examples.iter().map(of_page).collect::<Result<_, _>>()?;
        least = least.min(start.elapsed());
    }
    Ok((scores, least))
}

/// Pages by rules, as in the paper's tables. Classes go by the first word of their names.
fn score_table(out: &mut dyn Write, model: &Model, pages: &[Page], scores: &[Vec<RuleScore>]) -> Result<()> {
    let short = |class: &str| class.split('_').next().filter(|word| !word.is_empty()).unwrap_or("reject").to_owned();
    let (labeller, rules) = (model.labeller()?, scores[0].iter().map(|score| short(&score.value().text())));
    let concept = model.program().concept(CLASS).context("the model has classes")?;
    let is_cut = concept.matching() == Matching::Exact;
    let mut rows = vec![row("Page of", rules.chain(["Decided".to_owned()]))];
    for (page, scores) in pages.iter().zip(scores) {
        let decided = labeller.decide(page)?.class().context("the model has classes")?.value().text();
        let mark = if decided == page.class().as_str() { "" } else { " (wrong)" };
        let cell = |it: &RuleScore| if is_cut && it.score() == 0.0 { "*".into() } else { format!("{:.3}", it.score()) };
        rows.push(row(short(page.class().as_str()), scores.iter().map(cell).chain([short(&decided) + mark])));
    }
    table(out, &rows)?;
    if concept.matching() != Matching::Strict {
        let cut = if is_cut { format!(" A * is a score under {CUTOFF}.") } else { String::new() };
        writeln!(out, "A page whose best score is under {} is rejected.{cut}\n", concept.threshold())?;
    }
    Ok(())
}
