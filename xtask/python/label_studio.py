"""Holds indubi against Label Studio's own validator and converter.

Usage: label_studio.py INDUBI EXPORT...

For each export, the project's configuration is rebuilt from its annotations. Every prediction that `apply --write`
adds must be valid for that project, and the JSON-MIN that Label Studio makes of the export must give the same blocks.
"""

import copy
import csv
import io
import json
import re
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from xml.sax.saxutils import quoteattr

from label_studio_sdk.converter import Converter
from label_studio_sdk.label_interface import LabelInterface

Json = dict[str, Any]

# Wide blocks get a label and the others none, so that both ways of writing are tried.
RULES = "label(X) = wide :- width(X) >= 300. class = letter :- width(X) >= 1. link(X, Y) :- just_above(X, Y)."
TAGS = {
    tag.lower(): tag
    for tag in [
        "Rectangle",
        "Polygon",
        "RectangleLabels",
        "PolygonLabels",
        "OcrLabels",
        "Labels",
        "Choices",
        "TextArea",
    ]
}


def results_of(tasks: list[Json], key: str) -> list[Json]:
    """Relations belong to no control."""
    results = [result for task in tasks for found in task.get(key, []) for result in found["result"]]
    return [result for result in results if result["type"] != "relation"]


def control(kind: str, name: str, target: str, values: set[str]) -> str:
    if kind == "choices":
        options = [f"<Choice value={quoteattr(value)}/>" for value in sorted(values | {"letter", "wide"})]
    elif kind.endswith("labels"):
        options = [f"<Label value={quoteattr(value)}/>" for value in sorted(values | {"wide"})]
    else:
        options = []
    return f'<{TAGS[kind]} name="{name}" toName="{target}">{"".join(options)}</{TAGS[kind]}>'


def configuration(tasks: list[Json], advice: str) -> str:
    """The controls that the annotations used, and those that indubi told the user to add."""
    used: dict[tuple[str, str, str], set[str]] = {}
    for result in results_of(tasks, "annotations") + results_of(tasks, "predictions"):
        values = used.setdefault((result["type"], result["from_name"], result["to_name"]), set())
        values.update(result["value"].get(result["type"], []))
    for tag, name, target in re.findall(r'needs <(\w+)[^>]* name="(\w+)" toName="(\w+)">', advice):
        used.setdefault((tag.lower(), name, target), set())
    # A Repeater has each of its tags once for each page.
    pages = max(len(task["data"].get("pages", [])) for task in tasks)
    for (kind, name, target), values in list(used.items()):
        if re.search(r"_\d+$", target):
            for page in range(pages):
                used.setdefault((kind, re.sub(r"\d+$", str(page), name), re.sub(r"\d+$", str(page), target)), values)
    images = [f'<Image name="{target}" value="${target}"/>' for target in sorted({key[2] for key in used})]
    controls = [control(kind, name, target, values) for (kind, name, target), values in used.items()]
    return f"<View>{''.join(images + controls)}</View>"


def run(*arguments: str | Path) -> subprocess.CompletedProcess[str]:
    return subprocess.run([sys.argv[1], *map(str, arguments)], capture_output=True, text=True, check=True)


def blocks(export: Path) -> list[list[str]]:
    """JSON-MIN keeps no ids, and spells numbers anew."""
    rows = csv.DictReader(io.StringIO(run("convert", export, "--to", "csv").stdout))
    return sorted(
        [f"{float(row[edge]):.6f}" for edge in ("page_width", "page_height", "x0", "y0", "x1", "y1")]
        + [row["page_class"], row["text"], row["label"]]
        for row in rows
    )


def check_predictions(export: Path, tasks: list[Json], folder: Path) -> tuple[str, int]:
    """Gives the project's configuration, and how many results were valid for it."""
    (folder / "wide.rules").write_text(RULES)
    advice = run("apply", folder / "wide.rules", export, "--write", folder / "out").stderr
    config = configuration(tasks, advice)
    project = LabelInterface(config)
    written = json.loads((folder / "out" / export.name).read_text())
    ours = [found for task in written for found in task.get("predictions", []) if found["model_version"] == "indubi"]
    for prediction in ours:
        if errors := project.validate_prediction(prediction, return_errors=True):
            sys.exit(f"{export}: Label Studio refuses the prediction: {errors}")
        misnamed = copy.deepcopy(prediction)
        misnamed["result"][0]["from_name"] = "no_such_control"
        if project.validate_prediction(misnamed):
            sys.exit(f"{export}: the validator accepts anything")
    return config, sum(len(prediction["result"]) for prediction in ours)


def check_minimal(export: Path, config: str, folder: Path) -> None:
    Converter(config, project_dir=str(folder)).convert_to_json_min(str(export), str(folder / "min"), is_dir=False)
    minimal, full = blocks(folder / "min" / "result.json"), blocks(export)
    if minimal != full:
        sys.exit(f"{export}: its JSON-MIN gives {minimal}, and not {full}")


def has_minimal_form(tasks: list[Json]) -> bool:
    """JSON-MIN does not say which of several images a region is on, nor which region a choice is about."""
    results = results_of(tasks, "annotations")
    is_of_region = any(result["type"] == "choices" and "x" in result["value"] for result in results)
    is_paged = any("item_index" in result for result in results) or len({it["to_name"] for it in results}) > 1
    return bool(results) and not is_of_region and not is_paged


def main() -> None:
    exports = [Path(name) for name in sys.argv[2:]]
    valid = converted = 0
    for export in exports:
        tasks = json.loads(export.read_text())
        with TemporaryDirectory() as folder:
            config, results = check_predictions(export, tasks, Path(folder))
            valid += results
            if has_minimal_form(tasks):
                check_minimal(export, config, Path(folder))
                converted += 1
    if not valid or not converted:
        sys.exit("nothing was checked")
    print(f"{valid} results for {len(exports)} exports are valid, and {converted} exports read alike as JSON-MIN")


if __name__ == "__main__":
    main()
