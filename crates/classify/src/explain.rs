//! Finds the reasons for a decision.

use crate::derivation::derivation;
use crate::explanation::Atom;
use crate::far_miss::FarMiss;
use crate::given::Support;
use crate::ledger::{Cause, Contest, Scale};
use crate::probability::{exceeds, softmax};
use crate::stage::{Stage, Verdict};
use crate::{Account, Classifier, ClauseMatch, Decision, Explanation, Given, Ledger, LiteralMatch, Points, Workspace};
use indubi_facts::Facts;
use indubi_logic::{Literal, Matching, Object, Reference, Schema, Value};
use indubi_matching::{Matcher, Score, Scorer};

/// Every flexible vote counts a little. One under this share of its clause's weight is not worth reading.
const LEAST_VOTE: f64 = 0.1;

/// One concept's clauses laid over one example.
pub(crate) struct Explainer<'a> {
    classifier: &'a Classifier,
    stage: &'a Stage,
    facts: &'a Facts,
    /// For each clause.
    scorers: Vec<Scorer<'a>>,
    scale: Scale,
}

/// How the decided value stands against the others.
struct Ranking {
    /// The runner-up's position among the values, and its score.
    second: Option<(usize, f64)>,
    is_tie: bool,
    is_under_threshold: bool,
    points: Vec<Points>,
    ledger: Option<Ledger>,
    /// That of the given value, if the ledger lacks it.
    further_account: Option<Account>,
}

/// How near a value came to being decided by covering clauses.
#[derive(Clone, Copy, Default, PartialEq, PartialOrd)]
struct Standing {
    score: f64,
    /// That of the covering clause with this score.
    precision: f64,
}

impl<'a> Explainer<'a> {
    pub fn new(classifier: &'a Classifier, stage: &'a Stage, facts: &'a Facts) -> Self {
        let scorers = stage.clauses.iter().map(|clause| Scorer::new(&clause.pattern, facts)).collect();
        let numbers = stage.priors.bias.iter().copied().chain(stage.clauses.iter().map(|clause| clause.weight));
        let scale = Scale::new(numbers.filter(|it| it.is_finite()), &stage.priors.favour, stage.concept.temperature());
        Self { classifier, stage, facts, scorers, scale }
    }

    pub fn explain(
        &self,
        decision: Decision,
        head: &[Object],
        given: Option<&Value>,
        work: &mut Workspace,
    ) -> Explanation {
        let stage = self.stage;
        let subject = work.subjects.position(head).unwrap_or_default();
        let (verdict, matcher) = (work.verdicts[subject], &mut work.matcher);
        let cells = subject * stage.values.len()..(subject + 1) * stage.values.len();

        let derivation = derivation(self.classifier, stage, self.facts, head, &work.derived, matcher);
        let fired = self.fired(head, verdict, matcher);
        // A file spells its labels as text, where a rule may have a number.
        let as_in_rules = |given| stage.values.iter().find(|it| it.text() == Value::text(given)).unwrap_or(given);
        let given = given.map(as_in_rules).filter(|&given| given != decision.value());
        let ranking = if stage.is_weighted() {
            self.rank_by_points(verdict, &work.votes.sums[cells.clone()], &work.probabilities[cells], &fired, given)
        } else {
            self.rank_by_nearness(verdict, head, matcher)
        };
        let given = given.map(|value| Given {
            value: value.clone(),
            support: self.support(value, &fired),
            account: ranking.further_account,
            nearest_miss: stage
                .values
                .binary_search(value)
                .ok()
                .and_then(|at| self.nearest_miss(at, head, matcher).or_else(|| self.far_miss(at, head, matcher))),
        });
        Explanation {
            subject: Atom::new(stage.concept.name(), head, self.facts),
            decision,
            withheld: ranking.is_under_threshold.then_some(stage.concept.threshold()),
            tie: ranking.is_tie,
            points: ranking.points,
            ledger: ranking.ledger,
            fired,
            derivation,
            runner_up: ranking.second.map(|(second, score)| (stage.values[second].clone(), score)),
            nearest_miss: ranking.second.and_then(|(second, _)| self.nearest_miss(second, head, matcher)),
            given: given.map(Box::new),
        }
    }

    fn rank_by_points(
        &self,
        verdict: Verdict,
        sums: &[f64],
        probabilities: &[f64],
        fired: &[ClauseMatch],
        given: Option<&Value>,
    ) -> Ranking {
        let (stage, points) = (self.stage, self.points(sums, probabilities));
        let leader = stage.leader(probabilities);
        let is_withheld = leader != verdict.value;
        let is_flexible = stage.concept.matching() != Matching::Strict;
        let contest = |leader| Contest { scale: self.scale, all: &points, leader, fired, is_flexible, is_withheld };
        let contest = points.iter().find(|it| it.value == stage.values[leader]).map(contest);
        let ledger = contest.as_ref().map(Contest::ledger);
        let further_account = contest.zip(given).and_then(|(contest, given)| contest.further_account(given));
        let next_best = ledger.as_ref().and_then(|it| stage.values.binary_search(it.runner_up()?.value()).ok());
        let second = if is_withheld { Some(leader) } else { next_best };
        Ranking {
            second: second.map(|second| (second, probabilities[second])),
            is_tie: !is_withheld && ledger.as_ref().is_some_and(|ledger| ledger.won_by == Cause::Tie),
            is_under_threshold: exceeds(stage.concept.threshold(), verdict.score),
            points,
            ledger,
            further_account,
        }
    }

    /// Covering clauses rank the values by how near they came, even where only strict matches decide.
    fn rank_by_nearness(&self, verdict: Verdict, head: &[Object], matcher: &mut Matcher) -> Ranking {
        // An exact score may be above the heuristic one that decided, and the loser would then show the higher figure.
        let is_heuristic = self.stage.concept.matching() == Matching::Heuristic && 0.0 < verdict.score;
        let matching = if is_heuristic && verdict.score < 1.0 { Matching::Heuristic } else { Matching::Exact };
        let standings = self.nearness(head, matching, matcher);
        let others = (0..standings.len()).filter(|&value| value != verdict.value && standings[value].score > 0.0);
        let second = others.reduce(|best, value| if standings[value] > standings[best] { value } else { best });
        Ranking {
            second: second.map(|second| (second, standings[second].score)),
            is_tie: second.is_some_and(|second| standings[second] == standings[verdict.value]),
            is_under_threshold: verdict.score > 0.0 && verdict.score < self.stage.concept.threshold(),
            points: Vec::new(),
            ledger: None,
            further_account: None,
        }
    }

    fn score(&self, clause: usize, head: &[Object], matching: Matching, matcher: &mut Matcher) -> Score {
        matcher.score_by(std::slice::from_ref(&self.scorers[clause]), head, matching, 0.0)
    }

    /// The clauses that counted: those for the decided value first, and the strongest first.
    fn fired(&self, head: &[Object], verdict: Verdict, matcher: &mut Matcher) -> Vec<ClauseMatch> {
        let stage = self.stage;
        let mut fired: Vec<(usize, ClauseMatch)> = Vec::new();
        for (at, clause) in stage.clauses.iter().enumerate() {
            let is_flexible = stage.is_weighted() || verdict.clause == Some(at);
            let matching = if is_flexible { stage.concept.matching() } else { Matching::Strict };
            let score = self.score(at, head, matching, matcher);
            let is_faint = || stage.vote_of(clause, score.value()).abs() < LEAST_VOTE * clause.weight.abs();
            if score.value() > 0.0 && !(stage.is_weighted() && is_faint()) {
                fired.push((at, self.clause_match(at, score.value(), score.substitution())));
            }
        }
        let is_for_verdict = |at: usize| stage.clauses[at].value == verdict.value;
        let strength = |at: usize, found: &ClauseMatch| found.vote.unwrap_or(stage.clauses[at].precision);
        fired.sort_by(|(a, first), (b, second)| {
            is_for_verdict(*b).cmp(&is_for_verdict(*a)).then(strength(*b, second).total_cmp(&strength(*a, first)))
        });
        fired.into_iter().map(|(_, found)| found).collect()
    }

    fn nearness(&self, head: &[Object], matching: Matching, matcher: &mut Matcher) -> Vec<Standing> {
        let mut standings = vec![Standing::default(); self.stage.values.len()];
        for (at, clause) in self.stage.clauses.iter().enumerate() {
            let score = self.score(at, head, matching, matcher).value();
            let standing = Standing { score, precision: clause.precision };
            if standing > standings[clause.value] {
                standings[clause.value] = standing;
            }
        }
        standings
    }

    /// The clauses that speak for the value at this position, and not against it.
    fn clauses_for(&self, value: usize) -> impl Iterator<Item = usize> {
        let (clauses, is_weighted) = (&self.stage.clauses, self.stage.is_weighted());
        (0..clauses.len()).filter(move |&at| clauses[at].value == value && (!is_weighted || clauses[at].weight > 0.0))
    }

    fn support(&self, value: &Value, fired: &[ClauseMatch]) -> Support {
        let can_be_given = |&at: &usize| !self.stage.is_weighted() || self.stage.priors.bias[at].is_finite();
        let Some(value) = self.stage.values.binary_search(value).ok().filter(can_be_given) else {
            return Support::Unknown;
        };
        let holds = |at: usize| fired.iter().any(|it| it.clause == self.stage.clauses[at].position && it.holds());
        if self.clauses_for(value).next().is_none() {
            Support::NoClause
        } else if self.clauses_for(value).any(holds) {
            Support::SomeHold
        } else {
            Support::NoneHolds
        }
    }

    fn nearest_miss(&self, value: usize, head: &[Object], matcher: &mut Matcher) -> Option<ClauseMatch> {
        let scored = self.clauses_for(value).map(|at| (at, self.score(at, head, Matching::Exact, matcher)));
        let misses = scored.filter(|(_, score)| score.value() > 0.0 && score.value() < 1.0);
        let (at, score) = misses.reduce(|best, next| if next.1.value() > best.1.value() { next } else { best })?;
        let miss = self.clause_match(at, score.value(), score.substitution());
        if !self.stage.is_weighted() || self.stage.concept.matching() != Matching::Heuristic {
            return Some(miss);
        }
        // It was found by exact matching, but what it added is what the heuristic gave it.
        let counted = self.score(at, head, Matching::Heuristic, matcher).value();
        let vote = self.stage.vote_of(&self.stage.clauses[at], counted);
        Some(ClauseMatch { vote: Some(vote), points: Some(self.scale.of_vote(vote)), ..miss })
    }

    /// For a value none of whose clauses is a near miss: the one that fails by the least.
    fn far_miss(&self, value: usize, head: &[Object], matcher: &mut Matcher) -> Option<ClauseMatch> {
        let failing =
            self.clauses_for(value).filter(|&at| self.score(at, head, Matching::Strict, matcher).value() == 0.0);
        let find = |at: usize| {
            let compiled = &self.stage.clauses[at];
            Some((at, FarMiss::find(&self.classifier.clauses[compiled.position], &compiled.pattern, self.facts, head)?))
        };
        let (at, miss) =
            failing.filter_map(find).reduce(|best, next| if next.1.fit > best.1.fit { next } else { best })?;
        Some(self.clause_match(at, 0.0, &miss.substitution)).filter(|found| !found.holds())
    }

    /// All that went into the choice among the values that the model can give.
    fn points(&self, sums: &[f64], probabilities: &[f64]) -> Vec<Points> {
        let (priors, temperature) = (&self.stage.priors, self.stage.concept.temperature());
        let mut alone: Vec<f64> = sums.iter().map(|sum| sum / temperature).collect();
        softmax(&mut alone);
        // Counts change the odds of the counted values against the others, which all move together.
        let is_counted = |value: usize| priors.counts.iter().any(|count| count.value() == value);
        let change = |value: usize| Some((probabilities[value] / alone[value]).ln()).filter(|it| it.is_finite());
        // The likeliest of those has lost the fewest digits.
        let likeliest = (0..sums.len()).filter(|&it| !is_counted(it)).max_by(|&a, &b| alone[a].total_cmp(&alone[b]));
        let of_uncounted = likeliest.and_then(change).unwrap_or(0.0);

        let points = |value: usize| {
            let counts = change(value).filter(|_| is_counted(value)).map_or(0.0, |change| change - of_uncounted);
            Points {
                value: self.stage.values[value].clone(),
                start: priors.bias[value],
                votes: sums[value] - priors.bias[value],
                temperature,
                counts,
                favour: priors.favour[value],
            }
        };
        (0..sums.len()).filter(|&value| priors.bias[value].is_finite()).map(points).collect()
    }

    fn clause_match(&self, at: usize, score: f64, substitution: &[Object]) -> ClauseMatch {
        let compiled = &self.stage.clauses[at];
        let clause = &self.classifier.clauses[compiled.position];
        let conditions = compiled.pattern.query().conditions();
        let scores = compiled.pattern.literal_scores(self.facts, substitution);
        let literals = clause.body().iter().zip(conditions).zip(scores).map(|((literal, condition), score)| {
            let args: Vec<Object> = condition.args().iter().map(|&it| substitution[usize::from(it)]).collect();
            LiteralMatch::new(literal, condition.descriptor(), &args, score, self.classifier.schema(), self.facts)
        });
        let objects = substitution.iter().map(|&object| self.facts.object_name(object).into());
        let vote = self.stage.is_weighted().then(|| self.stage.vote_of(compiled, score));
        ClauseMatch {
            clause: compiled.position,
            name: self.classifier.clause_name(compiled.position).cloned().unwrap_or_default(),
            value: clause.value().clone(),
            score,
            vote,
            points: vote.map(|vote| self.scale.of_vote(vote)),
            literals: literals.collect(),
            bindings: clause.variables().into_iter().cloned().zip(objects).collect(),
        }
    }
}

impl LiteralMatch {
    /// A literal of the descriptor at this position of the schema, beside what these objects have.
    pub(crate) fn new(
        literal: &Literal,
        descriptor: usize,
        args: &[Object],
        score: f64,
        schema: &Schema,
        facts: &Facts,
    ) -> Self {
        let codes = facts.codes(descriptor, args.len(), |at| args[at].index());
        let seen: Vec<Reference> =
            codes.iter().filter_map(|&code| facts.decode(schema[descriptor].domain(), code)).collect();
        let wanted = literal.reference().clone();
        let distance = distance(&wanted, &seen).filter(|_| score < 1.0);
        Self { atom: Atom::new(literal.descriptor(), args, facts), wanted, seen, score, distance }
    }
}

/// The least gap between a number that was seen and one that the literal names.
fn distance(wanted: &Reference, seen: &[Reference]) -> Option<f64> {
    let ends = || wanted.values().filter_map(Value::as_number);
    let seen = seen.iter().flat_map(Reference::values).filter_map(Value::as_number);
    let gap = seen.flat_map(|seen| ends().map(move |end| (seen - end).abs())).reduce(f64::min)?;
    // Rounded, as 0.3 - 0.1 is not 0.2 in binary.
    format!("{gap:.8e}").parse().ok()
}
