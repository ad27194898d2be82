//! Heads and declarations that decide nothing on pages, or not what they seem to.

use super::{Review, Warning, applied, arguments, listed};
use crate::DESCRIPTION;
use indubi_layout::{Description, Target};
use indubi_logic::{Clause, Concept, Mention, Part, Value, closest};
use std::ops::Range;

pub(super) fn warnings(review: &Review) -> Vec<Warning> {
    let concepts = review.model.concepts();
    let of_concepts = concepts.iter().flat_map(|concept| of_concept(review, concept));
    let of_mentions = review.mentions.iter().filter_map(|mention| match mention.part() {
        Part::Head => of_example(review, mention),
        Part::Setting => of_setting(review, mention),
        Part::Uses => of_use(review, mention),
        _ => None,
    });
    of_concepts.chain(of_mentions).chain(of_values_in_heads(review)).collect()
}

fn of_concept(review: &Review, concept: &Concept) -> Vec<Warning> {
    let (model, name) = (review.model, concept.name());
    let mut own = review.clauses().iter().filter(|clause| clause.head().descriptor() == name);
    let was_learned = own.any(|clause| !clause.is_kept());
    if model.description().target_of(concept).is_some() || was_learned && model.program.setting(DESCRIPTION).is_some() {
        return Vec::new();
    }
    let is_read = is_read(review, name);
    if Description::Plain.target_of(concept).is_some() {
        // Rules that name no description have the full one, in which nothing is asked about lines and links.
        let message = format!("to decide `{name}` on pages, add `setting description = plain.`");
        let is_unasked = !is_read && (review.speaks_of_pages || model.is_for_pages());
        let warning = review.warn(places_of(review, name).next(), message).fatal_if(!model.is_for_pages());
        return Vec::from_iter(is_unasked.then_some(warning));
    }
    let Some(message) = why_idle(review, concept, is_read).filter(|_| review.speaks_of_pages) else {
        return Vec::new();
    };
    let warn = |span| review.warn(Some(span), message.clone()).fatal_if(!model.is_for_pages());
    places_of(review, name).map(warn).collect()
}

/// What is wrong with a concept that pages are not asked about, unless it seems to serve other rules.
fn why_idle(review: &Review, concept: &Concept, is_read: bool) -> Option<String> {
    let name = concept.name();
    let near = closest(name, Target::ALL.iter().map(|target| target.name()));
    match Target::ALL.iter().find(|target| Some(target.name()) == near) {
        Some(target) if target.name() == &**name => {
            let (arguments, form) = (arguments(target.arity()), applied(name, target.arity()));
            Some(format!("on pages, `{name}` takes {arguments}; write `{form}`"))
        }
        Some(target) if !is_read || target.arity() == concept.arity() => {
            Some(format!("pages have no `{name}` to decide; did you mean `{}`?", target.name()))
        }
        _ if is_read || review.model.program.setting(DESCRIPTION).is_none() => None,
        _ => {
            let targets = review.model.description().targets().iter();
            let heads = listed(targets.map(|target| applied(target.name(), target.arity())), "or");
            Some(format!("pages have no `{name}` to decide, and no rule reads it; a rule for pages decides {heads}"))
        }
    }
}

fn is_read(review: &Review, name: &str) -> bool {
    let in_bodies = review.clauses().iter().flat_map(Clause::body).map(|literal| literal.descriptor());
    let in_uses = review.model.program.concepts().iter().filter_map(Concept::uses).flatten();
    in_bodies.chain(in_uses).any(|read| &**read == name)
}

/// Where a concept's name is in a head or in its declaration.
fn places_of(review: &Review, name: &str) -> impl Iterator<Item = Range<usize>> {
    let names = review.mentions.iter().filter(move |it| &**it.name() == name && it.value().is_none());
    names.filter(|it| matches!(it.part(), Part::Head | Part::Concept)).map(Mention::span)
}

/// A label is a name, and a link is there or not.
fn of_values_in_heads(review: &Review) -> Vec<Warning> {
    let of_clause = |clause: &Clause| {
        let (head, value) = (clause.head(), clause.value());
        let concept = Concept::new(head.descriptor().clone(), head.args().len());
        let target = review.model.description().target_of(&concept)?;
        let (name, form) = (target.name(), applied(target.name(), target.arity()));
        let message = match (target == Target::LINK, value) {
            (true, Value::Bool(_)) | (false, Value::Symbol(_)) => return None,
            (true, _) => format!("a link has no value; write `{form}` alone"),
            (false, Value::Number(_)) => format!("a `{name}` is a name, never a number; write \"{value}\" in quotes"),
            (false, _) => format!("the rule does not say which `{name}` to give; write `{form} = ` and a name"),
        };
        Some(review.warn(review.span_of_value(head, value), message))
    };
    review.clauses().iter().filter(|it| review.speaks_of_pages && it.is_kept()).filter_map(of_clause).collect()
}

/// With its variables in lower case, a rule is read as an example.
fn of_example(review: &Review, head: &Mention) -> Option<Warning> {
    if review.model.program.examples().is_empty() || head.value().is_some() {
        return None;
    }
    let is_of_rule = |clause: &Clause| clause.head().span().is_some_and(|span| span.start == head.span().start);
    let message = "this reads as an example, and decides nothing; if it is a rule, start its variables with a capital";
    (!review.clauses().iter().any(is_of_rule)).then(|| review.warn(Some(head.span()), message.to_owned()))
}

fn of_setting(review: &Review, mention: &Mention) -> Option<Warning> {
    let name = &**mention.name();
    let Some(value) = mention.value() else {
        let near = closest(name, [DESCRIPTION]).filter(|near| *near != name)?;
        return Some(
            review.warn(Some(mention.span()), format!("nothing reads the setting `{name}`; did you mean `{near}`?")),
        );
    };
    let (text, known) = (value.text(), || Description::ALL.iter().map(|it| it.name()));
    if name != DESCRIPTION || known().any(|it| it == text) {
        return None;
    }
    let remedy = match closest(&text, known()) {
        Some(near) => format!("did you mean `{near}`?"),
        None => format!("it may be {}", listed(known(), "or")),
    };
    let warning = review.warn(Some(mention.span()), format!("there is no description `{text}`; {remedy}"));
    Some(warning.fatal_if(review.model.program.setting(DESCRIPTION) == Some(value)))
}

/// A name that is far from all others may be that of a column.
fn of_use(review: &Review, used: &Mention) -> Option<Warning> {
    let (model, name) = (review.model, &**used.name());
    if !review.speaks_of_pages || model.program.schema().get(name).is_some() {
        return None;
    }
    let decided = model.concept_names();
    let definitions = model.description().definitions().map(|definition| definition.name());
    let targets = Target::ALL.iter().map(|target| target.name());
    let blocks = review.pages.iter().flat_map(|page| page.blocks());
    let columns = blocks.flat_map(|block| block.extras()).map(|(column, _)| column);
    let known = decided.iter().map(|it| &**it).chain(columns).chain(definitions.chain(targets).map(|it| it as &str));
    let near = closest(name, known).filter(|near| *near != name)?;
    Some(review.warn(Some(used.span()), format!("`{name}` is not a known descriptor; did you mean `{near}`?")))
}
