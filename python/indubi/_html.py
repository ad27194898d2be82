"""The little HTML that a notebook is shown. It sets no colours, and so suits a light theme and a dark one."""

import html
import re
from collections.abc import Iterable, Sequence

# What XML does not allow, even escaped.
FORBIDDEN = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


class Markup(str):
    """Text that is HTML already."""


def escaped(text: object) -> Markup:
    if isinstance(text, Markup):
        return text
    return Markup(html.escape(FORBIDDEN.sub(" ", str(text))))


def shown(value: str) -> str:
    """A value as people read it."""
    return value or "(none)"


def table(header: Sequence[str], rows: Iterable[Sequence[object]], caption: str = "") -> Markup:
    """Numbers stand to the right, and all else to the left."""

    def cell(tag: str, content: object, is_number: bool) -> str:
        style = f"text-align:{'right' if is_number else 'left'};vertical-align:top;padding:0.2em 0.6em"
        return f'<{tag} style="{style}">{escaped("" if content is None else content)}</{tag}>'

    body = list(rows)
    are_numbers = [any(isinstance(row[at], int | float) for row in body) for at in range(len(header))]
    head = "".join(cell("th", *column) for column in zip(header, are_numbers, strict=True))
    lines = ("".join(cell("td", *column) for column in zip(row, are_numbers, strict=True)) for row in body)
    cells = f"<thead><tr>{head}</tr></thead><tbody>{''.join(f'<tr>{line}</tr>' for line in lines)}</tbody>"
    # Without these classes, a notebook takes what stands between two dollar signs for a formula.
    return Markup(f'<div class="tex2jax_ignore mathjax_ignore">{paragraph(caption)}<table>{cells}</table></div>')


def paragraph(text: str) -> Markup:
    return Markup(f"<p>{escaped(text)}</p>" if text else "")


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
