//! A substitution for a clause that scores nothing. Matching gives none, and a reader still asks which literals failed.

use indubi_facts::Facts;
use indubi_logic::{Clause, Object};
use indubi_matching::Pattern;

/// A clause under the objects that suit most of its literals.
pub(crate) struct FarMiss {
    pub substitution: Vec<Object>,
    /// The mean score of its literals.
    pub fit: f64,
}

impl FarMiss {
    /// Each variable in turn takes its best object. `None` if there are too few objects for all.
    pub fn find(clause: &Clause, pattern: &Pattern, facts: &Facts, head: &[Object]) -> Option<Self> {
        let variables = clause.variables();
        let in_head = |variable| Some(head[clause.head().args().iter().position(|it| it == variable)?]);
        let mut chosen: Vec<Object> = variables.iter().map_while(|&variable| in_head(variable)).collect();
        // The variables that are still to come stand for the last one's object, which favours no candidate much.
        let fit = |chosen: &[Object]| {
            let padded = chosen.iter().chain(chosen.last().into_iter().cycle()).take(variables.len());
            let scores = pattern.literal_scores(facts, &padded.copied().collect::<Vec<_>>());
            scores.iter().sum::<f64>() / clause.body().len() as f64
        };
        while chosen.len() < variables.len() {
            let objects = (0..facts.objects() as u32).map(Object::new);
            let free = objects.filter(|object| clause.may_coincide() || !chosen.contains(object));
            let tried = free.map(|object| (object, fit(&[&chosen[..], &[object]].concat())));
            let (best, _) = tried.reduce(|best, next| if next.1 > best.1 { next } else { best })?;
            chosen.push(best);
        }
        Some(Self { fit: fit(&chosen), substitution: chosen })
    }
}
