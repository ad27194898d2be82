//! How a descriptor is put into words.
//!
//! In a template, `A` and `B` stand for its arguments and `#` for the values that a literal accepts.

use super::amounts::{Axis, Span, accepted, percent, plain, share};
use super::cast::IT;
use super::{either, quoted};
use indubi_layout::Definition;
use indubi_logic::{Reference, Value};
use std::ops::Bound::{Excluded, Included, Unbounded};

/// A symbol with its words.
pub(super) type Gloss = (&'static str, &'static str);

/// A symbol that stands for the lengths from here to the next one's, in thousandths of the page.
pub(super) type Size = (&'static str, f64);

/// A word or a number of a text, as in "the word" and "“dear”".
pub(super) struct Token {
    pub lead: &'static str,
    pub text: String,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Form {
    /// Of thousandths, which are said as a percentage.
    Share(&'static str),
    Percent(&'static str),
    Number(&'static str),
    /// With the noun of what is counted.
    Count(&'static str, &'static str),
    /// Of a place, counted from 1.
    Rank(&'static str),
    /// Of thousandths in either of two directions.
    Offset(&'static str, Axis),
    /// Of the gap to a neighbour that may not be there: its side, and what the gap is a share of.
    Gap(&'static str, &'static str),
    /// Of a gap between two blocks that are there, and what it is a share of.
    Spacing(&'static str, &'static str),
    /// If it is true, and if it is false.
    Flag(&'static str, &'static str),
    Symbols(&'static str, &'static [Gloss]),
    Sizes(&'static str, &'static [Size]),
    /// If a text has one of the tokens, and if it has none.
    Tokens(&'static str, &'static str, fn(&str) -> Token),
    /// Of a label or a class, with that noun.
    Decided(&'static str, &'static str),
}

/// A form, and what it means that a block has no such fact, where the descriptor has its own reason for that.
#[derive(Clone, Copy, Debug)]
pub(super) struct Entry {
    form: Form,
    absence: Option<&'static str>,
}

pub(super) struct Phrase {
    form: Form,
    absence: &'static str,
}

impl Form {
    pub fn or_else(self, absence: &'static str) -> Entry {
        Entry { form: self, absence: Some(absence) }
    }
}

impl From<Form> for Entry {
    fn from(form: Form) -> Self {
        Self { form, absence: None }
    }
}

impl Phrase {
    pub fn new(Entry { form, absence }: Entry, definition: Option<&Definition>) -> Self {
        let usual = match definition {
            Some(it) if it.reads_fonts() => "A's font is not known",
            Some(it) if it.reads_text() => "A has no text",
            Some(it) if it.reads_document() => "the page belongs to no document",
            Some(it) if it.arity() == 2 => "this is not measured for A and B",
            _ => "there is nothing to measure this on",
        };
        Self { form, absence: absence.unwrap_or(usual) }
    }

    /// That the objects of these names have one of the values.
    pub fn states(&self, values: &Reference, names: &[String]) -> String {
        let say = |template: &str, values: String| fill(template, names, &values);
        let each = |words: &dyn Fn(Span) -> String| match Span::all_of(values) {
            Some(spans) => either(spans.into_iter().map(words)),
            None => accepted(values, |value| quoted(&value.text())),
        };
        match self.form {
            Form::Share(template) => say(template, each(&|span| span.amount(share))),
            Form::Percent(template) => say(template, each(&|span| span.amount(percent))),
            Form::Number(template) => say(template, each(&|span| span.amount(plain))),
            Form::Count(template, noun) => say(template, each(&|span| span.count(noun))),
            Form::Rank(template) => say(template, each(&Span::rank)),
            Form::Offset(template, axis) => say(template, each(&|span| span.offset(axis))),
            Form::Gap(side, whole) => each(&|span| fill(&span.gap(side, whole), names, "")),
            Form::Spacing(template, whole) => say(template, each(&|span| fill(&span.spacing(whole), names, ""))),
            Form::Flag(yes, no) => match [true, false].map(|truth| values.values().any(|it| *it == truth.into())) {
                [true, true] => format!("it does not matter whether {}", fill(yes, names, "")),
                [true, false] => fill(yes, names, ""),
                [false, _] => fill(no, names, ""),
            },
            Form::Symbols(template, glosses) => say(template, accepted(values, |value| gloss(glosses, value))),
            Form::Sizes(template, sizes) => say(template, lengths(sizes, values)),
            Form::Tokens(template, _, spell) => say(template, tokens(values, spell)),
            Form::Decided(template, noun) => say(template, decided(noun, values)),
        }
    }

    /// What was `seen`, where these values were wanted.
    pub fn fails(&self, wanted: &Reference, seen: &[Reference], names: &[String]) -> String {
        match self.form {
            // Only the tokens that some rule names are facts, so those that were seen say little.
            Form::Tokens(_, lacks, spell) => fill(lacks, names, &tokens(wanted, spell)),
            // A relation is a fact only where it holds.
            Form::Flag(_, no) if seen.is_empty() && names.len() == 2 && *wanted == true.into() => fill(no, names, ""),
            _ if seen.is_empty() => fill(self.absence, names, ""),
            _ => seen.iter().map(|values| self.states(values, names)).collect::<Vec<_>>().join(", and "),
        }
    }
}

/// Word by word, so that no name or value is taken for a part of the template.
fn fill(template: &str, names: &[String], values: &str) -> String {
    let name = |at: usize| names.get(at).map_or(IT, String::as_str);
    let owner = |at: usize| if name(at) == IT { "its".to_owned() } else { format!("{}'s", name(at)) };
    let word = |word: &str| {
        let bare = word.trim_end_matches(',');
        let filled = match bare {
            "A" => name(0).to_owned(),
            "B" => name(1).to_owned(),
            "A's" => owner(0),
            "B's" => owner(1),
            "#" => values.to_owned(),
            _ => bare.to_owned(),
        };
        filled + &word[bare.len()..]
    };
    template.split(' ').map(word).collect::<Vec<_>>().join(" ")
}

fn gloss(glosses: &[Gloss], value: &Value) -> String {
    let text = value.text();
    glosses.iter().find(|(symbol, _)| *symbol == text).map_or_else(|| quoted(&text), |(_, words)| (*words).to_owned())
}

/// As in "the word “dear” or “sir”": tokens with the same lead stand together under it.
fn tokens(values: &Reference, spell: fn(&str) -> Token) -> String {
    let mut tokens: Vec<Token> = values.values().map(|value| spell(&value.text())).collect();
    tokens.sort_by_key(|token| token.lead);
    let under_lead = |alike: &[Token]| {
        let texts = either(alike.iter().map(|token| token.text.clone()));
        if alike[0].lead.is_empty() { texts } else { format!("{} {texts}", alike[0].lead) }
    };
    tokens.chunk_by(|a, b| a.lead == b.lead).map(under_lead).collect::<Vec<_>>().join(", or ")
}

/// The lengths that these sizes stand for.
fn lengths(sizes: &[Size], values: &Reference) -> String {
    let place = |value: &Value| sizes.iter().position(|(symbol, _)| *symbol == value.text());
    // From the start of one size up to the start of another.
    let span = |from: usize, until: usize| {
        let start = |at: usize| sizes.get(at).map(|&(_, start)| start);
        let low = start(from).filter(|_| from > 0).map_or(Unbounded, Included);
        Span { low, high: start(until).map_or(Unbounded, Excluded) }.amount(share)
    };
    let places: Option<Vec<usize>> = values.values().map(place).collect();
    match (values, places.as_deref()) {
        (Reference::Between(..), Some(&[low, high])) => span(low, high + 1),
        (Reference::Below(_), Some(&[end])) => span(0, end),
        (Reference::AtMost(_), Some(&[end])) => span(0, end + 1),
        (Reference::Above(_), Some(&[end])) if end + 1 < sizes.len() => span(end + 1, sizes.len()),
        (Reference::AtLeast(_), Some(&[end])) => span(end, sizes.len()),
        (Reference::Is(_) | Reference::OneOf(_), Some(places)) => {
            let runs = places.chunk_by(|&a, &b| a + 1 == b);
            runs.map(|run| span(run[0], run[0] + run.len())).collect::<Vec<_>>().join(", or ")
        }
        _ => accepted(values, |value| quoted(&value.text())),
    }
}

/// As in "the label “date” or “place”, or no label".
fn decided(noun: &str, values: &Reference) -> String {
    let named = either(values.values().filter(|value| !value.is_none()).map(|value| quoted(&value.text())));
    match (named.is_empty(), values.values().any(Value::is_none)) {
        (true, _) => format!("no {noun}"),
        (false, true) => format!("the {noun} {named}, or none"),
        (false, false) => format!("the {noun} {named}"),
    }
}
