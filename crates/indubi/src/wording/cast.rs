//! What a clause's variables are called.

use super::Wording;
use indubi_layout::{Definition, Target};
use indubi_logic::{Clause, Literal};

/// The one thing that a clause decides about.
pub(super) const IT: &str = "it";
const THE_PAGE: &str = "the page";

/// What a variable stands for.
#[derive(Clone, Copy, PartialEq)]
enum Role {
    Subject,
    Page,
    Block,
    Line,
    /// Anything, where the rules are not about pages.
    Object,
}

pub(super) struct Cast<'a> {
    clause: &'a Clause,
    wording: &'a Wording,
}

impl<'a> Cast<'a> {
    pub fn of(clause: &'a Clause, wording: &'a Wording) -> Self {
        Self { clause, wording }
    }

    pub fn name(&self, variable: &str) -> String {
        match self.role(variable) {
            Role::Subject => IT.to_owned(),
            Role::Page => THE_PAGE.to_owned(),
            Role::Block => format!("block {variable}"),
            Role::Line => format!("line {variable}"),
            Role::Object => variable.to_owned(),
        }
    }

    /// Whether a variable's name has its letter.
    pub fn has_letter(&self, variable: &str) -> bool {
        !matches!(self.role(variable), Role::Subject | Role::Page)
    }

    pub fn names_of(&self, literal: &Literal) -> Vec<String> {
        literal.args().iter().map(|variable| self.name(variable)).collect()
    }

    /// The names in the literal at this place of the body. One that the reader has not met yet is "some block Y", unless
    /// the literal says which block that is, as "block Y is the nearest block above it" does.
    pub fn names_in(&self, at: usize) -> Vec<String> {
        let (body, head) = (self.clause.body(), self.clause.head());
        let args = body[at].args();
        let name = |(place, variable)| {
            let is_met = body[..at].iter().chain([head]).any(|earlier| earlier.args().contains(variable));
            let is_told = place == 0 && args.len() > 1;
            let some = if is_met || is_told || !self.has_letter(variable) { "" } else { "some " };
            format!("{some}{}", self.name(variable))
        };
        args.iter().enumerate().map(name).collect()
    }

    fn role(&self, variable: &str) -> Role {
        if matches!(self.clause.head().args(), [only] if **only == *variable) {
            return Role::Subject;
        } else if self.wording.description.is_none() {
            return Role::Object;
        }
        let role_in =
            |literal: &Literal| self.role_at(literal, literal.args().iter().position(|it| **it == *variable)?);
        self.clause.body().iter().find_map(role_in).unwrap_or(Role::Block)
    }

    /// That of a literal's argument, if it is anything but a block.
    fn role_at(&self, literal: &Literal, place: usize) -> Option<Role> {
        let definition = self.wording.definition(literal);
        match (definition.map(Definition::name), place) {
            (Some("part_of"), 0) => Some(Role::Page),
            (Some("in_block"), 1) => None,
            _ if definition.is_some_and(Definition::is_of_lines) => Some(Role::Line),
            _ => (self.wording.target(literal) == Some(Target::LINE_LABEL)).then_some(Role::Line),
        }
    }
}
