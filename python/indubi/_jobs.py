"""The jobs that need no model to start with."""

from typing import Literal, TypeAlias, Unpack, overload

from indubi import _indubi
from indubi._evaluation import Evaluation
from indubi._model import Model, native_model
from indubi._options import Exporting, Learning, Path, Reading, running
from indubi._pages import Pages
from indubi._sources import Input, gather

Format: TypeAlias = Literal["markdown", "text", "tei", "json", "table"]


def read(input: Input, **options: Unpack[Reading]) -> Pages:
    """The pages in files and folders of any format, or in a data frame of blocks."""
    with running(options) as native:
        return Pages(_indubi.read(gather(input), native))


def learn(input: Input, *, start: Model | Path | None = None, **options: Unpack[Learning]) -> Model:
    """Learns rules for every concept that the input has examples of.

    The input is paths, pages or a data frame of blocks; give it the pages without labels too. With `target` it is a
    table, or a dict of tables that keys join. It may also be an Aleph or Popper task, or `.facts` files.

    `start` is a model whose pinned rules, and those that you wrote, are kept.
    """
    with running(options, start=native_model(start)) as native:
        return Model(_indubi.learn(gather(input), native))


def evaluate(
    input: Input,
    *,
    folds: int | None = None,
    group_by: Literal["page", "folder", "class", "document"] | None = None,
    test: Input | None = None,
    min_score: float = 0.0,
    start: Model | Path | None = None,
    **options: Unpack[Learning],
) -> Evaluation:
    """Tests the learner: on `test`, on a task's own folds or test set, or else by cross-validation in ten folds."""
    trial = {"folds": folds, "group_by": group_by, "test": None if test is None else gather(test)}
    with running(options, min_score=min_score, start=native_model(start), **trial) as native:
        return Evaluation(_indubi.evaluate(gather(input), native))


@overload
def export(
    input: Input,
    to: Format = ...,
    *,
    model: Model | Path | None = ...,
    output: None = ...,
    **options: Unpack[Exporting],
) -> str: ...
@overload
def export(
    input: Input, to: Format = ..., *, model: Model | Path | None = ..., output: Path, **options: Unpack[Exporting]
) -> None: ...
def export(
    input: Input,
    to: Format = "markdown",
    *,
    model: Model | Path | None = None,
    output: Path | None = None,
    **options: Unpack[Exporting],
) -> str | None:
    """The documents in reading order, as text or in the file `output`.

    With a model the pages are decided first, and without one their own labels are used.
    """
    with running(options, to=to, model=native_model(model), output=output) as native:
        return _indubi.export(gather(input), native)
