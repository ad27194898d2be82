//! Writes the parser of the rule language from its grammar: `cargo run -p xtask-parser`.
//!
//! The parser is kept in the repository, so that building indubi does not mean building LALRPOP. This is no chore of
//! `cargo xtask`, which cannot be built while the parser is out of date.

const GENERATED: &str = include_str!(concat!(env!("OUT_DIR"), "/grammar.rs"));
const PATH: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../crates/logic/src/syntax/grammar.rs");

fn main() -> std::io::Result<()> {
    std::fs::write(PATH, GENERATED)
}

#[test]
fn the_parser_is_what_the_grammar_gives() {
    assert!(std::fs::read_to_string(PATH).unwrap() == GENERATED, "run `cargo run -p xtask-parser`");
}
