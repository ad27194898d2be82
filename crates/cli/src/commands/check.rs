use super::summary::{self, Line};
use crate::cli::{Context, Format};
use crate::console::{Console, counted};
use crate::options::{Reading, Truth, open_model};
use crate::table::{one_line, write_table};
use indubi::Data;
use indubi::layout::Description;
use indubi::logic::{Concept, Matching};
use serde_json::{Value, json};
use std::path::Path;

#[derive(Debug, clap::Args)]
#[command(mut_arg("inputs", |arg| arg.value_name("FILE").help("A `.rules` file, or any input")))]
pub struct Args {
    #[command(flatten)]
    reading: Reading,
    #[command(flatten)]
    truth: Truth,
}

/// What is said of a file: in a sentence or two, as JSON, and value by value.
struct Report {
    words: String,
    json: Value,
    lines: Vec<Line>,
}

impl Args {
    pub fn run(self, context: &mut Context<'_>) -> anyhow::Result<()> {
        let Report { words, mut json, lines } = match self.reading.model() {
            Some(path) => of_model(path, context.console)?,
            None => {
                let inputs = self.reading.inputs(context.console).for_description(Description::default());
                let data = self.truth.add_to(inputs)?.load()?;
                context.console.tell_notices();
                summary::note_unused(&data, context.console);
                of_data(&data)
            }
        };
        match context.format {
            Format::Json => {
                json["values"] = json!(lines);
                context.json(&json)?;
            }
            Format::Csv => write_table(context.out, Format::Csv, &summary::table(&lines, Format::Csv))?,
            Format::Table => {
                writeln!(context.out, "{words}{}", if lines.is_empty() { "" } else { "\n" })?;
                write_table(context.out, Format::Table, &summary::table(&lines, Format::Table))?;
            }
        }
        Ok(())
    }
}

fn of_model(path: &Path, console: &Console) -> Result<Report, indubi::Error> {
    let model = open_model(path, console)?;
    model.check()?;
    let (clauses, literals, concepts) = (model.program().clauses().len(), model.literals(), model.concepts());
    let in_words = |concept: &Concept| {
        let (strategy, matching) = (concept.strategy().name(), concept.matching());
        let threshold = Some(concept.threshold()).filter(|&it| it > 0.0).map(|it| format!(", threshold {it}"));
        let matching = (matching != Matching::Strict).then(|| format!(", {} matching", matching.name()));
        let rest: String = matching.into_iter().chain(threshold).collect();
        format!("\nIt decides {}/{} by {strategy} clauses{rest}.", one_line(concept.name()), concept.arity())
    };
    let as_json = |concept: &Concept| {
        json!({
            "name": **concept.name(),
            "arity": concept.arity(),
            "strategy": concept.strategy().name(),
            "matching": concept.matching().name(),
            "threshold": concept.threshold(),
        })
    };
    let size = format!("A model of {} with {}.", counted(clauses, "clause"), counted(literals, "literal"));
    Ok(Report {
        words: [size].into_iter().chain(concepts.iter().map(in_words)).collect(),
        json: json!({
            "kind": "model",
            "clauses": clauses,
            "literals": literals,
            "concepts": Value::from_iter(concepts.iter().map(as_json)),
        }),
        lines: summary::lines(None, Some(&model)),
    })
}

fn of_data(data: &Data) -> Report {
    let lines = summary::lines(Some(data), None);
    let json = match data {
        Data::Pages(pages) => json!({
            "kind": "pages",
            "pages": pages.len(),
            "blocks": pages.iter().map(|page| page.blocks().len()).sum::<usize>(),
            "unlabelled_pages": summary::unlabelled_pages(data),
        }),
        _ => json!({"kind": "examples", "examples": data.len()}),
    };
    let words = format!("{}{}.", data.size(), if lines.is_empty() { ", and no labels" } else { "" });
    Report { words, json, lines }
}
