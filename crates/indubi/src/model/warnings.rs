//! Finds the rules that are well-formed and can never hold.

use crate::{DESCRIPTION, Model};
use indubi_layout::{Definition, Describer, Description, Target};
use indubi_logic::{Clause, Concept, Literal, Value};
use indubi_relational::Task;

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
        let misplaced = self.program.clauses().iter().flat_map(|clause| self.misplaced(clause, &definitions));
        warnings.chain(misplaced).chain(self.unasked_targets()).collect()
    }

    /// The literals that ask of a clause's line what only a block has, or the other way round.
    fn misplaced(&self, clause: &Clause, definitions: &[&Definition]) -> Vec<String> {
        let head = clause.head();
        let is_about_line = &**head.descriptor() == Target::LINE_LABEL.name();
        let has_lines = definitions.iter().any(|it| it.is_of_lines());
        if !has_lines || !is_about_line && &**head.descriptor() != Target::LABEL.name() {
            return Vec::new();
        }
        let defined = |name: &str| definitions.iter().find(|it| it.name() == name);
        let warning = |literal: &Literal| {
            let name = defined(literal.descriptor()).filter(|it| it.is_of_lines() != is_about_line)?.name();
            let (kind, other, twin) = match is_about_line {
                true => ("line", "blocks", format!("line_{name}")),
                false => ("block", "lines", name.trim_start_matches("line_").to_owned()),
            };
            let remedy = match defined(&twin).filter(|it| it.is_of_lines() == is_about_line) {
                Some(_) => format!("did you mean `{twin}`?"),
                None => "reach the other with `in_block(L, B)`".to_owned(),
            };
            Some(format!(
                "{}: `{name}` is of {other}, and `{literal}` asks it of a {kind}; {remedy}",
                self.place(literal)
            ))
        };
        clause.body().iter().filter(|literal| literal.args() == head.args()).filter_map(warning).collect()
    }

    fn place(&self, literal: &Literal) -> String {
        let line = literal.span().and_then(|span| self.text.get(..span.start)).map(|it| it.matches('\n').count() + 1);
        line.map_or_else(|| self.file.to_string(), |line| format!("{}:{line}", self.file))
    }

    /// Rules that name no description have the full one, in which nothing is asked about lines and links.
    fn unasked_targets(&self) -> Vec<String> {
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
        let applies =
            speaks_of_pages && self.program.setting(DESCRIPTION).is_none() && !Task::is_source_of(&self.program);
        self.concepts().iter().filter(|concept| applies && is_unasked(concept)).map(warning).collect()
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
