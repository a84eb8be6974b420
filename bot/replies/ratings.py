"""From a group's games to what the player models say about them."""

from typing import Any

import numpy as np

from analytics import words
from analytics.players.fitting import fit_skills
from analytics.players.layout import day_starts
from analytics.players.skill import Skills
from analytics.players.streaks import Streaks, streaks
from bot.games.wordle.puzzles import FAIL, oldest_live
from bot.results.group import Games, Group

PAIRED_PLAYERS = 20


def rate(group: Group, games: Games) -> Skills:
    """The skill model of `games`, which may be none. Players keep their indexes in `group.players`."""
    puzzles = games.puzzle[day_starts(games.puzzle)].tolist()
    forecasts = words.expected_scores([group.answers.get(puzzle) for puzzle in puzzles])
    return fit_skills(games.player, games.puzzle, games.score, words.average_day(), forecasts, len(group.players))


def group_streaks(group: Group, last: int | None = None, first: int = 0) -> Streaks:
    """Everyone's streaks now, or as they stood once puzzle `last` was over, counting from puzzle `first`."""
    live = oldest_live(group.now)
    open_from = live - group.awaits_recap(live - 1) if last is None else last + 1
    games = group.timely.between(first, np.iinfo(np.int32).max if last is None else last)
    return streaks(games.player, games.puzzle, games.score < FAIL, len(group.players), open_from)


def player_figures(group: Group) -> dict[str, list[dict[str, Any]]]:
    """The report's `players`, best first, and its `pairs` among the most active."""
    skills = rate(group, group.games)
    played = np.flatnonzero(skills.games)
    played = played[np.argsort(skills.skill[played], kind="stable")]
    totals = np.bincount(group.games.player, group.games.score, len(group.players))
    players = [
        {
            "name": group.players[index].name,
            "games": int(skills.games[index]),
            "mean": float(totals[index] / skills.games[index]),
            "skill": float(skills.skill[index]),
            "low": float(low),
            "high": float(high),
        }
        for index, low, high in zip(played, *skills.interval(played), strict=True)
    ]
    active = played[np.sort(np.argsort(-skills.games[played], kind="stable")[:PAIRED_PLAYERS])].tolist()
    pairs = []
    for place, one in enumerate(active):
        for other in active[place + 1 :]:
            gap = skills.gap(one, other)
            names = {"a": group.players[one].name, "b": group.players[other].name}
            pairs.append(names | {"gap": gap.mean, "low": gap.low, "high": gap.high, "p_a_better": gap.p_better})
    return {"players": players, "pairs": pairs}
