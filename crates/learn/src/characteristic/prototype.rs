//! Choosing a class's clauses among its traits, and weighing them.

use super::traits::Trait;
use super::tuning::CLAUSES;

/// A clause as positions among the traits, with its score on each row.
pub(super) struct Choice {
    pub traits: Vec<usize>,
    pub weight: f32,
    scores: Vec<f32>,
    /// How often it was chosen, through traits that came out alike.
    times: f32,
}

/// What a prototype is made from.
#[derive(Clone, Copy)]
pub(super) struct Pool<'a> {
    pub traits: &'a [Trait],
    /// So many of the first traits are clauses as they are.
    pub kept: usize,
    /// The most clauses, those included.
    pub clauses: usize,
    /// The most literals in one.
    pub literals: usize,
}

/// A class's clauses. Their weighted scores and the bias add up to an example's similarity, which is about 0 for the
/// other classes and about 1 for its own.
pub(super) struct Prototype {
    pub clauses: Vec<Choice>,
    pub bias: f32,
}

impl Prototype {
    /// Learns from the rows that have a sign, if one of them is positive.
    pub fn new(pool: Pool, signs: &[Option<bool>]) -> Option<Self> {
        if !signs.contains(&Some(true)) {
            return None;
        }
        let Pool { traits, kept, .. } = pool;
        let alone = |at: usize| Choice { traits: vec![at], scores: traits[at].scores.clone(), weight: 0.0, times: 1.0 };
        let mut clauses: Vec<Choice> = (0..kept).map(alone).collect();
        let mut free: Vec<usize> = (kept..traits.len()).collect();
        while clauses.len() < pool.clauses {
            let times = clauses.iter().map(|clause| clause.times).sum::<f32>().max(1.0);
            let mean = |row: usize| clauses.iter().map(|clause| clause.times * clause.scores[row]).sum::<f32>() / times;
            let attention =
                |row: usize, own: bool| (CLAUSES.boosting_rate * if own { -mean(row) } else { mean(row) }).exp();
            let Some(clause) = best_clause(pool, &mut free, Shares::new(signs, attention)) else { break };
            let body = |clause: &Choice| clause.traits.iter().map(|&at| &traits[at].body).collect::<Vec<_>>();
            match clauses.iter_mut().find(|known| body(known) == body(&clause)) {
                Some(known) => known.times += 1.0,
                None => clauses.push(clause),
            }
        }

        let (even, mut bias, mut margin) = (Shares::new(signs, |_, _| 1.0), 0.0, 0.0);
        for clause in &mut clauses {
            let means = even.means(&clause.scores);
            clause.weight = clause.times * means.evidence().max(0.0);
            bias -= clause.weight * means.outside;
            margin += clause.weight * (means.inside - means.outside);
        }
        let total: f32 = clauses.iter().map(|clause| clause.weight).sum();
        let unit = margin.max(CLAUSES.least_margin * total).max(f32::MIN_POSITIVE);
        clauses.iter_mut().for_each(|clause| clause.weight /= unit);
        Some(Self { clauses, bias: bias / unit })
    }

    pub fn similarity(&self, row: usize) -> f32 {
        self.bias + self.clauses.iter().map(|clause| clause.weight * clause.scores[row]).sum::<f32>()
    }
}

/// How much each row counts in a mean over the class, and in one over the rest.
struct Shares {
    inside: Vec<f32>,
    outside: Vec<f32>,
}

/// A clause's mean scores in the class and in the rest.
struct Means {
    inside: f32,
    outside: f32,
}

impl Shares {
    /// Those of each side add up to 1. A row without a sign has none.
    fn new(signs: &[Option<bool>], weight: impl Fn(usize, bool) -> f32) -> Self {
        let of_side = |own: bool| -> Vec<f32> {
            let weight = |row: usize| if signs[row] == Some(own) { weight(row, own) } else { 0.0 };
            let weights: Vec<f32> = (0..signs.len()).map(weight).collect();
            let total = weights.iter().sum::<f32>().max(f32::MIN_POSITIVE);
            weights.iter().map(|weight| weight / total).collect()
        };
        Self { inside: of_side(true), outside: of_side(false) }
    }

    fn means(&self, scores: &[f32]) -> Means {
        let mean = |shares: &[f32]| shares.iter().zip(scores).map(|(share, score)| share * score).sum();
        Means { inside: mean(&self.inside), outside: mean(&self.outside) }
    }
}

impl Means {
    /// The log of how much likelier a match is in the class than outside it.
    fn evidence(&self) -> f32 {
        ((self.inside + CLAUSES.smoothing) / (self.outside + CLAUSES.smoothing)).ln()
    }

    /// The evidence that an example of the class can expect, as a share of what a perfect clause would give it.
    ///
    /// It prefers a clause that fits half of the class and nothing else to one that fits all of it and a fifth of the
    /// rest. Other clauses can make up for a miss, but none takes back a match outside the class.
    fn merit(&self) -> f32 {
        self.inside * self.evidence() / Self { inside: 1.0, outside: 0.0 }.evidence()
    }
}

/// Multiplies each row's number by a trait's score, as a conjunction's flexible score is the product of its parts'.
fn multiply(numbers: &mut [f32], scores: &[f32]) {
    numbers.iter_mut().zip(scores).for_each(|(number, score)| *number *= score);
}

/// The conjunction with the greatest merit, whose traits are then no longer free.
fn best_clause(pool: Pool, free: &mut Vec<usize>, mut shares: Shares) -> Option<Choice> {
    let mut clause = Choice { traits: Vec::new(), scores: vec![1.0; shares.inside.len()], weight: 0.0, times: 1.0 };
    let (traits, mut merit) = (pool.traits, 0.0);
    while clause.traits.len() < CLAUSES.traits {
        // Two objects would need a relation to link them, so only the first trait may be of one.
        let fits = |at: &&usize| {
            let (new, first) = (&traits[**at].body[0], clause.traits.first().map(|&first| &traits[first].body));
            first.is_none_or(|first| {
                first.len() < pool.literals && new.args().is_empty() && new.descriptor() != first[0].descriptor()
            })
        };
        let merit_of = |&at: &usize| (shares.means(&traits[at].scores).merit(), at);
        let best = free.iter().rev().filter(fits).map(merit_of).max_by(|a, b| a.0.total_cmp(&b.0));
        let Some((better, at)) = best.filter(|best| best.0 >= merit + CLAUSES.least_gain) else { break };
        for numbers in [&mut clause.scores, &mut shares.inside, &mut shares.outside] {
            multiply(numbers, &traits[at].scores);
        }
        free.retain(|&other| other != at);
        clause.traits.push(at);
        merit = better;
    }
    Some(clause).filter(|clause| !clause.traits.is_empty())
}
