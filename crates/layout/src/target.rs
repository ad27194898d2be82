//! What is decided about a page. Describing, counting, testing and printing all go by this one list.

use crate::{Label, Page};
use indubi_logic::Concept;

/// A concept that is learned from pages and decided for them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Target {
    name: &'static str,
    level: Level,
}

/// What a target is decided for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Level {
    Page,
    Block,
}

/// One decision that a page calls for. It is a head of the described page.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Question {
    target: Target,
    /// Which of the target's subjects on the page it is about.
    subject: usize,
}

impl Target {
    /// The class of a page.
    pub const CLASS: Self = Self { name: "class", level: Level::Page };
    /// The label of a block.
    pub const LABEL: Self = Self { name: "label", level: Level::Block };
    /// Every target, in the order of a page's [questions](Page::questions).
    pub const ALL: &[Self] = &[Self::CLASS, Self::LABEL];

    /// The target of this name.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|target| target.name == name)
    }

    /// The target that a concept is, by its name and arity.
    pub fn of(concept: &Concept) -> Option<Self> {
        Self::named(concept.name()).filter(|target| target.arity() == concept.arity())
    }

    /// Its name in rules.
    pub const fn name(self) -> &'static str {
        self.name
    }

    /// How many objects one decision is about.
    pub fn arity(self) -> usize {
        match self.level {
            Level::Page => 0,
            Level::Block => 1,
        }
    }

    fn subjects_on(self, page: &Page) -> usize {
        match self.level {
            Level::Page => 1,
            Level::Block => page.blocks().len(),
        }
    }
}

impl Question {
    /// What is asked.
    pub fn target(self) -> Target {
        self.target
    }

    /// The position on the page of the block that it is about, unless it is about the whole page.
    pub fn block(self) -> Option<usize> {
        (self.target.level == Level::Block).then_some(self.subject)
    }
}

impl Page {
    /// What can be decided about it: its class, and then the label of each block.
    pub fn questions(&self) -> impl Iterator<Item = Question> {
        let about = |&target: &Target| (0..target.subjects_on(self)).map(move |subject| Question { target, subject });
        Target::ALL.iter().flat_map(about)
    }

    /// The question at this position, without going through those before it.
    pub fn question(&self, mut position: usize) -> Option<Question> {
        for &target in Target::ALL {
            match position.checked_sub(target.subjects_on(self)) {
                Some(beyond) => position = beyond,
                None => return Some(Question { target, subject: position }),
            }
        }
        None
    }

    /// Each question with the page's own answer, which is empty for "none of these". What is not judged has no answer,
    /// and nor have the blocks of a page without any label.
    pub fn answers(&self) -> impl Iterator<Item = (Question, Option<&str>)> {
        let is_labelled = self.is_labelled();
        self.questions().map(move |question| {
            let label = match question.block() {
                None => self.class(),
                Some(block) if is_labelled => self.blocks()[block].label(),
                Some(_) => &Label::Unjudged,
            };
            (question, (*label != Label::Unjudged).then(|| label.as_str()))
        })
    }
}
