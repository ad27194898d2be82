//! Finds the rules that are well-formed, and cannot mean what their writer meant.

mod concepts;
mod conditions;
mod labels;
mod ranges;

use crate::{DESCRIPTION, Model};
use indubi_layout::{Description, Page};
use indubi_logic::{Clause, Literal, Mention, Value};
use indubi_relational::Task;
use std::fmt;
use std::ops::Range;
use std::sync::Arc;

/// More names than this are not read through.
const MAX_LISTED: usize = 12;

/// A likely slip in a model's text. `Display` gives its file, its line and its message.
#[derive(Clone, Debug, PartialEq)]
pub struct Warning {
    message: String,
    file: Arc<str>,
    place: Option<Place>,
    is_fatal: bool,
}

#[derive(Clone, Debug, PartialEq)]
struct Place {
    span: Range<usize>,
    line: usize,
}

impl Warning {
    /// The cause and the likely meaning.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// The bytes that it is about, if the model was parsed from a text.
    pub fn span(&self) -> Option<Range<usize>> {
        self.place.as_ref().map(|place| place.span.clone())
    }

    /// Whether the model cannot be [made ready for pages](Model::labeller) because of it.
    pub fn is_fatal(&self) -> bool {
        self.is_fatal
    }

    fn fatal_if(self, is_fatal: bool) -> Self {
        Self { is_fatal, ..self }
    }
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.place {
            Some(place) => write!(f, "{}:{}: {}", self.file, place.line, self.message),
            None => write!(f, "{}: {}", self.file, self.message),
        }
    }
}

impl Model {
    /// Its [`placed_warnings`](Self::placed_warnings), a line each.
    pub fn warnings(&self) -> Vec<String> {
        self.placed_warnings().iter().map(Warning::to_string).collect()
    }

    /// The slips that show without any page, in the order of the text: a value that no page can have, such as
    /// `word(X) = "Dear"` or `top(X) > 1200`, a misspelled head, a wrong number of arguments, or a block's descriptor
    /// that is asked of a line.
    pub fn placed_warnings(&self) -> Vec<Warning> {
        Review::new(self, &[]).warnings()
    }

    /// The same for rules that are to be learned on with these pages, with a warning too for each label, class or
    /// value of a column that a person's rule names and no page has.
    pub fn warnings_on<'a>(&self, pages: impl IntoIterator<Item = &'a Page>) -> Vec<Warning> {
        let pages: Vec<&Page> = pages.into_iter().collect();
        Review::new(&self.clone().with_description_for(pages.iter().copied()), &pages).warnings()
    }
}

/// One reading of a model for its slips.
struct Review<'a> {
    model: &'a Model,
    pages: &'a [&'a Page],
    mentions: Vec<Mention>,
    /// Whether the rules seem to be meant for pages, though they may decide nothing of them as they stand.
    speaks_of_pages: bool,
}

impl<'a> Review<'a> {
    fn new(model: &'a Model, pages: &'a [&'a Page]) -> Self {
        Self { model, pages, mentions: Mention::all_in(&model.text), speaks_of_pages: speaks_of_pages(model) }
    }

    fn warnings(&self) -> Vec<Warning> {
        if Task::is_source_of(&self.model.program) {
            return Vec::new();
        }
        let mut all = [concepts::warnings(self), conditions::warnings(self), labels::warnings(self)].concat();
        all.sort_by_key(|warning| warning.span().map(|span| span.start));
        all.dedup();
        all
    }

    fn clauses(&self) -> &'a [Clause] {
        self.model.program.clauses()
    }

    fn warn(&self, span: Option<Range<usize>>, message: String) -> Warning {
        let place = span.and_then(|span| {
            let before = self.model.text.get(..span.end)?.get(..span.start)?;
            Some(Place { line: before.matches('\n').count() + 1, span })
        });
        Warning { message, file: self.model.file.clone(), place, is_fatal: false }
    }

    /// Where a literal has this value, or else the whole literal.
    fn span_of_value(&self, literal: &Literal, value: &Value) -> Option<Range<usize>> {
        let whole = literal.span()?;
        let first = self.mentions.partition_point(|it| it.span().start < whole.start);
        let mut within = self.mentions[first..].iter().take_while(|it| it.span().end <= whole.end);
        Some(within.find(|it| it.value() == Some(value)).map_or(whole.clone(), Mention::span))
    }
}

/// Rules written from nothing do not say that they are for pages, but their words do.
fn speaks_of_pages(model: &Model) -> bool {
    let program = &model.program;
    if program.setting(DESCRIPTION).is_some() {
        return true;
    }
    let decided = model.concept_names();
    let read = program.clauses().iter().flat_map(Clause::body).map(Literal::descriptor);
    let is_of_pages = |name: &str| {
        program.schema().get(name).is_none() && (Description::Plain.defines(name) || Description::Full.defines(name))
    };
    let verdicts: Vec<bool> = read.filter(|name| !decided.contains(name)).map(|name| is_of_pages(name)).collect();
    verdicts.contains(&true) && (model.is_for_pages() || !verdicts.contains(&false))
}

/// As in "`a`, `b` or `c`", where `last` is "or".
fn listed(names: impl IntoIterator<Item = impl fmt::Display>, last: &str) -> String {
    let names: Vec<String> = names.into_iter().map(|name| format!("`{name}`")).collect();
    match &names[..] {
        all if all.len() > MAX_LISTED => format!("{} {last} others", all[..MAX_LISTED].join(", ")),
        [first @ .., end] if !first.is_empty() => format!("{} {last} {end}", first.join(", ")),
        one => one.concat(),
    }
}

/// A name as it is written with so many arguments, as in `top(X)`.
fn applied(name: &str, arity: usize) -> String {
    match arity {
        0 => name.to_owned(),
        1 => format!("{name}(X)"),
        _ => format!("{name}(A, B)"),
    }
}

fn arguments(arity: usize) -> String {
    match arity {
        0 => "no arguments".to_owned(),
        1 => "1 argument".to_owned(),
        _ => format!("{arity} arguments"),
    }
}
