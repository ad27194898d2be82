//! Finds the rules that are well-formed and can never hold.

use crate::{DESCRIPTION, Model};
use indubi_layout::{Definition, Describer, Description, Target};
use indubi_logic::{Clause, Concept, Literal, Value};
use indubi_relational::Task;

/// What a label is given to, and a descriptor measured on.
#[derive(Clone, Copy, PartialEq)]
enum Subject {
    Block,
    Line,
}

impl Subject {
    fn labelled_by(head: &Literal) -> Option<Self> {
        match &**head.descriptor() {
            name if name == Target::LABEL.name() => Some(Self::Block),
            name if name == Target::LINE_LABEL.name() => Some(Self::Line),
            _ => None,
        }
    }

    fn of(definition: &Definition) -> Self {
        if definition.is_of_lines() { Self::Line } else { Self::Block }
    }

    fn other(self) -> Self {
        if self == Self::Line { Self::Block } else { Self::Line }
    }

    fn name(self) -> &'static str {
        if self == Self::Line { "line" } else { "block" }
    }

    /// What the other's descriptor would be called for this one, as `width` is `line_width`.
    fn twin_of(self, name: &str) -> String {
        if self == Self::Line { format!("line_{name}") } else { name.trim_start_matches("line_").to_owned() }
    }
}

impl Model {
    /// A warning for each value in its rules that no page can have, such as `word(X) = "Dear"`: words are in lower case.
    /// Likewise for a block's descriptor that is asked of a line.
    pub fn warnings(&self) -> Vec<String> {
        let describer = Describer::for_model(&self.program).ok().filter(|_| self.is_for_pages());
        let is_of_pages = !Task::is_source_of(&self.program);
        let definitions: Vec<&Definition> =
            describer.iter().filter(|_| is_of_pages).flat_map(|it| it.description().definitions()).collect();
        let literals = self.program.clauses().iter().flat_map(Clause::body);
        let warnings = literals.flat_map(|literal| {
            let definition = definitions.iter().find(|it| it.name() == &**literal.descriptor());
            literal.reference().values().filter_map(move |value| self.warning(literal, value, definition?))
        });
        let has_lines = definitions.iter().any(|it| it.is_of_lines());
        let clauses = self.program.clauses().iter().filter(|_| has_lines);
        let misplaced = clauses.flat_map(|clause| self.misplaced(clause, &definitions));
        warnings.chain(misplaced).chain(self.unasked_targets()).collect()
    }

    /// The literals that ask of a clause's line what only a block has, or the other way round.
    fn misplaced(&self, clause: &Clause, definitions: &[&Definition]) -> Vec<String> {
        let head = clause.head();
        let Some(subject) = Subject::labelled_by(head) else { return Vec::new() };
        let is_of =
            |name: &str, whose: Subject| definitions.iter().any(|it| it.name() == name && Subject::of(it) == whose);
        let warning = |literal: &Literal| {
            let (name, place) = (literal.descriptor(), self.place(literal));
            let twin = subject.twin_of(name);
            let remedy = match is_of(&twin, subject) {
                true => format!("did you mean `{twin}`?"),
                false => "reach the other with `in_block(L, B)`".to_owned(),
            };
            let (own, other) = (subject.name(), subject.other().name());
            format!("{place}: `{name}` is of {other}s, and `{literal}` asks it of a {own}; {remedy}")
        };
        let of_head = clause.body().iter().filter(|literal| literal.args() == head.args());
        of_head.filter(|literal| is_of(literal.descriptor(), subject.other())).map(warning).collect()
    }

    fn place(&self, literal: &Literal) -> String {
        let line = literal.span().and_then(|span| self.text.get(..span.start)).map(|it| it.matches('\n').count() + 1);
        line.map_or_else(|| self.file.to_string(), |line| format!("{}:{line}", self.file))
    }

    /// Rules that name no description have the full one, in which nothing is asked about lines and links.
    fn unasked_targets(&self) -> Vec<String> {
        if self.program.setting(DESCRIPTION).is_some() || Task::is_source_of(&self.program) {
            return Vec::new();
        }
        let read: Vec<&str> =
            self.program.clauses().iter().flat_map(Clause::body).map(|it| &**it.descriptor()).collect();
        let speaks_of_pages = self.is_for_pages() || read.iter().any(|name| Description::Plain.defines(name));
        let is_unasked = |concept: &Concept| {
            Description::Plain.target_of(concept).is_some()
                && Description::Full.target_of(concept).is_none()
                && !read.contains(&&**concept.name())
        };
        let warning = |concept: &Concept| {
            let name = concept.name();
            format!("{}: to decide `{name}` on pages, add `setting description = plain.`", self.file)
        };
        self.concepts().iter().filter(|concept| speaks_of_pages && is_unasked(concept)).map(warning).collect()
    }

    fn warning(&self, literal: &Literal, value: &Value, definition: &Definition) -> Option<String> {
        let meant = definition.in_place_of(value)?;
        let place = self.place(literal);
        let remedy = match &meant[..] {
            [] => "see what `convert --to facts` gives".to_owned(),
            values => {
                format!("did you mean {}?", values.iter().map(|it| format!("`{it}`")).collect::<Vec<_>>().join(" and "))
            }
        };
        Some(format!("{place}: `{}` is never {value}, as `{literal}` asks; {remedy}", definition.name()))
    }
}
