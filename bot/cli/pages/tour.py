"""The questions worth asking of a group, each under the command that a member would type."""

from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import get_args

import numpy as np

from bot.cli.pages.html import Post
from bot.core.players import Player
from bot.replies import questions
from bot.replies.dispatch import answer
from bot.replies.questions import Question, Ranking, View
from bot.results.group import Group, Ints

Asked = tuple[str, Question]


def answered(group: Group, asked: Iterable[Asked]) -> list[Post]:
    return [(command, answer(group, question)) for command, question in asked]


def keenest(group: Group, players: Ints, most: int) -> list[Player]:
    played = np.bincount(players)
    return [group.players[one] for one in np.argsort(-played, kind="stable")[:most] if played[one]]


def about_wordle(group: Group, most: int) -> Iterator[Asked]:
    """Boards and trends, and a card and a head to head for each of the `most` keenest players."""
    if not (players := keenest(group, group.games.player, max(most, 2))):
        return
    for by in get_args(Ranking):
        yield f"/leaderboard by:{by}", questions.Leaderboard(by=by)
    for player, other in pairwise(players):
        yield f"/compare player:{player.name} other:{other.name}", questions.Compare(player, other)
    for player in players[:most]:
        yield f"/stats player:{player.name}", questions.Stats(player)
        yield f"/form player:{player.name}", questions.Form(player)
    for view in get_args(View):
        yield f"/trends view:{view}", questions.Trends(view)


def about_crosswords(group: Group, most: int) -> Iterator[Asked]:
    solvers = keenest(group, group.solves.player, max(most, 2))
    for solver in solvers[:most]:
        yield f"/crossword fit player:{solver.name}", questions.CrosswordFit(solver)
    if solvers:
        yield "/crossword puzzles", questions.CrosswordPuzzles()
    if len(solvers) > 1:
        one, other = solvers[:2]
        yield "/leaderboard game:crossword", questions.Leaderboard("crossword")
        yield (
            f"/compare player:{one.name} other:{other.name} game:crossword",
            questions.Compare(one, other, "crossword"),
        )
