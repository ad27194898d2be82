//! Deciding by covering clauses: the best match wins, then the better precision, then the first value by name.

use crate::run::Workspace;
use crate::stage::{CompiledClause, Stage, Verdict};
use indubi_facts::Facts;
use indubi_logic::Matching;
use std::cmp::Reverse;

impl Stage {
    /// Gives each subject a verdict by the clauses that `is_wanted` picks.
    pub(crate) fn cover(&self, facts: &Facts, is_wanted: impl Fn(&CompiledClause) -> bool, work: &mut Workspace) {
        let Workspace { matcher, subjects, verdicts, .. } = work;
        verdicts.clear();
        verdicts.resize(subjects.len(), Verdict { value: self.none, ..Verdict::default() });
        let mut cut_short = false;
        for (at, clause) in self.clauses.iter().enumerate().filter(|(_, clause)| is_wanted(clause)) {
            let offer = |subject: usize| self.offer(&mut verdicts[subject], at, 1.0);
            cut_short |= matcher.for_each_covered(&clause.pattern, facts, subjects, offer).is_err();
        }
        verdicts.iter_mut().for_each(|verdict| verdict.cut_short = cut_short);

        let matching = self.concept.matching();
        if matching == Matching::Strict || verdicts.iter().all(|verdict| verdict.clause.is_some()) {
            return;
        }
        let rules = self.rules(facts, is_wanted);
        for (args, verdict) in subjects.iter().zip(verdicts).filter(|(_, verdict)| verdict.clause.is_none()) {
            for rule in &rules {
                let score = matcher.score_by(&rule.scorers, args, matching, 0.0);
                verdict.cut_short |= score.is_cut_short();
                if let Some(best) = score.clause() {
                    self.offer(verdict, rule.clauses[best], score.value());
                }
            }
            if verdict.score < self.concept.threshold() {
                (verdict.value, verdict.clause) = (self.none, None);
            }
        }
    }

    /// Lets a clause with this score decide, if it is better than the one that does.
    fn offer(&self, verdict: &mut Verdict, clause: usize, score: f64) {
        let rank = |score: f64, at: usize| (score, self.clauses[at].precision, Reverse(self.clauses[at].value));
        if verdict.clause.is_none_or(|best| rank(score, clause) > rank(verdict.score, best)) {
            *verdict = Verdict { value: self.clauses[clause].value, score, clause: Some(clause), ..*verdict };
        }
    }
}
