use crate::syntax::{self, FileKind};
use crate::{Clause, Concept, Descriptor, Example, Name, ParseError, Schema, Value};

/// The version of the language that this crate writes, and the newest that it reads.
pub const FORMAT_VERSION: u32 = 1;

/// What a `.rules` or a `.facts` file holds. `Display` prints it so that it parses to an equal program.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Program {
    settings: Vec<(Name, Value)>,
    schema: Schema,
    concepts: Vec<Concept>,
    clauses: Vec<Clause>,
    examples: Vec<Example>,
}

impl Program {
    /// Parses a `.rules` file, in which the arguments of the VL21 spelling are variables.
    pub fn parse_rules(text: &str) -> Result<Self, ParseError> {
        syntax::parse(text, FileKind::Rules)
    }

    /// Parses a `.facts` file, in which the arguments of the VL21 spelling are objects.
    /// An example without a name is called `e1`, `e2` and so on, by its position.
    pub fn parse_facts(text: &str) -> Result<Self, ParseError> {
        syntax::parse(text, FileKind::Facts)
    }

    /// Records a setting, replacing any of its name. Settings tell a program how the examples were described.
    pub fn set(&mut self, name: impl Into<Name>, value: impl Into<Value>) {
        let name = name.into();
        self.settings.retain(|setting| setting.0 != name);
        self.settings.push((name, value.into()));
    }

    /// Declares a descriptor, replacing any of its name.
    pub fn declare(&mut self, descriptor: Descriptor) {
        self.schema.declare(descriptor);
    }

    /// Declares a concept, replacing any of its name.
    pub fn declare_concept(&mut self, concept: Concept) {
        match self.concepts.iter_mut().find(|known| known.name() == concept.name()) {
            Some(known) => *known = concept,
            None => self.concepts.push(concept),
        }
    }

    /// Adds a clause.
    pub fn add_clause(&mut self, clause: Clause) {
        self.clauses.push(clause);
    }

    /// Adds an example.
    pub fn add_example(&mut self, example: Example) {
        self.examples.push(example);
    }

    /// Removes its clauses and returns them.
    pub fn take_clauses(&mut self) -> Vec<Clause> {
        std::mem::take(&mut self.clauses)
    }

    /// Removes its examples and returns them.
    pub fn take_examples(&mut self) -> Vec<Example> {
        std::mem::take(&mut self.examples)
    }

    /// The value of a setting.
    pub fn setting(&self, name: &str) -> Option<&Value> {
        self.settings.iter().find(|setting| &*setting.0 == name).map(|setting| &setting.1)
    }

    /// Its settings.
    pub fn settings(&self) -> &[(Name, Value)] {
        &self.settings
    }

    /// The declared descriptors. [`Schema::infer`] adds the others.
    pub fn schema(&self) -> &Schema {
        &self.schema
    }

    /// The declared concepts.
    pub fn concepts(&self) -> &[Concept] {
        &self.concepts
    }

    /// All that it decides: the declared concepts, and then any that only its clauses name.
    pub fn decided_concepts(&self) -> Vec<Concept> {
        let mut concepts = self.concepts.clone();
        for head in self.clauses.iter().map(Clause::head) {
            if !concepts.iter().any(|concept| concept.name() == head.descriptor()) {
                concepts.push(Concept::new(head.descriptor().clone(), head.args().len()));
            }
        }
        concepts
    }

    /// The declaration of a concept.
    pub fn concept(&self, name: &str) -> Option<&Concept> {
        self.concepts.iter().find(|concept| &**concept.name() == name)
    }

    /// Its clauses.
    pub fn clauses(&self) -> &[Clause] {
        &self.clauses
    }

    /// Its examples.
    pub fn examples(&self) -> &[Example] {
        &self.examples
    }
}
