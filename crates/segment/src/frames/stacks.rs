//! Lines into stacks: runs of lines in one column, in one type and at one pitch.

use super::{Line, Rules};
use crate::geometry::{Index, across, grown};
use crate::stats::median;

/// The greatest pitch within a stack, in word heights. Double spacing is a little over 3.
const WIDEST_PITCH: f64 = 3.8;
/// How much more than the pitch around it parts two lines of prose.
const PROSE_BREAK: f64 = 1.28;
/// The same for verse and other ragged text, which is spaced more freely: just short of a blank line.
const RAGGED_BREAK: f64 = 1.8;

pub(super) fn stacks<'a>(lines: &'a [Line], rules: &Rules) -> Vec<Vec<&'a Line>> {
    let index = Index::new(lines.iter().map(|line| line.rect));
    let [above, below] = [-1.0, 1.0].map(|way| (0..lines.len()).map(|at| next_row(lines, &index, at, way)).collect());
    let (above, below): (Vec<Vec<usize>>, Vec<Vec<usize>>) = (above, below);
    let mut next = vec![None; lines.len()];
    let mut is_first = vec![true; lines.len()];
    for (upper, row) in below.iter().enumerate() {
        if let Some(&lower) = row.first()
            && above[lower].first() == Some(&upper)
            && !heads_columns(row, &below, &above)
            && !heads_columns(&above[lower], &above, &below)
            && !is_ruled_off(&lines[upper], &lines[lower], rules)
            && is_same_type(&lines[upper], &lines[lower])
        {
            (next[upper], is_first[lower]) = (Some(lower), false);
        }
    }
    let chain = |first| std::iter::successors(Some(first), |&at| next[at]).map(|at| &lines[at]).collect();
    let chains: Vec<Vec<&Line>> = (0..lines.len()).filter(|&at| is_first[at]).map(chain).collect();
    let usual = median(chains.iter().flat_map(|chain| pitches(chain)));
    let head = lines.iter().filter(|line| line.words.len() > 1).min_by(|a, b| a.middle.total_cmp(&b.middle));
    chains.iter().flat_map(|chain| split(chain, |at| is_break(chain, at, usual.unwrap_or(0.0), head))).collect()
}

/// Cuts before each position, from 1 on, that `starts` holds for.
pub(super) fn split<'a>(lines: &[&'a Line], starts: impl Fn(usize) -> bool) -> Vec<Vec<&'a Line>> {
    let cuts: Vec<usize> = (0..=lines.len()).filter(|&at| at == 0 || at == lines.len() || starts(at)).collect();
    cuts.windows(2).map(|cut| lines[cut[0]..cut[1]].to_vec()).collect()
}

pub(super) fn pitches(lines: &[&Line]) -> impl Iterator<Item = f64> {
    lines.windows(2).map(|pair| pair[1].middle - pair[0].middle)
}

/// The lines just below (`way` is 1) or above (-1) a line, the one that shares most width with it first.
fn next_row(lines: &[Line], index: &Index, at: usize, way: f64) -> Vec<usize> {
    let own = &lines[at];
    let distance = |other: usize| way * (lines[other].middle - own.middle);
    let mut row: Vec<usize> = index.near(grown(&own.rect, 0.0, WIDEST_PITCH * own.size)).collect();
    row.retain(|&other| {
        let line = &lines[other];
        (distance(other) > 0.0 && !own.is_level_with(line))
            && distance(other) <= WIDEST_PITCH * own.size.max(line.size)
            && line.size >= 0.4 * own.size
            && across(&own.rect, &line.rect) > 0.3 * own.rect.width().min(line.rect.width())
    });
    if let Some(nearest) = row.iter().copied().min_by(|&a, &b| distance(a).total_cmp(&distance(b))) {
        row.retain(|&other| lines[other].is_level_with(&lines[nearest]));
    }
    row.sort_by(|&a, &b| across(&own.rect, &lines[b].rect).total_cmp(&across(&own.rect, &lines[a].rect)));
    row
}

/// Whether two lines of a row each go on alone for two more lines, as columns do and the parts of a gappy line don't.
fn heads_columns(row: &[usize], onward: &[Vec<usize>], back: &[Vec<usize>]) -> bool {
    let step = |at: usize| onward[at].first().copied().filter(|&next| back[next] == [at]);
    row.iter().filter_map(|&at| step(step(at)?)).count() >= 2
}

fn is_ruled_off(upper: &Line, lower: &Line, rules: &Rules) -> bool {
    let both = upper.rect.union(&lower.rect);
    // An underline is shorter than its line, or no longer.
    rules
        .near([both.x0(), upper.middle, both.x1(), lower.middle])
        .any(|rule| across(rule, &both) > 0.8 * both.width() || rule.y0() > upper.rect.y1() + 0.3 * upper.size)
}

fn is_same_type(a: &Line, b: &Line) -> bool {
    let ratio = |a: f64, b: f64| a.max(b) / a.min(b);
    let same_size = match a.font_size.zip(b.font_size) {
        Some((a, b)) => ratio(a, b) <= 1.15,
        None => ratio(a.size, b.size) <= 2.0,
    };
    same_size && a.bold.zip(b.bold).is_none_or(|(a, b)| a == b)
}

/// Whether three lines or more, and most of them, start and end together.
pub(super) fn is_justified(lines: &[&Line]) -> bool {
    let left = median(lines.iter().map(|line| line.rect.x0())).unwrap_or(0.0);
    let right = median(lines.iter().map(|line| line.rect.x1())).unwrap_or(0.0);
    let fills = |line: &Line| (line.rect.x0() - left).abs().max((line.rect.x1() - right).abs()) <= 0.5 * line.size;
    let full = lines.iter().filter(|line| fills(line)).count();
    full >= 3 && 2 * full >= lines.len()
}

/// Whether the space above line `at` stands out from the pitch before and after it.
fn is_break(chain: &[&Line], at: usize, usual: f64, head: Option<&Line>) -> bool {
    let (upper, lower) = (chain[at - 1], chain[at]);
    let pitch = lower.middle - upper.middle;
    let (before, after) = (&chain[at.saturating_sub(6)..at], &chain[at..chain.len().min(at + 6)]);
    let around = [before, after].map(|lines| median(pitches(lines)));
    let alone = usual.min(2.0 * upper.size.max(lower.size)).max(1.3 * upper.size.min(lower.size));
    let tight = around.into_iter().flatten().reduce(f64::min).unwrap_or(alone);
    let loose = around.into_iter().flatten().reduce(f64::max).unwrap_or(alone);
    let is_head = head.is_some_and(|head| upper.middle < head.middle || upper.is_level_with(head));
    if is_head || upper.font_size.is_some() || is_justified(before) || is_justified(after) {
        pitch > PROSE_BREAK * tight && (pitch > 1.08 * loose || loose > RAGGED_BREAK * tight)
    } else {
        pitch > RAGGED_BREAK * tight
    }
}
