import pickle

import indubi
import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from indubi import RuleClassifier
from sklearn.calibration import CalibratedClassifierCV
from sklearn.datasets import make_classification
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.estimator_checks import check_dataframe_column_names_consistency, parametrize_with_checks


@pytest.fixture
def noisy():
    return make_classification(200, 5, weights=[0.8], flip_y=0.15, class_sep=0.7, random_state=0)


@pytest.mark.filterwarnings("ignore:no clause was learned")
@parametrize_with_checks([RuleClassifier()])
def test_scikit_learn_accepts_it(estimator, check):
    check(estimator)


def test_it_knows_its_features_by_name():
    check_dataframe_column_names_consistency("RuleClassifier", RuleClassifier())


@pytest.mark.parametrize("form", [lambda it: it, pl.from_pandas, pa.table])
def test_it_needs_no_encoding(loans, form):
    X, y = form(loans.drop(columns="late")), loans.late
    classifier = RuleClassifier().fit(X, y)
    assert classifier.score(X, y) > 0.97
    assert list(classifier.feature_names_in_) == list(loans.columns[:-1])
    assert {rule.concept for rule in classifier.rules_} == {"late"}
    assert [it.value for it in classifier.explain(X)] == list(classifier.predict(X))


def test_new_values_and_gaps_are_decided(loans):
    X = loans.drop(columns="late")
    classifier = RuleClassifier().fit(X, loans.late)
    new = X[:3].assign(region=["west", None, "north"], issued=pd.NaT, **{"Amount (EUR)": [0.5, 1e300, np.nan]})
    assert np.allclose(classifier.predict_proba(new).sum(axis=1), 1)
    with pytest.warns(UserWarning, match="does not have valid feature names"):
        assert (classifier.predict(X.to_numpy()) == classifier.predict(X)).all()


@pytest.mark.parametrize(
    "classes", [["NA", "?", "-"], ["Yes", "yes", "YES"], ["", " ", 'a"\n'], [False, True], [-1.0, 1.0], list(range(35))]
)
def test_any_classes_come_back_as_they_were_given(classes):
    X = np.repeat(np.arange(len(classes)), 8)[:, np.newaxis]
    y = np.array(classes)[X[:, 0]]
    predicted = pickle.loads(pickle.dumps(RuleClassifier().fit(X, y))).predict(X)
    assert predicted.dtype == y.dtype
    assert (predicted == y).all()


@pytest.mark.parametrize(
    ("X", "y"),
    [
        ([[0], [1]], "ab"),
        ([[0], [1], [2], [3]], "aabb"),
        ([[0], [1], [2], [3], [4], [5]], "aabbcc"),
        ([[0, 0], [0, 1], [1, 0], [1, 1]] * 3, "aaab" * 3),
        ([[0, 0], [0, 1], [1, 0], [1, 1]] * 5, "abba" * 5),
        ([[0, 0], [0, 1], [1, 0], [1, 1]] * 25, "abba" * 25),
    ],
)
def test_a_toy_is_learned_without_an_error(X, y):
    assert "".join(RuleClassifier().fit(X, list(y)).predict(X)) == y


def test_any_headers_will_do(noisy):
    X, y = noisy
    frame = pd.DataFrame(X, columns=["a_-1", "a_1", "%", "Target", "x2"])
    named = RuleClassifier().fit(frame, y)
    assert {rule.concept for rule in named.rules_} == {"target_class"}
    assert pickle.loads(pickle.dumps(named)).score(frame, y) > 0.85


def test_a_measurement_is_used_whatever_it_is_called():
    X = pd.DataFrame({"acid_id": np.linspace(0, 1, 60), "other": np.tile([0, 1], 30)})
    assert RuleClassifier().fit(X, X.acid_id > 0.3).score(X, X.acid_id > 0.3) == 1


def test_it_works_in_a_pipeline_and_a_search(noisy):
    pipeline = make_pipeline(StandardScaler().set_output(transform="pandas"), RuleClassifier())
    search = GridSearchCV(pipeline, {"ruleclassifier__max_rules": [1, 4]}, scoring="roc_auc", cv=2, n_jobs=2).fit(
        *noisy
    )
    assert search.best_score_ > 0.6
    assert len(search.best_estimator_[-1].rules_) <= search.best_params_["ruleclassifier__max_rules"]
    assert CalibratedClassifierCV(RuleClassifier(), cv=2).fit(*noisy).predict_proba(noisy[0]).shape == (200, 2)


def test_weights_of_classes_and_of_rows_agree(noisy):
    X, y = noisy
    plain, balanced = RuleClassifier().fit(X, y), RuleClassifier(class_weight="balanced").fit(X, y)
    assert balanced.predict(X).sum() > 1.3 * plain.predict(X).sum()
    by_rows = RuleClassifier().fit(X, y, sample_weight=1 / np.bincount(y)[y])
    assert np.allclose(by_rows.predict_proba(X), balanced.predict_proba(X), atol=0.1)


def test_the_seed_alone_decides(noisy):
    X, y = noisy
    model = RuleClassifier(n_jobs=1).fit(X, y).model_
    assert RuleClassifier(n_jobs=-1, random_state=0).fit(np.asfortranarray(X[::-1]), y[::-1]).model_ == model
    assert RuleClassifier(random_state=np.random.RandomState(1)).fit(X, y).model_ != model


def test_its_model_can_be_edited_kept_and_given_to_the_command(loans, command, tmp_path):
    X, y = loans.drop(columns="late"), loans.late
    classifier = RuleClassifier().fit(X, y)
    classifier.model_ = classifier.model_.with_rules(
        [*classifier.rules_, "late(X) = yes :- agent(X) = bolt with weight 40."]
    )
    assert set(classifier.predict(X)[X.agent == "bolt"]) == {"yes"}
    assert RuleClassifier(start=classifier.model_).fit(X, y.to_numpy()).rules_.filter(lambda rule: rule.weight == 40)

    classifier.model_.save(tmp_path / "late.rules")
    X.to_csv(tmp_path / "loans.csv", index=False)
    command_rows = command(
        "apply", tmp_path / "late.rules", tmp_path / "loans.csv", "--format=csv"
    ).stdout.splitlines()[1:]
    assert [row.split(",")[3] for row in command_rows] == list(classifier.predict(X))


def test_a_row_that_no_rule_decides_gets_the_priors(noisy):
    X, y = noisy
    classifier = RuleClassifier().fit(X, y)
    classifier.model_ = indubi.Model.parse(
        'setting task = table. setting target = target. target(X) = "1" :- x0(X) > 99.'
    )
    assert np.allclose(classifier.predict_proba(X), np.bincount(y) / len(y))
