//! Deciding by covering clauses: the best match wins, then the better precision, then the first value by name.

use crate::heads::StrictHeads;
use crate::stage::{Pass, Stage, Verdict};
use indubi_logic::{Matching, Object};
use indubi_matching::{CompiledExample, Matcher};

impl Stage {
    pub(crate) fn cover(
        &self,
        second_pass: bool,
        matcher: &mut Matcher,
        example: &CompiledExample,
        heads: &[&[Object]],
    ) -> Pass {
        let (values, matching) = (self.values.len(), self.concept.matching());
        let none = Verdict { value: self.none, ..Verdict::default() };
        let mut pass = Pass { verdicts: vec![none; heads.len()], scores: vec![0.0; heads.len() * values] };
        let rules = || self.rules.iter().enumerate().filter(|(_, rule)| second_pass || !rule.second_pass);
        let offer = |pass: &mut Pass, head: usize, at: usize, score: f64| {
            let (rule, verdict) = (&self.rules[at], &mut pass.verdicts[head]);
            let rank =
                |score: f64, at: usize| (score, self.rules[at].precision, std::cmp::Reverse(self.rules[at].value));
            if verdict.rule.is_none_or(|best| rank(score, at) > rank(verdict.score, best)) {
                *verdict = Verdict { value: rule.value, score, rule: Some(at), ..*verdict };
            }
            let best = &mut pass.scores[head * values + rule.value];
            *best = best.max(score);
        };

        let mut strict = StrictHeads::new(example, heads);
        let mut cut_short = false;
        for (at, rule) in rules() {
            cut_short |= strict.covered(matcher, &rule.pattern, |head| offer(&mut pass, head, at, 1.0)).is_err();
        }
        for (head, args) in heads.iter().enumerate() {
            pass.verdicts[head].cut_short = cut_short;
            if matching == Matching::Strict || pass.verdicts[head].rule.is_some() {
                continue;
            }
            for value in 0..values {
                let own = || rules().filter(|(_, rule)| rule.value == value);
                let score = matcher.score(own().map(|(_, rule)| &rule.pattern), example, args, matching, 0.0);
                pass.verdicts[head].cut_short |= score.is_cut_short();
                if let Some((at, _)) = score.clause().and_then(|clause| own().nth(clause)) {
                    offer(&mut pass, head, at, score.value());
                }
            }
            let verdict = &mut pass.verdicts[head];
            if verdict.score < self.concept.threshold() {
                (verdict.value, verdict.rule) = (self.none, None);
            }
        }
        pass
    }
}
