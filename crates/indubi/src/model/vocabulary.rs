//! Finds the rules that speak of descriptors which nothing defines.

use crate::{Error, Examples, Model};
use indubi_layout::{Block, Describer, Description, Page, Target};
use indubi_logic::{Clause, Diagnostic, Literal, ParseError, Program, closest};
use indubi_sheet::gap_descriptor;
use std::borrow::Borrow;
use std::collections::BTreeSet;

impl Model {
    /// Checks what can be checked without input: that the rules compile, and that no descriptor looks misspelled.
    pub fn check(&self) -> Result<(), Error> {
        let mut known = self.declared();
        let of_pages = self.page_descriptors();
        let near = |name: &str, known: &BTreeSet<String>| {
            let stem = |name: &str| name.trim_end_matches(char::is_numeric).to_owned();
            closest(name, known.iter().map(String::as_str)).is_some_and(|near| near == name || stem(near) != stem(name))
        };
        // Rules written from nothing do not say that they are for pages, but their words do.
        let speaks_of_pages = self.unknown(&known).all(|literal| near(literal.descriptor(), &of_pages));
        if self.program.setting(crate::DESCRIPTION).is_some() || (self.is_for_pages() && speaks_of_pages) {
            known.extend(of_pages);
        }
        self.refuse(self.unknown(&known).filter(|literal| near(literal.descriptor(), &known)), &known, "")?;
        indubi_classify::Classifier::new(&self.program, [])?;
        Describer::for_model(&self.program)?;
        if self.is_for_pages() && self.program.setting(crate::DESCRIPTION).is_some() {
            self.labeller()?;
        }
        Ok(())
    }

    /// Names a description for rules that name none, to learn on from them with these pages. It is the plain one,
    /// unless a rule would then no longer mean what it does in the full one.
    pub fn with_description_for<'a>(mut self, pages: impl IntoIterator<Item = &'a Page>) -> Self {
        if self.program.setting(crate::DESCRIPTION).is_some() {
            return self;
        }
        let blocks = pages.into_iter().flat_map(Page::blocks);
        let columns: BTreeSet<&str> = blocks.flat_map(Block::extras).map(|(column, _)| column).collect();
        let is_users = |name: &str| columns.contains(name) || self.concept_names().iter().any(|it| &**it == name);
        let needs_full = |name: &str| match Description::Plain.defines(name) {
            true => !Description::Full.defines(name) && is_users(name),
            false => Description::Full.defines(name),
        };
        let is_full = self.program.clauses().iter().flat_map(Clause::body).any(|it| needs_full(it.descriptor()));
        self.program.set(crate::DESCRIPTION, if is_full { Description::Full } else { Description::Plain }.name());
        self.changed()
    }

    /// Checks that each descriptor in the rules is one that every page has, a column of these pages, or declared.
    ///
    /// Returns the declared ones that these pages lack, so that no literal of them can hold. Pages are taken only
    /// until every descriptor is found.
    pub fn check_pages(&self, pages: impl IntoIterator<Item = impl Borrow<Page>>) -> Result<Vec<String>, Error> {
        let mut known = self.page_descriptors();
        known.extend(self.concept_names().iter().map(ToString::to_string));
        let mut missing: BTreeSet<String> = self.unknown(&known).map(|it| it.descriptor().to_string()).collect();
        let (mut pages, mut columns) = (pages.into_iter(), BTreeSet::new());
        while !missing.is_empty()
            && let Some(page) = pages.next()
        {
            let own = page.borrow().blocks().iter().flat_map(Block::extras);
            if own.fold(false, |any_new, (column, _)| columns.insert(column.to_owned()) | any_new) {
                // A column may go by another name as a descriptor, and only the describer knows which.
                let mut declared = Program::default();
                Describer::for_training(self.description(), [page.borrow()]).declare(&mut declared);
                known.extend(declared.schema().iter().map(|descriptor| descriptor.name().to_string()));
                known.extend(declared.schema().iter().map(|descriptor| gap_descriptor(descriptor.name())));
                missing.retain(|name| !known.contains(name));
            }
        }
        known.extend(self.declared());
        self.refuse(self.unknown(&known), &known, " of these pages")?;
        Ok(missing.into_iter().collect())
    }

    pub(crate) fn check_examples(&self, examples: &Examples) -> Result<(), Error> {
        let declared = examples.program().schema().iter().map(|descriptor| descriptor.name());
        let seen = examples.listed().iter().flat_map(|example| example.tables()).map(|table| table.descriptor());
        let mut known = self.declared();
        known.extend(declared.chain(seen).collect::<BTreeSet<_>>().iter().map(ToString::to_string));
        known.extend(examples.concepts().iter().map(ToString::to_string));
        self.refuse(self.unknown(&known), &known, " of these examples")
    }

    /// Whether it decides anything about pages.
    pub(crate) fn is_for_pages(&self) -> bool {
        Target::ALL.iter().any(|&target| self.decides(target))
    }

    pub(crate) fn decides(&self, target: Target) -> bool {
        let description = self.description();
        self.concepts().iter().any(|concept| description.target_of(concept) == Some(target))
    }

    fn page_descriptors(&self) -> BTreeSet<String> {
        self.description().definitions().map(|definition| definition.name().to_owned()).collect()
    }

    /// How it has pages described.
    pub fn description(&self) -> Description {
        Description::of(&self.program).unwrap_or(Description::Full)
    }

    /// Another description that has a descriptor, if the rules are for pages.
    fn description_with(&self, name: &str) -> Option<Description> {
        [Description::Plain, Description::Full].into_iter().find(|it| self.is_for_pages() && it.defines(name))
    }

    fn declared(&self) -> BTreeSet<String> {
        let descriptors = self.program.schema().iter().map(|descriptor| descriptor.name().clone());
        descriptors.chain(self.concept_names()).map(|name| name.to_string()).collect()
    }

    fn unknown<'a>(&'a self, known: &'a BTreeSet<String>) -> impl Iterator<Item = &'a Literal> {
        let literals = self.program.clauses().iter().flat_map(Clause::body);
        literals.filter(|literal| !known.contains(&**literal.descriptor()))
    }

    /// An error at each of these literals, if there are any.
    fn refuse<'a>(
        &self,
        literals: impl Iterator<Item = &'a Literal>,
        known: &BTreeSet<String>,
        of_what: &str,
    ) -> Result<(), Error> {
        let fault = |literal: &Literal| {
            let name = literal.descriptor();
            let targets = || self.description().targets().iter().filter(|_| self.is_for_pages());
            let remedy = match closest(name, known.iter().map(String::as_str).chain(targets().map(|it| it.name()))) {
                _ if let Some(target) = targets().find(|it| it.name() == &**name) => {
                    format!(
                        "no rule here decides it, so add one, or add `concept {name}/{} : weighted.`",
                        target.arity()
                    )
                }
                _ if let Some(other) = self.description_with(name) => {
                    format!("it is of the {0} description, which `setting description = {0}.` gives", other.name())
                }
                Some(near) => format!("did you mean `{near}`? If not, declare it"),
                None => "correct it, or declare it if it may be absent".to_owned(),
            };
            let message = format!("`{name}` is not a known descriptor{of_what}; {remedy}");
            Diagnostic::new(message, literal.span().unwrap_or_default())
        };
        let faults = ParseError::new(literals.take(25).map(fault).collect());
        match faults.diagnostics() {
            [] => Ok(()),
            _ if self.text.is_empty() => Err(Error::Language { shown: faults.to_string(), faults }),
            _ => Err(Error::language(faults, &self.file, &self.text)),
        }
    }
}
