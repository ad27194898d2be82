//! Rules and their matches in words that a reader who knows no logic understands.

mod amounts;
mod cast;
mod columns;
mod deciding;
mod of_blocks;
mod of_pages;
mod of_structure;
mod phrase;
mod symbols;

pub use deciding::ScoreWords;

use crate::Model;
use cast::Cast;
use indubi_classify::{ClauseMatch, LiteralMatch};
use indubi_layout::{Definition, Description, Target};
use indubi_logic::{Clause, Literal, Name, Program, Reference, Value};
use indubi_relational::Task;
use indubi_sheet::DateOrder;
use phrase::{Entry, Phrase};
use std::collections::HashMap;
use std::sync::Arc;

/// Puts a model's rules into plain words. `explain`, the report, the studio and Python all speak through it.
///
/// ```
/// let model = indubi::Model::parse("label(X) = date :- top(X) <= 200, words(X) = 3.")?;
/// let conditions = model.wording().conditions(&model.program().clauses()[0]);
/// assert_eq!(conditions, ["its top is at most 20% down the page", "it has exactly 3 words"]);
/// # Ok::<(), indubi::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Wording {
    /// `None` if the rules are not about pages.
    description: Option<Description>,
    /// The description's, by name.
    definitions: Arc<HashMap<&'static str, &'static Definition>>,
    /// The columns that hold dates.
    dates: Arc<[Name]>,
}

impl Model {
    /// What puts its rules into plain words: as about pages if it can decide those, and else as about rows.
    pub fn wording(&self) -> Wording {
        let is_for_pages = self.is_for_pages() && !Task::is_source_of(self.program());
        if is_for_pages { Wording::of_pages(self.program()) } else { Wording::of_rows(self.program()) }
    }
}

/// For rules about pages that belong to no model.
impl From<Description> for Wording {
    fn from(description: Description) -> Self {
        let definitions: HashMap<_, _> = description.definitions().map(|it| (it.name(), it)).collect();
        Self { description: Some(description), definitions: definitions.into(), dates: Arc::default() }
    }
}

impl Wording {
    /// For a model that is applied to pages.
    pub fn of_pages(program: &Program) -> Self {
        Self { dates: Self::of_rows(program).dates, ..Description::of(program).unwrap_or(Description::Full).into() }
    }

    /// For one that is applied to a plain table, whose `width` or `label` is a column like any other.
    pub fn of_rows(program: &Program) -> Self {
        let prefix = DateOrder::setting("");
        let dates = program.settings().iter().filter_map(|(name, _)| name.strip_prefix(&prefix)).map(Name::from);
        Self { description: None, definitions: Arc::default(), dates: dates.collect() }
    }

    /// A statement for each literal of the body. What the clause decides about is "it".
    pub fn conditions(&self, clause: &Clause) -> Vec<String> {
        let cast = Cast::of(clause, self);
        let condition = |(at, literal): (usize, &Literal)| {
            let names = cast.names_in(at);
            match self.phrase(literal) {
                Some(phrase) => phrase.states(literal.reference(), &names),
                None => self.column(literal, &names).states(literal.reference()),
            }
        };
        clause.body().iter().enumerate().map(condition).collect()
    }

    /// For each literal of a match of this clause that does not hold, what was seen in its place.
    pub fn failures(&self, clause: &Clause, found: &ClauseMatch) -> Vec<Option<String>> {
        let cast = Cast::of(clause, self);
        let failure = |(literal, found): (&Literal, &LiteralMatch)| {
            (!found.holds()).then(|| self.failure(literal, found.seen(), &cast.names_of(literal)))
        };
        clause.body().iter().zip(found.literals()).map(failure).collect()
    }

    /// Which blocks and lines the clause's letters stood for in a match, as in "block Y is b3".
    pub fn stand_ins(&self, clause: &Clause, found: &ClauseMatch) -> Vec<String> {
        let cast = Cast::of(clause, self);
        let lettered = found.bindings().filter(|(variable, _)| cast.has_letter(variable));
        lettered.map(|(variable, object)| format!("{} is {object}", cast.name(variable))).collect()
    }

    /// A value of a column as a table would show it, so that a date is no longer a number.
    pub fn cell(&self, column: &str, value: &Value) -> String {
        if self.dates.iter().any(|dates| &**dates == column) { columns::date(value) } else { value.text() }
    }

    fn failure(&self, literal: &Literal, seen: &[Reference], names: &[String]) -> String {
        match self.phrase(literal) {
            Some(phrase) => phrase.fails(literal.reference(), seen, names),
            None => self.column(literal, names).fails(literal.reference(), seen),
        }
    }

    fn column<'a>(&self, literal: &'a Literal, names: &'a [String]) -> columns::Column<'a> {
        columns::Column::new(literal.descriptor(), names, self.dates.contains(literal.descriptor()))
    }

    /// `None` for a column of the user's, or a concept of the model's own.
    fn phrase(&self, literal: &Literal) -> Option<Phrase> {
        let (name, description) = (&**literal.descriptor(), self.description?);
        let entry: Entry = match self.target(literal) {
            Some(target) => of_structure::of_decision(target),
            None => {
                self.definition(literal)?;
                let symbolic = (description == Description::Symbolic).then(|| of_blocks::symbolic(name)).flatten();
                let tables = [of_blocks::entry, of_pages::entry, of_structure::entry];
                symbolic.or_else(|| tables.iter().find_map(|entry| entry(name)))?
            }
        };
        Some(Phrase::new(entry, self.definition(literal)))
    }

    fn definition(&self, literal: &Literal) -> Option<&'static Definition> {
        self.definitions.get(&**literal.descriptor()).copied().filter(|it| it.arity() == literal.args().len())
    }

    fn target(&self, literal: &Literal) -> Option<Target> {
        self.target_named(literal.descriptor()).filter(|target| target.arity() == literal.args().len())
    }

    fn target_named(&self, name: &str) -> Option<Target> {
        self.description?.targets().iter().copied().find(|target| target.name() == name)
    }
}

/// As in "a, b or c".
fn either(options: impl IntoIterator<Item = String>) -> String {
    let options: Vec<String> = options.into_iter().collect();
    match options.split_last() {
        Some((last, others)) if !others.is_empty() => format!("{} or {last}", others.join(", ")),
        _ => options.concat(),
    }
}

fn quoted(text: &str) -> String {
    format!("“{text}”")
}
