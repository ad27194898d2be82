//! Prints a task as indubi sees it: `cargo run --example describe -- TASK`, or `-- TABLE.csv COLUMN`.

use indubi_relational::Task;
use std::process::ExitCode;

fn main() -> ExitCode {
    let task = match &std::env::args().skip(1).collect::<Vec<_>>()[..] {
        [task] => Task::read(task).map_err(|error| error.to_string()),
        [table, target] => Task::read_table(table, target).map_err(|error| error.to_string()),
        _ => Err("usage: describe TASK | describe TABLE.csv COLUMN".to_owned()),
    };
    match task {
        Ok(task) => {
            eprintln!("{}", task.skipped());
            print!("{}", task.program());
            ExitCode::SUCCESS
        }
        Err(error) => {
            eprintln!("{error}");
            ExitCode::FAILURE
        }
    }
}
