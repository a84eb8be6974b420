import itertools

import numpy as np
import pytest
from scipy import stats

from analytics import sequences
from analytics.errors import InputError
from analytics.sequences import train_predictor
from benchmarks.sequences import log_likelihood, trial


def noise(size, alphabet="ABCD", seed=0, shares=None):
    return "".join(np.random.default_rng(seed).choice(list(alphabet), size, p=shares))


@pytest.mark.parametrize("train", ["", "A", "AB", "A" * 6000, "ABC" * 2000, noise(3000)], ids=len)
def test_every_history_gets_positive_probabilities_that_sum_to_one(train):
    predict = train_predictor(train, "ABCDE")
    for history in ("", "A", "EEEEEE", "ABCABC", "AB?", "?AB", "ABCD" * 5, ["A", "B"]):
        chances = predict(history)
        assert list(chances) == list("ABCDE")
        assert min(chances.values()) > 0
        assert sum(chances.values()) == pytest.approx(1, abs=1e-12)


def test_the_forecast_is_the_average_over_every_tree(monkeypatch):
    monkeypatch.setattr(sequences, "_CONCENTRATIONS", np.array([0.5]))
    monkeypatch.setattr(sequences, "_learn_prior", lambda *_: (0, np.zeros(2)))
    train = "AABABBBAABAAABBABABBAAB"

    def counts(context):
        return np.array([sum(f"^^{train}"[:at].endswith(context + x) for at in range(3, len(train) + 3)) for x in "AB"])

    def evidence(context):
        first, total = counts(context)[0], counts(context).sum()
        return stats.betabinom.pmf(first, total, 0.5, 0.5) / stats.binom.pmf(first, total, 0.5) / 2**total

    branches = [([last], [first + last for first in "AB^"]) for last in "AB^"]
    trees = [(1 / 2, [""])] + [(1 / 16, list(itertools.chain(*picked))) for picked in itertools.product(*branches)]
    weights = [prior * np.prod([evidence(leaf) for leaf in leaves]) for prior, leaves in trees]
    for history in ("AA", "AB", "BA", "BB"):
        seen = [counts(next(filter(history.endswith, leaves))) for _, leaves in trees]
        average = np.average([(one + 0.5) / (one.sum() + 1) for one in seen], axis=0, weights=weights)
        assert train_predictor(train, "AB", depth=2).chances(history) == pytest.approx(average)


def test_independent_symbols_leave_history_unused():
    shares = [0.6, 0.2, 0.15, 0.05]
    predict = train_predictor(noise(4000, shares=shares), "ABCD")
    assert predict.memory < 1
    for history in ("", "AAAAAA", "DCBDCB"):
        assert predict.chances(history) == pytest.approx(shares, abs=0.025)


def test_a_dependence_six_symbols_back_is_found():
    rng, text = np.random.default_rng(0), noise(6, "ABC")
    for fresh in noise(8000, "ABC"):
        text += text[-6] if rng.random() < 0.7 else fresh
    entropy = stats.entropy([0.8, 0.1, 0.1])
    assert log_likelihood(train_predictor(text[:6000], "ABC"), text[6000:]) > -entropy - 0.2


def test_it_beats_the_baseline_and_the_best_fixed_order_on_random_sources():
    rng = np.random.default_rng(0)
    trials = [trial(rng, fixed) for fixed in (True, False) * 5]
    assert min(scores["predictor"] for scores in trials) > 0
    assert np.mean([scores["predictor"] - scores["best order"] for scores in trials]) > 2


@pytest.mark.parametrize("arguments", [("AB", ""), ("ABX", "AB"), ("AB", "AB", 0)])
def test_bad_arguments_are_refused(arguments):
    with pytest.raises(InputError):
        train_predictor(*arguments)
