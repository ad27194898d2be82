"""Generated collections of documents, and the command that is installed beside this Python."""

import subprocess
import sys
from pathlib import Path

COMMAND = Path(sys.executable).with_name("indubi")


def run(*arguments: object) -> str:
    """What the command prints."""
    line = [str(COMMAND), *map(str, arguments), "--quiet"]
    return subprocess.run(line, check=True, stdout=subprocess.PIPE, text=True).stdout


def volumes(folder: Path, pages: list[Path], count: int, pages_each: int) -> list[Path]:
    """So many folders of page files, which are links to these pages in turn."""
    made = [folder / f"volume{number:04}" for number in range(count)]
    for number, volume in enumerate(made):
        volume.mkdir(parents=True)
        for place in range(pages_each):
            page = pages[(number * pages_each + place) % len(pages)]
            (volume / f"page{place + 1}{page.suffix}").hardlink_to(page)
    return made
