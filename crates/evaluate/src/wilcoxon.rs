use crate::Error;

/// The most pairs that get an exact p-value, without and with ties or zeros. These are SciPy's limits.
const EXACT_PAIRS: usize = 50;
const EXACT_PAIRS_WITH_TIES: usize = 13;

/// The result of [`wilcoxon`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Wilcoxon {
    statistic: f64,
    p_value: f64,
}

impl Wilcoxon {
    /// The lesser of the rank sums of the positive and of the negative differences.
    pub fn statistic(&self) -> f64 {
        self.statistic
    }

    /// The chance of a statistic this small or smaller, were each difference as likely positive as negative.
    pub fn p_value(&self) -> f64 {
        self.p_value
    }
}

/// The two-sided Wilcoxon signed-rank test of paired samples, with the defaults of `scipy.stats.wilcoxon` 1.17.
///
/// Equal pairs are dropped, and tied differences share their mean rank. The p-value is exact up to 50 pairs, or 13
/// if there are ties or equal pairs. Beyond that it is the normal approximation, corrected for ties and not for
/// continuity. If all pairs are equal it is 1, also where SciPy gives no number.
pub fn wilcoxon(a: &[f64], b: &[f64]) -> Result<Wilcoxon, Error> {
    if a.len() != b.len() {
        return Err(Error::Lengths(a.len(), b.len()));
    }
    if a.is_empty() {
        return Err(Error::NoPairs);
    }
    let mut differences: Vec<f64> = a.iter().zip(b).map(|(a, b)| a - b).collect();
    if let Some(index) = differences.iter().position(|difference| !difference.is_finite()) {
        return Err(Error::NotFinite(index));
    }
    differences.retain(|&difference| difference != 0.0);
    differences.sort_by(|a, b| a.abs().total_cmp(&b.abs()));

    // Ranks are doubled, so that mean ranks are whole.
    let mut ranks: Vec<usize> = Vec::with_capacity(differences.len());
    let (mut positive, mut negative, mut distinct) = (0.0, 0.0, 0);
    for tied in differences.chunk_by(|a, b| a.abs() == b.abs()) {
        let rank = 2 * ranks.len() + tied.len() + 1;
        for &difference in tied {
            *(if difference > 0.0 { &mut positive } else { &mut negative }) += rank as f64;
            ranks.push(rank);
        }
        distinct += 1;
    }
    let lesser = f64::min(positive, negative);
    let limit = if distinct == a.len() { EXACT_PAIRS } else { EXACT_PAIRS_WITH_TIES };
    let exact = a.len() <= limit || ranks.is_empty();
    let tail = if exact { exact_tail(&ranks, lesser as usize) } else { normal_tail(&ranks, lesser) };
    Ok(Wilcoxon { statistic: lesser / 2.0, p_value: (2.0 * tail).min(1.0) })
}

/// The share of the subsets of `ranks` whose sum is at most `bound`.
fn exact_tail(ranks: &[usize], bound: usize) -> f64 {
    let mut subsets = vec![0u64; bound + 1];
    subsets[0] = 1;
    for &rank in ranks {
        for sum in (rank..=bound).rev() {
            subsets[sum] += subsets[sum - rank];
        }
    }
    subsets.iter().sum::<u64>() as f64 / (1u64 << ranks.len()) as f64
}

/// The same share by the normal approximation. Taking the variance from the ranks themselves corrects for ties.
fn normal_tail(ranks: &[usize], bound: f64) -> f64 {
    let halves = ranks.iter().map(|&rank| rank as f64 / 2.0);
    let mean: f64 = halves.clone().sum();
    let variance: f64 = halves.map(|half| half * half).sum();
    libm::erfc((mean - bound) / (2.0 * variance).sqrt()) / 2.0
}
