"""Pages that have been read."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple, overload

from indubi import _html, _indubi, _picture
from indubi._table import Table

# The pages that a notebook shows of a collection, and how high each is in pixels.
SHOWN = 6
THUMBNAIL = 360


class Box(NamedTuple):
    """From the top left of the page, in its unit."""

    x0: float
    y0: float
    x1: float
    y1: float


@dataclass(frozen=True)
class Block:
    """A block, or a line within one. Its `label` is empty for "none of these", and `?` if nobody has judged it."""

    id: str
    box: Box
    kind: str
    text: str
    label: str
    links: tuple[str, ...]
    lines: tuple["Block", ...]

    @classmethod
    def _of(cls, fields: dict[str, Any]) -> "Block":
        nested: dict[str, Any] = {
            "box": Box(*fields["box"]),
            "links": tuple(fields["links"]),
            "lines": tuple(map(cls._of, fields["lines"])),
        }
        return cls(**fields | nested)


class Page:
    """One page. A notebook shows it as a picture with its labels."""

    def __init__(self, native: _indubi.Pages) -> None:
        self._native = native

    @cached_property
    def _fields(self) -> Any:
        return json.loads(self._native.fields(0))

    @property
    def name(self) -> str:
        """As the column `source` has it."""
        return str(self._fields["name"])

    @property
    def width(self) -> float:
        return float(self._fields["width"])

    @property
    def height(self) -> float:
        return float(self._fields["height"])

    @property
    def page_class(self) -> str:
        """Empty if it has none."""
        return str(self._fields["page_class"])

    @property
    def document(self) -> str | None:
        """None for a loose page."""
        document: str | None = self._fields["document"]
        return document

    @property
    def number(self) -> int | None:
        """Its place in its document."""
        number: int | None = self._fields["number"]
        return number

    @cached_property
    def blocks(self) -> tuple[Block, ...]:
        return tuple(map(Block._of, self._fields["blocks"]))

    def to_svg(self, height: int = 720) -> str:
        """A picture of its blocks and their labels, so many pixels high. It is drawn on its scan, if it has one."""
        return _picture.svg(self, self._native.preview(0, 2 * height), height)

    def __repr__(self) -> str:
        return f"<indubi.Page {self.name!r} with {_html.counted(len(self.blocks), 'block')}>"

    def _repr_svg_(self) -> str:
        return self.to_svg()


class Pages:
    """Pages to iterate, index and slice. Through Arrow's interface they are a table of their blocks."""

    # It is no `Sequence`, which polars would take for a list of objects.

    def __init__(self, native: _indubi.Pages) -> None:
        self._native = native

    def to_table(self) -> Table:
        """A row for each block and line, with the columns of a block table."""
        return Table(self._native.to_table())

    def __arrow_c_stream__(self, requested_schema: object = None) -> object:
        return self.to_table().__arrow_c_stream__(requested_schema)

    def __len__(self) -> int:
        return len(self._native)

    def __iter__(self) -> Iterator[Page]:
        return (self[position] for position in range(len(self)))

    @overload
    def __getitem__(self, index: int) -> Page: ...
    @overload
    def __getitem__(self, index: slice) -> "Pages": ...
    def __getitem__(self, index: int | slice) -> "Page | Pages":
        chosen = range(len(self))[index]
        return Page(self._native.take([chosen])) if isinstance(chosen, int) else Pages(self._native.take(list(chosen)))

    def __repr__(self) -> str:
        return f"<indubi.Pages: {_html.counted(len(self), 'page')}>"

    def _repr_html_(self) -> str:
        pictures = "".join(page.to_svg(THUMBNAIL) for page in self[:SHOWN])
        size = ("The first of " if len(self) > SHOWN else "") + _html.counted(len(self), "page")
        return f'<div style="display:flex;flex-wrap:wrap;gap:8px">{pictures}</div>{_html.paragraph(size)}'
