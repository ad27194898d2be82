//! From a page to facts in the rule language.

mod blocks;
mod bound;
mod example;
mod extras;
mod neighbours;
mod page_wide;
mod paper;
mod scaled;
mod spec;
mod telling;
mod text;
mod tokens;
mod variants;
mod vocabulary;

pub use bound::BoundDescriber;
pub use spec::Definition;
pub use variants::variants_wanted;

use crate::{Error, Page, Target};
use extras::Extras;
use indubi_logic::{Clause, Concept, Descriptor, Program, Value};
use spec::{CLASS, LABEL, Measure, PAPER, SYMBOLIC};
use std::borrow::Cow;
use vocabulary::Vocabulary;

/// The setting by which a model says how its pages were described.
const SETTING: &str = "description";

/// Which descriptors a page is described with.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Description {
    /// All that help: geometry, neighbours, ranks, text and fonts.
    #[default]
    Full,
    /// The 1997 paper's, with numbers for size and position.
    Paper,
    /// The 1997 paper's, with symbols only.
    Symbolic,
}

impl Description {
    /// Every description.
    pub const ALL: &[Self] = &[Self::Full, Self::Paper, Self::Symbolic];

    /// Its name in a model and on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::Full => "full",
            Self::Paper => "paper",
            Self::Symbolic => "symbolic",
        }
    }

    /// Its descriptors. The full description offers the paper's relations to rules, but is not learned with them.
    pub fn definitions(self) -> impl Iterator<Item = &'static Definition> {
        let sets = self.pick(LABEL | CLASS | PAPER);
        let all = [blocks::DEFINITIONS, paper::DEFINITIONS, page_wide::DEFINITIONS].into_iter().flatten();
        all.filter(move |definition| definition.sets & sets != 0)
    }

    fn pick(self, if_full: u8) -> u8 {
        match self {
            Self::Full => if_full,
            Self::Paper => PAPER,
            Self::Symbolic => SYMBOLIC,
        }
    }
}

/// The descriptors of the full description.
pub fn descriptors() -> impl Iterator<Item = &'static Definition> {
    Description::Full.definitions()
}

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
    /// The decisions that its clauses may read there.
    context: &'static [Target],
}

const LANGUAGES: &[Language] = &[
    Language { target: Target::CLASS, set: CLASS, context: &[] },
    Language { target: Target::LABEL, set: LABEL, context: &[Target::CLASS, Target::LABEL] },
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
        describer.columns.retain(|column| column.definition.sets & description.pick(labels | classes) != 0);
        for Column { definition, vocabulary, .. } in &mut describer.columns {
            if let Measure::Tokens(tokenise) = definition.measure {
                let for_classes = definition.sets & classes != 0;
                vocabulary.insert(Vocabulary::default()).extend(telling::telling(tokenise, &pages, for_classes));
            }
        }
        describer.with_columns_of(pages)
    }

    /// Takes the user's own columns for what they hold on all these pages, and not on each page alone.
    pub fn with_columns_of<'a>(self, pages: impl IntoIterator<Item = &'a Page>) -> Self {
        Self { extras: Some(Extras::for_training(&pages.into_iter().collect::<Vec<_>>())), ..self }
    }

    /// Gives only what a model's clauses read, described as the model says; by default, in full.
    pub fn for_model(model: &Program) -> Result<Self, Error> {
        let named = model.setting(SETTING).map(Value::text).unwrap_or_else(|| Description::Full.name().to_owned());
        let description = Description::ALL.iter().find(|known| known.name() == named);
        let description = *description.ok_or(Error::UnknownDescription(named))?;
        Ok(Self { description, columns: Vec::new(), extras: Some(Extras::default()) }.and_for(model))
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

    /// How it describes.
    pub fn description(&self) -> Description {
        self.description
    }

    /// Records the description in a program, and declares the descriptors and the concepts `class` and `label` with
    /// their languages, where the program does not.
    pub fn declare(&self, program: &mut Program) {
        program.set(SETTING, self.description.name());
        let own = self
            .columns
            .iter()
            .map(|it| Descriptor::new(it.definition.name, it.definition.arity(), it.definition.domain()));
        for descriptor in own {
            if program.schema().get(descriptor.name()).is_none() {
                program.declare(descriptor);
            }
        }
        self.extras.iter().for_each(|extras| extras.declare(program));
        for Language { target, set, context } in LANGUAGES {
            let own = self.columns.iter().map(|column| column.definition);
            let own = own.filter(|it| it.sets & self.description.pick(*set) != 0).map(|it| -> &str { it.name });
            let context = context.iter().filter(|_| self.description == Description::Full).map(|it| it.name());
            let uses =
                own.chain(self.extras.iter().flat_map(Extras::names)).chain(context.map(|name| -> &str { name }));
            let declared = program.concept(target.name()).cloned();
            let concept = declared.unwrap_or_else(|| Concept::new(target.name(), target.arity()));
            if concept.uses().is_none() {
                program.declare_concept(concept.with_uses(uses));
            }
        }
    }

    fn extras_of(&self, page: &Page) -> Cow<'_, Extras> {
        self.extras.as_ref().map_or_else(|| Cow::Owned(Extras::shown_by(page.blocks())), Cow::Borrowed)
    }
}
