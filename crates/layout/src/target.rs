//! What is decided about a page. Describing, counting, testing and printing all go by this one list.

use crate::{Block, Label, Link, Page};
use indubi_logic::Value;

/// A concept that is learned from pages and decided for them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Target {
    name: &'static str,
    arity: usize,
}

/// One decision that a page calls for. It is a head of the described page.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Question {
    /// The page's class.
    Class,
    /// The label of the block at this position.
    Label(usize),
    /// The label of a line.
    LineLabel {
        /// The position of its block on the page.
        block: usize,
        /// Its own in that block.
        line: usize,
    },
    /// Whether there is this link.
    Link(Link),
}

/// What a page itself says to the questions about it.
pub struct Truth<'a> {
    page: &'a Page,
    is_labelled: bool,
    has_line_labels: bool,
    has_judged_links: bool,
    /// In order.
    links: Vec<Link>,
}

impl Target {
    /// The class of a page.
    pub const CLASS: Self = Self { name: "class", arity: 0 };
    /// The label of a block.
    pub const LABEL: Self = Self { name: "label", arity: 1 };
    /// The label of a line.
    pub const LINE_LABEL: Self = Self { name: "line_label", arity: 1 };
    /// Whether one block links to another.
    pub const LINK: Self = Self { name: "link", arity: 2 };
    /// Every target, each after those that its rules may read.
    pub const ALL: &[Self] = &[Self::CLASS, Self::LABEL, Self::LINE_LABEL, Self::LINK];

    /// Its name in rules.
    pub const fn name(self) -> &'static str {
        self.name
    }

    /// How many objects one decision is about.
    pub fn arity(self) -> usize {
        self.arity
    }
}

impl Question {
    /// What is asked.
    pub fn target(self) -> Target {
        match self {
            Self::Class => Target::CLASS,
            Self::Label(_) => Target::LABEL,
            Self::LineLabel { .. } => Target::LINE_LABEL,
            Self::Link(_) => Target::LINK,
        }
    }

    /// The block, the line or the two blocks of this page that it is about.
    pub fn subjects(self, page: &Page) -> impl Iterator<Item = &Block> {
        let block = |at: usize| page.blocks().get(at);
        let subjects = match self {
            Self::Class => [None, None],
            Self::Label(at) => [block(at), None],
            Self::LineLabel { block: at, line } => [block(at).and_then(|block| block.lines().get(line)), None],
            Self::Link(link) => [block(link.from()), block(link.to())],
        };
        subjects.into_iter().flatten()
    }
}

impl Page {
    /// Its own answers.
    pub fn truth(&self) -> Truth<'_> {
        Truth {
            page: self,
            is_labelled: self.is_labelled(),
            has_line_labels: self.has_line_labels(),
            has_judged_links: self.has_judged_links(),
            links: self.links(),
        }
    }

    /// Whether it says anything of the labels of its blocks or lines, or of its links.
    pub fn is_annotated(&self) -> bool {
        self.is_labelled() || self.has_line_labels() || self.has_judged_links()
    }

    /// Its class, and then the label of each block.
    pub(crate) fn block_questions(&self) -> impl Iterator<Item = Question> + use<> {
        [Question::Class].into_iter().chain((0..self.blocks().len()).map(Question::Label))
    }

    pub(crate) fn line_questions(&self) -> impl Iterator<Item = Question> {
        let of_block = |(at, block): (usize, &Block)| {
            (0..block.lines().len()).map(move |line| Question::LineLabel { block: at, line })
        };
        self.blocks().iter().enumerate().flat_map(of_block)
    }
}

impl Truth<'_> {
    /// The answer, which is [`Value::none`] for "none of these". What is not judged has none, and nor has anything on a
    /// page without any answer of its sort.
    pub fn to(&self, question: Question) -> Option<Value> {
        let label = match question {
            Question::Class => self.page.class(),
            Question::Label(_) if !self.is_labelled => return None,
            Question::LineLabel { .. } if !self.has_line_labels => return None,
            Question::Label(_) | Question::LineLabel { .. } => question.subjects(self.page).next()?.label(),
            Question::Link(_) if !self.has_judged_links => return None,
            Question::Link(link) => return Some(self.links.binary_search(&link).is_ok().into()),
        };
        (*label != Label::Unjudged).then(|| label.as_str().into())
    }

    /// Every answer but that a link is absent.
    pub fn stated(&self) -> impl Iterator<Item = (Question, Value)> {
        let links = self.links.iter().copied().map(Question::Link);
        let questions = self.page.block_questions().chain(self.page.line_questions()).chain(links);
        questions.filter_map(|question| Some((question, self.to(question)?)))
    }
}
