"""All pages and tables here are generated, or written for these tests."""

import os
import subprocess
import sys

import indubi

# Without it scikit-learn skips one of its checks. SciPy reads it when it is imported.
os.environ["SCIPY_ARRAY_API"] = "1"
import numpy as np
import pandas as pd
import pytest


@pytest.fixture(scope="session")
def command():
    """Runs `indubi`, and gives the finished process."""

    def run(*arguments, check=True):
        line = [sys.executable, "-m", "indubi", *map(str, arguments), "--quiet"]
        return subprocess.run(line, check=check, capture_output=True, text=True)

    return run


@pytest.fixture(scope="session")
def demo(tmp_path_factory, command):
    """Eight letters in `labelled` and four in `new`."""
    folder = tmp_path_factory.mktemp("letters") / "demo"
    command("demo", folder)
    for name, kept in [("labelled", 8), ("new", 4)]:
        for page in sorted((folder / name).iterdir())[kept:]:
            page.unlink()
    return folder


@pytest.fixture(scope="session")
def model(demo):
    return indubi.learn([demo / "labelled", demo / "new"])


@pytest.fixture(scope="session")
def rules_file(demo, model):
    model.save(demo / "letters.rules")
    return demo / "letters.rules"


@pytest.fixture
def loans():
    """A column of each kind. A loan is late if it is large in the north, recent, or of someone without an income."""
    random, rows = np.random.default_rng(1), 240
    frame = pd.DataFrame(
        {
            "Amount (EUR)": random.integers(1, 1000, rows),
            "income": np.where(random.random(rows) < 0.15, np.nan, random.integers(10, 99, rows) / 4),
            "region": pd.Categorical(random.choice(["north", "south", "east"], rows)),
            "issued": pd.Timestamp("2020-01-01") + pd.to_timedelta(random.integers(0, 730, rows), "D"),
            "secured": random.random(rows) < 0.5,
            "agent": random.choice(["ames", "bolt", "cole"], rows),
        }
    )
    is_large = (frame["Amount (EUR)"] > 500) & (frame.region == "north")
    return frame.assign(late=np.where(is_large | (frame.issued >= "2021-08-01") | frame.income.isna(), "yes", "no"))
