//! The numbers of the search for the smallest exact theory.

/// What a theory costs its reader, in plain literals. The smallest theory is the one with the least sum.
pub(super) struct Sizes {
    /// A head, and as much again for the further case that the reader must keep in mind.
    pub clause: f32,
    /// Added for `= false`. Of two literals that fit, the one that affirms holds more often on new examples.
    pub negation: f32,
    /// Added for each number that was fitted.
    pub bound: f32,
    /// Added for each further symbol in a literal.
    pub symbol: f32,
    /// Added for each variable that is not the head's. It only breaks ties.
    pub variable: f32,
    /// Added for a second recursive literal, which multiplies the time of applying a clause by the number of objects.
    /// It is just more than a closure of two relations would save by one.
    pub second_recursion: f32,
}

pub(super) const SIZES: Sizes =
    Sizes { clause: 2.0, negation: 0.5, bound: 0.5, symbol: 0.2, variable: 0.05, second_recursion: 4.5 };

/// When a theory without errors is believed, and not taken for noise that was learned by heart.
pub(super) struct Belief {
    /// With fewer heads to a clause, a theory merely lists them.
    pub heads_a_clause: usize,
    /// But a task of a few chosen examples may have this many.
    pub fewest_clauses: usize,
    /// More for one value are no longer read as a definition.
    pub most_clauses: usize,
    /// Of structures, and of anything else.
    pub lenient: Allowance,
    pub strict: Allowance,
    /// What a literal's value takes to write down, where that is not known more closely.
    pub bits_of_value: f32,
    /// A value becomes the default if its clauses would be more than `fewest_clauses`, and this many times the others'.
    pub default_at: f32,
}

/// The bits by which clauses may be longer than the list of the heads that they explain.
pub(super) struct Allowance {
    /// Those of listing so many positives. A game's rare moves take a long clause for two or three heads.
    pub heads: f32,
    /// The least and the most that one counts as. The rarer positives are, the harder they are to fit by chance.
    pub bits_a_head: [f32; 2],
    /// And this share of the bits of the whole list.
    pub share: f32,
}

pub(super) const BELIEF: Belief = Belief {
    heads_a_clause: 12,
    fewest_clauses: 4,
    most_clauses: 40,
    lenient: Allowance { heads: 30.0, bits_a_head: [1.7, 5.0], share: 0.15 },
    strict: Allowance { heads: 4.0, bits_a_head: [4.0, 5.0], share: 0.02 },
    bits_of_value: 4.0,
    default_at: 2.0,
};

/// The work that the search may do. A unit is a row or a fact looked at, or a word of bits: some nanoseconds.
pub(super) struct Effort {
    /// Where all is symbols and small counts, a few seconds.
    pub on_symbols: usize,
    /// Measurements mostly come with noise, and the greedy search is the one that places their bounds.
    pub on_measurements: usize,
    /// Enough for short clauses, before recursion is tried or where probabilities are wanted.
    pub to_glance: usize,
    /// With a theory in hand, it looks for a smaller one with this much, and this times the work that found it.
    pub to_improve: usize,
    pub to_improve_times: usize,
    /// About a second. A theory that was hard to find is seldom bettered by searching on for long.
    pub most_to_improve: usize,
}

pub(super) const EFFORT: Effort = Effort {
    on_symbols: 500_000_000,
    on_measurements: 6_000_000,
    to_glance: 5_000_000,
    to_improve: 20_000_000,
    to_improve_times: 4,
    most_to_improve: 150_000_000,
};

/// Which literals are tried.
pub(super) struct Literals {
    /// A number with up to so many values is a count or a grade, and each of them is tried as a bound.
    pub few_numbers: u16,
    /// Whole numbers that span no more than this may be the steps or scores of a game.
    pub span_of_counts: f64,
    /// Of a category with up to so many symbols, each set is tried on the head's objects.
    pub symbols_in_sets: usize,
    /// With more symbols than this, they are names.
    pub most_symbols: usize,
    /// The most ways to give one relation its variables. One of many arguments has too many to try.
    pub most_argument_lists: usize,
}

pub(super) const LITERALS: Literals = Literals {
    few_numbers: 16,
    span_of_counts: 200.0,
    symbols_in_sets: 8,
    most_symbols: 256,
    most_argument_lists: 500,
};

/// The search for parts.
pub(super) struct Mining {
    /// The positives that it starts with, and as many negatives. A theory's errors on the other heads are added.
    pub heads_a_sign: usize,
    /// The most errors of each sign that are added at once.
    pub errors_a_round: usize,
    /// A theory that still errs after so many rounds is following noise.
    pub most_rounds: usize,
    /// A round is repeated at the same depth only while there is work left for so many.
    pub rounds_at_one_depth: usize,
    /// Popper's default for a whole clause is six literals, and one of a task's may take two of ours.
    pub deepest: usize,
    /// The most variables of a part, besides the head's.
    pub variables: usize,
    /// A part with more substitutions than this for each head has strayed into the other examples' objects.
    pub rows_a_head: usize,
    /// The most parts of one depth that wait to be extended, which bounds the memory.
    pub most_waiting: usize,
    /// The most that are kept to make clauses of.
    pub most_parts: usize,
}

pub(super) const MINING: Mining = Mining {
    heads_a_sign: 192,
    errors_a_round: 64,
    most_rounds: 16,
    rounds_at_one_depth: 8,
    deepest: 7,
    variables: 5,
    rows_a_head: 96,
    most_waiting: 100_000,
    most_parts: 60_000,
};

/// The search for clauses, which are sets of parts.
pub(super) struct Composing {
    /// The searches for each clause, since one seed may be an odd one out.
    pub seeds: usize,
    /// The least width of each half of the beam.
    pub beam: usize,
    /// For clauses of up to so many parts, each half is as wide as gives about so many steps.
    pub thorough_parts: usize,
    pub steps: usize,
    /// What a bit of a clause's length weighs against a bit that it explains. Under 1, as the aim is the fewest clauses.
    pub price_of_bit: f32,
    /// The most literals in a clause, unless the user or the task says otherwise.
    pub literals: usize,
    /// The work for the cheapest clause that covers given positives, and for the cheapest choice of clauses.
    pub work_for_clause: usize,
    pub work_for_cover: usize,
    /// The most clauses with errors that are passed on where there is no theory.
    pub near_misses: usize,
    /// How often all clauses are shortened and merged, while that helps.
    pub rounds: usize,
}

pub(super) const COMPOSING: Composing = Composing {
    seeds: 3,
    beam: 4,
    thorough_parts: 2,
    steps: 8000,
    price_of_bit: 0.5,
    literals: 12,
    work_for_clause: 100_000,
    work_for_cover: 2_000_000,
    near_misses: 12,
    rounds: 4,
};

/// The search for recursive theories.
pub(super) struct Recursing {
    /// The most literals in a clause, and the most variables besides its head's.
    pub literals: usize,
    pub variables: usize,
    /// A base clause that covers no positive may have this many.
    pub literals_without_evidence: usize,
    /// The most bodies of one length that are extended, each of which holds its substitutions.
    pub stems: usize,
    /// The most base clauses, and the most recursive ones, that are tried together.
    pub bases: usize,
    pub steps: usize,
    /// So many of the smallest theories go on from each step, and as many of the best.
    pub beam: usize,
    pub clauses_a_concept: usize,
    /// With more objects in an example, no clause has two recursive literals.
    pub objects_for_nonlinear: usize,
    /// A theory that derives more facts than this is given up. They take a third of a second.
    pub most_facts: usize,
    pub work_for_candidates: usize,
    /// Several seconds. One in so many of it is spent where a theory without recursion is known already.
    pub work_for_theories: usize,
    pub part_to_improve: usize,
}

pub(super) const RECURSION: Recursing = Recursing {
    literals: 4,
    variables: 3,
    literals_without_evidence: 2,
    stems: 2000,
    bases: 40,
    steps: 200,
    beam: 6,
    clauses_a_concept: 8,
    objects_for_nonlinear: 300,
    most_facts: 2_000_000,
    work_for_candidates: 50_000_000,
    work_for_theories: 300_000_000,
    part_to_improve: 4,
};
