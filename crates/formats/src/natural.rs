//! The order in which people expect names.

use std::cmp::Ordering;

/// Compares names with their numbers by value, so that `p2` comes before `p10`.
pub(crate) fn compare(a: &str, b: &str) -> Ordering {
    runs(a).cmp(runs(b)).then_with(|| a.cmp(b))
}

/// A run of digits, of which the longer is the greater, or of anything else.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Run<'a> {
    Number { length: usize, digits: &'a [u8] },
    Text(&'a [u8]),
}

fn runs(name: &str) -> impl Iterator<Item = Run<'_>> {
    name.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit()).map(|run| {
        if !run[0].is_ascii_digit() {
            return Run::Text(run);
        }
        let digits = &run[run.iter().take_while(|&&digit| digit == b'0').count()..];
        Run::Number { length: digits.len(), digits }
    })
}
