"""Everyone and every pair in one game, for a report or a notebook. Arrays are indexed like `Group.players`."""

from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta
from functools import cached_property
from itertools import combinations

import numpy as np

from analytics.players.head_to_head import Record, record
from analytics.players.interface import Skill
from analytics.standings.averages import averages
from analytics.standings.points import League
from bot.core.periods import Period
from bot.core.seasons import ALL_TIME
from bot.figures.contests import contest_of
from bot.figures.skills import skill_of
from bot.figures.tallies import games_of
from bot.games.description import Game
from bot.results.columns import Results
from bot.results.group import Group


@dataclass(frozen=True)
class Overview:
    """Archive plays count for everything but `league`."""

    game: Game
    results: Results
    skill: Skill
    league: League

    @cached_property
    def order(self) -> list[int]:
        """Those who played, by estimated skill, best first."""
        played = np.flatnonzero(self.skill.games)
        return played[np.argsort(self.game.scale.badness(self.skill.estimate[played]), kind="stable")].tolist()

    @cached_property
    def average(self) -> np.ndarray:
        """The mean, or for times the median."""
        return averages(self.game.scale, self.results.player, self.results.score, len(self.skill.games))

    @cached_property
    def interval(self) -> np.ndarray:
        """Each player's 95% interval, as a row of two."""
        ends = np.full((len(self.skill.games), 2), np.nan)
        if self.order:
            ends[self.order] = np.transpose(self.skill.interval(self.order))
        return ends

    def keenest(self, most: int) -> list[int]:
        """Those with the most games, in `order`."""
        return [self.order[at] for at in np.sort(np.argsort(-self.skill.games[self.order], kind="stable")[:most])]

    def pairs(self, most: int) -> list[tuple[int, int]]:
        """Among the `most` keenest, each once, the higher estimate first."""
        return list(combinations(self.keenest(most), 2))

    def records(self, most: int) -> dict[tuple[int, int], Record]:
        """Of each of those `pairs`."""
        played = {player: self.results.of(player) for player in self.keenest(most)}
        sides = {player: (own.puzzle, self.game.scale.badness(own.score)) for player, own in played.items()}
        return {(one, other): record(*sides[one], *sides[other]) for one, other in self.pairs(most)}


def overview_of(group: Group, game: Game) -> Overview:
    skill, results = skill_of(group, game)
    return Overview(game, results, skill, contest_of(group, game, ALL_TIME).table)


def overviews_of(group: Group) -> list[Overview]:
    """Of each game that has a score to judge."""
    return [found for game in games_of(group, None) if len((found := overview_of(group, game)).results)]


def dates_of(*results: Results) -> Period | None:
    """From the first dated result to the last."""
    days = np.concatenate([one.day[one.day > 0] for one in results])
    return Period(date.fromordinal(days.min()), date.fromordinal(days.max())) if len(days) else None


def at_its_end(group: Group) -> Group:
    """An old file is seen from just after its last game, or its streaks, calendars and trends would be empty."""
    dates = dates_of(*map(group.results, group.games))
    after = datetime.combine(dates.last, time(12), UTC) + timedelta(days=1) if dates else group.now
    return Group(group.snapshot, after) if after < group.now else group
