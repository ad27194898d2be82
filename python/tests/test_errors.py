import logging
import pickle

import indubi
import numpy as np
import pandas as pd
import pyarrow as pa
import pytest

BLOCK = {"page": ["p"], "x0": [0], "y0": [0], "x1": [9], "y1": [9]}


def test_the_messages_are_those_of_the_command(demo, model, rules_file, command, tmp_path):
    (tmp_path / "cut.xml").write_text((demo / "new/letter031.xml").read_text()[:500])
    for path, kind in [(tmp_path / "cut.xml", ValueError), (tmp_path / "absent.xml", FileNotFoundError)]:
        with pytest.raises(kind) as raised:
            model.apply(path)
        assert f"error: {raised.value}\n" == command("apply", rules_file, path, check=False).stderr
        assert isinstance(pickle.loads(pickle.dumps(raised.value)), indubi.Error)
    with pytest.raises(indubi.RulesError, match=r"\^"):
        indubi.Model.parse("label(X) = date :- .")


def test_a_bad_file_may_be_passed_over_with_a_warning_at_the_caller(demo, model, tmp_path):
    with pytest.warns(indubi.InputWarning, match="absent.xml") as told:
        rows = model.apply([tmp_path / "absent.xml", demo / "new"], on_error="warn")
    assert rows == model.apply(demo / "new")
    assert told[0].filename == __file__


def test_notes_are_logged(loans, caplog):
    with caplog.at_level(logging.INFO, "indubi"):
        indubi.learn(loans.assign(loan_id=range(len(loans))), target="late", strategy="covering")
    assert "skipped column loan_id" in caplog.text


@pytest.mark.parametrize(
    ("options", "kind", "message"),
    [
        ({"max_rule": 3}, TypeError, "did you mean `max_rules`"),
        ({"max_rules": 0}, ValueError, "max_rules is 0; give a whole number of 1 or more"),
        ({"max_rules": 2**70}, ValueError, "whole number"),
        ({"strategy": "best"}, ValueError, "one of 'weighted'"),
        ({"time_limit": float("nan")}, ValueError, "seconds above 0"),
        ({"threads": 10**6}, ValueError, "from 1 to 1024"),
        ({"rename": ["a"]}, TypeError, "a dict of strings"),
    ],
)
def test_a_wrong_option_is_named(demo, options, kind, message):
    with pytest.raises(kind, match=message):
        indubi.learn(demo / "labelled", **options)


NOT_UTF8 = pa.array([b"\xff"]).view(pa.string())
OUTSIDE_ITS_DICTIONARY = pa.DictionaryArray.from_arrays(pa.array([5]), pa.array(["a"]), safe=False)


@pytest.mark.parametrize(
    ("given", "kind", "message"),
    [
        (None, TypeError, "'NoneType' cannot be read"),
        ([], ValueError, "there is no input"),
        (b"pages", TypeError, "'bytes' cannot be read"),
        ("a\0b", OSError, "cannot be read"),
        (np.zeros((2, 2, 2)), ValueError, "3 dimensions"),
        (pd.DataFrame(), ValueError, "lacks page, x0"),
        (BLOCK | {"x1": [np.inf]}, ValueError, "row 1: column x1 holds an infinity"),
        (BLOCK | {"x1": [None]}, ValueError, "data frame: row 1: x1 is empty"),
        (BLOCK | {"x1": [1, 2]}, ValueError, "has 2 cells"),
        (BLOCK | {"extra": [{}]}, TypeError, "column extra: .* not 'dict'"),
        (BLOCK | {"extra": np.array([1j])}, TypeError, "not 'complex'"),
        (pa.table(BLOCK | {"extra": [{"a": 1}]}), TypeError, "column extra: no rule can test the type Struct"),
        (pa.table(BLOCK | {"text": NOT_UTF8}), ValueError, "damaged"),
        (pa.table(BLOCK | {"text": OUTSIDE_ITS_DICTIONARY}), ValueError, "damaged"),
        (pa.table(BLOCK | {"seen": pa.array([2**31 - 1], pa.date32())}), ValueError, "outside the years"),
    ],
    ids=lambda it: it if isinstance(it, str) and it.isprintable() else "",
)
def test_wrong_input_raises(given, kind, message):
    with pytest.raises(kind, match=message):
        indubi.read(given)


def test_a_stream_that_fails_raises():
    def batches():
        yield pa.record_batch(BLOCK)
        raise RuntimeError("the database went away")

    with pytest.raises(indubi.InputError, match="the database went away"):
        indubi.read(pa.RecordBatchReader.from_batches(pa.table(BLOCK).schema, batches()))
