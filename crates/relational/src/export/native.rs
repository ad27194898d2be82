//! Clauses in the predicates of the task that they were learned from.

use super::body::{Accepted, Body, letter};
use super::objects::generator;
use super::{term, value};
use crate::database::is_spelled_out;
use crate::language::{Cell, Language, Meaning, Pattern};
use indubi_logic::{Clause, Literal, Name, Schema, Value};

/// The most cases that one clause is written as.
const MOST_CASES: usize = 1296;

/// The constant that a category came from.
pub(crate) fn constant(category: &Value) -> String {
    match category {
        Value::Symbol(text) if is_spelled_out(text) => text.to_string(),
        other => value(other),
    }
}

/// Whether the language has all that the clause speaks of. `is_callable` says which targets can be called as they are.
pub(super) fn speaks(language: &Language, clause: &Clause, is_callable: impl Fn(&Name) -> bool) -> bool {
    let is_known = |it: &Literal| types_of(language, it).is_some_and(|types| types.len() == it.args().len());
    let is_target = |it: &Literal| language.target_named(it.descriptor()).is_some();
    is_target(clause.head())
        && is_known(clause.head())
        && clause.body().iter().all(|it| is_known(it) && (!is_target(it) || is_callable(it.descriptor())))
        && clause
            .head()
            .args()
            .len()
            .checked_pow(positional(language, clause).len() as u32)
            .is_some_and(|it| it <= MOST_CASES)
}

fn types_of<'a>(language: &'a Language, literal: &Literal) -> Option<Vec<&'a str>> {
    let of_target = language.target_named(literal.descriptor()).map(|target| target.arguments().collect());
    of_target.or_else(|| language.meanings.get(&**literal.descriptor()).map(Meaning::arguments))
}

/// The variables outside the head that may coincide with one in it, and of which a literal asks which position's object
/// they stand for. Prolog knows only constants, so each position is a case of its own.
fn positional<'a>(language: &Language, clause: &'a Clause) -> Vec<&'a Name> {
    let asks_for_positions = |literal: &&Literal| match language.meanings.get(&**literal.descriptor()) {
        Some(Meaning::Closed(_)) => {
            literal.args().len() > 1 && literal.reference().values().any(|it| *it == false.into())
        }
        meaning => matches!(meaning, Some(Meaning::Same(_))),
    };
    let mut variables = clause.variables();
    variables.retain(|&variable| {
        let is_asked = clause.body().iter().filter(asks_for_positions).any(|literal| literal.args().contains(variable));
        clause.may_coincide() && is_asked && !clause.head().args().contains(variable)
    });
    variables
}

/// The clause with each way to put variables of the head in place of its [`positional`] ones.
fn cases(language: &Language, clause: &Clause) -> Vec<Clause> {
    let with = |case: &Clause, old: &Name, new: &Name| {
        let renamed = |it: &Literal| {
            let args = it.args().iter().map(|arg| if arg == old { new } else { arg }.clone());
            Literal::new(it.descriptor().clone(), args, it.reference().clone())
        };
        Some(Clause::new(case.head().clone(), case.body().iter().map(renamed).collect()).ok()?.with_may_coincide(true))
    };
    positional(language, clause).into_iter().fold(vec![clause.clone()], |cases, old| {
        cases.iter().flat_map(|case| clause.head().args().iter().filter_map(|new| with(case, old, new))).collect()
    })
}

/// A goal on the background: for each argument, its text and the variable that it is, if any.
#[derive(Clone)]
struct Call<'a> {
    pattern: &'a Pattern,
    args: Vec<(String, Option<usize>)>,
}

impl Call<'_> {
    fn text(&self) -> String {
        term(&self.pattern.predicate, self.args.iter().map(|arg| &arg.0))
    }

    fn implies(&self, other: &Self) -> bool {
        self.pattern.indicator() == other.pattern.indicator()
            && self.args.iter().zip(&other.args).all(|(own, other)| other.0 == "_" || own.0 == other.0)
    }
}

struct Translation<'a> {
    language: &'a Language,
    body: Body<'a>,
    types: Vec<&'a str>,
    /// The goals that must succeed, each with its position in the body.
    calls: Vec<(usize, Call<'a>)>,
}

/// The goals of a clause that the language [`speaks`]. If a clause `is_read`, its head's variables may come unbound.
pub(super) fn goals(language: &Language, clause: &Clause, schema: &Schema, is_read: bool) -> Vec<String> {
    let mut cases: Vec<Vec<String>> =
        cases(language, clause).iter().filter_map(|case| goals_of_case(language, case, schema, is_read)).collect();
    let in_one = |goals: &Vec<String>| if goals.is_empty() { "true".to_owned() } else { goals.join(", ") };
    match cases.len() {
        0 => vec!["fail".to_owned()],
        1 => cases.remove(0),
        _ => vec![format!("( {}\n    )", cases.iter().map(in_one).collect::<Vec<_>>().join("\n    ; "))],
    }
}

/// `None` if no example can satisfy it.
fn goals_of_case(language: &Language, clause: &Clause, schema: &Schema, is_read: bool) -> Option<Vec<String>> {
    let mut body = Body::new(clause);
    let (head, mut types) = (body.head.clone(), vec![None; clause.variables().len()]);
    for literal in std::iter::once(clause.head()).chain(clause.body()) {
        for (variable, name) in body.args(literal).into_iter().zip(types_of(language, literal)?) {
            let has_no_object = language.is_head_only(name) && !head.contains(&variable) && !clause.may_coincide();
            if *types[variable].get_or_insert(name) != name || has_no_object {
                return None;
            }
        }
    }
    // Unless the examples share their objects, each position of the head has its own, whatever constant it holds.
    if !language.shared && head.iter().enumerate().any(|(at, &variable)| at != variable) {
        return None;
    }
    let types: Vec<&str> = types.into_iter().collect::<Option<_>>()?;
    if !is_read {
        body.bind(&head, |a, b| language.shared && types[a] == types[b]);
    }
    let head = term(clause.head().descriptor(), head.into_iter().map(letter));
    let mut translation = Translation { language, body, types, calls: Vec::new() };
    while let Some(&first) = translation.body.waiting().first() {
        let unbound = |literal: &Literal| translation.unbound_input(literal, &Accepted::new(literal, schema));
        match translation.body.waiting().into_iter().find(|literal| unbound(literal).is_none()) {
            Some(ready) => translation.add(ready, &Accepted::new(ready, schema))?,
            None => {
                let variable = unbound(first)?;
                translation.body.goals.push(generator(language, &head, translation.types[variable], variable));
                translation.bind(&[variable]);
            }
        }
    }
    Some(translation.body.goals)
}

impl<'a> Translation<'a> {
    /// A variable that must be bound before a literal's goals may run.
    fn unbound_input(&self, literal: &Literal, accepted: &Accepted) -> Option<usize> {
        let args = self.body.args(literal);
        let unbound = args.iter().copied().find(|arg| !self.body.bound.contains(arg))?;
        let pattern = match self.language.meanings.get(&**literal.descriptor()) {
            Some(Meaning::Facts(pattern) | Meaning::Sum(pattern, _)) => pattern,
            Some(Meaning::Closed(pattern)) if !accepted.includes(false) => pattern,
            None if !accepted.includes(false) => return None,
            _ => return Some(unbound),
        };
        let call = self.call(pattern, &args, "_");
        if !self.language.shared {
            // That also keeps the goal among the objects of its example, which a link followed backwards might leave.
            return self.language.links.iter().all(|link| !self.follows(&call, link)).then_some(unbound);
        }
        let inputs = self.language.inputs.iter().filter(|inputs| inputs.indicator() == pattern.indicator());
        let needed =
            inputs.flat_map(|it| it.cells.iter().zip(&call.args)).filter(|(cell, _)| cell.type_name().is_some());
        needed.filter_map(|(_, arg)| arg.1).find(|variable| !self.body.bound.contains(variable))
    }

    /// Whether a goal has all of a link's inputs bound, and leaves only its outputs unbound.
    fn follows(&self, call: &Call, link: &Pattern) -> bool {
        let is_bound = |variable: &usize| self.body.bound.contains(variable);
        link.indicator() == call.pattern.indicator()
            && link.cells.iter().zip(&call.args).all(|(cell, (text, variable))| match cell {
                Cell::Object(name) => variable.is_some_and(|it| is_bound(&it) && self.types[it] == name),
                Cell::Output(name) => variable.is_none_or(|it| is_bound(&it) || self.types[it] == name),
                Cell::Fixed(constant) => *text == constant.to_string(),
                _ => variable.is_none_or(|it| is_bound(&it)),
            })
    }

    fn bind(&mut self, args: &[usize]) {
        self.body.bind(args, |a, b| self.types[a] == self.types[b]);
    }

    /// `None` if the literal cannot hold.
    fn add(&mut self, literal: &Literal, accepted: &Accepted) -> Option<()> {
        let args = self.body.args(literal);
        self.body.take(literal);
        let goal = term(literal.descriptor(), args.iter().map(|&it| letter(it)));
        match (self.language.meanings.get(&**literal.descriptor()), accepted.includes(true), accepted.includes(false)) {
            (Some(meaning), ..) => self.add_goals(meaning, &args, accepted)?,
            (None, true, false) => self.body.goals.push(goal),
            (None, false, true) => self.body.goals.push(format!("\\+ {goal}")),
            (None, is_either, _) => is_either.then_some(())?,
        }
        self.bind(&args);
        Some(())
    }

    fn add_goals(&mut self, meaning: &'a Meaning, args: &[usize], accepted: &Accepted) -> Option<()> {
        let is_distinct = (1..args.len()).all(|at| !args[..at].contains(&args[at]));
        let truths =
            (accepted.includes(true), accepted.includes(false) && self.language.is_closed(meaning) && is_distinct);
        match (meaning, truths) {
            (Meaning::Facts(pattern), _) if pattern.value().is_some() => {
                let (value, tests) = self.body.value(accepted, constant);
                self.require(self.call(pattern, args, &value), &tests);
            }
            (Meaning::Sum(a, b), _) => {
                let [first, second, sum] = [(); 3].map(|()| self.body.fresh_value());
                self.require(self.call(a, args, &first), &format!(", number({first})"));
                self.require(self.call(b, args, &second), &format!(", number({second})"));
                self.body.goals.push(format!("{sum} is {first} + {second}, {}", accepted.tests(&sum, constant)));
            }
            (Meaning::Itself(..), _) => self.body.goals.push(accepted.tests(&letter(args[0]), constant)),
            (_, (false, false)) => return None,
            (Meaning::Any(_), _) | (_, (true, true)) => {}
            (Meaning::Same(_), _) if !is_distinct || !args.iter().all(|it| self.body.head.contains(it)) => return None,
            (Meaning::Same(_), (holds, _)) => {
                self.body.goals.push(format!(
                    "{} {} {}",
                    letter(args[0]),
                    if holds { "==" } else { "\\==" },
                    letter(args[1])
                ));
            }
            (Meaning::Facts(pattern) | Meaning::Closed(pattern), (true, _)) => {
                self.require(self.call(pattern, args, "_"), "")
            }
            (Meaning::Facts(pattern) | Meaning::Closed(pattern), _) => {
                self.body.goals.push(format!("\\+ {}", self.call(pattern, args, "_").text()));
            }
        }
        Some(())
    }

    fn call(&self, pattern: &'a Pattern, args: &[usize], value: &str) -> Call<'a> {
        let mut args = args.iter().copied();
        let variable = |at: Option<usize>| (at.map_or("_".into(), letter), at);
        let arg = |cell: &Cell| match cell {
            Cell::Object(_) => variable(args.next()),
            Cell::Head(name) => variable(self.language.sole(name)),
            Cell::Fixed(constant) => (constant.to_string(), None),
            Cell::Category | Cell::Number => (value.to_owned(), None),
            Cell::Ignored | Cell::Output(_) => variable(None),
        };
        Call { pattern, args: pattern.cells.iter().map(arg).collect() }
    }

    /// Adds a goal and its tests, in the place of an earlier goal that says less of the same fact.
    fn require(&mut self, call: Call<'a>, tests: &str) {
        let goal = call.text() + tests;
        let is_weaker = |(at, old): &&mut (usize, Call)| call.implies(old) && self.body.goals[*at] == old.text();
        let variables = |call: &Call| call.args.iter().map(|arg| arg.1).collect::<Vec<_>>();
        match self.calls.iter_mut().filter(is_weaker).find(|old| variables(&old.1) == variables(&call)) {
            Some((at, old)) => (self.body.goals[*at], *old) = (goal, call),
            None => {
                self.calls.push((self.body.goals.len(), call));
                self.body.goals.push(goal);
            }
        }
    }
}
