//! A bounded part of a clause's heads, on which its refinements are ranked.

use super::{Candidate, Mass, Objective, Search};
use indubi_matching::Bindings;
use std::borrow::Cow;

/// Negatives that are added to a sample's, since a test that lets through none of those may still let through others.
const UNSEEN_NEGATIVES: f32 = 0.5;

pub(crate) struct Sample<'a> {
    pub bindings: Cow<'a, Bindings>,
    pub mass: Mass,
    /// What each of its heads stands for, by sign.
    scale: Mass,
}

impl<'a> Sample<'a> {
    /// The seed, and evenly spaced heads of each sign up to the search's limit. That is set only where masses are counts.
    pub fn of<O: Objective>(search: &Search<O>, clause: &'a Candidate<O::Merit>, seed: u32) -> Self {
        let most = search.limits.sampled_heads;
        let scale = |mass: f32| (mass / most).max(1.0);
        let scale = Mass { positive: scale(clause.mass.positive), negative: scale(clause.mass.negative) };
        if scale.positive == 1.0 && scale.negative == 1.0 {
            return Self { bindings: Cow::Borrowed(&clause.bindings), mass: clause.mass, scale };
        }
        // Each seed starts elsewhere, so that one sample's luck is not every clause's.
        let strides = [scale.positive, scale.negative];
        let mut owed = strides.map(|stride| seed as f32 % stride);
        let bindings = clause.bindings.of_heads(|head| {
            let sign = usize::from(!search.objective.mass(head).is_consistent());
            owed[sign] += 1.0;
            let is_drawn = owed[sign] >= strides[sign];
            if is_drawn {
                owed[sign] -= strides[sign];
            }
            is_drawn || head == seed
        });
        Self { mass: search.mass_of(&bindings), bindings: Cow::Owned(bindings), scale }
    }

    /// What a mass here comes to among all of the clause's heads.
    #[inline]
    pub fn estimate(&self, mass: Mass) -> Mass {
        // The seed is there whatever is drawn, so it stands for itself alone.
        let positive = mass.positive + (self.scale.positive - 1.0) * (mass.positive - 1.0);
        let negative = mass.negative + (self.scale.negative - 1.0) * (mass.negative + UNSEEN_NEGATIVES);
        Mass { positive, negative }
    }
}
