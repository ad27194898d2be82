//! Models and examples as programs for SWI-Prolog.

mod body;
mod facts;
mod native;
mod objects;
mod subjects;
mod theory;
mod verdict;

use crate::Error;
use crate::language::{Language, Pattern, TASK};
use crate::prolog::{Atom, Float, join};
use body::letter;
pub use facts::{complete_facts_to_prolog, facts_to_prolog};
use indubi_classify::Classifier;
use indubi_logic::{Clause, Concept, Matching, Name, Program, Strategy, Value};
pub(crate) use native::constant;
use std::fmt::Display;
use theory::Translated;

/// A model as a program for SWI-Prolog, whose `indubi_decide(Example, Head, Value, Score)` decides as `apply` does.
///
/// A model of an Aleph or Popper task calls the task's own predicates, and defines those that were learned. Any other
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
    let own = |name: &Name| clauses.iter().filter(|it| it.head().descriptor() == name).collect::<Vec<_>>();
    let reads = |clause: &Clause, name: &Name| clause.body().iter().any(|literal| literal.descriptor() == name);
    let is_plain = |name: &Name| {
        concepts.iter().any(|concept| concept.name() == name && concept.strategy() == Strategy::Covering)
            && own(name).iter().all(|it| *it.value() != false.into() && !it.value().is_none())
            && (classifier.is_recursive(name) || !own(name).iter().any(|clause| reads(clause, name)))
    };
    let is_callable =
        |language: &Language, name: &Name| is_plain(name) && language.shared && language.target().value().is_none();
    let language =
        language.filter(|it| clauses.iter().all(|clause| native::speaks(it, clause, |name| is_callable(it, name))));
    let goals = |clause: &Clause| match &language {
        Some(language) => {
            let is_read = clauses.iter().any(|other| reads(other, clause.head().descriptor()));
            native::goals(language, clause, &schema, is_read)
        }
        None => body::over_facts(clause, &schema, &classifier),
    };
    let translated: Vec<Translated> =
        clauses.iter().zip(1..).map(|(clause, number)| Translated { clause, number, goals: goals(clause) }).collect();
    let all_goals = || translated.iter().flat_map(|it| &it.goals);
    let starts_a_goal = |start: &str| all_goals().any(|goal| goal.starts_with(start));
    let calls = |start: &str| all_goals().any(|goal| goal.contains(start));

    let targets = language.iter().flat_map(|language| &language.targets);
    let (plain, decided): (Vec<&Pattern>, Vec<&Pattern>) =
        targets.partition(|it| is_plain(&it.predicate.as_str().into()));
    let is_defined = |name: &Name| plain.iter().any(|target| *target.predicate == **name);
    // A task's own predicates do not say which heads share an example.
    let is_counted = |concept: &Concept| language.is_none() && has_counts(concept);
    let mut text = preamble(language.as_ref(), is_task, &concepts);
    for target in &plain {
        let own = translated.iter().filter(|it| **it.clause.head().descriptor() == *target.predicate).collect();
        text += &theory::plain(target, own, classifier.is_recursive(&target.predicate));
    }
    for rule in translated.iter().filter(|it| !is_defined(it.clause.head().descriptor())) {
        text += &rule.text(&format!("indubi_rule({}, Example, {})", rule.number, rule.head(&[])), &rule.goals);
    }
    text.extend(decided.iter().map(|target| theory::decided(target)));
    if language.is_none() || !decided.is_empty() {
        let others: Vec<Concept> = concepts.iter().filter(|concept| !is_defined(concept.name())).cloned().collect();
        text += &verdict::tables(&others, clauses, &schema, is_counted);
        text += concat!("\n", include_str!("decide.pl"));
    }
    let counted: Vec<&Concept> = concepts.iter().filter(|concept| is_counted(concept)).collect();
    if !counted.is_empty() {
        text += &subjects::rivals(&counted, clauses, &classifier);
        text += concat!("\n", include_str!("counts.pl"));
    }
    if starts_a_goal(body::KNOWN) || !counted.is_empty() {
        text += &subjects::derived(clauses, &classifier);
        text += concat!("\n", include_str!("known.pl"));
    }
    if starts_a_goal(body::HOLDS) {
        text += concat!("\n", include_str!("fixpoint.pl"));
    }
    text.extend(language.as_ref().filter(|_| calls(objects::REACHES)).map(objects::reach));
    text.extend(language.as_ref().filter(|_| calls(objects::OBJECT)).map(objects::everything));
    Ok(text)
}

fn has_counts(concept: &Concept) -> bool {
    concept.strategy() == Strategy::Weighted && !concept.counts().is_empty()
}

fn preamble(language: Option<&Language>, is_task: bool, concepts: &[Concept]) -> String {
    let mut lines = vec!["A model of indubi, for SWI-Prolog.".to_owned()];
    let mut limits = Vec::new();
    if let Some(Language { targets, .. }) = language {
        let bound = if targets[0].value().is_some() { "all but the class" } else { "all arguments" };
        let targets = join(targets.iter().map(Pattern::indicator), " or ");
        lines.push(format!("Load it beside the task's background. Call {targets} with {bound} bound,"));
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
    let declarations = match language {
        Some(language) if language.targets.len() > 1 => ":- discontiguous indubi_decide/4.\n",
        Some(_) => "",
        None => facts::DECLARATIONS,
    };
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

/// A target with a variable for each of its objects, as its heads have it.
fn head_term(target: &Pattern) -> String {
    term(&target.predicate, (0..target.arguments().count()).map(letter))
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
