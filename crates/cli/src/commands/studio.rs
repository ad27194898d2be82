use super::report::watcher;
use crate::cli::{Context, Format};
use indubi::Labels;
use indubi_studio::Studio;
use std::path::PathBuf;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// A folder of pages; the labels are kept in it, and its files stay untouched
    folder: PathBuf,
    /// The port to listen on [default: any that is free]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// Where the model and the labelled files are exported [default: FOLDER-labelled]
    #[arg(long, value_name = "DIR")]
    export: Option<PathBuf>,
}

impl Args {
    pub fn run(self, context: &mut Context<'_>) -> anyhow::Result<()> {
        let console = context.console;
        let studio = Studio::open(&self.folder, watcher(console, console.counter("Read", false)))?;
        console.end_progress();
        studio.warnings().iter().for_each(|warning| console.warn(warning));
        let server = self.export.into_iter().fold(studio, Studio::with_export_folder).listen(self.port.unwrap_or(0))?;
        let labels = self.folder.join(Labels::FILE_NAME);
        console.note(format_args!("Labels are saved at once in {}. To stop, press Ctrl-C. Open:", labels.display()));
        match context.format {
            Format::Json => context.json(&serde_json::json!({ "address": server.address() }))?,
            _ => writeln!(context.out, "{}", server.address())?,
        }
        context.out.flush()?;
        Ok(server.run()?)
    }
}
