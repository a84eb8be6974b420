"""From a group's crossword results to what the crossword models read."""

import numpy as np

from analytics.crosswords.fitting import fit_ratings
from analytics.crosswords.ratings import Ratings
from analytics.errors import InputError
from bot.core.claims import series_key
from bot.core.periods import Window
from bot.core.wording import listing
from bot.games.crossword.series import split_name
from bot.results.group import Group, Solves

HOW_TO_LOG = "Post a line such as `Guardian 29,412: 3 missed`, or use `/crossword log`."
FLATTERING = "Completion shares only ever report success, so this flatters."


def logged(solves: Solves, asked: int | None = None) -> Solves:
    """Without the completion shares, which only ever report success, except those of a series that was `asked` for."""
    return solves.where(~solves.completion if asked is None else ~solves.completion | (solves.series == asked))


def within(solves: Solves, span: Window) -> Solves:
    first, last = span.ordinals
    return solves.where(slice(*np.searchsorted(solves.day, [first, last + 1])))


def series_name(group: Group, series: int) -> str:
    return group.series[series] or "Unnamed"


def find_series(group: Group, typed: str) -> int:
    """By the name shown, or by any spelling that a post could use: `the New York Times Mini crossword`."""
    shown = [series_name(group, series) for series in range(len(group.series))]
    found = split_name(typed, None, {series_key(name): name for name in shown}).series
    for known in (shown, group.series):
        if found in known:
            return known.index(found)
    raise InputError(f"This server has no crossword series called {typed}. It has {listing(shown) or 'none yet'}.")


def rate_solvers(group: Group, solves: Solves) -> Ratings:
    """The model of one or more `solves`. Solvers, series and crosswords keep their indexes."""
    return fit_ratings(solves.player, solves.series, solves.crossword, solves.unsolved, len(group.players))
