//! Prints the pages in files and folders as one block table: `cargo run --example to_table -- INPUT...`.

use indubi_formats::{TableWriter, discover};
use std::path::PathBuf;
use std::process::ExitCode;

fn print(inputs: &[PathBuf]) -> std::io::Result<()> {
    let mut table = TableWriter::new(std::io::stdout().lock());
    for source in discover(inputs) {
        for page in source?.stream() {
            table.write(&page?)?;
        }
    }
    table.finish().map(drop)
}

fn main() -> ExitCode {
    let inputs: Vec<PathBuf> = std::env::args_os().skip(1).map(PathBuf::from).collect();
    print(&inputs).inspect_err(|error| eprintln!("{error}")).map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}
