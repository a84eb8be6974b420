import pytest

from bot.replies.dispatch import answer
from bot.replies.questions.players import CrosswordPuzzles
from tests.bot.replies.crossword_logs import ADA, BEN, CY, GROUPS, assert_sendable, log
from tests.groups import group_of

CLUB = group_of(
    solves=[row for one in (ADA, BEN, CY) for row in log(one, [3, 14, 2, 3] + [3] * 9, "Azed") + log(one, [0, 1] * 9)]
    + log(ADA, [0] * 5, "NYT Mini", True)
)


@pytest.mark.parametrize("name", GROUPS)
def test_every_group_gets_a_ranking(name, drawn_text):
    assert_sendable(answer(GROUPS[name], CrosswordPuzzles()), drawn_text)


def test_the_hardest_crossword_and_series_come_first():
    reply = answer(CLUB, CrosswordPuzzles())
    assert reply.text.startswith("**Azed of 9 Jun 2026 ")
    assert [(one["name"], one["tries"]) for one in reply.figures["series"]] == [("Azed", 39), ("Guardian", 54)]


def test_one_series_can_be_asked_for():
    reply = answer(CLUB, CrosswordPuzzles("guardian"))
    assert all(one["name"].startswith("Guardian") for one in reply.figures["puzzles"] + reply.figures["series"])
    assert "too close behind to be sure" in reply.text


def test_a_long_series_name_keeps_its_edition_in_the_picture(drawn_text):
    answer(group_of(solves=log(ADA, [1, 2], "W" * 60)), CrosswordPuzzles())
    assert any(text.endswith("… 10 Jun 2026") for text in drawn_text)


def test_nothing_to_rank_gets_words():
    assert "/crossword log" in answer(group_of(), CrosswordPuzzles()).text
    text = answer(CLUB, CrosswordPuzzles("NYT Mini")).text
    assert "no clue was left unsolved in 5 attempts" in text
    assert "flatters" in text


def test_series_with_names_of_many_words_leave_the_reply_short():
    group = group_of(solves=log(ADA, [1, 2], "a b " * 14 + "c") + log(ADA, [2, 1], "d e " * 14 + "f"))
    assert len(answer(group, CrosswordPuzzles()).text.split()) <= 60


def test_a_series_is_called_the_hardest_only_if_it_looks_it():
    assert "The hardest series looks to be Azed" in answer(CLUB, CrosswordPuzzles()).text
    alike = group_of(solves=log(ADA, [1, 2, 3], "Azed") + log(ADA, [2, 3, 1], "Times"))
    assert "hardest series" not in answer(alike, CrosswordPuzzles()).text
