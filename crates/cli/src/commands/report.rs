use crate::cli::Context;
use crate::console::{Console, Progress, Usage};
use crate::options::{Deciding, Truth, keep_apart, positive};
use crate::run::Run;
use crate::saving::save;
use indubi::Inputs;
use indubi_studio::Report;
use std::path::PathBuf;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// A `.rules` file
    model: PathBuf,
    /// Files and folders of pages
    #[arg(value_name = "INPUT", required = true)]
    inputs: Vec<PathBuf>,
    /// The HTML file to write
    #[arg(long, short, value_name = "FILE.html")]
    output: PathBuf,
    /// Show this many pages: those with the most mistakes, then the most doubtful
    #[arg(long, value_name = "N", value_parser = positive, default_value_t = Report::DEFAULT_PAGES)]
    pages: usize,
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
        keep_apart(&inputs, &self.output)?;
        let is_html = self
            .output
            .extension()
            .is_some_and(|it| ["html", "htm"].iter().any(|known| it.eq_ignore_ascii_case(known)));
        if self.output.is_file() && !is_html {
            return Err(Usage(format!("{} would be lost; name an .html file", self.output.display())).into());
        }
        if inputs.are_pages() {
            Run { model: &model, inputs: &inputs, budget: None, console }.labeller()?;
        }
        let title = self.model.file_name().unwrap_or_default().to_string_lossy();
        let report = Report::new(&model).with_title(title).with_pages(self.pages);
        let html = report.html(&inputs, watcher(console, console.counter("Decided", false)))?;
        console.end_progress();
        console.tell_notices();
        let saved = save(&self.output, false, console, |out| out.write_all(html.as_bytes()))?;
        console.note(format_args!("Wrote {}. Open it in a browser.", saved.display()));
        Ok(())
    }
}

/// Counts pages, and tells of the inputs that are passed over.
pub fn watcher(console: &Console, progress: Progress) -> impl FnMut(Result<(), indubi_studio::Error>) {
    move |page| match page {
        Ok(()) => progress.step("pages"),
        Err(indubi_studio::Error::Indubi(error)) => console.error(&error),
        Err(other) => console.warn(other),
    }
}
