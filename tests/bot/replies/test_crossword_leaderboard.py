from typing import get_args

import pytest

from bot.replies.crossword_leaderboard import crossword_leaderboard
from bot.replies.questions import Leaderboard, Ranking
from tests.bot.replies.crossword_logs import ADA, BEN, CY, GROUPS, assert_sendable, log
from tests.groups import group_of


def champions(solves, by, period="all"):
    return crossword_leaderboard(group_of(solves=solves), Leaderboard("crossword", period, by)).figures["champions"]


@pytest.mark.parametrize("by", get_args(Ranking))
@pytest.mark.parametrize("name", GROUPS)
def test_every_group_gets_a_board_with_the_caller_on_it(name, by, drawn_text):
    caller = GROUPS[name].players[-1]
    reply = crossword_leaderboard(GROUPS[name], Leaderboard("crossword", "all", by, caller))
    assert_sendable(reply, drawn_text)
    assert caller.name in [row["name"] for row in reply.figures["rows"]]


@pytest.mark.parametrize("by", get_args(Ranking))
def test_an_empty_board_says_how_to_join(by):
    assert "/crossword log" in crossword_leaderboard(group_of(), Leaderboard("crossword", "week", by)).text


def test_an_easy_paper_wins_the_average_but_not_skill():
    solves = log(ADA, [2, 4] * 20, "Azed") + log(BEN, [1, 2] * 20) + log(CY, [5, 8] * 20, "Azed") + log(CY, [1, 2] * 20)
    assert (champions(solves, "skill"), champions(solves, "average")) == (["Ada"], ["Ben"])


def test_one_lucky_crossword_does_not_win_and_ties_share():
    solves = log(ADA, [1, 2] * 10) + log(BEN, [1, 2] * 10) + log(CY, [0])
    assert champions(solves, "skill") == champions(solves, "wins") == ["Ada", "Ben"]


def test_only_the_period_counts():
    solves = log(ADA, [0] * 3 + [9] * 30) + log(BEN, [2] * 33)
    assert (champions(solves, "average", "week"), champions(solves, "average")) == (["Ada"], ["Ben"])


def test_completion_shares_count_only_for_streaks():
    solves = log(ADA, [0, 1]) + log(BEN, [0] * 9, "NYT Mini", True)
    assert (champions(solves, "skill"), champions(solves, "streak")) == (["Ada"], ["Ben"])
