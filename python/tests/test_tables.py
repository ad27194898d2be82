import datetime
import decimal
import pickle

import indubi
import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

FORMS = {
    "pandas": lambda frame: frame,
    "nullable": lambda frame: frame.convert_dtypes(),
    "arrow-backed": lambda frame: frame.convert_dtypes(dtype_backend="pyarrow"),
    "objects": lambda frame: frame.astype(object),
    "polars": pl.from_pandas,
    "chunks": lambda frame: pa.Table.from_batches(pa.table(frame).to_batches(50)),
    "lists": lambda frame: frame.to_dict("list"),
    "records": lambda frame: frame.to_records(index=False),
}


@pytest.mark.parametrize("form", FORMS.values(), ids=FORMS)
def test_a_frame_of_any_library_gives_the_model_of_its_file(loans, form, tmp_path):
    loans.to_csv(tmp_path / "loans.csv", index=False)
    expected = indubi.learn(tmp_path / "loans.csv", target="late")
    assert {"amount_eur", "region", "issued", "income_is_missing"} <= {
        it for rule in expected.rules for it in rule.descriptors
    }
    assert indubi.learn(form(loans), target="late") == expected
    assert expected.apply(form(loans.drop(columns="late")))["value"] == list(loans.late)


MOMENT = datetime.datetime(1969, 3, 5, 14, 30, 7, 500_000)
IN_PARIS = MOMENT.replace(tzinfo=datetime.timezone(datetime.timedelta(hours=1)))
# A value, its type in Arrow, and the number that a rule sees.
VALUES = [
    (7, pa.int8(), 7),
    (2**63 + 2048, pa.uint64(), 2**63 + 2048),
    (np.float16(0.5), pa.float16(), 0.5),
    (decimal.Decimal("-12.25"), pa.decimal128(9, 3), -12.25),
    (MOMENT.date(), pa.date32(), 19690305),
    (MOMENT.date(), pa.date64(), 19690305),
    (MOMENT, pa.timestamp("ms"), 19690305.143007),
    (MOMENT, pa.timestamp("ns"), 19690305.143007),
    (IN_PARIS, pa.timestamp("us", "+01:00"), 19690305.133007),
    (datetime.timedelta(minutes=2, milliseconds=500), pa.duration("us"), 120.5),
    (datetime.time(1, 0, 1), pa.time64("us"), 3601),
]


@pytest.mark.parametrize(("value", "kind", "number"), VALUES, ids=[str(it[1]) for it in VALUES])
def test_each_type_has_one_meaning_in_every_library(value, kind, number):
    rules = f"y(X) = there :- x(X) in [{number} .. {number}]. y(X) = gap :- x_is_missing(X)."
    model = indubi.Model.parse(f"setting task = table. setting target = y. {rules}")
    table = pa.table({"x": pa.array([value, None], kind)})
    for frame in (table, table.to_pandas(), pl.DataFrame(table), {"x": [value, None]}):
        assert model.apply(frame)["value"] == ["there", "gap"], type(frame)


def test_ordered_categories_are_compared():
    order = ["tiny", "small", "medium", "large", "huge", "vast"]
    frame = pd.DataFrame(
        {"size": pd.Categorical(order * 8, order, ordered=True), "heavy": np.tile(np.arange(6) >= 3, 8)}
    )
    for given in (frame, pa.table(frame), pl.DataFrame(frame).cast({"size": pl.Enum(order)})):
        assert [rule.conditions for rule in indubi.learn(given, target="heavy").rules] == [("size(X) >= large",)]


def test_a_rule_about_ordered_categories_can_be_edited_and_pickled():
    model = indubi.Model.parse("big(X) :- size(X) >= medium. descriptor size/1 : ordinal {small, medium, large}.")
    rule = pickle.loads(pickle.dumps(model.rules[0])).replace(conditions="size(X) > small", weight=2)
    edited = model.with_rules([rule, "big(X) :- size(X) >= large."])
    assert [it.conditions for it in edited.rules] == [("size(X) > small",), ("size(X) >= large",)]


def test_a_column_of_nothing_is_passed_over():
    columns = {"nothing": [None] * 4, "x": [1, 2, 3, 4], "y": list("aabb")}
    for frame in (columns, pd.DataFrame(columns), pa.table(columns), pl.DataFrame(columns)):
        assert indubi.learn(frame, target="y").rules[0].descriptors == ("x",)


def test_related_frames_are_joined_as_their_files_are(tmp_path):
    customers = pd.DataFrame({"id": range(1, 7), "left": ["yes", "no"] * 3})
    orders = pd.DataFrame({"buyer": [1, 1, 2, 2, 3, 5, 6], "amount": [620, 40, 80, 35, 900, 710, 55]})
    customers.to_csv(tmp_path / "customers.csv", index=False)
    orders.to_csv(tmp_path / "orders.csv", index=False)
    frames, options = (
        {"customers": customers.set_index("id"), "orders": pl.DataFrame(orders)},
        {"target": "left", "key": "orders.buyer=customers.id"},
    )
    model = indubi.learn(frames, **options)
    assert model == indubi.learn(tmp_path, **options)
    assert model.apply(frames)["value"] == list(customers.left)


def test_a_task_is_learned_applied_and_exported(tmp_path):
    (tmp_path / "exs.pl").write_text("pos(heavy(t1)). neg(heavy(t2)). pos(heavy(t3)). neg(heavy(t4)).")
    (tmp_path / "bk.pl").write_text("car(t1, c1). car(t2, c2). car(t3, c3). car(t4, c4). long(c1). long(c3).")
    model = indubi.learn(tmp_path)
    assert [(row["source"], row["value"]) for row in model.apply(tmp_path)][:2] == [
        ("heavy(t1)", "true"),
        ("heavy(t2)", "false"),
    ]
    assert model.evaluate(tmp_path)["heavy"].accuracy == 1
    assert "long(" in model.to_prolog()
    with pytest.raises(indubi.InputError, match="was learned from a task"):
        model.apply({"x": [1]})
