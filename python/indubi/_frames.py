"""A table of any library, seen as headers and columns. A column is converted only if it is asked for."""

import sys
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from indubi import _columns, _indubi
from indubi._errors import InputError


@dataclass(frozen=True)
class Frame:
    headers: Sequence[str]
    rows: int
    convert: Callable[[int], _indubi.Column]

    def columns(self, positions: Iterable[int] | None = None) -> list[tuple[str, _indubi.Column]]:
        """All of them by default."""
        wanted = range(len(self.headers)) if positions is None else positions
        return [(self.headers[position], self._column(position)) for position in wanted]

    def table(self, name: str) -> _indubi.Table:
        return _indubi.Table(name, self.rows, self.columns())

    def _column(self, position: int) -> _indubi.Column:
        try:
            return self.convert(position)
        except TypeError as cause:
            raise TypeError(f"column {self.headers[position]}: {cause}") from None


def is_instance(data: object, module: str, name: str) -> bool:
    """Without importing the module, which whoever made such an object has done."""
    return isinstance(data, getattr(sys.modules.get(module), name, ()))


def is_frame(data: object) -> bool:
    """Whether it is a pandas frame, or an Arrow table such as a frame of polars."""
    is_one_column = hasattr(data, "dtype") or is_instance(data, "pyarrow", "ChunkedArray")
    return is_instance(data, "pandas", "DataFrame") or (hasattr(data, "__arrow_c_stream__") and not is_one_column)


def view(data: Any) -> Frame | None:
    """None if it is no table."""
    if is_instance(data, "pandas", "DataFrame"):
        headers = [str(header) for header in data.columns]
        return Frame(headers, len(data), lambda position: _columns.of_pandas(data.iloc[:, position]))
    if is_instance(data, "polars", "DataFrame"):
        return Frame(data.columns, len(data), lambda position: _columns.of_polars(data.to_series(position)))
    if is_instance(data, "numpy", "ndarray"):
        return _of_array(data)
    if is_frame(data):
        table = _indubi.ArrowTable(data)
        return Frame(table.headers(), len(table), table.column)
    return of_dict(data) if isinstance(data, Mapping) else None


def numbered(position: int) -> str:
    """The header of a column that has none, as scikit-learn names it."""
    return f"x{position}"


def _of_array(data: Any) -> Frame:
    if data.dtype.names and data.ndim == 1:
        return of_dict({name: data[name] for name in data.dtype.names})
    if data.ndim != 2:
        raise InputError(f"the array has {data.ndim} dimensions; give it two, rows and columns")
    if is_instance(data, "numpy", "matrix"):
        data = data.A
    headers = [numbered(position) for position in range(data.shape[1])]
    return Frame(headers, len(data), lambda position: _columns.of_numpy(data[:, position]))


def of_dict(data: Mapping[object, Any]) -> Frame:
    columns = list(data.values())
    return Frame([str(it) for it in data], len(columns[0]) if columns else 0, lambda at: _of_sequence(columns[at]))


def _of_sequence(values: Any) -> _indubi.Column:
    if is_instance(values, "pandas", "Series"):
        return _columns.of_pandas(values)
    if is_instance(values, "polars", "Series"):
        return _columns.of_polars(values)
    if is_instance(values, "numpy", "ndarray") and values.ndim == 1:
        return _columns.of_numpy(values)
    return _columns.of_objects(values)
