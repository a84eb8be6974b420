"""What every board shares, whatever it ranks by: its pages, the caller's row, the days' scores and the controls."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from functools import partial
from typing import Any, cast, get_args

import numpy as np

from analytics.charts import board as chart
from analytics.charts.lettering import drawable
from analytics.charts.plot import score_ticks, ticks
from analytics.standings.ranks import Standings
from bot.core.seasons import OVERALL, NamedPeriod
from bot.core.wording import escape, plain
from bot.figures.contests import Contest, key_of
from bot.games.description import Game
from bot.replies import names, phrases
from bot.replies.menus import game_menu, menu, period_menu
from bot.replies.questions import Question
from bot.replies.questions.contests import Leaderboard, Ranking
from bot.replies.questions.players import Compare
from bot.replies.reply import Choice, Menu, Reply
from bot.results.group import Group

PAGE_ROWS = 10
MOST_DAYS = 12
OVERALL_RANKINGS = ("points", "wins")


@dataclass(frozen=True)
class Board:
    """Arrays are indexed like `Group.players`, and functions take such an index."""

    standings: Standings
    values: np.ndarray
    games: np.ndarray
    columns: Mapping[str, Callable[[int], str]]
    """By heading. The first is what the board is ranked by."""
    describe: Callable[[int], str]
    """A player's standing in a sentence: "12.5 points"."""
    key: str
    """The picture's footer."""
    details: Sequence[str]
    remark: str = ""
    """The line under the headline."""
    aside: str = ""
    """Ends the subtitle."""
    title_end: str = ""
    still_open: bool = False
    """Whether results are yet to come, even if the period's last day has passed."""
    crowned: bool = False
    days_of: Contest | None = None
    """Whose days' scores to show."""
    bars: bool = True
    interval: Callable[[np.ndarray], tuple[np.ndarray, np.ndarray]] | None = None
    climb: np.ndarray | None = None
    figures: Mapping[str, Any] = field(default_factory=dict)
    buttons: tuple[Choice, ...] = ()


def page_of(length: int, page: int, asking: Callable[[int], Question]) -> tuple[slice, str, tuple[Choice, ...]]:
    """The rows of the nearest page that there is, its name, and its buttons."""
    last = max(length - 1, 0) // PAGE_ROWS
    page = min(max(page, 0), last)
    buttons = Choice("Previous", asking(page - 1), page == 0), Choice("Next", asking(page + 1), page == last)
    rows = slice(page * PAGE_ROWS, (page + 1) * PAGE_ROWS)
    return (rows, f"Page {page + 1:,} of {last + 1:,}", buttons) if last else (rows, "", ())


def listed(standings: Standings, rows: slice, caller: int | None) -> tuple[list[int], int | None]:
    """A page's players, ending with the caller if they are on another page, and the caller if so."""
    shown = standings.order[rows].tolist()
    visitor = caller if caller is not None and caller not in shown and caller in standings.order else None
    return shown + [visitor] * (visitor is not None), visitor


def board_reply(
    group: Group, question: Leaderboard, game: Game | None, period: NamedPeriod, by: Ranking, board: Board
) -> Reply:
    standings, caller = board.standings, group.find(question.caller)
    asked = replace(question, game=key_of(game), period=period.key, page=0)
    rows, page, paging = page_of(len(standings.order), question.page, lambda page: replace(asked, page=page))
    shown, visitor = listed(standings, rows, caller)
    headings, days = _days(board.days_of, shown)
    intervals = np.transpose(board.interval(np.array(shown))).tolist() if board.interval else None
    drawn = [
        chart.Row(
            int(standings.ranks[player]),
            names.drawn(group.players[player]),
            tuple(column(player) for column in board.columns.values()),
            float(board.values[player]) if board.bars else None,
            tuple(intervals[at]) if intervals else None,
            days[at] if days else (),
            0 if board.climb is None else int(board.climb[player]),
            player == caller,
            player == visitor,
        )
        for at, player in enumerate(shown)
    ]
    subtitle = " · ".join(filter(None, [phrases.name_of(game), period.name, board.aside, page]))
    title = _headline(group, period, by, board, names.titled, drawable) + board.title_end
    axis = partial(score_ticks, scale=game.scale, text=game.mark, most=4) if game else ticks
    picture = chart.draw(title, drawable(subtitle), board.key, list(board.columns), drawn, headings, axis)

    headline = f"{'🏆 ' * board.crowned}**{_headline(group, period, by, board, names.written, escape)}**"
    headline += f"{phrases.where(group, game)}{_lead(board, game, by)}."
    own = _own_line(group, question, game, period, board, caller)
    text, left = phrases.fitted(headline, [board.remark, own])
    table = [
        {"name": group.players[player].name, "rank": row.rank or None, "value": float(board.values[player])}
        | {"games": int(board.games[player]), "climb": row.climb, "interval": row.interval and list(row.interval)}
        for player, row in zip(shown, drawn, strict=True)
    ]
    leaders = sorted(group.players[player].name for player in standings.leaders)
    alt = "; ".join(
        f"{row.rank or 'unranked'}: {names.spoken(group.players[player])}, {row.cells[0]}"
        for player, row in zip(shown, drawn, strict=True)
    )
    return Reply(
        text,
        picture,
        f"{plain(subtitle)}, by {by}. {alt}.",
        {"rows": table, "leaders": leaders, "needed": standings.needed, **board.figures},
        details="\n".join([*left, *board.details]),
        controls=(
            *paging,
            *board.buttons,
            *_rival(group, asked, game, standings, caller),
            *menus(group, asked, period, by),
        ),
    )


def menus(group: Group, asked: Leaderboard, period: NamedPeriod, by: Ranking) -> tuple[Menu, ...]:
    def in_game(key: str) -> Leaderboard:
        return replace(asked, game=key, by=asked.by if key != OVERALL or asked.by in OVERALL_RANKINGS else None)

    rankings = {key: f"By {key}" for key in (OVERALL_RANKINGS if asked.game == OVERALL else get_args(Ranking))}
    return (
        *game_menu(group, asked.game or "", in_game, OVERALL),
        *period_menu(group, period, lambda key: replace(asked, period=key)),
        *menu("Ranking", rankings, by, lambda key: replace(asked, by=cast("Ranking", key))),
    )


def _headline(
    group: Group, period: NamedPeriod, by: Ranking, board: Board, style: phrases.Style, inert: Callable[[str], str]
) -> str:
    leaders, over = board.standings.leaders, period.dates.last < group.today and not board.still_open
    when = {"points": "", "streak": " on streaks"}.get(by, f" on {by}")
    # One wins a contest, and comes first or leads in it.
    label = period.label.removeprefix("in ") if board.crowned and len(leaders) == 1 else period.label
    when += f" {inert(label)}" * (period.unit != "all")
    if not leaders:
        return f"Nobody is ahead{when}"
    if len(board.standings.order) == 1:
        verb = "played alone" if over else "is the only player so far"
        when = ""
    elif len(leaders) > 1:
        verb = "share the title" if board.crowned else "tied for first" if over else "share the lead"
    else:
        verb = "won" if board.crowned else "came first" if over else "leads"
    return f"{phrases.who(group, leaders, style, 24)} {verb}{when}"


def _lead(board: Board, game: Game | None, by: Ranking) -> str:
    """The leaders' figure, in full if it is the same for them all."""
    leaders = board.standings.leaders
    described = {board.describe(player) for player in leaders[:PAGE_ROWS]}
    if len(described) > 1:
        write = game.figure if game and by in ("skill", "average") else phrases.number
        return f", level on {'an estimated ' * (by == 'skill')}{write(board.values[leaders[0]])}"
    form = ": {}" if len(leaders) == 1 else ": {} each" if by == "points" else ", each with {}"
    return "".join(map(form.format, described))


def _own_line(
    group: Group, question: Leaderboard, game: Game | None, period: NamedPeriod, board: Board, caller: int | None
) -> str:
    """The message is public, so the caller goes by name."""
    standings = board.standings
    if caller is None or not board.games[caller]:
        joinable = question.caller is not None and period.dates.last >= group.today
        return f"-# {phrases.how_to_play(group, game)}" if joinable else ""
    name, rank = names.written(group.players[caller]), int(standings.ranks[caller])
    if not rank and standings.leaders:
        return f"{name} has played {board.games[caller]:,} of the {standings.needed} games that a rank takes."
    climb = 0 if board.climb is None else board.climb[caller]
    if rank <= 1:
        return ""
    return f"{name} is #{rank:,} of {standings.ranked:,}{f', up {climb:,}' * int(climb > 0)}: {board.describe(caller)}."


def _rival(
    group: Group, asked: Leaderboard, game: Game | None, standings: Standings, caller: int | None
) -> tuple[Choice, ...]:
    """The caller against whoever is just ahead of them, and else the first two."""
    if game is None or len(standings.order) < 2:
        return ()
    at = max([1, *np.flatnonzero(standings.order == caller)])
    one, other = (group.players[player] for player in standings.order[at - 1 : at + 1])
    label = f"{names.spoken(one)[:30]} v {names.spoken(other)[:30]}"
    return (Choice(label, Compare(one, other, game.key, asked.period)),)


def _days(contest: Contest | None, players: list[int]) -> tuple[list[str], list[tuple[chart.Day, ...]]]:
    if contest is None or not len(days := contest.days[-MOST_DAYS:]):
        return [], []
    values, won = contest.by_day(players, days)
    write = contest.game.mark if contest.game else phrases.number
    cells = [
        tuple(
            chart.Day() if value != value else chart.Day(write(np.nan if np.isinf(value) else abs(value)), best)
            for value, best in zip(*row, strict=True)
        )
        for row in zip(values.tolist(), won.tolist(), strict=True)
    ]
    dates = [date.fromordinal(day) for day in days]
    in_a_week = days[-1] - days[0] < 7 and contest.period.unit != "month"
    return [f"{day:%a}"[:2] if in_a_week else str(day.day) for day in dates], cells
