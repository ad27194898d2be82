//! The concepts of the starting program that are not learned again, and must decide as they did.

use crate::request::Request;
use indubi_logic::{Clause, Descriptor, Domain, DomainKind, Matching, Name, Program, Schema, Value};

/// A model that holds only those concepts, with the declarations that their flexible scores depend on.
pub(crate) fn model(program: &Program, requests: &[Request]) -> Program {
    let is_untouched = |concept: &Name| requests.iter().all(|request| request.name != *concept);
    let mut model = Program::default();
    for (name, value) in program.settings() {
        if !requests.iter().any(|request| request.is_recorded_in(name)) {
            model.set(name.clone(), value.clone());
        }
    }
    for concept in program.concepts().iter().filter(|concept| is_untouched(concept.name())) {
        let has_clauses = program.clauses().iter().any(|clause| clause.head().descriptor() == concept.name());
        if has_clauses || !concept.bias().is_empty() {
            model.declare_concept(concept.clone());
        }
    }
    for clause in program.clauses().iter().filter(|clause| is_untouched(clause.head().descriptor())) {
        let is_flexible = model.concept(clause.head().descriptor()).is_some_and(|it| it.matching() != Matching::Strict);
        for descriptor in clause.body().iter().filter_map(|literal| program.schema().get(literal.descriptor())) {
            let domain = descriptor.domain();
            let is_known = domain.range().is_some() || domain.values().len() > 0;
            if is_known && (is_flexible || !descriptor.density().is_empty()) {
                model.declare(descriptor.clone());
            }
        }
        model.add_clause(clause.clone());
    }
    model
}

/// Declares the `settled` descriptors of that model again, now that other clauses use them too.
pub(crate) fn restore(settled: &Schema, model: &mut Program) {
    for descriptor in settled.iter() {
        let restored = with_new_symbols(descriptor, model.clauses());
        model.declare(restored.unwrap_or_else(|| descriptor.clone()));
    }
}

/// The descriptor with the symbols that only new clauses name, if there are any. They get no share of its density, or
/// a mismatch would score differently than it did.
fn with_new_symbols(descriptor: &Descriptor, clauses: &[Clause]) -> Option<Descriptor> {
    let domain = descriptor.domain();
    if domain.kind() != DomainKind::Nominal || !domain.is_open() {
        return None;
    }
    let mut symbols: Vec<Value> = domain.values().cloned().collect();
    let literals = clauses.iter().flat_map(Clause::body).filter(|literal| literal.descriptor() == descriptor.name());
    for symbol in literals.flat_map(|literal| literal.reference().values()) {
        if !symbols.contains(symbol) {
            symbols.push(symbol.clone());
        }
    }
    if symbols.len() == domain.values().len() {
        return None;
    }
    // Matching takes an open domain to have two symbols at the least.
    let uniform = symbols.iter().take(domain.values().len().max(2)).map(|symbol| (symbol.clone(), 1.0));
    let density = if descriptor.density().is_empty() { uniform.collect() } else { descriptor.density().to_vec() };
    descriptor.clone().with_domain(Domain::nominal(symbols).ok()?.open()).with_density(density).ok()
}
