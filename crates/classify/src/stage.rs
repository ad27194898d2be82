//! One concept's clauses, compiled.

use crate::Error;
use crate::weighted::Priors;
use indubi_logic::{Concept, DomainKind, Name, Object, Program, Schema, Strategy, Value};
use indubi_matching::{CompiledExample, Matcher, Pattern};

#[derive(Clone, Debug)]
pub(crate) struct Stage {
    pub concept: Concept,
    /// In order, which is how ties are broken.
    pub values: Vec<Value>,
    /// The position of the value for "none of these".
    pub none: usize,
    pub rules: Vec<Rule>,
    pub priors: Priors,
    /// Whether another concept's clauses read its decisions.
    pub is_used: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct Rule {
    /// Its position in the program.
    pub clause: usize,
    pub pattern: Pattern,
    pub value: usize,
    pub weight: f64,
    pub precision: f64,
    /// Whether its body reads the concept itself, as the first pass decided it.
    pub second_pass: bool,
}

/// What a pass makes of one head.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Verdict {
    pub value: usize,
    pub score: f64,
    /// A position in the stage's rules.
    pub rule: Option<usize>,
    pub cut_short: bool,
}

/// The verdicts of a pass, and behind each a score for every value.
#[derive(Default)]
pub(crate) struct Pass {
    pub verdicts: Vec<Verdict>,
    pub scores: Vec<f64>,
}

impl Stage {
    pub fn new(concept: Concept, program: &Program, schema: &Schema) -> Result<Self, Error> {
        let name = concept.name();
        let own = || program.clauses().iter().enumerate().filter(|(_, clause)| clause.head().descriptor() == name);
        let boolean = schema.get(name).is_some_and(|descriptor| descriptor.domain().kind() == DomainKind::Boolean);
        let named = own().map(|(_, clause)| clause.value()).chain(concept.bias().iter().map(|(value, _)| value));
        let mut values: Vec<Value> = named.cloned().collect();
        let none = if boolean || values.contains(&true.into()) { false.into() } else { Value::none() };
        values.push(none.clone());
        values.sort();
        values.dedup();
        let position = |value: &Value| values.binary_search(value).unwrap_or_default();
        let rules = own().map(|(at, clause)| {
            Ok(Rule {
                clause: at,
                pattern: Pattern::new(schema, clause)?,
                value: position(clause.value()),
                weight: clause.weight().unwrap_or(1.0),
                precision: clause.precision(),
                second_pass: clause.body().iter().any(|literal| literal.descriptor() == name),
            })
        });
        let others = program.clauses().iter().filter(|clause| clause.head().descriptor() != name);
        let is_used = others.flat_map(|clause| clause.body()).any(|literal| literal.descriptor() == name);
        let (rules, none): (Vec<Rule>, _) = (rules.collect::<Result<_, Error>>()?, position(&none));
        let priors = Priors::new(&concept, &values, rules.iter().all(|rule| rule.value != none).then_some(none));
        Ok(Self { rules, none, priors, values, is_used, concept })
    }

    pub fn has_second_pass(&self) -> bool {
        self.rules.iter().any(|rule| rule.second_pass)
    }

    /// Decides the heads. `between` is given the first pass, to make facts of it, if there is a second.
    pub fn decide(
        &self,
        matcher: &mut Matcher,
        example: &mut CompiledExample,
        heads: &[&[Object]],
        between: impl FnOnce(&mut CompiledExample, &Pass) -> Result<(), Error>,
    ) -> Result<Pass, Error> {
        if self.concept.strategy() == Strategy::Weighted {
            let mut votes = self.first_votes(heads.len());
            self.vote(false, matcher, example, heads, &mut votes);
            if self.has_second_pass() {
                between(example, &self.weigh(votes.clone()))?;
                self.vote(true, matcher, example, heads, &mut votes);
            }
            return Ok(self.weigh(votes));
        }
        if self.has_second_pass() {
            let first = self.cover(false, matcher, example, heads);
            between(example, &first)?;
        }
        Ok(self.cover(true, matcher, example, heads))
    }
}

/// The positions of the concepts in an order in which each comes after the others that it `needs`.
pub fn dependency_order(concepts: &[Name], needs: impl Fn(&Name, &Name) -> bool) -> Result<Vec<usize>, Error> {
    let (mut order, mut waiting): (Vec<usize>, Vec<usize>) = (Vec::new(), (0..concepts.len()).collect());
    while !waiting.is_empty() {
        let is_ready =
            |&at: &usize| waiting.iter().all(|&other| other == at || !needs(&concepts[at], &concepts[other]));
        match waiting.iter().position(is_ready) {
            Some(ready) => order.push(waiting.remove(ready)),
            None => return Err(Error::Cycle(waiting.iter().map(|&at| concepts[at].clone()).collect())),
        }
    }
    Ok(order)
}
