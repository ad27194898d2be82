//! Parts blocks along one axis.

use super::{Frame, Item, Span};

/// How far boxes reach towards a cut: with their edges, and with their cores, which are less by the slack.
#[derive(Clone, Copy)]
struct Reach {
    edge: f64,
    core: f64,
}

/// Parts the items wherever no two overlap across the cut by more than `slack` of the smaller.
pub(super) fn split(items: &[Item], axis: fn(Frame) -> Span, slack: f64) -> Vec<Vec<Item>> {
    let mut items = items.to_vec();
    items.sort_by(|a, b| axis(a.frame).middle().total_cmp(&axis(b.frame).middle()));
    let mut later = vec![Reach { edge: f64::INFINITY, core: f64::INFINITY }; items.len() + 1];
    for (at, span) in items.iter().map(|it| axis(it.frame)).enumerate().rev() {
        let Reach { edge, core } = later[at + 1];
        later[at] = Reach { edge: edge.min(span.start), core: core.min(span.start + slack * span.length()) };
    }
    let (mut parts, mut start) = (Vec::new(), 0);
    let mut earlier = Reach { edge: f64::NEG_INFINITY, core: f64::NEG_INFINITY };
    for (span, end) in items.iter().map(|it| axis(it.frame)).zip(1..) {
        earlier = Reach { edge: earlier.edge.max(span.end), core: earlier.core.max(span.end - slack * span.length()) };
        if earlier.core <= later[end].edge && earlier.edge <= later[end].core {
            parts.push(items[start..end].to_vec());
            start = end;
        }
    }
    parts
}

/// The space between each two parts that are side by side, or their overlap.
pub(super) fn gutters(parts: &[Vec<Item>]) -> impl Iterator<Item = Span> {
    parts.windows(2).filter_map(|pair| Some(Item::bounds(&pair[0])?.x.between(Item::bounds(&pair[1])?.x)))
}

/// The items before a gutter, and those after it.
pub(super) fn halves(items: Vec<Item>, gutter: f64) -> [Vec<Item>; 2] {
    let (left, right) = items.into_iter().partition(|it| it.frame.x.middle() < gutter);
    [left, right]
}

#[cfg(test)]
mod tests {
    use super::super::conventions::Place;
    use super::{Frame, Item, Span, split};
    use crate::Role;
    use rand::{RngExt, SeedableRng};

    #[test]
    fn cuts_where_trying_every_pair_does() {
        let mut rng = rand_chacha::ChaCha8Rng::seed_from_u64(1);
        for _ in 0..500 {
            let item = |block| {
                let start = f64::from(rng.random_range(0..100));
                let x = Span::new(start, start + f64::from(rng.random_range(0..24)));
                Item { block, frame: Frame { x, y: x }, role: Role::Body, place: Place::InText }
            };
            let parts = split(&(0..10).map(item).collect::<Vec<_>>(), |it| it.x, 0.25);
            let spans: Vec<Span> = parts.iter().flatten().map(|it| it.frame.x).collect();
            let is_clear = |a: &Span, b: &Span| a.end - b.start <= 0.25 * a.length().min(b.length());
            let is_cut = |&at: &usize| spans[..at].iter().all(|a| spans[at..].iter().all(|b| is_clear(a, b)));
            let ends: Vec<usize> = (1..=parts.len()).map(|count| parts[..count].concat().len()).collect();
            assert_eq!(ends, (1..=10).filter(is_cut).collect::<Vec<_>>());
        }
    }
}
