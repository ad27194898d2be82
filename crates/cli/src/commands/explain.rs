use crate::cli::{Context, Format};
use crate::options::{Deciding, Reading};
use crate::rows::{HEADER, Lines, Printer, Row};
use crate::subjects::{Answer, Run, Subject, is_absent_link};
use crate::table::{cells, one_line, precisely};
use indubi::classify::{Account, ClauseMatch, Explanation, Ledger};
use indubi::layout::Question;
use indubi::{Error, Model};
use serde_json::{Value, json};
use std::path::{Path, PathBuf};

/// How many characters of a block's text remind the reader which it is.
const EXCERPT: usize = 70;
/// How many of the clauses that fired are spelled out, unless one decision was asked for.
const IN_FULL: usize = 3;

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

struct Explained<'a> {
    row: Row<'a>,
    question: Option<Question>,
    why: Explanation,
}

impl Args {
    pub fn run(self, context: &mut Context<'_>) -> anyhow::Result<()> {
        let (console, format) = (context.console, context.format);
        let model = self.deciding.open(&self.model, console)?;
        let inputs = self.reading.inputs(console).for_model(&model);
        let run = Run { model: &model, inputs: &inputs, budget: self.budget, console };
        let mut found = 0;
        if format == Format::Table {
            let work = |subject: &Subject<'_>| Ok(in_words(subject, &self.explain(subject)?, self.object.is_some()));
            run.each(true, work, |text| {
                let gap = if found > 0 && !text.is_empty() { "\n" } else { "" };
                found += usize::from(!text.is_empty());
                write!(context.out, "{gap}{text}")
            })?;
        } else {
            let header = [&HEADER[..], &["role", "clause", "match", "vote", "bindings", "misses"]].concat();
            let mut printer = Printer::new(context.out, format, &header);
            let work = |subject: &Subject<'_>| {
                let all = self.explain(subject)?;
                let lines = match format {
                    Format::Json => {
                        Lines::json(&all.iter().map(|it| as_json(&model, &it.row, &it.why)).collect::<Vec<_>>())
                    }
                    _ => Lines::csv(all.iter().flat_map(|it| as_rows(&it.row, &it.why))),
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
        // A file may be named by the end of its path.
        let fits = |source: &str| self.source.as_ref().is_none_or(|wanted| Path::new(source).ends_with(wanted));
        if !subject.sources().iter().any(|source| fits(source)) {
            return Ok(Vec::new());
        }
        let explained = |Answer { question, result: why }: Answer<Explanation>| Explained {
            row: subject.decision_row(question, why.decision()),
            question,
            why,
        };
        let is_wanted = |it: &Explained| match &self.object {
            Some(wanted) => *wanted == it.row.object,
            None => !is_absent_link(it.question, it.why.decision()),
        };
        Ok(subject.explain()?.into_iter().map(explained).filter(|it| fits(&it.row.source) && is_wanted(it)).collect())
    }
}

fn in_words(subject: &Subject<'_>, all: &[Explained<'_>], in_full: bool) -> String {
    let mut lines = Vec::from_iter(all.first().map(|it| format!("== {}", it.row.source)));
    for Explained { question, why, .. } in all {
        let text = if in_full { why.to_string() } else { why.abridged(IN_FULL).to_string() };
        let mut own = text.lines().map(str::to_owned);
        lines.extend([String::new()].into_iter().chain(own.next()));
        for block in subject.blocks(*question).filter(|block| !block.text().is_empty()) {
            let more = if block.text().chars().nth(EXCERPT).is_some() { "…" } else { "" };
            lines.push(format!("  text: {}{more}", block.text().chars().take(EXCERPT).collect::<String>()));
        }
        lines.extend(own);
    }
    lines.iter().map(|line| one_line(line) + "\n").collect()
}

fn as_json(model: &Model, row: &Row<'_>, why: &Explanation) -> Value {
    let clause = |found: &ClauseMatch| {
        let body = model.program().clauses()[found.clause()].body();
        let literals = body.iter().zip(found.literals()).map(|(literal, it)| {
            json!({
                "literal": literal.to_string(),
                "holds": it.holds(),
                "score": it.score(),
                "distance": it.distance(),
                "words": it.to_string(),
            })
        });
        json!({
            "rule": found.name(),
            "value": found.value().text(),
            "score": found.score(),
            "vote": found.vote(),
            "points": found.points(),
            "bindings": Value::from_iter(found.bindings()),
            "literals": Value::from_iter(literals),
        })
    };
    let mut object = json!(row);
    object["fired"] = why.fired().iter().map(clause).collect();
    if !why.derivation().is_empty() {
        object["derivation"] = json!(why.derivation());
    }
    object["runner_up"] = json!(why.runner_up().map(|(value, score)| json!({"value": value.text(), "score": score})));
    object["ledger"] = json!(why.ledger().map(ledger_as_json));
    object["tie"] = why.is_tie().into();
    object["nearest_miss"] = json!(why.nearest_miss().map(clause));
    object
}

/// The ledger's own fields, with its reason in words and its values as text, as in the rest of the output.
fn ledger_as_json(ledger: &Ledger) -> Value {
    let account = |it: &Account| json!({"value": it.value().text(), "terms": it.terms(), "total": it.total()});
    let mut object = json!(ledger);
    object["reason"] = ledger.reason().into();
    object["leader"] = account(ledger.leader());
    object["runner_up"] = json!(ledger.runner_up().map(account));
    object
}

/// A row for each clause that plays a part, or one for the decision alone.
fn as_rows(row: &Row<'_>, why: &Explanation) -> Vec<Vec<String>> {
    let decision = cells![row.source, row.object, row.concept, row.value, precisely(row.score), row.rule];
    let clauses = why.fired().iter().map(|it| ("fired", it)).chain(why.nearest_miss().map(|it| ("nearest miss", it)));
    let cells = |(role, found): (&str, &ClauseMatch)| {
        let bindings: Vec<_> = found.bindings().map(|(variable, object)| format!("{variable}={object}")).collect();
        let misses: Vec<_> = found.literals().iter().filter(|it| !it.holds()).map(ToString::to_string).collect();
        let vote = found.vote().map(|vote| vote.to_string()).unwrap_or_default();
        cells![role, found.name(), precisely(found.score()), vote, bindings.join(" "), misses.join("; ")]
    };
    let mut rest: Vec<_> = clauses.map(cells).collect();
    rest.resize(rest.len().max(1), vec![String::new(); 6]);
    rest.into_iter().map(|rest| [decision.clone(), rest].concat()).collect()
}
