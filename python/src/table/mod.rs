//! Tables on their way in and out.

mod column;
mod from_arrow;
mod to_arrow;

pub use column::Column;
pub use from_arrow::ArrowTable;

use crate::errors::InputError;
use indubi::Frame;
use indubi::sheet::Series;
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::PyKeyError;
use pyo3::prelude::*;
use pyo3::types::PyCapsule;

#[pyclass(frozen, module = "indubi._indubi")]
pub struct Table(Frame);

impl Table {
    pub fn frame(&self) -> &Frame {
        &self.0
    }
}

impl From<Frame> for Table {
    fn from(frame: Frame) -> Self {
        Self(frame)
    }
}

#[pymethods]
impl Table {
    #[new]
    fn new(name: &str, rows: usize, columns: Vec<(String, PyRef<'_, Column>)>) -> PyResult<Self> {
        let add =
            |frame: Frame, (header, column): (String, PyRef<'_, Column>)| frame.with_column(header, column.series());
        let frame = columns.into_iter().try_fold(Frame::new(name, rows), add);
        frame.map(Self).map_err(|cause| InputError::new_err(format!("{name}: {cause}")))
    }

    fn __len__(&self) -> usize {
        self.0.rows()
    }

    fn headers(&self) -> Vec<&str> {
        self.0.columns().map(|(header, _)| header).collect()
    }

    /// The same columns under another name.
    fn called(&self, name: &str) -> Self {
        Self(self.0.clone().with_name(name))
    }

    /// What each column's [values](Self::values) are.
    fn kinds(&self) -> Vec<&'static str> {
        let kind = |series: &Series| match series {
            Series::Truths(_) => "truths",
            Series::Integers(_) => "integers",
            Series::Numbers(_) => "numbers",
            _ => "texts",
        };
        self.0.columns().map(|(_, series)| kind(series)).collect()
    }

    /// A column as a list, of no more than its first so many rows.
    fn values<'py>(&self, py: Python<'py>, header: &str, rows: usize) -> PyResult<Bound<'py, PyAny>> {
        let column = self.0.columns().find(|(own, _)| *own == header);
        let (_, series) = column.ok_or_else(|| PyKeyError::new_err(header.to_owned()))?;
        let rows = rows.min(self.0.rows());
        match &**series {
            Series::Truths(all) => all[..rows].into_bound_py_any(py),
            Series::Integers(all) => all[..rows].into_bound_py_any(py),
            Series::Numbers(_) => Vec::from_iter((0..rows).map(|row| series.number(row))).into_bound_py_any(py),
            Series::Texts(cells) => Vec::from_iter(cells.iter().take(rows)).into_bound_py_any(py),
            _ => Vec::from_iter(series.to_cells().iter().take(rows)).into_bound_py_any(py),
        }
    }

    fn arrow_stream<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyCapsule>> {
        PyCapsule::new_with_value(py, to_arrow::stream(self.0.clone()), c"arrow_array_stream")
    }
}
