//! `indubi match`.

use super::summary::shown;
use crate::cli::{Context, Format};
use crate::options::{Reading, matching, open_model, share};
use crate::rows::{Lines, Printer};
use crate::run::Run;
use indubi::logic::Matching;
use indubi::{Model, Row, Subject};
use std::path::PathBuf;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// A `.rules` file; all its clauses for one value make one rule
    rules: PathBuf,
    #[command(flatten)]
    reading: Reading,
    /// Strictly, by the best of all substitutions, or by the best that satisfies the must-relations
    #[arg(long, value_name = "HOW", ignore_case = true, value_parser = matching(), default_value = "exact")]
    matching: Matching,
    /// Give up on a score once it is under this, and write it as 0
    #[arg(long, value_name = "X", value_parser = share, default_value_t = 0.0)]
    cutoff: f64,
    /// The most steps that one match may take
    #[arg(long, value_name = "STEPS")]
    budget: Option<u64>,
}

impl Args {
    pub fn run(self, context: &mut Context<'_>) -> anyhow::Result<()> {
        let (console, format) = (context.console, context.format);
        let model = open_model(&self.rules, console)?;
        let inputs = self.reading.inputs(console).for_model(&model);
        let grid = Grid::new(&model);
        let header = if format == Format::Table { grid.header() } else { Row::HEADER.map(String::from).into() };
        let mut printer = Printer::new(context.out, format, &header);
        let work = |subject: &Subject<'_>| {
            let rows = subject.scores(self.matching, self.cutoff)?;
            Ok(if format == Format::Table { grid.lines(&rows) } else { Lines::of(format, &rows) })
        };
        let run = Run { model: &model, inputs: &inputs, budget: self.budget, console };
        run.each(true, work, |lines| printer.print(&lines))?;
        Ok(printer.finish(console)?)
    }
}

/// The paper's table: a row for each head and a column for each rule, which is a concept and a value.
struct Grid(Vec<(String, String)>);

impl Grid {
    fn new(model: &Model) -> Self {
        let rules = model.program().clauses().iter().map(|it| (it.head().descriptor().to_string(), it.value().text()));
        let mut seen = std::collections::HashSet::new();
        Self(rules.filter(|rule| seen.insert(rule.clone())).collect())
    }

    fn header(&self) -> Vec<String> {
        let has_several = self.0.iter().any(|rule| rule.0 != self.0[0].0);
        let title = |(concept, value): &(String, String)| match &**value {
            "true" => concept.clone(),
            _ if has_several => format!("{concept}={}", shown(value)),
            _ => shown(value).to_owned(),
        };
        Row::HEADER[..2].iter().map(ToString::to_string).chain(self.0.iter().map(title)).collect()
    }

    fn lines(&self, rows: &[Row<'_>]) -> Lines {
        let line = |head: &[Row<'_>]| {
            let cell = |rule: &(String, String)| {
                let row = head.iter().find(|row| (row.concept, &row.value) == (&rule.0, &rule.1));
                row.map_or_else(String::new, |row| format!("{}{:.3}", if row.cut_short { "*" } else { "" }, row.score))
            };
            let start = [head[0].source.to_string(), head[0].object.to_string()];
            start.into_iter().chain(self.0.iter().map(cell)).collect::<Vec<_>>()
        };
        let mut lines = Lines::table(rows.chunk_by(|a, b| (&a.object, a.concept) == (&b.object, b.concept)).map(line));
        lines.cut_short = rows.iter().filter(|row| row.cut_short).count();
        lines
    }
}
