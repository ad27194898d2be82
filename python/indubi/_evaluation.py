"""How a model or the learner fared."""

import json
from collections.abc import Iterator, Mapping
from typing import Any

from indubi import _frames, _html
from indubi._table import Table


def _table(records: list[dict[str, Any]], columns: str) -> Table:
    frame = _frames.of_dict({column: [record[column] for record in records] for column in columns.split()})
    return Table(frame.table("scores"))


class Scores:
    """How the decisions on one concept fared. Shares are from 0 to 1."""

    def __init__(self, fields: dict[str, Any]) -> None:
        self._fields = fields

    @property
    def examples(self) -> int:
        return int(self._fields["examples"])

    @property
    def accuracy(self) -> float:
        return float(self._fields["accuracy"])

    @property
    def macro_f1(self) -> float:
        return float(self._fields["macro_f1"])

    @property
    def baseline_accuracy(self) -> float:
        """That of always guessing the commonest value."""
        return float(self._fields["baseline_accuracy"])

    @property
    def caveats(self) -> tuple[str, ...]:
        """The reasons why these figures say less than they seem to."""
        return tuple(self._fields["caveats"])

    @property
    def by_value(self) -> Table:
        """A row for each value, with its precision, recall and F1."""
        return _table(self._fields["values"], "value examples decided right precision recall f1")

    @property
    def confusion(self) -> Table:
        """How often each true value was decided as each value."""
        return _table(self._fields["confusion"], "true decided count")

    def __repr__(self) -> str:
        figures = (
            f"Macro-F1 {self.macro_f1:.1%}, accuracy {self.accuracy:.1%} on {_html.counted(self.examples, 'example')}."
        )
        return " ".join(
            [figures, f"Always guessing the commonest would score {self.baseline_accuracy:.1%}.", *self.caveats]
        )

    def _repr_html_(self) -> str:
        def row(it: dict[str, Any]) -> list[object]:
            shares = (round(100 * it[share], 1) for share in ("precision", "recall", "f1"))
            return [_html.shown(it["value"]), it["examples"], it["decided"], it["right"], *shares]

        header = ["value", "examples", "decided", "right", "precision", "recall", "F1"]
        return _html.table(header, map(row, self._fields["values"]), repr(self))


class Evaluation(Mapping[str, Scores]):
    """The scores of each concept, as in `evaluation["label"].macro_f1`."""

    def __init__(self, fields: str) -> None:
        self._json = fields
        self._fields = self.to_dict()

    @property
    def method(self) -> str:
        """How it was tested, in words."""
        return str(self._fields["method"])

    @property
    def by_rule(self) -> Table:
        """How each rule of a given model fared here. It has no rows if the learner was tested."""
        columns = "concept rule value body learned_right learned_wrong right wrong mostly_wrong base_rate led led_right"
        return _table(self._fields.get("by_clause", []), columns)

    def to_dict(self) -> dict[str, Any]:
        """All of it, as `indubi evaluate --format json` gives it."""
        fields: dict[str, Any] = json.loads(self._json)
        return fields

    def __getitem__(self, concept: str) -> Scores:
        return Scores(self._fields["concepts"][concept])

    def __iter__(self) -> Iterator[str]:
        return map(str, self._fields["concepts"])

    def __len__(self) -> int:
        return len(self._fields["concepts"])

    def __repr__(self) -> str:
        return "\n".join([f"{self.method}.", *(f"{concept}: {scores!r}" for concept, scores in self.items())])

    def _repr_html_(self) -> str:
        concepts = (f"<p><b>{_html.escaped(concept)}</b></p>{it._repr_html_()}" for concept, it in self.items())
        return _html.paragraph(f"{self.method}.") + "".join(concepts)
