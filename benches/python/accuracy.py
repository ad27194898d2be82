"""AUC and the time of a fit, for each learner on the same folds."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from statistics import fmean
from typing import Any

import imodels
import indubi
import lightgbm
import wittgenstein
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import StratifiedKFold
from tables import Table

SHORT, DEFAULT, RULEFIT, LIGHTGBM = "indubi, 10 rules", "indubi", "RuleFit, 10 rules", "LightGBM"
# Each on one thread, from a seed.
LEARNERS: dict[str, Callable[[int], Any]] = {
    SHORT: lambda seed: indubi.RuleClassifier(max_rules=10, random_state=seed, n_jobs=1, verbose=False),
    RULEFIT: lambda seed: imodels.RuleFitClassifier(max_rules=10, random_state=seed),
    "FIGS, 10 splits": lambda seed: imodels.FIGSClassifier(max_rules=10, random_state=seed),
    "RIPPER": lambda seed: wittgenstein.RIPPER(random_state=seed),
    DEFAULT: lambda seed: indubi.RuleClassifier(random_state=seed, n_jobs=1, verbose=False),
    LIGHTGBM: lambda seed: lightgbm.LGBMClassifier(random_state=seed, n_jobs=1, verbose=-1),
}


@dataclass(frozen=True)
class Result:
    """Means over the folds."""

    auc: float
    seconds: float


def measure(learner: Callable[[int], Any], table: Table, rounds: int) -> Result:
    aucs, seconds = [], []
    for seed in range(rounds):
        for train, test in StratifiedKFold(3, shuffle=True, random_state=seed).split(table.X, table.y):
            model, started = learner(seed), time.perf_counter()
            model.fit(table.X[train], table.y[train])
            seconds.append(time.perf_counter() - started)
            aucs.append(100 * roc_auc_score(table.y[test], model.predict_proba(table.X[test])[:, 1]))
    return Result(fmean(aucs), fmean(seconds))


def report(tables: list[Table], rounds: int) -> None:
    print(f"| Table | {' | '.join(LEARNERS)} | RuleFit's fit against ours |\n|---|{'--:|' * (len(LEARNERS) + 1)}")
    rows = []
    for table in tables:
        rows.append({name: measure(learner, table, rounds) for name, learner in LEARNERS.items()})
        print_row(table.name, rows[-1])
    mean = {
        name: Result(fmean(it[name].auc for it in rows), fmean(it[name].seconds for it in rows)) for name in LEARNERS
    }
    print_row("Mean", mean)
    print(f"| Seconds of a fit | {' | '.join(f'{it.seconds:.3f}' for it in mean.values())} | |\n")
    print(f"With 10 rules, {mean[SHORT].auc - mean[RULEFIT].auc:+.2f} on RuleFit; the target is +1.")
    print(f"By default, {mean[DEFAULT].auc - mean[LIGHTGBM].auc:+.2f} on LightGBM; the target is -1.")


def print_row(name: str, results: dict[str, Result]) -> None:
    aucs = " | ".join(f"{result.auc:.1f}" for result in results.values())
    print(f"| {name} | {aucs} | {results[RULEFIT].seconds / results[SHORT].seconds:.1f} |", flush=True)
