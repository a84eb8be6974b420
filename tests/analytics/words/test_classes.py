import numpy as np
import pytest

from analytics.errors import InputError
from analytics.words import attributes, forecast, vocabulary
from analytics.words.classes import (
    Features,
    agreement,
    cluster,
    difficulty_score,
    divergence,
    forecast_cuts,
    paper_features,
    play_features,
)


def planted(rng, count=60):
    truth = rng.integers(3, size=count)
    numeric = np.column_stack([truth * 100 + rng.normal(0, 5, count), np.full(count, 7.0)])
    return Features(numeric, np.array(["noun", "verb", "other"])[truth, None], np.ones(2)), truth


def test_planted_clusters_are_found_ranked_by_score_and_assigned_to_new_words():
    rng = np.random.default_rng(0)
    features, truth = planted(rng)
    rank = np.array([2, 0, 1])
    classes = cluster(features, 3.0 + rank[truth])
    assert (classes.labels == rank[truth]).all()
    assert classes.scores == pytest.approx([3, 4, 5])
    assert classes.prototypes.categorical.ravel().tolist() == ["verb", "other", "noun"]
    new, new_truth = planted(rng)
    assert (classes.assign(new) == rank[new_truth]).all()


def test_words_that_are_all_alike_are_refused():
    with pytest.raises(InputError, match="at least four"):
        cluster(paper_features(attributes(["crane"] * 9)), np.arange(9.0))


def test_classes_that_know_the_forecast_follow_it_and_each_hold_a_fifth():
    known = vocabulary()
    chance = known.answer_weight / known.answer_weight.sum(dtype=float)
    words = np.random.default_rng(1).choice(known.words, 150, replace=False, p=chance).tolist()
    shares = np.array([forecast(word).distribution for word in words])
    classes = cluster(play_features(attributes(words), shares), difficulty_score(shares))
    assert classes.shares.min() >= 0.2
    assert agreement(classes.labels, difficulty_score(shares)).right > 0.9


def test_the_difficulty_score_counts_a_fail_as_eight():
    assert difficulty_score(np.array([[0, 0, 0, 50, 0, 0, 50], [0, 0, 2, 0, 0, 0, 0]])) == pytest.approx([6, 3])


def test_cuts_keep_the_sizes_of_the_classes():
    means = np.random.default_rng(2).normal(size=100)
    cuts = forecast_cuts(means, np.repeat([0, 1, 2], [20, 50, 30]))
    assert np.bincount(np.searchsorted(cuts, means)).tolist() == [20, 50, 30]


def test_agreement_on_a_worked_example():
    result = agreement(np.array([0, 0, 1, 1, 2]), np.array([3.0, 9.0, 4.0, 4.1, 3.1]))
    assert (result.right, result.two_off) == (0.6, 0.4)
    assert result.table.tolist() == [[1, 0, 1], [0, 2, 0], [1, 0, 0]]


def test_divergence_between_normal_classes_is_near_the_closed_form():
    labels = np.repeat([0, 1, 2], 3000)
    centres = np.array([0, 0.5, 1.5])
    score = np.random.default_rng(3).normal(centres[labels])
    assert divergence(labels, score) == pytest.approx((centres[:, None] - centres) ** 2 / 2, rel=0.15, abs=0.01)
