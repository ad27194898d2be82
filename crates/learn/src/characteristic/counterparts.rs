//! Objects that recur in the examples of a class, such as a running head, and the numbers that tell them from others.

use super::SHARPNESS;
use super::panel::Panel;
use super::space::{ABSENT, Unit};

/// The most recurring objects that are tried for a class.
const GROUPS: usize = 8;
/// The most numbers that describe one.
const AXES: usize = 4;
/// What a third or fourth must add to the lead.
const LEAST_GAIN: f32 = 0.005;
/// About the most pairs of objects that are compared to find them.
const PAIRS: usize = 100_000;

/// An object and its nearest counterpart in each example of the class, the nearest first.
pub(super) struct Group<'a> {
    pub kind: f64,
    pub members: Vec<(usize, &'a Unit)>,
}

/// The tightest groups, no two of which have half of their objects in common.
pub(super) fn groups<'a>(panel: &Panel<'a>) -> Vec<Group<'a>> {
    let (space, quorum) = (panel.space, panel.quorum());
    let units = |row: usize| &space.units[panel.rows[row]];
    let all: Vec<&Unit> = panel.members.iter().copied().flat_map(units).collect();
    let seeds = (PAIRS / all.len().max(1)).max(4 * GROUPS);
    let group = |seed: &&Unit| {
        let nearest = |row: usize| {
            let distances = units(row).iter().map(|unit| (seed.distance(unit), row, unit));
            distances.min_by(|a, b| a.0.total_cmp(&b.0)).filter(|nearest| nearest.0.is_finite())
        };
        let mut found: Vec<_> = panel.members.iter().copied().filter_map(nearest).collect();
        found.sort_by(|a, b| a.0.total_cmp(&b.0));
        let spread: f32 = found.get(..quorum)?.iter().map(|it| it.0).sum();
        Some((spread, Group { kind: seed.kind, members: found.into_iter().map(|it| (it.1, it.2)).collect() }))
    };
    let mut ranked: Vec<_> = all.iter().step_by(all.len().div_ceil(seeds).max(1)).filter_map(group).collect();
    ranked.sort_by(|a, b| a.0.total_cmp(&b.0));

    let mut kept: Vec<Group> = Vec::new();
    for (_, group) in ranked {
        let shared = |other: &Group| {
            let is_its = |unit: &Unit| other.members.iter().any(|it| std::ptr::eq(it.1, unit));
            group.members.iter().filter(|it| is_its(it.1)).count()
        };
        if kept.len() < GROUPS.min(2 * quorum) && kept.iter().all(|other| 2 * shared(other) < group.members.len()) {
            kept.push(group);
        }
    }
    kept
}

/// The axes, best first, on which the group's intervals keep the class and lose the rest.
///
/// This is the costly search, so a miss is scored from the gap in rank alone, which is near the flexible score.
pub(super) fn telling_axes(panel: &Panel, kind: f64, members: &[(usize, &Unit)]) -> Vec<usize> {
    let (axes, quorum) = (panel.space.parts.len(), panel.quorum());
    let spans_without = |left_out: usize| -> Vec<(f32, f32)> {
        let spanned = || members.iter().filter(|member| member.0 != left_out || members.len() == 1).take(quorum);
        let ranks = |axis: usize| spanned().map(move |member| member.1.ranks[axis]);
        (0..axes).map(|axis| (ranks(axis).fold(f32::MAX, f32::min), ranks(axis).fold(f32::MIN, f32::max))).collect()
    };
    let whole = spans_without(usize::MAX);
    let fit = |rank: f32, (low, high): (f32, f32)| {
        let gap = (low - rank).max(rank - high).max(0.0);
        (1.0 - 2.0 * gap).max(0.0).powi(SHARPNESS)
    };
    // For each row: its share of the lead, its spans, and the objects that still fit, with how well.
    let row = |(row, &example): (usize, &usize)| {
        let units = panel.space.units[example].iter().filter(|unit| unit.kind == kind).map(|unit| (unit, 1.0));
        let spans = if panel.own[row] { spans_without(row) } else { whole.clone() };
        (panel.share(row), spans, units.collect::<Vec<(&Unit, f32)>>())
    };
    let mut rows: Vec<_> = panel.rows.iter().enumerate().map(row).collect();

    let (mut chosen, mut lead) = (Vec::new(), f32::MIN);
    while chosen.len() < AXES.min(panel.literals - usize::from(panel.space.anchor.is_some())) {
        let (mut leads, mut best) = (vec![0.0; axes], vec![0.0f32; axes]);
        for (share, spans, units) in &rows {
            best.fill(0.0);
            for (unit, so_far) in units {
                for ((best, &rank), &span) in best.iter_mut().zip(&unit.ranks).zip(spans) {
                    *best = best.max(so_far * fit(rank, span));
                }
            }
            leads.iter_mut().zip(&best).for_each(|(lead, best)| *lead += share * best);
        }
        let free = (0..axes).rev().filter(|axis| !chosen.contains(axis) && whole[*axis].1 < ABSENT);
        let Some(axis) = free.max_by(|&a, &b| leads[a].total_cmp(&leads[b])) else { break };
        if chosen.len() >= 2 && leads[axis] < lead + LEAST_GAIN {
            break;
        }
        for (_, spans, units) in &mut rows {
            units.iter_mut().for_each(|(unit, so_far)| *so_far *= fit(unit.ranks[axis], spans[axis]));
            units.retain(|unit| unit.1 > 0.01);
        }
        chosen.push(axis);
        lead = leads[axis];
    }
    chosen
}
