//! From a page to facts in the rule language.

mod blocks;
mod bound;
mod description;
mod example;
mod extras;
mod hybrids;
mod language;
mod neighbours;
mod page_wide;
mod paper;
mod plain;
mod scaled;
mod spec;
mod telling;
mod text;
mod tokens;
mod variants;
mod vocabulary;
mod wording;

pub use bound::BoundDescriber;
pub use description::{Description, descriptors};
pub use hybrids::hybrids;
pub use spec::Definition;
pub use variants::variants_wanted;

use crate::{Error, Page, Target};
use extras::Extras;
use indubi_logic::{Clause, Concept, Descriptor, Program, Value};
use spec::{CLASS, LABEL, Measure, OF_ONE_WORD};
use std::borrow::Cow;
use vocabulary::Vocabulary;

/// The setting by which a model says how its pages were described.
const SETTING: &str = "description";

/// Describes pages, in thousandths of their width and height, so that pages of any size and unit are comparable.
#[derive(Clone, Debug)]
pub struct Describer {
    description: Description,
    columns: Vec<Column>,
    /// `None` for all that a page has.
    extras: Option<Extras>,
}

#[derive(Clone, Debug)]
struct Column {
    definition: &'static Definition,
    /// By position.
    values: Vec<Value>,
    /// The tokens that become facts; `None` for all.
    vocabulary: Option<Vocabulary>,
}

/// What a target is learned from.
struct Language {
    target: Target,
    /// Its descriptors in the full description.
    set: u8,
    /// The other decisions that its clauses may read, unless the description is one of the paper's.
    context: &'static [Target],
    /// Whether they may read its own in the full description, in a second pass.
    reads_itself: bool,
}

const LANGUAGES: &[Language] = &[
    Language { target: Target::CLASS, set: CLASS, context: &[], reads_itself: false },
    Language { target: Target::LABEL, set: LABEL, context: &[Target::CLASS], reads_itself: true },
];

impl Describer {
    /// Gives every descriptor and every word.
    pub fn new(description: Description) -> Self {
        let column = |definition: &'static Definition| {
            let values = match definition.symbols() {
                [] => vec![false.into(), true.into()],
                symbols => symbols.iter().map(|&symbol| symbol.into()).collect(),
            };
            Column { definition, values, vocabulary: None }
        };
        Self { description, columns: description.definitions().map(column).collect(), extras: None }
    }

    /// Gives what is worth learning from these pages: of the words, only those that tell a label or a class.
    pub fn for_training<'a>(description: Description, pages: impl IntoIterator<Item = &'a Page>) -> Self {
        let (pages, mut describer): (Vec<&Page>, _) = (pages.into_iter().collect(), Self::new(description));
        let labels = if pages.iter().any(|page| page.is_labelled()) { LABEL } else { 0 };
        let classes = if pages.iter().any(|page| page.class().name().is_some()) { CLASS } else { 0 };
        describer.columns.retain(|column| description.serves(labels | classes, column.definition));
        for Column { definition, vocabulary, .. } in &mut describer.columns {
            if let Measure::Tokens(tokenise) = definition.measure {
                let for_classes = definition.sets & classes != 0;
                let skips_fillers = description == Description::Plain && definition.sets & OF_ONE_WORD != 0;
                let telling = telling::telling(tokenise, &pages, for_classes, skips_fillers);
                vocabulary.insert(Vocabulary::default()).extend(telling);
            }
        }
        describer.with_columns_of(pages)
    }

    /// Takes the user's own columns for what they hold on all these pages, and not on each page alone.
    pub fn with_columns_of<'a>(self, pages: impl IntoIterator<Item = &'a Page>) -> Self {
        Self { extras: Some(Extras::for_training(self.description, &pages.into_iter().collect::<Vec<_>>())), ..self }
    }

    /// Gives only what a model's clauses read, described as the model says; by default, in full.
    pub fn for_model(model: &Program) -> Result<Self, Error> {
        let named = model.setting(SETTING).map(Value::text).unwrap_or_else(|| Description::Full.name().to_owned());
        let description = Description::ALL.iter().find(|known| known.name() == named);
        let description = *description.ok_or(Error::UnknownDescription(named))?;
        Ok(Self { description, columns: Vec::new(), extras: Some(Extras::none(description)) }.and_for(model))
    }

    /// Gives also what this program's clauses read, as learning from existing rules needs.
    pub fn and_for(mut self, program: &Program) -> Self {
        self.extras.iter_mut().for_each(|extras| extras.follow(program));
        let mut others = Self::new(self.description).columns;
        for literal in program.clauses().iter().flat_map(Clause::body) {
            let name = literal.descriptor();
            let is_it = |column: &Column| column.definition.name == &**name;
            if let Some(at) = others.iter().position(is_it).filter(|_| !self.columns.iter().any(is_it)) {
                self.columns.push(Column { vocabulary: Some(Vocabulary::default()), ..others.remove(at) });
            }
            let values = || literal.reference().values();
            let may_be_column = literal.args().len() == 1 && Target::named(name).is_none();
            match (self.columns.iter_mut().find(|column| is_it(column)), &mut self.extras) {
                (Some(Column { vocabulary: Some(known), .. }), _) => known.extend(values().map(|it| it.text().into())),
                (None, Some(extras)) if may_be_column => extras.add_for(literal, program),
                _ => {}
            }
        }
        self
    }

    /// Gives also the descriptors of another description, so that the facts serve rules of either. They are not
    /// learned from, and none takes the name of one of the user's columns.
    pub fn and_those_of(mut self, other: Description) -> Self {
        for column in Self::new(other).columns {
            let name = column.definition.name;
            let is_users = self.extras.iter().flat_map(Extras::names).any(|known| known == name);
            if !is_users && self.columns.iter().all(|known| known.definition.name != name) {
                self.columns.push(column);
            }
        }
        self
    }

    /// How it describes.
    pub fn description(&self) -> Description {
        self.description
    }

    /// What learned clauses should ask of a block's neighbours; `None` for everything.
    pub fn asked_of_neighbours(&self) -> Option<impl Iterator<Item = &str>> {
        let own = self.extras.iter().flat_map(Extras::names);
        let asked = language::ASKED_OF_NEIGHBOURS.iter().copied().chain(own).chain([Target::LABEL.name()]);
        (self.description == Description::Plain).then_some(asked)
    }

    /// Records the description in a program, and declares the descriptors and the concepts `class` and `label` with
    /// their languages, where the program does not.
    pub fn declare(&self, program: &mut Program) {
        program.set(SETTING, self.description.name());
        for Column { definition, .. } in &self.columns {
            if program.schema().get(definition.name).is_none() {
                let descriptor = Descriptor::new(definition.name, definition.arity(), definition.domain());
                program.declare(descriptor.with_cost(self.description.cost(definition)));
            }
        }
        self.extras.iter().for_each(|extras| extras.declare(program));
        for language in LANGUAGES {
            let declared = program.concept(language.target.name()).cloned();
            let concept = declared.unwrap_or_else(|| Concept::new(language.target.name(), language.target.arity()));
            if concept.uses().is_none() {
                program.declare_concept(concept.with_uses(self.uses(language)));
            }
        }
    }

    /// The descriptors and decisions that a target is learned from.
    fn uses(&self, language: &Language) -> Vec<&str> {
        let definitions = self.columns.iter().map(|column| column.definition);
        let mut uses: Vec<&str> =
            definitions.filter(|it| self.description.serves(language.set, it)).map(|it| it.name).collect();
        uses.extend(self.extras.iter().flat_map(Extras::names));
        if matches!(self.description, Description::Full | Description::Plain) {
            uses.extend(language.context.iter().map(|target| target.name()));
        }
        if language.reads_itself && self.description == Description::Full {
            uses.push(language.target.name());
        }
        uses
    }

    fn extras_of(&self, page: &Page) -> Cow<'_, Extras> {
        self.extras
            .as_ref()
            .map_or_else(|| Cow::Owned(Extras::shown_by(self.description, page.blocks())), Cow::Borrowed)
    }
}
