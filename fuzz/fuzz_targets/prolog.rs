//! Aleph and Popper tasks: one that reads gives examples that print and parse.
//!
//! An input is the three files of a task, parted by lines of `%%`.

#![no_main]

use indubi_logic::Program;
use indubi_relational::Task;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let names = if text.contains("pos(") { ["bk.pl", "exs.pl", "bias.pl"] } else { ["task.b", "task.f", "task.n"] };
    let folder = tempfile::tempdir().unwrap();
    for (name, content) in names.into_iter().zip(text.split("\n%%\n")) {
        std::fs::write(folder.path().join(name), content).unwrap();
    }
    if let Ok(task) = Task::read(folder.path()) {
        let printed = task.program().to_string();
        let again = Program::parse_facts(&printed).unwrap_or_else(|error| panic!("{}", error.render("task", &printed)));
        assert_eq!(again.examples().len(), task.program().examples().len());
    }
});
