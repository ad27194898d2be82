import copy
import json
import pickle

import indubi
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest


def test_it_learns_the_model_that_the_command_does(demo, model, command, tmp_path):
    command("learn", demo / "labelled", demo / "new", "-o", tmp_path / "own.rules")
    assert str(model) == (tmp_path / "own.rules").read_text()


def test_its_options_are_those_of_the_command(demo, command, tmp_path):
    flags = [
        "--strategy=covering",
        "--rename=re*=to",
        "--ignore=logo",
        "--ignore-column=text",
        "--max-literals=2",
        "--seed=3",
    ]
    command("learn", demo / "labelled", "-o", tmp_path / "own.rules", *flags)
    options = {"rename": {"re*": "to"}, "ignore": "logo", "ignore_column": ["text"], "max_literals": 2, "seed": 3}
    assert indubi.learn(demo / "labelled", strategy="covering", **options) == indubi.Model.load(tmp_path / "own.rules")


def test_apply_gives_the_rows_of_the_command(demo, model, rules_file, command):
    expected = json.loads(command("apply", rules_file, demo / "new", "--min-score=0.9", "--format=json").stdout)
    rows = model.apply(demo / "new", min_score=0.9)
    assert list(rows) == pa.table(rows).to_pylist() == pl.DataFrame(rows).to_dicts() == expected
    assert rows.to_pandas().to_dict("records") == expected
    assert pickle.loads(pickle.dumps(rows)) == rows


def test_rows_may_have_their_text(demo, model):
    row, block = next(iter(model.apply(demo / "new", with_text=True))), indubi.read(demo / "new")[0].blocks[0]
    assert (row["x0"], row["y0"], row["x1"], row["y1"], row["text"]) == (*block.box, block.text)


@pytest.mark.parametrize("convert", [list, lambda it: it, pa.table, pl.DataFrame, lambda it: it.to_table().to_pandas()])
def test_pages_and_frames_are_decided_as_their_files_are(demo, model, convert):
    assert model.apply(convert(indubi.read(demo / "new"))) == model.apply(demo / "new")


def test_a_frame_of_blocks_teaches_what_its_file_does(demo, command, tmp_path):
    command("convert", demo / "labelled", "--to=csv", "-o", tmp_path / "blocks.csv")
    expected = indubi.learn(tmp_path / "blocks.csv", strategy="covering")
    for frame in (pd.read_csv(tmp_path / "blocks.csv", index_col="page"), pl.read_csv(tmp_path / "blocks.csv")):
        assert indubi.learn(frame, strategy="covering") == expected


def test_links_may_be_lists():
    blocks = {
        "page": [1, 1],
        "block": ["q", "a"],
        "x0": [0, 20],
        "y0": [0, 0],
        "x1": [9, 29],
        "y1": [5, 5],
        "links": [["a"], []],
    }
    for frame in (blocks, pd.DataFrame(blocks), pa.table(blocks), pl.DataFrame(blocks)):
        assert [block.links for block in indubi.read(frame)[0].blocks] == [("a",), ()]


def test_the_copy_of_a_page_has_its_lines():
    blocks = {"page": [1, 1], "block": ["b", "l"], "parent": ["", "b"], "x0": [0, 0], "y0": [0, 0]}
    page = indubi.read(blocks | {"x1": [9, 9], "y1": [9, 5]})[0]
    assert page.name == "1"
    twin = copy.copy(page)
    assert page.blocks == twin.blocks
    assert [line.id for line in twin.blocks[0].lines] == ["l"]


def test_an_empty_part_of_a_frame_gives_no_rows(demo, model):
    rows = model.apply(indubi.read(demo / "new").to_table().to_pandas()[:0])
    assert pa.table(rows).shape == (0, 6)
    assert pa.table(pickle.loads(pickle.dumps(rows))).schema == pa.table(model.apply(demo / "new")).schema


def test_label_writes_the_decisions_into_the_pages(demo, model):
    pages = model.label(demo / "new")
    assert [block.label for page in pages for block in page.blocks] == model.apply(demo / "new")["value"]
    assert (pages[-1].document, pages[-1].number, len(pages[1:])) == (str(demo / "new"), 4, 3)


def test_explain_gives_the_reasons_of_the_command(demo, model, rules_file, command):
    asked = ("explain", rules_file, demo / "new", "--source=letter031.xml")
    reasons = model.explain(demo / "new", source="letter031.xml")
    assert str(reasons) == command(*asked).stdout.strip()
    assert [it.to_dict() for it in reasons] == json.loads(command(*asked, "--format=json").stdout)
    assert (reasons[1].object, reasons[1].value) == ("b2", model.apply(demo / "new")["value"][1])
    with pytest.raises(indubi.InputError, match="no decision has this source"):
        model.explain(demo / "new", object="b999")


def test_evaluate_gives_the_figures_of_the_command(demo, model, rules_file, command):
    printed = command("evaluate", demo / "labelled", "--folds=2", "--strategy=covering", "--format=json").stdout
    assert indubi.evaluate(demo / "labelled", folds=2, strategy="covering").to_dict() == json.loads(printed)

    expected = json.loads(
        command("evaluate", demo / "labelled", "--model", rules_file, "--clauses", "--format=json").stdout
    )
    evaluation = model.evaluate(demo / "labelled")
    assert evaluation["label"].macro_f1 == expected["concepts"]["label"]["macro_f1"]
    assert list(evaluation["label"].by_value) == expected["concepts"]["label"]["values"]
    assert list(evaluation.by_rule) == expected["by_clause"]


def test_a_test_set_leaves_out_what_was_learned_from(demo):
    pages = indubi.read(demo / "labelled")
    with pytest.warns(indubi.InputWarning, match="1 of 3 test pages were also learned from"):
        evaluation = indubi.evaluate(pages[:6], test=pages[5:], strategy="covering")
    assert "tested on 2 pages" in evaluation.method


@pytest.mark.parametrize("to", ["markdown", "tei", "table"])
def test_export_gives_the_text_of_the_command(demo, model, rules_file, command, to, tmp_path):
    expected = command("export", demo / "new", "--model", rules_file, "--to", to, "--drop=date").stdout
    assert indubi.export(demo / "new", to, model=model, drop="date") == expected
    indubi.export(demo / "new", to, model=rules_file, drop=["date"], output=tmp_path / "out")
    assert (tmp_path / "out").read_text() == expected


def test_no_work_is_overwritten(demo, model, tmp_path):
    for name, write in [("a.md", lambda path: indubi.export(demo / "new", output=path)), ("a.rules", model.save)]:
        (tmp_path / name).write_text("mine")
        with pytest.warns(indubi.InputWarning, match="is kept as"):
            write(tmp_path / name)
    assert sum(path.read_bytes() == b"mine" for path in tmp_path.iterdir()) == 2
    with pytest.raises(indubi.InputError, match="is an input"):
        indubi.export(demo / "new", output=demo / "new/letter031.xml")


def test_a_failed_export_leaves_no_file(demo, tmp_path):
    with pytest.raises(FileNotFoundError):
        indubi.export([demo / "new", tmp_path / "absent.xml"], output=tmp_path / "out.md")
    assert list(tmp_path.iterdir()) == []
