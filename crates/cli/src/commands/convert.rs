use super::summary::note_skipped;
use crate::cli::Context;
use crate::console::{Console, Usage, counted};
use crate::options::{Reading, Truth, keep_apart, one_of};
use indubi::formats::{TableWriter, to_alto, to_page_xml, write_atomically};
use indubi::layout::{Describer, Description, Page};
use indubi::logic::{Example, Program};
use indubi::relational::{facts_to_prolog, to_prolog};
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
    /// Replace any file in the output folder, even one that you edited
    #[arg(long, requires = "output")]
    overwrite: bool,
    /// The descriptors of a page in facts and Prolog
    #[arg(long, ignore_case = true, value_parser = one_of(Description::ALL, Description::name), default_value = "full")]
    description: Description,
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
        let (console, inputs) = (context.console, self.truth.add_to(self.reading.inputs())?);
        self.output
            .iter()
            .filter(|path| !(self.overwrite && path.is_dir()))
            .try_for_each(|path| keep_apart(&inputs, path))?;
        let text = match (self.reading.model(), self.to) {
            (Some(path), To::Prolog) => to_prolog(Model::open(path)?.program())?,
            (Some(_), _) => return Err(Usage("a model converts only with --to prolog".into()).into()),
            (None, To::Facts | To::Prolog) => return self.facts(&inputs, context),
            _ if !inputs.are_pages() => {
                return Err(Usage("the input holds examples, which convert only to facts or prolog".into()).into());
            }
            (None, To::Csv) => return self.table(&inputs, context),
            (None, to) => {
                let to_xml = if to == To::Page { to_page_xml } else { to_alto };
                let is_file =
                    |path: &Path| !path.is_dir() && path.extension().is_some_and(|it| it.eq_ignore_ascii_case("xml"));
                if let Some(folder) = self.output.as_deref().filter(|path| !is_file(path)) {
                    return self.files(&inputs, folder, to_xml, console);
                }
                match pages(&inputs, console).take(2).collect::<Vec<_>>().as_slice() {
                    [] => return Ok(()),
                    [page] => to_xml(page),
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

    fn write(
        &self,
        context: &mut Context<'_>,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> anyhow::Result<()> {
        match &self.output {
            Some(path) => Ok(write_atomically(path, write)?),
            None => Ok(write(context.out)?),
        }
    }

    fn table(&self, inputs: &Inputs, context: &mut Context<'_>) -> anyhow::Result<()> {
        let progress = context.console.counter("Read", self.output.is_none());
        let mut pages = pages(inputs, context.console).inspect(|_| progress.step("pages")).peekable();
        if pages.peek().is_none() {
            return Ok(());
        }
        self.write(context, |out| {
            let mut table = TableWriter::new(out);
            pages.try_for_each(|page| table.write(&page))?;
            table.finish().map(|_| ())
        })
    }

    fn files(
        &self,
        inputs: &Inputs,
        folder: &Path,
        to_xml: fn(&Page) -> String,
        console: &Console,
    ) -> anyhow::Result<()> {
        let (progress, mut saved) = (console.counter("Saved", false), 0);
        OutputFolder::new(folder).with_overwrite(self.overwrite).convert(inputs, to_xml, |event| match event {
            Event::Page(()) => progress.step("pages"),
            Event::Saved(_) => saved += 1,
            Event::Failed(error) => console.error(&error),
            _ => {}
        })?;
        console.end_progress();
        console.note(format_args!("Saved {} in {}.", counted(saved, "file"), folder.display()));
        Ok(())
    }

    fn facts(&self, inputs: &Inputs, context: &mut Context<'_>) -> anyhow::Result<()> {
        let console = context.console;
        if inputs.are_pages() {
            let (pages, describer) = (pages(inputs, console).collect::<Vec<_>>(), Describer::new(self.description));
            // Declared as for learning, so that the facts teach what the pages do.
            let mut declarations = Program::default();
            Describer::for_training(self.description, &pages).declare(&mut declarations);
            describer.declare(&mut declarations);
            return self.write_facts(context, &declarations, pages.iter().map(|page| describer.describe(page)));
        }
        let (examples, errors) = inputs.examples();
        errors.iter().for_each(|error| console.error(error));
        note_skipped(&examples, console);
        self.write_facts(context, examples.program(), examples.as_slice().iter())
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

/// The pages that can be read. The others are reported.
fn pages<'a>(inputs: &'a Inputs, console: &'a Console) -> impl Iterator<Item = Page> + 'a {
    inputs.map_pages(&Ok).filter_map(|page| page.map_err(|error| console.error(&error)).ok())
}
