import numpy as np
import pytest

from analytics.players.form import (
    SOLVED,
    colours,
    game_chances,
    read_run,
    row_sequence,
    standing_in,
    surprising_games,
    tilted,
)
from benchmarks.sequences import simulated_run
from bot.figures.form import patterns
from bot.games.registry import WORDLE
from tests.groups import simulated_group

SHARES = np.array([0.01, 0.06, 0.24, 0.34, 0.23, 0.1, 0.02])


def run_of(scores):
    steps = np.array(scores) - 1
    return read_run(SHARES @ np.arange(7) - steps, standing_in(np.tile(SHARES, (len(scores), 1)), steps))


@pytest.fixture(scope="module")
def games():
    return simulated_group(10, 300, with_grids=True).results(WORDLE, details=True)


@pytest.mark.parametrize("length", [25, 300])
def test_independent_scores_have_no_pattern_and_keep_their_forecast(length):
    rng = np.random.default_rng(0)
    runs = [run_of(1 + rng.choice(7, length, p=SHARES)) for _ in range(400)]
    assert np.mean([run.verdict == "no pattern" for run in runs]) >= 0.985
    assert np.mean([run.streakiness for run in runs]) == pytest.approx(0, abs=0.15)
    assert np.mean([np.abs(tilted(SHARES, run) - SHARES).sum() for run in runs]) < 0.08


def test_real_swings_are_found():
    rng = np.random.default_rng(0)
    assert {read_run(*simulated_run(rng, 365, 0.8)).verdict for _ in range(20)} == {"hot and cold"}


def test_the_forecast_follows_the_current_streak():
    cold, hot = run_of(([3] * 10 + [5] * 10) * 8), run_of(([5] * 10 + [3] * 10) * 8)
    assert tilted(SHARES, hot)[:3].sum() > 1.5 * SHARES[:3].sum() > 4 * tilted(SHARES, cold)[:3].sum()
    assert tilted(SHARES, hot).sum() == pytest.approx(1)


def test_steady_improvement_is_not_running_hot_and_cold():
    rng = np.random.default_rng(0)
    runs = [run_of(rng.normal(np.linspace(4.5, 3.5, 500)).round().clip(1, 7).astype(int)) for _ in range(50)]
    assert np.mean([run.verdict == "hot and cold" for run in runs]) < 0.05


@pytest.mark.parametrize(
    ("scores", "verdict"),
    [([3], "too few"), ([3] * 19, "too few"), ([4] * 1500, "no pattern"), ([3, 5] * 40, "other pattern")],
)
def test_plain_runs(scores, verdict):
    assert run_of(scores).verdict == verdict


def test_rows_are_read_as_counts_of_greens_and_yellows():
    assert [colours(row) for row in (0, 1 + 2 * 3 + 81, SOLVED)] == [(0, 0), (1, 2), (5, 0)]
    one, other = (row_sequence(np.array([[first, SOLVED, -1, -1, -1, -1]])) for first in (2, 2 * 81))
    assert one == other
    assert len(one) == 3


def test_stated_odds_come_up_about_as_often_as_they_say(games):
    chances, _ = game_chances(patterns(games.grid), games.puzzle, np.arange(len(games)), len(games))
    assert 0.03 < np.mean(chances <= 1 / 20) < 0.06
    assert 0.003 < np.mean(chances <= 1 / 100) < 0.013


def test_a_planted_oddity_is_among_the_most_surprising(games):
    grids, own = patterns(games.grid), np.flatnonzero(games.player == 0)
    grids[own[7]] = [121, SOLVED, -1, -1, -1, -1]
    found = surprising_games(grids, games.puzzle, own)
    assert (own[7], 0) in [(one.game, one.row) for one in found if one.chance < 1 / 100]
    assert found == sorted(found, key=lambda one: one.chance)


def test_identical_games_hold_no_surprise():
    assert not surprising_games(np.tile([0, 2, SOLVED, -1, -1, -1], (60, 1)), np.arange(60), np.arange(60))
