"""`/records`: past champions, the server's records and personal bests."""

from collections.abc import Callable
from dataclasses import replace
from datetime import date

import numpy as np

from analytics.charts import board as table
from analytics.charts import panels as chart
from analytics.charts.lettering import drawable
from analytics.charts.panels import Line, Panel
from bot.core.dates import written
from bot.core.seasons import OVERALL
from bot.core.wording import count, escape, plain
from bot.figures.contests import game_keyed, key_of
from bot.figures.records import Honours, Title, honours_of, personal_bests
from bot.figures.tallies import streaks_of
from bot.games.description import Game
from bot.replies import names, phrases
from bot.replies.boards import listed, page_of
from bot.replies.dispatch import answers
from bot.replies.menus import game_menu, menu
from bot.replies.questions.contests import Champion, Records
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
    views = menu("View", offered, view, lambda key: replace(asked, view=key))  # type: ignore[arg-type]
    won = {title.period.key: title for title in honours.titles[:25]}
    labels = {
        key: plain(f"{_name(one)}: {phrases.who(group, one.champions, names.spoken)}")[:100] for key, one in won.items()
    }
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


def _title_line(group: Group, title: Title) -> Line:
    golf = title.period.season is not None and title.period.season.rule == "golf"
    champions = phrases.who(group, title.champions, phrases.short, 20)
    return Line(drawable(_name(title)), phrases.number(title.points, golf), champions, lead=title.period.unit != "week")


def _most(counts: np.ndarray) -> list[int]:
    return np.flatnonzero((counts == counts.max()) & (counts > 0)).tolist()


def _records(question: Records, group: Group, game: Game | None, honours: Honours) -> Reply:
    caller, wins, titles = group.find(question.caller), honours.table.wins, honours.title_counts
    held: dict[str, tuple[list[int], str]] = {}
    own: list[str] = []
    for one in [game] if game else group.games:
        bests = personal_bests(group, one)
        if bests.holders:
            held["Best score" if game else f"Best {one.name}"] = bests.holders, one.write(bests.score[bests.holders[0]])
        if game and caller is not None and bests.times[caller]:
            own.append(
                one.write(bests.score[caller]) + f" ({bests.times[caller]:,} times)" * int(bests.times[caller] > 1)
            )
    counted = {
        "Most wins": (wins, "win"),
        "Most titles": (titles, "title"),
        "Most games": (honours.table.games, "game"),
    }
    if game:
        counted = {"Longest streak": (streaks_of(group, game).best, "day"), **counted}
    held |= {
        label: (_most(counts), count(counts.max(), noun)) for label, (counts, noun) in counted.items() if counts.any()
    }
    for unit in ("week", "month"):
        if title := honours.best(unit):
            held[f"Best {unit}"] = title.champions, f"{phrases.number(title.points)} points"
    if caller is not None:
        own += [
            f"{counts[caller]:,}-day streak" if noun == "day" else count(counts[caller], noun)
            for counts, noun in counted.values()
            if counts[caller] and noun != "game"
        ]

    lines = [
        Line(label, value, phrases.who(group, players, phrases.short, 20)) for label, (players, value) in held.items()
    ]
    panels = [Panel("Server records", lines, wide=True)]
    grand = [title for title in honours.titles if title.period.unit != "week"][:3]
    latest = [*grand, *[title for title in honours.titles if title.period.unit == "week"][: 5 - len(grand)]]
    if latest:
        panels.insert(
            0, Panel("Latest champions", [_title_line(group, title) for title in latest], "Points", wide=True)
        )
    if own and caller is not None:
        panels.append(Panel(f"Bests of {phrases.short(group.players[caller])}", chart.flow(own, 2), wide=True))

    def headline(style: phrases.Style) -> str:
        label = next(label for label in ("Most titles", "Most wins", "Most games") if label in held)
        players, value = held[label]
        verb = "has" if len(players) == 1 else "have"
        return f"{phrases.who(group, players, style, 24)} {verb} the {label.lower()}: {value.split()[0]}"

    reigning = "The first title is won at the end of a week with three days of rivals."
    if latest:
        reigning = f"Champion {escape(latest[0].period.label)}: {phrases.who(group, latest[0].champions)}."
    yours = f"Bests of {names.written(group.players[caller])}: {', '.join(own)}." if own and caller is not None else ""
    text, unsaid = phrases.fitted(f"**{headline(names.written)}**{_where(group, game)}.", [reigning, yours])
    alt = " ".join(
        f"{label}: {phrases.who(group, players, names.spoken)}, {value}." for label, (players, value) in held.items()
    )
    return Reply(
        text,
        chart.draw(headline(names.titled), f"{phrases.name_of(game)} · Records", "", panels),
        alt[:1000],
        {
            "records": {
                label: ([group.players[one].name for one in players], value) for label, (players, value) in held.items()
            }
        },
        details="\n".join([*unsaid, _TITLES, "Of those who share a best score, the first to get it is named first."]),
    )


def _where(group: Group, game: Game | None) -> str:
    return " across all games" if game is None else f" in {game.name}" * (len(group.games) > 1)


def _champions(question: Records, group: Group, game: Game | None, honours: Honours) -> Reply:
    rows, page, paging = page_of(len(honours.titles), question.page, lambda page: replace(question, page=page))
    titles, most = honours.titles[rows], _most(honours.title_counts)
    headline = f"{count(len(honours.titles), 'title')} won so far"
    subtitle = " · ".join(filter(None, [phrases.name_of(game), page]))
    panel = Panel("Champions", [_title_line(group, title) for title in titles], "Points", wide=True)
    return Reply(
        f"**{headline}**{_where(group, game)}. Most: {phrases.who(group, most)}, with {honours.title_counts.max():,}.",
        chart.draw(headline, subtitle, "", [panel]),
        " ".join(f"{plain(_name(title))}: {phrases.who(group, title.champions, names.spoken)}." for title in titles)[
            :1000
        ],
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
    best = game.write(bests.score[top]) if game else f"{phrases.number(totals.points[top])} points"
    when = f", first on {written(date.fromordinal(bests.day[top]))}" if game and bests.day[top] else ""
    subtitle = " · ".join(filter(None, [phrases.name_of(game), "Personal bests", page]))
    key = "Times: how often they got their best. Streak: their longest." if game else ""
    return Reply(
        f"**Personal bests**{_where(group, game)}. {names.written(group.players[top])}: {best}{when}.",
        table.draw(f"{names.titled(group.players[top])}: {best}{when}", subtitle, key, [*columns, *counts], drawn),
        "; ".join(f"{names.spoken(group.players[one])}: {row.cells[0]}" for one, row in zip(shown, drawn, strict=True)),
        controls=paging,
    )
