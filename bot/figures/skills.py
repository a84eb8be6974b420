"""The one skill fit behind every board, card and head to head, so that one question has one answer."""

from datetime import date
from weakref import WeakKeyDictionary

import numpy as np

from analytics.players.interface import Skill
from analytics.players.layout import day_starts
from analytics.players.skill import fit_skill
from analytics.words.luck import signs
from bot.core.periods import ALWAYS, Period
from bot.figures.world import world_of
from bot.games.description import Game
from bot.games.registry import WORDLE
from bot.results.columns import Results
from bot.results.group import Group

_MOST_GRIDS = 30_000
"""A server so large that it plays more than this in `signs.DAYS` has its grids read over fewer days."""
_fits: WeakKeyDictionary[Group, dict[tuple[str, Period], tuple[Skill, Results]]] = WeakKeyDictionary()


def skill_of(group: Group, game: Game, period: Period = ALWAYS) -> tuple[Skill, Results]:
    """Skill as of the period's latest result, and the results fitted.

    Archive plays win nothing, but they are evidence of skill and so count here. Completions would flatter, and do not.
    """
    fits = _fits.setdefault(group, {})
    if (game.key, period) not in fits:
        results = group.logged(game, period)
        fits[game.key, period] = _fit(group, results), results
    return fits[game.key, period]


def _fit(group: Group, results: Results) -> Skill:
    game = results.game
    given = game.scale, results.player, results.puzzle, results.day, results.score, len(group.players)
    if game is not WORDLE:
        return fit_skill(*given, series=results.series if game.has_series else None)
    world = world_of(group, results.puzzle[day_starts(results.puzzle)])
    return fit_skill(*given, world=world, signs=_signs(group, results) if len(results) else None)


def _signs(group: Group, results: Results) -> np.ndarray:
    """For each of a period's Wordles, or NaN. A grid is read against its answer, so a live puzzle's must wait."""
    last = int(results.day[-1])
    first = max(int(results.day[-min(len(results), _MOST_GRIDS)]), last - signs.DAYS + 1)
    recent = group.results(WORDLE, Period(date.fromordinal(first), date.fromordinal(last)), details=True)
    puzzles, place = np.unique(recent.puzzle, return_inverse=True)
    answers = [word.shown if word else None for word in map(group.word, puzzles.tolist())]
    known = np.array([bool(answer) for answer in answers])
    rows, found = np.flatnonzero(known[place] & recent.grid.astype(bool)), np.full(len(results), np.nan)
    if len(rows):
        read = signs.signs_of(recent.grid[rows].tolist(), list(filter(None, answers)), known.cumsum()[place[rows]] - 1)
        found[len(results) - len(recent) + rows] = read
    return found
