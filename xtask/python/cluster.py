"""Runs the manual's recipes on this machine, and holds their rows against those of `indubi apply`."""

import json
import os
import signal
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import collection
import indubi
import manual
import pyarrow.parquet

# Enough tasks that most are still to come when the first has ended.
VOLUMES = 40
PAGES_EACH = 25
# In seconds: how often the output is looked at.
GLANCE = 0.002


def with_dask(model: indubi.Model, documents: list[Path], output: Path) -> str:
    from dask.distributed import Client

    recipe = manual.recipe("with_dask", output.parent)
    cluster = {"n_workers": 2, "threads_per_worker": 1, "host": "127.0.0.1", "dashboard_address": None}
    with Client(**cluster) as client, ThreadPoolExecutor() as background:
        victim = min(client.run(os.getpid).values())
        labelling = background.submit(recipe.label_collection, client, model, documents, output, each=1)
        while not labelling.done() and parts(output) < 2:
            time.sleep(GLANCE)
        os.kill(victim, signal.SIGKILL)
        done = parts(output)
        labelling.result()
    if done == len(documents):
        sys.exit("the work had ended before the worker was killed; raise VOLUMES")
    return f"Dask, with one of two workers killed after {done} of {len(documents)} tasks"


def parts(output: Path) -> int:
    return len(list(output.glob("*.parquet")))


def with_spark(model: indubi.Model, documents: list[Path], output: Path) -> str:
    from pyspark.sql import SparkSession

    recipe = manual.recipe("with_spark", output.parent)
    os.environ.update(PYSPARK_PYTHON=sys.executable, SPARK_LOCAL_IP="127.0.0.1")
    with SparkSession.builder.master("local[2]").config("spark.ui.enabled", "false").getOrCreate() as spark:
        recipe.label_collection(spark, model, documents, output, each=10)
    return "Spark in local mode"


def in_order(rows: list[dict[str, Any]]) -> list[dict[str, Any]]:
    return sorted(rows, key=lambda row: (row["source"], row["object"], row["concept"]))


def check(folder: Path) -> None:
    collection.run("demo", folder / "demo")
    model = indubi.learn(folder / "demo/labelled")
    # A rule about the document shows if pages are decided apart from theirs.
    model = model.with_rules([*model.rules, "label(X) = cover :- is_first_page, top(X) <= 100 with weight 30."])
    model.save(folder / "letters.rules")
    documents = collection.volumes(folder / "archive", sorted(folder.glob("demo/new/*.xml")), VOLUMES, PAGES_EACH)
    expected = in_order(
        json.loads(collection.run("apply", folder / "letters.rules", folder / "archive", "--format=json"))
    )
    if len({row["source"] for row in expected if row["value"] == "cover"}) != VOLUMES:
        sys.exit("the command does not find the first page of each volume")
    for label in (with_dask, with_spark):
        output = folder / f"rows_{label.__name__}"
        method = label(model, documents, output)
        if in_order(pyarrow.parquet.read_table(output).to_pylist()) != expected:
            sys.exit(f"{method}: the rows are not those of `indubi apply`")
        print(f"  {method}: the same {len(expected)} rows as `indubi apply`")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        check(Path(scratch))
