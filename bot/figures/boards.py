"""One game's boards that are not on points. Arrays are indexed like `Group.players`."""

from dataclasses import dataclass

import numpy as np

from analytics.players.interface import Skill
from analytics.standings.averages import day_allowances
from analytics.standings.ranks import Standings, games_needed, rank
from bot.core.periods import ALWAYS, Period
from bot.figures.skills import skill_of
from bot.figures.tallies import averages_of, games_played
from bot.games.description import Game
from bot.results.group import Group

SKILL_GAMES = 10
AVERAGE_GAMES = 30
"""The most games that a rank can take. An average is not pooled, so luck lasts longer in it."""


@dataclass(frozen=True)
class Estimates:
    standings: Standings
    values: np.ndarray
    skill: Skill

    @property
    def p_lead(self) -> float | None:
        """That a sole leader is really better than the runner-up. It is the same on every board and head to head."""
        leaders, second = self.standings.leaders, self.standings.runner_up
        return self.skill.p_better(leaders[0], second) if len(leaders) == 1 and second is not None else None


def by_skill(group: Group, game: Game, period: Period = ALWAYS) -> Estimates:
    skill, _ = skill_of(group, game, period)
    return Estimates(_ranked(group, game, period, skill.estimate, SKILL_GAMES), skill.estimate, skill)


def by_average(group: Group, game: Game, period: Period = ALWAYS) -> Estimates:
    """The real average, allowing for how hard any missed days were. Solvers choose their crosswords, and get none."""
    skill, fitted = skill_of(group, game, period)
    values = averages_of(group, game, period)
    if not game.has_series:
        timely = ~fitted.archive
        values -= day_allowances(fitted.player[timely], fitted.puzzle[timely], skill.handicaps()[timely], len(values))
        values = (np.minimum if game.scale.higher_is_better else np.maximum)(values, game.scale.best)
    return Estimates(_ranked(group, game, period, values, AVERAGE_GAMES), values, skill)


def _ranked(group: Group, game: Game, period: Period, values: np.ndarray, most_needed: int) -> Standings:
    games = games_played(group, game, period)
    return rank(game.scale.badness(values), games, games_needed(games, most_needed), game.decimals)
