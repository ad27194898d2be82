"""A result in columns."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from indubi import _columns, _html, _indubi

if TYPE_CHECKING:
    import pandas

# The rows that are shown.
SHOWN = 10
PANDAS_TYPES = {"truths": "boolean", "integers": "Int64", "numbers": "float64", "texts": "str"}


class Table:
    """Rows that any library takes through Arrow's interface, as in `pyarrow.table(rows)` and `polars.DataFrame(rows)`.

    Iterating gives a dict for each row, and `rows["value"]` a column as a list.
    """

    def __init__(self, native: _indubi.Table) -> None:
        self._native = native

    @property
    def columns(self) -> list[str]:
        """The names of its columns."""
        return self._native.headers()

    def to_dict(self) -> dict[str, list[Any]]:
        """A list for each column."""
        return {column: self[column] for column in self.columns}

    def to_pandas(self) -> "pandas.DataFrame":
        """A pandas frame, for which pyarrow is not needed."""
        import pandas

        types = (PANDAS_TYPES[kind] for kind in self._native.kinds())
        columns = zip(self.columns, types, strict=True)
        return pandas.DataFrame({name: pandas.Series(self[name], dtype=dtype) for name, dtype in columns})

    def __arrow_c_stream__(self, requested_schema: object = None) -> object:
        return self._native.arrow_stream()

    def __len__(self) -> int:
        return len(self._native)

    def __getitem__(self, column: str) -> list[Any]:
        return self._native.values(column, len(self))

    def __iter__(self) -> Iterator[dict[str, Any]]:
        columns = self.to_dict()
        return (dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Table) and self.to_dict() == other.to_dict()

    def __getstate__(self) -> dict[str, Any]:
        return {"rows": len(self), "kinds": self._native.kinds(), "columns": self.to_dict()}

    def __setstate__(self, state: dict[str, Any]) -> None:
        kinds = zip(state["columns"].items(), state["kinds"], strict=True)
        columns = [(name, _columns.of_kind(values, kind)) for (name, values), kind in kinds]
        self._native = _indubi.Table("rows", state["rows"], columns)

    def __repr__(self) -> str:
        rows = [self.columns, *([" ".join(str(cell).split()) for cell in row] for row in self._head())]
        widths = [max(len(row[at]) for row in rows) for at in range(len(self.columns))]
        lines = ("  ".join(cell.ljust(width) for cell, width in zip(row, widths, strict=True)) for row in rows)
        return "\n".join([*map(str.rstrip, lines), self._size()])

    def _repr_html_(self) -> str:
        return _html.table(self.columns, self._head()) + _html.paragraph(self._size())

    def _head(self) -> list[list[object]]:
        rows = zip(*(self._native.values(column, SHOWN) for column in self.columns), strict=True)
        return [[round(it, 3) if isinstance(it, float) else "" if it is None else it for it in row] for row in rows]

    def _size(self) -> str:
        return ("The first of " if len(self) > SHOWN else "") + _html.counted(len(self), "row")
