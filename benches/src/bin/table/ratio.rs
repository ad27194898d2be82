//! A line of the table.

/// What is asked of the ratio of two times.
#[derive(Clone, Copy)]
pub enum Target {
    /// Ours is at least so many times faster.
    Faster(f64),
    /// Ours takes at most so many times as long.
    AtMost(f64),
}

/// Prints two times in seconds, with their ratio.
pub fn times(work: &str, against: &str, [ours, theirs]: [f64; 2], target: Target) {
    let (ratio, wanted, met) = match target {
        Target::Faster(least) => (theirs / ours, format!("{least} times faster"), theirs / ours >= least),
        Target::AtMost(most) => (ours / theirs, format!("at most {most} times as long"), ours / theirs <= most),
    };
    line(work, against, [ours, theirs].map(duration), ratio, &wanted, met);
}

/// Prints two peaks of memory in megabytes, of which ours should stay under `limit`.
pub fn peaks(work: &str, against: &str, [ours, theirs]: [f64; 2], limit: f64) {
    let cells = [ours, theirs].map(|peak| format!("{peak:.0} MB"));
    line(work, against, cells, ours / theirs, &format!("under {limit} MB"), ours < limit);
}

fn line(work: &str, against: &str, [ours, theirs]: [String; 2], ratio: f64, target: &str, met: bool) {
    println!("| {work} | {against} | {ours} | {theirs} | {} | {target} | {} |", short(ratio), yes_or_no(met));
}

pub fn yes_or_no(met: bool) -> &'static str {
    if met { "yes" } else { "no" }
}

pub fn duration(seconds: f64) -> String {
    match seconds {
        ..1e-3 => format!("{} µs", short(seconds * 1e6)),
        1e-3..1.0 => format!("{} ms", short(seconds * 1e3)),
        _ => format!("{} s", short(seconds)),
    }
}

/// To three digits or the whole number.
fn short(number: f64) -> String {
    let decimals = usize::from(number < 100.0) + usize::from(number < 10.0);
    format!("{number:.decimals$}")
}
