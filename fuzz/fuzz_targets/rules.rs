//! The rule language: what parses prints as text that parses to the same, and what does not is shown with its place.

#![no_main]

use indubi_logic::Program;

libfuzzer_sys::fuzz_target!(|text: &str| {
    for parse in [Program::parse_rules, Program::parse_facts] {
        match parse(text) {
            Ok(program) => {
                let printed = program.to_string();
                let again = parse(&printed).unwrap_or_else(|error| panic!("{}", error.render("printed", &printed)));
                assert_eq!(again, program, "{printed}");
            }
            Err(error) => assert!(error.render("input", text).contains("input")),
        }
    }
});
