//! Rules that may be those of a table.

use super::SLACK;
use crate::pdf::measure::hull;
use crate::pdf::ruling::Ruling;
use hayro_interpret::kurbo::Rect;

/// The box of each set of rules that meet one another, if some run down its inside. The largest come first.
pub(super) fn grids(ruling: &Ruling) -> Vec<Rect> {
    let mut left: Vec<Rect> = ruling.across.iter().chain(&ruling.down).copied().collect();
    let mut grids = Vec::new();
    while let Some(seed) = left.pop() {
        let (mut rules, mut followed) = (vec![seed], 0);
        while let Some(reach) = rules.get(followed).map(|rule| rule.inflate(SLACK, SLACK)) {
            rules.extend(left.extract_if(.., |other| other.overlaps(reach)));
            followed += 1;
        }
        let area = hull(rules.iter().copied());
        let inside = area.x0 + 2.0 * SLACK..area.x1 - 2.0 * SLACK;
        if rules.iter().any(|rule| rule.height() > rule.width() && inside.contains(&rule.center().x)) {
            grids.push(area);
        }
    }
    grids.sort_by(|a, b| b.area().total_cmp(&a.area()));
    grids
}

/// The rules across that start and end together, each set from the top. The widest come first.
pub(super) fn ladders(ruling: &Ruling) -> Vec<Vec<Rect>> {
    let mut ladders: Vec<Vec<Rect>> = Vec::new();
    for &rule in &ruling.across {
        let is_like = |other: Rect| (other.x0 - rule.x0).abs().max((other.x1 - rule.x1).abs()) <= SLACK;
        match ladders.iter_mut().find(|ladder| is_like(ladder[0])) {
            Some(ladder) => ladder.push(rule),
            None => ladders.push(vec![rule]),
        }
    }
    ladders.retain(|ladder| ladder.len() > 1);
    ladders.sort_by(|a, b| b[0].width().total_cmp(&a[0].width()));
    ladders
}
