"""The reasons for decisions."""

import json
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Any, overload

from indubi import _html

# The explanations that are shown of many.
SHOWN = 20


class Explanation:
    """Why one decision was made. `str` gives the words of `indubi explain`."""

    def __init__(self, text: str, fields: str) -> None:
        self._text = text
        self._json = fields

    @cached_property
    def _fields(self) -> dict[str, Any]:
        return self.to_dict()

    @property
    def source(self) -> str:
        return str(self._fields["source"])

    @property
    def object(self) -> str:
        return str(self._fields["object"])

    @property
    def concept(self) -> str:
        return str(self._fields["concept"])

    @property
    def value(self) -> str:
        return str(self._fields["value"])

    @property
    def score(self) -> float:
        return float(self._fields["score"])

    @property
    def rule(self) -> str:
        """The name of the rule that weighed most, if any did."""
        return str(self._fields["rule"])

    def to_dict(self) -> dict[str, Any]:
        """All of it, as `indubi explain --format json` gives it: the rules that fired, the sums, the nearest miss."""
        fields: dict[str, Any] = json.loads(self._json)
        return fields

    def __repr__(self) -> str:
        return self._text


class Explanations(Sequence[Explanation]):
    """One for each decision. `str` gives all their words, under the names of their sources."""

    def __init__(self, explanations: Iterable[Explanation]) -> None:
        self._all = tuple(explanations)

    def __len__(self) -> int:
        return len(self._all)

    @overload
    def __getitem__(self, index: int) -> Explanation: ...
    @overload
    def __getitem__(self, index: slice) -> "Explanations": ...
    def __getitem__(self, index: int | slice) -> "Explanation | Explanations":
        return Explanations(self._all[index]) if isinstance(index, slice) else self._all[index]

    def __str__(self) -> str:
        parts, source = [], None
        for explanation in self:
            if explanation.source != source:
                source = explanation.source
                parts.append(f"== {source}")
            parts.append(str(explanation))
        return "\n\n".join(parts)

    def __repr__(self) -> str:
        more = f"\n\nThe first of {_html.counted(len(self), 'explanation')}" if len(self) > SHOWN else ""
        return str(self[:SHOWN]) + more
