//! One clause, to be looked at and changed.

use crate::errors::{Failure, RulesError};
use indubi::Wording;
use indubi::logic::{Clause, Descriptor, Name};
use indubi::relational::Task;
use pyo3::prelude::*;

#[pyclass(frozen, module = "indubi._indubi")]
pub struct Rule {
    clause: Clause,
    /// As the column `rule` has it.
    #[pyo3(get)]
    name: String,
    /// That of its model, unless that is of a table or a task, whose names are the user's own.
    wording: Option<Wording>,
    /// Its model's declarations of symbols with an order, without which `size(X) >= medium` cannot be read.
    #[pyo3(get)]
    orders: String,
}

impl Rule {
    pub fn all_of(model: &indubi::Model) -> Vec<Self> {
        let clauses = model.program().clauses();
        let wording = (!Task::is_source_of(model.program())).then(|| model.wording());
        let orders = orders_of(model);
        let rule = |(clause, name): (&Clause, Name)| Self {
            clause: clause.clone(),
            name: name.to_string(),
            wording: wording.clone(),
            orders: orders.clone(),
        };
        clauses.iter().zip(indubi::classify::clause_names(clauses)).map(rule).collect()
    }

    pub fn clause(&self) -> &Clause {
        &self.clause
    }

    fn with(&self, clause: Clause) -> Self {
        Self { clause, name: self.name.clone(), wording: self.wording.clone(), orders: self.orders.clone() }
    }
}

#[pymethods]
impl Rule {
    #[staticmethod]
    pub fn parse(text: &str, orders: &str) -> PyResult<Self> {
        let mut rules = Self::all_of(&indubi::Model::parse(&format!("{text}{orders}")).map_err(Failure::from)?);
        match rules.len() {
            1 => Ok(rules.remove(0)),
            count => Err(RulesError::new_err(format!("the text has {count} rules; give one"))),
        }
    }

    #[getter]
    fn concept(&self) -> &str {
        self.clause.head().descriptor()
    }

    #[getter]
    fn value(&self) -> String {
        self.clause.value().text()
    }

    #[getter]
    fn head(&self) -> String {
        self.clause.head().to_string()
    }

    #[getter]
    fn conditions(&self) -> Vec<String> {
        self.clause.body().iter().map(ToString::to_string).collect()
    }

    #[getter]
    fn descriptors(&self) -> Vec<&str> {
        self.clause.body().iter().map(|literal| &**literal.descriptor()).collect()
    }

    /// The conditions in plain words, if the rule is about pages.
    #[getter]
    fn words(&self) -> Option<Vec<String>> {
        self.wording.as_ref().map(|wording| wording.conditions(&self.clause))
    }

    #[getter]
    fn weight(&self) -> Option<f64> {
        self.clause.weight()
    }

    /// Right and wrong.
    #[getter]
    fn counts(&self) -> Option<(u32, u32)> {
        self.clause.counts()
    }

    #[getter]
    fn pinned(&self) -> bool {
        self.clause.is_pinned()
    }

    fn text(&self) -> String {
        self.clause.to_string()
    }

    /// The same, where a model has given it this name.
    fn called(&self, name: String) -> Self {
        Self { name, ..self.with(self.clause.clone()) }
    }

    fn __eq__(&self, other: &Self) -> bool {
        self.clause == other.clause
    }

    fn with_pinned(&self, pinned: bool) -> Self {
        self.with(self.clause.clone().with_pinned(pinned))
    }

    /// It is read again, so that the language's own limits on a weight hold.
    fn with_weight(&self, weight: f64) -> PyResult<Self> {
        Ok(self.with(Self::parse(&self.clause.clone().with_weight(weight).to_string(), &self.orders)?.clause))
    }

    /// The counts were of the old conditions, and are dropped.
    fn with_conditions(&self, conditions: Vec<String>) -> PyResult<Self> {
        let old = &self.clause;
        let new = Self::parse(&format!("{} :- {}.", self.head(), conditions.join(", ")), &self.orders)?.clause;
        let new = old.weight().into_iter().fold(new, Clause::with_weight);
        let new = old.name().cloned().into_iter().fold(new, Clause::with_name);
        Ok(self.with(new.with_pinned(old.is_pinned()).with_may_coincide(old.may_coincide())))
    }
}

/// The text that a rule of this model is read with, to follow its own.
pub fn orders_of(model: &indubi::Model) -> String {
    let has_order = |it: &&Descriptor| it.domain().is_ordered() && !it.domain().is_numeric();
    model.program().schema().iter().filter(has_order).map(|descriptor| format!("\n{descriptor}")).collect()
}
