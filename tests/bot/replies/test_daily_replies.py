"""`/today`, the recap, `/predict` and `/difficulty`."""

import re
from datetime import date

import pytest

from bot.core.players import Player
from bot.games.wordle.puzzles import date_of, puzzle_on
from bot.replies.dispatch import answer
from bot.replies.questions import Difficulty, Predict, Recap, Today
from tests.groups import AWKWARD, TODAY, group_of, simulated_group

ANSWERS = {TODAY: "zesty", TODAY - 1: "mound"}
SUNDAY_THE_31ST = puzzle_on(date(2026, 5, 31))
LONG_NAMES = [Player.user(number, f"{'_*' * 14}{number:04}", f"u{number}") for number in range(300)]


@pytest.mark.parametrize(
    ("players", "days"), [(1, 1), (1, 1500), (2, 2), (5, 20), (12, 40), (AWKWARD, 15), (LONG_NAMES, 14)]
)
def test_any_group_gets_a_picture_and_a_message_that_fits(players, days, drawn_text):
    group = simulated_group(players, days, turnout=1, with_grids=True, solvers=300, answers=ANSWERS)
    last = TODAY - (days > 1)
    for question in (Today(TODAY), Recap(last, 0), Predict(last, group.players[-1]), Predict(TODAY), Difficulty(TODAY)):
        reply = answer(group, question)
        assert reply.picture and len(reply.text) <= 2000 and 0 < len(reply.alt) <= 1024
        assert "zesty" not in " ".join([reply.text, reply.alt, str(reply.figures), *drawn_text]).lower()


def test_a_live_puzzle_gets_no_reasons_and_an_ended_one_does(drawn_text):
    group = group_of(answers={TODAY: "mound", TODAY - 1: "mound"})
    live = answer(group, Difficulty(TODAY))
    shown_live = " ".join([live.text, *drawn_text])
    ended = answer(group, Difficulty(TODAY - 1))
    assert "MOUND" in ended.text and not ended.spoiler and ended.figures["reasons"]
    assert not any(reason in shown_live for reason in ended.figures["reasons"]) and "OUND" not in shown_live


@pytest.mark.parametrize("ask", [Predict, Difficulty])
def test_a_typed_word_is_treated_alike_whether_or_not_it_is_the_answer(ask):
    games = [("Ada", TODAY, 3)]
    replies = [answer(group_of(games, answers={TODAY: word}), ask("mound")) for word in ("mound", "zesty")]
    assert len({(re.sub(r"\d\.\d\d", "", reply.text), reply.alt, reply.spoiler) for reply in replies}) == 1
    assert replies[0].spoiler and "ound" not in re.sub(r"\|\|.*?\|\|", "", replies[0].text + replies[0].alt).lower()


def test_the_servers_forecast_follows_how_it_scores():
    games = [(name, TODAY - back, score + back % 2) for back in range(1, 80) for name, score in (("A", 2), ("B", 3))]
    figures = answer(group_of(games), Predict("mound", Player.named("A"))).figures

    def mean(shares):
        return sum(score * share for score, share in enumerate(shares, 1))

    assert mean(figures["player"]) < mean(figures["server"]) < figures["mean"] - 0.4


def test_the_recap_names_all_winners_milestones_crosswords_and_champions():
    day = SUNDAY_THE_31ST
    games = [(name, day - back, score) for back in range(1, 30) for name, score in (("Ada", 3), ("Ben", 5), ("Cy", 4))]
    games += [("Ada", day, 3), ("Ben", day, 3), ("Cy", day, 7), ("Old", day, 1, 0, None, True)]
    group = group_of(games, [("Cy", "Guardian", 29412, date_of(day), 2)], {day: "mound", **ANSWERS})
    text = answer(group, Recap(day, day - 1)).text
    for part in (
        "(MOUND)",
        "Ada and Ben won with 3/6",
        "X/6: Cy",
        "Ben beat expectation",
        "Ada 30 days and Ben 30 days.",
    ):
        assert part in text
    assert "Guardian 29,412 (Cy 2)" in text and "of the week: Ada" in text and "of the month: Ada" in text
    assert "Old" not in text and "Champion" not in answer(group, Recap(day - 1, day - 2)).text


def test_a_day_without_results_has_no_recap_and_one_of_crosswords_has():
    solves = [("Ada", "", None, date_of(TODAY - 1), 0), ("Ben", "", None, date_of(TODAY - 1), 9)]
    group = group_of([("Ada", TODAY - 3, 3)], solves)
    assert not answer(group, Recap(TODAY - 2, 0)).text
    assert answer(group, Recap(TODAY - 1, TODAY - 2)).picture


def test_nobody_wins_with_an_x():
    group = group_of([(name, TODAY, 7) for name in "AB"])
    assert answer(group, Today(TODAY)).figures["leaders"] == answer(group, Recap(TODAY, 0)).figures["winners"] == []
