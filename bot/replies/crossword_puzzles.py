"""`/crossword puzzles`: the crosswords and series that a group found hardest."""

from collections.abc import Callable
from dataclasses import asdict, dataclass
from datetime import date
from typing import Any

import numpy as np

from analytics.charts import board as chart
from analytics.charts import theme
from analytics.charts.lettering import drawable, shorten, width
from analytics.crosswords.ratings import Rates
from bot.core.dates import written
from bot.core.wording import count, escape, listing
from bot.games.crossword.counts import title
from bot.replies.questions import CrosswordPuzzles
from bot.replies.reply import Reply
from bot.replies.solvers import FLATTERING, HOW_TO_LOG, find_series, logged, rate_solvers, series_name
from bot.results.group import Group, Solves

_PUZZLES, _SERIES_LISTED, _SERIES_DRAWN = 6, 10, 4
_NAME_ROOM = 450
"""Pixels for a crossword's name. The series is cut to fit, never the edition."""


@dataclass(frozen=True)
class _Entry:
    """The clues that the group's typical solver would leave, with a 95% interval."""

    name: str
    drawn: str
    unsolved: float
    low: float
    high: float
    tries: int


def crossword_puzzles(group: Group, question: CrosswordPuzzles) -> Reply:
    chosen = find_series(group, question.series) if question.series else None
    everything = logged(group.solves, chosen)
    asked = everything if chosen is None else everything.where(everything.series == chosen)
    if not len(asked):
        return Reply(f"No counts of unsolved clues yet. {HOW_TO_LOG}")
    if not asked.unsolved.any():
        text = f"None stands out as hard: no clue was left unsolved in {count(len(asked), 'attempt')}."
        return Reply(f"{text} {FLATTERING}" if asked.completion.any() else text)

    ratings = rate_solvers(group, everything)
    puzzles = _hardest(ratings.puzzles, asked.crossword, _PUZZLES, lambda one: _puzzle_names(group, asked, one))
    series = _hardest(ratings.series, asked.series, _SERIES_LISTED, lambda one: _series_names(group, one))
    top = puzzles[0]
    close = len(puzzles) > 1 and puzzles[1].unsolved > top.low
    finding = f"{'looks' if close else 'was'} the hardest crossword"
    lines = [
        f"**{escape(top.name)} {finding}**: this server's typical solver would leave {top.unsolved:.1f} clues "
        f"unsolved (95% range {top.low:.1f} to {top.high:.1f}), going by {count(top.tries, 'attempt')}.",
        *([f"{escape(puzzles[1].name)} is too close behind to be sure."] if close else []),
        f"{'Series, hardest first' if len(series) > 1 else 'Its series on average'}: "
        + listing([f"{escape(one.name)} {one.unsolved:.1f} ({one.low:.1f} to {one.high:.1f})" for one in series], 900)
        + ".",
        *([FLATTERING] if asked.completion.any() else []),
    ]
    rows = [_row(rank, one) for rank, one in enumerate(puzzles, 1)]
    rows += [_row(0, one, apart=one is series[0]) for one in series[:_SERIES_DRAWN]]
    picture = chart.draw(
        f"{top.drawn} {finding}",
        "Clues that this server's typical solver would leave unsolved.",
        "Solvers, series and crosswords are fitted together. Bars are 95% intervals.",
        ["Unsolved", "Tries"],
        rows,
    )
    alt = "; ".join(f"{one.name}: {one.unsolved:.1f}" for one in puzzles + series[:_SERIES_DRAWN])
    figures = {"puzzles": list(map(_figures, puzzles)), "series": list(map(_figures, series))}
    return Reply("\n".join(lines), picture, f"The hardest crosswords and series, in clues unsolved. {alt}.", figures)


def _hardest(rates: Rates, tried: np.ndarray, most: int, names: Callable[[int], tuple[str, str]]) -> list[_Entry]:
    among = np.flatnonzero(np.bincount(tried))
    top = among[np.argsort(-rates.value[among], kind="stable")[:most]].tolist()
    return [
        _Entry(*names(one), float(rates.value[one]), float(low), float(high), int(rates.tries[one]))
        for one, low, high in zip(top, *rates.interval(top), strict=True)
    ]


def _puzzle_names(group: Group, solves: Solves, crossword: int) -> tuple[str, str]:
    row = int(np.argmax(solves.crossword == crossword))
    series, number = group.series[solves.series[row]], int(solves.number[row]) or None
    day = date.fromordinal(solves.day[row]) if solves.day[row] else None
    edition = f"{number:,}" if number else written(day) if day else ""
    short = shorten(drawable(series or "Crossword"), _NAME_ROOM - width(edition, theme.BODY), theme.BODY)
    return title(series, number, day), f"{short} {edition}".rstrip()


def _series_names(group: Group, series: int) -> tuple[str, str]:
    return series_name(group, series), f"All {drawable(series_name(group, series))}"


def _row(rank: int, entry: _Entry, apart: bool = False) -> chart.Row:
    cells = f"{entry.unsolved:.1f}", f"{entry.tries:,}"
    return chart.Row(rank, entry.drawn, entry.unsolved, cells, (entry.low, entry.high), apart=apart)


def _figures(entry: _Entry) -> dict[str, Any]:
    return {field: value for field, value in asdict(entry).items() if field != "drawn"}
