"""The keyword options. Each is the command's flag of the same name; docs/commands.md says what they do."""

import os
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, Literal, TypedDict

from indubi._progress import Progress, StatusLine, listener

Path = str | os.PathLike[str]


class Running(TypedDict, total=False):
    threads: int | None
    """One for each core by default."""
    progress: bool | Callable[[Progress], object] | None
    """Whether to show it, or a function that hears it. By default it shows in a terminal or a notebook."""


class Tolerating(TypedDict, total=False):
    on_error: Literal["raise", "warn"]
    """With `warn`, a file that cannot be read gives a warning and the others are used."""


class Tables(TypedDict, total=False):
    target: str | None
    key: str | Iterable[str] | None


class Truth(TypedDict, total=False):
    class_from_folder: bool
    on_scans: bool
    unit: Literal["block", "line"]
    partial_labels: bool
    rename: dict[str, str] | None
    ignore: str | Iterable[str] | None
    ignore_column: str | Iterable[str] | None


class Deciding(TypedDict, total=False):
    matching: Literal["strict", "exact", "heuristic"] | None
    threshold: float | None


class Reading(Running, Tolerating, Truth, total=False):
    pass


class Applying(Running, Tolerating, Deciding, total=False):
    budget: int | None


class Testing(Running, Tables, Truth, Deciding, total=False):
    pass


class Learning(Testing, total=False):
    concept: str | None
    strategy: Literal["weighted", "covering", "characteristic"] | None
    max_rules: int | None
    description: Literal["plain", "full", "paper", "symbolic"] | None
    seed: int
    time_limit: float | None
    max_literals: int | None
    max_variables: int | None
    lookahead: int | None
    beam: int | None
    offered: int | None
    consistent: int | None
    prefer: Sequence[str] | None
    seed_choice: Literal["random", "distance"] | None


class Exporting(Running, Tolerating, total=False):
    drop: str | Iterable[str] | None
    role: dict[str, str] | None
    rows: Literal["document", "page"] | None


@contextmanager
def running(options: Mapping[str, object], **more: object) -> Iterator[dict[str, Any]]:
    """The options as the compiled jobs take them, for as long as one runs."""
    listen = listener(options.get("progress"))
    hear = None if listen is None else lambda doing, done, total: listen(Progress(doing, done, total))
    try:
        yield {**options, **more, "progress": hear}
    finally:
        if isinstance(listen, StatusLine):
            listen.close()
