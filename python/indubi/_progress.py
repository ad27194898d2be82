"""How far long work has come."""

import sys
import time
from collections.abc import Callable
from dataclasses import dataclass

# In seconds. Work that ends sooner shows no progress.
PATIENCE = 0.5


@dataclass(frozen=True)
class Progress:
    """What is being done, how many steps are done, and how many there are if that is known."""

    doing: str
    done: int
    total: int | None

    def __str__(self) -> str:
        if self.total:
            return f"{self.doing}: {self.done / self.total:.0%}"
        return f"{self.doing}: {self.done:,}" if self.done else self.doing


class StatusLine:
    """One line on standard error, which is written over and taken away at the end."""

    def __init__(self) -> None:
        self._started = time.monotonic()
        self._shown = ""

    def __call__(self, progress: Progress) -> None:
        elapsed = time.monotonic() - self._started
        if elapsed >= PATIENCE:
            self._show(f"{progress} in {elapsed:.0f} s")

    def close(self) -> None:
        if self._shown:
            self._show("")
            print(end="\r", file=sys.stderr, flush=True)

    def _show(self, line: str) -> None:
        if line != self._shown:
            print("\r" + line.ljust(len(self._shown)), end="", file=sys.stderr, flush=True)
            self._shown = line


def listener(wanted: object) -> Callable[[Progress], object] | None:
    """By default there is a status line wherever a person is watching: in a terminal or a notebook."""
    if callable(wanted):
        return wanted
    if wanted is None:
        wanted = "ipykernel" in sys.modules or getattr(sys.stderr, "isatty", bool)()
    return StatusLine() if wanted else None
