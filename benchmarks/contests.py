"""Whether the stated chances of winning a contest come true, on real groups.

    python -m benchmarks.contests DATA_FOLDER

Each week and month is forecast as the recap would, from the results up to the end of every third day, and every chance
on its table is set against who won. How turning up is forecast was tuned on the first set of groups, and never on the
second.
"""

import csv
import sys
from collections.abc import Iterator
from datetime import UTC, date, datetime
from pathlib import Path

import numpy as np

from bot.core.seasons import month_of, week_of
from bot.figures.contests import Contest, contest_of
from bot.figures.tallies import games_of, widest_scope
from bot.games.registry import GAMES, WORDLE
from bot.results.group import Group
from tests.groups import group_of, result

SETS = {
    "tuning": ("groups/a.csv", "groups/c.csv", "games/mixed.csv"),
    "held out": ("groups/d.csv", "groups/f.csv", "groups/g.csv", "games/maptap.csv", "games/mini.csv"),
}
BINS = (0, 0.05, 0.2, 0.4, 0.6, 0.8, 0.95, 1.001)
_STEP = 3


def load(path: Path) -> Group:
    rows = []
    with path.open(encoding="utf-8") as file:
        for row in csv.DictReader(file):
            game = GAMES[row.get("game", WORDLE.key)]
            day = date.fromisoformat(row["date"]) if "date" in row else game.calendar.day_of(int(row["puzzle"]))
            rows.append(result(row["player"], game.key, day, game.read_score(row["score"])))
    return group_of(others=rows, now=datetime(2030, 1, 1, tzinfo=UTC))


def running_contests(group: Group) -> Iterator[tuple[Contest, np.ndarray]]:
    """Each with the share of its title that every player went on to win."""
    scope = widest_scope(group)
    days = np.unique(np.concatenate([group.results(game).day for game in games_of(group, None)]))
    for day in map(date.fromordinal, days[::_STEP]):
        for period in (week_of(day, group.today), month_of(day, group.today)):
            if day < period.dates.last <= date.fromordinal(days[-1]):
                leaders = contest_of(group, scope, period).table.standings.leaders
                won = np.bincount(leaders, minlength=len(group.players)) / len(leaders)
                yield contest_of(group, scope, period, day), won


def forecasts(group: Group) -> Iterator[tuple[float, ...]]:
    """For each row of each table: its chance, what happened, and the chances of two simpler forecasts."""
    for contest, won in running_contests(group):
        if contest.chances is not None:
            table = contest.table
            leaders, field = table.standings.leaders, table.standings.order
            for player in field:
                leads = (player in leaders) / len(leaders)
                yield contest.chances[player], won[player], leads, table.points[player] / table.points.sum()


def report(name: str, rows: np.ndarray) -> None:
    stated, won, leads, by_points = rows.T
    brier = ", ".join(
        f"{label} {np.mean((chances - won) ** 2):.4f}"
        for label, chances in (("stated", stated), ("the leader wins", leads), ("share of points", by_points))
    )
    print(f"\n{name}: {len(rows):,} chances. Brier score: {brier}")
    print("| stated | chances | mean stated | won |\n| --- | --- | --- | --- |")
    bins = np.digitize(stated, BINS) - 1
    for at in np.unique(bins):
        own = bins == at
        span = f"{BINS[at]:.0%} to {BINS[at + 1]:.0%}"
        print(f"| {span} | {own.sum():,} | {stated[own].mean():.1%} | {won[own].mean():.1%} |")
    gap = np.abs(np.bincount(bins, stated - won)).sum() / len(rows)
    print(f"Mean gap between stated and won: {100 * gap:.1f} points")


def main(folder: Path) -> None:
    for name, files in SETS.items():
        report(name, np.array([row for file in files for row in forecasts(load(folder / file))]))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
