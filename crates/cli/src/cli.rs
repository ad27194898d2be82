//! The one definition from which come the parser, the help, the manual and the completions.

use crate::commands::{apply, check, convert, demo, evaluate, explain, export, learn, manual, report, scores, studio};
use crate::console::Console;
use clap::{ArgAction, Parser, Subcommand, ValueEnum};
use std::io::Write;

/// Learns readable rules from a few labelled pages or examples, applies them, and says why
#[derive(Debug, Parser)]
#[command(name = "indubi", version, max_term_width = 120, after_help = AFTER_HELP)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
    /// How results are written
    #[arg(long, global = true, value_enum, ignore_case = true, default_value_t, help_heading = GLOBAL)]
    pub format: Format,
    /// How many threads to use [default: one for each core]
    #[arg(long, global = true, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024), help_heading = GLOBAL)]
    pub threads: Option<u16>,
    /// Show no progress and no notes, only results, warnings and errors
    #[arg(long, short, global = true, help_heading = GLOBAL)]
    pub quiet: bool,
    /// Trace the work on standard error; twice for more
    #[arg(long, short, global = true, action = ArgAction::Count, help_heading = GLOBAL)]
    pub verbose: u8,
}

const GLOBAL: &str = "For every command";

const AFTER_HELP: &str = "\
An INPUT is a file or a folder: a block table (CSV), ALTO, PAGE, hOCR, Tesseract TSV, COCO, Label Studio or Docling \
JSON, PDF, PNG, JPEG or TIFF; `.facts` files; an Aleph or Popper task; or a plain table with --target.

Exit status: 0 done, 1 some or all input could not be used, 2 wrong usage.

To try it on generated letters, run `indubi demo DIR`.";

#[derive(Clone, Copy, Debug, Default, PartialEq, ValueEnum)]
pub enum Format {
    #[default]
    Table,
    Csv,
    Json,
}

#[derive(Debug, Subcommand)]
pub enum Command {
    /// Learn rules for every concept that the input has examples of
    Learn(learn::Args),
    /// Decide each block, page or head, one decision a row
    Apply(apply::Args),
    /// Score each rule on each block, page or head
    Match(scores::Args),
    /// Say why: the clauses that fired, their bindings, and the nearest miss
    Explain(explain::Args),
    /// Cross-validate the learner, or test a given model
    Evaluate(evaluate::Args),
    /// Validate and summarise a model or an input
    Check(check::Args),
    /// Write pages, examples or a model in another format
    Convert(convert::Args),
    /// Write documents in reading order as Markdown, text, TEI, JSON or a table
    Export(export::Args),
    /// Write one HTML file that shows pages, decisions and rules
    Report(report::Args),
    /// Label pages in the browser, with suggestions from the rules learned so far
    Studio(studio::Args),
    /// Write generated letters into a folder, and print what to try
    Demo(demo::Args),
    /// Print the completion script for a shell
    Completions(manual::Completions),
    /// Print the manual page
    Manual(manual::Manual),
}

/// What every command has to hand.
pub struct Context<'a> {
    pub out: &'a mut dyn Write,
    pub format: Format,
    pub console: &'a Console,
}

impl Command {
    pub fn run(self, context: &mut Context<'_>) -> anyhow::Result<()> {
        match self {
            Self::Learn(args) => args.run(context),
            Self::Apply(args) => args.run(context),
            Self::Match(args) => args.run(context),
            Self::Explain(args) => args.run(context),
            Self::Evaluate(args) => args.run(context),
            Self::Check(args) => args.run(context),
            Self::Convert(args) => args.run(context),
            Self::Export(args) => args.run(context),
            Self::Report(args) => args.run(context),
            Self::Studio(args) => args.run(context),
            Self::Demo(args) => args.run(context),
            Self::Completions(args) => args.run(context),
            Self::Manual(args) => args.run(context),
        }
    }
}

impl Context<'_> {
    pub fn json(&mut self, value: &impl serde::Serialize) -> std::io::Result<()> {
        serde_json::to_writer_pretty(&mut *self.out, value)?;
        writeln!(self.out)
    }
}
