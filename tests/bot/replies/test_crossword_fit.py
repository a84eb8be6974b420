import json

import numpy as np
import pytest
from scipy import stats

from analytics.errors import InputError
from bot.replies.crossword_fit import crossword_estimate, crossword_figures, crossword_fit
from bot.replies.questions import CrosswordEstimate, CrosswordFit
from tests.bot.replies.crossword_logs import ADA, BEN, GROUPS, assert_sendable, log
from tests.groups import AWKWARD, group_of

PAPER = np.random.default_rng(1).negative_binomial(0.869, 0.455, 3400)
LOGS = {
    "The data favour the negative binomial.": PAPER,
    "Every one was clean": [0] * 40,
    "from 1 crossword.": [1000],
    "too few crosswords to choose": [0, 1, 4],
    "a Poisson of mean 1.33": [1, 1, 2] * 10,
    "900 unsolved is far beyond the rest": [0, 1, 0, 2, 0, 0, 1] * 4 + [900],
    "is under 1%**, from": np.random.default_rng(0).negative_binomial(12, 0.2, 80),
}


@pytest.mark.parametrize("words", LOGS)
def test_every_log_gets_a_sensible_answer(words, drawn_text):
    reply = crossword_fit(group_of(solves=log(ADA, LOGS[words])), CrosswordFit(ADA))
    assert_sendable(reply, drawn_text)
    assert words in reply.text


@pytest.mark.parametrize("player", AWKWARD, ids=lambda player: player.username)
def test_awkward_names(player, drawn_text):
    assert_sendable(crossword_fit(GROUPS["awkward"], CrosswordFit(player)), drawn_text)


def test_the_reply_and_the_report_give_the_same_fit():
    group = group_of(solves=log(ADA, PAPER) + log(BEN, [0, 0]))
    reply, (ada, ben) = crossword_fit(group, CrosswordFit(ADA)), json.loads(json.dumps(crossword_figures(group)))
    assert ada.items() <= reply.figures.items()
    assert ada["log_likelihood"] == pytest.approx(stats.nbinom.logpmf(PAPER, ada["k"], ada["p"]).sum())
    assert f"clean solve is {ada['p'] ** ada['k']:.0%}" in reply.text
    assert f"moment estimates: p = {PAPER.mean() / PAPER.var():.3f}" in reply.text
    assert (ben["name"], ben["puzzles"], ben["p"], ben["log_likelihood"]) == ("Ben", 2, 1, pytest.approx(0))


def test_completion_shares_stay_out_unless_their_series_is_asked_for():
    group = group_of(solves=log(ADA, [0, 3, 1]) + log(ADA, [0] * 9, "NYT Mini", True) + log(BEN, [0], "NYT Mini", True))
    assert crossword_fit(group, CrosswordFit(ADA)).figures["puzzles"] == 3
    assert [(one["name"], one["puzzles"]) for one in crossword_figures(group)] == [("Ada", 3)]
    assert "name their `series`" in crossword_fit(group, CrosswordFit(BEN)).text
    asked = crossword_fit(group, CrosswordFit(ADA, "NYT Mini"))
    assert asked.figures["puzzles"] == 9
    assert "flatters" in asked.text


@pytest.mark.parametrize(
    ("typed", "puzzles"), [("nyt-mini", 1), ("the New York Times Mini crossword", 1), ("unnamed", 2), ("crossword", 2)]
)
def test_a_series_is_found_however_it_is_spelt(typed, puzzles):
    group = group_of(solves=log(ADA, [1], "NYT Mini") + log(ADA, [1, 2], ""))
    assert crossword_fit(group, CrosswordFit(ADA, typed)).figures["puzzles"] == puzzles


def test_missing_data_gets_words():
    group = group_of(solves=log(ADA, [1]))
    assert "No counts of unsolved clues for Ben yet" in crossword_fit(group, CrosswordFit(BEN)).text
    assert crossword_figures(group_of()) == []
    with pytest.raises(InputError, match=r"called Times\. It has Guardian"):
        crossword_fit(group, CrosswordFit(ADA, "Times"))


@pytest.mark.parametrize(
    "numbers", [(3400, 1715, 812), (5, 2, 1), (1000, 990, 9), (100, 10, 6), (1000, 500, 60), (10**9, 10**8, 10**8)]
)
def test_an_estimate_gives_the_whole_distribution(numbers, drawn_text):
    reply = crossword_estimate(group_of(), CrosswordEstimate(*numbers))
    assert_sendable(reply, drawn_text)
    assert sum(reply.figures["shares"]) == pytest.approx(1)
    assert reply.figures["shares"][0] == pytest.approx(numbers[1] / numbers[0])


def test_an_estimate_for_a_perfect_record():
    reply = crossword_estimate(group_of(), CrosswordEstimate(10, 10, 0))
    assert "p = 1 and any k" in reply.text
    assert json.loads(json.dumps(reply.figures, allow_nan=False))["p"] == 1
