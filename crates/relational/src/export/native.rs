//! Clauses in the predicates of the task that they were learned from.

use super::body::{Accepted, Body, letter};
use super::{clause_text, term, value};
use crate::database::is_spelled_out;
use crate::language::{Cell, Language, Meaning, Pattern};
use crate::prolog::Atom;
use indubi_logic::{Clause, Literal, Schema, Value};

pub(super) const REACHES: &str = "indubi_reaches(";

/// The constant that a category came from.
fn constant(category: &Value) -> String {
    match category {
        Value::Symbol(text) if is_spelled_out(text) => text.to_string(),
        other => value(other),
    }
}

/// Whether the language has all that the clause speaks of.
pub(super) fn speaks(language: &Language, clause: &Clause) -> bool {
    let is_known = |literal: &Literal| {
        language.meanings.get(&**literal.descriptor()).is_some_and(|it| it.arguments().len() == literal.args().len())
    };
    (&**clause.head().descriptor(), clause.head().args().len())
        == (&language.target.predicate, language.target.cells.len())
        && clause.body().iter().all(is_known)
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

/// The goals of a clause that the language [`speaks`], or `None` if no example can satisfy it.
pub(super) fn goals(language: &Language, clause: &Clause, schema: &Schema) -> Option<Vec<String>> {
    let mut body = Body::new(clause);
    let (head, mut types) = (body.head.clone(), vec![None; clause.variables().len()]);
    let typed = |it: &Literal| body.args(it).into_iter().zip(language.meanings[&**it.descriptor()].arguments());
    for (variable, name) in
        head.iter().copied().zip(language.target.arguments()).chain(clause.body().iter().flat_map(typed))
    {
        if *types[variable].get_or_insert(name) != name || language.is_head_only(name) && !head.contains(&variable) {
            return None;
        }
    }
    // Unless the examples share their objects, each position of the head has its own, whatever constant it holds.
    if !language.shared && head.iter().enumerate().any(|(at, &variable)| at != variable) {
        return None;
    }
    let types: Vec<&str> = types.into_iter().collect::<Option<_>>()?;
    body.bind(&head, |a, b| language.shared && types[a] == types[b]);
    let mut translation = Translation { language, body, types, calls: Vec::new() };
    while let Some(literal) = translation.body.next_literal() {
        translation.add(literal, &Accepted::new(literal, schema))?;
    }
    translation.keep_within_reach();
    Some(translation.body.goals)
}

impl<'a> Translation<'a> {
    fn add(&mut self, literal: &Literal, accepted: &Accepted) -> Option<()> {
        let (meaning, args) = (&self.language.meanings[&**literal.descriptor()], self.body.args(literal));
        let is_distinct = (1..args.len()).all(|at| !args[..at].contains(&args[at]));
        let truths =
            (accepted.includes(true), accepted.includes(false) && self.language.is_closed(meaning) && is_distinct);
        match (meaning, truths) {
            (Meaning::Facts(pattern), _) if pattern.value().is_some() => {
                let (value, tests) = self.body.value(accepted, constant);
                self.require(self.call(pattern, &args, &value), &tests);
            }
            (Meaning::Sum(a, b), _) => {
                let [first, second, sum] = [(); 3].map(|()| self.body.fresh_value());
                self.require(self.call(a, &args, &first), &format!(", number({first})"));
                self.require(self.call(b, &args, &second), &format!(", number({second})"));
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
                self.require(self.call(pattern, &args, "_"), "")
            }
            (Meaning::Facts(pattern) | Meaning::Closed(pattern), _) => {
                self.body.goals.push(format!("\\+ {}", self.call(pattern, &args, "_").text()));
            }
        }
        self.body.bind(&args, |a, b| self.types[a] == self.types[b]);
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

    /// An example holds only what links lead to. A clause that follows a link backwards must not stray beyond that.
    fn keep_within_reach(&mut self) {
        let mut is_reached: Vec<bool> =
            (0..self.types.len()).map(|it| self.language.shared || self.body.head.contains(&it)).collect();
        while let Some(stray) = is_reached.iter().position(|&it| !it) {
            let mut pairs =
                self.calls.iter().flat_map(|call| self.language.links.iter().map(move |link| (&call.1, link)));
            let next = pairs.find_map(|(call, link)| self.led_to(call, link, &is_reached));
            is_reached[next.unwrap_or(stray)] = true;
            if next.is_none() {
                let head = term(&self.language.target.predicate, self.body.head.iter().map(|&it| letter(it)));
                self.body.goals.push(format!("{REACHES}{head}, {}, {})", Atom(self.types[stray]), letter(stray)));
            }
        }
    }

    /// A variable that is not yet known to be reached, and to which this goal follows the link.
    fn led_to(&self, call: &Call, link: &Pattern, is_reached: &[bool]) -> Option<usize> {
        let cells = || link.cells.iter().zip(&call.args);
        let variable = |name: &str, arg: &(String, Option<usize>)| arg.1.filter(|&it| self.types[it] == name);
        let follows = link.indicator() == call.pattern.indicator()
            && cells().all(|(cell, arg)| match cell {
                Cell::Object(name) => variable(name, arg).is_some_and(|it| is_reached[it]),
                Cell::Fixed(constant) => arg.0 == constant.to_string(),
                _ => true,
            });
        cells().find_map(|(cell, arg)| match cell {
            Cell::Output(name) if follows => variable(name, arg).filter(|&it| !is_reached[it]),
            _ => None,
        })
    }
}

/// The definition of `indubi_reaches/3`.
pub(super) fn reach(language: &Language) -> String {
    let mut text = "\n% The objects of an example: those of its head, and all that the modes lead to.\n".to_owned();
    text += ":- table indubi_reaches/3.\n";
    let reaches = |head: &str, name: &str, at: usize| format!("{REACHES}{head}, {}, {})", Atom(name), letter(at));
    let head = term(&language.target.predicate, (0..language.target.cells.len()).map(letter));
    language.target.arguments().zip(0..).for_each(|(name, at)| text += &(reaches(&head, name, at) + ".\n"));
    for link in &language.links {
        let (mut goals, mut args, mut ends) = (Vec::new(), Vec::new(), Vec::new());
        for (at, cell) in link.cells.iter().enumerate() {
            args.push(if let Cell::Fixed(constant) = cell { constant.to_string() } else { letter(at) });
            match cell {
                Cell::Object(name) => goals.push(reaches("Head", name, at)),
                Cell::Output(name) => ends.push(reaches("Head", name, at)),
                _ => {}
            }
        }
        goals.push(term(&link.predicate, args));
        ends.iter().for_each(|end| text += &clause_text(end, &goals));
    }
    text
}
