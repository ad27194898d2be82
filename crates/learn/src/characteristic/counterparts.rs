//! Objects that recur in the examples of a class, such as a running head, and the numbers that tell them from others.

use super::one_vs_rest::OneVsRest;
use super::space::{ABSENT, Part};
use super::tuning::{SCORING, TRAITS};

/// An object and its nearest counterpart in each example of the class, the nearest first.
pub(super) struct Group<'a> {
    pub kind: f64,
    pub members: Vec<(usize, &'a Part)>,
}

/// The tightest groups, no two of which have half of their objects in common.
pub(super) fn groups<'a>(problem: &OneVsRest<'a>) -> Vec<Group<'a>> {
    let (space, quorum) = (problem.space, problem.quorum());
    let parts = |row: usize| &space.parts[problem.rows[row]];
    let all: Vec<&Part> = problem.members.iter().copied().flat_map(parts).collect();
    let seeds = (TRAITS.pairs / all.len().max(1)).max(TRAITS.least_centres);
    let group = |seed: &&Part| {
        let nearest = |row: usize| {
            let distances = parts(row).iter().map(|part| (seed.distance(part), row, part));
            distances.min_by(|a, b| a.0.total_cmp(&b.0)).filter(|nearest| nearest.0.is_finite())
        };
        let mut found: Vec<_> = problem.members.iter().copied().filter_map(nearest).collect();
        found.sort_by(|a, b| a.0.total_cmp(&b.0));
        let spread: f32 = found.get(..quorum)?.iter().map(|it| it.0).sum();
        Some((spread, Group { kind: seed.kind, members: found.into_iter().map(|it| (it.1, it.2)).collect() }))
    };
    let mut ranked: Vec<_> = all.iter().step_by(all.len().div_ceil(seeds).max(1)).filter_map(group).collect();
    ranked.sort_by(|a, b| a.0.total_cmp(&b.0));

    let mut kept: Vec<Group> = Vec::new();
    for (_, group) in ranked {
        let shared = |other: &Group| {
            let is_its = |part: &Part| other.members.iter().any(|it| std::ptr::eq(it.1, part));
            group.members.iter().filter(|it| is_its(it.1)).count()
        };
        if kept.len() < TRAITS.groups.min(2 * quorum)
            && kept.iter().all(|other| 2 * shared(other) < group.members.len())
        {
            kept.push(group);
        }
    }
    kept
}

/// The axes, best first, on which the group's intervals keep the class and lose the rest.
///
/// This is the costly search, so a miss is scored from the gap in rank alone, which is near the flexible score.
pub(super) fn telling_axes(problem: &OneVsRest, kind: f64, members: &[(usize, &Part)]) -> Vec<usize> {
    let (axes, quorum) = (problem.space.of_parts.len(), problem.quorum());
    let spans_without = |left_out: usize| -> Vec<(f32, f32)> {
        let spanned = || members.iter().filter(|member| member.0 != left_out || members.len() == 1).take(quorum);
        let ranks = |axis: usize| spanned().map(move |member| member.1.ranks[axis]);
        (0..axes).map(|axis| (ranks(axis).fold(f32::MAX, f32::min), ranks(axis).fold(f32::MIN, f32::max))).collect()
    };
    let whole = spans_without(usize::MAX);
    let fit = |rank: f32, (low, high): (f32, f32)| {
        let gap = (low - rank).max(rank - high).max(0.0);
        (1.0 - 2.0 * gap).max(0.0).powi(SCORING.sharpness)
    };
    // For each row: its share of the margin, its spans, and the objects that still fit, with how well.
    let row = |(row, &example): (usize, &usize)| {
        let parts = problem.space.parts[example].iter().filter(|part| part.kind == kind).map(|part| (part, 1.0));
        let spans = if problem.own[row] { spans_without(row) } else { whole.clone() };
        (problem.share(row), spans, parts.collect::<Vec<(&Part, f32)>>())
    };
    let mut rows: Vec<_> = problem.rows.iter().enumerate().map(row).collect();

    let [least_axes, most_axes] = TRAITS.axes;
    let (mut chosen, mut margin) = (Vec::new(), f32::MIN);
    while chosen.len() < most_axes.min(problem.literals - usize::from(problem.space.anchor.is_some())) {
        let (mut margins, mut best) = (vec![0.0; axes], vec![0.0f32; axes]);
        for (share, spans, parts) in &rows {
            best.fill(0.0);
            for (part, so_far) in parts {
                for ((best, &rank), &span) in best.iter_mut().zip(&part.ranks).zip(spans) {
                    *best = best.max(so_far * fit(rank, span));
                }
            }
            margins.iter_mut().zip(&best).for_each(|(margin, best)| *margin += share * best);
        }
        let free = (0..axes).rev().filter(|axis| !chosen.contains(axis) && whole[*axis].1 < ABSENT);
        let Some(axis) = free.max_by(|&a, &b| margins[a].total_cmp(&margins[b])) else { break };
        if chosen.len() >= least_axes && margins[axis] < margin + TRAITS.least_axis_gain {
            break;
        }
        for (_, spans, parts) in &mut rows {
            parts.iter_mut().for_each(|(part, so_far)| *so_far *= fit(part.ranks[axis], spans[axis]));
            parts.retain(|part| part.1 > TRAITS.least_fit);
        }
        chosen.push(axis);
        margin = margins[axis];
    }
    chosen
}
