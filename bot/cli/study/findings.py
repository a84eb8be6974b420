"""The fits that a study's figures and its sections both rest on."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

import numpy as np

from analytics import turnout
from analytics.errors import InputError
from analytics.study import hard_mode, paper
from analytics.study.checks import check
from analytics.study.days import Days
from analytics.study.recalibration import recalibrate
from analytics.words import Forecast, forecast
from bot.cli.study.table import Placed, Table
from bot.games.wordle.puzzles import date_of, puzzle_on

DAYS_AHEAD = 60
MOST_DAYS_AHEAD = 3653
_FEWEST_SCORED = 15


@dataclass(frozen=True)
class Findings:
    days: Days
    """Checked, and in order."""
    problems: list[Placed]
    until: date
    reports: turnout.Turnout
    regression: hard_mode.Regression | str
    """Or why there is none."""
    chain: paper.PaperModel
    forecasts: list[Forecast]
    chain_forecasts: np.ndarray


def _regression(days: Days) -> hard_mode.Regression | str:
    if np.isnan(days.hard).all():
        return "The table has no figures for hard mode."
    days = days.with_hard_share()
    try:
        return hard_mode.regress(days.puzzle, days.words, days.hard_share)
    except InputError as error:
        return str(error)


def investigate(table: Table, until: date | None, words: Sequence[str]) -> Findings:
    world = [forecast(word) for word in words]
    days, problems = check(table.days)
    scored, placed = days.scored(), [*map(table.placed, problems)]
    if len(scored) < _FEWEST_SCORED:
        example = f" For a start, row {placed[0].rows[0]} ({placed[0].date}): {placed[0].reason}" if placed else ""
        raise InputError(
            f"A study needs {_FEWEST_SCORED} days with a word and its scores, and there are {len(scored)}.{example}"
        )
    last = int(days.puzzle[-1])
    ahead = puzzle_on(until) - last if until else DAYS_AHEAD
    if not 0 < ahead <= MOST_DAYS_AHEAD:
        raise InputError(f"The date to forecast must be in the ten years after the table's last day, {date_of(last)}.")

    reports = turnout.forecast(days.daily_reports(), ahead)
    chain = paper.fit(scored.puzzle, scored.words, scored.shares)
    return Findings(
        days,
        sorted([*table.problems, *placed]),
        date_of(last + ahead),
        reports,
        _regression(days),
        chain,
        list(map(recalibrate(scored).apply, world)),
        chain.predict([one.word for one in world], last + ahead),
    )
