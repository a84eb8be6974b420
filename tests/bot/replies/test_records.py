from datetime import date, timedelta

import pytest

from bot.core.players import Player
from bot.figures.contests import contest_of
from bot.figures.records import honours_of
from bot.games.registry import CROSSWORD
from bot.replies.dispatch import answer
from bot.replies.questions.contests import Records
from tests.bot.replies.test_days import YESTERDAY, history
from tests.bot.replies.test_leaderboard import GROUPS, season
from tests.groups import group_of, simulated_group


@pytest.mark.parametrize("name", GROUPS)
def test_every_view_draws_for_any_group(name):
    group = GROUPS[name]()
    for game, view in [(None, "records"), (None, "champions"), (None, "bests"), ("overall", "bests")]:
        reply = answer(group, Records(game, view, page=99, caller=group.players[-1]))
        assert len(reply.alt) <= 1024 and (
            reply.picture or reply.text.startswith(("No records yet", "No personal bests yet"))
        )


def test_records_name_champions_holders_and_the_callers_bests():
    games = history(YESTERDAY, Ada=[3] * 20 + [5] * 9, Ben=[4] * 27 + [2, 7])
    reply = answer(group_of(games, sql=season("Sprint", 9, 7)), Records(caller=Player.named("Ben")))
    titles = [(title["period"], *title["champions"]) for title in reply.figures["titles"]]
    assert titles[:4] == [("Last week", "Ben"), ("Sprint", "Ben"), ("May 2026", "Ada"), ("Week of 25 May 2026", "Ada")]
    records = reply.figures["records"]
    assert (records["Best score"], records["Longest streak"]) == ((["Ben"], "2/6"), (["Ada"], "29 days"))
    assert "Ben's bests: 2/6, 28 days in a row, 8 wins, 2 titles." in reply.text


def test_past_titles_are_those_that_the_boards_give():
    monday = date(2026, 5, 25)
    solves = [(name, "Azed", n, monday + timedelta(days=n), 1) for name in "AB" for n in range(1, 14)]
    late = [("A", "Times", 1, monday + timedelta(days=6), 0), ("B", "Times", 1, monday + timedelta(days=7), 5)]
    for group, game in [
        (simulated_group(4, 70, games=("wordle", "zip")), None),
        (group_of(solves=solves + late), CROSSWORD),
    ]:
        titles = honours_of(group, game).titles
        assert len(titles) >= 2
        for title in titles:
            contest = contest_of(group, game, title.period)
            assert (title.champions, title.points) == (sorted(contest.champions), contest.table.points.max())


def test_an_empty_server_is_told_how_to_begin():
    assert "Paste" in answer(group_of(), Records()).text
