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
            let shares = shares(signs, CLAUSES.false_positive_cost, attention);
            let Some(clause) = best_clause(pool, &mut free, shares) else { break };
            let body = |clause: &Choice| clause.traits.iter().map(|&at| &traits[at].body).collect::<Vec<_>>();
            match clauses.iter_mut().find(|known| body(known) == body(&clause)) {
                Some(known) => known.times += 1.0,
                None => clauses.push(clause),
            }
        }

        let (even, mut bias, mut margin) = (shares(signs, 1.0, |_, _| 1.0), 0.0, 0.0);
        for clause in &mut clauses {
            let mean = |sign: f32| even.iter().zip(&clause.scores).map(|(a, b)| (sign * a).max(0.0) * b).sum::<f32>();
            let (inside, outside) = (mean(1.0), mean(-1.0));
            clause.weight = clause.times * ((inside + CLAUSES.smoothing) / (outside + CLAUSES.smoothing)).ln().max(0.0);
            bias -= clause.weight * outside;
            margin += clause.weight * (inside - outside);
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

/// Weights that add up to 1 over the class and to `-against` over the rest.
fn shares(signs: &[Option<bool>], against: f32, weight: impl Fn(usize, bool) -> f32) -> Vec<f32> {
    let weights: Vec<f32> =
        signs.iter().enumerate().map(|(row, own)| own.map_or(0.0, |own| weight(row, own))).collect();
    let total = |own: bool| weights.iter().zip(signs).filter(|it| *it.1 == Some(own)).map(|it| it.0).sum::<f32>();
    let totals = [-total(false) / against, total(true)];
    weights.iter().zip(signs).map(|(weight, own)| own.map_or(0.0, |own| weight / totals[usize::from(own)])).collect()
}

/// The conjunction with the greatest margin, whose traits are then no longer free.
fn best_clause(pool: Pool, free: &mut Vec<usize>, mut shares: Vec<f32>) -> Option<Choice> {
    let mut clause = Choice { traits: Vec::new(), scores: vec![1.0; shares.len()], weight: 0.0, times: 1.0 };
    let (traits, mut margin) = (pool.traits, 0.0);
    while clause.traits.len() < CLAUSES.traits {
        // Two objects would need a relation to link them, so only the first trait may be of one.
        let fits = |at: &&usize| {
            let (new, first) = (&traits[**at].body[0], clause.traits.first().map(|&first| &traits[first].body));
            first.is_none_or(|first| {
                first.len() < pool.literals && new.args().is_empty() && new.descriptor() != first[0].descriptor()
            })
        };
        let margin_of = |&at: &usize| (traits[at].scores.iter().zip(&shares).map(|(a, b)| a * b).sum::<f32>(), at);
        let best = free.iter().rev().filter(fits).map(margin_of).max_by(|a, b| a.0.total_cmp(&b.0));
        let Some((better, at)) = best.filter(|best| best.0 >= margin + CLAUSES.least_gain) else { break };
        for ((score, share), own) in clause.scores.iter_mut().zip(&mut shares).zip(&traits[at].scores) {
            (*score, *share) = (*score * own, *share * own);
        }
        free.retain(|&other| other != at);
        clause.traits.push(at);
        margin = better;
    }
    Some(clause).filter(|clause| !clause.traits.is_empty())
}
