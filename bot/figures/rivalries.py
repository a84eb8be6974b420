"""Two players side by side. Archive plays count."""

from dataclasses import dataclass

import numpy as np

from analytics.players.dirichlet import DirichletComparison, dirichlet_compare
from analytics.players.head_to_head import HeadToHead, head_to_head
from analytics.players.scores import Summary, summarise
from bot.core.periods import ALWAYS, Period
from bot.figures.skills import skill_of
from bot.games.description import Game
from bot.games.registry import WORDLE
from bot.results.columns import Results
from bot.results.group import Group


@dataclass(frozen=True)
class Rivalry:
    """Everything is from the first player's side."""

    results: tuple[Results, Results]
    summaries: tuple[Summary, Summary]
    judged: HeadToHead
    linked: bool
    """Whether anyone, the two included, has tried both a series that one solves and a series that the other does."""
    published: DirichletComparison | None
    """For Wordle."""


def rivalry_of(group: Group, game: Game, one: int, other: int, period: Period = ALWAYS) -> Rivalry:
    """Both have a score in the period."""
    skill, results = skill_of(group, game, period)
    own, theirs = results.of(one), results.of(other)
    first, second = (summarise(game.scale, results.score, results.player == side) for side in (one, other))
    judged, published = head_to_head(skill, results.player, results.puzzle, results.score, one, other), None
    if game is WORDLE:
        published = dirichlet_compare(*(np.bincount(side.steps, minlength=8)[1:7] for side in (own, theirs)))
    tried = [results.player[np.isin(results.series, side.series)] for side in (own, theirs) if game.has_series]
    linked = not tried or bool(np.isin(tried[0], tried[1]).any())
    return Rivalry((own, theirs), (first, second), judged, linked, published)


def rivals_of(group: Group, game: Game, player: int, period: Period = ALWAYS, most: int = 25) -> list[int]:
    """The others who play the game, first those who have played the most of the same puzzles."""
    results = group.logged(game, period)
    shared = np.isin(results.puzzle, results.puzzle[results.player == player])
    met, played = (np.bincount(who, minlength=len(group.players)) for who in (results.player[shared], results.player))
    played[player] = 0
    others = np.flatnonzero(played)
    return others[np.argsort(-met[others], kind="stable")[:most]].tolist()
