import json

import numpy as np
import pytest
from scipy import stats

from analytics.errors import InputError
from bot.figures.crosswords import solver_laws
from bot.replies.dispatch import answer
from bot.replies.questions.players import CrosswordEstimate, CrosswordFit
from tests.bot.replies.crossword_logs import ADA, BEN, GROUPS, assert_sendable, log
from tests.groups import AWKWARD, group_of

PAPER = np.random.default_rng(1).negative_binomial(0.869, 0.455, 3400)
LOGS = {
    "The data favour the negative binomial.": PAPER,
    "Every one was clean": [0] * 40,
    "0 of 1 crossword**": [1000],
    "too few crosswords to choose": [0, 1, 4],
    "a Poisson of mean 1.33": [1, 1, 2] * 10,
    "900 unsolved is far beyond the rest": [0, 1, 0, 2, 0, 0, 1] * 4 + [900],
    "all of them: under 1%.": np.random.default_rng(0).negative_binomial(12, 0.2, 80),
}


@pytest.mark.parametrize("words", LOGS)
def test_every_log_gets_a_sensible_answer(words, drawn_text):
    reply = answer(group_of(solves=log(ADA, LOGS[words])), CrosswordFit(ADA))
    assert_sendable(reply, drawn_text)
    assert words in f"{reply.text}\n{reply.details}"
    assert "χ²" not in reply.text


@pytest.mark.parametrize("player", AWKWARD, ids=lambda player: player.username)
def test_awkward_names(player, drawn_text):
    assert_sendable(answer(GROUPS["awkward"], CrosswordFit(player)), drawn_text)


def test_the_reply_and_the_report_give_the_same_fit():
    group = group_of(solves=log(ADA, PAPER) + log(BEN, [0, 0]))
    reply, (ada, ben) = answer(group, CrosswordFit(ADA)), solver_laws(group)
    p, k = ada.law.p, ada.law.k
    assert {
        "p": p,
        "k": k,
        "puzzles": ada.puzzles,
        "log_likelihood": ada.log_likelihood,
    }.items() <= reply.figures.items()
    assert ada.log_likelihood == pytest.approx(stats.nbinom.logpmf(PAPER, k, p).sum())
    assert f"finished {np.sum(PAPER == 0):,} of 3,400" in reply.text and f"all of them: {p**k:.0%}" in reply.text
    assert f"moment estimates: p = {PAPER.mean() / PAPER.var():.3f}" in reply.details and "χ²" in reply.details
    assert (ben.player, ben.puzzles, ben.law.p, ben.log_likelihood) == (group.find(BEN), 2, 1, pytest.approx(0))


def test_completion_shares_stay_out_unless_their_series_is_asked_for():
    group = group_of(solves=log(ADA, [0, 3, 1]) + log(ADA, [0] * 9, "NYT Mini", True) + log(BEN, [0], "NYT Mini", True))
    assert answer(group, CrosswordFit(ADA)).figures["puzzles"] == 3
    assert [(one.player, one.puzzles) for one in solver_laws(group)] == [(group.find(ADA), 3)]
    assert "name their `series`" in answer(group, CrosswordFit(BEN)).text
    asked = answer(group, CrosswordFit(ADA, "NYT Mini"))
    assert asked.figures["puzzles"] == 9
    assert "flatters" in asked.text


@pytest.mark.parametrize(
    ("typed", "puzzles"), [("nyt-mini", 1), ("the New York Times Mini crossword", 1), ("unnamed", 2), ("crossword", 2)]
)
def test_a_series_is_found_however_it_is_spelt(typed, puzzles):
    group = group_of(solves=log(ADA, [1], "NYT Mini") + log(ADA, [1, 2], ""))
    assert answer(group, CrosswordFit(ADA, typed)).figures["puzzles"] == puzzles


def test_missing_data_gets_words():
    group = group_of(solves=log(ADA, [1]))
    assert "No counts of unsolved clues for Ben yet" in answer(group, CrosswordFit(BEN)).text
    assert solver_laws(group_of()) == []
    with pytest.raises(InputError, match=r"called Times\. It has Guardian"):
        answer(group, CrosswordFit(ADA, "Times"))


@pytest.mark.parametrize(
    "numbers", [(3400, 1715, 812), (5, 2, 1), (1000, 990, 9), (100, 10, 6), (1000, 500, 60), (10**9, 10**8, 10**8)]
)
def test_an_estimate_gives_the_whole_distribution(numbers, drawn_text):
    reply = answer(group_of(), CrosswordEstimate(*numbers))
    assert_sendable(reply, drawn_text)
    assert sum(reply.figures["shares"]) == pytest.approx(1)
    assert reply.figures["shares"][0] == pytest.approx(numbers[1] / numbers[0])


def test_an_estimate_for_a_perfect_record():
    reply = answer(group_of(), CrosswordEstimate(10, 10, 0))
    assert "p = 1 and any k" in reply.details
    assert json.loads(json.dumps(reply.figures, allow_nan=False))["p"] == 1
