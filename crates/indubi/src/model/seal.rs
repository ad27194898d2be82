//! Tells a model as it was learned from one that a person has touched, and from one that was cut short.

use indubi_logic::{Clause, Program};
use xxhash_rust::xxh64::xxh64;

const OPENING: &str = "% Checksum ";

fn seal(text: &[u8]) -> String {
    format!("\n{OPENING}{:016x}: if you edit this file, indubi backs it up before replacing it.\n", xxh64(text, 0))
}

/// `text` with its checksum in a last comment.
pub(super) fn sealed(text: String) -> String {
    let seal = seal(text.as_bytes());
    text + &seal
}

pub(super) fn is_sealed(file: &[u8]) -> bool {
    let (text, last) = file.split_at(file.len().saturating_sub(seal(b"").len()));
    seal(text).as_bytes() == last
}

/// Whether `text` is the start of a learned model, which parses as another model if it ends between two statements.
///
/// A learned model has its clauses under headings, then declares all that they use, and ends in a checksum. A person
/// may remove the checksum or add clauses, but has no reason to remove both it and what a learned clause needs.
pub(super) fn is_cut_short(text: &str, program: &Program) -> bool {
    let is_printed = text.starts_with("format ") && text.lines().any(|line| line.starts_with("% ---- "));
    // The point of a number in the first clause can pass for the full stop.
    let ends_in_first_clause = program.concepts().is_empty() && !text.ends_with('\n');
    let mut learned = program.clauses().iter().filter(|clause| clause.counts().is_some());
    is_printed
        && !text.contains(OPENING)
        && (ends_in_first_clause || learned.any(|clause| lacks_declarations(clause, program)))
}

/// Whether a clause of a program needs a concept or a descriptor that this does not declare.
pub(super) fn lacks_declarations(clause: &Clause, program: &Program) -> bool {
    let is_declared = |name: &str| program.schema().get(name).is_some() || program.concept(name).is_some();
    let is_derived = |name: &str| program.clauses().iter().any(|it| &**it.head().descriptor() == name);
    let mut tested = clause.body().iter().map(|literal| &**literal.descriptor());
    program.concept(clause.head().descriptor()).is_none() || tested.any(|name| !is_declared(name) && !is_derived(name))
}
