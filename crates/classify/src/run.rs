//! Decides an example's concepts in turn. What one concludes becomes a relation in the store, for those that read it.
//!
//! A concept that reads itself updates its own relation: once, for a second pass, or until nothing changes, if it is
//! recursive.

use crate::Error;
use crate::fixpoint::{Fixpoint, Known};
use crate::stage::{Stage, Verdict};
use crate::weighted::Votes;
use hashbrown::HashMap;
use indubi_facts::{Facts, Rows};
use indubi_logic::Schema;
use indubi_matching::{Matcher, Tuples};

/// The memory in which examples are decided. Using one for many examples spares allocating it for each.
#[derive(Clone, Debug, Default)]
pub struct Workspace {
    pub(crate) matcher: Matcher,
    /// The tuples that the present concept is decided for.
    pub(crate) subjects: Tuples,
    /// For each of them.
    pub(crate) verdicts: Vec<Verdict>,
    /// For each of them and each value, if the clauses are weighted.
    pub(crate) probabilities: Vec<f64>,
    pub(crate) votes: Votes,
    /// What each concept's last fixpoint derived, by its position in the schema.
    pub(crate) derived: HashMap<usize, Known>,
    conclusions: Rows,
}

/// Concepts that are decided together: one, unless several are recursive through each other.
#[derive(Clone, Debug)]
pub(crate) struct Stratum {
    pub stages: Vec<Stage>,
    /// Whether a later stratum's clauses read one of them.
    pub is_read: bool,
    fixpoint: Option<Fixpoint>,
}

/// One example on its way through the strata.
pub(crate) struct Run<'a> {
    pub schema: &'a Schema,
    pub max_facts: usize,
    pub facts: &'a mut Facts,
    pub work: &'a mut Workspace,
}

impl Stratum {
    pub fn new(stages: Vec<Stage>, is_read: bool) -> Result<Self, Error> {
        let fixpoint = Fixpoint::new(&stages);
        if stages.len() > 1 && fixpoint.is_none() {
            return Err(Error::Cycle(stages.iter().map(|stage| stage.concept.name().clone()).collect()));
        }
        Ok(Self { stages, is_read, fixpoint })
    }

    pub fn is_recursive(&self) -> bool {
        self.fixpoint.as_ref().is_some_and(Fixpoint::is_recursive)
    }
}

impl Run<'_> {
    /// Calls `report` once each concept's subjects have their verdicts, with the facts that its clauses saw.
    pub fn stratum(
        &mut self,
        stratum: &Stratum,
        is_read: bool,
        report: &mut impl FnMut(&Stage, &Facts, &mut Workspace),
    ) -> Result<(), Error> {
        let is_asked = stratum.stages.iter().any(|stage| stage.heads(self.facts).next().is_some());
        if !is_asked && !is_read {
            return Ok(());
        }
        // Single objects are sifted all at once, which is quicker than deriving them one by one.
        let has_many_tuples = is_read && stratum.stages[0].concept.arity() > 1;
        if let Some(fixpoint) = stratum.fixpoint.as_ref().filter(|it| it.is_recursive() || has_many_tuples) {
            let cut_short = fixpoint.run(self, is_read)?;
            if fixpoint.is_recursive() || !cut_short {
                return stratum.stages.iter().try_for_each(|stage| self.after_fixpoint(stage, cut_short, report));
            }
        }
        let stage = &stratum.stages[0];
        stage.asked(self.facts, self.schema, &mut self.work.subjects)?;
        stage.add_unasked(self.facts, is_read, &mut self.work.subjects)?;
        if stage.is_weighted() { self.by_votes(stage) } else { self.by_covering(stage) }?;
        report(stage, self.facts, self.work);
        if is_read { self.conclude(stage) } else { Ok(()) }
    }

    /// The clauses hold of a head exactly if it was derived, and matching them says which does.
    fn after_fixpoint(
        &mut self,
        stage: &Stage,
        cut_short: bool,
        report: &mut impl FnMut(&Stage, &Facts, &mut Workspace),
    ) -> Result<(), Error> {
        stage.asked(self.facts, self.schema, &mut self.work.subjects)?;
        stage.cover(self.facts, |_| true, self.work);
        self.work.verdicts.iter_mut().for_each(|verdict| verdict.cut_short |= cut_short && verdict.clause.is_none());
        report(stage, self.facts, self.work);
        Ok(())
    }

    fn by_covering(&mut self, stage: &Stage) -> Result<(), Error> {
        if stage.reads_itself() {
            stage.cover(self.facts, |clause| !clause.reads_itself, self.work);
            self.conclude(stage)?;
        }
        stage.cover(self.facts, |_| true, self.work);
        Ok(())
    }

    fn by_votes(&mut self, stage: &Stage) -> Result<(), Error> {
        self.work.votes.start(&stage.priors, self.work.subjects.len());
        stage.vote(self.facts, |clause| !clause.reads_itself, self.work);
        stage.weigh(self.work);
        if stage.reads_itself() {
            self.conclude(stage)?;
            if stage.vote(self.facts, |clause| clause.reads_itself, self.work) {
                stage.weigh(self.work);
            }
        }
        Ok(())
    }

    /// Makes facts of the present verdicts.
    fn conclude(&mut self, stage: &Stage) -> Result<(), Error> {
        let Workspace { subjects, verdicts, conclusions, .. } = self.work;
        conclusions.clear();
        for (args, verdict) in subjects.iter().zip(verdicts) {
            let code = self.facts.encode_value(&self.schema[stage.descriptor], &stage.values[verdict.value])?;
            conclusions.push(args.iter().map(|object| object.index()), code);
        }
        self.facts.derive(self.schema, stage.descriptor, conclusions);
        Ok(())
    }
}
