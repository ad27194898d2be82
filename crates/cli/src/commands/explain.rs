use crate::cli::{Context, Format};
use crate::options::{Deciding, Reading};
use crate::rows::{Lines, Printer};
use crate::run::Run;
use crate::table::{cells, one_line, precisely};
use indubi::classify::ClauseMatch;
use indubi::{Error, Explained, Row, Subject};
use std::path::PathBuf;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// A `.rules` file
    model: PathBuf,
    #[command(flatten)]
    reading: Reading,
    /// Only the page or example of this name, as in the `source` column of `apply`
    #[arg(long, value_name = "NAME", visible_alias = "page")]
    source: Option<String>,
    /// Only the block, line, link or head with this id, as in the `object` column of `apply`; all its clauses are spelled out
    #[arg(long, value_name = "ID", visible_alias = "block")]
    object: Option<String>,
    #[command(flatten)]
    deciding: Deciding,
    /// The most steps that one match may take
    #[arg(long, value_name = "STEPS")]
    budget: Option<u64>,
}

impl Args {
    pub fn run(self, context: &mut Context<'_>) -> anyhow::Result<()> {
        let (console, format) = (context.console, context.format);
        let model = self.deciding.open(&self.model, console)?;
        let inputs = self.reading.inputs(console).for_model(&model);
        let run = Run { model: &model, inputs: &inputs, budget: self.budget, console };
        let mut found = 0;
        if format == Format::Table {
            let work = |subject: &Subject<'_>| Ok(in_words(&self.explain(subject)?, self.object.is_some()));
            run.each(true, work, |text| {
                let gap = if found > 0 && !text.is_empty() { "\n" } else { "" };
                found += usize::from(!text.is_empty());
                write!(context.out, "{gap}{text}")
            })?;
        } else {
            let header =
                [&Row::HEADER[..], &["role", "clause", "match", "vote", "bindings", "misses", "instead"]].concat();
            let mut printer = Printer::new(context.out, format, &header);
            let work = |subject: &Subject<'_>| {
                let all = self.explain(subject)?;
                let lines = match format {
                    Format::Json => Lines::json(&all.iter().map(|it| it.to_json(&model)).collect::<Vec<_>>()),
                    _ => Lines::csv(all.iter().flat_map(as_rows)),
                };
                Ok((all.len(), lines))
            };
            run.each(true, work, |(count, lines)| {
                found += count;
                printer.print(&lines)
            })?;
            printer.finish(console)?;
        }
        let wanted = [("--source", &self.source), ("--object", &self.object)];
        let wanted: Vec<_> =
            wanted.iter().filter_map(|(flag, name)| Some(format!("{flag} {}", name.as_ref()?))).collect();
        if found == 0 && !wanted.is_empty() && !console.has_errors() {
            anyhow::bail!("no decision fits {}; `indubi apply` lists the sources and objects", wanted.join(" "));
        }
        Ok(())
    }

    fn explain<'a>(&self, subject: &Subject<'a>) -> Result<Vec<Explained<'a>>, Error> {
        subject.explain(self.source.as_deref(), self.object.as_deref())
    }
}

fn in_words(all: &[Explained<'_>], in_full: bool) -> String {
    let mut lines = Vec::from_iter(all.first().map(|it| format!("== {}", it.row().source)));
    for explained in all {
        lines.push(String::new());
        lines.extend(explained.lines(in_full));
    }
    lines.iter().map(|line| one_line(line) + "\n").collect()
}

/// A row for each clause that plays a part, or one for the decision alone.
fn as_rows(explained: &Explained<'_>) -> Vec<Vec<String>> {
    let (row, why) = (explained.row(), explained.why());
    let decision = cells![row.source, row.object, row.concept, row.value, precisely(row.score), row.rule];
    let clauses = why.fired().iter().map(|it| ("fired", it)).chain(why.telling_miss().map(|it| ("nearest miss", it)));
    let cells = |(role, found): (&str, &ClauseMatch)| {
        let bindings: Vec<_> = found.bindings().map(|(variable, object)| format!("{variable}={object}")).collect();
        let misses: Vec<_> = found.literals().iter().filter(|it| !it.holds()).map(ToString::to_string).collect();
        let vote = found.vote().map(|vote| vote.to_string()).unwrap_or_default();
        let instead = explained.failures(found).join("; ");
        cells![role, found.name(), precisely(found.score()), vote, bindings.join(" "), misses.join("; "), instead]
    };
    let mut rest: Vec<_> = clauses.map(cells).collect();
    rest.resize(rest.len().max(1), vec![String::new(); 7]);
    rest.into_iter().map(|rest| [decision.clone(), rest].concat()).collect()
}
