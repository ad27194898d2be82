//! A result as an Arrow stream, in the plain types that every consumer takes.

use arrow_array::ffi_stream::FFI_ArrowArrayStream;
use arrow_array::{ArrayRef, BooleanArray, Float64Array, Int64Array, RecordBatch, RecordBatchIterator, StringArray};
use arrow_schema::{ArrowError, Field, Schema};
use indubi::Frame;
use indubi::sheet::{Cells, Series};
use std::ops::Range;
use std::sync::Arc;

/// The rows of a batch. Its texts must be under 2 GiB, which leaves 32 KiB for each.
const BATCH_ROWS: usize = 1 << 16;

/// Each batch is made when it is read, so a consumer that streams never holds two copies.
pub fn stream(frame: Frame) -> FFI_ArrowArrayStream {
    let field = |(header, series): (&str, &Arc<Series>)| {
        Some(Field::new(header, array(series, 0..0).ok()?.data_type().clone(), true))
    };
    let schema = Arc::new(Schema::new(frame.columns().filter_map(field).collect::<Vec<_>>()));
    let own_schema = schema.clone();
    let batches = (0..frame.rows()).step_by(BATCH_ROWS).map(move |start| {
        let rows = start..frame.rows().min(start + BATCH_ROWS);
        let arrays = frame.columns().map(|(_, series)| array(series, rows.clone())).collect::<Result<_, _>>()?;
        RecordBatch::try_new(own_schema.clone(), arrays)
    });
    FFI_ArrowArrayStream::new(Box::new(RecordBatchIterator::new(batches, schema)))
}

fn array(series: &Series, rows: Range<usize>) -> Result<ArrayRef, ArrowError> {
    Ok(match series {
        Series::Truths(all) => Arc::new(BooleanArray::from_iter(&all[rows])),
        Series::Integers(all) => Arc::new(Int64Array::from_iter(&all[rows])),
        Series::Numbers(_) => Arc::new(Float64Array::from_iter(rows.map(|row| series.number(row)))),
        Series::Texts(cells) => texts(cells, rows)?,
        _ => texts(&series.to_cells(), rows)?,
    })
}

/// The builder would panic on too much, and no panic may cross the C interface.
fn texts(cells: &Cells, rows: Range<usize>) -> Result<ArrayRef, ArrowError> {
    let bytes: usize = rows.clone().map(|row| cells.get(row).len()).sum();
    i32::try_from(bytes).map_err(|_| ArrowError::OffsetOverflowError(bytes))?;
    Ok(Arc::new(StringArray::from_iter_values(rows.map(|row| cells.get(row)))))
}
