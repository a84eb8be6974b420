"""A contest as a league table, and as a few lines of another picture."""

from collections.abc import Callable

from analytics.charts.lettering import drawable
from analytics.charts.panels import Line, Panel
from analytics.standings.chances import MOST_PLAYERS
from analytics.standings.rules import STANDARD, Golf
from bot.core.dates import written
from bot.core.wording import chances, count, escape, listing, terse
from bot.figures.contests import Contest, key_of
from bot.games.rules import rule_text
from bot.replies import names, phrases
from bot.replies.boards import Board
from bot.replies.questions.contests import Champion
from bot.replies.reply import Choice


def total(contest: Contest, player: int) -> str:
    """In a cell."""
    return phrases.number(contest.table.points[player], signed=isinstance(contest.rule, Golf))


def total_text(contest: Contest, player: int) -> str:
    """`12.5 points`, `3 under par`."""
    points = contest.table.points[player]
    if isinstance(contest.rule, Golf):
        return f"{phrases.number(abs(points))} {'over' if points > 0 else 'under'} par" if points else "level par"
    return f"{phrases.number(points)} point{'s' * int(points != 1)}"


def margin(contest: Contest, style: phrases.Style = names.written) -> str:
    """`2.5 ahead of Ben`, or nothing where the leaders have nobody behind them."""
    standings, points = contest.table.standings, contest.table.points
    if (second := standings.runner_up) is None:
        return ""
    chasers = standings.order[standings.ranks[standings.order] == standings.ranks[second]].tolist()
    gap = abs(points[standings.leaders[0]] - points[second])
    return f"{phrases.number(gap)} ahead of {phrases.who(contest.group, chasers, style, 20)}"


def called(contest: Contest) -> str:
    """`this week`, `in Winter Cup`, and `this week overall` where one game's table would differ."""
    return escape(contest.period.label) + " overall" * (contest.game is None and contest.period.season is None)


def time_left(contest: Contest) -> str:
    if contest.finished:
        return "Final"
    return "Last day" if contest.days_left == 1 else f"{contest.days_left:,} days left"


def stated_chances(contest: Contest) -> list[str] | None:
    """Everyone's, rounded once so that every reply gives the same figures."""
    return None if contest.chances is None else chances(contest.chances.tolist())


def race_panel(contest: Contest, with_chances: bool = False, rows: int = 4) -> Panel:
    table, stated = contest.table, stated_chances(contest) if with_chances else None
    most = table.points.max()
    lines = [
        Line(
            phrases.short(contest.group.players[player]),
            total(contest, player),
            terse(stated[player]) if stated else "",
            None if isinstance(contest.rule, Golf) or most <= 0 else max(table.points[player], 0) / most,
            table.standings.ranks[player] == 1,
        )
        for player in table.standings.order[:rows].tolist()
    ]
    period = contest.period
    heading = f"{period.dates.first:%B}" if period.unit == "month" else period.name
    if period.unit == "week" and period.key != "week":
        heading = "The week"
    return Panel(drawable(heading), lines, time_left(contest))


def league_board(contest: Contest) -> Board:
    table, period, stated = contest.table, contest.period, stated_chances(contest)
    golf, long = isinstance(contest.rule, Golf), period.unit in ("year", "all") and len(contest.days) > 7
    columns: dict[str, Callable[[int], str]] = {"To par" if golf else "Points": lambda player: total(contest, player)}
    if stated:
        columns["To win"] = lambda player: terse(stated[player])
    elif period.unit != "week":
        columns["Wins"] = lambda player: f"{table.wins[player]:,}"
    if long:
        columns["Games"] = lambda player: f"{table.games[player]:,}"
    rule = rule_text(contest.rule, contest.game)
    cells = "Gold won that day." if contest.game else "Each day's points: gold is the most."
    group, champions, odds, order = contest.group, contest.champions, contest.chances, table.standings.order
    return Board(
        table.standings,
        table.points,
        table.games,
        columns,
        lambda player: total_text(contest, player),
        key=rule if long or not table.contested_days else f"{cells} {rule}",
        details=_details(contest, rule),
        remark=_remark(contest, stated),
        aside=time_left(contest) if contest.has_title else "",
        title_end=f" with {total_text(contest, table.standings.leaders[0])}"
        * (len(table.standings.order) > 1 and not golf),
        still_open=not contest.finished,
        crowned=bool(champions),
        days_of=None if long else contest,
        bars=not golf,
        climb=None if contest.finished or long else table.standings.climb(contest.table_before.standings),
        figures={
            "champions": sorted(group.players[player].name for player in champions),
            "chances": {group.players[one].name: float(odds[one]) for one in order[:50]} if odds is not None else None,
        },
        buttons=(Choice("Champion", Champion(key_of(contest.game), period.lasting_key)),) if champions else (),
    )


def _remark(contest: Contest, stated: list[str] | None) -> str:
    table, group = contest.table, contest.group
    if len(table.standings.order) == 1:
        return "A contest takes two, so get a friend to post theirs." * (not contest.finished)
    if contest.has_title and not (contest.winnable or contest.champions):
        return f"No title this time: that takes {count(contest.days_needed, 'day')} on which two or more play."
    lead = f"That is {gap}." if (gap := margin(contest)) else ""
    if stated is None or contest.chances is None:
        return lead
    order = table.standings.order
    likeliest = order[(-contest.chances[order]).argsort(kind="stable")[:3]].tolist()
    likeliest = [player for player in likeliest if stated[player] != "under 1%"] or likeliest[:1]
    odds = listing([f"{names.written(group.players[player])} {stated[player]}" for player in likeliest])
    return f"{time_left(contest)}. Chance to win: {odds}."


def _details(contest: Contest, rule: str) -> list[str]:
    dates, lines = contest.period.dates, [f"**Points.** {rule}"]
    if contest.rule == STANDARD:
        lines[0] += " That is in each game on each day. Failures tie with each other. Archive plays do not count."
    if contest.has_title:
        lines.append(
            f"**The title** goes to whoever leads when {written(dates.first)} to {written(dates.last)} is over, and a "
            f"tie is shared. It takes {count(contest.days_needed, 'day')} on which two or more play the same puzzle, "
            f"and there {'were' if contest.finished else 'have been'} {contest.table.contested_days:,}."
        )
    if contest.chances is not None:
        lines.append(
            "**Chance to win** is an estimate. The remaining days are played out hundreds of times, from each "
            "player's recent skill and how regularly they have been playing. A shared title is split."
        )
    elif contest.winnable and len(contest.table.standings.order) > 1:
        lines.append(f"Chances to win are given for up to {MOST_PLAYERS} recent players.")
    if not contest.finished and contest.has_title:
        lines.append("**Arrows** are places gained or lost on the latest day.")
    return lines
