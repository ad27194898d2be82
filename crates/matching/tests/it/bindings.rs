//! A search's bindings against the matcher, which brute force vouches for.

use crate::agreement::programs;
use indubi_logic::{Clause, Object, Program, Schema};
use indubi_matching::{Bindings, Condition, Corpus, Facts, Matcher, Pattern, Substitutions};

/// Whether variables are numbered in order of appearance, and each condition is linked to those before it.
fn is_in_order(head: &[u8], body: &[Condition]) -> bool {
    let mut known = head.iter().max().map_or(0, |last| last + 1);
    body.iter().all(|condition| {
        let is_linked = known == 0 || condition.args().is_empty() || condition.args().iter().any(|&it| it < known);
        is_linked
            && condition.args().iter().all(|&variable| {
                known += u8::from(variable == known);
                variable < known
            })
    })
}

fn bindings_of(corpus: &Corpus, pattern: &Pattern) -> Bindings {
    let unconditional = Bindings::new(corpus, pattern.query().head(), corpus.heads());
    let add = |so_far: Bindings, next: &Condition| so_far.refined(corpus, std::slice::from_ref(next));
    pattern.query().conditions().iter().fold(unconditional, add)
}

/// Holds `Substitutions` against the matcher where it can express the clause, and gives how many heads are covered.
fn compare_substitutions(corpus: &Corpus, schema: &Schema, clause: &Clause) -> usize {
    let pattern = Pattern::new(schema, &clause.clone().with_may_coincide(true)).unwrap();
    let (head, body) = (pattern.query().head(), pattern.query().conditions());
    if head.is_empty() || !head.is_sorted_by(|a, b| a < b) || body.iter().any(|it| it.args().is_empty()) {
        return 0;
    }
    let heads: Vec<u32> = corpus.heads().collect();
    let (mut rows, mut passing) = (Substitutions::new(corpus, &heads), Vec::new());
    for condition in body {
        passing.clear();
        rows.for_each_passing(corpus, condition, |place| passing.push(heads[place]));
        rows = rows.extended(corpus, condition, usize::MAX).unwrap();
    }
    assert_eq!(passing, corpus.covered_by(&pattern), "{clause}");
    let count = |&head: &u32| Matcher::default().count(&pattern, corpus.facts_of(head), corpus.args_of(head)).unwrap();
    assert_eq!(rows.rows() as u64, heads.iter().map(count).sum::<u64>(), "{clause}");
    passing.len()
}

#[test]
fn they_are_the_matchers_substitutions() {
    let (programs, mut covered): (Vec<Program>, _) = (programs().collect(), 0);
    let mut coinciding = 0;
    for (at, program) in programs.iter().enumerate() {
        let arity = |program: &Program| program.clauses()[0].head().args().len();
        let alike = programs[at..].iter().filter(|other| arity(other) == arity(program));
        let examples: Vec<_> = alike.map(|other| &other.examples()[0]).take(3).collect();
        let schema = program.schema().infer(examples.iter().copied(), []).unwrap();
        let mut corpus = Corpus::new(&schema, examples.iter().map(|it| Facts::new(&schema, it).unwrap()).collect());
        corpus.select_heads(schema.position("f").unwrap(), examples.len());
        for clause in program.clauses() {
            let pattern = Pattern::new(&schema, &clause.clone().with_may_coincide(false)).unwrap();
            if !is_in_order(pattern.query().head(), pattern.query().conditions()) {
                continue;
            }
            coinciding += compare_substitutions(&corpus, &schema, clause);
            let bindings = bindings_of(&corpus, &pattern);
            for head in corpus.heads() {
                let first = corpus.objects_of(corpus.example_of(head)).start;
                let substitution = |row| bindings.substitution(row).map(|it| Object::new(it - first)).collect();
                let mut found: Vec<Vec<Object>> = bindings.rows_of(head).map(substitution).collect();
                let (facts, args) = (corpus.facts_of(head), corpus.args_of(head));
                let mut expected = Matcher::default().substitutions(&pattern, facts, args, usize::MAX).unwrap();
                found.sort();
                expected.sort();
                assert_eq!(found, expected, "{clause} on {}", examples[corpus.example_of(head) as usize]);
            }
            assert!(bindings.covered().eq(corpus.covered_by(&pattern)));
            covered += bindings.covered().count();
        }
    }
    assert!(covered > 1000 && coinciding > 500, "{covered} and {coinciding}");
}

#[test]
fn a_head_with_more_substitutions_than_rows_is_still_covered() {
    let spokes: Vec<String> = (0..1000).map(|at| format!("r(hub, o{at}), n(o{at}) = {at}")).collect();
    let text = format!("f(X) :- r(X, Y), n(Y) >= 998.  f(hub), f(o1) :- {}.", spokes.join(", "));
    let program = Program::parse_rules(&text).unwrap();
    let schema = program.schema().infer(program.examples(), []).unwrap();
    let mut corpus = Corpus::new(&schema, vec![Facts::new(&schema, &program.examples()[0]).unwrap()]);
    corpus.select_heads(schema.position("f").unwrap(), 1);
    let pattern = Pattern::new(&schema, &program.clauses()[0]).unwrap();

    let related = Bindings::new(&corpus, &[0], corpus.heads()).refined(&corpus, &pattern.query().conditions()[..1]);
    assert!(related.heads().len() < 998);
    assert_eq!(bindings_of(&corpus, &pattern).heads(), [0, 0]);
}
