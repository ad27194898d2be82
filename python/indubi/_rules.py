"""Rules as objects. They never change: an edit gives a new one."""

from collections.abc import Callable, Iterable, Sequence
from typing import overload

from indubi import _html, _indubi


class Rule:
    """One clause: a value, and the conditions that speak for it. `str` gives its text."""

    def __init__(self, native: _indubi.Rule) -> None:
        self._native = native

    @classmethod
    def parse(cls, text: str) -> "Rule":
        """Reads one rule, such as `label(X) = logo :- kind(X) = image with weight 3.`"""
        return cls(_indubi.Rule.parse(text, ""))

    @property
    def name(self) -> str:
        """As the column `rule` has it. A rule without a name of its own is numbered among those for its value."""
        return self._native.name

    @property
    def concept(self) -> str:
        """What it decides, such as `label` or a table's target."""
        return self._native.concept

    @property
    def value(self) -> str:
        """What it speaks for. It is empty for "none of these"."""
        return self._native.value

    @property
    def conditions(self) -> tuple[str, ...]:
        """The text of each, such as `top(X) <= 70`."""
        return tuple(self._native.conditions)

    @property
    def descriptors(self) -> tuple[str, ...]:
        """What each condition tests, such as `top`."""
        return tuple(self._native.descriptors)

    @property
    def weight(self) -> float | None:
        """The points that it adds to its value in a weighted model."""
        return self._native.weight

    @property
    def right(self) -> int | None:
        """The labelled examples that it covered and that had its value. A rule that you wrote has no counts."""
        return counts[0] if (counts := self._native.counts) else None

    @property
    def wrong(self) -> int | None:
        """Those that it covered and that had another."""
        return counts[1] if (counts := self._native.counts) else None

    @property
    def pinned(self) -> bool:
        """Whether learning that starts from its model must keep it. A rule without counts is kept in any case."""
        return self._native.pinned

    def replace(
        self, *, conditions: str | Iterable[str] | None = None, weight: float | None = None, pinned: bool | None = None
    ) -> "Rule":
        """The same rule with these changes. With other conditions it has no counts."""
        native = self._native
        if conditions is not None:
            native = native.with_conditions([conditions] if isinstance(conditions, str) else list(conditions))
        if weight is not None:
            native = native.with_weight(weight)
        return Rule(native if pinned is None else native.with_pinned(pinned))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Rule) and self._native == other._native

    def __hash__(self) -> int:
        return hash((self.value, self.conditions))

    def __getstate__(self) -> dict[str, str]:
        return {"text": str(self), "name": self.name, "orders": self._native.orders}

    def __setstate__(self, state: dict[str, str]) -> None:
        self._native = _indubi.Rule.parse(state["text"], state["orders"]).called(state["name"])

    def __str__(self) -> str:
        return self._native.text()

    def __repr__(self) -> str:
        return f"<indubi.Rule {self.name}: {self._native.head} :- {', '.join(self.conditions)}>"

    def _repr_html_(self) -> str:
        return Rules([self])._repr_html_()

    def _conditions_html(self) -> _html.Markup:
        """A line for each, with its meaning in words beside it if it is about a page."""
        meanings = self._native.words or [""] * len(self.conditions)
        lines = (
            f'<code>{_html.escaped(condition)}</code>&ensp;<span style="opacity:0.65">{_html.escaped(meaning)}</span>'
            for condition, meaning in zip(self.conditions, meanings, strict=True)
        )
        return _html.Markup("<br>".join(lines))


class Rules(Sequence[Rule]):
    """A sequence of rules, which are also found by name, as in `model.rules["date_1"]`."""

    def __init__(self, rules: Iterable[Rule]) -> None:
        self._rules = tuple(rules)

    def filter(
        self,
        test: Callable[[Rule], object] | None = None,
        *,
        concept: str | None = None,
        value: str | None = None,
        descriptor: str | None = None,
    ) -> "Rules":
        """Those that pass the test, and are of this concept, for this value and about this descriptor."""
        return Rules(
            rule
            for rule in self
            if (test is None or test(rule))
            and concept in (None, rule.concept)
            and value in (None, rule.value)
            and descriptor in (None, *rule.descriptors)
        )

    def __len__(self) -> int:
        return len(self._rules)

    @overload
    def __getitem__(self, index: int | str) -> Rule: ...
    @overload
    def __getitem__(self, index: slice) -> "Rules": ...
    def __getitem__(self, index: int | str | slice) -> "Rule | Rules":
        if isinstance(index, slice):
            return Rules(self._rules[index])
        if not isinstance(index, str):
            return self._rules[index]
        for rule in self._rules:
            if rule.name == index:
                return rule
        raise KeyError(f"there is no rule {index}; there are {', '.join(rule.name for rule in self)}")

    def __add__(self, others: Iterable[Rule]) -> "Rules":
        return Rules([*self, *others])

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Rules) and self._rules == other._rules

    def __repr__(self) -> str:
        return "\n".join(map(str, self)) or "<indubi.Rules: none>"

    def _repr_html_(self) -> str:
        def row(rule: Rule) -> list[object]:
            name = rule.name + (" (pinned)" if rule.pinned else "")
            head = _html.Markup(f"<code>{_html.escaped(rule._native.head)}</code>")
            return [name, head, rule._conditions_html(), rule.weight, rule.right, rule.wrong]

        return _html.table(["rule", "speaks for", "if all of these hold", "weight", "right", "wrong"], map(row, self))
