//! How a descriptor is defined.

use super::pairs::Candidate;
use super::scaled::ScaledPage;
use indubi_logic::{Domain, DomainKind, Value, closest};

/// The sets that a descriptor is in, a bit each.
pub(super) type Sets = u16;

/// In the full description, block labels are learned from it.
pub(super) const LABEL: Sets = 1;
/// In the full description, page classes are learned from it.
pub(super) const CLASS: Sets = 2;
/// It is of the paper's description with numbers.
pub(super) const PAPER: Sets = 4;
/// It is of the paper's description without.
pub(super) const SYMBOLIC: Sets = 8;
/// It says nothing on a page without text.
pub(super) const TEXT: Sets = 16;
/// It says nothing on a page without fonts.
pub(super) const FONT: Sets = 32;
/// Each of its tokens is made of one word, and starts with the same three letters.
pub(super) const OF_ONE_WORD: Sets = 64;
/// A text without digits has none of its tokens.
pub(super) const OF_DIGITS: Sets = 128;
/// It says nothing on a loose page.
pub(super) const DOCUMENT: Sets = 256;
/// It is measured on lines, and their labels are learned from it.
pub(super) const LINE: Sets = 512;
/// It is measured on the pairs of blocks that may be linked, and links are learned from it.
pub(super) const PAIR: Sets = 1024;

/// Calls its second argument with each token of a text, until that says `false`.
pub(super) type Tokeniser = fn(&str, &mut dyn FnMut(&str) -> bool);

/// A fact of a relation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Pair {
    pub blocks: [u32; 2],
    /// A position among the descriptor's values.
    pub value: usize,
}

impl Pair {
    /// Says that a boolean relation holds.
    pub fn holds(blocks: [u32; 2]) -> Self {
        Self { blocks, value: true.into() }
    }
}

/// How finely a number is kept.
#[derive(Clone, Copy, Debug)]
pub(super) enum Rounding {
    Tenths,
    /// Of a number that is seldom negative. One that is may come out one too high, as released models expect.
    Whole,
    Signed,
}

impl Rounding {
    /// Casts do it, as `round` is a library call on plain x86-64.
    #[inline]
    pub fn of(self, number: f64) -> f64 {
        match self {
            Self::Tenths => (number * 10.0 + 0.5_f64.copysign(number)) as i64 as f64 / 10.0,
            Self::Signed => (number + 0.5_f64.copysign(number)) as i64 as f64,
            Self::Whole => (number + 0.5) as i64 as f64,
        }
    }
}

/// A NaN or a `None` is no fact.
#[derive(Clone, Copy, Debug)]
pub(super) enum Measure {
    /// A number for each block, kept to one decimal.
    Real(fn(&ScaledPage) -> Vec<f64>),
    /// A number for each block, rounded.
    Whole(fn(&ScaledPage) -> Vec<f64>),
    Flag(fn(&ScaledPage, usize) -> Option<bool>),
    Nominal(&'static [&'static str], fn(&ScaledPage, usize) -> Option<usize>),
    Ordinal(&'static [&'static str], fn(&ScaledPage, usize) -> Option<usize>),
    Tokens(Tokeniser),
    /// A number for the page, kept to one decimal.
    Page(fn(&ScaledPage) -> f64),
    /// The same for one that is always whole, so that no rule asks for half of it.
    PageCount(fn(&ScaledPage) -> f64),
    /// A flag of the page if it lists no values.
    PageSymbol(&'static [&'static str], fn(&ScaledPage) -> Option<usize>),
    /// A boolean relation if it lists no values.
    Relation(&'static [&'static str], fn(&ScaledPage) -> Vec<Pair>),
    /// A number for two blocks that may be linked, rounded.
    PairNumber(fn(&Candidate) -> f64),
    /// A flag of those if it lists no values.
    PairSymbol(&'static [&'static str], fn(&Candidate) -> usize),
    InBlock,
    PartOf,
}

/// A descriptor of pages: its name and what it means.
#[derive(Clone, Copy, Debug)]
pub struct Definition {
    pub(super) name: &'static str,
    pub(super) sets: Sets,
    pub(super) meaning: &'static str,
    pub(super) measure: Measure,
}

pub(super) const fn define(name: &'static str, sets: Sets, meaning: &'static str, measure: Measure) -> Definition {
    Definition { name, sets, meaning, measure }
}

impl Definition {
    /// Its name in rules.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// How many objects it describes at once: none if it is about the whole page.
    pub fn arity(&self) -> usize {
        match self.measure {
            Measure::Page(_) | Measure::PageCount(_) | Measure::PageSymbol(..) => 0,
            Measure::Relation(..) | Measure::PairNumber(_) | Measure::PairSymbol(..) => 2,
            Measure::InBlock | Measure::PartOf => 2,
            _ => 1,
        }
    }

    /// What it measures, in a phrase. A relation's phrase calls its arguments A and B.
    pub fn meaning(&self) -> &'static str {
        self.meaning
    }

    /// Whether it is measured on the blocks' text.
    pub fn reads_text(&self) -> bool {
        self.sets & TEXT != 0
    }

    /// Whether it is measured on the blocks' fonts.
    pub fn reads_fonts(&self) -> bool {
        self.sets & FONT != 0
    }

    /// Whether it is measured on the page's place in its document, or on the pages near it.
    pub fn reads_document(&self) -> bool {
        self.sets & DOCUMENT != 0
    }

    /// Whether it is measured on lines, and not on blocks.
    pub fn is_of_lines(&self) -> bool {
        self.sets & LINE != 0
    }

    /// If no block can have this value: those that were probably meant, as `dear` is by `word(X) = "Dear"`.
    pub fn in_place_of(&self, value: &Value) -> Option<Vec<Value>> {
        let text = value.text();
        let meant: Vec<String> = match self.measure {
            Measure::Tokens(tokenise) => {
                let mut tokens = Vec::new();
                tokenise(&text, &mut |token| {
                    tokens.push(token.to_owned());
                    true
                });
                tokens
            }
            _ if self.symbols().is_empty() => return None,
            _ => closest(&text, self.symbols().iter().copied()).map(str::to_owned).into_iter().collect(),
        };
        let is_possible = matches!(value, Value::Symbol(_)) && (meant == [&*text] || self.symbols().contains(&&*text));
        (!is_possible).then(|| meant.iter().map(|token| token.as_str().into()).collect())
    }

    pub(super) fn symbols(&self) -> &'static [&'static str] {
        match self.measure {
            Measure::Nominal(symbols, _) | Measure::Ordinal(symbols, _) | Measure::Relation(symbols, _) => symbols,
            Measure::PageSymbol(symbols, _) | Measure::PairSymbol(symbols, _) => symbols,
            _ => &[],
        }
    }

    /// Ranges and vocabularies are left to inference.
    pub(super) fn domain(&self) -> Domain {
        let listed = match self.measure {
            Measure::Real(_) | Measure::Page(_) => return Domain::unknown(DomainKind::Real),
            Measure::Whole(_) | Measure::PageCount(_) | Measure::PairNumber(_) => {
                return Domain::unknown(DomainKind::Integer);
            }
            Measure::Tokens(_) => return Domain::unknown(DomainKind::Nominal),
            Measure::Ordinal(symbols, _) => Domain::ordinal(symbols.iter().copied()),
            _ => Domain::nominal(self.symbols().iter().copied()),
        };
        listed.unwrap_or_else(|_| Domain::boolean())
    }
}
