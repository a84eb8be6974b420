import pytest

from bot.replies.dispatch import answer
from bot.replies.questions.players import Compare
from tests.bot.replies.crossword_logs import ADA, BEN, CY, GROUPS, assert_sendable, log
from tests.groups import group_of


@pytest.mark.parametrize("name", GROUPS)
def test_every_pair_gets_a_picture_and_a_mirrored_answer(name, drawn_text):
    group = GROUPS[name]
    one, other = group.players[:2]
    reply, mirror = (answer(group, Compare(*pair, "crossword")) for pair in ((one, other), (other, one)))
    assert_sendable(reply, drawn_text)
    assert reply == answer(group, Compare(one, other, "crossword"))
    a, b = reply.figures, mirror.figures
    assert a["p_a_better"] == pytest.approx(1 - b["p_a_better"])
    assert (a["gap"], a["low"]) == pytest.approx((-b["gap"], -b["high"]), abs=1e-6)
    assert (a["record"]["won"], a["games_to_settle"]) == (b["record"]["lost"], b["games_to_settle"])


def test_different_papers_are_compared_through_someone_who_does_both():
    apart = log(ADA, [2, 4] * 40, "Azed") + log(BEN, [1, 2] * 40)
    link = log(CY, [5, 8] * 40, "Azed") + log(CY, [1, 2] * 40)
    alone, linked = (
        answer(group_of(solves=solves), Compare(ADA, BEN, "crossword")) for solves in (apart, apart + link)
    )
    assert "Too close to call" in alone.text
    assert "hard to tell from skill" in alone.text
    assert linked.figures["p_a_better"] > 0.95
    assert "hard to tell from skill" not in linked.text


def test_completion_shares_are_no_basis_for_a_comparison():
    group = group_of(solves=log(ADA, [1]) + log(BEN, [0] * 9, "NYT Mini", True))
    assert "No counts of unsolved clues for Ben yet" in answer(group, Compare(ADA, BEN, "crossword")).text
