//! A clause as the search holds it, without a value in its head.

use crate::data::{Data, Feature};
use indubi_facts::CodeSet;
use indubi_logic::{Clause, Domain, Literal, Name, Reference, Value};
use indubi_matching::{Bindings, Condition, Corpus};

/// Variables are numbered in order of appearance, and each condition is linked to those before it.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct PartialClause {
    pub head: Vec<u8>,
    pub body: Vec<Condition>,
}

/// What a clause costs its reader.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Size {
    pub literals: usize,
    pub cost: f32,
}

impl Size {
    /// The share of a descriptor's cost that the second end of an interval adds: one more number, and no new idea.
    const SECOND_END: f32 = 0.5;
    /// The same for a further symbol in a literal, which is less again, as it spares a whole clause.
    const FURTHER_SYMBOL: f32 = 0.2;

    pub fn with_literal(self, feature: &Feature) -> Self {
        Self { literals: self.literals + 1, cost: self.cost + feature.cost }
    }

    pub fn with_second_end(self, feature: &Feature) -> Self {
        Self { cost: self.cost + Self::SECOND_END * feature.cost, ..self }
    }

    pub fn with_further_symbol(self, feature: &Feature) -> Self {
        Self { cost: self.cost + Self::FURTHER_SYMBOL * feature.cost, ..self }
    }
}

impl PartialClause {
    /// The seed's head with its objects turned into variables, and an empty body.
    pub fn of_seed(corpus: &Corpus, seed: u32) -> Self {
        let mut seen = Vec::new();
        Self { head: corpus.args_of(seed).iter().map(|&object| number(&mut seen, object)).collect(), body: Vec::new() }
    }

    /// Its substitutions on some heads, given in order.
    pub fn bindings(&self, corpus: &Corpus, heads: impl IntoIterator<Item = u32>) -> Bindings {
        let unconditional = Bindings::new(corpus, &self.head, heads);
        if self.body.is_empty() { unconditional } else { unconditional.refined(corpus, &self.body) }
    }

    /// Those of all heads that it covers, in order.
    pub fn covered(&self, corpus: &Corpus) -> Vec<u32> {
        self.bindings(corpus, corpus.heads()).covered().collect()
    }

    pub fn size(&self, data: &Data) -> Size {
        self.body.iter().fold(Size::default(), |size, condition| {
            let (feature, (low, high)) = (data.feature(condition), condition.accepted().ends());
            let has_two_ends = feature.is_ordered && low.is_finite() && high.is_finite();
            if has_two_ends { size.with_literal(feature).with_second_end(feature) } else { size.with_literal(feature) }
        })
    }

    /// The position of the condition that a new one of this feature and these arguments would narrow.
    pub fn narrowed(&self, feature: &Feature, args: &[u8]) -> Option<usize> {
        let found = self.body.iter().position(|it| it.descriptor() == feature.descriptor && it.args() == args);
        found.filter(|&at| feature.is_function && self.body[at].accepted().is_range())
    }

    pub fn add(&mut self, data: &Data, condition: Condition) {
        match self.narrowed(data.feature(&condition), condition.args()) {
            Some(at) => {
                let (old, new) = (self.body[at].accepted().ends(), condition.accepted().ends());
                self.body[at] = condition.accepting(CodeSet::range(old.0.max(new.0), old.1.min(new.1)));
            }
            None => self.body.push(condition),
        }
    }

    /// The same with other codes for one condition.
    pub fn accepting(&self, at: usize, accepted: CodeSet) -> Self {
        let mut changed = self.clone();
        changed.body[at] = self.body[at].accepting(accepted);
        changed
    }

    /// The same without one condition, unless others would hang loose.
    pub fn without(&self, dropped: usize) -> Option<Self> {
        let mut waiting: Vec<&Condition> = self.body.iter().collect();
        waiting.remove(dropped);
        let (mut seen, mut body) = (Vec::new(), Vec::with_capacity(waiting.len()));
        let head = self.head.iter().map(|&variable| number(&mut seen, variable)).collect();
        while !waiting.is_empty() {
            let is_linked = |it: &&Condition| it.args().is_empty() || it.args().iter().any(|arg| seen.contains(arg));
            let next = waiting.remove(if seen.is_empty() { 0 } else { waiting.iter().position(is_linked)? });
            body.push(next.with_args(next.args().iter().map(|&variable| number(&mut seen, variable))));
        }
        Some(Self { head, body })
    }

    /// Whether the two test the same descriptors of the same variables, whatever values they accept.
    pub fn has_same_terms(&self, other: &Self) -> bool {
        let is_in_other = |own: &Condition| {
            other.body.iter().any(|it| it.descriptor() == own.descriptor() && it.args() == own.args())
        };
        self.body.len() == other.body.len() && self.body.iter().all(is_in_other)
    }

    /// Whether a literal accepts every value that was seen of a descriptor, and so says nothing.
    pub fn has_tautology(&self, data: &Data) -> bool {
        self.body.iter().any(|condition| {
            let (feature, accepted) = (data.feature(condition), condition.accepted());
            let is_accepted =
                |bin| accepted.accepts(feature.bins.least(bin)) && accepted.accepts(feature.bins.greatest(bin));
            feature.is_column && (0..feature.bins.absent()).all(is_accepted)
        })
    }

    /// Whether it has a variable of which it says only that it is there.
    pub fn has_bare_link(&self) -> bool {
        let mentions = |variable: u8| self.body.iter().filter(|it| it.args().contains(&variable)).count();
        (0..self.variables() as u8).any(|variable| !self.head.contains(&variable) && mentions(variable) == 1)
    }

    /// A variable of the head that the body does not mention, which the language forbids.
    pub fn idle_variable(&self) -> Option<u8> {
        self.head.iter().copied().find(|variable| !self.body.iter().any(|it| it.args().contains(variable)))
    }

    pub fn variables(&self) -> usize {
        self.body.iter().flat_map(Condition::args).chain(&self.head).max().map_or(0, |&last| usize::from(last) + 1)
    }

    /// With what is said of an object right after the condition that brings it in, and what is said of none last.
    pub fn grouped(mut self) -> Self {
        // Variables come in order of appearance, and a condition that brings in several keeps them together.
        let mut group_of = vec![0; self.variables()];
        let mut known = self.head.iter().max().map_or(0, |&last| usize::from(last) + 1);
        for (group, condition) in (1..).zip(&self.body) {
            let now_known = condition.args().iter().map(|&it| usize::from(it) + 1).fold(known, usize::max);
            group_of[known..now_known].fill(group);
            known = now_known;
        }
        self.body.sort_by_key(|it| it.args().iter().map(|&it| group_of[usize::from(it)]).max().unwrap_or(usize::MAX));
        self
    }

    pub fn to_clause(&self, data: &Data, concept: &Name, value: &Value) -> Result<Clause, indubi_logic::Error> {
        let literal = |condition: &Condition| {
            let descriptor = &data.schema[condition.descriptor()];
            let reference = reference(descriptor.domain(), condition.accepted());
            Literal::new(descriptor.name().clone(), condition.args().iter().map(|&it| variable(it)), reference)
        };
        let head = Literal::new(concept.clone(), self.head.iter().map(|&it| variable(it)), value.clone());
        Clause::new(head, self.clone().grouped().body.iter().map(literal).collect())
    }
}

/// The position of an item in a list, to which it is added if it is new.
pub(crate) fn number<T: PartialEq>(seen: &mut Vec<T>, item: T) -> u8 {
    seen.iter().position(|known| *known == item).unwrap_or_else(|| {
        seen.push(item);
        seen.len() - 1
    }) as u8
}

fn variable(number: u8) -> Name {
    ["X", "Y", "Z", "U", "V", "W"]
        .get(usize::from(number))
        .map_or_else(|| format!("X{}", number + 1).into(), |&it| it.into())
}

fn reference(domain: &Domain, test: &CodeSet) -> Reference {
    let value = |code: f64| match domain.is_numeric() {
        true => Value::Number(code),
        false => domain.value(code as usize).cloned().unwrap_or_else(Value::none),
    };
    let (low, high) = test.ends();
    let is_range = test.parts().count() == 1;
    let node = domain.inner_nodes().find(|(_, leaves)| (leaves.start as f64, leaves.end as f64 - 1.0) == (low, high));
    match node {
        _ if low == high => Reference::Is(value(low)),
        Some((node, _)) if is_range => Reference::Is(node.clone()),
        _ if !is_range || !domain.is_ordered() => {
            let codes = test.parts().flat_map(|(low, high)| low as usize..=high as usize);
            Reference::OneOf(codes.map(|code| value(code as f64)).collect())
        }
        _ if low == f64::NEG_INFINITY => Reference::AtMost(value(high)),
        _ if high == f64::INFINITY => Reference::AtLeast(value(low)),
        _ => Reference::Between(value(low), value(high)),
    }
}
