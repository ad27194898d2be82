"""The speed of predicting, of labelling pages, and of a worker in a cluster."""

import shutil
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any

import collection
import indubi
import lightgbm
import manual
import numpy
import pandas
import pyarrow
import tables

HEADER = "| Work | Against | Ours | Theirs | Ratio |\n|---|---|--:|--:|--:|"
# The two sides take so many turns, and the fastest of each counts.
TURNS = 5
ROWS = 1_000_000
LIBRARY_PAGES = 100_000_000
WORKERS = 2


def compare(
    work: str, against: str, ours: Callable[[], object], theirs: Callable[[], object], uncounted: float = 0
) -> None:
    """So many seconds of theirs are `uncounted`."""
    turns = [[seconds(ours), seconds(theirs) - uncounted] for _ in range(TURNS)]
    own, other = numpy.min(turns, axis=0)
    print(f"| {work} | {against} | {own:.2f} s | {other:.2f} s | {own / other:.2f} |", flush=True)


def seconds(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def predict() -> None:
    def against_lightgbm(what: str, X: Any, y: Any, many: Any) -> None:
        ours, theirs = indubi.RuleClassifier(verbose=False).fit(X, y), lightgbm.LGBMClassifier(verbose=-1).fit(X, y)
        compare(
            f"`predict`, a million rows of {what}",
            "LightGBM",
            partial(ours.predict, many),
            partial(theirs.predict, many),
        )

    print(HEADER)
    random = numpy.random.default_rng(0)
    for table in tables.shared():
        against_lightgbm(table.name, table.X, table.y, table.X[random.integers(len(table.y), size=ROWS)])
    frame = pandas.DataFrame(random.normal(size=(ROWS, 6)), columns=list("abcdef"))
    frame = frame.assign(**{name: pandas.Categorical(random.choice(list("pqrstu"), ROWS)) for name in "ghi"})
    y = (frame.a + frame.b * (frame.g == "p") + (frame.h == "q") + random.normal(size=ROWS) > 0)[:10_000]
    against_lightgbm("a frame with categories", frame[:10_000], y, frame)


@contextmanager
def letters() -> Iterator[Path]:
    """A folder with generated letters, and a model of them in `model.rules`."""
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        collection.run("demo", folder / "demo")
        # The real letters have no fonts.
        indubi.learn(folder / "demo/labelled", ignore_column=["font_size", "bold"]).save(folder / "model.rules")
        yield folder


def pages() -> None:
    print(HEADER)
    with letters() as folder:
        model, files, table = indubi.Model.load(folder / "model.rules"), folder / "archive", folder / "blocks.csv"
        collection.volumes(files, sorted(folder.glob("demo/new/*.xml")), 100, 300)
        blocks = pyarrow.table(indubi.read(files)).to_pandas().query("parent == ''").drop(columns="parent")
        blocks.to_csv(table, index=False)

        def in_python(given: Any) -> object:
            return pyarrow.table(model.apply(given, progress=False))

        def by_command(path: Path) -> object:
            line: list[Path | str] = [
                collection.COMMAND,
                "apply",
                folder / "model.rules",
                path,
                "--format=csv",
                "--quiet",
            ]
            return subprocess.run(line, check=True, stdout=subprocess.DEVNULL)

        # The command that comes with the package starts a Python first, which Cargo's would not.
        start = min(seconds(partial(collection.run, "--version")) for _ in range(TURNS))
        for what, given, path in [
            ("ALTO files", files, files),
            ("a CSV file", table, table),
            ("a pandas frame", blocks, table),
        ]:
            ours, theirs = partial(in_python, given), partial(by_command, path)
            compare(f"`apply`, 30000 pages in {what}", "the command", ours, theirs, uncounted=start)


def cluster() -> None:
    from dask.distributed import Client

    print("| Pages | Count | Pages a second for each worker | Hours of one worker for 100 million |\n|---|--:|--:|--:|")
    with letters() as folder:
        recipe = manual.recipe("with_dask", folder)
        collections = {
            "Generated ALTO": generated(folder),
            "Real ALTO letters": real_letters(folder),
            "PDFs": pdfs(folder),
        }
        with Client(n_workers=WORKERS, threads_per_worker=1, host="127.0.0.1", dashboard_address=None) as client:
            model = indubi.Model.load(folder / "model.rules")
            # The workers import the package in their first tasks.
            recipe.label_collection(client, model, collections["PDFs"][: 2 * WORKERS], folder / "first", each=1)
            for name, documents in collections.items():
                output = folder / f"rows of {name}"
                taken = seconds(partial(recipe.label_collection, client, model, documents, output, each=5))
                count = pandas.read_parquet(output, columns=["source"]).source.nunique()
                rate = count / taken / WORKERS
                print(f"| {name} | {count} | {rate:.0f} | {LIBRARY_PAGES / rate / 3600:.1f} |", flush=True)


def generated(folder: Path) -> list[Path]:
    return collection.volumes(folder / "generated", sorted(folder.glob("demo/new/*.xml")), 200, 300)


def real_letters(folder: Path) -> list[Path]:
    return collection.volumes(
        folder / "real", copied("layout/araucania-letters/native/**/*.xml", folder / "letters"), 100, 300
    )


def pdfs(folder: Path) -> list[Path]:
    volumes = collection.volumes(folder / "pdfs", copied("layout/law-articles/pdf/*.pdf", folder / "articles"), 1, 280)
    return sorted(volumes[0].iterdir())


def copied(pattern: str, folder: Path) -> list[Path]:
    """Shared files, on the file system that the links to them will be on."""
    folder.mkdir()
    originals = sorted((manual.ROOT / "../shared/data").glob(pattern))
    return [Path(shutil.copy(path, folder / f"{at}{path.suffix}")) for at, path in enumerate(originals)]
