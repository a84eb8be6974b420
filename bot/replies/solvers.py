"""From a group's crossword results to what the crossword models read."""

import numpy as np

from analytics.crosswords.fitting import fit_ratings
from analytics.crosswords.ratings import Ratings
from analytics.errors import InputError
from bot.periods import Window
from bot.replies.wording import listing
from bot.results.group import Group, Solves
from bot.shares.claims import series_key

HOW_TO_LOG = "Post a line such as `Guardian 29,412: 3 missed`, or use `/crossword log`."


def logged(solves: Solves) -> Solves:
    """Without the completion shares, which only ever report success and would flatter whoever posts them."""
    return solves.where(~solves.completion)


def within(solves: Solves, span: Window) -> Solves:
    first, last = span.ordinals
    return solves.where(slice(*np.searchsorted(solves.day, [first, last + 1])))


def series_name(group: Group, series: int) -> str:
    return group.series[series] or "Unnamed"


def find_series(group: Group, typed: str) -> int:
    keys = [series_key(series_name(group, series)) for series in range(len(group.series))]
    if series_key(typed) in keys:
        return keys.index(series_key(typed))
    known = listing([series_name(group, series) for series in range(len(keys))])
    raise InputError(f"This server has no crossword series called {typed}. It has {known or 'none yet'}.")


def rate_solvers(group: Group, solves: Solves) -> Ratings:
    """The model of one or more `solves`. Solvers, series and crosswords keep their indexes."""
    return fit_ratings(solves.player, solves.series, solves.crossword, solves.unsolved, len(group.players))
