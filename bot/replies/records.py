"""`/records`: past champions, the server's records and personal bests."""

from collections.abc import Callable
from dataclasses import replace
from datetime import date
from typing import cast

import numpy as np

from analytics.charts import board as table
from analytics.charts import panels as chart
from analytics.charts.lettering import drawable
from analytics.charts.panels import Line, Panel
from analytics.standings.ranks import rank_counts
from bot.core.dates import written
from bot.core.seasons import OVERALL
from bot.core.wording import count, escape, plain
from bot.figures.contests import game_keyed, key_of
from bot.figures.records import Honours, Title, honours_of, personal_bests
from bot.figures.tallies import games_of, streaks_of
from bot.games.description import Game
from bot.replies import names, phrases
from bot.replies.boards import listed, page_of
from bot.replies.dispatch import answers
from bot.replies.menus import game_menu, menu
from bot.replies.players import result
from bot.replies.questions.contests import Champion, Records, RecordsView
from bot.replies.reply import Reply
from bot.results.group import Group

_VIEWS = {"records": "Records", "champions": "Every champion", "bests": "Personal bests"}
_TITLES = (
    "A title goes to the most points in a week, a month or a season, and a tie is shared. It takes two or more "
    "players on a quarter of its days, and on at least three."
)


@answers
def records(question: Records, group: Group) -> Reply:
    game = game_keyed(group, question.game)
    asked, honours = replace(question, game=key_of(game), page=0), honours_of(group, game)
    games = game_menu(group, key_of(game), lambda key: replace(asked, game=key), OVERALL)
    if not honours.table.games.any():
        return Reply(f"No records yet. {phrases.how_to_play(group, game)}", controls=games)
    view = question.view if honours.titles or question.view != "champions" else "records"
    reply = {"records": _records, "champions": _champions, "bests": _bests}[view](question, group, game, honours)
    offered = {key: label for key, label in _VIEWS.items() if honours.titles or key != "champions"}
    views = menu("View", offered, view, lambda key: replace(asked, view=cast("RecordsView", key)))
    labels = {title.period.lasting_key: _spoken(group, title) for title in honours.titles[:25]}
    pictures = menu("A champion's picture", labels, None, lambda key: Champion(key_of(game), key))
    titles = [
        {"period": title.period.name, "champions": [group.players[one].name for one in title.champions]}
        for title in honours.titles[:100]
    ]
    return replace(
        reply, figures={"titles": titles, **reply.figures}, controls=(*reply.controls, *views, *games, *pictures)
    )


def _name(title: Title) -> str:
    first = title.period.dates.first
    return f"Week of {written(first)}" if title.period.unit == "week" else title.period.name


def _spoken(group: Group, title: Title) -> str:
    return f"{plain(_name(title))}: {phrases.who(group, title.champions, names.spoken)}"


def _title_line(group: Group, title: Title) -> Line:
    golf = title.period.season is not None and title.period.season.rule == "golf"
    champions = phrases.who(group, title.champions, phrases.short, 20)
    return Line(drawable(_name(title)), phrases.number(title.points, golf), champions, lead=title.period.unit != "week")


def _most(counts: np.ndarray) -> list[int]:
    return rank_counts(counts, counts).leaders


def _server_records(group: Group, game: Game | None, honours: Honours) -> dict[str, tuple[list[int], str]]:
    """Each one's holders and figure, by its name. Those that every new server would have on its first day wait."""
    held = {}
    for one in games_of(group, game):
        if holders := (bests := personal_bests(group, one)).holders:
            held["Best score" if game else f"Best {one.name}"] = holders, result(one, bests.score[holders[0]])
    counted = {"Most titles": (honours.title_counts, "title", 1), "Most wins": (honours.table.wins, "win", 3)}
    if game:
        counted["Longest streak"] = streaks_of(group, game).best, "day", 3
    for label, (counts, noun, least) in (counted | {"Most games": (honours.table.games, "game", 10)}).items():
        if counts.max() >= least:
            held[label] = _most(counts), count(counts.max(), noun)
    for unit in ("week", "month"):
        if title := honours.best(unit):
            held[f"Best {unit}"] = title.champions, f"{phrases.number(title.points)} points"
    return held


def _own_bests(group: Group, game: Game | None, honours: Honours, player: int) -> list[str]:
    own = []
    if game and (times := (bests := personal_bests(group, game)).times[player]):
        own.append(result(game, bests.score[player]) + f" ({times:,} times)" * int(times > 1))
    if game and (streak := streaks_of(group, game).best[player]) > 1:
        own.append(f"{streak:,} days in a row")
    counted = {"win": honours.table.wins[player], "title": honours.title_counts[player]}
    return own + [count(number, noun) for noun, number in counted.items() if number]


def _records(question: Records, group: Group, game: Game | None, honours: Honours) -> Reply:
    held, caller = _server_records(group, game, honours), group.find(question.caller)
    if not held:
        return Reply(f"No records yet{phrases.where(group, game)}: the first solve will set one.")
    lines = [Line(label, value, phrases.who(group, who, phrases.short, 20)) for label, (who, value) in held.items()]
    panels = [Panel("Group records", lines, wide=True)]
    grand = [title for title in honours.titles if title.period.unit != "week"][:3]
    latest = [*grand, *[title for title in honours.titles if title.period.unit == "week"][: 5 - len(grand)]]
    reigning, yours = "The first title goes to the winner of a week in which two or more play on three days.", ""
    if latest:
        panels.insert(0, Panel("Latest champions", [_title_line(group, one) for one in latest], "Points", wide=True))
        reigning = f"🏆 {escape(_name(latest[0]))}: {phrases.who(group, latest[0].champions)}."
    if caller is not None and (own := _own_bests(group, game, honours, caller)):
        panels.append(Panel(f"{phrases.short(group.players[caller])}’s bests", chart.flow(own, 2), wide=True))
        yours = f"{names.written(group.players[caller])}'s bests: {', '.join(own)}."

    def headline(style: phrases.Style) -> str:
        label = "Most titles" if latest else next(iter(held))
        players, value = held[label]
        alone = len(players) == 1
        verb = f"lead{'s' * alone} with" if latest else f"hold{'s' * alone} the record:"
        where = f" in {label.removeprefix('Best ')}" * (not latest and game is None and label.startswith("Best "))
        return f"{phrases.who(group, players, style, 24)} {verb} {value}{where}"

    text, unsaid = phrases.fitted(
        f"**{headline(names.written)}**{phrases.where(group, game) * bool(game or latest)}.", [reigning, yours]
    )
    return Reply(
        text,
        chart.draw(headline(names.titled), f"{phrases.name_of(game)} · Records", "", panels),
        " ".join(f"{line.label}: {line.note}, {line.value}." for line in lines)[:1000],
        {"records": {label: ([group.players[one].name for one in who], value) for label, (who, value) in held.items()}},
        details="\n".join([*unsaid, _TITLES, "Of those who share a best score, the first to get it is named first."]),
    )


def _champions(question: Records, group: Group, game: Game | None, honours: Honours) -> Reply:
    rows, page, paging = page_of(len(honours.titles), question.page, lambda page: replace(question, page=page))
    titles = honours.titles[rows]
    most = f"{phrases.who(group, _most(honours.title_counts))}, with {honours.title_counts.max():,}"
    headline = f"{count(len(honours.titles), 'title')} won so far"
    subtitle = " · ".join(filter(None, [phrases.name_of(game), page]))
    panel = Panel("Champions", [_title_line(group, title) for title in titles], "Points", wide=True)
    return Reply(
        f"**{headline}**{phrases.where(group, game)}. Most: {most}.",
        chart.draw(headline, subtitle, "", [panel]),
        ". ".join(_spoken(group, title) for title in titles)[:1000],
        details=_TITLES,
        controls=paging,
    )


def _bests(question: Records, group: Group, game: Game | None, honours: Honours) -> Reply:
    totals, caller = honours.table, group.find(question.caller)
    counts = {"Wins": totals.wins, "Titles": honours.title_counts}
    columns: dict[str, Callable[[int], str]] = {"Points": lambda player: phrases.number(totals.points[player])}
    standings = totals.standings
    if game:
        bests, counts = personal_bests(group, game), {"Streak": streaks_of(group, game).best, **counts}
        if not bests.holders:
            return Reply(f"No personal bests yet{phrases.where(group, game)}: the first solve will set one.")
        standings = bests.standings
        columns = {
            "Best": lambda player: game.mark(bests.score[player]),
            "Times": lambda player: f"{bests.times[player]:,}",
        }
    rows, page, paging = page_of(len(standings.order), question.page, lambda page: replace(question, page=page))
    shown, visitor = listed(standings, rows, caller)
    drawn = [
        table.Row(
            int(standings.ranks[player]),
            names.drawn(group.players[player]),
            (*(column(player) for column in columns.values()), *(f"{one[player]:,}" for one in counts.values())),
            caller=player == caller,
            apart=player == visitor,
        )
        for player in shown
    ]
    top = int(standings.order[0])
    best = result(game, bests.score[top]) if game else f"{phrases.number(totals.points[top])} points"
    when = f", first on {written(date.fromordinal(bests.day[top]))}" if game and bests.day[top] else ""
    subtitle = " · ".join(filter(None, [phrases.name_of(game), "Personal bests", page]))
    key = "Times: how often they got their best. Streak: their longest." if game else ""
    return Reply(
        f"**Personal bests**{phrases.where(group, game)}. {names.written(group.players[top])}: {best}{when}.",
        table.draw(f"{names.titled(group.players[top])}: {best}{when}", subtitle, key, [*columns, *counts], drawn),
        "; ".join(f"{names.spoken(group.players[one])}: {row.cells[0]}" for one, row in zip(shown, drawn, strict=True)),
        controls=paging,
    )
