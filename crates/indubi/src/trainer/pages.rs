//! The pass for classes and labels: the labelled pages with their variants, and others for the teacher to label.

use super::families::{Family, add, declared, described};
use super::passes::{OF_BLOCKS, Pass};
use crate::Error;
use crate::sample::{Sample, fingerprint};
use indubi_layout::{Describer, Description, Label, Page, Target, hybrids, variants_wanted};
use indubi_learn::{Learned, TrainingSet};
use indubi_logic::Strategy;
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

impl<'a> Pass<'a> {
    /// Learns the labels of blocks, the classes of pages, or both.
    pub fn learn_blocks(self, description: Description) -> Result<Learned, Error> {
        let is_learned = |target: Target| self.targets.contains(&target);
        let has_teacher = self.learner.strategy() == Strategy::Weighted && is_learned(Target::LABEL);
        let roles = Roles::of(self.pages, has_teacher, is_learned(Target::CLASS));
        let answered = roles.labelled.iter().chain(&roles.classed).copied();
        let describer = Describer::for_training(description, answered).and_for(self.start);
        let is_wanted = |it: Target| is_learned(it) || OF_BLOCKS.contains(&it) && self.has_rules_for(it);
        let program = declared(self.start, &describer, is_wanted);

        let mut set = TrainingSet::new(&program)?;
        if let Some(asked) = describer.asked_of_neighbours() {
            set = set.with_asked_of_neighbours(asked);
        }
        let bound = describer.bind(set.schema());
        let only = |target: Target| bound.clone().with_targets(|it| it == target);
        let variants = if has_teacher { variants_wanted(roles.labelled.iter().copied()) } else { 0 };
        let hybrids = if has_teacher { roles.hybrids() } else { Vec::new() };
        let family = |page: &&'a Page| match has_teacher && describer.reads_documents() {
            true => Family::of(page, variants.max(1)).with_loose_variant(),
            false => Family::of(page, variants),
        };
        let labelled: Vec<Family> = roles.labelled.par_iter().map(family).collect();
        add(&mut set, described(&bound.clone().with_targets(is_wanted), OF_BLOCKS, &labelled))?;
        add(&mut set, described(&only(Target::CLASS), OF_BLOCKS, &Family::alone(roles.classed.iter().copied())))?;
        // A column of the user's is known by the labelled pages, and another page may have a cell that does not fit.
        let taught = Family::alone(roles.taught.iter().copied().chain(&hybrids));
        described(&only(Target::LABEL), &[], &taught)
            .into_iter()
            .flatten()
            .for_each(|it| set.add(it.page, it.variants));
        let (labelled, taught, hybrids) = (roles.labelled.len(), roles.taught.len(), hybrids.len());
        tracing::debug!(labelled, variants, taught, hybrids, "described the pages");
        Ok(self.learner.learn_from(set)?)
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
