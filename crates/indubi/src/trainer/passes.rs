//! Pages are learned from in passes: classes and labels, then the labels of lines, then links. Each pass has examples
//! of its own, so that none pays for what another describes.

use super::{Trained, Trainer};
use crate::data::page_counts;
use crate::{DESCRIPTION, Error, Model};
use indubi_layout::{Description, Page, Target};
use indubi_learn::{Learner, StopReason};
use indubi_logic::{Clause, Name, Program};
use std::time::Instant;

pub(super) const OF_BLOCKS: &[Target] = &[Target::CLASS, Target::LABEL];
const PASSES: [&[Target]; 3] = [OF_BLOCKS, &[Target::LINE_LABEL], &[Target::LINK]];

/// What one pass learns, and from what.
pub(super) struct Pass<'a> {
    pub pages: &'a [&'a Page],
    /// The rules to start from, with all that earlier passes have learned.
    pub start: &'a Program,
    pub targets: &'a [Target],
    pub learner: Learner,
}

impl Pass<'_> {
    pub fn has_rules_for(&self, target: Target) -> bool {
        self.start.clauses().iter().any(|clause| &**clause.head().descriptor() == target.name())
    }
}

impl Trainer {
    /// Learns the classes of pages, the labels of blocks and lines, and links, whichever the pages have.
    ///
    /// Give it the pages without labels too. A large model that is not kept labels a sample of them, and the short
    /// one is learned from all. The counts of a clause are of the given labels alone.
    pub fn learn_pages<'a>(&self, pages: impl IntoIterator<Item = &'a Page>) -> Result<Trained, Error> {
        let (pages, started): (Vec<&Page>, _) = (pages.into_iter().collect(), Instant::now());
        let start = self.start.clone().map(|model| model.with_description_for(pages.iter().copied()));
        let mut start = start.as_ref().map(Model::program).cloned().unwrap_or_default();
        let description = self.description_for(&start);
        let mut concepts: Vec<Name> = page_counts(pages.iter().copied()).into_keys().collect();
        concepts.retain(|concept| description.targets().iter().any(|target| target.name() == &**concept));
        self.choose(&mut concepts)?;
        start.set(DESCRIPTION, description.name());

        let is_learned = |target: &Target| concepts.iter().any(|concept| &**concept == target.name());
        let mut waiting: Vec<Target> = Target::ALL.iter().copied().filter(is_learned).collect();
        let mut so_far: Option<Trained> = None;
        for pass in PASSES {
            let targets: Vec<Target> = waiting.iter().copied().filter(|it| pass.contains(it)).collect();
            if targets.is_empty() || so_far.as_ref().is_some_and(|it| it.stop_reason == StopReason::Interrupted) {
                continue;
            }
            let start = so_far.as_ref().map_or(&start, |it| it.model.program());
            let learner = self.share_for(&targets, &waiting, start, started)?;
            let pass = Pass { pages: &pages, start, targets: &targets, learner };
            let learned = match targets[0] {
                Target::LINE_LABEL => pass.learn_lines(),
                Target::LINK => pass.learn_links(),
                _ => pass.learn_blocks(description),
            };
            let names: Vec<Name> = targets.iter().map(|target| target.name().into()).collect();
            let trained = self.trained(learned?, &names);
            so_far = Some(so_far.into_iter().fold(trained, Trained::after));
            waiting.retain(|it| !targets.contains(it));
        }
        Ok(so_far.ok_or(Error::NoLabels)?.with_order_of(&pages))
    }

    pub(super) fn description_for(&self, start: &Program) -> Description {
        let is_named = |description: &&Description| start.setting(DESCRIPTION) == Some(&description.name().into());
        self.description.or(Description::ALL.iter().find(is_named).copied()).unwrap_or_default()
    }

    /// The learner for some of the targets that are `waiting`, with their share of the clauses and the time left.
    fn share_for(
        &self,
        own: &[Target],
        waiting: &[Target],
        start: &Program,
        started: Instant,
    ) -> Result<Learner, Error> {
        let mut learner = self.learner_for(start, None);
        if let Some(limit) = learner.time_limit() {
            let left = limit.saturating_sub(started.elapsed());
            learner = learner.with_time_limit(left.mul_f64(own.len() as f64 / waiting.len() as f64));
        }
        if let Some(cap) = learner.max_rules() {
            let staying = |relearned: &[Target]| {
                let is_relearned =
                    |it: &Clause| relearned.iter().any(|target| target.name() == &**it.head().descriptor());
                start.clauses().iter().filter(|clause| clause.is_kept() || !is_relearned(clause)).count()
            };
            let free =
                cap.checked_sub(staying(waiting)).ok_or(indubi_learn::Error::TooManyKept(staying(waiting), cap))?;
            learner = learner.with_max_rules(staying(own) + free.saturating_mul(own.len()) / waiting.len());
        }
        Ok(learner)
    }
}

impl Trained {
    /// The same with how an earlier pass went.
    fn after(self, earlier: Self) -> Self {
        let is_graver = earlier.stop_reason.is_early() && !self.stop_reason.is_early();
        let goes_by_earlier = is_graver || self.stop_reason == StopReason::Finished;
        let stop_reason = if goes_by_earlier { earlier.stop_reason } else { self.stop_reason };
        Self {
            model: Model::learned(self.model.program().clone(), stop_reason.is_early()),
            stop_reason,
            clashes: [earlier.clashes, self.clashes].concat(),
            methods: [earlier.methods, self.methods].concat(),
        }
    }
}
