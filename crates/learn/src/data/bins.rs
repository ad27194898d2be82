//! A descriptor's values put into bins once, so that a search counts them in histograms.

use indubi_facts::CodeSet;

/// The values that are sampled for each bin, to find where the bins should start.
const SAMPLED_A_BIN: usize = 16;

/// Bins in order.
#[derive(Clone, Debug, Default)]
pub(crate) struct Bins {
    /// The least and the greatest code in each.
    ends: Vec<(f64, f64)>,
    is_exact: bool,
}

/// An end of an interval.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum End {
    Lower,
    Upper,
}

impl Bins {
    /// The most that there can be, the next being for no value.
    pub const MOST: usize = u16::MAX as usize - 1;

    /// A bin for each symbol, and the bin of each code.
    pub fn of_symbols(symbols: usize, codes: &[f64]) -> (Self, Vec<u16>) {
        let symbols = symbols.min(Self::MOST);
        let bin = |&code: &f64| if code >= 0.0 { (code as usize).min(symbols) } else { symbols } as u16;
        let ends = (0..symbols).map(|at| (at as f64, at as f64)).collect();
        (Self { ends, is_exact: true }, codes.iter().map(bin).collect())
    }

    /// A bin for each number or, if they are more than `most`, bins that are about equally full.
    pub fn of_numbers(most: usize, codes: &[f64]) -> (Self, Vec<u16>) {
        // An odd stride, as examples often repeat a pattern of objects.
        let stride = (codes.len() / (SAMPLED_A_BIN * most)) | 1;
        let starts = starts(codes.iter().copied().filter(|code| !code.is_nan()).step_by(stride).collect(), most);
        let mut ends: Vec<(f64, f64)> = starts.iter().map(|&code| (code, code)).collect();
        let bin = |&code: &f64| {
            if code.is_nan() {
                return starts.len() as u16;
            }
            let bin = starts[1..].partition_point(|&start| start <= code);
            let (least, most) = &mut ends[bin];
            (*least, *most) = (if code < *least { code } else { *least }, if code > *most { code } else { *most });
            bin as u16
        };
        let binned = codes.iter().map(bin).collect();
        (Self { is_exact: ends.iter().all(|(least, most)| least == most), ends }, binned)
    }

    /// The bin of no value, which is also the count of the others.
    #[inline]
    pub fn absent(&self) -> u16 {
        self.ends.len() as u16
    }

    /// Whether each holds a single value.
    pub fn is_exact(&self) -> bool {
        self.is_exact
    }

    pub fn least(&self, bin: u16) -> f64 {
        self.ends[usize::from(bin)].0
    }

    pub fn greatest(&self, bin: u16) -> f64 {
        self.ends[usize::from(bin)].1
    }
}

/// Up to `most` of some numbers, in order, with about as many from each to the next.
fn starts(mut numbers: Vec<f64>, most: usize) -> Vec<f64> {
    numbers.sort_unstable_by(f64::total_cmp);
    let runs: Vec<&[f64]> = numbers.chunk_by(|a, b| a == b).collect();
    let (mut starts, mut left, mut room) = (Vec::new(), numbers.len(), 0);
    for (at, run) in runs.iter().enumerate() {
        let free = most - starts.len();
        if free > 0 && (room < run.len().div_ceil(2) || runs.len() - at <= free) {
            starts.push(run[0]);
            room = left / free;
        }
        (left, room) = (left - run.len(), room.saturating_sub(run.len()));
    }
    starts
}

impl End {
    /// The bound that leaves nothing out.
    pub fn open(self) -> f64 {
        match self {
            Self::Lower => f64::NEG_INFINITY,
            Self::Upper => f64::INFINITY,
        }
    }

    /// A range with this end at another code.
    pub fn moved(self, range: &CodeSet, code: f64) -> CodeSet {
        let (low, high) = range.ends();
        if self == Self::Lower { CodeSet::range(code, high) } else { CodeSet::range(low, code) }
    }

    /// Of some bins, the one that most easily meets a bound at this end.
    #[inline]
    pub fn easiest(self, bins: impl Iterator<Item = u16>, absent: u16) -> u16 {
        match self {
            Self::Upper => bins.fold(absent, u16::min),
            // Counted from 1, so that 0 can stand for no value.
            Self::Lower => {
                let greatest = bins.map(|bin| if bin == absent { 0 } else { bin + 1 }).fold(0, u16::max);
                greatest.checked_sub(1).unwrap_or(absent)
            }
        }
    }
}
