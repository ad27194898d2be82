use super::summary::note_skipped;
use crate::cli::Context;
use crate::console::{Console, Usage, counted};
use crate::options::{Reading, Truth, keep_apart, one_of, open_model};
use crate::saving::save;
use indubi::formats::{self, Lines, TableWriter, Target, to_alto, to_page_xml};
use indubi::layout::{Describer, Description, Page};
use indubi::logic::{Example, Program};
use indubi::relational::{complete_facts_to_prolog, facts_to_prolog, to_prolog};
use indubi::{Event, Inputs, Model, OutputFolder};
use std::borrow::Borrow;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

#[derive(Debug, clap::Args)]
pub struct Args {
    #[command(flatten)]
    reading: Reading,
    /// The format to write
    #[arg(long, value_enum, ignore_case = true, value_name = "FORMAT")]
    to: To,
    /// Write here, and not to standard output: a file, or for PAGE and ALTO a folder unless it ends in .xml
    #[arg(short, long, value_name = "PATH")]
    output: Option<PathBuf>,
    /// Replace any file there without a backup, even one that you edited
    #[arg(long, requires = "output")]
    overwrite: bool,
    /// Give each line a row of its own in a table, or its facts in the plain description
    #[arg(long)]
    lines: bool,
    /// The descriptors of a page in facts and Prolog [default: full, with those of plain beside them]
    #[arg(long, ignore_case = true, value_parser = one_of(Description::ALL, Description::name))]
    description: Option<Description>,
    /// Read the input as this model does, and write only the facts that it uses
    #[arg(long, value_name = "MODEL", conflicts_with = "description")]
    model: Option<PathBuf>,
    #[command(flatten)]
    truth: Truth,
}

#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum)]
enum To {
    /// The block table, from pages
    Csv,
    /// The rule language, from pages or examples
    Facts,
    /// PAGE XML, from pages
    Page,
    /// ALTO, from pages
    Alto,
    /// A program for SWI-Prolog, from a model, pages or examples
    Prolog,
}

impl Args {
    pub fn run(self, context: &mut Context<'_>) -> anyhow::Result<()> {
        let console = context.console;
        let model = self.model.as_deref().map(|path| open_model(path, console)).transpose()?;
        let inputs = self.reading.inputs(console).with_reading(self.structure()?);
        let inputs = model.iter().fold(self.truth.add_to(inputs)?, Inputs::for_model);
        self.output
            .iter()
            .filter(|path| !(self.overwrite && path.is_dir()))
            .try_for_each(|path| keep_apart(&inputs, path))?;
        let text = match (self.reading.model(), self.to) {
            (Some(path), To::Prolog) => to_prolog(open_model(path, console)?.program())?,
            (Some(_), _) => return Err(Usage("a model converts only with --to prolog".into()).into()),
            (None, To::Facts | To::Prolog) => return self.facts(&inputs, model.as_ref(), context),
            _ if !inputs.are_pages() => {
                return Err(Usage("the input holds examples, which convert only to facts or prolog".into()).into());
            }
            (None, To::Csv) => return self.table(&inputs, context),
            (None, to) => {
                let target = if to == To::Page { Target::PageXml } else { Target::Alto };
                let is_file =
                    |path: &Path| !path.is_dir() && path.extension().is_some_and(|it| it.eq_ignore_ascii_case("xml"));
                if let Some(folder) = self.output.as_deref().filter(|path| !is_file(path)) {
                    return self.files(&inputs, folder, target, console);
                }
                match pages(&inputs, target, console).take(2).collect::<Vec<_>>().as_slice() {
                    [] => return Ok(()),
                    [page] => to_xml(page, target),
                    _ => {
                        return Err(
                            Usage("there are several pages, and each takes a file; add -o FOLDER".into()).into()
                        );
                    }
                }
            }
        };
        self.write(context, |out| out.write_all(text.as_bytes()))
    }

    /// As much of the pages as the output can hold.
    fn structure(&self) -> Result<formats::Reading, Usage> {
        let structured = formats::Reading::structured();
        let has_structure = self.model.is_some() || self.description == Some(Description::Plain);
        match self.to {
            To::Facts | To::Prolog if !has_structure && self.lines => {
                Err(Usage("only the plain description has lines; add --description plain".into()))
            }
            To::Facts | To::Prolog if !has_structure => Ok(formats::Reading::default()),
            To::Facts | To::Prolog if !self.lines => Ok(structured),
            // Programs that read the table take each row for a block.
            To::Csv if !self.lines => Ok(structured.with_line_rows()),
            _ => Ok(structured.with_lines(Lines::Kept)),
        }
    }

    fn write(
        &self,
        context: &mut Context<'_>,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> anyhow::Result<()> {
        match &self.output {
            Some(path) => Ok(save(path, self.overwrite, context.console, write).map(drop)?),
            None => Ok(write(context.out)?),
        }
    }

    fn table(&self, inputs: &Inputs, context: &mut Context<'_>) -> anyhow::Result<()> {
        let progress = context.console.counter("Read", self.output.is_none());
        let mut pages = pages(inputs, Target::Table, context.console).inspect(|_| progress.step("pages")).peekable();
        if pages.peek().is_none() {
            return Ok(());
        }
        let console = context.console;
        let warn = |column| {
            console.warn(format_args!(
                "the column {column} is not written, since a column of your own has its name or only late pages have \
                 something for it; convert those pages apart"
            ))
        };
        self.write(context, |out| {
            let mut table = TableWriter::new(out);
            pages.try_for_each(|page| table.write(&page))?;
            table.finish_with(warn).map(|_| ())
        })
    }

    fn files(&self, inputs: &Inputs, folder: &Path, target: Target, console: &Console) -> anyhow::Result<()> {
        let notices = console.notices();
        let to_xml = |page: &Page| {
            notices.add_losses(page, target);
            to_xml(page, target)
        };
        let (progress, mut saved) = (console.counter("Saved", false), 0);
        OutputFolder::new(folder).with_overwrite(self.overwrite).convert(inputs, to_xml, |event| match event {
            Event::Page(()) => progress.step("pages"),
            Event::Saved(_) => saved += 1,
            Event::Failed(error) => console.error(&error),
            _ => {}
        })?;
        console.end_progress();
        console.tell_notices();
        console.note(format_args!("Saved {} in {}.", counted(saved, "file"), folder.display()));
        Ok(())
    }

    fn facts(&self, inputs: &Inputs, model: Option<&Model>, context: &mut Context<'_>) -> anyhow::Result<()> {
        let console = context.console;
        if inputs.are_pages() {
            let (pages, mut declarations) =
                (pages(inputs, Target::Facts, console).collect::<Vec<_>>(), Program::default());
            let describer = match model {
                Some(model) => Describer::for_model(model.program())?,
                None => {
                    // Declared as for learning, so that the facts teach what the pages do.
                    let description = self.description.unwrap_or(Description::Full);
                    Describer::for_training(description, &pages).declare(&mut declarations);
                    // Rules of either description may be applied to them.
                    let other = self.description.unwrap_or(Description::Plain);
                    Describer::new(description).with_columns_of(&pages).and_those_of(other)
                }
            };
            describer.declare(&mut declarations);
            let described = pages.iter().map(|page| describer.describe(page));
            return match self.to {
                To::Prolog if !pages.is_empty() => self.write(context, |out| complete_facts_to_prolog(described, out)),
                _ => self.write_facts(context, &declarations, described),
            };
        }
        let (examples, errors) = inputs.examples();
        errors.iter().for_each(|error| console.error(error));
        note_skipped(&examples, console);
        self.write_facts(context, examples.program(), examples.iter())
    }

    fn write_facts(
        &self,
        context: &mut Context<'_>,
        declarations: &Program,
        mut examples: impl ExactSizeIterator<Item = impl Borrow<Example>>,
    ) -> anyhow::Result<()> {
        match self.to {
            _ if examples.len() == 0 => Ok(()),
            To::Prolog => self.write(context, |out| facts_to_prolog(examples, out)),
            _ => self.write(context, |out| {
                write!(out, "{declarations}")?;
                examples.try_for_each(|example| writeln!(out, "\n{}", example.borrow()))
            }),
        }
    }
}

/// The pages that can be read, with a notice of what they lose in `target`. The others are reported.
fn pages<'a>(inputs: &'a Inputs, target: Target, console: &'a Console) -> impl Iterator<Item = Page> + 'a {
    let pages = inputs.map_pages(&Ok).filter_map(|page| page.map_err(|error| console.error(&error)).ok());
    pages.inspect(move |page| console.notices().add_losses(page, target))
}

fn to_xml(page: &Page, target: Target) -> String {
    if target == Target::PageXml { to_page_xml(page) } else { to_alto(page) }
}
