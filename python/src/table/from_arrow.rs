//! Any table that speaks Arrow's C stream interface. Its columns are converted as they are asked for.

use super::Column;
use crate::errors::InputError;
use arrow_array::cast::AsArray;
use arrow_array::ffi_stream::RecordBatchStreamReader;
use arrow_array::types::*;
use arrow_array::{Array, ArrayRef, ArrowPrimitiveType, RecordBatch, RecordBatchReader};
use arrow_pyarrow::FromPyArrow;
use arrow_schema::{DataType, Field, SchemaRef, TimeUnit};
use indubi::sheet::{Categories, Cells, Series};
use pyo3::exceptions::{PyIndexError, PyTypeError};
use pyo3::prelude::*;
use std::collections::HashMap;
use std::panic::{AssertUnwindSafe, catch_unwind};

const SECONDS_A_DAY: i64 = 86_400;

#[pyclass(frozen, module = "indubi._indubi")]
pub struct ArrowTable {
    schema: SchemaRef,
    batches: Vec<RecordBatch>,
}

#[pymethods]
impl ArrowTable {
    #[new]
    fn new(source: &Bound<'_, PyAny>) -> PyResult<Self> {
        let unreadable =
            |cause: &dyn std::fmt::Display| InputError::new_err(format!("the Arrow table cannot be read: {cause}"));
        let read = || {
            let reader = RecordBatchStreamReader::from_pyarrow_bound(source)?;
            let schema = reader.schema();
            // The source may need the GIL for its batches, from a thread of its own.
            let batches = source.py().detach(|| reader.collect::<Result<_, _>>());
            Ok(Self { schema, batches: batches.map_err(|cause| unreadable(&cause))? })
        };
        // The Arrow library asserts what the format requires.
        catch_unwind(AssertUnwindSafe(read)).unwrap_or_else(|_| Err(unreadable(&"it is no valid table")))
    }

    fn __len__(&self) -> usize {
        self.batches.iter().map(RecordBatch::num_rows).sum()
    }

    fn headers(&self) -> Vec<&str> {
        self.schema.fields().iter().map(|field| field.name().as_str()).collect()
    }

    fn column(&self, py: Python<'_>, position: usize) -> PyResult<Column> {
        let field =
            self.schema.fields().get(position).ok_or_else(|| PyIndexError::new_err("there is no such column"))?;
        let chunks: Vec<ArrayRef> = self.batches.iter().map(|batch| batch.column(position).clone()).collect();
        py.detach(|| {
            // The interface checks nothing, and text that is not UTF-8 must not pass for a `str`.
            if let Some(cause) = chunks.iter().find_map(|chunk| chunk.to_data().validate_full().err()) {
                return Err(InputError::new_err(format!("column {} is damaged: {cause}", field.name())));
            }
            series(field, &chunks).map(Column::from).ok_or_else(|| {
                PyTypeError::new_err(format!("no rule can test the type {}; drop or convert it", field.data_type()))
            })
        })
    }
}

/// `None` for a type that rules have no use for.
fn series(field: &Field, chunks: &[ArrayRef]) -> Option<Series> {
    use DataType::*;
    let rows = || chunks.iter().map(|chunk| chunk.len()).sum();
    Some(match field.data_type() {
        Null => Series::Numbers(vec![f64::NAN; rows()]),
        Boolean => Series::Truths(chunks.iter().flat_map(|chunk| chunk.as_boolean()).collect()),
        Int8 => integers::<Int8Type>(chunks),
        Int16 => integers::<Int16Type>(chunks),
        Int32 => integers::<Int32Type>(chunks),
        Int64 => integers::<Int64Type>(chunks),
        UInt8 => integers::<UInt8Type>(chunks),
        UInt16 => integers::<UInt16Type>(chunks),
        UInt32 => integers::<UInt32Type>(chunks),
        UInt64 => unsigned(chunks),
        Float16 => numbers::<Float16Type>(chunks, f64::from),
        Float32 => numbers::<Float32Type>(chunks, f64::from),
        Float64 => numbers::<Float64Type>(chunks, |number| number),
        Decimal32(_, scale) => numbers::<Decimal32Type>(chunks, |units| scaled(units.into(), *scale)),
        Decimal64(_, scale) => numbers::<Decimal64Type>(chunks, |units| scaled(units.into(), *scale)),
        Decimal128(_, scale) => numbers::<Decimal128Type>(chunks, |units| scaled(units, *scale)),
        Date32 => times::<Date32Type>(chunks, |days| i64::from(days) * SECONDS_A_DAY),
        Date64 => times::<Date64Type>(chunks, |ticks| ticks.div_euclid(1_000)),
        Timestamp(TimeUnit::Second, _) => times::<TimestampSecondType>(chunks, |ticks| ticks),
        Timestamp(TimeUnit::Millisecond, _) => {
            times::<TimestampMillisecondType>(chunks, |ticks| ticks.div_euclid(1_000))
        }
        Timestamp(TimeUnit::Microsecond, _) => {
            times::<TimestampMicrosecondType>(chunks, |ticks| ticks.div_euclid(1_000_000))
        }
        Timestamp(TimeUnit::Nanosecond, _) => {
            times::<TimestampNanosecondType>(chunks, |ticks| ticks.div_euclid(1_000_000_000))
        }
        Duration(TimeUnit::Second) => numbers::<DurationSecondType>(chunks, |ticks| ticks as f64),
        Duration(TimeUnit::Millisecond) => numbers::<DurationMillisecondType>(chunks, |ticks| ticks as f64 / 1e3),
        Duration(TimeUnit::Microsecond) => numbers::<DurationMicrosecondType>(chunks, |ticks| ticks as f64 / 1e6),
        Duration(TimeUnit::Nanosecond) => numbers::<DurationNanosecondType>(chunks, |ticks| ticks as f64 / 1e9),
        Time32(TimeUnit::Second) => numbers::<Time32SecondType>(chunks, f64::from),
        Time32(TimeUnit::Millisecond) => numbers::<Time32MillisecondType>(chunks, |ticks| f64::from(ticks) / 1e3),
        Time64(TimeUnit::Microsecond) => numbers::<Time64MicrosecondType>(chunks, |ticks| ticks as f64 / 1e6),
        Time64(TimeUnit::Nanosecond) => numbers::<Time64NanosecondType>(chunks, |ticks| ticks as f64 / 1e9),
        Utf8 => texts(chunks.iter().flat_map(|chunk| chunk.as_string::<i32>())),
        LargeUtf8 => texts(chunks.iter().flat_map(|chunk| chunk.as_string::<i64>())),
        Utf8View => texts(chunks.iter().flat_map(|chunk| chunk.as_string_view())),
        Dictionary(..) => Series::Categories(categories(chunks)?.with_order(field.dict_is_ordered() == Some(true))),
        List(_) => lists(chunks.iter().flat_map(|chunk| chunk.as_list::<i32>().iter()))?,
        LargeList(_) => lists(chunks.iter().flat_map(|chunk| chunk.as_list::<i64>().iter()))?,
        _ => return None,
    })
}

fn values<T: ArrowPrimitiveType>(chunks: &[ArrayRef]) -> impl Iterator<Item = Option<T::Native>> {
    chunks.iter().flat_map(|chunk| chunk.as_primitive::<T>())
}

fn integers<T: ArrowPrimitiveType<Native: Into<i64>>>(chunks: &[ArrayRef]) -> Series {
    Series::Integers(values::<T>(chunks).map(|value| value.map(Into::into)).collect())
}

/// Those too large for a signed number are hashes or ids, and stay exact as text.
fn unsigned(chunks: &[ArrayRef]) -> Series {
    let signed = values::<UInt64Type>(chunks).map(|value| value.map(i64::try_from).transpose());
    let spelled = || values::<UInt64Type>(chunks).map(|value| value.map(|it| it.to_string()).unwrap_or_default());
    signed.collect::<Result<_, _>>().map_or_else(|_| Series::Texts(spelled().collect()), Series::Integers)
}

fn numbers<T: ArrowPrimitiveType>(chunks: &[ArrayRef], number: impl Fn(T::Native) -> f64) -> Series {
    Series::Numbers(values::<T>(chunks).map(|value| value.map_or(f64::NAN, &number)).collect())
}

fn scaled(units: i128, decimals: i8) -> f64 {
    units as f64 / 10_f64.powi(decimals.into())
}

fn times<T: ArrowPrimitiveType>(chunks: &[ArrayRef], seconds: impl Fn(T::Native) -> i64) -> Series {
    Series::Times(values::<T>(chunks).map(|value| value.map(&seconds)).collect())
}

fn texts<'a>(values: impl Iterator<Item = Option<&'a str>> + Clone) -> Series {
    let values = values.map(|text| text.unwrap_or(""));
    let mut cells = Cells::with_capacity(values.clone().count(), values.clone().map(str::len).sum());
    values.for_each(|text| cells.push(text));
    Series::Texts(cells)
}

/// The values of a dictionary or of one list.
fn spelled(values: ArrayRef) -> Option<Cells> {
    match series(&Field::new("", values.data_type().clone(), true), &[values])? {
        Series::Texts(cells) => Some(cells),
        other => Some(other.to_cells()),
    }
}

/// Each chunk may have a dictionary of its own.
fn categories(chunks: &[ArrayRef]) -> Option<Categories> {
    let (mut names, mut known, mut codes) = (Vec::new(), HashMap::new(), Vec::new());
    for chunk in chunks.iter().map(|chunk| chunk.as_any_dictionary()) {
        let mut code_of = |name: &str| {
            *known.entry(name.to_owned()).or_insert_with(|| {
                names.push(name.to_owned());
                names.len() as u32 - 1
            })
        };
        let own: Vec<u32> = spelled(chunk.values().clone())?.iter().map(&mut code_of).collect();
        let keys = if own.is_empty() { Vec::new() } else { chunk.normalized_keys() };
        codes.extend((0..chunk.len()).map(|row| if chunk.is_valid(row) { own[keys[row]] } else { u32::MAX }));
    }
    Some(Categories::new(names, codes))
}

/// With spaces between their items, as the column `links` has them.
fn lists(rows: impl Iterator<Item = Option<ArrayRef>>) -> Option<Series> {
    let joined = |items: ArrayRef| Some(spelled(items)?.iter().collect::<Vec<_>>().join(" "));
    rows.map(|items| items.map_or(Some(String::new()), joined)).collect::<Option<Cells>>().map(Series::Texts)
}
