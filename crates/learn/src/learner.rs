use crate::watch::{Watch, Watcher};
use crate::{Error, Learned, Progress, TrainingSet, concepts};
use indubi_logic::{Clause, Example, MAX_LITERALS, MAX_VARIABLES, Matching, Name, Program, Strategy};
use std::ops::ControlFlow;
use std::sync::Arc;
use std::time::Duration;

/// Each further relation multiplies the work of a step by the number of relations that the seed has.
const MOST_LOOKAHEAD: usize = 3;

/// One test of the covering strategy's preference between clauses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Criterion {
    /// The most information about the positives that it covers, as in FOIL.
    MostGain,
    /// The fewest negatives covered.
    FewestNegatives,
    /// The most positives covered.
    MostPositives,
    /// The least sum of its descriptors' costs.
    LeastCost,
    /// The fewest literals.
    FewestLiterals,
}

impl Criterion {
    /// Every criterion.
    pub const ALL: &[Self] =
        &[Self::MostGain, Self::FewestNegatives, Self::MostPositives, Self::LeastCost, Self::FewestLiterals];

    /// Its name on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::MostGain => "most-gain",
            Self::FewestNegatives => "fewest-negatives",
            Self::MostPositives => "most-positives",
            Self::LeastCost => "least-cost",
            Self::FewestLiterals => "fewest-literals",
        }
    }
}

/// How the covering strategy picks the next seed among the uncovered positives.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SeedChoice {
    /// At random.
    Random,
    /// The one nearest to the others, by flexible matching.
    Distance,
}

impl SeedChoice {
    /// Every choice.
    pub const ALL: &[Self] = &[Self::Random, Self::Distance];

    /// Its name on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::Random => "random",
            Self::Distance => "distance",
        }
    }
}

/// The options of learning. What is not set follows the strategy and the data.
///
/// The same examples and options give the same model, in any order, under any names and on any number of threads.
#[derive(Clone, Debug)]
pub struct Learner {
    pub(crate) strategy: Strategy,
    pub(crate) concept: Option<Name>,
    pub(crate) max_rules: Option<usize>,
    pub(crate) seed: u64,
    pub(crate) beam: Option<usize>,
    pub(crate) offered: Option<usize>,
    pub(crate) consistent: Option<usize>,
    pub(crate) preference: Vec<Criterion>,
    pub(crate) seed_choice: SeedChoice,
    pub(crate) matching: Option<Matching>,
    pub(crate) max_literals: Option<usize>,
    pub(crate) max_variables: Option<usize>,
    pub(crate) lookahead: Option<usize>,
    pub(crate) seeks_smallest_theory: bool,
    pub(crate) wants_probabilities: bool,
    pub(crate) time_limit: Option<Duration>,
    pub(crate) watcher: Option<Watcher>,
}

impl Default for Learner {
    fn default() -> Self {
        Self {
            strategy: Strategy::Weighted,
            concept: None,
            max_rules: None,
            seed: 0,
            beam: None,
            offered: None,
            consistent: None,
            preference: vec![Criterion::MostGain, Criterion::LeastCost, Criterion::FewestLiterals],
            seed_choice: SeedChoice::Random,
            matching: None,
            max_literals: None,
            max_variables: None,
            lookahead: None,
            seeks_smallest_theory: false,
            wants_probabilities: false,
            time_limit: None,
            watcher: None,
        }
    }
}

impl Learner {
    /// Learns each concept that the examples give a value other than "none of these".
    ///
    /// The program supplies settings, declarations, each concept's language, and clauses to start from. Of those, the
    /// ones that are pinned or have no counts are kept. Its own examples are not read.
    pub fn learn<'a>(
        &self,
        program: &Program,
        examples: impl IntoIterator<Item = &'a Example>,
    ) -> Result<Learned, Error> {
        self.learn_with_variants(program, examples.into_iter().map(|example| (example, &[][..])))
    }

    /// The same, where each example comes with variants: copies that differ from it as a new example might by chance.
    ///
    /// Weighted clauses about objects are fitted to the variants too, which steers them to tests with room to spare.
    /// An example and its variants count as one, and a clause's counts are of the examples alone.
    pub fn learn_with_variants<'a>(
        &self,
        program: &Program,
        examples: impl IntoIterator<Item = (&'a Example, &'a [Example])>,
    ) -> Result<Learned, Error> {
        let watch = Watch::new(self);
        concepts::learn(self, &watch, TrainingSet::compile(program, &examples.into_iter().collect::<Vec<_>>())?)
    }

    /// The same from examples that are in the fact store, which is quicker and takes a fraction of the memory.
    pub fn learn_from(&self, examples: TrainingSet) -> Result<Learned, Error> {
        let watch = Watch::new(self);
        concepts::learn(self, &watch, examples.complete()?)
    }

    /// Its strategy.
    pub fn strategy(&self) -> Strategy {
        self.strategy
    }

    /// The bound on the literals of a clause, if one was set.
    pub fn max_literals(&self) -> Option<usize> {
        self.max_literals
    }

    /// The most clauses in a model, if that was set.
    pub fn max_rules(&self) -> Option<usize> {
        self.max_rules
    }

    /// The time after which it stops, if that was set.
    pub fn time_limit(&self) -> Option<Duration> {
        self.time_limit
    }

    /// The bound on the variables of a clause, if one was set.
    pub fn max_variables(&self) -> Option<usize> {
        self.max_variables
    }

    /// Through how many relations a step may reach, if that was set.
    pub fn lookahead(&self) -> Option<usize> {
        self.lookahead
    }

    /// Whether a clause is within the bounds that were set. A head has its variables whatever they say.
    pub(crate) fn allows(&self, clause: &Clause) -> bool {
        let is_in_head = |variable: &&Name| clause.head().args().contains(variable);
        let variables = clause.variables();
        self.max_literals.is_none_or(|most| clause.body().len() <= most)
            && self.max_variables.is_none_or(|most| variables.len() <= most || variables.iter().all(is_in_head))
    }

    /// Sets the strategy. The default is weighted, which leaves the concepts that suit it to the characteristic one.
    pub fn with_strategy(self, strategy: Strategy) -> Self {
        Self { strategy, ..self }
    }

    /// Learns only this concept.
    pub fn with_concept(self, concept: impl Into<Name>) -> Self {
        Self { concept: Some(concept.into()), ..self }
    }

    /// Caps the clauses of the whole model.
    pub fn with_max_rules(self, clauses: usize) -> Self {
        Self { max_rules: Some(clauses), ..self }
    }

    /// Seeds its random choices.
    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Sets P, how many clauses go on from each step of a search.
    pub fn with_beam(self, clauses: usize) -> Self {
        Self { beam: Some(clauses.max(1)), ..self }
    }

    /// Sets N, how many of the seed's literals a step offers: the cheapest, and of equally cheap ones the best.
    /// The default is all.
    pub fn with_offered(self, literals: usize) -> Self {
        Self { offered: Some(literals.max(1)), ..self }
    }

    /// Sets M, how many consistent clauses the covering strategy finds before it picks one.
    pub fn with_consistent(self, clauses: usize) -> Self {
        Self { consistent: Some(clauses.max(1)), ..self }
    }

    /// Sets how the covering strategy ranks clauses: by the first criterion, ties by the second, and so on.
    pub fn with_preference(self, preference: Vec<Criterion>) -> Self {
        Self { preference, ..self }
    }

    /// Sets how the covering strategy picks seeds.
    pub fn with_seed_choice(self, seed_choice: SeedChoice) -> Self {
        Self { seed_choice, ..self }
    }

    /// Sets how the model matches its clauses where it could do so flexibly: covering clauses, and page classes.
    pub fn with_matching(self, matching: Matching) -> Self {
        Self { matching: Some(matching), ..self }
    }

    /// Bounds the literals in the body of a learned clause.
    pub fn with_max_literals(self, literals: usize) -> Self {
        Self { max_literals: Some(literals.clamp(1, MAX_LITERALS)), ..self }
    }

    /// Bounds the variables of a clause, the head's among them.
    pub fn with_max_variables(self, variables: usize) -> Self {
        Self { max_variables: Some(variables.min(MAX_VARIABLES)), ..self }
    }

    /// Sets through how many relations, up to 3, a step may reach for a test that pays. The default is 2.
    /// With 1, it reaches only through relations that lead to a single object.
    pub fn with_lookahead(self, relations: usize) -> Self {
        Self { lookahead: Some(relations.min(MOST_LOOKAHEAD)), ..self }
    }

    /// Lets the weighted strategy first search thoroughly for the smallest theory that makes no error. Its clauses are
    /// read as in Prolog, so their variables [may coincide](Clause::may_coincide). Yes-or-no concepts whose `uses`
    /// name themselves or each other may then be recursive.
    pub fn with_smallest_theory(self, seeks_smallest_theory: bool) -> Self {
        Self { seeks_smallest_theory, ..self }
    }

    /// Has the weighted strategy always give weights, for a caller that ranks by probabilities. It then only glances
    /// for a theory without errors, and mostly takes one only if it has many examples for each of its literals.
    pub fn with_probabilities(self, wants_probabilities: bool) -> Self {
        Self { wants_probabilities, ..self }
    }

    /// Ends learning after this time, with the best model so far.
    pub fn with_time_limit(self, limit: Duration) -> Self {
        Self { time_limit: Some(limit), ..self }
    }

    /// Calls `watcher` as learning goes, from any thread. `Break` ends it with the best model so far.
    pub fn with_watcher(self, watcher: impl Fn(&Progress) -> ControlFlow<()> + Send + Sync + 'static) -> Self {
        Self { watcher: Some(Watcher(Arc::new(watcher))), ..self }
    }
}
