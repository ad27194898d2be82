use crate::cli::{Context, Format};
use crate::console::{Console, Usage, counted};
use crate::options::{Deciding, Reading, keep_apart, positive, share};
use crate::rows::{Lines, Printer};
use crate::run::Run;
use indubi::layout::Page;
use indubi::{Changes, Content, Event, Model, OutputFolder, Row, Subject, Tally};
use std::collections::BinaryHeap;
use std::io;
use std::path::{Path, PathBuf};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// A `.rules` file
    model: PathBuf,
    #[command(flatten)]
    reading: Reading,
    /// List only the N pages or examples most worth checking, each with its least certain decision
    #[arg(long, value_name = "N", value_parser = positive)]
    least_certain: Option<usize>,
    /// Add the text and the box of each block or line to its row
    #[arg(long)]
    with_text: bool,
    /// Save the input files again in this folder, with their labels
    #[arg(long, value_name = "DIR")]
    write: Option<PathBuf>,
    /// Keep the labels, classes and links that the input has in the saved files, and only add those that it lacks
    #[arg(long, requires = "write")]
    keep_labels: bool,
    /// Pass over the inputs that an earlier run has saved in DIR with the same model
    #[arg(long, requires = "write")]
    resume: bool,
    /// Replace any file in DIR, even an input or one that you edited
    #[arg(long, requires = "write")]
    overwrite: bool,
    #[command(flatten)]
    deciding: Deciding,
    /// Give no value where the score is less than this
    #[arg(long, value_name = "X", value_parser = share, default_value_t = 0.0)]
    min_score: f64,
    /// The most steps that one match may take
    #[arg(long, value_name = "STEPS")]
    budget: Option<u64>,
}

/// The rows of one page or example, and how certain its weakest decision is.
struct Decided {
    certainty: f64,
    lines: Lines,
}

/// Prints rows as they come, or holds back all but those of the least certain pages.
struct Output<'a> {
    printer: Printer<'a>,
    least_certain: Option<usize>,
    /// With the bits of the certainty, which sort as it does.
    doubtful: BinaryHeap<(u64, Lines)>,
}

impl Args {
    pub fn run(self, context: &mut Context<'_>) -> anyhow::Result<()> {
        let (console, format) = (context.console, context.format);
        let model = self.deciding.open(&self.model, console)?;
        let inputs = self.reading.inputs(console).for_model(&model);
        let run = Run { model: &model, inputs: &inputs, budget: self.budget, console };
        if self.with_text && !inputs.are_pages() {
            return Err(Usage("--with-text is for pages, and the input holds examples".into()).into());
        }
        let header = [&Row::HEADER[..], if self.with_text { &Content::HEADER } else { &[] }].concat();
        let printer = Printer::new(context.out, format, &header);
        let mut output = Output { printer, least_certain: self.least_certain, doubtful: BinaryHeap::new() };
        if let Some(folder) = &self.write {
            return self.write(folder, &run, format, output);
        }
        let work = |subject: &Subject<'_>| Ok(self.decided(&model, subject, subject.rows(self.min_score)?, format));
        run.each(self.least_certain.is_none(), work, |decided| output.add(decided))?;
        Ok(output.finish(console)?)
    }

    fn decided<'a>(&self, model: &Model, subject: &Subject<'a>, mut rows: Vec<Row<'a>>, format: Format) -> Decided {
        if self.with_text {
            rows = rows.into_iter().map(|row| subject.with_content(row)).collect();
        }
        if self.least_certain.is_none() {
            return Decided { certainty: 1.0, lines: Lines::of(format, &rows) };
        }
        let rated = rows.into_iter().map(|row| (row.certainty(model), row));
        let (certainty, row) = rated.min_by(|a, b| a.0.total_cmp(&b.0).then(a.1.object.cmp(&b.1.object))).unzip();
        Decided { certainty: certainty.unwrap_or(f64::INFINITY), lines: Lines::of(format, row.as_slice()) }
    }

    fn write(&self, folder: &Path, run: &Run<'_>, format: Format, mut output: Output<'_>) -> anyhow::Result<()> {
        let Run { model, inputs, console, .. } = *run;
        if !inputs.are_pages() {
            return Err(Usage("--write saves pages, and the input holds examples; use --format csv".into()).into());
        }
        if !self.overwrite {
            keep_apart(inputs, folder)?;
        }
        let labeller = run.labeller()?;
        let work = |page: Page| {
            let answers = labeller.decide(&page)?.abstain_under(self.min_score);
            let subject = Subject::page(&page, &labeller);
            let rows = answers.with_questions().filter_map(|(question, it)| subject.row(Some(question), it)).collect();
            let decided = self.decided(model, &subject, rows, format);
            Ok((answers.label(page), decided))
        };
        let job = format!("{model} {} {:?}", self.min_score, self.budget);
        let target = OutputFolder::new(folder).with_overwrite(self.overwrite).with_kept_labels(self.keep_labels);
        let target = target.with_job(job, self.resume);
        let progress = console.counter("Decided", self.least_certain.is_none());
        // The files matter more than the rows, so they are still saved when nobody reads those.
        let (mut printed, mut saved, mut resumed, mut changes) = (Ok(()), 0, 0, Changes::default());
        target.relabel(inputs, work, |event| match event {
            Event::Page(decided) => {
                progress.step("pages");
                if printed.is_ok() {
                    printed = output.add(decided);
                }
            }
            Event::Saved(_) => saved += 1,
            Event::Resumed(_) => resumed += 1,
            Event::Changed(more) => changes += more,
            Event::Notice(notice) => console.note(format_args!("note: {notice}")),
            Event::Failed(error) => console.error(&error),
            _ => {}
        })?;
        let earlier = if resumed > 0 {
            format!("; an earlier run had done {}", counted(resumed, "input"))
        } else {
            String::new()
        };
        let printed = printed.and_then(|()| output.finish(console));
        console.tell_notices();
        console.note(format_args!("Saved {} in {}{earlier}.", counted(saved, "file"), folder.display()));
        self.tell_changes(changes.labels(), "label", console);
        self.tell_changes(changes.classes(), "class", console);
        self.tell_changes(changes.links(), "link", console);
        Ok(printed?)
    }

    /// Says what became of the labels, the classes or the links that the input had.
    fn tell_changes(&self, tally: Tally, noun: &str, console: &Console) {
        let given = counted(tally.given(), &format!("given {noun}"));
        let removed =
            if tally.removed() > 0 { format!(", {} of them to none", tally.removed()) } else { String::new() };
        let changed = format!("changed {} of {given}{removed}", tally.changed());
        match tally.changed() {
            _ if tally.given() == 0 => {}
            0 => console.note(format_args!("Kept {given}, and changed none.")),
            // The files may have been the inputs themselves.
            _ if self.overwrite => console.warn(format_args!("the rules {changed}; --keep-labels keeps them")),
            _ => console.note(format_args!("The rules {changed}; --keep-labels keeps them.")),
        }
        if tally.filled() > 0 {
            console.note(format_args!(
                "The rules labelled {} that had none on labelled pages.",
                counted(tally.filled(), "block")
            ));
        }
    }
}

impl Output<'_> {
    fn add(&mut self, decided: Decided) -> io::Result<()> {
        let Some(count) = self.least_certain else { return self.printer.print(&decided.lines) };
        self.doubtful.push((decided.certainty.to_bits(), decided.lines));
        if self.doubtful.len() > count {
            self.doubtful.pop();
        }
        Ok(())
    }

    fn finish(mut self, console: &Console) -> io::Result<()> {
        self.doubtful.into_sorted_vec().iter().try_for_each(|(_, lines)| self.printer.print(lines))?;
        self.printer.finish(console)
    }
}
