//! The matchers against brute force, and literal scores against direct counts.

mod agreement;
mod bindings;
mod plain;
mod scores;
mod strict;

use indubi_logic::{Matching, Object, Program, Schema};
use indubi_matching::{CompiledExample, Matcher, Pattern, Score};

/// The clauses of a text, its first example, and that example's first head.
struct Case {
    schema: Schema,
    rule: Vec<Pattern>,
    example: CompiledExample,
    head: Vec<Object>,
}

impl Case {
    fn of(program: &Program) -> Self {
        let literals = program.clauses().iter().flat_map(|clause| clause.body());
        let schema = program.schema().infer(program.examples(), literals).unwrap();
        Self {
            rule: program.clauses().iter().map(|clause| Pattern::new(&schema, clause).unwrap()).collect(),
            example: CompiledExample::new(&schema, &program.examples()[0]).unwrap(),
            head: program.examples()[0].heads()[0].args().to_vec(),
            schema,
        }
    }

    fn parse(text: &str) -> Self {
        Self::of(&Program::parse_rules(text).unwrap_or_else(|error| panic!("{}", error.render("test", text))))
    }

    fn score(&self, matching: Matching, cutoff: f64) -> Score {
        Matcher::default().score(&self.rule, &self.example, &self.head, matching, cutoff)
    }
}
