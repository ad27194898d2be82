"""One column of pandas, NumPy or plain Python, handed over with its type.

No library is imported that the column does not come from.
"""

import datetime
import decimal
import math
import numbers
from array import array
from collections.abc import Callable, Iterable, Sequence
from typing import Any

from indubi._indubi import ArrowTable, Column

EPOCH = datetime.datetime(1970, 1, 1)
SECOND = datetime.timedelta(seconds=1)
# NumPy's "not a time".
NO_TIME = -(2**63)
# Larger whole numbers are hashes or ids, and stay exact as text.
LARGEST_INTEGER = 2**63 - 1
LISTS = (list, tuple, set)


def of_pandas(series: Any) -> Column:
    import numpy as np
    import pandas as pd

    dtype = series.dtype
    if isinstance(dtype, pd.CategoricalDtype):
        return of_categories(series.cat.codes, dtype.categories, is_ordered=bool(dtype.ordered))
    if isinstance(dtype, pd.ArrowDtype) or getattr(dtype, "storage", None) == "pyarrow":
        return ArrowTable(series.to_frame(str(series.name)).reset_index(drop=True)).column(0)
    if isinstance(dtype, pd.DatetimeTZDtype):
        return of_numpy(series.dt.tz_convert(None).to_numpy())
    if isinstance(dtype, pd.IntervalDtype):
        return of_pandas(series.astype("category"))
    if isinstance(dtype, pd.PeriodDtype):
        return of_numpy(series.dt.start_time.to_numpy())
    if dtype == object and pd.api.types.infer_dtype(series) == "boolean":
        # So pandas keeps truth values with gaps, and it looks through them far faster than a loop does.
        gaps = series.isna().to_numpy()
        return of_numpy(np.ma.array(np.where(gaps, False, series.to_numpy()).astype(bool), mask=gaps))
    if isinstance(dtype, np.dtype | pd.SparseDtype) and dtype != object:
        return of_numpy(np.asarray(series))
    if dtype.kind in "biuf":
        return of_numpy(np.ma.array(series.to_numpy(dtype.numpy_dtype, na_value=0), mask=series.isna().to_numpy()))
    return of_objects(series.to_numpy(object, na_value=None).tolist())


def of_polars(series: Any) -> Column:
    # polars hands these over in ways of its own, which Arrow's format does not have.
    if any(name in str(series.dtype) for name in ("Null", "Object", "Int128")):
        return of_objects(series.to_list())
    return ArrowTable(series.to_frame()).column(0)


def of_categories(codes: Any, names: Iterable[object], *, is_ordered: bool = False) -> Column:
    import numpy as np

    return Column.categories(np.ascontiguousarray(codes, np.int64), [name_of(it) for it in names], is_ordered)


def of_numpy(values: Any) -> Column:
    """From an array of one dimension, which may be masked."""
    import numpy as np

    kind, data = values.dtype.kind, np.ma.getdata(values)
    gaps = np.ascontiguousarray(values.mask).view(np.uint8) if np.ma.is_masked(values) else None
    if kind == "b":
        return Column.truths(np.ascontiguousarray(data).view(np.uint8), gaps)
    if kind in "iu" and data.max(initial=0) <= LARGEST_INTEGER:
        return Column.integers(np.require(data, np.int64, ["C", "A"]), gaps)
    if kind == "f":
        return Column.numbers(np.require(np.ma.filled(values, np.nan), np.float64, ["C", "A"]))
    if kind == "M":
        return Column.times(np.ma.filled(values, np.datetime64("NaT", "s")).astype("datetime64[s]").view(np.int64))
    if kind == "m":
        return of_numpy(values / np.timedelta64(1, "s"))
    return of_objects((values.astype(str) if kind == "S" else values).tolist())


def of_objects(values: Iterable[Any]) -> Column:
    """From Python's own values. A column of several kinds is read as text, as it would be from a file."""
    cells = list(values)
    kinds = set(map(type, cells))
    if kinds <= {str, type(None)}:
        return Column.texts(cells)
    cells = [_plain(cell) for cell in cells]
    kinds = set(map(type, cells)) - {type(None)}
    gaps = bytes(cell is None for cell in cells)

    def are_all(*wanted: type) -> bool:
        return all(issubclass(kind, wanted) for kind in kinds)

    def packed(code: str, convert: Callable[[Any], Any], gap: float) -> "array[Any]":
        return array(code, (gap if cell is None else convert(cell) for cell in cells))

    if kinds == {bool}:
        return Column.truths(bytes(map(bool, cells)), gaps)
    are_small = all(abs(cell) <= LARGEST_INTEGER for cell in cells if isinstance(cell, int))
    if kinds and are_all(int) and are_small:
        return Column.integers(packed("q", int, 0), gaps)
    if are_all(numbers.Real, decimal.Decimal) and are_small:
        return Column.numbers(packed("d", float, math.nan))
    if are_all(datetime.date):
        return Column.times(packed("q", _seconds, NO_TIME))
    return Column.texts([_text(cell) for cell in cells])


def of_kind(values: Sequence[Any], kind: str) -> Column:
    """From the values of a result's column, whose kind is known even if it has nothing but gaps."""
    gaps = bytes(value is None for value in values)
    if kind == "truths":
        return Column.truths(bytes(map(bool, values)), gaps)
    if kind == "integers":
        return Column.integers(array("q", (value or 0 for value in values)), gaps)
    if kind == "numbers":
        return Column.numbers(array("d", (math.nan if value is None else value for value in values)))
    return Column.texts(values)


def is_gap(cell: object) -> bool:
    """In any library's spelling."""
    is_nan = isinstance(cell, float | decimal.Decimal) and math.isnan(cell)
    return cell is None or is_nan or type(cell).__name__ in ("NAType", "NaTType")


def _plain(cell: Any) -> Any:
    """A value without NumPy's wrapping, with None for a gap, and a time span in seconds."""
    if type(cell).__module__ == "numpy":
        is_time = cell.dtype.kind in "mM"
        cell = (cell.astype(cell.dtype.kind + "8[us]") if is_time else cell).tolist()
    if is_gap(cell):
        return None
    if isinstance(cell, datetime.time):
        cell = datetime.datetime.combine(EPOCH, cell, tzinfo=None) - EPOCH
    return cell.total_seconds() if isinstance(cell, datetime.timedelta) else cell


def _seconds(day: datetime.date) -> int:
    """Since 1970. A time with a zone counts in UTC."""
    if not isinstance(day, datetime.datetime):
        return (day - EPOCH.date()) // SECOND
    return (datetime.datetime.combine(day.date(), day.time()) - EPOCH - (day.utcoffset() or 0 * SECOND)) // SECOND


def name_of(category: object) -> str:
    """As the other libraries' categories are spelled, where a whole number has no point."""
    if isinstance(category, bool):
        return str(category).lower()
    return str(int(category) if isinstance(category, float) and category.is_integer() else category)


def _text(cell: object) -> str | None:
    if cell is None or isinstance(cell, str):
        return cell
    if isinstance(cell, LISTS):
        return " ".join(name_of(item) for item in _in_order(cell))
    if isinstance(cell, numbers.Real | decimal.Decimal | datetime.date) or hasattr(cell, "__fspath__"):
        return name_of(cell)
    raise TypeError(f"each argument must be a string, a number, a date or a truth value, not {type(cell).__name__!r}")


def _in_order(items: Sequence[object] | set[object]) -> Sequence[object]:
    return sorted(items, key=str) if isinstance(items, set) else items
