"""`/predict`, `/difficulty` and `/help`."""

import re

import numpy as np
import pytest

from bot.core.players import Player
from bot.games.registry import CROSSWORD, GAMES
from bot.replies.dispatch import answer
from bot.replies.questions.players import Difficulty, Help, Predict
from tests.bot.replies.crossword_logs import assert_sendable
from tests.groups import AWKWARD, TODAY, group_of, simulated_group

ANSWERS = {TODAY: "zesty", TODAY - 1: "mound"}


@pytest.mark.parametrize(("players", "days"), [(1, 1), (300, 2), (AWKWARD[:1], 15), (AWKWARD[3:4], 15)])
def test_any_group_gets_a_picture_and_a_message_that_fits(players, days, drawn_text):
    group = simulated_group(players, days, turnout=1, answers=ANSWERS)
    last = TODAY - (days > 1)
    for question in (Predict(last, group.players[-1]), Predict(TODAY), Difficulty(TODAY), Difficulty("xqzzy")):
        reply = answer(group, question)
        assert_sendable(reply, drawn_text)
        assert "zesty" not in f"{reply} {drawn_text}".lower()


def test_a_live_puzzle_gets_no_reasons_and_an_ended_one_does(drawn_text):
    group = group_of(answers={TODAY: "mound", TODAY - 1: "mound"})
    live = answer(group, Difficulty(TODAY))
    shown_live = " ".join([live.text, live.details, *drawn_text])
    ended = answer(group, Difficulty(TODAY - 1))
    assert "MOUND" in ended.text and not ended.spoiler and ended.figures["reasons"]
    assert not any(reason in shown_live for reason in ended.figures["reasons"]) and "OUND" not in shown_live


@pytest.mark.parametrize("ask", [Predict, Difficulty])
def test_a_typed_word_is_treated_alike_whether_or_not_it_is_the_answer(ask):
    games = [("Ada", TODAY, 3)]
    one, other = (answer(group_of(games, answers={TODAY: word}), ask("jazzy")) for word in ("jazzy", "mummy"))
    assert one == other and one.spoiler
    assert "azzy" not in re.sub(r"\|\|.*?\|\|", "", one.text + one.alt + one.details).lower()


def test_the_servers_forecast_follows_how_it_scores():
    games = [(name, TODAY - back, score + back % 2) for back in range(1, 80) for name, score in (("A", 2), ("B", 3))]
    figures = answer(group_of(games), Predict("mound", Player.named("A"))).figures
    own, server = (np.dot(figures[name], range(1, 8)) for name in ("player", "server"))
    assert own < server < figures["mean"] - 0.4


def test_what_happened_is_given_beside_the_forecast():
    reply = answer(group_of([("A", TODAY - 1, 3), ("B", TODAY - 1, 7)], answers=ANSWERS), Predict(TODAY - 1))
    assert "we averaged 5.0 over 2 games" in reply.text and reply.figures["scored"] == [0, 0, 1, 0, 0, 0, 1]


def test_an_unknown_word_and_a_stranger_get_words():
    assert "could not look up" in answer(group_of(), Predict(TODAY)).text
    assert "Cy has no games here yet" in answer(group_of(), Predict("mound", Player.named("Cy"))).text


@pytest.mark.parametrize("sees_content", [True, False])
def test_help_names_every_game(sees_content):
    reply = answer(group_of(), Help(sees_content))
    assert ("Record result" in reply.text) != sees_content and len(reply.details) < 2000
    assert all(game.name in reply.details for game in GAMES.values() if game is not CROSSWORD)
