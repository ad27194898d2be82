"""A model: its rules, its file, and what it says of new input."""

from collections.abc import Callable, Iterable
from typing import Any, Unpack

from indubi import _html, _indubi
from indubi._errors import InputError
from indubi._evaluation import Evaluation
from indubi._explanation import Explanation, Explanations
from indubi._options import Applying, Path, Testing, running
from indubi._pages import Pages
from indubi._rules import Rule, Rules
from indubi._sources import Input, gather
from indubi._table import Table


class Model:
    """Rules, learned or written by hand. `str` gives the text of their file, and a pickle holds just that.

    It comes from `indubi.learn`, `Model.load` or `Model.parse`, and never changes: an edit gives a new one. Any number
    of threads may use it at once.
    """

    def __init__(self, native: _indubi.Model) -> None:
        if not isinstance(native, _indubi.Model):
            raise TypeError("a model comes from indubi.learn, Model.load or Model.parse")
        self._native = native

    @classmethod
    def load(cls, path: Path) -> "Model":
        """Reads a `.rules` file."""
        native = _indubi.Model.load(path)
        native.warn()
        return cls(native)

    @classmethod
    def parse(cls, text: str) -> "Model":
        """Reads the text of one."""
        native = _indubi.Model.parse(text)
        native.warn()
        return cls(native)

    def save(self, path: Path) -> None:
        """Writes its file, whole or not at all. A file there that you edited is backed up first, with a warning."""
        self._native.save(path)

    def to_prolog(self) -> str:
        """A Prolog program that decides as it does."""
        return self._native.to_prolog()

    @property
    def concepts(self) -> tuple[str, ...]:
        """What it decides, such as `label` and `class`, or a table's target."""
        return tuple(self._native.concepts())

    @property
    def rules(self) -> Rules:
        return Rules(map(Rule, self._native.rules()))

    def apply(
        self, input: Input, *, min_score: float = 0.0, with_text: bool = False, **options: Unpack[Applying]
    ) -> Table:
        """A row for each decision, with the columns `source`, `object`, `concept`, `value`, `score` and `rule`.

        A score under `min_score` gives no value. `with_text` adds each block's box and text.
        """
        with running(options, min_score=min_score, with_text=with_text) as native:
            return Table(_indubi.apply(self._native, gather(input), native))

    def label(self, input: Input, *, min_score: float = 0.0, **options: Unpack[Applying]) -> Pages:
        """The pages with the labels, classes and links that it gives them."""
        with running(options, min_score=min_score) as native:
            return Pages(_indubi.label(self._native, gather(input), native))

    def explain(
        self, input: Input, *, source: str | None = None, object: str | None = None, **options: Unpack[Applying]
    ) -> Explanations:
        """The reasons for each decision, or only for those with this `source` or `object` in the rows of `apply`."""
        with running(options, source=source, object=object) as native:
            reasons = _indubi.explain(self._native, gather(input), native)
        return Explanations(Explanation(it["text"], it["json"]) for it in reasons)

    def evaluate(self, input: Input, *, min_score: float = 0.0, **options: Unpack[Testing]) -> Evaluation:
        """Tests it on labelled input."""
        with running(options, min_score=min_score) as native:
            return Evaluation(_indubi.test(self._native, gather(input), native))

    def with_rules(self, rules: Iterable[Rule | str]) -> "Model":
        """A model with these rules, or texts of rules, in place of its own. The comments of its file are not kept."""
        given = [rules] if isinstance(rules, str | Rule) else rules
        native = self._native.with_rules([self._as_rule(rule)._native for rule in given])
        native.check()
        return Model(native)

    def pin(self, *rules: Rule | str) -> "Model":
        """A model in which these rules, or those of these names, stay when learning starts from it."""
        return self._changed(rules, lambda rule: [rule.replace(pinned=True)])

    def drop(self, *rules: Rule | str) -> "Model":
        """A model without these rules, or those of these names."""
        return self._changed(rules, lambda _: [])

    def replace(self, old: Rule | str, new: Rule | str) -> "Model":
        """A model with a rule, or the text of one, in place of this rule or the one of this name."""
        return self._changed([old], lambda _: [self._as_rule(new)])

    def _as_rule(self, rule: Rule | str) -> Rule:
        return rule if isinstance(rule, Rule) else Rule(self._native.parse_rule(rule))

    def _changed(self, chosen: Iterable[Rule | str], change: Callable[[Rule], list[Rule]]) -> "Model":
        own = self.rules
        wanted = {own[it] if isinstance(it, str) else it for it in chosen}
        for foreign in wanted.difference(own):
            raise InputError(f"the model has no such rule; give one of its own:\n{foreign}")
        return self.with_rules(new for rule in own for new in (change(rule) if rule in wanted else [rule]))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Model) and str(self) == str(other)

    def __hash__(self) -> int:
        return hash(str(self))

    def __getstate__(self) -> dict[str, str]:
        return {"text": str(self)}

    def __setstate__(self, state: dict[str, str]) -> None:
        self._native = _indubi.Model.parse(state["text"])

    def __str__(self) -> str:
        return self._native.text()

    def __repr__(self) -> str:
        return f"<indubi.Model of {' and '.join(self.concepts) or 'nothing'} with {_html.counted(len(self.rules), 'rule')}>"

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text(str(self))

    def _repr_html_(self) -> str:
        return "".join(self.rules.filter(concept=it)._repr_html_() + self._how_it_decides(it) for it in self.concepts)

    def _how_it_decides(self, concept: str) -> str:
        starts = ", ".join(f"{points:g} for {_html.shown(value)}" for value, points in self._native.bias(concept))
        if not starts:
            return ""
        return _html.paragraph(
            f"Each rule that holds adds its weight, and the most points win. The points start at {starts}."
        )


def native_model(model: Model | Path | None) -> _indubi.Model | None:
    """That of a model, or of the file at a path."""
    if model is None:
        return None
    return (model if isinstance(model, Model) else Model.load(model))._native
