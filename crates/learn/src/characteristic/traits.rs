//! What examples of a class share: a number of the whole, a symbol, or an object of a certain size and place.

use super::counterparts::{Group, groups, telling_axes};
use super::one_vs_rest::OneVsRest;
use super::space::Axis;
use super::tuning::TRAITS;
use hashbrown::HashMap;
use indubi_logic::{Descriptor, Literal, Reference};
use indubi_matching::Matcher;

/// Some literals, and how well each row fits them.
pub(super) struct Trait {
    pub body: Vec<Literal>,
    /// An example that shaped the intervals is scored against those that the others would have given.
    pub scores: Vec<f32>,
}

/// A row with its values on some axes.
type Member = (usize, Vec<f64>);

impl OneVsRest<'_> {
    pub fn traits(&self, matcher: &mut Matcher) -> Vec<Trait> {
        let (space, quorum, mut traits) = (self.space, self.quorum(), Vec::new());
        // Without other examples, there is no telling a symbol or an object of the class from one that anything has.
        let has_others = self.members.len() < self.rows.len();
        let (symbols, groups) = if has_others { (self.symbols(), groups(self)) } else { Default::default() };
        traits.extend(symbols.into_iter().filter_map(|literal| self.fixed(matcher, vec![literal])));
        for axis in &space.of_whole {
            let value = |row: usize| Some(space.examples[self.rows[row]].column(axis.position)?[0]);
            let known = |&row: &usize| Some((row, vec![value(row).filter(|value| !value.is_nan())?]));
            let mut members: Vec<Member> = self.members.iter().filter_map(known).collect();
            sort_from_mode(&mut members, axis, quorum);
            traits.extend(self.spanning(matcher, None, &[axis], &members, quorum));
            // A class may have two layouts, such as left and right pages.
            let (few, known) = (quorum.div_ceil(2), members.len());
            for start in [0, few].into_iter().filter(|start| few > 1 && start + few <= known) {
                sort_from_mode(&mut members[start..], axis, few);
                traits.extend(self.spanning(matcher, None, &[axis], &members[start..], few));
            }
        }
        for Group { kind, members } in groups {
            let chosen = telling_axes(self, kind, &members);
            let axes: Vec<&Axis> = chosen.iter().map(|&axis| &space.of_parts[axis]).collect();
            let members = members.iter().map(|(row, part)| (*row, chosen.iter().map(|&at| part.values[at]).collect()));
            let anchor = space.anchor.and_then(|anchor| symbol(anchor, kind as usize));
            traits.extend(self.spanning(matcher, anchor, &axes, &members.collect::<Vec<_>>(), quorum));
        }
        traits
    }

    pub fn fixed(&self, matcher: &mut Matcher, body: Vec<Literal>) -> Option<Trait> {
        Some(Trait { scores: self.scores(matcher, &body, &self.rows)?, body })
    }

    /// The symbols with the greatest margin.
    fn symbols(&self) -> Vec<Literal> {
        let mut found = Vec::new();
        for &(position, descriptor) in &self.space.symbols {
            // For each code: the last row that has it, and its margin.
            let mut margins: HashMap<usize, (usize, f32)> = HashMap::new();
            for (row, &example) in self.rows.iter().enumerate() {
                self.space.examples[example].for_each(position, |_, code| {
                    if code >= 0.0 {
                        let (last, margin) = margins.entry(code as usize).or_insert((usize::MAX, 0.0));
                        *margin += if std::mem::replace(last, row) == row { 0.0 } else { self.share(row) };
                    }
                });
            }
            let telling = margins.into_iter().filter(|(_, (_, margin))| *margin > TRAITS.least_symbol_margin);
            found.extend(telling.map(|(code, (_, margin))| (margin, position, code, descriptor)));
        }
        found.sort_by(|a, b| b.0.total_cmp(&a.0).then((a.1, a.2).cmp(&(b.1, b.2))));
        found.into_iter().take(TRAITS.symbols).filter_map(|(_, _, code, descriptor)| symbol(descriptor, code)).collect()
    }

    /// Intervals that span the first `count` members. The anchor stands first, which makes it the must-relation.
    fn spanning(
        &self,
        matcher: &mut Matcher,
        anchor: Option<Literal>,
        axes: &[&Axis],
        members: &[Member],
        count: usize,
    ) -> Option<Trait> {
        let spans_without = |left_out: usize| -> Option<Vec<(f64, f64)>> {
            let spanned = || members.iter().filter(|member| member.0 != left_out).take(count);
            let values = |at: usize| spanned().map(move |member| member.1[at]).filter(|value| !value.is_nan());
            (0..axes.len()).map(|at| values(at).reduce(f64::min).zip(values(at).reduce(f64::max))).collect()
        };
        let body = |spans: &[(f64, f64)]| -> Vec<Literal> {
            let interval = |(axis, span): (&&Axis, &(f64, f64))| {
                literal(&axis.descriptor, axis.distribution.interval(axis.descriptor.domain(), span.0, span.1))
            };
            anchor.clone().into_iter().chain(axes.iter().zip(spans).map(interval)).collect()
        };
        let mut whole = self.fixed(matcher, body(&spans_without(usize::MAX).filter(|_| !axes.is_empty())?))?;
        for (row, values) in members.iter().take(count) {
            match spans_without(*row) {
                None => whole.scores[*row] = TRAITS.score_alone,
                Some(spans) if spans.iter().zip(values).all(|(span, value)| (span.0..=span.1).contains(value)) => {}
                Some(spans) => whole.scores[*row] = self.scores(matcher, &body(&spans), &[self.rows[*row]])?[0],
            }
        }
        Some(whole)
    }
}

/// Sorts members by distance from the middle of the narrowest stretch that holds `count` of them.
fn sort_from_mode(members: &mut [Member], axis: &Axis, count: usize) {
    let rank = |member: &Member| axis.distribution.rank(member.1[0]);
    members.sort_by(|a, b| a.1[0].total_cmp(&b.1[0]));
    let runs = members.windows(count.min(members.len()).max(1)).map(|run| (rank(&run[0]), rank(&run[run.len() - 1])));
    let (low, high) = runs.min_by(|a, b| (a.1 - a.0).total_cmp(&(b.1 - b.0))).unwrap_or_default();
    // The bits of a float that is not negative order as it does.
    members.sort_by_cached_key(|member| (rank(member) - (low + high) / 2.0).abs().to_bits());
}

fn literal(descriptor: &Descriptor, reference: Reference) -> Literal {
    Literal::new(descriptor.name().clone(), ["X"].into_iter().take(descriptor.arity()), reference)
}

fn symbol(descriptor: &Descriptor, code: usize) -> Option<Literal> {
    Some(literal(descriptor, descriptor.domain().value(code)?.clone().into()))
}
