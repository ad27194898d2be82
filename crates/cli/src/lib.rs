//! The `indubi` command: arguments, progress and printing over the `indubi` library.

mod cli;
mod commands;
mod console;
mod deadline;
mod options;
mod render;
mod rows;
mod run;
mod saving;
mod table;

use clap::Parser;
use cli::Cli;
use console::Console;
use std::ffi::OsString;
use std::io::{self, BufWriter, Write};

/// Runs the command, and gives its exit status. The first argument is the program's name.
///
/// It is all that its process does: it takes over the global threads and Ctrl-C, and may end the process itself.
///
/// ```no_run
/// std::process::exit(indubi_cli::main(["indubi", "demo", "letters"].map(Into::into)).into());
/// ```
pub fn main(arguments: impl IntoIterator<Item = OsString>) -> u8 {
    let cli = Cli::parse_from(arguments);
    let console = Console::new(cli.quiet, cli.verbose);
    console.finish(run(cli, &console))
}

fn run(cli: Cli, console: &Console) -> anyhow::Result<()> {
    // The main thread is one of the workers, so `--threads 1` starts no other. A command that blocks it, as a server
    // does, must therefore bring a pool of its own for work that it starts on other threads.
    let threads = cli.threads.map_or(0, usize::from);
    rayon::ThreadPoolBuilder::new().num_threads(threads).use_current_thread().stack_size(8 << 20).build_global()?;
    let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    let result = cli.command.run(&mut cli::Context { out: &mut out, format: cli.format, console });
    result.and(out.flush().map_err(Into::into))
}
