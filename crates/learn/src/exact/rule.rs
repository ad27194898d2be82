//! The smallest rule for one value, without recursion: parts a level deeper each time, until a theory comes of them.

use super::alphabet::{Alphabet, Price};
use super::belief::Excess;
use super::compose::{Composer, Conjunction};
use super::parts::{Miner, Parts};
use super::sample::Sample;
use super::size;
use super::tuning::{COMPOSING, EFFORT, MINING, SIZES};
use super::work::Work;
use super::write::Writer;
use crate::Error;
use crate::clause::PartialClause;
use crate::task::Task;
use indubi_logic::{Clause, MAX_VARIABLES};

pub(super) struct RuleSearch<'a> {
    pub task: &'a Task<'a>,
    pub alphabet: &'a Alphabet<'a>,
    pub value: usize,
    pub most_clauses: usize,
}

pub(super) enum Found {
    Rule {
        clauses: Vec<Clause>,
        /// Whether each is shorter than the list of the heads that it explains.
        is_beyond_doubt: bool,
    },
    /// Clauses that explain much, and may err.
    NearMisses(Vec<Clause>),
}

/// A clause that fits the sample, with what it covers of all heads.
struct Tried {
    clause: PartialClause,
    bits: f32,
    covered: Vec<u32>,
}

impl RuleSearch<'_> {
    /// Clauses that cover exactly the heads of the value, and are smaller together than `to_beat`.
    ///
    /// Each round mines ever longer parts on a sample of the heads, and composes a theory of them. If that errs outside
    /// the sample, its errors join the sample for the next round. If it is exact, it is the one to beat.
    pub fn run(&self, mut to_beat: f32, work: &mut Work) -> Result<Found, Error> {
        let mut sample = Sample::new(self.task, self.value);
        let mut first_depth = 1;
        let mut best = Found::NearMisses(Vec::new());
        if to_beat.is_finite() {
            work.cut_to(EFFORT.to_improve);
        }
        'rounds: for round in 1.. {
            let of_part = Price { variables: self.ceiling().variables.min(MINING.variables + 1), ..self.ceiling() };
            let start = work.done();
            let mut miner = Miner::new(self.task.data.corpus, self.alphabet, &sample, of_part);
            for depth in 1..=MINING.deepest {
                if work.is_spent() {
                    break;
                }
                miner.keep_under(to_beat - SIZES.clause);
                let has_news = miner.deepen(depth, work);
                let is_worth_composing = depth == first_depth || (depth > first_depth && has_news);
                if !is_worth_composing || round > MINING.most_rounds {
                    continue;
                }
                let Some(tried) = self.fit_to_sample(&miner.parts, &sample, depth, work)? else { continue };
                let is_covered = self.coverage(&tried);
                if self.has_errors(&is_covered) {
                    sample.add_errors(|head| is_covered[head as usize]);
                    // Parts that are too short fit each new sample by chance, so dear rounds go on to longer ones.
                    let is_dear = work.done() - start > work.left() / MINING.rounds_at_one_depth;
                    first_depth = (depth + usize::from(is_dear && round > 1)).min(MINING.deepest);
                    continue 'rounds;
                }
                if let Some(Found::Rule { clauses, is_beyond_doubt }) = self.if_believed(tried, &sample)?
                    && size(&clauses) < to_beat
                {
                    (to_beat, best) = (size(&clauses), Found::Rule { clauses, is_beyond_doubt });
                    let earned = EFFORT.to_improve + EFFORT.to_improve_times * work.done();
                    work.cut_to(earned.min(EFFORT.most_to_improve));
                }
            }
            if to_beat.is_infinite() && self.alphabet.is_of_structures() {
                best = self.near_misses(&miner.parts, &sample, work)?;
            }
            break;
        }
        Ok(best)
    }

    /// The theory that these parts give for the sample, with what its clauses cover of all heads.
    fn fit_to_sample(
        &self,
        parts: &Parts,
        sample: &Sample,
        depth: usize,
        work: &mut Work,
    ) -> Result<Option<Vec<Tried>>, Error> {
        let theory = self.composer(parts, sample, work).theory();
        let clauses = theory.as_ref().map(Vec::len);
        tracing::debug!(depth, heads = sample.heads().len(), parts = parts.bodies.len(), clauses, work = work.done());
        theory.map_or(Ok(None), |theory| self.tried(&theory, parts))
    }

    /// For each head, whether some clause covers it.
    fn coverage(&self, theory: &[Tried]) -> Vec<bool> {
        let mut is_covered = vec![false; self.task.truth.len()];
        theory.iter().flat_map(|it| &it.covered).for_each(|&head| is_covered[head as usize] = true);
        is_covered
    }

    fn has_errors(&self, is_covered: &[bool]) -> bool {
        self.task.heads().any(|head| is_covered[head as usize] != (self.task.value_of(head) == self.value))
    }

    fn composer<'c, 'w>(&self, parts: &'c Parts, sample: &'c Sample, work: &'c mut Work<'w>) -> Composer<'c, 'w> {
        let (ceiling, is_lenient) = (self.ceiling(), self.alphabet.is_of_structures());
        let breadth = if self.alphabet.has_measurements() { 0 } else { COMPOSING.steps };
        Composer { parts, sample, ceiling, most_clauses: self.most_clauses, is_lenient, breadth, work }
    }

    fn near_misses(&self, parts: &Parts, sample: &Sample, work: &mut Work) -> Result<Found, Error> {
        let tried = self.tried(&self.composer(parts, sample, work).near_misses(), parts)?;
        let counted = |it: Tried| Ok(self.task.counted(self.writer().clause(&it.clause)?, &it.covered, false));
        tried.into_iter().flatten().map(counted).collect::<Result<_, _>>().map(Found::NearMisses)
    }

    /// The literals, and the variables besides the head's, that a clause must stay under.
    fn ceiling(&self) -> Price {
        let (learner, arity) = (self.task.learner, self.task.request.arity);
        let literals = learner.max_literals.unwrap_or(COMPOSING.literals);
        let variables = learner.max_variables.unwrap_or(MAX_VARIABLES).saturating_sub(arity);
        Price { size: f32::INFINITY, bits: f32::INFINITY, literals: literals + 1, variables: variables + 1 }
    }

    fn writer(&self) -> Writer<'_> {
        Writer { task: self.task, alphabet: self.alphabet, value: self.value }
    }

    /// `None` if a clause cannot be written within the user's bounds.
    fn tried(&self, theory: &[Conjunction], parts: &Parts) -> Result<Option<Vec<Tried>>, Error> {
        let (writer, mut tried) = (self.writer(), Vec::new());
        for conjunction in theory {
            let bodies = conjunction.parts.iter().map(|&part| parts.bodies[part].conditions());
            let Some(clause) = writer.joined(bodies) else { return Ok(None) };
            let written = writer.clause(&clause)?;
            if !self.task.learner.allows(&written) {
                return Ok(None);
            }
            tried.push(Tried { clause, bits: conjunction.price.bits, covered: self.task.covered(&written)? });
        }
        Ok(Some(tried))
    }

    /// The finished clauses of a theory without errors, those that cover most first, unless it only lists the heads.
    fn if_believed(&self, mut tried: Vec<Tried>, sample: &Sample) -> Result<Option<Found>, Error> {
        let (task, writer) = (self.task, self.writer());
        tried.sort_by_key(|it| std::cmp::Reverse(it.covered.len()));
        let mut excess =
            Excess::new(sample.all_positives.len(), sample.all_negatives.len(), self.alphabet.is_of_structures());
        let mut is_covered = vec![false; task.truth.len()];
        for Tried { bits, covered, .. } in &tried {
            let new = covered.iter().filter(|&&head| !std::mem::replace(&mut is_covered[head as usize], true));
            excess.add(*bits, new.count() as f32);
        }
        tracing::debug!(clauses = tried.len(), excess = excess.share_of_allowed(), "a theory without errors");
        if excess.share_of_allowed() > 1.0 {
            return Ok(None);
        }
        let finished = |clause: PartialClause| {
            let clause = writer.clause(&writer.centred(clause)?)?;
            let covered = task.covered(&clause)?;
            Ok(task.counted(clause, &covered, false))
        };
        let merged = writer.merged(tried.into_iter().map(|it| it.clause).collect());
        let clauses = merged.into_iter().map(finished).collect::<Result<_, Error>>()?;
        Ok(Some(Found::Rule { clauses, is_beyond_doubt: excess.share_of_allowed() == 0.0 }))
    }
}
