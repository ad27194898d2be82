//! The sets of descriptors that a page can be described with.

use super::spec::{CLASS, Definition, LABEL, PAPER, SYMBOLIC};
use super::{blocks, language, page_wide, paper, plain};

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

    /// Its descriptors. The full description offers the paper's relations to rules, but is not learned with them.
    pub fn definitions(self) -> impl Iterator<Item = &'static Definition> {
        let all = [blocks::DEFINITIONS, plain::DEFINITIONS, paper::DEFINITIONS, page_wide::DEFINITIONS];
        all.into_iter().flatten().filter(move |definition| self.serves(LABEL | CLASS | PAPER, definition))
    }

    /// Whether it has a descriptor of this name.
    pub fn defines(self, name: &str) -> bool {
        self.definitions().any(|definition| definition.name == name)
    }

    /// Whether it has a descriptor for one of the purposes that the full description has these sets for.
    pub(super) fn serves(self, sets: u8, definition: &Definition) -> bool {
        match self {
            Self::Full => definition.sets & sets != 0,
            Self::Paper => definition.sets & PAPER != 0,
            Self::Symbolic => definition.sets & SYMBOLIC != 0,
            Self::Plain => {
                // The symbolic description has a `width` and a `height` of its own.
                let is_for_labels = definition.sets != SYMBOLIC && language::cost(definition.name).is_some();
                definition.sets & sets & CLASS != 0 || (sets & LABEL != 0 && is_for_labels)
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
