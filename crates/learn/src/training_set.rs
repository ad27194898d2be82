//! The examples in the fact store, once for all concepts, and in an order that only their content decides.

use crate::Error;
use crate::weighted::MOST_TAUGHT_HEADS;
use indubi_facts::{Facts, Fingerprint};
use indubi_logic::{Descriptor, Domain, DomainKind, Example, Literal, Name, Program, Schema};
use indubi_matching::Corpus;
use rayon::prelude::*;
use std::mem::take;

/// Examples to learn from that are written straight into the fact store, for [`Learner::learn_from`](crate::Learner::learn_from).
///
/// ```
/// use indubi_facts::Facts;
/// use indubi_learn::{Learner, TrainingSet};
/// use indubi_logic::{Object, Program, Strategy};
///
/// let program = Program::parse_rules("descriptor mass/1 : real. descriptor heavy/1 : boolean.")?;
/// let mut set = TrainingSet::new(&program)?;
/// let [heavy, mass] = ["heavy", "mass"].map(|name| set.schema().position(name).unwrap());
/// for kilos in [1.0, 2.0, 8.0, 9.0] {
///     let mut facts = Facts::default();
///     facts.start(set.schema(), "parcel", ["it"]);
///     facts.add_head(Some(heavy), &[Object::new(0)], Some((kilos > 5.0).into()));
///     facts.write_column(mass)[0] = kilos;
///     set.add(facts, Vec::new());
/// }
/// let learned = Learner::default().with_strategy(Strategy::Covering).learn_from(set)?;
/// assert!(learned.program().to_string().contains("mass(X) >= 5"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct TrainingSet<'a> {
    program: &'a Program,
    schema: Schema,
    originals: Vec<Facts>,
    /// Of each original.
    variants: Vec<Vec<Facts>>,
    weights: Vec<f64>,
    /// What may be asked of an object that is not in the head; `None` for everything.
    asked_of_neighbours: Option<Vec<Name>>,
}

/// A training set that is complete and in order.
pub(crate) struct Examples<'a> {
    pub program: &'a Program,
    pub schema: Schema,
    /// The originals, and then all variants.
    pub corpus: Corpus,
    pub originals: usize,
    /// For each, the one that it is a variant of, or else itself.
    pub origins: Vec<u32>,
    /// Of each original; none if all count alike.
    pub weights: Vec<f64>,
    pub asked_of_neighbours: Option<Vec<Name>>,
}

/// What an example is sorted by.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    original: Fingerprint,
    variants: Vec<Fingerprint>,
    /// Its bits, which sort as it does.
    weight: u64,
    position: usize,
}

impl<'a> TrainingSet<'a> {
    /// Without examples yet. The program is as for [`Learner::learn`](crate::Learner::learn), and must declare every
    /// descriptor and concept that the examples have. Open domains are inferred from them.
    pub fn new(program: &'a Program) -> Result<Self, Error> {
        let schema = reopened(&reopened(program.schema()).infer([], literals(program))?);
        let (originals, variants, weights) = Default::default();
        Ok(Self { program, schema, originals, variants, weights, asked_of_neighbours: None })
    }

    /// Lets learned clauses test only these descriptors on an object that is not in the head. The more that can be
    /// asked of a neighbour, the likelier is an answer that fits by chance. Where the head is a pair, a relation that
    /// is not among them is asked only of that pair.
    pub fn with_asked_of_neighbours(self, descriptors: impl IntoIterator<Item = impl Into<Name>>) -> Self {
        Self { asked_of_neighbours: Some(descriptors.into_iter().map(Into::into).collect()), ..self }
    }

    /// What the examples are to be written against.
    pub fn schema(&self) -> &Schema {
        &self.schema
    }

    /// Adds an example with its [variants](crate::Learner::learn_with_variants).
    ///
    /// Learning may panic on facts that were written against another schema.
    pub fn add(&mut self, example: Facts, variants: Vec<Facts>) {
        self.originals.push(example);
        self.variants.push(variants);
        self.weights.push(1.0);
    }

    /// Adds an example that counts so many times as much as a plain one in the fit of weighted clauses. The weights
    /// should have a mean of about 1. An example whose weight is not a positive, finite number is left out.
    pub fn add_weighted(&mut self, example: Facts, weight: f64) {
        if weight > 0.0 && weight.is_finite() {
            self.originals.push(example);
            self.variants.push(Vec::new());
            self.weights.push(weight);
        }
    }

    /// Infers the open domains from what was added.
    pub(crate) fn complete(mut self) -> Result<Examples<'a>, Error> {
        for facts in self.originals.iter().chain(self.variants.iter().flatten()) {
            facts.observe(&mut self.schema)?;
        }
        self.schema = self.schema.infer([], literals(self.program))?;
        let all = self.originals.par_iter_mut().chain(self.variants.par_iter_mut().flatten());
        all.for_each(|facts| facts.recode(&self.schema));
        Ok(self.in_order())
    }

    /// The same from examples and their variants, which may have descriptors that the program does not declare.
    pub(crate) fn compile(program: &'a Program, families: &[(&Example, &[Example])]) -> Result<Examples<'a>, Error> {
        let all = families.iter().flat_map(|&(example, variants)| variants.iter().chain([example]));
        let schema = reopened(program.schema()).infer(all, literals(program))?;
        let compile = |&(example, variants): &(&Example, &[Example])| {
            let variants: Result<Vec<Facts>, _> = variants.iter().map(|it| Facts::new(&schema, it)).collect();
            Ok((Facts::new(&schema, example)?, variants?))
        };
        // Through a list, so that the error is the first example's on any number of threads.
        let compiled: Vec<Result<_, Error>> = families.par_iter().map(compile).collect();
        let (originals, variants) = compiled.into_iter().collect::<Result<_, _>>()?;
        let weights = vec![1.0; families.len()];
        Ok(Self { program, schema, originals, variants, weights, asked_of_neighbours: None }.in_order())
    }

    fn in_order(mut self) -> Examples<'a> {
        let rank = |(position, (original, variants)): (usize, (&Facts, &mut Vec<Facts>))| {
            let mut marked: Vec<_> = variants.drain(..).map(|facts| (facts.fingerprint(), facts)).collect();
            marked.sort_by_key(|(fingerprint, _)| *fingerprint);
            let fingerprints;
            (fingerprints, *variants) = marked.into_iter().unzip();
            let weight = self.weights[position].to_bits();
            Rank { original: original.fingerprint(), variants: fingerprints, weight, position }
        };
        let mut ranks: Vec<Rank> = self.originals.par_iter().zip(&mut self.variants).enumerate().map(rank).collect();
        ranks.sort_unstable();
        // They are in the order of their hashes, so the first unjudged ones are a sample.
        let mut unjudged = 0;
        ranks.retain(|rank| {
            let facts = &self.originals[rank.position];
            let heads = facts.heads();
            if heads.clone().any(|head| head.value.is_some()) {
                return true;
            }
            // Most pairs near an object are easily refused, and together they teach only as much as it does.
            let are_near_pairs = self.asked_of_neighbours.is_some() && heads.clone().any(|head| head.args.len() == 2);
            unjudged += if are_near_pairs { facts.objects() } else { heads.len() };
            unjudged <= MOST_TAUGHT_HEADS
        });

        let originals = ranks.len();
        let mut all: Vec<Facts> = ranks.iter().map(|rank| take(&mut self.originals[rank.position])).collect();
        let mut origins: Vec<u32> = (0..originals as u32).collect();
        for (origin, rank) in (0..).zip(&ranks) {
            origins.extend(rank.variants.iter().map(|_| origin));
            all.append(&mut self.variants[rank.position]);
        }
        let are_alike = self.weights.iter().all(|&weight| weight == 1.0);
        let weights = ranks.iter().filter(|_| !are_alike).map(|rank| self.weights[rank.position]).collect();
        let corpus = Corpus::new(&self.schema, all);
        let Self { program, schema, asked_of_neighbours, .. } = self;
        Examples { program, schema, corpus, originals, origins, weights, asked_of_neighbours }
    }
}

fn literals(program: &Program) -> impl Iterator<Item = &Literal> {
    program.clauses().iter().flat_map(|clause| clause.body().iter().chain([clause.head()]))
}

/// An open domain in a saved model holds what was seen then, and is inferred anew.
fn reopened(declared: &Schema) -> Schema {
    let reopen = |descriptor: &Descriptor| match descriptor.domain() {
        domain if domain.is_open() && (domain.is_numeric() || domain.kind() == DomainKind::Nominal) => {
            descriptor.clone().with_domain(Domain::unknown(domain.kind()))
        }
        _ => descriptor.clone(),
    };
    declared.iter().map(reopen).collect()
}
