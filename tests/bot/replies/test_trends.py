import json
import subprocess
import sys
from datetime import timedelta

import pytest
from discord.utils import time_snowflake

from analytics.words import attributes
from bot.games.wordle.puzzles import date_of
from bot.replies.dispatch import answer
from bot.replies.questions.players import Trends
from bot.results.group import Group
from tests.analytics.study.samples import some_words
from tests.bot.replies.crossword_logs import days, log
from tests.groups import AWKWARD, NOW, TODAY, group_of, simulated_group

VIEWS = ["turnout", "hard-mode", "words"]
ANSWERS = {TODAY - back: word for back, word in enumerate(some_words(1500))}


@pytest.mark.parametrize(("players", "days"), [(1, 1), (1, 9), (2, 1500), (12, 45), (300, 30), (AWKWARD, 100)])
def test_every_view_answers_any_group(players, days):
    group = simulated_group(players, days, answers=ANSWERS)
    for view in VIEWS:
        reply = answer(group, Trends(view))
        assert 0 < len(reply.text) < 2000
        assert len(reply.alt) < 1024
        assert "100%" not in reply.text
        assert bool(reply.picture) == bool(reply.alt) == (days > 1 and (players, view) != (1, "hard-mode"))
        json.dumps(reply.figures, allow_nan=False)


@pytest.mark.parametrize(("view", "needed"), [("turnout", 21), ("hard-mode", 3), ("words", 4)])
def test_an_empty_server_is_told_how_many_days_it_needs(view, needed):
    assert f"needs {needed} finished days" in answer(group_of(), Trends(view)).text


def test_turnout_leaves_out_today_and_archive_games():
    games = [(name, TODAY - back, 4) for back in range(1, 41) for name in "abcde"]
    reply = answer(group_of(games), Trends("turnout"))
    assert "about 5 players a day" in reply.text
    assert reply.figures["forecast"][0]["date"] == date_of(TODAY).isoformat()
    more = [("a", TODAY, 3), ("a", TODAY + 1, 3), ("f", TODAY - 90, 3, 0, None, True)]
    assert answer(group_of(games + more), Trends("turnout")) == reply


def test_days_that_nobody_played_count_as_zero():
    reply = answer(group_of([(name, TODAY - back, 4) for back in range(40, 70) for name in "abcde"]), Trends("turnout"))
    assert "no players" in reply.text
    assert reply.figures["days"] == 69
    assert all(0 <= day["low"] <= day["expected"] < 0.5 for day in reply.figures["forecast"])


def test_hard_mode_reports_a_rise_and_ignores_games_of_unknown_mode():
    games = [(f"p{seat}", TODAY - back, 4, int(seat < 10 - back // 2)) for back in range(1, 20) for seat in range(10)]
    reply = answer(group_of([*games, ("sheet", TODAY - 30, 4, -1)], answers=ANSWERS), Trends("hard-mode"))
    assert "Hard mode rose" in reply.text
    assert "needs 30 finished days with a known word, and this server has 19" in reply.text
    assert reply.figures["games"] == 190


def test_hard_mode_names_an_attribute_that_matters():
    repeats = attributes(list(ANSWERS.values())).repeats
    games = [
        (f"p{seat}", TODAY - back, 4, int(seat < 2 + back % 2 + 3 * repeats[back]))
        for back in range(1, 90)
        for seat in range(10)
    ]
    assert "Repeated letters go with more" in answer(group_of(games, answers=ANSWERS), Trends("hard-mode")).text


def test_words_are_ranked_with_the_groups_own_averages():
    scores = {5: 7, 9: 2}
    games = [(name, TODAY - back, scores.get(back, 4)) for back in range(1, 20) for name in "abc"]
    text = answer(group_of(games, answers=ANSWERS), Trends("words")).text
    assert f"**Hardest:** {ANSWERS[TODAY - 5].upper()} (7.0 in 3 games)" in text
    assert f"**Easiest:** {ANSWERS[TODAY - 9].upper()} (2.0 in 3 games)" in text


def test_nothing_but_ties():
    games = [(name, TODAY - back, 4, int(name == "a")) for back in range(1, 50) for name in "ab"]
    texts = [answer(group_of(games, answers=ANSWERS), Trends(view)).text for view in VIEWS]
    assert ("about 2 players" in texts[0], "whatever the word" in texts[1], "equally hard" in texts[2]) == (True,) * 3


@pytest.mark.parametrize("view", VIEWS)
def test_a_live_word_changes_nothing(view):
    # Yesterday's puzzle is over in this server, and still being played further west.
    group, swapped = (
        Group(simulated_group(8, 60, answers=answers).snapshot, NOW - timedelta(hours=10))
        for answers in (ANSWERS | {TODAY: "train", TODAY - 1: "jazzy"}, ANSWERS | {TODAY: "slate", TODAY - 1: "mummy"})
    )
    assert group.is_live(TODAY - 1)
    assert answer(swapped, Trends(view)) == answer(group, Trends(view))


def test_the_command_loads_no_heavy_library():
    code = (
        "import sys, bot.replies.trends; print({'pandas', 'scipy.stats', 'sklearn', 'statsmodels'} & set(sys.modules))"
    )
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout == "set()\n"


def test_turnout_waits_for_a_day_whose_results_are_still_coming_in():
    games = [(name, TODAY - back, 4) for back in range(2, 41) for name in "abcde"]
    assert "4.3 players a day over" in answer(group_of(games), Trends()).text
    message = time_snowflake(NOW - timedelta(days=1))
    recapped = f"""INSERT INTO messages (server, message, channel, version) VALUES (1, {message}, 1, 0);
        INSERT INTO recaps (server, message, channel, streak, number) VALUES (1, {message}, 1, 9, {TODAY - 2})"""
    for early in (group_of(games, sql=recapped), group_of(games, now=NOW - timedelta(hours=6))):
        assert "5.0 players a day over the last 7 days.** Expect about 5 players a day" in answer(early, Trends()).text


def test_turnout_starts_afresh_after_a_long_silence():
    games = [(name, TODAY - back, 4) for back in range(1, 5) for name in "abcde"]
    assert answer(group_of([*games, ("a", 200, 3)]), Trends()) == answer(group_of(games), Trends())
    assert "this server has 5" in answer(group_of([*games, ("a", TODAY - 25, 3)]), Trends()).text


def test_a_server_without_wordle_gets_its_own_turnout():
    solves = log("a", [1] * 9) + log("a", [2] * 9, "Times")
    assert "Crossword had 1.0 players a day" in answer(group_of(solves=solves), Trends()).text
    queens = group_of(others=days("a", "queens", [40] * 9) + days("b", "queens", [50] * 9))
    reply = answer(queens, Trends())
    assert "Queens had 2.0 players a day" in reply.text and not reply.controls
    assert "plays other games" in answer(queens, Trends("words")).text
