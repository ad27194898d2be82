//! Goals that find the objects of an example, for a variable that no literal can bind within its mode.

use super::body::letter;
use super::{clause_text, head_term, term};
use crate::language::{Cell, Language};
use crate::prolog::Atom;
use std::collections::BTreeSet;

pub(super) const REACHES: &str = "indubi_reaches(";
pub(super) const OBJECT: &str = "indubi_object(";

/// A goal that binds a variable to each object of a type, in a clause with this head.
pub(super) fn generator(language: &Language, head: &str, name: &str, variable: usize) -> String {
    if language.shared {
        return format!("{OBJECT}{}, {})", Atom(name), letter(variable));
    }
    only_link(language, name, variable).unwrap_or_else(|| reaches(head, name, variable))
}

/// The link from the head that brings in all objects of a type, if one does.
fn only_link(language: &Language, name: &str, variable: usize) -> Option<String> {
    let leads_there = |cell: &Cell| matches!(cell, Cell::Output(own) if own == name);
    let mut ways =
        language.links.iter().flat_map(|link| link.cells.iter().filter(|it| leads_there(it)).map(move |_| link));
    let link = ways.next().filter(|_| ways.next().is_none() && language.target().arguments().all(|it| it != name))?;
    let arg = |cell: &Cell| match cell {
        Cell::Object(input) => language.sole(input).map(letter),
        Cell::Fixed(constant) => Some(constant.to_string()),
        _ => Some(if leads_there(cell) { letter(variable) } else { "_".to_owned() }),
    };
    Some(term(&link.predicate, link.cells.iter().map(arg).collect::<Option<Vec<_>>>()?))
}

fn reaches(head: &str, name: &str, variable: usize) -> String {
    format!("{REACHES}{head}, {}, {})", Atom(name), letter(variable))
}

/// The definition of `indubi_reaches/3`.
pub(super) fn reach(language: &Language) -> String {
    let mut text = "\n% The objects of an example: those of its head, and all that the modes lead to.\n".to_owned();
    text += ":- table indubi_reaches/3.\n";
    let head = head_term(language.target());
    language.target().arguments().zip(0..).for_each(|(name, at)| text += &(reaches(&head, name, at) + ".\n"));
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

/// The definition of `indubi_object/2`.
pub(super) fn everything(language: &Language) -> String {
    let mut clauses = BTreeSet::new();
    for pattern in language.patterns().filter(|it| language.inputs.iter().all(|own| own.indicator() != it.indicator()))
    {
        for (at, name) in pattern.cells.iter().enumerate().filter_map(|(at, cell)| Some((at, cell.type_name()?))) {
            let args = (0..pattern.cells.len()).map(|other| if other == at { "A" } else { "_" });
            clauses
                .insert(clause_text(&format!("indubi_listed({}, A)", Atom(name)), &[term(&pattern.predicate, args)]));
        }
    }
    format!(
        "\n% An object of a type: the one that the caller gives, or else each that the background speaks of.\n\
         indubi_object(Type, A) :-\n    ( nonvar(A) -> true ; indubi_listed(Type, A) ).\n\
         :- table indubi_listed/2.\n{}",
        if clauses.is_empty() { "indubi_listed(_, _) :-\n    fail.\n".to_owned() } else { String::from_iter(clauses) }
    )
}
