"""The code in the manual, so that what is tested and measured is what is printed."""

import importlib
import re
import sys
from dataclasses import dataclass
from pathlib import Path
from types import ModuleType

ROOT = Path(__file__).parents[2]
FENCED = re.compile(
    r"^(?:<!-- file: (?P<file>\S+) -->\n)?```(?P<language>\w*)\n(?P<code>.*?)^```$", re.MULTILINE | re.DOTALL
)


@dataclass(frozen=True)
class Listing:
    language: str
    code: str
    # The name under which it is to be saved, in place of being run.
    file: str | None


def listings(page: str) -> list[Listing]:
    return [Listing(**found.groupdict()) for found in FENCED.finditer((ROOT / page).read_text())]


def recipe(module: str, folder: Path) -> ModuleType:
    """A module that the manual shows, saved in a folder. Worker processes that start afterwards find it too."""
    [listing] = (it for it in listings("docs/python.md") if it.file == f"{module}.py")
    (folder / f"{module}.py").write_text(listing.code)
    sys.path.insert(0, str(folder))
    return importlib.import_module(module)
