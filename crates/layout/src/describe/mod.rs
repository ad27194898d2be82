//! From a page to facts in the rule language.

mod blocks;
mod bound;
mod description;
mod example;
mod extras;
mod frame;
mod hybrids;
mod language;
mod nearest;
mod neighbours;
mod of_documents;
mod of_lines;
mod of_pairs;
mod page_wide;
mod pairs;
mod paper;
mod plain;
mod scaled;
mod scene;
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

use crate::document::are_from_documents;
use crate::{Block, Error, Page, Question, Target};
use extras::Extras;
use indubi_logic::{Clause, Concept, Descriptor, Program, Value};
use scene::{Scene, Scope};
use spec::{CLASS, LABEL, LINE, Measure, OF_ONE_WORD, PAIR, Sets};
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
    /// `None` for the lines of a page that has any, and the pairs of one that has links.
    scope: Option<Scope>,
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
    set: Sets,
    /// The other decisions that its clauses may read, unless the description is one of the paper's.
    context: &'static [Target],
    /// Whether they may read its own in the full description, in a second pass.
    reads_itself: bool,
}

const LANGUAGES: &[Language] = &[
    Language { target: Target::CLASS, set: CLASS, context: &[], reads_itself: false },
    Language { target: Target::LABEL, set: LABEL, context: &[Target::CLASS], reads_itself: true },
    Language { target: Target::LINE_LABEL, set: LINE, context: &[Target::CLASS, Target::LABEL], reads_itself: false },
    Language { target: Target::LINK, set: PAIR, context: &[Target::LABEL], reads_itself: false },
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
        Self { description, columns: description.definitions().map(column).collect(), extras: None, scope: None }
    }

    /// Gives what is worth learning labels and classes from on these pages: of the words, only those that tell one.
    pub fn for_training<'a>(description: Description, pages: impl IntoIterator<Item = &'a Page>) -> Self {
        let pages: Vec<&Page> = pages.into_iter().collect();
        let labels = if pages.iter().any(|page| page.is_labelled()) { LABEL } else { 0 };
        let classes = if pages.iter().any(|page| page.class().name().is_some()) { CLASS } else { 0 };
        Self::for_purposes(description, labels | classes, &pages)
    }

    /// The same for one target of the plain description.
    pub fn for_target(target: Target, pages: &[&Page]) -> Self {
        let language = LANGUAGES.iter().find(|language| language.target == target);
        Self::for_purposes(Description::Plain, language.map_or(0, |language| language.set), pages)
    }

    fn for_purposes(description: Description, sets: Sets, pages: &[&Page]) -> Self {
        let scope = Scope { lines: sets & LINE != 0, pairs: sets & PAIR != 0 };
        let mut describer = Self { scope: Some(scope), ..Self::new(description) };
        let has_documents = are_from_documents(pages);
        let is_useful = |it: &Definition| description.serves(sets, it) && (has_documents || !it.reads_document());
        describer.columns.retain(|column| is_useful(column.definition));
        for Column { definition, vocabulary, .. } in &mut describer.columns {
            if matches!(definition.measure, Measure::Tokens(_)) {
                let for_classes = definition.sets & sets & CLASS != 0;
                let skips_fillers = description == Description::Plain && definition.sets & OF_ONE_WORD != 0;
                let telling = telling::telling(definition, pages, for_classes, skips_fillers);
                vocabulary.insert(Vocabulary::default()).extend(telling);
            }
        }
        describer.with_columns_of(pages.iter().copied())
    }

    /// Takes the user's own columns for what they hold on all these pages, and not on each page alone.
    pub fn with_columns_of<'a>(self, pages: impl IntoIterator<Item = &'a Page>) -> Self {
        let objects: Vec<&Block> = pages.into_iter().flat_map(|page| self.objects_on(page)).collect();
        Self { extras: Some(Extras::for_training(self.description, &objects)), ..self }
    }

    /// Gives only what a model's clauses read, described as the model says; by default, in full.
    pub fn for_model(model: &Program) -> Result<Self, Error> {
        let description = Description::of(model)?;
        let (extras, scope) = (Some(Extras::none(description)), Some(Scope::default()));
        let mut describer = Self { description, columns: Vec::new(), extras, scope }.and_for(model);
        let decided = model.decided_concepts();
        let decides = |target: Target| decided.iter().any(|concept| description.target_of(concept) == Some(target));
        let reads = |set: Sets| describer.columns.iter().any(|column| column.definition.sets & set != 0);
        let (lines, pairs) = (decides(Target::LINE_LABEL) || reads(LINE), decides(Target::LINK));
        describer.scope = Some(Scope { lines, pairs });
        Ok(describer)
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
            let may_be_column =
                literal.args().len() == 1 && self.description.targets().iter().all(|it| it.name() != &**name);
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

    /// Whether it needs a page to know [its document](Page::among).
    pub fn reads_documents(&self) -> bool {
        self.columns.iter().any(|column| column.definition.reads_document())
    }

    /// Whether it describes lines, where a page has them.
    pub fn reads_lines(&self) -> bool {
        self.scope.map_or(self.description.has_structure(), |scope| scope.lines)
    }

    /// Whether it has a descriptor of this name that is made of one of the user's columns.
    pub fn reads_column(&self, name: &str) -> bool {
        self.extras.iter().any(|extras| extras.reads(name))
    }

    /// What is asked of a page, in the order of its heads: its class, the label of each block and of each line, and
    /// whether blocks near each other are linked. Which those are depends on the labels that the page has.
    pub fn questions(&self, page: &Page) -> Vec<Question> {
        self.scene(page).questions().collect()
    }

    /// What learned clauses should ask of a block's neighbours; `None` for everything.
    pub fn asked_of_neighbours(&self) -> Option<impl Iterator<Item = &str>> {
        let own = self.extras.iter().flat_map(Extras::names);
        let listed = language::ASKED_OF_NEIGHBOURS.iter().chain(language::ASKED_OF_NEIGHBOURING_LINES);
        let asked = listed.chain(language::NEIGHBOURS).copied().chain(own).chain([Target::LABEL.name()]);
        (self.description == Description::Plain).then_some(asked)
    }

    /// Records the description in a program, and declares the descriptors and the targets with their languages,
    /// where the program does not.
    pub fn declare(&self, program: &mut Program) {
        program.set(SETTING, self.description.name());
        for Column { definition, .. } in &self.columns {
            if program.schema().get(definition.name).is_none() {
                let descriptor = Descriptor::new(definition.name, definition.arity(), definition.domain());
                program.declare(descriptor.with_cost(self.description.cost(definition)));
            }
        }
        self.extras.iter().for_each(|extras| extras.declare(program));
        for language in LANGUAGES.iter().filter(|language| self.may_ask(language.target)) {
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

    fn may_ask(&self, target: Target) -> bool {
        match target {
            Target::LINE_LABEL => self.reads_lines(),
            Target::LINK => self.scope.map_or(self.description.has_structure(), |scope| scope.pairs),
            _ => true,
        }
    }

    fn scene<'a>(&self, page: &'a Page) -> Scene<'a> {
        let pairs =
            self.scope.map_or_else(|| self.description.has_structure() && page.has_judged_links(), |it| it.pairs);
        Scene::new(page, Scope { lines: self.reads_lines(), pairs })
    }

    fn objects_on<'a>(&self, page: &'a Page) -> impl Iterator<Item = &'a Block> + use<'a> {
        page.blocks().iter().chain(self.reads_lines().then(|| page.lines()).into_iter().flatten())
    }

    fn extras_of(&self, page: &Page) -> Cow<'_, Extras> {
        self.extras
            .as_ref()
            .map_or_else(|| Cow::Owned(Extras::shown_by(self.description, self.objects_on(page))), Cow::Borrowed)
    }
}
