"""A word's forecast, moved to a server and to one of its players, beside what really happened."""

from dataclasses import dataclass

import numpy as np

from analytics.words import Forecast
from analytics.words.scale import SCORES
from bot.core.periods import Period
from bot.figures.skills import skill_of
from bot.figures.world import world_day
from bot.games.registry import WORDLE
from bot.results.group import Group


@dataclass(frozen=True)
class Scores:
    shares: np.ndarray
    """Of 1 to 6 and X."""
    counts: np.ndarray | None = None
    """Where they are a server's real games."""

    @property
    def mean(self) -> float:
        return float(self.shares @ SCORES)


@dataclass(frozen=True)
class Prediction:
    """Each is None where there is nothing to go by."""

    server: Scores | None
    player: Scores | None
    scored_here: Scores | None
    scored_by_world: Scores | None


def prediction_of(group: Group, forecast: Forecast, puzzle: int | None, player: int | None) -> Prediction:
    skill, results = skill_of(group, WORDLE)
    server = Scores(skill.shift(forecast.distribution)) if len(results) else None
    own = Scores(skill.shift(forecast.distribution, player)) if player is not None and skill.games[player] else None
    here = world = None
    if puzzle is not None:
        played = results.within(Period.of(WORDLE.calendar.day_of(puzzle))).timely
        counts = np.bincount(played.steps, minlength=len(SCORES) + 1)[1:]
        here = Scores(counts / len(played), counts) if len(played) else None
        world = Scores(day.shares) if (day := world_day(group, puzzle)) and day.real else None
    return Prediction(server, own, here, world)
