"""A page as SVG: its blocks in the colours of their labels, on its scan if it has one."""

import base64
import textwrap
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING

from indubi._html import escaped

if TYPE_CHECKING:
    from indubi._indubi import Preview
    from indubi._pages import Block, Box, Page

# Dark enough for white letters, and far apart in hue.
COLOURS = [
    "#1f6fb2",
    "#c2410c",
    "#15803d",
    "#a21caf",
    "#b91c1c",
    "#0f766e",
    "#6d28d9",
    "#8a6d00",
    "#be185d",
    "#4d7c0f",
    "#3730a3",
    "#7c4a21",
]
UNLABELLED = "#8a8a8a"
# In pixels: a tag's letters, their mean width, and the line above the page that names it.
LETTER_HEIGHT = 10
LETTER_WIDTH = 6
HEADING = 18
# A page is no wider than this times its height on the screen, however flat it is.
WIDEST = 1.5


def svg(page: "Page", scan: "Preview | None", height: int) -> str:
    extent = (scan["width"], scan["height"]) if scan else (page.width, page.height)
    sheet = Sheet(page, *extent, scale=height / max(extent[1], extent[0] / WIDEST, 1e-9))
    parts = [*sheet.paper(scan), *sheet.blocks(has_scan=scan is not None), *sheet.links(), *sheet.tags()]
    width, total = max(sheet.pixels(extent[0]), 1), sheet.pixels(extent[1]) + HEADING
    size = f'width="{width}" height="{total}" viewBox="0 {-HEADING} {width} {total}"'
    style = f'font-family="sans-serif" font-size="{LETTER_HEIGHT}" style="max-width:100%;height:auto"'
    return f'<svg xmlns="http://www.w3.org/2000/svg" role="img" {size} {style}>{"".join(parts)}</svg>'


def is_named(label: str) -> bool:
    return label not in ("", "?")


def fitted(text: str, letters: int, count: int) -> list[str]:
    """At most `count` rows of so many letters. A cut is marked, or part of a date would pass for the whole."""
    # One more row than fits is enough to tell.
    rows = textwrap.wrap(" ".join(text.split())[: (letters + 1) * (count + 1)], letters)
    if len(rows) > count > 0:
        rows[count - 1] = rows[count - 1][: letters - 1] + "…"
    return rows[:count]


@dataclass
class Sheet:
    page: "Page"
    width: float
    height: float
    # Pixels for each of the page's units.
    scale: float

    def __post_init__(self) -> None:
        lines = [line for block in self.page.blocks for line in block.lines if is_named(line.label)]
        self.drawn = [*self.page.blocks, *lines]
        self.colours = colours({block.label for block in self.drawn if is_named(block.label)})

    def pixels(self, length: float) -> float:
        return round(length * self.scale, 1)

    def place(self, box: "Box") -> str:
        width, height = (max(self.pixels(side), 1) for side in (box.x1 - box.x0, box.y1 - box.y0))
        return f'x="{self.pixels(box.x0)}" y="{self.pixels(box.y0)}" width="{width}" height="{height}"'

    def paper(self, scan: "Preview | None") -> Iterator[str]:
        width, height = self.pixels(self.width), self.pixels(self.height)
        yield f'<rect y="{-HEADING}" width="{width}" height="{height + HEADING}" fill="#eee" stroke="#999"/>'
        yield f'<rect width="{width}" height="{height}" fill="#fff" stroke="#999"/>'
        heading = self.page.name + (f": {self.page.page_class}" if is_named(self.page.page_class) else "")
        room = max(int(width / LETTER_WIDTH) - 1, 1)
        yield f'<text x="4" y="-5" fill="#333">{escaped(heading if len(heading) <= room else "…" + heading[-room:])}</text>'
        if scan:
            address = f"data:{scan['mime_type']};base64,{base64.b64encode(scan['bytes']).decode()}"
            yield f'<image width="{width}" height="{height}" preserveAspectRatio="none" href="{address}"/>'

    def blocks(self, has_scan: bool) -> Iterator[str]:
        for block in self.drawn:
            colour = self.colours.get(block.label, UNLABELLED)
            hint = escaped(" ".join(filter(None, [block.id, block.label and f"({block.label})", block.text])))
            yield f'<rect {self.place(block.box)} fill="{colour}" fill-opacity="0.12" stroke="{colour}">'
            yield f"<title>{hint}</title></rect>"
        if not has_scan:
            yield from map(self.text, self.page.blocks)

    def text(self, block: "Block") -> str:
        """As much of it as fits its box, where no scan shows it."""
        width, height = self.pixels(block.box.x1 - block.box.x0), self.pixels(block.box.y1 - block.box.y0)
        size = min(LETTER_HEIGHT - 1, height - 1)
        if size < LETTER_HEIGHT / 2:
            return ""
        letters, count = max(int(width / size * LETTER_HEIGHT / LETTER_WIDTH), 1), int(height / (size + 1))
        rows = fitted(block.text, letters, count)
        x, y = self.pixels(block.box.x0) + 1, self.pixels(block.box.y0) - 1
        lines = (f'<text x="{x}" y="{y + (size + 1) * at:.1f}">{escaped(row)}</text>' for at, row in enumerate(rows, 1))
        return f'<g font-size="{size:.1f}" fill="#555" pointer-events="none">{"".join(lines)}</g>'

    def links(self) -> Iterator[str]:
        """From the middle of one block's right side to the other's left side, which gets a dot."""
        boxes = {block.id: block.box for block in self.page.blocks}
        for block in self.page.blocks:
            for end in (boxes[it] for it in block.links if it in boxes):
                x1, y1 = self.pixels(block.box.x1), self.pixels((block.box.y0 + block.box.y1) / 2)
                x2, y2 = self.pixels(end.x0), self.pixels((end.y0 + end.y1) / 2)
                yield f'<line x1="{x1}" y1="{y1}" x2="{x2}" y2="{y2}" stroke="#222"/><circle cx="{x2}" cy="{y2}" r="2"/>'

    def tags(self) -> Iterator[str]:
        """One above each labelled block. Where it would cover another it is left out, unless it is its label's first."""
        taken: list[Tag] = []
        for block in (it for it in self.drawn if is_named(it.label)):
            width = LETTER_WIDTH * len(block.label) + 6
            x = max(min(self.pixels(block.box.x0), self.pixels(self.width) - width), 0)
            tag = Tag(block.label, x, max(self.pixels(block.box.y0) - LETTER_HEIGHT - 2, 0), width)
            if any(map(tag.overlaps, taken)) and any(it.label == tag.label for it in taken):
                continue
            taken.append(tag)
            yield tag.svg(self.colours[tag.label])


@dataclass(frozen=True)
class Tag:
    label: str
    x: float
    y: float
    width: float

    def overlaps(self, other: "Tag") -> bool:
        is_level = abs(self.y - other.y) < LETTER_HEIGHT + 2
        return is_level and self.x < other.x + other.width and other.x < self.x + self.width

    def svg(self, colour: str) -> str:
        plate = f'<rect x="{self.x:.1f}" y="{self.y:.1f}" width="{self.width}" height="{LETTER_HEIGHT + 2}" fill="{colour}"/>'
        place = f'x="{self.x + self.width / 2:.1f}" y="{self.y + LETTER_HEIGHT - 1:.1f}" text-anchor="middle"'
        return f'{plate}<text {place} fill="#fff">{escaped(self.label)}</text>'


def colours(labels: set[str]) -> dict[str, str]:
    """A label has one colour on every page, unless another on the page has taken it."""
    chosen: dict[str, str] = {}
    for label in sorted(labels):
        first = zlib.crc32(label.encode()) % len(COLOURS)
        in_turn = COLOURS[first:] + COLOURS[:first]
        chosen[label] = next((colour for colour in in_turn if colour not in chosen.values()), in_turn[0])
    return chosen
