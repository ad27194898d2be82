//! The passes for what depends on the blocks' labels: the labels of lines, and links.

use super::families::{Family, add, declared, described};
use super::passes::{OF_BLOCKS, Pass};
use crate::sample::Sample;
use crate::{Error, Model};
use indubi_layout::{Describer, Label, Page, Target};
use indubi_learn::{Learned, TrainingSet};
use indubi_logic::Strategy;
use rayon::prelude::*;

/// One copy of each page already tells a rule from a coincidence, and pages have many lines and pairs.
const VARIANTS: usize = 1;

impl Pass<'_> {
    pub fn learn_lines(self) -> Result<Learned, Error> {
        self.learn_target(Target::LINE_LABEL, Page::has_line_labels, |family| Ok(family))
    }

    /// Links are learned from the labels that the rules give, mistakes and all, as those are what they will meet.
    pub fn learn_links(self) -> Result<Learned, Error> {
        let so_far = Model::from(self.start.clone());
        let labeller = so_far.decides(Target::LABEL).then(|| so_far.labeller()).transpose()?;
        let relabel = |page: &Page| match &labeller {
            Some(labeller) => labeller.with_decided_labels(page),
            None => Ok(page.clone().with_labels(|_, _| Label::Empty)),
        };
        self.learn_target(Target::LINK, Page::has_judged_links, |family| family.map(relabel))
    }

    /// `prepare` makes of each page what is described.
    fn learn_target(
        &self,
        target: Target,
        is_answered: fn(&Page) -> bool,
        prepare: impl Fn(Family) -> Result<Family, Error> + Sync,
    ) -> Result<Learned, Error> {
        let (answered, others): (Vec<&Page>, Vec<&Page>) = self.pages.iter().partition(|page| is_answered(page));
        let has_teacher = self.learner.strategy() == Strategy::Weighted;
        let mut sample = Sample::new();
        others.into_iter().filter(|_| has_teacher).for_each(|page| sample.offer(page));

        let describer = Describer::for_target(target, &answered).and_for(self.start);
        let is_wanted = |it: Target| it == target || OF_BLOCKS.contains(&it) && self.has_rules_for(it);
        let program = declared(self.start, &describer, is_wanted);
        let mut set = TrainingSet::new(&program)?;
        if let Some(asked) = describer.asked_of_neighbours() {
            set = set.with_asked_of_neighbours(asked);
        }
        let bound = describer.bind(set.schema()).with_targets(is_wanted);
        let variants = if has_teacher { VARIANTS } else { 0 };
        let answered: Vec<_> = answered.par_iter().map(|page| prepare(Family::of(page, variants))).collect();
        let taught: Vec<Family> =
            sample.into_pages().par_iter().flat_map(|page| prepare(Family::of(page, 0))).collect();
        let answered = answered.into_iter().collect::<Result<Vec<_>, _>>()?;
        add(&mut set, described(&bound, &[target], &answered))?;
        described(&bound, &[], &taught).into_iter().flatten().for_each(|it| set.add(it.page, it.variants));
        Ok(self.learner.clone().with_concept(target.name()).learn_from(set)?)
    }
}
