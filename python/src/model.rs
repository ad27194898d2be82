//! A model's text, its rules and its file.

use crate::errors::Failure;
use crate::rule::{Rule, orders_of};
use crate::work::tell;
use indubi::relational::{Task, to_prolog};
use pyo3::prelude::*;
use std::path::PathBuf;
use std::sync::Arc;

#[pyclass(frozen, from_py_object, module = "indubi._indubi")]
#[derive(Clone)]
pub struct Model(pub Arc<indubi::Model>);

#[pymethods]
impl Model {
    /// It gives no warnings, as a model is parsed again wherever it is unpickled.
    #[staticmethod]
    fn parse(py: Python<'_>, text: &str) -> Result<Self, Failure> {
        Ok(py.detach(|| indubi::Model::parse(text))?.into())
    }

    #[staticmethod]
    fn load(py: Python<'_>, path: PathBuf) -> Result<Self, Failure> {
        Ok(py.detach(|| indubi::Model::open(path))?.into())
    }

    /// Refuses rules that cannot be applied, and warns of those that can never hold.
    fn check(&self, py: Python<'_>) -> PyResult<()> {
        self.0.check().map_err(Failure::from)?;
        self.warn(py)
    }

    fn warn(&self, py: Python<'_>) -> PyResult<()> {
        self.0.warnings().iter().try_for_each(|warning| tell(py, warning, true))
    }

    fn save(&self, py: Python<'_>, path: PathBuf) -> PyResult<()> {
        let Some(backup) = py.detach(|| self.0.save(&path)).map_err(Failure::from)? else { return Ok(()) };
        tell(py, &format!("{} might have been lost, so it is kept as {}", path.display(), backup.display()), true)
    }

    fn text(&self) -> String {
        self.0.to_string()
    }

    fn to_prolog(&self) -> Result<String, Failure> {
        Ok(to_prolog(self.0.program())?)
    }

    fn concepts(&self) -> Vec<String> {
        self.0.concepts().iter().map(|concept| concept.name().to_string()).collect()
    }

    /// What each value of a weighted concept starts at.
    fn bias(&self, concept: &str) -> Vec<(String, f64)> {
        let entries = self.0.program().concept(concept).into_iter().flat_map(|concept| concept.bias());
        entries.map(|(value, bias)| (value.text(), *bias)).collect()
    }

    fn reads_column(&self, header: &str) -> bool {
        Task::reads_column(self.0.program(), header)
    }

    fn rules(&self) -> Vec<Rule> {
        Rule::all_of(&self.0)
    }

    fn parse_rule(&self, text: &str) -> PyResult<Rule> {
        Rule::parse(text, &orders_of(&self.0))
    }

    fn with_rules(&self, rules: Vec<PyRef<'_, Rule>>) -> Self {
        indubi::Model::clone(&self.0).with_clauses(rules.iter().map(|rule| rule.clause().clone())).into()
    }
}

impl From<indubi::Model> for Model {
    fn from(model: indubi::Model) -> Self {
        Self(model.into())
    }
}
