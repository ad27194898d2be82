//! Exact matching on a large example, where trying every object for every head would take quadratic time.
//!
//! An object either has a relation to those already bound, and few have, or it scores as if that fact were absent. So
//! the search tries the related ones, and then the others from the most promising down, until none can win. What an
//! object can promise is worked out once for all heads.

use super::{Score, Scorer};
use crate::plan::{Link, Step};
use crate::strict::Binding;
use crate::{Facts, Matcher, Pattern};
use indubi_facts::members;
use indubi_logic::{MAX_VARIABLES, Object};

/// With up to so many objects, trying them all is as quick as working out what they promise.
pub(super) const FEW_OBJECTS: usize = 200;
/// A bound and a score multiply the same numbers in different orders. Without this margin, every tie would be tried.
const ROUNDING: f64 = 1.0 + 1e-13;

/// Upper bounds on what one step and the steps that hang on it can score, object identity aside.
#[derive(Clone, Debug, Default)]
pub(super) struct Ceiling {
    /// The link by which the step hangs on an earlier variable.
    parent: Option<Link>,
    /// For each object of the step's own variable.
    own: Vec<f64>,
    /// Those objects, the highest first.
    ranking: Vec<u32>,
    /// For each object of the parent variable.
    given_parent: Vec<f64>,
    /// The most that the step's links score for an object that none of them leads to.
    unrelated: f64,
}

impl Ceiling {
    /// One for each step of the pattern.
    pub fn of_steps(pattern: &Pattern, facts: &Facts) -> Vec<Self> {
        let steps = &pattern.query.steps;
        let mut ceilings = vec![Self::default(); steps.len()];
        for (at, step) in steps.iter().enumerate().rev() {
            ceilings[at] = Self::new(pattern, facts, step, &ceilings[at + 1..]);
        }
        ceilings
    }

    fn new(pattern: &Pattern, facts: &Facts, step: &Step, later: &[Self]) -> Self {
        let (query, mut binding) = (&pattern.query, [0; MAX_VARIABLES]);
        let objects = 0..facts.objects() as u32;
        let own_ceiling = |object: u32| {
            binding[step.variable] = object;
            let unary = step.completed.iter().filter(|&&literal| query.conditions[literal].args.len() == 1);
            let children = later.iter().filter(|it| it.parent.is_some_and(|link| link.from == step.variable));
            let scores = unary.map(|&literal| pattern.literal_score(literal, facts, &binding));
            scores.chain(children.map(|child| child.given_parent[object as usize])).product()
        };
        let own: Vec<f64> = objects.clone().map(own_ceiling).collect();
        let mut ranking: Vec<u32> = objects.clone().collect();
        ranking.sort_by(|&a, &b| own[b as usize].total_cmp(&own[a as usize]));

        let links = trusted_links(step, facts);
        let if_absent = |link: &Link| pattern.closeness[link.condition].of_absent();
        let parent = links.iter().find(|link| !query.head.contains(&(link.from as u8))).or(links.first()).copied();
        let mut given_parent = Vec::new();
        if let Some(link) = parent {
            let best_unrelated = if_absent(&link) * own[ranking[0] as usize];
            for from in objects {
                binding[link.from] = from;
                let through = |object: u32| {
                    binding[step.variable] = object;
                    pattern.literal_score(link.condition, facts, &binding) * own[object as usize]
                };
                given_parent.push(related(facts, &link, from).map(through).fold(best_unrelated, f64::max));
            }
        }
        Self { parent, own, ranking, given_parent, unrelated: links.iter().map(if_absent).product() }
    }
}

/// An uncertain fact is in no bit row and scores more than an absent one, so an example with any has no use for links.
fn trusted_links<'a>(step: &'a Step, facts: &Facts) -> &'a [Link] {
    if facts.has_uncertain() { &[] } else { &step.links }
}

fn related<'a>(facts: &'a Facts, link: &Link, from: u32) -> impl Iterator<Item = u32> + use<'a> {
    let row = facts.bit_rows(link.descriptor, link.position).map_or(&[][..], |rows| rows.row(from));
    row.iter().flat_map(|word| members(word.bits).map(|bit| 64 * word.index + bit))
}

/// Depth-first branch and bound for one clause and one head.
struct Search<'a> {
    scorer: &'a Scorer<'a>,
    /// The position of the clause in its rule.
    clause: usize,
    binding: &'a mut Binding,
    cutoff: f64,
    steps_left: u64,
    best: &'a mut Score,
}

impl Matcher {
    pub(super) fn by_ceilings(&mut self, rule: &[Scorer<'_>], head: &[Object], cutoff: f64, best: &mut Score) {
        for (clause, scorer) in rule.iter().enumerate() {
            let query = &scorer.pattern.query;
            if self.bind_head(query, scorer.facts, head) {
                let on_head = query.on_head.iter().map(|&literal| scorer.literal(literal, &self.binding)).product();
                let (binding, steps_left) = (&mut self.binding, self.budget);
                Search { scorer, clause, binding, cutoff, steps_left, best }.descend(0, on_head);
            }
        }
    }
}

impl Search<'_> {
    /// Binds the variables from step `at` on, given the product of the literals so far.
    fn descend(&mut self, at: usize, product: f64) {
        let Scorer { pattern, facts, .. } = self.scorer;
        let Some(step) = pattern.query.steps.get(at) else {
            return self.best.offer(product, self.cutoff, self.clause, &self.binding[..pattern.query.variables]);
        };
        if !self.can_win(product * self.outlook(at, at)) {
            return;
        }
        for link in trusted_links(step, facts) {
            related(facts, link, self.binding[link.from]).for_each(|object| self.try_object(at, object, product));
        }
        let ceiling = &self.scorer.ceilings()[at];
        let if_unrelated = product * ceiling.unrelated * self.outlook(at + 1, at);
        for &object in &ceiling.ranking {
            if !self.can_win(if_unrelated * ceiling.own[object as usize]) {
                break;
            }
            self.try_object(at, object, product);
            if self.steps_left == 0 && self.best.cut_short {
                break;
            }
        }
    }

    fn try_object(&mut self, at: usize, object: u32, product: f64) {
        let query = &self.scorer.pattern.query;
        let in_head = query.head.iter().map(|&variable| usize::from(variable));
        let mut bound = in_head.chain(query.steps[..at].iter().map(|step| step.variable));
        if !query.may_coincide && bound.any(|variable| self.binding[variable] == object) {
            return;
        }
        let Some(left) = self.steps_left.checked_sub(1) else {
            self.best.cut_short = true;
            return;
        };
        self.steps_left = left;
        let step = &query.steps[at];
        self.binding[step.variable] = object;
        let completed: f64 = step.completed.iter().map(|&literal| self.scorer.literal(literal, self.binding)).product();
        self.descend(at + 1, product * completed);
    }

    /// The most that the steps from `first` on can score, but for those that hang on a step from `unbound` on.
    fn outlook(&self, first: usize, unbound: usize) -> f64 {
        let is_unbound = |variable| self.scorer.pattern.query.steps[unbound..].iter().any(|it| it.variable == variable);
        let of_step = |ceiling: &Ceiling| match ceiling.parent {
            Some(link) if is_unbound(link.from) => 1.0,
            Some(link) => ceiling.given_parent[self.binding[link.from] as usize],
            None => ceiling.own[ceiling.ranking[0] as usize],
        };
        self.scorer.ceilings()[first..].iter().map(of_step).product()
    }

    fn can_win(&self, bound: f64) -> bool {
        bound > self.best.value * ROUNDING && bound * ROUNDING >= self.cutoff
    }
}
