//! Moves a clause's bounds to the round numbers that a person would write.

use super::bounds::End;
use super::{Candidate, Objective, Search};
use crate::numbers::round_numbers_near;
use indubi_facts::CodeSet;
use indubi_logic::DomainKind;

impl<O: Objective<Merit = f32>> Search<'_, O> {
    /// With each bound at the roundest number near it that loses no more than this share of the merit.
    pub fn rounded(&self, mut best: Candidate<f32>, tolerance: f32) -> Candidate<f32> {
        let least = best.merit - tolerance * best.merit.abs();
        for at in 0..best.clause.body.len() {
            for end in [End::Lower, End::Upper] {
                if let Some(rounder) = self.with_round_end(&best, at, end, least) {
                    best = rounder;
                }
            }
        }
        best
    }

    fn with_round_end(&self, old: &Candidate<f32>, at: usize, end: End, least: f32) -> Option<Candidate<f32>> {
        let (kind, (low, high)) = (self.data.feature(&old.clause.body[at]).kind, old.clause.body[at].accepted().ends());
        let bound = if end == End::Lower { low } else { high };
        if !matches!(kind, DomainKind::Real | DomainKind::Integer) || !bound.is_finite() || low == high {
            return None;
        }
        let ending_at = |cut: f64| {
            let (low, high) = if end == End::Lower { (cut, high) } else { (low, cut) };
            let is_possible = low < high && (kind == DomainKind::Real || cut.fract() == 0.0);
            is_possible.then(|| self.candidate(old.clause.accepting(at, CodeSet::range(low, high))))
        };
        round_numbers_near(bound).filter_map(ending_at).find(|new| new.merit >= least)
    }
}
