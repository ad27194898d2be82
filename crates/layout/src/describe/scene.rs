//! A page as the objects and heads of an example: its blocks, then its lines, then the page itself.

use super::pairs::{Candidate, candidates};
use super::scaled::ScaledPage;
use super::spec::{Definition, LINE, Pair};
use crate::{Block, Link, Page, Question};
use indubi_logic::{Example, Object};

/// What is described beside the blocks.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Scope {
    pub lines: bool,
    pub pairs: bool,
}

pub(super) struct Scene<'a> {
    pub blocks: ScaledPage<'a>,
    lines: Option<ScaledPage<'a>>,
    /// For each block in the page's order, how many lines come before its own. Empty without `lines`.
    first_lines: Vec<usize>,
    pub candidates: Vec<Candidate>,
}

/// The objects that a descriptor is measured on.
#[derive(Clone, Copy)]
pub(super) struct Subjects<'s, 'a> {
    pub scaled: &'s ScaledPage<'a>,
    /// The object that the first of them is.
    pub first: u32,
}

impl<'a> Scene<'a> {
    pub fn new(page: &'a Page, scope: Scope) -> Self {
        let blocks = ScaledPage::new(page);
        let mut so_far = 0;
        let first_line = |block: &Block| {
            so_far += block.lines().len();
            so_far - block.lines().len()
        };
        Self {
            lines: scope.lines.then(|| blocks.lines()),
            first_lines: if scope.lines { page.blocks().iter().map(first_line).collect() } else { Vec::new() },
            candidates: if scope.pairs { candidates(&blocks) } else { Vec::new() },
            blocks,
        }
    }

    /// The blocks and then the lines.
    pub fn objects(&self) -> impl Iterator<Item = &'a Block> {
        self.blocks.blocks.iter().chain(self.lines.iter().flat_map(|lines| &lines.blocks)).copied()
    }

    /// `None` if it is about lines, and those are not described.
    pub fn subjects_of(&self, definition: &Definition) -> Option<Subjects<'_, 'a>> {
        match definition.sets & LINE {
            0 => Some(Subjects { scaled: &self.blocks, first: 0 }),
            _ => Some(Subjects { scaled: self.lines.as_ref()?, first: self.blocks.blocks.len() as u32 }),
        }
    }

    /// The class, the label of each block and each line in the page's order, and the links that there may be.
    pub fn questions(&self) -> impl Iterator<Item = Question> {
        let (page, position) = (self.blocks.page, |number: u32| self.blocks.positions[number as usize]);
        let of_lines = self.lines.iter().flat_map(|_| page.line_questions());
        let of_links =
            self.candidates.iter().map(move |it| Question::Link(Link::new(position(it.from), position(it.to))));
        page.block_questions().chain(of_lines).chain(of_links)
    }

    /// Puts the objects that one of its questions is about into `objects`.
    pub fn objects_of(&self, question: Question, objects: &mut Vec<Object>) {
        let block = |at: usize| Object::new(self.blocks.numbers[at]);
        objects.clear();
        match question {
            Question::Class => {}
            Question::Label(at) => objects.push(block(at)),
            Question::LineLabel { block, line } => {
                let number = self.lines.as_ref().map(|lines| lines.numbers[self.first_lines[block] + line]);
                objects.extend(number.map(|number| Object::new(self.blocks.blocks.len() as u32 + number)));
            }
            Question::Link(link) => objects.extend([block(link.from()), block(link.to())]),
        }
    }

    /// An example with its blocks and lines as objects.
    pub fn empty_example(&self) -> Example {
        let mut example = Example::new(self.blocks.page.name());
        self.objects().for_each(|block| _ = example.object(block.id()));
        example
    }

    /// What the page is called as an object beside them.
    pub fn name_of_page(&self) -> String {
        let mut name = "page".to_owned();
        while self.objects().any(|block| block.id() == name) {
            name.push('_');
        }
        name
    }
}

impl Subjects<'_, '_> {
    /// The position of each, with the object that it is.
    pub fn numbered(self) -> impl Iterator<Item = (usize, u32)> + use<> {
        (0..self.scaled.blocks.len()).zip(self.first..)
    }

    /// A fact about two of them, by their objects.
    pub fn renumbered(self, pair: Pair) -> Pair {
        Pair { blocks: pair.blocks.map(|block| self.first + block), ..pair }
    }

    /// Each line with its block.
    pub fn in_blocks(self) -> impl Iterator<Item = Pair> {
        (self.first..).zip(&self.scaled.holders).map(|(line, holder)| Pair::holds([line, holder.number]))
    }
}
