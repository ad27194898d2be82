"""The learner as a scikit-learn classifier."""

import dataclasses
import numbers
import os
from collections.abc import Mapping
from typing import Any, Literal, Self

import numpy as np
from numpy.typing import NDArray
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils import Tags, check_array, check_consistent_length, check_random_state, column_or_1d
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import assert_all_finite, check_is_fitted, validate_data

from indubi import _columns, _frames, _indubi
from indubi._errors import InputError
from indubi._explanation import Explanations
from indubi._model import Model, native_model
from indubi._options import running
from indubi._rules import Rules
from indubi._table import Table


class RuleClassifier(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """A few weighted rules that a person can read.

    `X` is an array, or a frame of pandas, polars or Arrow. It may hold numbers, categories, text, dates and gaps, and
    needs no scaling or encoding.

    Parameters
    ----------
    max_rules : int, optional
        The most rules. By default there are as many as the data bears out.
    max_literals : int, optional
        The most conditions in a rule, 4 by default.
    class_weight : dict or "balanced", optional
        How much each class counts. It moves the points that the classes start at, and leaves the rules as they are.
    start : Model or path, optional
        A model whose pinned rules, and those that you wrote, are kept.
    time_limit : float, optional
        The seconds after which `fit` ends with the best model so far.
    random_state : int or RandomState, optional
        Fixes every random choice. Without one it is 0, so the same rows in any order always give the same rules.
    n_jobs : int, optional
        The threads, one for each core by default. They do not change the result.
    verbose : bool, optional
        Whether long work shows its progress. By default it does in a terminal or a notebook.

    Attributes
    ----------
    model_ : Model
        What was learned. Put an edited model in its place to predict with that.
    rules_ : Rules
        The rules of `model_`.
    classes_ : ndarray
        The classes, in the order of the columns of `predict_proba`.
    class_prior_ : ndarray
        Their shares by weight, which are the probabilities of a row that the rules give no class.
    n_features_in_ : int
    feature_names_in_ : ndarray
        Only if the columns of `X` had names.
    """

    def __init__(
        self,
        *,
        max_rules: int | None = None,
        max_literals: int | None = None,
        class_weight: Mapping[Any, float] | Literal["balanced"] | None = None,
        start: Model | str | None = None,
        time_limit: float | None = None,
        random_state: int | np.random.RandomState | None = None,
        n_jobs: int | None = None,
        verbose: bool | None = None,
    ) -> None:
        self.max_rules = max_rules
        self.max_literals = max_literals
        self.class_weight = class_weight
        self.start = start
        self.time_limit = time_limit
        self.random_state = random_state
        self.n_jobs = n_jobs
        self.verbose = verbose

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> Self:
        """Learns the rules.

        Whole sample weights that add up to at most 50,000 give the model that repeating the rows would. Of any others,
        only the ratios matter.
        """
        if y is None:
            raise InputError("RuleClassifier requires y to be passed, but the target y is None")
        frame, labels = self._frame(X, reset=True), _labels(y)
        check_consistent_length(range(frame.rows), labels)
        classes, codes = np.unique(labels, return_inverse=True)
        of_rows = _row_weights(sample_weight, frame.rows)
        totals = np.bincount(codes, of_rows)
        of_classes = self._class_weights(classes, totals)

        start = native_model(self.start)
        target = _target(getattr(y, "name", None), frame, start)
        columns = [*frame.columns(), (target, _class_column(classes, codes))]
        sources = _indubi.Sources([], [_indubi.Table("X", frame.rows, columns)], [])
        learning = {"max_rules": self.max_rules, "max_literals": self.max_literals, "time_limit": self.time_limit}
        with running(self._running(), target=target, start=start, seed=self._seed(), **learning) as options:
            native = _indubi.fit(sources, of_rows, list(zip(_names(classes), of_classes, strict=True)), options)
        self.model_, self.classes_ = Model(native), classes
        self.class_prior_ = totals * of_classes / np.dot(totals, of_classes)
        self._headers = list(frame.headers)
        return self

    def predict_proba(self, X: Any) -> NDArray[np.float64]:
        """The probability of each of `classes_` in each row."""
        sources = _indubi.Sources([], [self._table(X)], [])
        with running(self._running()) as options:
            cells = _indubi.probabilities(self.model_._native, sources, _names(self.classes_), options)
        probabilities = np.frombuffer(cells).reshape(-1, len(self.classes_))
        totals = probabilities @ np.ones(len(self.classes_))
        is_undecided = totals == 0
        probabilities[is_undecided], totals[is_undecided] = self.class_prior_, 1
        probabilities /= totals[:, np.newaxis]
        return probabilities

    def predict_log_proba(self, X: Any) -> NDArray[np.float64]:
        """The logarithms of `predict_proba`."""
        with np.errstate(divide="ignore"):
            return np.log(self.predict_proba(X))

    def predict(self, X: Any) -> NDArray[Any]:
        """The likeliest class of each row."""
        likeliest = self.predict_proba(X).argmax(axis=1)
        return np.asarray(self.classes_[likeliest])

    def explain(self, X: Any) -> Explanations:
        """The reasons for each row's class."""
        table = self._table(X)
        return self.model_.explain(Table(table), threads=self._threads(), progress=self.verbose)

    @property
    def rules_(self) -> Rules:
        check_is_fitted(self)
        return self.model_.rules

    def __sklearn_is_fitted__(self) -> bool:
        return hasattr(self, "model_")

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = True
        return tags

    def _repr_mimebundle_(self, **options: Any) -> dict[str, str]:
        """In a notebook, its rules stand under what scikit-learn shows."""
        shown: dict[str, str] = super()._repr_mimebundle_(**options)
        if self.__sklearn_is_fitted__():
            shown["text/html"] = shown.get("text/html", "") + self.model_._repr_html_()
        return shown

    def _frame(self, X: Any, *, reset: bool) -> _frames.Frame:
        if not _frames.is_frame(X) and not np.ma.is_masked(X):
            # Rows of several kinds would all become text in an array of one type.
            X = np.array(X, dtype=object) if isinstance(X, list | tuple) else X
            X = check_array(X, dtype=None, ensure_all_finite=False, estimator=self)
        frame = _frames.view(X)
        assert frame is not None, "it is a frame or an array"
        validate_data(self, X, skip_check_array=True, reset=reset)
        return dataclasses.replace(frame, headers=self._headers_for(frame) if reset else self._headers)

    def _headers_for(self, frame: _frames.Frame) -> list[str]:
        """A column without a name, or with one that is all signs, is numbered."""
        names = getattr(self, "feature_names_in_", [""] * len(frame.headers))
        return [name if any(map(str.isalnum, name)) else _frames.numbered(at) + name for at, name in enumerate(names)]

    def _table(self, X: Any) -> _indubi.Table:
        """Only the columns that the rules read."""
        check_is_fitted(self)
        frame = self._frame(X, reset=False)
        read = (at for at, header in enumerate(frame.headers) if self.model_._native.reads_column(header))
        return _indubi.Table("X", frame.rows, frame.columns(read))

    def _class_weights(self, classes: NDArray[Any], totals: NDArray[Any]) -> list[float]:
        if self.class_weight is None:
            return [1.0] * len(classes)
        if isinstance(self.class_weight, Mapping):
            unknown = [it for it in self.class_weight if it not in classes.tolist()]
            if unknown and any(it not in self.class_weight for it in classes.tolist()):
                raise InputError(f"class_weight names {unknown}, and the classes are {classes.tolist()}")
            return [float(self.class_weight.get(it, 1.0)) for it in classes.tolist()]
        if self.class_weight != "balanced":
            raise InputError(f"class_weight is {self.class_weight!r}; give a dict or 'balanced'")
        return [1 / total if total > 0 else 0.0 for total in totals.tolist()]

    def _seed(self) -> int:
        if self.random_state is None:
            return 0
        random = check_random_state(self.random_state)
        return int(self.random_state if isinstance(self.random_state, numbers.Integral) else random.randint(2**31 - 1))

    def _threads(self) -> int | None:
        """As in scikit-learn, -1 is every core and -2 all but one."""
        if self.n_jobs == -1:
            return None
        if isinstance(self.n_jobs, numbers.Integral) and self.n_jobs < 0:
            return max((os.cpu_count() or 1) + 1 + self.n_jobs, 1)
        return self.n_jobs

    def _running(self) -> dict[str, object]:
        return {"threads": self._threads(), "progress": self.verbose}


RuleClassifier.__module__ = "indubi"


def _labels(y: Any) -> NDArray[Any]:
    labels: NDArray[Any] = column_or_1d(y, warn=True)
    if labels.dtype == object and any(_columns.is_gap(label) for label in labels):
        raise InputError("y contains NaN or None; leave out the rows that have no class")
    assert_all_finite(labels, input_name="y")
    check_classification_targets(labels)
    return labels


def _row_weights(sample_weight: Any, rows: int) -> NDArray[np.float64] | None:
    if sample_weight is None:
        return None
    weights = np.asarray(sample_weight, np.float64)
    if weights.shape not in ((), (rows,)):
        raise InputError(f"sample_weight has the shape {weights.shape}; give one weight for each of the {rows} rows")
    return np.ascontiguousarray(np.broadcast_to(weights, rows))


def _names(classes: NDArray[Any]) -> list[str]:
    return [_columns.name_of(it) for it in classes.tolist()]


def _class_column(classes: NDArray[Any], codes: NDArray[Any]) -> _indubi.Column:
    is_yes_or_no = classes.dtype == bool and len(classes) == 2
    return _columns.of_numpy(classes[codes]) if is_yes_or_no else _columns.of_categories(codes, classes.tolist())


def _target(own_name: object, frame: _frames.Frame, start: _indubi.Model | None) -> str:
    """What the rules call the class: as the model to start from does, or as `y` is called. No column is called so."""
    if start is not None and start.concepts():
        return start.concepts()[0]
    name = own_name if isinstance(own_name, str) and _indubi.column_name(own_name) else "target"
    taken = set(map(_indubi.column_name, frame.headers))
    while _indubi.column_name(name) in taken:
        name += "_class"
    return name
