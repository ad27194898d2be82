use crate::cli::Context;
use crate::console::{Console, Progress, Usage};
use crate::options::{Deciding, Truth, keep_apart, positive};
use crate::run::Run;
use crate::saving::save;
use indubi::Inputs;
use indubi::formats::is_report;
use indubi_studio::Report;
use std::path::PathBuf;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// A `.rules` file
    model: PathBuf,
    /// Files and folders of pages or examples, or a plain table
    #[arg(value_name = "INPUT", required = true)]
    inputs: Vec<PathBuf>,
    /// The HTML file to write
    #[arg(long, short, value_name = "FILE.html")]
    output: PathBuf,
    /// Show this many pages or rows: an example of each mistake, value and rule, and the worst [default: 60 pages, or
    /// 500 rows]
    #[arg(long, value_name = "N", value_parser = positive, visible_alias = "rows")]
    pages: Option<usize>,
    #[command(flatten)]
    truth: Truth,
    #[command(flatten)]
    deciding: Deciding,
}

impl Args {
    pub fn run(self, context: &mut Context<'_>) -> anyhow::Result<()> {
        let console = context.console;
        let model = self.deciding.open(&self.model, console)?;
        let inputs = self.truth.add_to(Inputs::new(&self.inputs).with_notices(console.notices()))?;
        if !is_report(&self.output) {
            keep_apart(&inputs, &self.output)?;
        }
        let is_html = self
            .output
            .extension()
            .is_some_and(|it| ["html", "htm"].iter().any(|known| it.eq_ignore_ascii_case(known)));
        if self.output.is_file() && !is_html {
            return Err(Usage(format!("{} would be lost; name an .html file", self.output.display())).into());
        }
        // Only its model tells that a file is a plain table.
        let are_pages = inputs.clone().for_model(&model).are_pages();
        if are_pages {
            Run { model: &model, inputs: &inputs, budget: None, console }.labeller()?;
        }
        let title = self.model.file_name().unwrap_or_default().to_string_lossy();
        let report = self.pages.into_iter().fold(Report::new(&model).with_title(title), Report::with_pages);
        let unit = if are_pages { "pages" } else { "examples" };
        let html = report.html(&inputs, counting(unit, console, console.counter("Decided", false)))?;
        console.end_progress();
        console.tell_notices();
        let saved = save(&self.output, false, console, |out| out.write_all(html.as_bytes()))?;
        console.note(format_args!("Wrote {}. Open it in a browser.", saved.display()));
        Ok(())
    }
}

/// Counts pages, and tells of the inputs that are passed over.
pub fn watcher(console: &Console, progress: Progress) -> impl FnMut(Result<(), indubi_studio::Error>) {
    counting("pages", console, progress)
}

fn counting(unit: &'static str, console: &Console, progress: Progress) -> impl FnMut(Result<(), indubi_studio::Error>) {
    move |outcome| match outcome {
        Ok(()) => progress.step(unit),
        Err(indubi_studio::Error::Indubi(error)) => console.error(&error),
        Err(other) => console.warn(other),
    }
}
