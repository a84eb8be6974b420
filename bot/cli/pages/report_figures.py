"""What `guesswork report --json` prints. Nothing here draws."""

from typing import Any

from bot.core.seasons import ALL_TIME
from bot.figures.contests import contest_of
from bot.figures.crosswords import solver_laws
from bot.figures.overviews import Overview, overviews_of
from bot.games.registry import WORDLE
from bot.results.group import Group

PAIRED_PLAYERS = 20


def report_figures(group: Group) -> dict[str, Any]:
    overviews = overviews_of(group)
    games = {one.game.key: {"players": _players(group, one), "pairs": _pairs(group, one)} for one in overviews}
    overall = contest_of(group, None, ALL_TIME).table
    return {
        **games.get(WORDLE.key, {"players": [], "pairs": []}),
        "crosswords": [{"name": group.players[one.player].name, **one.figures()} for one in solver_laws(group)],
        "games": games,
        "overall": [
            {"name": group.players[player].name, "points": float(overall.points[player])}
            for player in overall.standings.order.tolist()
        ],
    }


def _players(group: Group, found: Overview) -> list[dict[str, Any]]:
    return [
        {
            "name": group.players[player].name,
            "games": int(found.skill.games[player]),
            "median" if found.game.scale.kind == "time" else "mean": float(found.average[player]),
            "skill": float(found.skill.estimate[player]),
            "low": float(found.interval[player, 0]),
            "high": float(found.interval[player, 1]),
            "points": float(found.league.points[player]),
            "wins": int(found.league.wins[player]),
        }
        for player in found.order
    ]


def _pairs(group: Group, found: Overview) -> list[dict[str, Any]]:
    pairs = []
    for one, other in found.pairs(PAIRED_PLAYERS):
        coming, p_better = found.skill.next_puzzle(one, other), found.skill.p_better(one, other)
        pair = {"a": group.players[one].name, "b": group.players[other].name, "p_a_better": p_better}
        pairs.append(pair | {"p_a_wins": coming.win, "p_draw": coming.draw})
        if found.game is WORDLE:
            gap = found.skill.gap(one, other)
            pairs[-1] |= {"gap": float(gap.estimate), "low": float(gap.low), "high": float(gap.high)}
    return pairs
