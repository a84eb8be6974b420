import numpy as np
import pytest

from analytics.study import chain


def test_steps_obey_the_papers_rules():
    row, greys = chain.states().T
    greens, coloured = chain.ROWS[row, 0], chain.ROWS[row].sum(axis=1)
    steps = chain.transitions(0.3)
    start, end = np.nonzero(steps)
    assert steps.sum(axis=1) == pytest.approx(1)
    assert np.all((greens[end] >= greens[start]) & (coloured[end] >= coloured[start]))
    assert np.all((greys[end] >= greys[start]) | (greens[end] == 5))
    assert steps[greens == 5, greens == 5] == 1


def test_first_passage_matches_simulated_games():
    rng, reach, won = np.random.default_rng(0), chain.transitions(0.1).cumsum(axis=1), len(chain.ROWS) - 1
    state, score = np.full(8000, 2), np.full(8000, 7)
    for guess in range(2, 7):
        state = (reach[state] < rng.random((len(state), 1))).sum(axis=1)
        score[(state == won) & (score == 7)] = guess
    assert chain.first_passage(0.1)[2] == pytest.approx(np.bincount(score, minlength=8)[1:] / len(score), abs=0.02)


def test_reluctance_makes_games_longer():
    means = [chain.first_passage(reluctance)[0] @ np.arange(1, 8) for reluctance in (0, 0.3, 1)]
    assert means == sorted(means)


def test_informative_openers_find_more_of_common_letters_and_less_of_rare_ones():
    found = chain.first_rows(["stare", "fuzzy", "stare"], chain.Openers()) @ chain.ROWS.sum(axis=1)
    assert found[0, 1] > found[0, 0] > found[1, 0] > found[1, 1]
    assert found[2] == pytest.approx(found[0])
