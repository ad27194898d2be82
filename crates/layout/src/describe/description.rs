//! The sets of descriptors that a page can be described with.

use super::spec::{CLASS, Definition, LABEL, LINE, PAIR, PAPER, SYMBOLIC, Sets};
use super::{blocks, language, of_documents, of_lines, of_pairs, page_wide, paper, plain};
use crate::{Error, Target};
use indubi_logic::{Concept, Program, Value};

/// Which descriptors a page is described with. A descriptor that several have means the same in each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Description {
    /// Many measures of geometry, neighbours, ranks, text and fonts. Rules that name no description have this one.
    Full,
    /// The 1997 paper's, with numbers for size and position.
    Paper,
    /// The 1997 paper's, with symbols only.
    Symbolic,
    /// What a person would say about a page.
    #[default]
    Plain,
}

impl Description {
    /// Every description.
    pub const ALL: &[Self] = &[Self::Full, Self::Paper, Self::Symbolic, Self::Plain];

    /// Its name in a model and on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::Full => "full",
            Self::Paper => "paper",
            Self::Symbolic => "symbolic",
            Self::Plain => "plain",
        }
    }

    /// The one that a model names; by default, the full one.
    pub fn of(model: &Program) -> Result<Self, Error> {
        let Some(named) = model.setting(super::SETTING).map(Value::text) else { return Ok(Self::Full) };
        Self::ALL.iter().copied().find(|known| known.name() == named).ok_or(Error::UnknownDescription(named))
    }

    /// Its descriptors. The full description offers the paper's relations to rules, but is not learned with them.
    pub fn definitions(self) -> impl Iterator<Item = &'static Definition> {
        let of_pages = [blocks::DEFINITIONS, plain::DEFINITIONS, paper::DEFINITIONS, page_wide::DEFINITIONS];
        let all = of_pages.into_iter().chain([of_documents::DEFINITIONS, of_lines::DEFINITIONS, of_pairs::DEFINITIONS]);
        let purposes = if self.has_structure() { LABEL | CLASS | LINE | PAIR } else { LABEL | CLASS | PAPER };
        all.flatten().filter(move |definition| self.serves(purposes, definition))
    }

    /// Whether it knows of documents, lines and links. To the others, their columns and concepts are the user's own.
    pub fn has_structure(self) -> bool {
        self == Self::Plain
    }

    /// What can be decided for pages that it describes.
    pub fn targets(self) -> &'static [Target] {
        if self.has_structure() { Target::ALL } else { &[Target::CLASS, Target::LABEL] }
    }

    /// The one of its targets that a concept is, by its name and arity.
    pub fn target_of(self, concept: &Concept) -> Option<Target> {
        self.targets().iter().copied().find(|it| it.name() == &**concept.name() && it.arity() == concept.arity())
    }

    /// Whether it has a descriptor of this name.
    pub fn defines(self, name: &str) -> bool {
        self.definitions().any(|definition| definition.name == name)
    }

    /// Whether it has a descriptor for one of the purposes that the full description has these sets for.
    pub(super) fn serves(self, sets: Sets, definition: &Definition) -> bool {
        match self {
            Self::Full => definition.sets & sets != 0,
            Self::Paper => definition.sets & PAPER != 0,
            Self::Symbolic => definition.sets & SYMBOLIC != 0,
            Self::Plain => {
                // The symbolic description has a `width` and a `height` of its own.
                let is_in_language = definition.sets != SYMBOLIC && language::is_for(sets, definition.name);
                definition.sets & sets & (CLASS | LINE | PAIR) != 0 || is_in_language
            }
        }
    }

    pub(super) fn cost(self, definition: &Definition) -> f64 {
        language::cost(definition.name).filter(|_| self == Self::Plain).unwrap_or(1.0)
    }
}

/// The descriptors of the full description.
pub fn descriptors() -> impl Iterator<Item = &'static Definition> {
    Description::Full.definitions()
}
