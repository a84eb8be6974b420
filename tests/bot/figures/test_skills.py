from datetime import timedelta

import numpy as np
import pytest

from analytics.words.luck import signs
from bot.core.periods import Period
from bot.figures.skills import skill_of
from bot.games.registry import WORDLE
from tests.groups import TODAY, group_of
from tests.wordlers import STRONG, WEAK, draw_answers

RNG, FIRST = np.random.default_rng(0), TODAY - 99
DRAWN = draw_answers(RNG, 100)
PLAYS = STRONG.plays(RNG, DRAWN, "Ada") + WEAK.plays(RNG, DRAWN, "Ben")
WORDS = {FIRST + play.puzzle: play.answer for play in PLAYS}


def estimates(grids, days=range(100), words=WORDS):
    games = [(one.player, FIRST + one.puzzle, one.score, 0, one.grid if one.puzzle in grids else None) for one in PLAYS]
    period = Period(*(WORDLE.calendar.day_of(FIRST) + timedelta(days=day) for day in (days[0], days[-1])))
    return skill_of(group_of(games, answers=words), WORDLE, period)[0].estimate


@pytest.mark.parametrize("days", [range(100), range(10, 25)])
def test_the_grids_of_a_period_s_last_days_count_and_no_others(days):
    read = [day for day in days[-signs.DAYS :] if day != 99]
    assert np.abs(estimates(read, days) - estimates([], days)).max() > 0.002
    assert estimates(range(100), days) == pytest.approx(estimates(read, days))
    assert estimates(set(range(100)) - set(read), days) == pytest.approx(estimates([], days))


def test_a_grid_without_its_word_counts_as_its_score():
    words = {puzzle: word for puzzle, word in WORDS.items() if puzzle % 2 == FIRST % 2}
    assert estimates(range(100), words=words) == pytest.approx(estimates(range(0, 100, 2), words=words))
    assert estimates(range(100), words={}) == pytest.approx(estimates([], words={}))
