//! From pages to a training set: the labelled ones with their variants, and others for the teacher to label.

use super::{Trained, Trainer};
use crate::data::page_counts;
use crate::sample::{Sample, fingerprint};
use crate::{CLASS, DESCRIPTION, Error, LABEL, Model};
use indubi_facts::Facts;
use indubi_layout::{BoundDescriber, Describer, Description, Label, Page, Target, hybrids, variants_wanted};
use indubi_learn::TrainingSet;
use indubi_logic::{Descriptor, Domain, DomainKind, Name, Program, Strategy};
use rayon::prelude::*;

/// The blocks of hybrids that the teacher labels where there are no pages without labels.
const HYBRID_BLOCKS: usize = 2000;
/// A real block teaches as much as so many of those, and beside enough real ones they do harm.
const HYBRIDS_A_REAL_BLOCK: usize = 5;
/// So many labelled blocks leave few gaps for hybrids to fill.
const MOST_BLOCKS_FOR_HYBRIDS: usize = 5000;

/// The pages by what is learned from them.
#[derive(Default)]
struct Roles<'a> {
    labelled: Vec<&'a Page>,
    /// They have no labels, and the teacher gives them some.
    taught: Vec<&'a Page>,
    /// They have no labels either, but a class or none that is learned.
    classed: Vec<&'a Page>,
}

impl Trainer {
    /// Learns the labels of blocks and the classes of pages, whichever the pages have.
    ///
    /// Give it the pages without labels too. A large model that is not kept labels a sample of them, and the short
    /// one is learned from all. The counts of a clause are of the given labels alone.
    pub fn learn_pages<'a>(&self, pages: impl IntoIterator<Item = &'a Page>) -> Result<Trained, Error> {
        let pages: Vec<&Page> = pages.into_iter().collect();
        let mut concepts: Vec<Name> = page_counts(pages.iter().copied()).into_keys().collect();
        self.choose(&mut concepts)?;
        let is_learned = |name: &str| concepts.iter().any(|concept| &**concept == name);
        let has_teacher = self.learner.strategy() == Strategy::Weighted && is_learned(LABEL);
        let roles = Roles::of(&pages, has_teacher, is_learned(CLASS));

        let start = self.start.clone().map(|model| model.with_description_for(pages.iter().copied()));
        let start = start.as_ref().map(Model::program).cloned().unwrap_or_default();
        let answered = roles.labelled.iter().chain(&roles.classed).copied();
        let describer = Describer::for_training(self.description_for(&start), answered).and_for(&start);
        let has_rules = |name: &str| start.clauses().iter().any(|clause| &**clause.head().descriptor() == name);
        let is_wanted = |target: Target| is_learned(target.name()) || has_rules(target.name());
        let program = declared(&start, &describer, is_wanted);

        let mut set = TrainingSet::new(&program)?;
        if let Some(asked) = describer.asked_of_neighbours() {
            set = set.with_asked_of_neighbours(asked);
        }
        let bound = describer.bind(set.schema());
        let only = |target: Target| bound.clone().with_targets(|it| it == target);
        let variants = if has_teacher { variants_wanted(roles.labelled.iter().copied()) } else { 0 };
        let hybrids = if has_teacher { roles.hybrids() } else { Vec::new() };
        add(&mut set, &bound.clone().with_targets(is_wanted), &roles.labelled, variants)?;
        add(&mut set, &only(Target::CLASS), &roles.classed, 0)?;
        // A column of the user's is known by the labelled pages, and another page may have a cell that does not fit.
        let taught: Vec<&Page> = roles.taught.iter().copied().chain(&hybrids).collect();
        described(&only(Target::LABEL), &taught, 0).into_iter().flatten().for_each(|it| set.add(it.page, it.variants));
        let (labelled, taught, hybrids) = (roles.labelled.len(), roles.taught.len(), hybrids.len());
        tracing::debug!(labelled, variants, taught, hybrids, "described the pages");
        Ok(self.trained(self.learner_for(&program, None).learn_from(set)?, &concepts).with_order_of(&pages))
    }

    fn description_for(&self, start: &Program) -> Description {
        let is_named = |description: &&Description| start.setting(DESCRIPTION) == Some(&description.name().into());
        self.description.or(Description::ALL.iter().find(is_named).copied()).unwrap_or_default()
    }
}

impl<'a> Roles<'a> {
    fn of(pages: &[&'a Page], has_teacher: bool, learns_classes: bool) -> Self {
        let (mut roles, mut sample) = (Self::default(), Sample::new());
        for &page in pages {
            if page.is_labelled() {
                roles.labelled.push(page);
                continue;
            }
            if learns_classes && *page.class() != Label::Unjudged {
                roles.classed.push(page);
            }
            if has_teacher {
                sample.offer(page);
            }
        }
        Self { taught: sample.into_pages(), ..roles }
    }

    fn hybrids(&self) -> Vec<Page> {
        let blocks = |pages: &[&Page]| pages.iter().map(|page| page.blocks().len()).sum::<usize>();
        let wanted = HYBRID_BLOCKS.saturating_sub(HYBRIDS_A_REAL_BLOCK * blocks(&self.taught));
        if wanted == 0 || blocks(&self.labelled) > MOST_BLOCKS_FOR_HYBRIDS {
            return Vec::new();
        }
        let mut parents = self.labelled.clone();
        parents.sort_by_cached_key(|page| fingerprint(page));
        hybrids(&parents, wanted)
    }
}

/// The program to start from, with the descriptors and the wanted concepts that it does not declare itself.
fn declared(start: &Program, describer: &Describer, is_wanted: impl Fn(Target) -> bool) -> Program {
    let mut program = start.clone();
    describer.declare(&mut program);
    for target in Target::ALL.iter().filter(|&&it| is_wanted(it) && start.schema().get(it.name()).is_none()) {
        program.declare(Descriptor::new(target.name(), target.arity(), Domain::unknown(DomainKind::Nominal)));
    }
    program
}

struct Described {
    page: Facts,
    variants: Vec<Facts>,
}

/// Each page with so many variants.
fn described(
    describer: &BoundDescriber,
    pages: &[&Page],
    variants: usize,
) -> Vec<Result<Described, indubi_facts::Error>> {
    let with_variants = |scratch: &mut Facts, page: &&Page| {
        let mut describe = |page: &Page| describer.write_answered(page, scratch).map(|()| scratch.clone());
        let variants = if variants > 0 { page.variants(variants) } else { Vec::new() };
        Ok(Described { page: describe(page)?, variants: variants.iter().map(describe).collect::<Result<_, _>>()? })
    };
    pages.par_iter().map_init(Facts::default, with_variants).collect()
}

fn add(set: &mut TrainingSet, describer: &BoundDescriber, pages: &[&Page], variants: usize) -> Result<(), Error> {
    for described in described(describer, pages, variants) {
        let Described { page, variants } = described.map_err(indubi_learn::Error::from)?;
        set.add(page, variants);
    }
    Ok(())
}
