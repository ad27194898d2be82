use crate::flexible::{Closeness, must_relations};
use crate::plan::Query;
use crate::{Condition, Error, Facts};
use indubi_facts::CodeSet;
use indubi_logic::{Clause, Literal, Object, Schema};
use std::sync::OnceLock;

/// A clause compiled against a schema. It matches examples compiled against the same schema.
#[derive(Clone, Debug)]
pub struct Pattern {
    pub(crate) query: Query,
    pub(crate) closeness: Vec<Closeness>,
    weights: Vec<f64>,
    musts: OnceLock<MustRelations>,
}

/// A clause's body as heuristic matching splits it.
#[derive(Clone, Debug)]
pub(crate) struct MustRelations {
    /// The literals that must hold strictly.
    pub query: Query,
    /// The positions of those that are scored.
    pub others: Vec<usize>,
}

impl Pattern {
    /// Compiles a clause, all of whose body's descriptors the schema must have.
    pub fn new(schema: &Schema, clause: &Clause) -> Result<Self, Error> {
        let variables = clause.variables();
        let numbers = |literal: &Literal| -> Vec<u8> {
            literal
                .args()
                .iter()
                .filter_map(|arg| variables.iter().position(|&it| it == arg))
                .map(|at| at as u8)
                .collect()
        };
        let (mut conditions, mut closeness, mut weights) = (Vec::new(), Vec::new(), Vec::new());
        for literal in clause.body() {
            let name = literal.descriptor();
            let position = schema.position(name).ok_or_else(|| Error::UnknownDescriptor(name.clone()))?;
            let descriptor = &schema[position];
            descriptor.check_arity(literal.args().len())?;
            if !literal.reference().values().all(|value| value.is_none()) {
                descriptor.check_reference(literal.reference())?;
            }
            let test = CodeSet::accepted_by(descriptor.domain(), literal.reference());
            closeness.push(Closeness::new(descriptor, &test));
            weights.push(literal.weight().unwrap_or(descriptor.weight()));
            conditions.push(Condition::new(schema, position, &numbers(literal), test));
        }
        let query = Query::new(numbers(clause.head()), conditions).with_may_coincide(clause.may_coincide());
        Ok(Self { query, closeness, weights, musts: OnceLock::new() })
    }

    /// Its head and body, for strict matching.
    pub fn query(&self) -> &Query {
        &self.query
    }

    /// The flexible score of each body literal under a substitution, which lists an object for each of the clause's
    /// variables. Empty if it does not.
    pub fn literal_scores(&self, example: &Facts, substitution: &[Object]) -> Vec<f64> {
        let binding: Vec<u32> = substitution.iter().map(|object| object.index()).collect();
        let fits = binding.len() == self.query.variables && binding.iter().all(|&it| (it as usize) < example.objects());
        (0..self.closeness.len())
            .filter(|_| fits)
            .map(|literal| self.literal_score(literal, example, &binding))
            .collect()
    }

    /// The positions in the body of the literals that heuristic matching requires to hold strictly.
    pub fn must_relations(&self) -> Vec<usize> {
        (0..self.closeness.len()).filter(|literal| !self.musts().others.contains(literal)).collect()
    }

    #[inline]
    pub(crate) fn literal_score(&self, literal: usize, example: &Facts, binding: &[u32]) -> f64 {
        self.closeness[literal].score(&self.query.conditions[literal], example, binding)
    }

    pub(crate) fn musts(&self) -> &MustRelations {
        self.musts.get_or_init(|| {
            let chosen = must_relations(&self.query, &self.weights);
            let conditions = chosen.iter().map(|&literal| self.query.conditions[literal].clone()).collect();
            let others = (0..self.weights.len()).filter(|literal| !chosen.contains(literal)).collect();
            let query = Query::new(self.query.head.clone(), conditions).with_may_coincide(self.query.may_coincide);
            MustRelations { query, others }
        })
    }
}
