"""Whatever a user may give as input, sorted into paths, tables and pages."""

import os
from collections.abc import Iterable, Mapping
from typing import Any, Protocol, TypeAlias

from indubi import _frames, _indubi
from indubi._errors import InputError
from indubi._options import Path
from indubi._pages import Page, Pages
from indubi._table import Table


class ArrowStream(Protocol):
    """A frame of pandas or polars, a table of pyarrow, and their like."""

    def __arrow_c_stream__(self, requested_schema: Any = None) -> Any: ...


Source: TypeAlias = Path | Page | Pages | ArrowStream | Mapping[str, Any]
Input: TypeAlias = Source | Iterable[Source]


def gather(given: Input) -> _indubi.Sources:
    """A dict of frames gives related tables, each under its name."""
    if isinstance(given, Mapping) and any(map(_is_table, given.values())):
        return _indubi.Sources([], [_table(frame, str(name)) for name, frame in given.items()], [])
    items = list(given) if _is_several(given) and isinstance(given, Iterable) else [given]
    if not items:
        raise InputError("there is no input; give a file, a folder, pages or a data frame")
    paths: list[Path] = []
    tables: list[_indubi.Table] = []
    pages: list[_indubi.Pages] = []
    for item in items:
        if isinstance(item, str | os.PathLike):
            paths.append(item)
        elif isinstance(item, Page | Pages):
            pages.append(item._native)
        else:
            tables.append(_table(item, f"data frame {len(tables) + 1}" if tables else "data frame"))
    return _indubi.Sources(paths, tables, pages)


def _is_table(data: object) -> bool:
    return _frames.is_frame(data) or isinstance(data, Mapping)


def _is_several(given: Any) -> bool:
    if _frames.is_instance(given, "numpy", "ndarray"):
        return bool(given.ndim == 1 and not given.dtype.names)
    return not (isinstance(given, str | bytes) or _is_table(given))


def _table(data: Any, name: str) -> _indubi.Table:
    if isinstance(data, Table):
        return data._native.called(name)
    if _frames.is_instance(data, "pandas", "DataFrame"):
        # An index with a name is a column in all but form, such as a key or the page.
        named = [level for level in data.index.names if level is not None and level not in data.columns]
        data = data.reset_index(named) if named else data
    frame = _frames.view(data)
    if frame is None:
        raise TypeError(f"{type(data).__name__!r} cannot be read; give paths, pages, a data frame or a dict of frames")
    return frame.table(name)
