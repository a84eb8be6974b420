"""`/crossword puzzles`: the crosswords and series that a group found hardest."""

from collections.abc import Callable
from dataclasses import asdict, dataclass
from datetime import date

import numpy as np

from analytics.charts import board as chart
from analytics.charts.lettering import drawable
from analytics.crosswords.ratings import Rates
from bot.questions import CrosswordPuzzles
from bot.replies.reply import Reply
from bot.replies.solvers import HOW_TO_LOG, find_series, logged, rate_solvers, series_name
from bot.replies.wording import count, escape
from bot.results.group import Group, Solves
from bot.shares.crosswords import title

_PUZZLES, _SERIES = 6, 4


@dataclass(frozen=True)
class _Entry:
    """The clues that the group's typical solver would leave, with a 95% interval."""

    name: str
    unsolved: float
    low: float
    high: float
    tries: int


def crossword_puzzles(group: Group, question: CrosswordPuzzles) -> Reply:
    everything = logged(group.solves)
    asked = (
        everything.where(everything.series == find_series(group, question.series)) if question.series else everything
    )
    if not len(asked):
        return Reply(f"No counts of unsolved clues {'in that series ' if question.series else ''}yet. {HOW_TO_LOG}")
    if not asked.unsolved.any():
        return Reply(f"None stands out as hard: all {count(len(asked), 'attempt')} so far ended in a clean solve.")

    ratings = rate_solvers(group, everything)
    puzzles = _hardest(ratings.puzzles, asked.crossword, _PUZZLES, lambda one: _title(group, asked, one))
    series = _hardest(ratings.series, asked.series, _SERIES, lambda one: series_name(group, one))
    top = puzzles[0]
    lines = [
        f"**{escape(top.name)} was the hardest crossword**: this server's typical solver would leave {top.unsolved:.1f} "
        f"clues unsolved (95% range {top.low:.1f} to {top.high:.1f}), going by {count(top.tries, 'attempt')}.",
        f"{'Series, hardest first' if len(series) > 1 else 'Its series on average'}: "
        + ", ".join(f"{escape(one.name)} {one.unsolved:.1f} ({one.low:.1f} to {one.high:.1f})" for one in series)
        + ".",
    ]
    if len(puzzles) > 1 and puzzles[1].unsolved > top.low:
        lines.insert(1, f"{escape(puzzles[1].name)} is too close behind to be sure.")
    rows = [_row(rank, one, one.name) for rank, one in enumerate(puzzles, 1)]
    rows += [_row(0, one, f"All {one.name}", apart=one is series[0]) for one in series]
    picture = chart.draw(
        f"{rows[0].name} was the hardest crossword",
        "Clues that this server's typical solver would leave unsolved.",
        "Solvers, series and crosswords are fitted together. Bars are 95% intervals.",
        ["Unsolved", "Tries"],
        rows,
    )
    alt = "; ".join(f"{one.name}: {one.unsolved:.1f}" for one in puzzles + series)
    figures = {"puzzles": [asdict(one) for one in puzzles], "series": [asdict(one) for one in series]}
    return Reply("\n".join(lines), picture, f"The hardest crosswords and series, in clues unsolved. {alt}.", figures)


def _hardest(rates: Rates, tried: np.ndarray, most: int, name: Callable[[int], str]) -> list[_Entry]:
    among = np.flatnonzero(np.bincount(tried))
    top = among[np.argsort(-rates.value[among], kind="stable")[:most]].tolist()
    return [
        _Entry(name(one), float(rates.value[one]), float(low), float(high), int(rates.tries[one]))
        for one, low, high in zip(top, *rates.interval(top), strict=True)
    ]


def _title(group: Group, solves: Solves, crossword: int) -> str:
    row = int(np.argmax(solves.crossword == crossword))
    day = date.fromordinal(solves.day[row]) if solves.day[row] else None
    return title(group.series[solves.series[row]], int(solves.number[row]) or None, day)


def _row(rank: int, entry: _Entry, name: str, apart: bool = False) -> chart.Row:
    cells = f"{entry.unsolved:.1f}", f"{entry.tries:,}"
    return chart.Row(rank, drawable(name), entry.unsolved, cells, (entry.low, entry.high), apart=apart)
