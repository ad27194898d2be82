//! Finds the reasons for a decision.

use crate::classifier::Decided;
use crate::explanation::in_words;
use crate::stage::Rule;
use crate::{Classifier, ClauseMatch, Explanation, LiteralMatch};
use indubi_logic::{Example, Literal, Matching, Object, Reference, Strategy, Value};
use indubi_matching::{CompiledExample, Matcher, Score};

impl Classifier {
    pub(crate) fn explanation(
        &self,
        example: &Example,
        decided: &Decided<'_>,
        at: (usize, usize),
        matcher: &mut Matcher,
    ) -> Explanation {
        let Decided { stage, pass, facts, .. } = decided;
        let (head, verdict, values) = (&example.heads()[at.0], pass.verdicts[at.1], stage.values.len());
        let weighted = stage.concept.strategy() == Strategy::Weighted;
        let mut score = |rule: &Rule, matching| matcher.score([&rule.pattern], facts, head.args(), matching, 0.0);
        let describe = |rule: &Rule, score: &Score| self.clause_match(example, decided, rule, score);

        let mut fired: Vec<(&Rule, ClauseMatch)> = Vec::new();
        for (index, rule) in stage.rules.iter().enumerate() {
            let flexible = weighted || verdict.rule == Some(index);
            let score = score(rule, if flexible { stage.concept.matching() } else { Matching::Strict });
            // Every flexible vote counts a little; those under a tenth of the clause's weight are not worth reading.
            if score.value() > 0.0 && (!weighted || stage.vote_of(rule, score.value()).abs() >= 0.1 * rule.weight.abs())
            {
                fired.push((rule, describe(rule, &score)));
            }
        }
        let strength = |(rule, found): &(&Rule, ClauseMatch)| found.vote.unwrap_or(rule.precision);
        fired.sort_by(|a, b| {
            (b.0.value == verdict.value).cmp(&(a.0.value == verdict.value)).then(strength(b).total_cmp(&strength(a)))
        });

        // Covering clauses rank the other values by how near they came, even where only strict matches decide.
        let mut standing = |value: usize| {
            let own = stage.rules.iter().filter(|rule| rule.value == value);
            let scored = own.map(|rule| (score(rule, Matching::Exact).value(), rule.precision));
            if weighted {
                (pass.scores[at.1 * values + value], 0.0)
            } else {
                scored.fold((0.0, 0.0), |a, b| if b > a { b } else { a })
            }
        };
        let standings: Vec<(f64, f64)> = (0..values).map(&mut standing).collect();
        let others = (0..values).filter(|&value| value != verdict.value && standings[value].0 > 0.0);
        let second = others.reduce(|best, value| if standings[value] > standings[best] { value } else { best });

        let misses = stage
            .rules
            .iter()
            .filter(|rule| Some(rule.value) == second)
            .map(|rule| (rule, score(rule, Matching::Exact)));
        let misses = misses.filter(|(_, score)| score.value() > 0.0 && score.value() < 1.0);
        let nearest = misses.reduce(|best, next| if next.1.value() > best.1.value() { next } else { best });
        let threshold = stage.concept.threshold();
        Explanation {
            subject: atom(example, head.descriptor(), head.args()),
            decision: decided.decision(at),
            withheld: (verdict.score > 0.0 && verdict.score < threshold).then_some(threshold),
            tie: second.is_some_and(|second| standings[second] == standings[verdict.value]),
            fired: fired.into_iter().map(|(_, found)| found).collect(),
            runner_up: second.map(|second| (stage.values[second].clone(), standings[second].0)),
            nearest_miss: nearest.map(|(rule, score)| describe(rule, &score)),
        }
    }

    fn clause_match(&self, example: &Example, decided: &Decided<'_>, rule: &Rule, score: &Score) -> ClauseMatch {
        let clause = &self.clauses[rule.clause];
        let bound: Vec<_> = clause.variables().into_iter().zip(score.substitution()).collect();
        let literals = clause.body().iter().zip(rule.pattern.literal_scores(decided.facts, score.substitution())).map(
            |(literal, score)| {
                let args: Vec<Object> =
                    literal.args().iter().filter_map(|arg| Some(*bound.iter().find(|it| it.0 == arg)?.1)).collect();
                let seen = self.observed(example, decided.facts, literal, &args);
                literal_match(&atom(example, literal.descriptor(), &args), literal.reference(), &seen, score)
            },
        );
        let weighted = decided.stage.concept.strategy() == Strategy::Weighted;
        ClauseMatch {
            clause: rule.clause,
            name: self.clause_name(rule.clause).cloned().unwrap_or_default(),
            value: clause.value().clone(),
            score: score.value(),
            vote: weighted.then(|| decided.stage.vote_of(rule, score.value())),
            literals: literals.collect(),
            bindings: bound
                .iter()
                .map(|&(variable, &object)| (variable.clone(), example.object_name(object).clone()))
                .collect(),
        }
    }

    /// The values that the objects have: in the example or, for a concept, as it was decided.
    fn observed(
        &self,
        example: &Example,
        facts: &CompiledExample,
        literal: &Literal,
        args: &[Object],
    ) -> Vec<Reference> {
        let name = literal.descriptor();
        let stated = example.tables().iter().filter(|table| table.descriptor() == name).flat_map(|table| table.facts());
        let stated: Vec<Reference> = stated.filter(|fact| fact.0 == args).map(|fact| fact.1.to_reference()).collect();
        let Some((position, descriptor)) = self.schema.find(name).filter(|_| stated.is_empty()) else {
            return stated;
        };
        let codes = facts.codes(position, args.len(), |at| args[at].index()).iter().filter(|code| !code.is_nan());
        let value = |&code: &f64| match descriptor.domain() {
            domain if domain.is_numeric() => code.into(),
            domain => {
                domain.value(code as usize).filter(|_| code >= 0.0).map_or_else(|| "another value".into(), Value::clone)
            }
        };
        codes.map(|code| Reference::Is(value(code))).collect()
    }
}

fn atom(example: &Example, descriptor: &str, args: &[Object]) -> String {
    let names: Vec<&str> = args.iter().map(|&object| &**example.object_name(object)).collect();
    if names.is_empty() { descriptor.to_owned() } else { format!("{descriptor}({})", names.join(", ")) }
}

fn reference_in_words(reference: &Reference) -> String {
    match reference {
        Reference::Between(low, high) => format!("{low} to {high}"),
        Reference::Below(end) => format!("less than {end}"),
        Reference::AtMost(end) => format!("at most {end}"),
        Reference::Above(end) => format!("more than {end}"),
        Reference::AtLeast(end) => format!("at least {end}"),
        listed => listed.values().map(in_words).collect::<Vec<_>>().join(" or "),
    }
}

fn literal_match(atom: &str, wanted: &Reference, seen: &[Reference], score: f64) -> LiteralMatch {
    let numbers = |reference: &'_ Reference| reference.values().filter_map(Value::as_number).collect::<Vec<_>>();
    let gaps =
        seen.iter().flat_map(numbers).flat_map(|seen| numbers(wanted).into_iter().map(move |end| (seen - end).abs()));
    // Rounded, as 0.3 - 0.1 is not 0.2 in binary.
    let distance = gaps.reduce(f64::min).filter(|_| score < 1.0).and_then(|gap| format!("{gap:.8e}").parse().ok());
    let has = match seen {
        _ if score == 1.0 && seen.contains(wanted) && !wanted.is_interval() => {
            return LiteralMatch { score, distance, words: format!("{atom} is {}", reference_in_words(wanted)) };
        }
        [] => "absent".to_owned(),
        _ => seen.iter().take(6).map(reference_in_words).collect::<Vec<_>>().join(" and "),
    };
    let off =
        distance.filter(|&gap| gap > 0.0).map(|gap: f64| format!(" (off by {})", Value::from(gap))).unwrap_or_default();
    LiteralMatch {
        score,
        distance,
        words: format!("{atom} is {has}, the rule wants {}{off}", reference_in_words(wanted)),
    }
}
