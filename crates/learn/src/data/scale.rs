//! A descriptor's values ranked once, so that a search counts them in histograms.

/// Levels in order, each with the least and the greatest code in it.
#[derive(Clone, Debug, Default)]
pub(crate) struct Scale {
    pub ends: Vec<(f64, f64)>,
}

impl Scale {
    /// The most levels that there can be, the next being for no value.
    pub const MOST: usize = u16::MAX as usize - 1;

    /// A level for each symbol, and the level of each code.
    pub fn of_symbols(symbols: usize, codes: &[f64]) -> (Self, Vec<u16>) {
        let symbols = symbols.min(Self::MOST);
        let level = |&code: &f64| if code >= 0.0 { (code as usize).min(symbols) } else { symbols } as u16;
        (Self { ends: (0..symbols).map(|at| (at as f64, at as f64)).collect() }, codes.iter().map(level).collect())
    }

    /// A level for each number or, if they are more than `most`, levels that are about equally full.
    pub fn of_numbers(most: usize, codes: &[f64]) -> (Self, Vec<u16>) {
        let known = || codes.iter().copied().filter(|code| !code.is_nan());
        // An odd stride, as examples often repeat a pattern of objects.
        let mut starts: Vec<f64> = known().step_by((codes.len() / (16 * most)) | 1).collect();
        if starts.is_empty() {
            return (Self::default(), vec![0; codes.len()]);
        }
        starts.sort_unstable_by_key(|code| (code.to_bits() as i64) ^ ((code.to_bits() as i64 >> 63) & i64::MAX));
        let runs: Vec<(f64, usize)> = starts.chunk_by(|a, b| a == b).map(|run| (run[0], run.len())).collect();
        let (mut left, mut room) = (starts.len(), 0);
        starts.clear();
        for (at, &(code, count)) in runs.iter().enumerate() {
            let free = most - starts.len();
            if free > 0 && (room < count.div_ceil(2) || runs.len() - at <= free) {
                starts.push(code);
                room = left / free;
            }
            (left, room) = (left - count, room.saturating_sub(count));
        }
        let mut ends: Vec<(f64, f64)> = starts.iter().map(|&code| (code, code)).collect();
        let level = |&code: &f64| {
            if code.is_nan() {
                return starts.len() as u16;
            }
            let level = starts[1..].partition_point(|&start| start <= code);
            let (least, most) = &mut ends[level];
            (*least, *most) = (if code < *least { code } else { *least }, if code > *most { code } else { *most });
            level as u16
        };
        let levels = codes.iter().map(level).collect();
        (Self { ends }, levels)
    }

    /// The level of no value.
    pub fn absent(&self) -> u16 {
        self.ends.len() as u16
    }
}
