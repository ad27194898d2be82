//! Models and examples as programs for SWI-Prolog.

mod body;
mod facts;
mod native;
mod subjects;
mod verdict;

use crate::Error;
use crate::language::{Language, TASK};
use crate::prolog::{Atom, Float, join};
use body::{Body, letter};
pub use facts::{complete_facts_to_prolog, facts_to_prolog};
use indubi_classify::Classifier;
use indubi_logic::{Clause, Concept, Matching, Program, Strategy, Value};
use std::fmt::Display;

/// A model as a program for SWI-Prolog, whose `indubi_decide(Example, Head, Value, Score)` decides as `apply` does.
///
/// A model of an Aleph or Popper task calls the task's own predicates, and defines the one that was learned. Any other
/// reads what [`facts_to_prolog`] writes. The comment at the top states what the program cannot express.
///
/// ```
/// let model = indubi_logic::Program::parse_rules("label(X) = date :- on_top(Y, X), width(X) >= 30.")?;
/// let program = indubi_relational::to_prolog(&model)?;
/// assert!(program.contains("indubi_fact(Example, on_top(B, A), true),\n    B \\== A."));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn to_prolog(model: &Program) -> Result<String, Error> {
    let clauses = model.clauses();
    let literals = clauses.iter().flat_map(Clause::body).chain(clauses.iter().map(Clause::head));
    let schema = model.schema().infer([], literals).map_err(|cause| Error::Model { cause })?;
    let concepts = model.decided_concepts();
    let classifier = Classifier::new(model, []).map_err(|cause| Error::Inapplicable { cause })?;

    let is_task = model.setting(TASK) == Some(&"prolog".into());
    let language = is_task.then(|| Language::recorded(model)).transpose()?;
    let language = language.filter(|language| clauses.iter().all(|it| native::speaks(language, it)));
    let goals = |clause| match &language {
        Some(language) => native::goals(language, clause, &schema).unwrap_or(vec!["fail".to_owned()]),
        None => body::over_facts(clause, &schema, &classifier),
    };
    let bodies: Vec<Vec<String>> = clauses.iter().map(goals).collect();
    let calls = |start: &str| bodies.iter().flatten().any(|goal| goal.starts_with(start));

    // A plain theory is given as Aleph and Popper give theirs.
    let is_plain = language.is_some()
        && concepts.iter().all(|it| it.strategy() == Strategy::Covering)
        && clauses.iter().all(|it| *it.value() == true.into());
    // A task's own predicates do not say which heads share an example.
    let is_counted = |concept: &Concept| language.is_none() && has_counts(concept);
    let mut text = preamble(language.as_ref(), is_task, &concepts);
    for ((clause, goals), number) in clauses.iter().zip(&bodies).zip(1..) {
        let head = term(clause.head().descriptor(), Body::new(clause).head.into_iter().map(letter));
        let head = if is_plain { head } else { format!("indubi_rule({number}, Example, {head})") };
        text += &format!("\n% {}\n{}", caption(clause, number), clause_text(&head, goals));
    }
    if let Some(Language { target, .. }) = &language {
        let head = term(&target.predicate, (0..target.cells.len()).map(letter));
        text += "\n";
        if !is_plain || clauses.is_empty() {
            text += &clause_text(
                &head,
                &[if is_plain { "fail".into() } else { format!("indubi_decide(_, {head}, true, _)") }],
            );
        }
        if is_plain {
            let decide = format!("( {head} -> Value-Score = true-1.0 ; Value-Score = false-0.0 )");
            text += &clause_text(&format!("indubi_decide(_, {head}, Value, Score)"), &[decide]);
        }
    }
    if !is_plain {
        text += &verdict::tables(&concepts, clauses, &schema, is_counted);
        text += concat!("\n", include_str!("decide.pl"));
    }
    let counted: Vec<&Concept> = concepts.iter().filter(|concept| is_counted(concept)).collect();
    if !counted.is_empty() {
        text += &subjects::rivals(&counted, clauses, &classifier);
        text += concat!("\n", include_str!("counts.pl"));
    }
    if calls(body::KNOWN) || !counted.is_empty() {
        text += &subjects::derived(clauses, &classifier);
        text += concat!("\n", include_str!("known.pl"));
    }
    if calls(body::HOLDS) {
        text += concat!("\n", include_str!("fixpoint.pl"));
    }
    text.extend(language.as_ref().filter(|_| calls(native::REACHES)).map(native::reach));
    Ok(text)
}

fn has_counts(concept: &Concept) -> bool {
    concept.strategy() == Strategy::Weighted && !concept.counts().is_empty()
}

fn preamble(language: Option<&Language>, is_task: bool, concepts: &[Concept]) -> String {
    let mut lines = vec!["A model of indubi, for SWI-Prolog.".to_owned()];
    let mut limits = Vec::new();
    if let Some(Language { target, .. }) = language {
        lines.push(format!(
            "Load it beside the task's background. Call {} with all arguments bound,",
            target.indicator()
        ));
        lines.push("or indubi_decide(_, Head, Value, Score).".into());
    } else {
        lines.push("Load it beside the facts that `indubi convert INPUT --to prolog` writes, and ask".into());
        lines.push("    ?- indubi_head(Example, Head, _), indubi_decide(Example, Head, Value, Score).".into());
        limits.push("uncertain values, which satisfy no literal here".to_owned());
        limits
            .extend(is_task.then(|| "the task's own predicates, because a clause uses what they do not define".into()));
    }
    for concept in concepts {
        let name = Atom(concept.name());
        if concept.matching() != Matching::Strict {
            limits.push(format!("the flexible matching of {name}: here a clause holds or it does not"));
        }
        if language.is_some() && has_counts(concept) {
            limits.push(format!("the expected counts of the values of {name}: here each head is decided alone"));
        }
    }
    lines.extend(limits.iter().map(|limit| format!("Not expressed: {limit}.")));
    let declarations = if language.is_some() { "" } else { facts::DECLARATIONS };
    format!("% {}\n\n:- encoding(utf8).\n:- style_check(-singleton).\n{declarations}", join(lines, "\n% "))
}

fn caption(clause: &Clause, number: usize) -> String {
    let mut parts = vec![clause.name().map_or(format!("Clause {number}"), |name| Atom(name).to_string())];
    parts.extend((*clause.value() != true.into()).then(|| format!("for {}", value(clause.value()))));
    parts.extend(clause.weight().map(|weight| format!("weight {weight}")));
    parts.extend(clause.counts().map(|(right, wrong)| format!("right {right}, wrong {wrong}")));
    parts.join(", ")
}

fn clause_text(head: &str, goals: &[String]) -> String {
    if goals.is_empty() { format!("{head}.\n") } else { format!("{head} :-\n    {}.\n", goals.join(",\n    ")) }
}

fn term(name: &str, args: impl IntoIterator<Item = impl Display>) -> String {
    let args = join(args, ", ");
    if args.is_empty() { Atom(name).to_string() } else { format!("{}({args})", Atom(name)) }
}

/// Whole numbers have no point, so that equal values are the same term.
fn number(number: f64) -> String {
    if number.fract() == 0.0 && number.abs() < 2f64.powi(53) {
        (number as i64).to_string()
    } else {
        Float(number).to_string()
    }
}

fn value(value: &Value) -> String {
    value.as_number().map_or_else(|| Atom(&value.text()).to_string(), number)
}
