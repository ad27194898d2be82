//! Labels, classes and values of columns that a person's rules name, and nothing else knows.

use super::{Review, Warning, listed};
use indubi_layout::{Block, Page, Target};
use indubi_logic::{Clause, Literal, Part, Value, closest};
use indubi_sheet::Spellings;
use std::collections::BTreeSet;
use std::ops::Range;

/// A shorter piece of a name does not call it to mind.
const SHORTEST_PIECE: usize = 3;

pub(super) fn warnings(review: &Review) -> Vec<Warning> {
    if !review.speaks_of_pages {
        return Vec::new();
    }
    let named = review.model.description().targets().iter().filter(|&&target| target != Target::LINK);
    let of_labels = named.flat_map(|&target| Labels::new(review, target).warnings());
    let conditions = review.clauses().iter().filter(|clause| clause.is_kept()).flat_map(Clause::body);
    of_labels.chain(conditions.flat_map(|literal| of_column(review, literal))).collect()
}

/// The values of one target, by where they are known from.
struct Labels<'a> {
    review: &'a Review<'a>,
    target: Target,
    on_pages: BTreeSet<&'a str>,
    /// In the heads of clauses that were learned, and so were on some page once.
    learned: BTreeSet<&'a str>,
    in_heads: BTreeSet<&'a str>,
}

impl<'a> Labels<'a> {
    fn new(review: &'a Review, target: Target) -> Self {
        let own = || review.clauses().iter().filter(|clause| &**clause.head().descriptor() == target.name());
        let learned = own().filter(|clause| clause.counts().is_some());
        Self {
            review,
            target,
            on_pages: review.pages.iter().flat_map(|page| given(page, target)).collect(),
            learned: learned.filter_map(|clause| symbol(clause.value())).collect(),
            in_heads: own().filter_map(|clause| symbol(clause.value())).collect(),
        }
    }

    fn warnings(&self) -> Vec<Warning> {
        let mut warnings = Vec::new();
        for clause in self.review.clauses().iter().filter(|clause| clause.is_kept()) {
            warnings.extend(self.of_literal(clause.head(), Part::Head));
            warnings.extend(clause.body().iter().flat_map(|literal| self.of_literal(literal, Part::Body)));
        }
        // A learned declaration also has the labels for which no clause was found.
        if self.learned.is_empty() {
            let own = self.review.mentions.iter().filter(|it| &**it.name() == self.target.name());
            let declared = own.filter(|it| it.part() == Part::Concept);
            warnings.extend(declared.filter_map(|it| self.of_value(it.value()?, it.part(), Some(it.span()))));
        }
        warnings
    }

    fn of_literal(&self, literal: &Literal, part: Part) -> Vec<Warning> {
        let values = literal.reference().values().filter(|_| &**literal.descriptor() == self.target.name());
        values.filter_map(|value| self.of_value(value, part, self.review.span_of_value(literal, value))).collect()
    }

    /// A head may bring a new label, so only a head is doubted, and not each place that agrees with it.
    fn of_value(&self, value: &Value, part: Part, span: Option<Range<usize>>) -> Option<Warning> {
        let name = symbol(value)?;
        let in_rules = if part == Part::Head { &self.learned } else { &self.in_heads };
        if self.on_pages.contains(name) || (in_rules.contains(name) && (part != Part::Head || self.on_pages.is_empty()))
        {
            return None;
        }
        let noun = self.target.name().replace('_', " ");
        let message = if self.on_pages.is_empty() {
            let others = if part == Part::Head { "learned rule" } else { "rule" };
            format!("no {others} gives the {noun} `{value}`; did you mean `{}`?", meant(name, in_rules)?)
        } else {
            let known = self.on_pages.union(in_rules).copied().filter(|it| *it != name).collect();
            format!("no page has the {noun} `{value}` yet; {}", remedy(name, &known))
        };
        Some(self.review.warn(span, message))
    }
}

/// The values that a page has for a target.
fn given(page: &Page, target: Target) -> Vec<&str> {
    let blocks = page.blocks().iter();
    match target {
        Target::CLASS => page.class().name().into_iter().collect(),
        Target::LINE_LABEL => blocks.flat_map(Block::lines).filter_map(|line| line.label().name()).collect(),
        _ => blocks.filter_map(|block| block.label().name()).collect(),
    }
}

/// The values that a literal asks of one of the user's columns, and that no cell has.
fn of_column(review: &Review, literal: &Literal) -> Vec<Warning> {
    let (column, values) = (&**literal.descriptor(), || literal.reference().values());
    let is_taken = review.model.description().defines(column) || Target::ALL.iter().any(|it| it.name() == column);
    if is_taken || !values().any(|value| symbol(value).is_some()) {
        return Vec::new();
    }
    let blocks = review.pages.iter().flat_map(|page| page.blocks());
    let extras = blocks.flat_map(|block| [block].into_iter().chain(block.lines())).flat_map(Block::extras);
    let own = extras.filter(|(name, _)| *name == column).map(|(_, cell)| cell.trim());
    let cells: BTreeSet<&str> = own.filter(|cell| !cell.is_empty()).collect();
    let of_value = |value: &Value| {
        let name = symbol(value)?;
        let spellings = Spellings::default().with_known([name]);
        let is_absent = !cells.is_empty() && cells.iter().all(|cell| spellings.get(cell) != name);
        let message = || format!("no block has `{value}` in the column `{column}`; {}", remedy(name, &cells));
        is_absent.then(|| review.warn(review.span_of_value(literal, value), message()))
    };
    values().filter_map(of_value).collect()
}

fn remedy(name: &str, known: &BTreeSet<&str>) -> String {
    match meant(name, known) {
        Some(near) => format!("did you mean `{near}`?"),
        None => format!("if it is not new, write {}", listed(known.iter().map(|&it| Value::from(it)), "or")),
    }
}

/// The known name that this is a misspelling or a piece of. Names that differ only in a last number are siblings.
fn meant(name: &str, known: &BTreeSet<&str>) -> Option<Value> {
    let stem = |name: &str| name.trim_end_matches(char::is_numeric).to_owned();
    let others = || known.iter().copied().filter(|other| stem(other) != stem(name));
    let piece = name.to_lowercase();
    let holders = others().filter(|other| piece.len() >= SHORTEST_PIECE && other.to_lowercase().contains(&piece));
    closest(name, others()).or_else(|| holders.min_by_key(|other| other.len())).map(Value::from)
}

/// Its text, if it is a symbol other than "none of these".
fn symbol(value: &Value) -> Option<&str> {
    match value {
        Value::Symbol(name) if !name.is_empty() => Some(name),
        _ => None,
    }
}
