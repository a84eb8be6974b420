"""The laws fitted to each solver's unsolved clues, and the crosswords that a group found hardest."""

from dataclasses import dataclass
from datetime import date

import numpy as np

from analytics.crosswords import negative_binomial as nb
from analytics.crosswords.negative_binomial import NegativeBinomial
from analytics.errors import InputError
from analytics.players.interface import Ratings
from bot.core.claims import series_key
from bot.core.wording import listing
from bot.figures.skills import skill_of
from bot.games.crossword.series import split_name
from bot.games.registry import CROSSWORD
from bot.results.columns import Results
from bot.results.group import Group

_PUZZLES, _SERIES = 6, 10


@dataclass(frozen=True)
class SolverLaw:
    """By maximum likelihood."""

    player: int
    puzzles: int
    law: NegativeBinomial
    log_likelihood: float

    def figures(self) -> dict[str, float | str | None]:
        law = {name: getattr(self.law, name) for name in ("p", "k", "mean", "limit")}
        return {"puzzles": self.puzzles, **law, "log_likelihood": self.log_likelihood}


@dataclass(frozen=True)
class Hardness:
    """The clues that the group's typical solver would leave, with a 95% interval."""

    series: int
    number: int | None
    day: date | None
    """Both None for a whole series."""
    unsolved: float
    low: float
    high: float
    tries: int
    average: float
    """What those who tried it really left."""


@dataclass(frozen=True)
class Hardest:
    puzzles: list[Hardness]
    series: list[Hardness]

    @property
    def close(self) -> bool:
        """Whether the second hardest crossword lies within the first's interval."""
        return len(self.puzzles) > 1 and self.puzzles[1].unsolved > self.puzzles[0].low

    @property
    def hardest_series(self) -> Hardness | None:
        """None unless it is a tenth harder than the next, and by enough to show."""
        if len(self.series) < 2:
            return None
        first, second = self.series[:2]
        return first if first.unsolved - second.unsolved >= max(0.1, 0.1 * second.unsolved) else None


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


def solves_of(group: Group, series: int | None, player: int | None = None) -> Results:
    """Completion shares only ever report success, so they count only where their series is asked for."""
    solves = group.results(CROSSWORD, player=player)
    return solves.logged if series is None else solves.where(solves.series == series)


def series_tried(solves: Results) -> list[int]:
    """The most tried first."""
    tries = np.bincount(solves.series)
    return [series for series in np.argsort(-tries, kind="stable").tolist() if tries[series]]


def solver_laws(group: Group) -> list[SolverLaw]:
    solves = solves_of(group, None)
    order = np.argsort(solves.player, kind="stable")
    players, starts = np.unique(solves.player[order], return_index=True)
    laws = []
    for player, counts in zip(players.tolist(), np.split(solves.steps[order], starts[1:]), strict=False):
        law = nb.by_likelihood(tally := nb.tally_of(counts))
        laws.append(SolverLaw(player, len(counts), law, nb.log_likelihood(tally, law)))
    return laws


def hardest_of(group: Group, series: int | None) -> Hardest | None:
    """None where no clue was left unsolved."""
    skill, fitted = skill_of(group, CROSSWORD)
    asked = fitted if series is None else fitted.where(fitted.series == series)
    if not asked.score.any():
        return None

    def ranked(ratings: Ratings, rated: np.ndarray, most: int, whole: bool) -> list[Hardness]:
        tried, found = np.flatnonzero(np.bincount(rated)), []
        for one in tried[np.argsort(-ratings.value[tried], kind="stable")[:most]].tolist():
            rows = asked.where(rated == one)
            day = date.fromordinal(rows.day[0]) if rows.day[0] and not whole else None
            number = None if whole else int(rows.number[0]) or None
            unsolved, low, high = (float(figure[one]) for figure in (ratings.value, ratings.low, ratings.high))
            average = float(rows.score.mean())
            found.append(Hardness(int(rows.series[0]), number, day, unsolved, low, high, len(rows), average))
        return found

    return Hardest(
        ranked(skill.puzzle_ratings(), np.searchsorted(skill.puzzles, asked.puzzle), _PUZZLES, whole=False),
        ranked(skill.series_ratings(), asked.series, _SERIES, whole=True),
    )
