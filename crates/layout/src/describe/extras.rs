//! The user's own columns as descriptors.

use super::Description;
use crate::Block;
use indubi_logic::{Descriptor, Domain, DomainKind, Example, Literal, Name, Object, Program, Value};
use indubi_sheet::{Date, DateOrder, Spellings, gap_descriptor, is_placeholder};
use std::borrow::Cow;
use std::collections::BTreeMap;

/// What a descriptor says of a column.
#[derive(Clone, Debug)]
enum Content {
    Numbers,
    Dates(DateOrder),
    Symbols(Spellings),
    /// Whether the column of this name has a gap. A dash is one unless that column holds symbols.
    Gaps(Name),
    /// No column, but a predicate that the model's own clauses decide.
    Decided,
}

/// The descriptors that are made of the user's columns.
#[derive(Clone, Debug)]
pub(super) struct Extras {
    /// The one that they stand beside, whose names they must not take.
    description: Description,
    contents: BTreeMap<Name, Content>,
}

impl Extras {
    pub fn none(description: Description) -> Self {
        Self { description, contents: BTreeMap::new() }
    }

    /// One for each column that the blocks have, as its cells show it.
    pub fn shown_by<'a>(description: Description, blocks: impl IntoIterator<Item = &'a Block>) -> Self {
        Self::of_columns(description, &columns(description, blocks))
    }

    /// The same for blocks to learn from, with a descriptor of each column's gaps where it has any.
    pub fn for_training(description: Description, blocks: &[&Block]) -> Self {
        let columns = columns(description, blocks.iter().copied());
        let mut extras = Self::of_columns(description, &columns);
        for (name, cells) in columns {
            let filled = cells.iter().filter(|cell| !extras.is_gap(&name, cell.text)).count();
            if filled < blocks.len() {
                extras.contents.entry(gap_descriptor(&name).into()).or_insert_with(|| Content::Gaps(name.into()));
            }
        }
        extras
    }

    fn of_columns(description: Description, columns: &Columns) -> Self {
        let contents = columns.iter().map(|(name, cells)| (Name::from(&**name), Content::shown_by(cells))).collect();
        Self { description, contents }
    }

    /// Takes each column for numbers or for symbols as this model does, where it declares them otherwise.
    pub fn follow(&mut self, model: &Program) {
        for (name, content) in &mut self.contents {
            let is_numeric = matches!(content, Content::Numbers | Content::Dates(_));
            if model.schema().get(name).is_some_and(|declared| declared.domain().is_numeric() != is_numeric) {
                *content = Content::in_model(name, !is_numeric, model);
            }
        }
    }

    /// Adds the descriptor that a literal of this model tests, as the model has it.
    pub fn add_for(&mut self, literal: &Literal, model: &Program) {
        let name = literal.descriptor();
        let domain = model.schema().get(name).map(Descriptor::domain);
        let values = || literal.reference().values();
        let is_truth = values().all(|value| matches!(value, Value::Bool(_)));
        if let Some(column) = name.strip_suffix(&gap_descriptor("")).filter(|_| is_truth) {
            self.contents.entry(name.clone()).or_insert_with(|| Content::Gaps(column.into()));
            if let Some(domain) = model.schema().get(column).map(Descriptor::domain) {
                self.contents
                    .entry(column.into())
                    .or_insert_with(|| Content::in_model(column, domain.is_numeric(), model));
            }
            return;
        }
        let is_boolean = domain.map_or(is_truth, |domain| domain.kind() == DomainKind::Boolean);
        if is_boolean && model.clauses().iter().any(|clause| clause.head().descriptor() == name) {
            self.contents.insert(name.clone(), Content::Decided);
            return;
        }
        let is_numeric = domain.map_or_else(|| values().all(|value| value.as_number().is_some()), Domain::is_numeric);
        let content = self.contents.entry(name.clone()).or_insert_with(|| Content::in_model(name, is_numeric, model));
        if let Content::Symbols(spellings) = content {
            let known = values().chain(domain.into_iter().flat_map(Domain::values));
            *spellings = std::mem::take(spellings).with_known(known.map(Value::text));
        }
    }

    /// Whether no descriptor is made of a column.
    pub fn is_empty(&self) -> bool {
        self.contents.values().all(|content| matches!(content, Content::Decided))
    }

    /// Whether a descriptor is made of the column of this name, or of its gaps.
    pub fn reads(&self, column: &str) -> bool {
        self.contents.iter().any(|(name, content)| match content {
            Content::Gaps(of) => &**of == column,
            Content::Decided => false,
            _ => &**name == column,
        })
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.contents.keys().map(|name| &**name)
    }

    /// Declares those that the program does not.
    pub fn declare(&self, program: &mut Program) {
        for (name, content) in &self.contents {
            if program.schema().get(name).is_some() {
                continue;
            }
            let kind = match content {
                Content::Numbers | Content::Dates(_) => DomainKind::Integer,
                Content::Symbols(_) => DomainKind::Nominal,
                Content::Gaps(_) | Content::Decided => DomainKind::Boolean,
            };
            program.declare(Descriptor::new(name.clone(), 1, Domain::unknown(kind)));
            if let Content::Dates(order) = content {
                program.set(DateOrder::setting(name), order.name());
            }
        }
    }

    /// Adds the facts of these blocks, which are the example's first objects.
    pub fn describe(&self, example: &mut Example, blocks: &[&Block]) {
        if self.is_empty() {
            return;
        }
        let columns = columns(self.description, blocks.iter().copied());
        let cells = |name: &str| columns.get(name).map_or(&[][..], Vec::as_slice);
        for (name, content) in &self.contents {
            if let Content::Gaps(column) = content {
                let mut is_gap = vec![true; blocks.len()];
                cells(column).iter().for_each(|cell| is_gap[cell.block] = self.is_gap(column, cell.text));
                example.add_facts(name, (0..).zip(is_gap).map(|(block, is_gap)| ([Object::new(block)], is_gap)));
            } else if !matches!(content, Content::Decided) {
                let filled = cells(name).iter().filter(|cell| !self.is_gap(name, cell.text));
                example
                    .add_facts(name, filled.map(|cell| ([Object::new(cell.block as u32)], content.value(cell.text))));
            }
        }
    }

    fn is_gap(&self, column: &str, cell: &str) -> bool {
        is_placeholder(cell) && !matches!(self.contents.get(column), Some(Content::Symbols(_)))
    }
}

impl Content {
    fn shown_by(cells: &[Cell]) -> Self {
        let mut filled = cells.iter().map(|cell| cell.text).filter(|text| !is_placeholder(text)).peekable();
        let symbols = || Self::Symbols(Spellings::commonest(cells.iter().map(|cell| cell.text)));
        if filled.peek().is_none() {
            symbols()
        } else if filled.clone().all(|text| number(text).is_some()) {
            Self::Numbers
        } else {
            let dates: Option<Vec<Date>> = filled.map(Date::parse).collect();
            dates.and_then(|dates| DateOrder::of(&dates, None)).map_or_else(symbols, Self::Dates)
        }
    }

    fn in_model(name: &str, is_numeric: bool, model: &Program) -> Self {
        match model.setting(&DateOrder::setting(name)).and_then(|order| DateOrder::named(&order.text())) {
            Some(order) => Self::Dates(order),
            None if is_numeric => Self::Numbers,
            None => Self::Symbols(Spellings::default()),
        }
    }

    /// A cell that is not what its column holds stays a symbol, which the rules then refuse by name.
    fn value(&self, cell: &str) -> Value {
        let date = |learned: DateOrder| {
            let date = Date::parse(cell)?;
            date.number(DateOrder::of(&[date], Some(learned))?)
        };
        match self {
            Self::Symbols(spellings) => spellings.get(cell).into(),
            Self::Dates(order) => date(*order).map_or_else(|| cell.into(), Value::Number),
            _ => number(cell).map_or_else(|| cell.into(), Value::Number),
        }
    }
}

struct Cell<'a> {
    /// The position of its block.
    block: usize,
    text: &'a str,
}

/// The cells that are not empty, by the name of their descriptor.
type Columns<'a> = BTreeMap<Cow<'a, str>, Vec<Cell<'a>>>;

fn columns<'a>(description: Description, blocks: impl IntoIterator<Item = &'a Block>) -> Columns<'a> {
    let mut columns = BTreeMap::<&str, Vec<Cell>>::new();
    for (block, extras) in blocks.into_iter().map(Block::extras).enumerate() {
        for (name, text) in extras.map(|(name, text)| (name, text.trim())).filter(|(_, text)| !text.is_empty()) {
            columns.entry(name).or_default().push(Cell { block, text });
        }
    }
    columns.into_iter().map(|(name, cells)| (descriptor_name(description, name), cells)).collect()
}

fn number(cell: &str) -> Option<f64> {
    cell.parse().ok().filter(|number: &f64| number.is_finite())
}

/// A user's column does not replace a descriptor of the same name.
fn descriptor_name(description: Description, column: &str) -> Cow<'_, str> {
    let is_defined = Description::Full.defines(column) || description.defines(column);
    let is_taken =
        description.targets().iter().any(|target| target.name() == column) || column == "position" || is_defined;
    if is_taken { format!("column_{column}").into() } else { column.into() }
}
