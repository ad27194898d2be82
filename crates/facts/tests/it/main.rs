//! All examples in these tests are generated or made up for them.

mod derived;
mod fingerprint;
mod inference;
mod select;

use indubi_facts::Facts;
use indubi_logic::{Program, Schema};

/// The examples of a text, bound to the schema that is inferred from them all.
fn stored(text: &str) -> (Schema, Vec<Facts>) {
    let program = Program::parse_facts(text).unwrap();
    let schema = program.schema().infer(program.examples(), []).unwrap();
    let examples = program.examples().iter().map(|example| Facts::new(&schema, example).unwrap()).collect();
    (schema, examples)
}
