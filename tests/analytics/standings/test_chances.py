from dataclasses import dataclass

import numpy as np
import pytest
from scipy.stats import binom

from analytics.scales import Scale
from analytics.standings import chances
from analytics.standings.chances import Outlook, win_chances
from analytics.standings.rules import STANDARD, Golf
from tests.analytics.standings.test_points import GUESSES, played


@dataclass
class Coin:
    """A known skill: the first player scores 3 to the others' 4 with this chance, and else 5."""

    p_first: float

    def __call__(self):
        return self

    def simulate(self, rng, players, puzzles, seasons):
        scores = np.full((seasons, puzzles, len(players)), 4.0)
        scores[:, :, 0] = np.where(rng.random((seasons, puzzles)) < self.p_first, 3, 5)
        return scores


@pytest.fixture
def everyone_turns_up(monkeypatch):
    monkeypatch.setattr(chances, "_turnout", lambda recent, field, _: (1, np.full(len(field), 1 - 1e-9)))


@pytest.mark.usefixtures("everyone_turns_up")
@pytest.mark.parametrize(("lead", "left"), [(0, 1), (1, 3), (2, 4), (3, 2), (3, 30), (0, 101)])
def test_two_players_chances_are_binomial(lead, left):
    rows = [(player, day, 3 + player) for player in (0, 1) for day in range(lead + 1)]
    found = win_chances([Outlook(Coin(0.45), played(rows))], STANDARD, 1, lead + left, lead + 1, 2)
    wins = np.arange(left + 1)
    exact = binom.pmf(wins, left, 0.45) @ (np.sign(lead + 2 * wins - left) + 1) / 2
    assert found[0] == pytest.approx(exact, abs=0.04)  # three standard errors of the longest simulation
    assert found.sum() == pytest.approx(1)


@pytest.mark.usefixtures("everyone_turns_up")
def test_a_score_posted_on_the_last_day_stands_while_the_other_is_played_out():
    rows = [(0, 1, 4), (1, 1, 4), (1, 2, 4)]
    for rule in (STANDARD, Golf(4, 3)):
        assert win_chances([Outlook(Coin(0.7), played(rows))], rule, 1, 2, 2, 2)[0] == pytest.approx(0.7, abs=0.03)
    rows = [(0, 1, 4), (1, 1, 4), (1, 2, 2)]
    assert win_chances([Outlook(Coin(0.7), played(rows))], STANDARD, 1, 2, 2, 2).tolist() == [0, 1]


@pytest.mark.parametrize("scale", [GUESSES, Scale("unsolved")])
def test_turning_up_counts_and_equal_histories_have_equal_chances(scale):
    rows = [(player, day, 4) for player in range(4) for day in range(1, 31) if player < 3 or day % 4 == 0]
    asked = [Outlook(Coin(0.5), played(rows, scale))], STANDARD, 31, 60, 31, 5
    found = win_chances(*asked)
    assert found[1] == found[2] > 4 * found[3] > 0 == found[4]
    assert found.tolist() == win_chances(*asked).tolist()


def test_a_lone_player_has_no_chances():
    assert win_chances([Outlook(Coin(0.5), played([(0, 1, 3)]))], STANDARD, 1, 7, 2, 2) is None
