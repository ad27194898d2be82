//! One column, from a NumPy array or a list.

use indubi::sheet::{Categories, Series};
use pyo3::buffer::{Element, PyBuffer};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedStr;
use std::sync::Arc;

/// NumPy's "not a time".
const NO_TIME: i64 = i64::MIN;

#[pyclass(frozen, module = "indubi._indubi")]
pub struct Column(Arc<Series>);

impl Column {
    pub fn series(&self) -> Arc<Series> {
        self.0.clone()
    }
}

impl From<Series> for Column {
    fn from(series: Series) -> Self {
        Self(series.into())
    }
}

/// Each takes contiguous buffers. `gaps` has a byte for each row, which is 0 where it has a value.
#[pymethods]
impl Column {
    #[staticmethod]
    fn numbers(values: &Bound<'_, PyAny>) -> PyResult<Self> {
        Ok(Series::Numbers(copied(values)?).into())
    }

    #[staticmethod]
    fn integers(values: &Bound<'_, PyAny>, gaps: Option<&Bound<'_, PyAny>>) -> PyResult<Self> {
        Ok(Series::Integers(with_gaps(copied(values)?, gaps)?).into())
    }

    #[staticmethod]
    fn truths(values: &Bound<'_, PyAny>, gaps: Option<&Bound<'_, PyAny>>) -> PyResult<Self> {
        let truths = copied::<u8>(values)?.into_iter().map(|byte| byte != 0).collect();
        Ok(Series::Truths(with_gaps(truths, gaps)?).into())
    }

    #[staticmethod]
    fn times(seconds: &Bound<'_, PyAny>) -> PyResult<Self> {
        let times = copied(seconds)?.into_iter().map(|time: i64| Some(time).filter(|&it| it != NO_TIME));
        Ok(Series::Times(times.collect()).into())
    }

    #[staticmethod]
    fn texts(values: Vec<Option<PyBackedStr>>) -> Self {
        Series::Texts(values.iter().map(|text| text.as_deref().unwrap_or("")).collect()).into()
    }

    /// A code is a position among the names, and a negative one is a gap.
    #[staticmethod]
    fn categories(codes: &Bound<'_, PyAny>, names: Vec<String>, is_ordered: bool) -> PyResult<Self> {
        let codes = copied(codes)?.into_iter().map(|code: i64| u32::try_from(code).unwrap_or(u32::MAX)).collect();
        Ok(Series::Categories(Categories::new(names, codes).with_order(is_ordered)).into())
    }
}

/// An empty buffer need not be aligned, and would be refused.
fn copied<T: Element>(values: &Bound<'_, PyAny>) -> PyResult<Vec<T>> {
    if values.is_empty()? { Ok(Vec::new()) } else { PyBuffer::get(values)?.to_vec(values.py()) }
}

fn with_gaps<T>(values: Vec<T>, gaps: Option<&Bound<'_, PyAny>>) -> PyResult<Vec<Option<T>>> {
    let gaps: Vec<u8> = gaps.map(copied).transpose()?.unwrap_or_default();
    let is_there = |row: usize| gaps.get(row).is_none_or(|&gap| gap == 0);
    Ok(values.into_iter().enumerate().map(|(row, value)| is_there(row).then_some(value)).collect())
}
