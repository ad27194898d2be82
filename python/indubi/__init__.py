"""Learns rules that you can read and edit from a few labelled pages, rows or examples, and applies them.

model = indubi.learn(["labelled/", "rest/"])
rows = model.apply("rest/")
indubi.RuleClassifier(max_rules=10).fit(X, y).predict_proba(X)
"""

from typing import TYPE_CHECKING

from indubi import _indubi
from indubi._errors import Error, FileError, InputError, InputWarning, NotFoundError, RulesError
from indubi._evaluation import Evaluation, Scores
from indubi._explanation import Explanation, Explanations
from indubi._jobs import evaluate, export, learn, read
from indubi._model import Model
from indubi._pages import Block, Page, Pages
from indubi._progress import Progress
from indubi._rules import Rule, Rules
from indubi._table import Table

__version__: str = _indubi.VERSION

# `RuleClassifier` is left out, so that `from indubi import *` needs no scikit-learn.
__all__ = [
    "Block",
    "Error",
    "Evaluation",
    "Explanation",
    "Explanations",
    "FileError",
    "InputError",
    "InputWarning",
    "Model",
    "NotFoundError",
    "Page",
    "Pages",
    "Progress",
    "Rule",
    "Rules",
    "RulesError",
    "Scores",
    "Table",
    "evaluate",
    "export",
    "learn",
    "read",
]

# Pickles and tracebacks then have the public names, which stay when the files move.
for _name in __all__:
    globals()[_name].__module__ = __name__

if TYPE_CHECKING:
    from indubi._classifier import RuleClassifier as RuleClassifier
else:

    def __getattr__(name: str) -> object:
        if name != "RuleClassifier":
            raise AttributeError(f"module 'indubi' has no attribute {name!r}")
        try:
            from indubi._classifier import RuleClassifier
        except ImportError as cause:
            raise ImportError(
                "RuleClassifier needs scikit-learn 1.6 or later; run `pip install scikit-learn`"
            ) from cause
        return RuleClassifier
