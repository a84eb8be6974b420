"""What every leaderboard shares, whatever the game: paging, the caller's row, winners, movement and the picture."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from analytics.charts import board as chart
from analytics.players.head_to_head import LIKELY, SETTLED
from analytics.players.standings import Standings, rank_counts
from bot.core.periods import Window, previous, window
from bot.core.wording import chance, count, listing
from bot.replies import names
from bot.replies.questions import Leaderboard
from bot.replies.reply import Reply
from bot.results.group import Group

PAGE_ROWS = 10


@dataclass(frozen=True)
class Board:
    """One window's standings. Arrays are indexed like `Group.players`."""

    standings: Standings
    values: np.ndarray
    """Whole numbers are drawn as bars."""
    games: np.ndarray
    heading: str
    """Above the values: "Skill"."""
    describe: Callable[[Any], str]
    """A value in a sentence: "3.85 guesses on an average day"."""
    subtitle: str
    method: str
    interval: Callable[[np.ndarray], tuple[np.ndarray, np.ndarray]] | None = None
    """The 95% intervals of some players' values."""
    p_better: Callable[[int, int], float] | None = None
    """The probability that one player is really better than another."""
    extras: Mapping[str, np.ndarray] = field(default_factory=dict)
    """Further columns, by heading."""
    noun: str = "game"

    @property
    def p_lead(self) -> float | None:
        """The probability that a sole leader is really better than the runner-up."""
        champions, second = self.standings.champions, self.standings.runner_up
        if self.p_better is None or len(champions) != 1 or second is None:
            return None
        return self.p_better(champions[0], second)


def wins_board(wins: np.ndarray, games: np.ndarray, subtitle: str, method: str, noun: str = "game") -> Board:
    return Board(rank_counts(wins, games), wins, games, "Wins", lambda n: count(n, "win"), subtitle, method, noun=noun)


def streak_board(
    best: np.ndarray, current: np.ndarray | None, games: np.ndarray, subtitle: str, method: str, noun: str = "game"
) -> Board:
    """`current` is None for a period that is over."""
    return Board(
        rank_counts(best, games),
        best,
        games,
        "Longest",
        lambda days: f"a streak of {count(days, 'day')}",
        subtitle,
        method,
        extras={} if current is None else {"Now": current},
        noun=noun,
    )


def board_reply(group: Group, question: Leaderboard, board_of: Callable[[Window], Board], how_to_join: str) -> Reply:
    """One page of `board_of` the question's period, with movement against the period before."""
    span, earlier = window(question.period, group.today), previous(question.period, group.today)
    board = board_of(span)
    order, advice = board.standings.order, "" if span.finished else f" {how_to_join}"
    if not len(order):
        return Reply(f"No results {'yet' if question.period == 'all' else span.label}.{advice}")
    climb = board.standings.climb(board_of(earlier).standings)
    pages = -(-len(order) // PAGE_ROWS)
    page = min(max(question.page, 0), pages - 1)
    shown = order[page * PAGE_ROWS : (page + 1) * PAGE_ROWS].tolist()
    caller = group.find(question.caller)
    caller = caller if caller is not None and board.games[caller] else None
    visitor = caller is not None and caller not in shown
    shown += [caller] if visitor else []
    rows = _rows(group, board, shown, climb, caller, visitor)

    p_lead = board.p_lead
    close = p_lead is not None and p_lead < LIKELY
    title = _headline(span, [names.titled(group.players[one]) for one in board.standings.champions], 36)
    notes = [board.subtitle]
    if any(row.climb for row in rows):
        notes.append(f"Arrows: since {earlier.label}.")
    if pages > 1:
        notes.append(f"Page {page + 1:,} of {pages:,}.")
    headings = [board.heading, *board.extras, f"{board.noun.capitalize()}s"]
    title += ", but it is too close to call" if close else ""
    picture = chart.draw(title, " ".join(notes), board.method, headings, rows)

    lines = _lead(group, board, span, p_lead)
    # Anyone may turn the page, so the caller goes by name.
    if caller is not None:
        lines.append(_own_line(board, caller, names.written(group.players[caller]), climb[caller], earlier))
    elif question.caller is not None:
        lines.append(f"{names.written(question.caller)} is not on this board.{advice}")
    if board.standings.needed > 1:
        lines.append(f"-# It takes {count(board.standings.needed, board.noun)} to be ranked.")
    listed = [
        {"name": group.players[one].name, "rank": row.rank or None, "value": row.value, "games": int(board.games[one])}
        | {"climb": row.climb, "interval": row.interval and list(row.interval)}
        for one, row in zip(shown, rows, strict=True)
    ]
    figures = {
        "rows": listed,
        "champions": [group.players[one].name for one in board.standings.champions],
        "needed": board.standings.needed,
        "p_lead": p_lead,
    }
    alt = "; ".join(
        f"{row.rank or 'unranked'}: {group.players[one].name[:32]}, {row.cells[0]}"
        for one, row in zip(shown, rows, strict=True)
    )
    alt = f"The leaderboard {span.label}. {board.subtitle} {alt}."
    return Reply("\n".join(lines), picture, alt, figures, page=page, pages=pages)


def _rows(
    group: Group, board: Board, players: list[int], climb: np.ndarray, caller: int | None, visitor: bool
) -> list[chart.Row]:
    ranges = np.transpose(board.interval(np.array(players))).tolist() if board.interval else None
    columns = [board.values, *board.extras.values(), board.games]
    return [
        chart.Row(
            int(board.standings.ranks[player]),
            names.drawn(group.players[player]),
            board.values[player].item(),
            tuple(_cell(column[player]) for column in columns),
            tuple(ranges[place]) if ranges else None,
            None if np.isnan(climb[player]) else int(climb[player]),
            caller=player == caller,
            apart=visitor and player == caller,
        )
        for place, player in enumerate(players)
    ]


def _cell(value: np.number) -> str:
    return f"{value:,}" if isinstance(value, np.integer) else f"{np.round(value, 2):.2f}"


def _headline(span: Window, champions: list[str], room: int) -> str:
    if not champions:
        return f"Nobody is ahead {span.label}"
    if len(champions) > 1:
        return f"{listing(champions, room)} {'tied for first' if span.finished else 'share the lead'} {span.label}"
    return f"{champions[0]} {'won' if span.finished else 'leads'} {span.label}"


def _lead(group: Group, board: Board, span: Window, p_lead: float | None) -> list[str]:
    champions, second = board.standings.champions, board.standings.runner_up
    headline = _headline(span, [names.written(group.players[one]) for one in champions], 1300)
    if not champions:
        return [f"**{headline}.** {board.subtitle}"]
    lines = [f"**{headline}**: {board.describe(np.round(board.values[champions[0]], 2))}."]
    if p_lead is not None and second is not None:
        leader, chaser = (names.written(group.players[one]) for one in (champions[0], second))
        verdict = "too close to call" if p_lead < LIKELY else "probably real" if p_lead < SETTLED else "clear"
        lines.append(
            f"The lead is {verdict}: the chance that {leader} is really better than {chaser} is {chance(p_lead)}."
        )
    return lines


def _own_line(board: Board, caller: int, name: str, climb: float, earlier: Window) -> str:
    rank, games = board.standings.ranks[caller], int(board.games[caller])
    result = f"{board.describe(np.round(board.values[caller], 2))}, from {count(games, board.noun)}"
    if not rank:
        return f"{name} has no rank yet: {result}."
    moved = "" if np.isnan(climb) or not climb else f", {'up' if climb > 0 else 'down'} {abs(climb):.0f}"
    since = f" since {earlier.label}" if moved else ""
    return f"{name} is #{rank:,} of {np.count_nonzero(board.standings.ranks):,}{moved}{since}: {result}."
