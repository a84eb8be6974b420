"""The page of `guesswork report`. Tables hold everyone; pictures and pairs are limited, so that any group fits."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import comb
from pathlib import Path

import numpy as np

from analytics.players.verdicts import verdict
from analytics.standings.points import League
from bot.cli.pages import report_tables as tables
from bot.cli.pages.html import write_page
from bot.cli.pages.report_tables import Cell, Meeting, Table
from bot.core.dates import written
from bot.core.periods import Period
from bot.core.seasons import ALL_TIME
from bot.core.wording import chance, count, escape_around_code
from bot.figures.boards import Estimates, by_skill
from bot.figures.contests import contest_of, key_of
from bot.figures.overviews import Overview, dates_of, overviews_of
from bot.figures.records import honours_of
from bot.figures.tallies import widest_scope
from bot.games.description import Game
from bot.games.registry import WORDLE
from bot.replies import names, phrases
from bot.replies.dispatch import answer
from bot.replies.questions import Question
from bot.replies.questions.contests import Records
from bot.replies.questions.players import Compare, CrosswordFit, CrosswordPuzzles, Stats, Trends
from bot.replies.reply import Reply
from bot.results.group import Group

MOST_PAIRS = 6000
"""On the whole page: 110 players of one game, or 25 of each of 20."""
PICTURED_PLAYERS, PICTURED_GAMES = 30, 5


@dataclass(frozen=True)
class _Section:
    game: Game
    extent: str
    finding: str
    tables: dict[str, Table]
    pairs: list[tuple[Cell, list[Meeting | None]]]
    unpaired: str
    pictures: list[Reply]


@dataclass(frozen=True)
class _Card:
    player: Cell
    summary: str
    table: Table
    pictures: list[Reply]


def write_report(group: Group, title: str, notes: Sequence[str], folder: Path) -> Path:
    """`notes` is what was skipped or guessed in the file."""
    overviews = sorted(overviews_of(group), key=lambda one: -len(one.results))
    overall, several = contest_of(group, None, ALL_TIME).table, len(overviews) > 1
    played = sum((one.skill.games for one in overviews), np.zeros(len(group.players), int))
    days = {day for one in overviews for day in np.unique(one.results.day).tolist() if day}
    totals = {"result": int(played.sum()), "player": len(played), "game": len(overviews) * several, "day": len(days)}
    paired = _most_paired([len(one.order) for one in overviews])
    scope, summary = widest_scope(group), {}
    if several:
        summary["All games together"] = tables.league_table(group, None, overall)
        summary["The games"] = tables.games_table(group, overviews)
    summary["Champions of the month"] = tables.champions_table(group, honours_of(group, scope))
    return write_page(
        folder,
        "report.html",
        title=title,
        dates=f"Results {_dates(dates_of(*map(group.results, group.games)))}.",
        finding=_lead(group, overall, " across all games" * several),
        totals=[count(number, noun).split() for noun, number in totals.items() if number],
        tables=summary,
        pictures=_pictures(group, [Records(key_of(scope))]),
        games=[_section(group, one, paired, at < PICTURED_GAMES) for at, one in enumerate(overviews)],
        cards=_cards(group, overviews, overall, played),
        notes=map(escape_around_code, notes) if notes else (),
    )


def _most_paired(fields: Sequence[int]) -> int:
    """How many players each game's table of pairs may hold."""
    sizes = range(2, max(fields, default=0) + 1)
    return max((most for most in sizes if sum(comb(min(most, one), 2) for one in fields) <= MOST_PAIRS), default=2)


def _dates(dates: Period | None) -> str:
    if dates is None:
        return "with no dates"
    return f"of {written(dates.last)}" if dates.days == 1 else f"from {written(dates.first)} to {written(dates.last)}"


def _pictures(group: Group, questions: Iterable[Question]) -> list[Reply]:
    """An answer without a picture only asks for more games, in a server's words."""
    return [reply for question in questions if (reply := answer(group, question)).picture]


def _lead(group: Group, league: League, where: str = "") -> str:
    leaders = league.standings.leaders
    if len(league.standings.order) < 2:
        return ""
    points = f"{phrases.number(league.points[leaders[0]])} point{'s' * int(league.points[leaders[0]] != 1)}"
    verb = "tops" if len(leaders) == 1 else "share the top of"
    return f"{phrases.who(group, leaders, names.spoken, 60)} {verb} the table{where}, with {points}."


def _judgement(group: Group, estimates: Estimates) -> str:
    standings, p_lead = estimates.standings, estimates.p_lead
    if p_lead is None or standings.runner_up is None:
        return ""
    best, second = (names.spoken(group.players[one]) for one in (standings.leaders[0], standings.runner_up))
    if verdict(p_lead) == "close":
        return f"On skill it is too close to call: the chance that {best} is better than {second} is {chance(p_lead)}."
    return f"{best} is ahead on skill: the chance of really being better than {second} is {chance(p_lead)}."


def _section(group: Group, found: Overview, paired: int, pictured: bool) -> _Section:
    game, estimates, field = found.game, by_skill(group, found.game), len(found.order)
    shown = {"League table": tables.league_table(group, game, found.league)} if field > 1 else {}
    shown["Who is really better" if field > 1 else "Skill"] = tables.skill_table(group, found, estimates.standings)
    best = [group.players[player] for player in estimates.standings.order[:2]]
    questions: list[Question] = [Compare(best[0], best[1], game.key)] if len(best) > 1 else []
    questions += [Trends("words"), Trends("hard-mode")] * (game is WORDLE) + [CrosswordPuzzles()] * game.has_series
    return _Section(
        game,
        f"{count(len(found.results), 'result')} of {count(field, 'player')}, {_dates(dates_of(found.results))}.",
        f"{_lead(group, found.league)} {_judgement(group, estimates)}",
        shown,
        tables.pairs_table(group, found, paired),
        f"These are the {paired} of {field:,} players with the most games." * (field > paired),
        _pictures(group, questions * pictured),
    )


def _cards(group: Group, overviews: Sequence[Overview], overall: League, played: np.ndarray) -> list[_Card]:
    """Everyone's, in the order of the overall table. Each game's leader is among those with pictures."""
    order = list(dict.fromkeys([*overall.standings.order.tolist(), *range(len(group.players))]))
    leaders = [one for found in overviews[:PICTURED_GAMES] for one in by_skill(group, found.game).standings.leaders[:1]]
    pictured, cards = list(dict.fromkeys(leaders + order))[:PICTURED_PLAYERS], []
    for index in order:
        player, games = group.players[index], [one.game for one in overviews if one.skill.games[index]]
        questions = [Stats(player), *[CrosswordFit(player)] * any(game.has_series for game in games)]
        cards.append(
            _Card(
                tables.named(group, index),
                count(played[index], "result") + f" in {len(games)} games" * (len(games) > 1),
                tables.player_table(overviews, index),
                _pictures(group, questions * (index in pictured)),
            )
        )
    return cards
