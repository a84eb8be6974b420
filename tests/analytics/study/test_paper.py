import numpy as np
import pytest

from analytics.study import chain, paper
from tests.analytics.study.samples import some_words


def test_the_fit_recovers_the_chain_that_made_the_scores():
    days, words = np.arange(120), some_words(120)
    mixes = np.linspace(0.3, 0.7, 120)
    strategies = chain.first_rows(words, chain.Openers()) @ chain.first_passage(0.2)
    shares = np.einsum("ds,dsk->dk", np.column_stack([mixes, 1 - mixes]), strategies)
    model = paper.fit(days, words, shares)
    assert model.reluctance == pytest.approx(0.2, abs=0.005)
    assert np.median(np.abs(model.mixes - mixes)) < 0.03
    assert model.mix([10, 125])[0] == pytest.approx([0.33, 0.72], abs=0.07)
    assert model.predict(words, days) == pytest.approx(shares, abs=0.003)


def test_a_day_beyond_either_strategy_gets_all_of_the_nearer():
    strategies = np.array([[[0.6, 0.4], [0.4, 0.6]]] * 3)
    mixes = paper.daily_mixes(strategies, np.array([[0.9, 0.1], [0.45, 0.55], [0.1, 0.9]]))
    assert mixes == pytest.approx([1, 0.25, 0], abs=1e-3)
