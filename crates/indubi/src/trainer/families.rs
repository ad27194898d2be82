//! From pages and their variants to a training set.

use crate::Error;
use indubi_facts::Facts;
use indubi_layout::{BoundDescriber, Describer, Page, Target};
use indubi_learn::TrainingSet;
use indubi_logic::{Descriptor, Domain, DomainKind, Program};
use rayon::prelude::*;
use std::borrow::Cow;

/// A page to learn from, with its variants.
pub(super) struct Family<'a> {
    page: Cow<'a, Page>,
    variants: Vec<Page>,
}

/// The same in the fact store.
pub(super) struct Described {
    pub page: Facts,
    pub variants: Vec<Facts>,
}

impl<'a> Family<'a> {
    pub fn of(page: &'a Page, variants: usize) -> Self {
        Self { page: Cow::Borrowed(page), variants: if variants > 0 { page.variants(variants) } else { Vec::new() } }
    }

    /// The same with its first variant taken out of its document, so that the rules will hold on a loose page too.
    pub fn with_loose_variant(mut self) -> Self {
        if let Some(first) = self.variants.first_mut() {
            *first = first.clone().into_loose();
        }
        self
    }

    pub fn alone(pages: impl IntoIterator<Item = &'a Page>) -> Vec<Self> {
        pages.into_iter().map(|page| Self::of(page, 0)).collect()
    }

    /// What `change` makes of the page and of each variant.
    pub fn map(&self, change: impl Fn(&Page) -> Result<Page, Error>) -> Result<Self, Error> {
        let variants = self.variants.iter().map(&change).collect::<Result<_, _>>()?;
        Ok(Self { page: Cow::Owned(change(&self.page)?), variants })
    }
}

/// The program to start from, with the descriptors and the wanted concepts that it does not declare itself.
pub(super) fn declared(start: &Program, describer: &Describer, is_wanted: impl Fn(Target) -> bool) -> Program {
    let mut program = start.clone();
    describer.declare(&mut program);
    for &target in Target::ALL.iter().filter(|&&it| is_wanted(it) && start.schema().get(it.name()).is_none()) {
        let domain = if target == Target::LINK { Domain::boolean() } else { Domain::unknown(DomainKind::Nominal) };
        program.declare(Descriptor::new(target.name(), target.arity(), domain));
    }
    program
}

/// Only the heads of the `answered` targets get the pages' own answers.
pub(super) fn described(
    describer: &BoundDescriber,
    answered: &[Target],
    families: &[Family],
) -> Vec<Result<Described, indubi_facts::Error>> {
    let of_family = |scratch: &mut Facts, family: &Family| {
        let mut describe = |page: &Page| {
            describer.write_answered(page, |target| answered.contains(&target), scratch).map(|_| scratch.clone())
        };
        let page = describe(&family.page)?;
        Ok(Described { page, variants: family.variants.iter().map(describe).collect::<Result<_, _>>()? })
    };
    families.par_iter().map_init(Facts::default, of_family).collect()
}

pub(super) fn add(set: &mut TrainingSet, all: Vec<Result<Described, indubi_facts::Error>>) -> Result<(), Error> {
    for described in all {
        let Described { page, variants } = described.map_err(indubi_learn::Error::from)?;
        set.add(page, variants);
    }
    Ok(())
}
