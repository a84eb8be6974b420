"""The report's tables, as text for the templates. They hold everyone, which a picture cannot."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from analytics.players.verdicts import verdict
from analytics.standings.points import League
from analytics.standings.ranks import Standings
from analytics.standings.rules import STANDARD
from bot.core.wording import chance, count, ordinal, plain, terse
from bot.figures.overviews import Overview
from bot.figures.records import Honours
from bot.games.description import Game
from bot.games.rules import rule_text
from bot.replies import names, phrases
from bot.results.group import Group


@dataclass(frozen=True)
class Cell:
    text: str
    under: str = ""
    link: str = ""
    """The id of what it leads to."""
    span: tuple[int, int] | None = None
    """A bar under the text: its start and length, in percent of the cell."""


Row = Sequence[Cell | str]


@dataclass(frozen=True)
class Table:
    headings: Sequence[str]
    rows: Sequence[Row]
    key: str = ""
    names: int = 0
    """The column that holds names, and may wrap."""


@dataclass(frozen=True)
class Meeting:
    record: str
    chance: str
    side: str
    """`better` or `worse`, unless it is too close to call."""


def named(group: Group, player: int, span: tuple[int, int] | None = None) -> Cell:
    """It leads to their card."""
    return Cell(plain(group.players[player].name), link=f"player-{player}", span=span)


def _span(low: float, high: float, start: float, end: float) -> tuple[int, int]:
    left, right = (round(100 * (value - start) / ((end - start) or 1)) for value in (low, high))
    return min(left, 98), right - left


def _usual(game: Game) -> str:
    return "Median" if game.scale.kind == "time" else "Average"


def league_table(group: Group, game: Game | None, league: League) -> Table:
    most = league.points.max()
    rows: list[Row] = [
        [
            str(league.standings.ranks[player]),
            named(group, player, _span(0, league.points[player], 0, most)),
            *(phrases.number(league.points[player]), f"{league.wins[player]:,}", f"{league.games[player]:,}"),
        ]
        for player in league.standings.order.tolist()
    ]
    return Table(["#", "Player", "Points", "Wins", "Games"], rows, rule_text(STANDARD, game), names=1)


def skill_table(group: Group, found: Overview, standings: Standings) -> Table:
    """Someone with archive plays alone has an estimate but no place in `standings`, and comes last."""
    game, ends = found.game, found.interval
    order = list(dict.fromkeys([*standings.order.tolist(), *found.order]))
    start, end = np.nanmin(ends), np.nanmax(ends)
    rows: list[Row] = [
        [
            str(standings.ranks[player] or "–"),
            named(group, player, _span(ends[player, 0], ends[player, 1], start, end)),
            game.figure(found.average[player]),
            _skill(found, player),
        ]
        for player in order
    ]
    key = (
        f"Skill is an estimate, and {'higher' if game.scale.higher_is_better else 'lower'} is better. Each bar shows "
        f"where it probably lies (95%). A rank takes {count(standings.needed, 'game')}."
    )
    key += f" X counts as {game.scale.failure:g}." if game.scale.failure is not None else ""
    return Table(["#", "Player", _usual(game), "Skill"], rows, key, names=1)


def _skill(found: Overview, player: int) -> Cell:
    low, high = map(found.game.figure, found.interval[player])
    return Cell(found.game.figure(found.skill.estimate[player]), f"{low}–{high}")


def games_table(group: Group, overviews: Sequence[Overview]) -> Table:
    rows: list[Row] = [
        [
            Cell(one.game.name, _names(group, one.league.standings.leaders), f"game-{one.game.key}"),
            *(f"{len(one.order):,}", f"{len(one.results):,}"),
        ]
        for one in overviews
    ]
    return Table(["Game and its leader", "Players", "Results"], rows)


def _names(group: Group, players: Sequence[int]) -> str:
    return phrases.who(group, players, names.spoken, 40)


def champions_table(group: Group, honours: Honours) -> Table:
    rows = [
        [_names(group, title.champions), title.period.name, phrases.number(title.points)]
        for title in honours.titles
        if title.period.unit == "month"
    ]
    return Table(["Champion", "Month", "Points"], rows)


def player_table(overviews: Sequence[Overview], player: int) -> Table:
    rows: list[Row] = [
        [
            Cell(one.game.name, _place(one.league, player), f"game-{one.game.key}"),
            *(f"{one.skill.games[player]:,}", one.game.figure(one.average[player]), _skill(one, player)),
        ]
        for one in overviews
        if one.skill.games[player]
    ]
    return Table(["Game", "Played", "Average", "Skill"], rows)


def _place(league: League, player: int) -> str:
    rank = int(league.standings.ranks[player])
    return f"{ordinal(rank)} on points, {count(league.wins[player], 'win')}" if rank and league.contested_days else ""


def pairs_table(group: Group, found: Overview, most: int) -> list[tuple[Cell, list[Meeting | None]]]:
    """A row for each of the `most` keenest players, with a cell for each of them."""
    players, meetings = found.keenest(most), {}
    for (one, other), record in found.records(most).items():
        p_better = found.skill.p_better(one, other)
        sides = ("", "") if verdict(p_better) == "close" else ("better", "worse")[:: 1 if p_better > 0.5 else -1]
        scores = [f"{record.won:,}", f"{record.lost:,}"] if record.shared else ["", ""]
        meetings[one, other] = Meeting("–".join(scores), terse(chance(p_better)), sides[0])
        meetings[other, one] = Meeting("–".join(scores[::-1]), terse(chance(1 - p_better)), sides[1])
    rows = [(named(group, one), [meetings.get((one, other)) for other in players]) for one in players]
    return rows if meetings else []
